"""Working copies of the data that release 0.1.0 wrote. The files in `data/` are never opened in place."""

import json
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, create_engine, make_url

from tests.support.client import Client, generate_ip_address
from tests.support.server import Server

REPOSITORY_ROOT = Path(__file__).parents[2]
MIGRATIONS_DIRECTORY = REPOSITORY_ROOT / "src/fifteentwo/store/migrations"
DATA_DIRECTORY = Path(__file__).with_name("data")
MANIFEST = json.loads((DATA_DIRECTORY / "manifest.json").read_text(encoding="utf-8"))

# Old enough that the first request of each session renews it.
DATA_AGE_SECONDS = 2 * 86400
# These are the names in schema 0001, which later migrations do not change in the frozen files.
TIMESTAMP_COLUMNS = {
    "players": "created",
    "sessions": "renewed",
    "tries": "last",
    "games": "updated",
    "places": "ended",
}


def copy_fixture(filename, target_path):
    """Copy `data/filename` to `target_path`, with its timestamps shifted to `DATA_AGE_SECONDS` ago."""
    shutil.copyfile(DATA_DIRECTORY / filename, target_path)
    offset = time.time() - DATA_AGE_SECONDS - MANIFEST["created_at"]
    with closing(sqlite3.connect(target_path)) as connection, connection:
        for table, column in TIMESTAMP_COLUMNS.items():
            connection.execute(f"UPDATE {table} SET {column} = {column} + ?", [offset])
    return target_path


def load_into_postgresql(sqlite_path, database_url):
    """Create schema 0001 in the empty `database_url`, and copy every row of `sqlite_path` into it."""
    source_engine = create_engine(f"sqlite:///{sqlite_path}", poolclass=NullPool)
    target_url = make_url(database_url).set(drivername="postgresql+psycopg")
    with source_engine.connect() as source, create_engine(target_url, poolclass=NullPool).begin() as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(MIGRATIONS_DIRECTORY).replace("%", "%%"))
        command.upgrade(config, "0001")
        source_schema, target_schema = MetaData(), MetaData()
        source_schema.reflect(source)
        target_schema.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in target_schema.sorted_tables:
            if rows := source.execute(source_schema.tables[table.name].select()).mappings().all():
                target.execute(table.insert(), [dict(row) for row in rows])


@contextmanager
def run_server(data_directory, *arguments):
    """Run `fifteentwo serve` with `arguments`. Yield the server and a factory of clients for it."""
    with ExitStack() as stack:
        server = Server(data_directory, "--proxy=127.0.0.1", *arguments).launch()
        stack.callback(server.kill)
        server.wait_until_ready()

        def create_client(label=None):
            """Return a client with its own address, and the cookies of the manifest's client `label`."""
            client = stack.enter_context(
                closing(Client(server, headers={"X-Forwarded-For": generate_ip_address()}))
            )
            for name, value in (MANIFEST["clients"][label]["cookies"] if label else {}).items():
                client.cookies.set(name, value, domain=client.base_url.host)
            return client

        yield server, create_client
    assert "Traceback" not in server.log, server.log


def get_game_path(label):
    return f"/api/games/{MANIFEST['games'][label]['id']}"
