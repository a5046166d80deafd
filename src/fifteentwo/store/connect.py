"""Connecting to SQLite or PostgreSQL, with the settings that make a commit durable."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import (
    JSON,
    URL,
    ColumnElement,
    Connection,
    Engine,
    Table,
    bindparam,
    column,
    create_engine,
    event,
    func,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError, InterfaceError

from fifteentwo.store.errors import StoreError, UnavailableError, WriteConflictError

LOCK_TIMEOUT_SECONDS = 3
"""Seconds to wait for a lock or a connection."""

POSTGRES_ARGUMENTS: dict[str, Any] = {
    "client_encoding": "utf8",
    "connect_timeout": LOCK_TIMEOUT_SECONDS,
    "keepalives_idle": 10,
    "tcp_user_timeout": 10_000,
}


def build_sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file.expanduser().resolve()))


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except ArgumentError, ValueError:
        url = URL.create("unknown")
    backend = url.get_backend_name().lower()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return build_sqlite_url(Path(url.database))
    raise StoreError("The database must be written postgresql://USER@HOST/NAME or sqlite:///FILE.")


def get_sqlite_path(url: URL) -> Path | None:
    """Return the file that `url` names, or None for PostgreSQL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe_url(url: URL) -> str:
    return str(get_sqlite_path(url) or url.set(drivername="postgresql", query={}))


def create_private_file(file: Path) -> None:
    """Create `file` with mode 0600 if it is missing, since it holds the secret of every deal."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o600)


def build_engine(url: URL, **options: Any) -> Engine:
    options |= {
        "hide_parameters": True,
        "json_serializer": lambda value: to_json(value).decode(),
        "json_deserializer": from_json,
    }
    if get_sqlite_path(url):
        arguments = {"timeout": LOCK_TIMEOUT_SECONDS, "isolation_level": "IMMEDIATE"}
        engine = create_engine(url, connect_args=arguments, **options)
        event.listen(engine, "connect", _configure_sqlite)
        return engine
    try:
        return create_engine(url, connect_args=POSTGRES_ARGUMENTS, **options)
    except ImportError:
        raise StoreError("PostgreSQL needs the postgres extra: pip install '.[postgres]'.") from None


def connect_sqlite(file: Path, timeout: float = LOCK_TIMEOUT_SECONDS) -> sqlite3.Connection:
    """Open `file` in autocommit mode, waiting up to `timeout` seconds for each lock."""
    connection = sqlite3.connect(file, timeout=timeout, autocommit=True)
    try:
        _configure_sqlite(connection)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def connect_read_only(file: Path, *, include_wal: bool) -> sqlite3.Connection:
    """Open `file` without changing it. Unless `include_wal`, ignore its WAL and take no locks."""
    parameter = "mode=ro" if include_wal else "immutable=1"
    return sqlite3.connect(f"{file.resolve().as_uri()}?{parameter}", uri=True, timeout=LOCK_TIMEOUT_SECONDS)


def _configure_sqlite(connection: sqlite3.Connection, _: object = None) -> None:
    # Only macOS has fullfsync, and there a plain fsync stops short of the disk.
    connection.executescript(
        "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"
    )


@contextmanager
def translate_errors() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise WriteConflictError from None
    except (DatabaseError, InterfaceError) as error:
        raise UnavailableError(str(error.orig).partition("\n")[0]) from None
    except sqlite3.DatabaseError as error:
        raise UnavailableError(str(error)) from None


@contextmanager
def open_engine(url: URL, action: str = "use") -> Iterator[Engine]:
    """Yield an engine for `url`. A database error becomes the `StoreError` "Cannot `action` `url`"."""
    engine = build_engine(url)
    try:
        with translate_errors():
            yield engine
    except UnavailableError as error:
        raise StoreError(f"Cannot {action} {describe_url(url)}: {error}.") from None
    finally:
        engine.dispose()


def select_parameter_rows(dialect: str) -> ColumnElement[Any]:
    """Return a column of the JSON arrays in the parameter `rows`, so that one statement can write them all.

    A statement for each row would wait for the GIL each time, behind a busy event loop.
    """
    rows = bindparam("rows", type_=JSON)
    if dialect == "sqlite":
        return func.json_each(rows).table_valued(column("value", JSON)).c.value
    elements = func.json_array_elements(rows).table_valued(column("value", JSON))
    # The limit excludes nothing. Without it the planner assumes 100 rows, and scans whole tables.
    return select(elements.c.value).limit(func.json_array_length(rows)).subquery().c.value


def build_upsert(connection: Connection, table: Table) -> Any:
    """Return an insert into `table` that offers `on_conflict_do_nothing` and `on_conflict_do_update`."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)
