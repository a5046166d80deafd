"""Bringing a database up to this release's schema."""

import sqlite3
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, Engine, inspect, text

from fifteentwo.store.connect import describe_url, get_sqlite_path
from fifteentwo.store.errors import StoreError
from fifteentwo.store.files import copy_pages, write_atomically

MIGRATIONS_DIRECTORY = Path(__file__).with_name("migrations")
_MIGRATION_LOCK_KEY = 152


def _list_revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS_DIRECTORY.glob("versions/0*.py"))


def get_revision(connection: Connection) -> str | None:
    """Return the schema revision, or None for an empty database. Raises `StoreError` if it is unknown."""
    tables, name = inspect(connection).get_table_names(), describe_url(connection.engine.url)
    if "alembic_version" not in tables:
        if tables:
            raise StoreError(f"{name} belongs to some other program, and was left as it is.")
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in _list_revisions():
        raise StoreError(f"{name} is from a newer release of Fifteen Two. Upgrade to open it.")
    return revision


def is_current(connection: Connection) -> bool:
    return get_revision(connection) == _list_revisions()[-1]


def migrate_database(engine: Engine) -> None:
    """Prepare `engine`'s database for a server: atomically, and once however many start together."""
    file = get_sqlite_path(engine.url)
    with engine.connect() as connection:
        if not file:
            _check_encoding(connection)
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK_KEY})
        revision = get_revision(connection)
        needs_upgrade = revision != _list_revisions()[-1]
        if file:
            if revision and needs_upgrade:
                _copy_before_upgrade(connection, file.with_name(f"{file.name}.schema-{revision}"))
            connection.exec_driver_sql("PRAGMA journal_mode=WAL").close()
        if needs_upgrade:
            upgrade_schema(connection)
    engine.dispose()


def upgrade_schema(connection: Connection, revision: str = "head") -> None:
    """Run the migrations up to `revision`, and commit. Leaves SQLite's foreign keys off on `connection`."""
    # Alembic is slow to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "sqlite":
        # Rebuilding a table drops it, which must not cascade. The driver begins no transaction for DDL.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS_DIRECTORY).replace("%", "%%"))
    command.upgrade(config, revision)
    connection.commit()


def _check_encoding(connection: Connection) -> None:
    # SQL_ASCII stores the client's UTF-8 bytes unconverted.
    if (encoding := connection.scalar(text("SHOW server_encoding"))) not in ("UTF8", "SQL_ASCII"):
        raise StoreError(
            f"{describe_url(connection.engine.url)} has encoding {encoding}, which cannot store every name "
            "and message. Create a database with `createdb --encoding=UTF8 --template=template0 NAME`, "
            "and move any games to it with `fifteentwo backup` and `fifteentwo restore`."
        )


def _copy_before_upgrade(connection: Connection, destination: Path) -> None:
    source = cast(sqlite3.Connection, connection.connection.dbapi_connection)
    with write_atomically(destination) as draft:
        copy_pages(source, draft)
