"""Writes that stall, time out or lose their connection."""

import asyncio
import sqlite3
from contextlib import closing
from threading import Event

import psycopg
import pytest
from sqlalchemy import text

from fifteentwo.store import batcher, pubsub
from fifteentwo.store import database as database_module
from fifteentwo.store.connect import parse_url
from fifteentwo.store.database import Database
from fifteentwo.store.errors import UnavailableError
from fifteentwo.store.game_commits import write_commits
from fifteentwo.store.messages import GameChanged, MessagesMissed, ServerHeartbeat
from tests.store.test_database import run_coroutine
from tests.support.game_factory import build_chat_commit
from tests.support.server import wait_until

TERMINATE_OTHERS = """SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()"""


def open_with_games(url):
    database = Database(parse_url(url))
    for game_id in "abc":
        run_coroutine(database.write_row(write_commits, build_chat_commit(game_id, 1, "start")))
    return closing(database)


@pytest.fixture
def postgres_url(postgres):
    return postgres.create_database()


@pytest.fixture
def database(postgres_url):
    with open_with_games(postgres_url) as database:
        yield database


@pytest.fixture
def admin(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def shorten_timeouts(monkeypatch):
    def set_timeouts():
        monkeypatch.setattr(batcher, "QUERY_TIMEOUT_SECONDS", 0.5)
        monkeypatch.setattr(database_module, "_COMMIT_GRACE_SECONDS", 0.1)

    return set_timeouts


async def append_version(database, game_id, version=2):
    await database.write_row(write_commits, build_chat_commit(game_id, version, "text"))


async def get_version(database, game_id):
    query = text("SELECT version FROM games WHERE id = :id")
    return await database.read(lambda connection: connection.scalar(query, {"id": game_id}))


def test_write_to_locked_row_fails_alone_and_never_commits(database, admin, caplog):
    async def write_during_lock():
        blocked = asyncio.create_task(append_version(database, "b"))
        await asyncio.gather(append_version(database, "a"), append_version(database, "c"))
        for version in range(3, 8):
            await append_version(database, "a", version)
        assert not blocked.done()
        with pytest.raises(UnavailableError):
            await blocked

    with admin.transaction():
        admin.execute("SELECT 1 FROM games WHERE id = 'b' FOR UPDATE")
        run_coroutine(write_during_lock())
    assert not database.is_failing
    assert "holds a lock" in caplog.text
    # This would conflict if the failed write had committed.
    run_coroutine(append_version(database, "b"))
    assert [run_coroutine(get_version(database, game_id)) for game_id in "abc"] == [7, 2, 2]


def test_write_to_briefly_locked_row_succeeds(database, admin):
    async def write_during_lock():
        with admin.transaction():
            admin.execute("SELECT 1 FROM games WHERE id = 'b' FOR UPDATE")
            blocked = asyncio.create_task(append_version(database, "b"))
            await asyncio.create_task(append_version(database, "a"))
        await blocked

    run_coroutine(write_during_lock())
    assert run_coroutine(get_version(database, "b")) == 2


def test_write_that_timed_out_never_commits(database_url, shorten_timeouts):
    resume = Event()

    def append_and_stall(connection):
        write_commits(connection, [build_chat_commit("a", 2, "late")])
        resume.wait(60)

    with open_with_games(database_url) as database:
        shorten_timeouts()
        with pytest.raises(UnavailableError):
            run_coroutine(database.write(append_and_stall))
        resume.set()
    with closing(Database(parse_url(database_url))) as database:
        assert run_coroutine(get_version(database, "a")) == 1


def test_read_waits_for_unconfirmed_sqlite_commit(tmp_path, shorten_timeouts):
    resume = Event()

    def append_with_slow_commit(connection):
        write_commits(connection, [build_chat_commit("a", 2, "late")])
        driver_connection = connection.connection.dbapi_connection
        driver_connection.set_trace_callback(lambda statement: statement == "COMMIT" and resume.wait(60))

    async def read_after_timeout(database):
        with pytest.raises(UnavailableError, match="commit timed out"):
            await database.write(append_with_slow_commit)
        asyncio.get_running_loop().call_later(0.2, resume.set)
        return await get_version(database, "a")

    with open_with_games(f"sqlite:///{tmp_path / 'games'}") as database:
        shorten_timeouts()
        assert run_coroutine(read_after_timeout(database)) == 2


def test_read_sees_final_outcome_of_unconfirmed_postgresql_commit(database, admin, shorten_timeouts):
    admin.execute("""
        CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(2); RETURN NULL; END';
        CREATE CONSTRAINT TRIGGER stall AFTER UPDATE ON games INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION stall()""")
    shorten_timeouts()
    with pytest.raises(UnavailableError, match="commit timed out"):
        run_coroutine(append_version(database, "a"))
    version = run_coroutine(get_version(database, "a"))
    # FOR UPDATE waits for a transaction that is still in progress.
    assert admin.execute("SELECT version FROM games WHERE id = 'a' FOR UPDATE").fetchone() == (version,)


def test_database_reconnects_after_pooled_connections_are_terminated(database, admin):
    for version in (2, 3):
        admin.execute(TERMINATE_OTHERS)
        run_coroutine(append_version(database, "a", version))
        assert run_coroutine(get_version(database, "a")) == version


def collect_messages(database, send_messages):
    """Return the messages delivered after `send_messages`, which must end with a `ServerHeartbeat`."""
    received = []

    def handle_message(message):
        received.append(message)
        if isinstance(message, GameChanged):
            raise TypeError

    async def listen_until_heartbeat():
        listener = asyncio.create_task(pubsub.listen_for_messages(database, handle_message))
        await database.listener_connected.wait()
        send_messages()
        await asyncio.to_thread(wait_until, lambda: ServerHeartbeat("x") in received)
        await pubsub.check_listener(database)
        listener.cancel()

    run_coroutine(listen_until_heartbeat())
    return [message for message in received if not isinstance(message, MessagesMissed)]


MESSAGE_PAYLOADS = [
    "7",
    "[]",
    '["unknown"]',
    '["game_changed"]',
    '["game_changed", "a", 2]',
    '["server_heartbeat", "x"]',
]
EXPECTED_MESSAGES = [GameChanged("a", 2), ServerHeartbeat("x")]


def test_listen_skips_malformed_postgresql_payloads(database, admin):
    def send_messages():
        admin.execute("NOTIFY fifteentwo")
        for payload in (
            "{",
            "7",
            "[]",
            '["x", 7]',
            '[{}, [["a"]]]',
            f'["x", [{",".join(MESSAGE_PAYLOADS)}]]',
        ):
            admin.execute("SELECT pg_notify('fifteentwo', %s)", [payload])

    assert collect_messages(database, send_messages) == EXPECTED_MESSAGES


def test_listen_skips_malformed_sqlite_rows(tmp_path):
    def send_messages():
        with closing(sqlite3.connect(tmp_path / "games")) as connection, connection:
            payloads = [b"", b"\xff", *map(str.encode, MESSAGE_PAYLOADS)]
            connection.executemany(
                "INSERT INTO pubsub_messages (payload) VALUES (CAST(? AS TEXT))", zip(payloads)
            )

    with open_with_games(f"sqlite:///{tmp_path / 'games'}") as database:
        assert collect_messages(database, send_messages) == EXPECTED_MESSAGES
