import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from fifteentwo.store import migrate, players
from fifteentwo.store.connect import build_sqlite_url, open_engine, parse_url
from fifteentwo.store.database import Database
from fifteentwo.store.errors import StoreError
from fifteentwo.store.players import Player
from fifteentwo.store.schema import metadata


@pytest.fixture
def url(database_url):
    url = parse_url(database_url)
    Database(url).close()
    with open_engine(url) as engine, engine.begin() as connection:
        players.add_guest(connection, Player("a", "Ann", guest=True), 0)
        players.add_session(connection, "a", "token", 0)
    return url


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Return a function that adds revision 0999, whose upgrade runs `statements`."""
    shutil.copytree(migrate.MIGRATIONS_DIRECTORY, tmp_path / "migrations")
    monkeypatch.setattr(migrate, "MIGRATIONS_DIRECTORY", tmp_path / "migrations")

    def write_migration(statements):
        header = f"revision, down_revision = '0999', '{migrate._list_revisions()[-1]}'"
        source = f"from alembic import op\nimport sqlalchemy as sa\n{header}\ndef upgrade():\n {statements}"
        (tmp_path / "migrations/versions/0999_next.py").write_text(source)

    return write_migration


REBUILD_TABLE = "with op.batch_alter_table('players') as t: t.alter_column('created_at', nullable=True)"


def test_migrations_match_schema(url):
    with open_engine(url) as engine, engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_database_rejects_newer_revision_unchanged(url, tmp_path):
    with open_engine(url) as engine, engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '0999'"))
    original_contents = {file: file.read_bytes() for file in tmp_path.glob("*.sqlite3")}
    with pytest.raises(StoreError, match="newer release"):
        Database(url)
    assert {file: file.read_bytes() for file in original_contents} == original_contents
    with open_engine(url) as engine, engine.connect() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "0999"


def test_database_rejects_foreign_schema_unchanged(database_url):
    url = parse_url(database_url)
    with open_engine(url) as engine:
        with engine.begin() as connection:
            connection.execute(text("CREATE TABLE recipes (name TEXT)"))
        with pytest.raises(StoreError, match="some other program"):
            Database(url)
        assert inspect(engine).get_table_names() == ["recipes"]


def test_table_rebuild_keeps_dependent_rows(url, add_migration):
    add_migration(REBUILD_TABLE)
    Database(url).close()
    with open_engine(url) as engine, engine.connect() as connection:
        assert migrate.get_revision(connection) == "0999"
        assert players.find_sessions(connection, ["token"])[0].player.name == "Ann"


def test_failed_migration_rolls_back(url, add_migration):
    add_migration("op.execute('DELETE FROM sessions'); op.drop_table('devices'); op.execute('nonsense')")
    with pytest.raises(StoreError, match="syntax error"):
        Database(url)
    with open_engine(url) as engine, engine.connect() as connection:
        assert players.find_sessions(connection, ["token"])[0].player.name == "Ann"


def test_migration_backs_up_sqlite_file_first(tmp_path, add_migration):
    url = build_sqlite_url(tmp_path / "games")
    Database(url).close()
    old_revision = migrate._list_revisions()[-1]
    assert not list(tmp_path.glob("games.schema-*"))
    add_migration(REBUILD_TABLE)
    Database(url).close()
    with closing(sqlite3.connect(tmp_path / f"games.schema-{old_revision}")) as copy:
        assert copy.execute("SELECT version_num FROM alembic_version").fetchall() == [(old_revision,)]
