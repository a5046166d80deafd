import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import Connection, delete, insert

from fifteentwo.store import schema
from fifteentwo.store.connect import build_sqlite_url, parse_url
from fifteentwo.store.database import Database
from tests.store.test_database import run_coroutine
from tests.support.server import wait_until

NAME = "Zebedee Quill"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games"


def is_name_on_disk(file):
    # Closing any descriptor of the database would release this process's SQLite locks.
    command = [sys.executable, "-c", "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"]
    return any(NAME.encode() in subprocess.check_output([*command, path]) for path in file.parent.iterdir())


async def add_and_delete_player(database):
    for statement in (insert(schema.players).values(id="a", name=NAME, created_at=0), delete(schema.players)):
        await database.write(Connection.execute, statement)


def test_purge_deleted_data_removes_rows_from_every_file(file):
    with closing(Database(build_sqlite_url(file))) as database:
        run_coroutine(add_and_delete_player(database))
        assert is_name_on_disk(file)
        run_coroutine(database.purge_deleted_data())
        assert not is_name_on_disk(file)


def test_purge_deleted_data_retries_after_reader_ends(file):
    async def purge_during_read(database):
        with closing(sqlite3.connect(file, autocommit=True)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM players").fetchall()
            await add_and_delete_player(database)
            await database.purge_deleted_data()
            assert is_name_on_disk(file)
        await asyncio.to_thread(wait_until, lambda: not is_name_on_disk(file))

    with closing(Database(build_sqlite_url(file))) as database:
        run_coroutine(purge_during_read(database))


def test_purge_deleted_data_accepts_postgresql(postgres):
    with closing(Database(parse_url(postgres.create_database()))) as database:
        assert run_coroutine(database.purge_deleted_data()) is None


def test_database_clears_free_pages_written_without_secure_delete(file):
    Database(build_sqlite_url(file)).close()
    with closing(sqlite3.connect(file, autocommit=True)) as connection:
        connection.executescript("PRAGMA application_id=0; PRAGMA secure_delete=OFF")
        connection.execute("INSERT INTO players (id, name, created_at) VALUES ('a', ?, 0)", [NAME * 1000])
        connection.execute("DELETE FROM players")
    assert is_name_on_disk(file)
    with closing(Database(build_sqlite_url(file))):
        assert not is_name_on_disk(file)
