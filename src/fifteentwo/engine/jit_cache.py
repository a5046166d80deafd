"""Verifying the compiled kernels against their checksums, and compiling any that are missing or damaged."""

import logging
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock

from fifteentwo.engine.cache_directory import (
    BUILD_INFO_NAME,
    CACHE_ROOT_VARIABLE,
    COMPILE_LOCK_NAME,
    delete_obsolete_caches,
    get_build_info,
    get_cache_directory,
)
from fifteentwo.engine.errors import EngineUnavailableError

MANIFEST_NAME = "SHA256SUMS"
REQUIRED_FREE_BYTES = 8 * 1024 * 1024
"""About twice the size of a complete cache."""

logger = logging.getLogger(__name__)


def prepare_cache() -> None:
    """Leave the cache complete and undamaged, compiling at most once, or raise `EngineUnavailableError`."""
    directory = get_cache_directory()
    if not is_cache_valid(directory):
        was_complete = (directory / MANIFEST_NAME).exists()
        delete_obsolete_caches(directory)
        _check_free_space(directory)
        _run_compiler(directory)
        if was_complete:
            logger.warning("The engine cache in %s was damaged, and has been repaired.", directory)
    delete_obsolete_caches(directory)


def is_cache_valid(directory: Path) -> bool:
    """Return whether the kernels in `directory` match its manifest.

    Numba checks nothing: it would unpickle a damaged file and run the machine code in it.
    """
    try:
        lines = [_build_manifest_line(path) for path in _list_kernel_files(directory)]
        return bool(lines) and lines == _read_manifest(directory)
    except OSError:
        return False


def compile_kernels() -> None:
    """Delete the files that do not match the manifest, compile what is then missing, and rewrite it."""
    directory = get_cache_directory()
    with FileLock(directory / COMPILE_LOCK_NAME):
        if is_cache_valid(directory):
            return
        (directory / BUILD_INFO_NAME).write_text(get_build_info().to_json(), encoding="utf-8")
        _delete_damaged_files(directory)
        from fifteentwo.engine import hard

        hard.load_kernels()
        lines = map(_build_manifest_line, _list_kernel_files(directory))
        (directory / MANIFEST_NAME).write_bytes(b"".join(lines))


def _list_kernel_files(directory: Path) -> list[Path]:
    return sorted(directory.glob("*/*.nb[ci]"))


def _build_manifest_line(path: Path) -> bytes:
    return f"{sha256(path.read_bytes()).hexdigest()}  {path.parent.name}/{path.name}\n".encode()


def _read_manifest(directory: Path) -> list[bytes]:
    try:
        return (directory / MANIFEST_NAME).read_bytes().splitlines(keepends=True)
    except FileNotFoundError:
        return []


def _delete_damaged_files(directory: Path) -> None:
    manifest = _read_manifest(directory)
    for path in list(directory.glob("*/*")):
        try:
            is_intact = _build_manifest_line(path) in manifest
        except OSError:
            is_intact = False
        if not is_intact:
            path.unlink()


def _check_free_space(directory: Path) -> None:
    """Fail before compiling if `directory` cannot hold the result. Only a write also detects a quota."""
    try:
        directory.mkdir(parents=True, exist_ok=True)  # It may have been deleted since the last attempt.
        with TemporaryFile(dir=directory) as probe:
            probe.write(os.urandom(REQUIRED_FREE_BYTES))
    except OSError as error:
        raise EngineUnavailableError(
            f"Cannot write {REQUIRED_FREE_BYTES // 1024**2} MB to the engine cache {directory}: "
            f"{error.strerror}. Free some space, or set {CACHE_ROOT_VARIABLE} to another directory."
        ) from error


def _run_compiler(directory: Path) -> None:
    """Fill `directory` from a child process, because compiling holds the GIL for seconds at a time."""
    compiler = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import compile_kernels; compile_kernels()"],
        env=os.environ
        | {CACHE_ROOT_VARIABLE: str(directory.parent), "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
    )
    if not is_cache_valid(directory):
        last_line = compiler.stderr.strip().rpartition("\n")[2]
        raise EngineUnavailableError(
            f"Cannot compile the engine into {directory}: the compiler exited with status "
            f"{compiler.returncode}. {last_line}".strip()
        )
