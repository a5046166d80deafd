"""Writing a SQLite file that is either complete, verified and durable, or absent."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fifteentwo.store.connect import connect_sqlite, create_private_file, translate_errors
from fifteentwo.store.errors import StoreError, UnavailableError


@contextmanager
def write_atomically(destination: Path) -> Iterator[Path]:
    """Yield an empty private file, then fsync it and rename it to `destination`. An error removes it."""
    try:
        with TemporaryDirectory(dir=destination.parent) as directory, translate_errors():
            draft = Path(directory, destination.name)
            create_private_file(draft)
            yield draft
            _sync_path(draft, os.O_RDWR)
            draft.replace(destination)
        # Windows cannot open a directory.
        if sys.platform != "win32":
            try:
                _sync_path(destination.parent, os.O_RDONLY)
            except OSError:
                destination.unlink()
                raise
    except OSError as error:
        raise StoreError(f"Cannot write {destination}: {error.strerror}.") from None
    except UnavailableError as error:
        raise StoreError(f"Cannot write {destination}: {error}.") from None


def copy_pages(source: sqlite3.Connection, draft: Path) -> None:
    """Copy a snapshot of `source` to the empty file `draft`, in rollback journal mode, and verify it."""
    # The backup API would retry forever on a locked source, so take the read lock here.
    source.execute("BEGIN")
    try:
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with closing(connect_sqlite(draft)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE").fetchall()
        with closing(connect_sqlite(draft)) as target:
            problem = find_corruption(target)
        if problem and problem != find_corruption(source):
            raise UnavailableError(f"the copy failed verification ({problem})")
    finally:
        source.rollback()


def find_corruption(connection: sqlite3.Connection) -> str | None:
    """Return the first error in the page structure of `connection`'s database, or None."""
    (result,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    return None if result == "ok" else " ".join(result.split())


def _sync_path(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
