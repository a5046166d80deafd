"""Exclusive use of a SQLite file."""

from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from fifteentwo.store.connect import create_private_file
from fifteentwo.store.errors import StoreError
from fifteentwo.store.wal import set_aside_stale_wal


class FileInUseError(StoreError):
    """Another process has claimed the file."""


def claim_file(file: Path) -> ExitStack:
    """Lock `file` against other servers, create it if it is missing, and set aside a stale WAL."""
    with ExitStack() as stack:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{file}.lock", blocking=False, thread_local=False))
            create_private_file(file)
            set_aside_stale_wal(file)
        except Timeout:
            raise FileInUseError(
                f"Another Fifteen Two server is using {file}. Stop that one first."
            ) from None
        except OSError as error:
            raise StoreError(f"Cannot write in the data directory {file.parent}: {error.strerror}.") from None
        return stack.pop_all()
