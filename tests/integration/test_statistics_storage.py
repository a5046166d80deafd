"""Statistics from stored rows that are outdated or damaged, on each kind of database."""

import json
from contextlib import contextmanager

import pytest
from sqlalchemy import text

from fifteentwo.coach.summary_format import SUMMARY_VERSION
from fifteentwo.store.connect import build_engine, parse_url
from tests.support.client import play_random_moves
from tests.support.server import wait_until


@pytest.fixture
def own_server(start_server, database_url):
    return start_server("--database", database_url)


@pytest.fixture
def execute_sql(database_url):
    """Commit one statement, and return its rows."""
    engine = build_engine(parse_url(database_url))

    def execute_statement(statement, **parameters):
        with engine.begin() as connection:
            result = connection.execute(text(statement), parameters)
            return result.all() if result.returns_rows else None

    yield execute_statement
    engine.dispose()


@contextmanager
def stop_server(server):
    server.kill()
    yield
    server.start()


def get_statistics(client):
    """Return the statistics once no game is pending."""
    return wait_until(
        lambda: not (result := client.request_json("GET", "/api/me/statistics"))["pending"] and result
    )


def resign_games(client, count):
    return [client.post_action(client.start_game(), "resign")["id"] for _ in range(count)]


def read_summary(execute_sql, game_id):
    query = "SELECT CAST(summary AS TEXT) FROM summaries WHERE game_id = :game_id AND seat = 0"
    return json.loads(execute_sql(query, game_id=game_id)[0][0])


def write_summary(execute_sql, game_id, document, version=SUMMARY_VERSION):
    query = "UPDATE summaries SET summary = :document, version = :version WHERE game_id = :game_id"
    execute_sql(query, game_id=game_id, document=document, version=version)


def test_statistics_rebuild_damaged_summaries(own_server, make_client, execute_sql, database_backend):
    client = make_client(own_server)
    valid_id, *game_ids = resign_games(client, 12)
    expected, valid = get_statistics(client), read_summary(execute_sql, valid_id)
    changes = [{"cards": [1]}, {"won": "no"}, {"skunk": 7}, {"resigned": 3}, {"best": [29, "", False]}]
    documents = [json.dumps({**valid, "summary": valid["summary"] | change}) for change in changes]
    documents += ["{}", "null", "7"]
    if database_backend == "sqlite":  # PostgreSQL refuses invalid JSON.
        documents += ['{"seats": [', b"\xff\xfe"]
    for game_id, document in zip(game_ids, documents, strict=False):
        write_summary(execute_sql, game_id, document)
    write_summary(execute_sql, game_ids[-1], "[]", version="7")

    assert get_statistics(client) == expected
    for game_id in (*game_ids[: len(documents)], game_ids[-1]):
        assert f"summary of game {game_id}" in own_server.log
        assert read_summary(execute_sql, game_id) == valid


def test_statistics_exclude_damaged_games(own_server, make_client, execute_sql):
    client = make_client(own_server)
    valid_id, *game_ids = resign_games(client, 4)
    with stop_server(own_server):
        execute_sql("DELETE FROM summaries")
        statements = [
            "UPDATE game_log SET entries = '[[\"nonsense\"]]' WHERE game_id = :game_id",
            "DELETE FROM game_log WHERE game_id = :game_id",
            "DELETE FROM game_log WHERE game_id = :game_id AND version > 1",
        ]
        for game_id, statement in zip(game_ids, statements, strict=True):
            execute_sql(statement, game_id=game_id)

    result = get_statistics(client)
    assert ([game["game"] for game in result["recent"]], result["damaged"]) == ([valid_id], 3)
    assert all(f"Game {game_id} cannot be summarised" in own_server.log for game_id in game_ids)


def test_statistics_correct_format_1_summary_at_first_request(own_server, make_client, execute_sql):
    client = make_client(own_server)
    view = play_random_moves(client.start_game(start=[120, 0]), client)
    expected, stored = get_statistics(client), read_summary(execute_sql, view["id"])
    assert (expected["results"]["wins"], expected["results"]["skunks_given"]) == (1, 0)
    for name in ("start", "resigned", "decision_count"):
        del stored["summary"][name]
    stored["summary"]["skunk"] = 2
    write_summary(execute_sql, view["id"], json.dumps(stored), version="7")

    assert client.request_json("GET", "/api/me/statistics") == expected
    wait_until(lambda: execute_sql("SELECT DISTINCT version FROM summaries") == [(SUMMARY_VERSION,)])
