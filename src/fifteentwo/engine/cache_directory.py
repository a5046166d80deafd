"""The directory that holds this installation's compiled kernels, and deletion of obsolete ones."""

import atexit
import json
import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from itertools import count
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryFile, mkdtemp
from typing import NamedTuple

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

CACHE_ROOT_VARIABLE = "FIFTEENTWO_CACHE"
COMPILE_LOCK_NAME = "lock"
BUILD_INFO_NAME = "build.json"

_DIRECTORY_PATTERN = "engine-" + "[0-9a-f]" * 16
_SOURCE_DIRECTORY = Path(__file__).parent / "kernels"


class BuildInfo(NamedTuple):
    """Every input of a compilation. Numba alone would miss a change to a callee in another file."""

    environment: str
    source_directory: str
    source_digest: str
    cpu: str
    toolchain: str

    def to_json(self) -> str:
        return json.dumps(self._asdict())

    @property
    def directory_name(self) -> str:
        return f"engine-{sha256(self.to_json().encode()).hexdigest()[:16]}"


@cache
def get_build_info() -> BuildInfo:
    """Return the inputs with which this process compiles."""
    from llvmlite import binding  # type: ignore[import-untyped]

    return BuildInfo(
        environment=sys.prefix,
        source_directory=str(_SOURCE_DIRECTORY),
        source_digest=compute_source_digest(_SOURCE_DIRECTORY),
        cpu=binding.get_host_cpu_name(),
        toolchain=f"Python {sys.version}, Numba {version('numba')}",
    )


def compute_source_digest(source_directory: Path) -> str:
    """Hash the names and contents of the modules in `source_directory`, which need not exist."""
    digest = sha256()
    for source in sorted(source_directory.glob("*.py")):
        digest.update(source.name.encode() + source.read_bytes())
    return digest.hexdigest()


@cache
def get_cache_directory() -> Path:
    """Create this installation's directory, and mark it as in use until the process exits."""
    name = get_build_info().directory_name
    root = Path(os.environ.get(CACHE_ROOT_VARIABLE) or user_cache_path("fifteentwo", appauthor=False))
    directory = root / name
    try:
        directory.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=directory).close()
        atexit.register(acquire_usage_lock(directory).release)
    except OSError:  # A read-only home, as in many containers.
        directory = Path(mkdtemp(prefix="fifteentwo-")) / name
        directory.mkdir()
        atexit.register(rmtree, directory.parent, ignore_errors=True)
    return directory


def acquire_usage_lock(directory: Path) -> FileLock:
    """Take the first free numbered lock in `directory`. Together they act as a portable shared lock."""
    locks = (FileLock(directory / f"usage-{index}.lock", thread_local=False) for index in count())
    return next(filter(_try_acquire, locks))


def delete_obsolete_caches(current_directory: Path) -> None:
    """Delete the caches beside `current_directory` that no installation can load and no process has open."""
    for directory in current_directory.parent.glob(_DIRECTORY_PATTERN):
        # A cache that cannot be inspected or deleted belongs to another user.
        with suppress(OSError):
            if (
                directory != current_directory
                and _is_obsolete(directory, current_directory)
                and not _is_in_use(directory)
            ):
                rmtree(directory)


def _is_obsolete(directory: Path, current_directory: Path) -> bool:
    """Return whether the installation that compiled `directory` has since been changed or removed."""
    try:
        build = BuildInfo(**json.loads((directory / BUILD_INFO_NAME).read_bytes()))
    except FileNotFoundError, ValueError, TypeError:
        # Numba names its subdirectory after the source's path, which then identifies the installation.
        return any((directory / path.name).is_dir() for path in current_directory.glob("kernels_*"))
    if build.directory_name != directory.name:
        return False
    current_build = get_build_info()
    return (
        not Path(build.environment).exists()
        or compute_source_digest(Path(build.source_directory)) != build.source_digest
        or (build.environment == current_build.environment and build.toolchain != current_build.toolchain)
    )


def _is_in_use(directory: Path) -> bool:
    for path in (directory / COMPILE_LOCK_NAME, *directory.glob("usage-*.lock")):
        if not _try_acquire(lock := FileLock(path)):
            return True
        lock.release()
    return False


def _try_acquire(lock: FileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    return True
