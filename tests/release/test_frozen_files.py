"""Files that must never change: a migration that has run somewhere, and the data that 0.1.0 wrote."""

from hashlib import sha256
from pathlib import Path

from tests.release.fixtures import DATA_DIRECTORY, MIGRATIONS_DIRECTORY


def read_pinned_digests(filename):
    """Return {file name: SHA-256} from `filename`, which is in the format of `sha256sum`."""
    lines = Path(__file__).with_name(filename).read_text(encoding="utf-8").splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


def compute_digests(paths):
    return {path.name: sha256(path.read_bytes()).hexdigest() for path in paths}


def test_migrations_match_pinned_digests():
    actual = compute_digests(MIGRATIONS_DIRECTORY.glob("versions/*.py"))
    assert actual == read_pinned_digests("migrations.sha256"), (
        "Never edit a landed migration. For a new one, append its line to tests/release/migrations.sha256."
    )


def test_release_data_matches_pinned_digests():
    assert compute_digests(DATA_DIRECTORY.iterdir()) == read_pinned_digests("data.sha256")
