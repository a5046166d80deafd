"""Detecting a stale write-ahead log (WAL): one left beside a SQLite file that has since been replaced.

SQLite applies any WAL with the right file name. So a server numbers its commits in the `user_version`
field of page 1: its own database file then has a number that occurs in the WAL, or the one before.
The layouts are at https://sqlite.org/fileformat2.html.
"""

import logging
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fifteentwo.store.connect import connect_read_only, connect_sqlite

_DATABASE_HEADER = struct.Struct(">16s2xB41xi")
"""Magic string, write version and user_version."""
_WAL_HEADER = struct.Struct(">8xI4x8s8x")
"""Page size and salt."""
_FRAME_HEADER = struct.Struct(">II8s8x")
"""Page number, page count and salt."""
_MAGIC = b"SQLite format 3\0"
_ROLLBACK_JOURNAL_VERSION = 1
_TABLE_LEAF_PAGE = 13
_MIN_PAGE_SIZE, _MAX_PAGE_SIZE = 512, 65536
_MAX_COMMIT_NUMBER = 2**31 - 1
_SELECT_VERSIONS = "SELECT CAST(id AS BLOB), version FROM games NOT INDEXED"

logger = logging.getLogger(__name__)


class _Frame(NamedTuple):
    page_number: int
    page_count: int
    """The size of the database in the last frame of a commit, and otherwise 0."""
    page: bytes


def get_wal_path(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def get_next_commit_number(commit_number: int) -> int:
    """Return the successor of `commit_number`. It is never 0, the number of a file without any."""
    return commit_number % _MAX_COMMIT_NUMBER + 1


def advance_commit_number(file: Path) -> None:
    """Commit only a new number, so that no earlier copy of `file` matches the WAL after a checkpoint."""
    with closing(connect_sqlite(file)) as connection:
        (commit_number,) = connection.execute("PRAGMA user_version").fetchone()
        try:
            connection.execute(f"PRAGMA user_version={get_next_commit_number(commit_number)}")
        except sqlite3.OperationalError as error:
            logger.warning("Cannot write %s: %s", file, error)


def has_own_wal(file: Path) -> bool:
    """Return whether `file` has a WAL that must be read with it. A server may be writing both."""
    try:
        headers = _read_headers(file)
        # Only a running server changes a header, and that server has already checked its WAL.
        return not _is_wal_stale(file) or _read_headers(file) != headers
    except FileNotFoundError:
        return False


def set_aside_stale_wal(file: Path) -> None:
    """Rename the WAL of `file` if it is stale. No server may be using `file`."""
    wal = get_wal_path(file)
    if wal.exists() and wal.stat().st_size and _is_wal_stale(file):
        candidates = (wal.with_name(f"{wal.name}.stale-{number}") for number in count(1))
        destination = next(path for path in candidates if not path.exists())
        wal.rename(destination)
        logger.warning("%s was replaced, so its old write-ahead log was moved to %s", file, destination)


def _read_headers(file: Path) -> tuple[bytes, bytes]:
    with get_wal_path(file).open("rb") as wal, file.open("rb") as database:
        return database.read(_DATABASE_HEADER.size), wal.read(_WAL_HEADER.size)


def _is_wal_stale(file: Path) -> bool:
    """Return True only on evidence that the WAL was written for a file other than `file`."""
    header, _ = _read_headers(file)
    if len(header) < _DATABASE_HEADER.size:
        return True
    magic, write_version, commit_number = _DATABASE_HEADER.unpack(header)
    if magic != _MAGIC:
        return False
    if write_version == _ROLLBACK_JOURNAL_VERSION:
        return True
    wal_numbers = {_DATABASE_HEADER.unpack_from(page)[-1] for page in _read_page_versions(file, 1)}
    if wal_numbers and not {commit_number, get_next_commit_number(commit_number)} & wal_numbers:
        return True
    if wal_numbers - {0}:
        return False
    # Release 0.1.0 did not number its commits, so only their content is evidence.
    if _is_corrupt(file, include_wal=True) or _has_foreign_page(file) or _has_version_gap(file):
        return not _is_corrupt(file, include_wal=False)
    return False


def _read_page_versions(file: Path, page_number: int) -> list[bytes]:
    return [frame.page for frame in _read_frames(file) if frame.page_number == page_number]


def _read_frames(file: Path) -> Iterator[_Frame]:
    """Yield the frames in the WAL of `file`, oldest first."""
    with get_wal_path(file).open("rb") as stream:
        if len(header := stream.read(_WAL_HEADER.size)) < _WAL_HEADER.size:
            return
        page_size, salt = _WAL_HEADER.unpack(header)
        if not _MIN_PAGE_SIZE <= page_size <= _MAX_PAGE_SIZE:
            return
        frame_size = _FRAME_HEADER.size + page_size
        while len(frame := stream.read(frame_size)) == frame_size:
            page_number, page_count, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt != salt:
                return
            yield _Frame(page_number, page_count, frame[_FRAME_HEADER.size :])


def _is_corrupt(file: Path, *, include_wal: bool) -> bool:
    try:
        with closing(connect_read_only(file, include_wal=include_wal)) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname.startswith("SQLITE_CORRUPT")


def _has_foreign_page(file: Path) -> bool:
    """Return whether `file` has a page that the WAL allocated, with content that the WAL never gave it."""
    frames, first_commit_pages = _read_frames(file), set[int]()
    for frame in frames:
        first_commit_pages.add(frame.page_number)
        if initial_page_count := frame.page_count:
            break
    else:
        return False
    # A commit that writes every page is a VACUUM, which may have shrunk the database.
    if len(first_commit_pages) >= initial_page_count:
        return False
    stored_pages, matched_pages = set[int](), set[int]()
    with file.open("rb") as stream:
        for page_number, _, page in frames:
            if page_number > initial_page_count:
                stream.seek((page_number - 1) * len(page))
                if (stored_page := stream.read(len(page))) == page:
                    matched_pages.add(page_number)
                elif any(stored_page):
                    stored_pages.add(page_number)
    return bool(stored_pages - matched_pages)


def _has_version_gap(file: Path) -> bool:
    """Return whether the WAL's first write to the table `games` cannot follow the table in `file`.

    This covers a table of one page, which a stale WAL can replace without corrupting the database.
    """
    try:
        with closing(connect_read_only(file, include_wal=False)) as connection:
            versions = dict(connection.execute(_SELECT_VERSIONS))
            (root,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
            image = bytearray(connection.serialize())
        with closing(connect_read_only(file, include_wal=True)) as connection:
            last_versions = dict(connection.execute(_SELECT_VERSIONS))
        if not (frames := _read_page_versions(file, root)):
            return False
        page = slice((root - 1) * len(frames[0]), root * len(frames[0]))
        # A page that occurs in the WAL may have been written by a checkpoint.
        if image[page] in frames or not image[page.start] == frames[0][0] == _TABLE_LEAF_PAGE:
            return False
        image[page] = frames[0]
        # An in-memory database cannot be in WAL mode.
        image[18:20] = [_ROLLBACK_JOURNAL_VERSION] * 2
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(image)
            next_versions = dict(connection.execute(_SELECT_VERSIONS))
    except sqlite3.DatabaseError:
        return False
    # One commit adds at most one version to a game, and a deleted game never returns.
    return any(
        next_versions.get(game_id) not in (version, version + 1)
        for game_id, version in versions.items()
        if game_id in last_versions and isinstance(version, int)
    )
