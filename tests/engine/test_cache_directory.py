import subprocess
import sys

import pytest
from filelock import FileLock

from fifteentwo.engine.cache_directory import (
    BUILD_INFO_NAME,
    COMPILE_LOCK_NAME,
    acquire_usage_lock,
    compute_source_digest,
    delete_obsolete_caches,
    get_build_info,
)


@pytest.fixture
def create_cache(tmp_path):
    def create_directory(build):
        directory = tmp_path / "cache" / build.directory_name
        (directory / f"kernels_{hash(build.source_directory)}").mkdir(parents=True)
        (directory / BUILD_INFO_NAME).write_text(build.to_json())
        return directory

    return create_directory


@pytest.fixture
def current_cache(create_cache):
    return create_cache(get_build_info())


@pytest.fixture
def obsolete_cache(create_cache):
    return create_cache(get_build_info()._replace(source_digest="previous release"))


@pytest.fixture
def other_build(tmp_path):
    """A different version, installed in another environment."""
    source_directory = tmp_path / "environment" / "kernels"
    source_directory.mkdir(parents=True)
    (source_directory / "search.py").write_text("version = 1")
    return get_build_info()._replace(
        environment=str(source_directory.parent),
        source_directory=str(source_directory),
        source_digest=compute_source_digest(source_directory),
        toolchain="another Python",
    )


@pytest.mark.parametrize(
    ("changes", "is_kept"),
    [
        ({"source_digest": "previous release"}, False),
        ({"toolchain": "previous Numba"}, False),
        ({"environment": "/no/such/environment"}, False),
        ({"source_directory": "/no/such/source"}, False),
        ({"cpu": "another host's"}, True),
    ],
)
def test_delete_obsolete_caches_by_changed_input(create_cache, current_cache, changes, is_kept):
    directory = create_cache(get_build_info()._replace(**changes))
    delete_obsolete_caches(current_cache)
    assert (directory.exists(), current_cache.exists()) == (is_kept, True)


def test_delete_obsolete_caches_keeps_other_installation_until_upgraded(
    create_cache, current_cache, other_build, tmp_path
):
    directory = create_cache(other_build)
    delete_obsolete_caches(current_cache)
    assert directory.exists()
    (tmp_path / "environment" / "kernels" / "search.py").write_text("version = 2")
    delete_obsolete_caches(current_cache)
    assert not directory.exists()


def test_delete_obsolete_caches_without_build_info_deletes_only_own(
    create_cache, current_cache, obsolete_cache, other_build
):
    other_cache = create_cache(other_build)
    for directory in (obsolete_cache, other_cache):
        (directory / BUILD_INFO_NAME).unlink()
    delete_obsolete_caches(current_cache)
    assert (obsolete_cache.exists(), other_cache.exists()) == (False, True)


def test_delete_obsolete_caches_keeps_unrelated_paths(current_cache, obsolete_cache, tmp_path):
    root, link_target = current_cache.parent, obsolete_cache.rename(tmp_path / "elsewhere")
    obsolete_cache.symlink_to(link_target)
    link_target.copy(root / "engine-notes")
    link_target.copy(root / f"engine-{'0' * 16}")
    (root / f"engine-{'1' * 16}").mkdir()
    (root / f"engine-{'2' * 16}").touch()
    expected = set(root.iterdir())
    delete_obsolete_caches(current_cache)
    assert set(root.iterdir()) == expected
    assert (link_target / BUILD_INFO_NAME).exists()


def test_delete_obsolete_caches_keeps_cache_being_compiled(current_cache, obsolete_cache):
    with FileLock(obsolete_cache / COMPILE_LOCK_NAME):
        delete_obsolete_caches(current_cache)
    assert obsolete_cache.exists()


def test_delete_obsolete_caches_keeps_cache_until_last_process_exits(current_cache, obsolete_cache):
    script = (
        "import pathlib, sys; from fifteentwo.engine.cache_directory import acquire_usage_lock; "
        "lock = acquire_usage_lock(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    first_lock = acquire_usage_lock(obsolete_cache)
    command = [sys.executable, "-c", script, obsolete_cache]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        first_lock.release()
        delete_obsolete_caches(current_cache)
        assert obsolete_cache.exists()
        process.kill()
    delete_obsolete_caches(current_cache)
    assert not obsolete_cache.exists()
