"""Removing deleted rows from a SQLite file's free pages and write-ahead log (WAL)."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from fifteentwo.store.connect import connect_sqlite

_VACUUMED_APPLICATION_ID = int.from_bytes(b"15-2")
"""The `application_id` of a file in which every free page was zeroed by `secure_delete`."""

logger = logging.getLogger(__name__)


def truncate_wal(file: Path) -> bool:
    """Checkpoint the WAL of `file` and truncate it to 0 bytes, without waiting for a lock.

    Return False if another connection or an I/O error prevented that.
    """
    try:
        with closing(connect_sqlite(file, timeout=0)) as connection:
            is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.DatabaseError:
        return False
    return not is_blocked


def run_vacuum_once(file: Path) -> None:
    """Rebuild `file` if it may hold rows deleted without `secure_delete`. A failure is only logged."""
    try:
        with closing(connect_sqlite(file)) as connection:
            if connection.execute("PRAGMA application_id").fetchone() != (_VACUUMED_APPLICATION_ID,):
                connection.execute("VACUUM")
                connection.execute(f"PRAGMA application_id={_VACUUMED_APPLICATION_ID}")
    except sqlite3.DatabaseError as error:
        logger.warning("VACUUM of %s failed, and will be retried at the next start: %s", file, error)
