"""Copying a whole database. A backup is a SQLite file, whichever kind it came from."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from sqlalchemy import URL, Connection, Engine, MetaData, NullPool, delete, func, select, table

from fifteentwo.store.connect import (
    build_engine,
    build_sqlite_url,
    connect_read_only,
    describe_url,
    get_sqlite_path,
    open_engine,
    translate_errors,
)
from fifteentwo.store.errors import StoreError, UnavailableError
from fifteentwo.store.file_lock import FileInUseError, claim_file
from fifteentwo.store.files import copy_pages, find_corruption, write_atomically
from fifteentwo.store.migrate import get_revision, is_current, migrate_database, upgrade_schema
from fifteentwo.store.rows import CopyReport, copy_rows
from fifteentwo.store.schema import games, metadata, players
from fifteentwo.store.wal import get_wal_path, has_own_wal


@contextmanager
def open_current_database(url: URL) -> Iterator[Engine]:
    """Yield an engine for `url`, which must have the current schema. A server may be running on it."""
    with _open_existing(url) as engine:
        with engine.connect() as connection:
            if not is_current(connection):
                raise StoreError(
                    f"{describe_url(url)} has not been served by this release yet. Start it first."
                )
        yield engine


def create_backup(url: URL, file: Path) -> CopyReport:
    """Write a verified snapshot of `url` to the new `file`, in the same schema, without blocking a server."""
    if file.exists():
        raise StoreError(f"{file} exists already. Choose another name.")
    if not os.access(file.parent, os.W_OK):
        raise StoreError(f"Cannot write in {file.parent}: it is missing, or not yours.")
    with _open_existing(url) as engine, _begin_snapshot(engine) as source:
        if not (revision := get_revision(source)):
            raise StoreError(f"{describe_url(url)} has not been served by this release yet. Start it first.")
        return _write_file(source, revision, file)


def restore_backup(file: Path, url: URL) -> CopyReport:
    """Atomically load `file`, a backup or data file of this or an earlier release, into the empty `url`."""
    with _open_migrated_copy(file) as engine, _begin_snapshot(engine) as source:
        if target_file := get_sqlite_path(url):
            return _restore_to_sqlite(source, target_file)
        with open_engine(url) as target_engine:
            _check_empty(target_engine)
            migrate_database(target_engine)
            with target_engine.begin() as target:
                # A server that has only answered /healthz has still written a row.
                for target_table in reversed(metadata.sorted_tables):
                    target.execute(delete(target_table))
                report = copy_rows(source, target, metadata)
                _verify_row_counts(target, report)
        return report


def _restore_to_sqlite(source: Connection, file: Path) -> CopyReport:
    with claim_file(file):
        try:
            with open_engine(build_sqlite_url(file)) as engine:
                _check_empty(engine)
            # Closing the last connection removes the WAL.
            if get_wal_path(file).exists():
                raise StoreError(f"Another program has {file} open. Close it first.")
            return _write_file(source, "head", file)
        finally:
            if file.exists() and not file.stat().st_size:
                file.unlink()


def _check_empty(engine: Engine) -> None:
    with engine.connect() as connection:
        if get_revision(connection):
            for owner_table in (players, games):
                if connection.scalar(select(func.count()).select_from(owner_table)):
                    name = describe_url(engine.url)
                    raise StoreError(
                        f"{name} already has {owner_table.name}. Restore into an empty database."
                    )


def _write_file(source: Connection, revision: str, file: Path) -> CopyReport:
    """Copy `source`, whose schema is `revision`, to `file`.

    The file uses a rollback journal, so that a full disk fails the commit and not a later checkpoint.
    """
    with write_atomically(file) as draft:
        with _connect_to_file(draft) as target:
            upgrade_schema(target, revision)
            tables = MetaData()
            tables.reflect(target, only=lambda name, _: name != "alembic_version")
            target.exec_driver_sql("BEGIN IMMEDIATE")
            for target_table in tables.sorted_tables:
                target.execute(delete(target_table))
            report = copy_rows(source, target, tables)
            target.commit()
        with _connect_to_file(draft) as target:
            if (result := target.exec_driver_sql("PRAGMA integrity_check(1)").scalar()) != "ok":
                raise UnavailableError(f"the copy failed verification ({result})")
            _verify_row_counts(target, report)
    return report


def _verify_row_counts(target: Connection, report: CopyReport) -> None:
    for name, expected_count in report.row_counts.items():
        if (row_count := target.scalar(select(func.count()).select_from(table(name)))) != expected_count:
            raise UnavailableError(f"table {name} has {row_count} rows, expected {expected_count}")


@contextmanager
def _connect_to_file(file: Path) -> Iterator[Connection]:
    with build_engine(build_sqlite_url(file), poolclass=NullPool).connect() as connection:
        yield connection


@contextmanager
def _open_existing(url: URL) -> Iterator[Engine]:
    if file := get_sqlite_path(url):
        if not file.is_file():
            raise StoreError(f"There is no database at {file}.")
        if get_wal_path(file).exists():
            # This sets aside a stale WAL, as a running server has already done.
            with suppress(FileInUseError):
                claim_file(file).close()
    with open_engine(url) as engine:
        yield engine


@contextmanager
def _open_migrated_copy(file: Path) -> Iterator[Engine]:
    """Yield an engine for a temporary copy of `file` and its WAL, in the current schema."""
    with TemporaryDirectory() as directory:
        copy = Path(directory, "backup").resolve()
        try:
            with translate_errors():
                _copy_and_migrate(file.resolve(), copy)
        except OSError as error:
            raise StoreError(f"Cannot read {file}: {error.strerror}.") from None
        except StoreError as error:
            cause = str(error).replace(str(copy), "it").rstrip(".")
            raise StoreError(f"{file} is not a backup that can be restored: {cause}.") from None
        with open_engine(build_sqlite_url(copy)) as engine:
            yield engine


def _copy_and_migrate(file: Path, copy: Path) -> None:
    with closing(connect_read_only(file, include_wal=has_own_wal(file))) as source:
        if problem := find_corruption(source):
            raise StoreError(f"it is corrupt ({problem})")
        try:
            with translate_errors():
                copy_pages(source, copy)
        except UnavailableError as error:
            raise OSError(None, f"its temporary copy in {gettempdir()} failed ({error})") from None
    with _connect_to_file(copy) as connection:
        if not get_revision(connection):
            raise StoreError("it is empty")
        upgrade_schema(connection)


@contextmanager
def _begin_snapshot(engine: Engine) -> Iterator[Connection]:
    with engine.connect() as connection:
        if get_sqlite_path(engine.url):
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection
