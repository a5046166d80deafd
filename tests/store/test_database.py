import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text

from fifteentwo.games.log_entries import ChatMessageSent
from fifteentwo.games.state import GameHeader
from fifteentwo.store import games
from fifteentwo.store.connect import parse_url
from fifteentwo.store.database import Database
from fifteentwo.store.errors import WriteConflictError
from fifteentwo.store.game_commits import write_commits
from tests.support.game_factory import build_chat_commit


@pytest.fixture
def database(database_url):
    with closing(Database(parse_url(database_url))) as database:
        yield database


def run_coroutine(coroutine):
    # On a thread, because a browser test leaves an event loop running on this one.
    with ThreadPoolExecutor(1) as executor:
        return executor.submit(asyncio.run, coroutine).result()


def test_write_conflict_fails_only_its_own_row_of_batch(database):
    async def write_concurrently():
        for game_id in "abc":
            await database.write_row(write_commits, build_chat_commit(game_id, 1, "start"))
        commits = [
            build_chat_commit("a", 2, "a"),
            build_chat_commit("b", 2, "first"),
            build_chat_commit("b", 2, "second"),
            build_chat_commit("c", 2, "c"),
        ]
        writes = (database.write_row(write_commits, commit) for commit in commits)
        results = await asyncio.gather(*writes, return_exceptions=True)
        return results, [
            (await database.read_row(games.read_changes, (game_id, 1))).versions for game_id in "abc"
        ]

    results, logs = run_coroutine(write_concurrently())
    assert [type(result) for result in results] == [tuple, tuple, WriteConflictError, tuple]
    assert logs == [[[ChatMessageSent(0, "a")]], [[ChatMessageSent(0, "first")]], [[ChatMessageSent(0, "c")]]]


def test_batched_reads_each_return_their_own_result(database):
    async def read_concurrently():
        for game_id in "ab":
            await database.write_row(write_commits, build_chat_commit(game_id, 1, game_id))
        await database.write_row(write_commits, build_chat_commit("a", 2, "more"))
        requests = [("a", 1), ("b", 0), ("none", 0), ("a", 0), ("a", 2)]
        return await asyncio.gather(*(database.read_row(games.read_changes, request) for request in requests))

    assert [(changes.header, changes.versions) for changes in run_coroutine(read_concurrently())] == [
        (None, [[ChatMessageSent(0, "more")]]),
        (GameHeader("b", b"b", 0), [[ChatMessageSent(0, "b")]]),
        (None, []),
        (GameHeader("a", b"a", 0), [[ChatMessageSent(0, "a")], [ChatMessageSent(0, "more")]]),
        (None, []),
    ]


def test_failed_write_rolls_back(database):
    def write_then_raise(connection):
        write_commits(connection, [build_chat_commit("a", 1, "start")])
        raise ZeroDivisionError

    async def write_and_read():
        with pytest.raises(ZeroDivisionError):
            await database.write(write_then_raise)
        return await database.read_row(games.read_changes, ("a", 0))

    assert run_coroutine(write_and_read()) == games.GameChanges(None, [], [])


def test_commit_is_synchronous(database, database_backend):
    query, expected = (
        ("PRAGMA synchronous", 2) if database_backend == "sqlite" else ("SHOW synchronous_commit", "on")
    )
    assert run_coroutine(database.write(lambda connection: connection.scalar(text(query)))) == expected
