import pytest

from tests.support.client import PIN
from tests.support.database import execute_sql

LOG_DAMAGE = {
    "wrong shape": """UPDATE game_log SET entries = '{"a": 1}' WHERE game_id = :id AND version = 1""",
    "illegal move": """UPDATE game_log SET entries = '[["starter", "5H"]]' WHERE game_id = :id"""
    " AND version = 2",
    "missing row": "DELETE FROM game_log WHERE game_id = :id AND version = 1",
    "bad secret": "UPDATE games SET secret = 'xyz' WHERE id = :id",
}
SQLITE_LOG_DAMAGE = {
    "invalid JSON": "UPDATE game_log SET entries = '[[' WHERE game_id = :id",
    "invalid UTF-8": "UPDATE game_log SET entries = CAST(x'5bff5d' AS TEXT) WHERE game_id = :id",
}


@pytest.fixture
def isolated_server(start_server, database_url):
    return start_server("--database", database_url)


def test_damaged_log_affects_only_its_own_game(isolated_server, make_client, database_url, database_backend):
    ann, bo = make_client(isolated_server).sign_up(), make_client(isolated_server)
    statements = [*LOG_DAMAGE.values(), *(SQLITE_LOG_DAMAGE.values() if database_backend == "sqlite" else ())]
    intact_view, *damaged_views = (
        bo.post_action(bo.join_game(ann.start_game("friend")), "resign") for _ in range(len(statements) + 1)
    )
    for view, statement in zip(damaged_views, statements, strict=True):
        execute_sql(database_url, statement, id=view["id"])
    isolated_server.restart()

    assert [record["deals"]["fingerprint"] for record in ann.request_json("GET", "/api/me/games")] == [
        intact_view["deals"]["fingerprint"]
    ]
    assert (ann.get("/").status_code, ann.get("/api/me/statistics").status_code) == (200, 200)
    for view in damaged_views:
        assert f"game {view['id']} is damaged" in isolated_server.log
        assert "damaged" in ann.request_json("GET", f"/api/games/{view['id']}", status=500)["detail"]
        ann.post_action(view, "put-away", status=204)
    assert not make_client(isolated_server).sign_up().has_access(damaged_views[0])
    ann.request_json("DELETE", "/api/me", {"secret": PIN}, 204)


@pytest.mark.parametrize("is_cached", [True, False])
def test_deletion_erases_a_player_from_a_damaged_game(isolated_server, make_client, database_url, is_cached):
    ann, bo = make_client(isolated_server).sign_up("Annabel"), make_client(isolated_server)
    view = ann.post_action(bo.join_game(ann.start_game("friend")), "talk", {"text": "From Annabel"})
    execute_sql(database_url, """UPDATE game_log SET entries = '[["nonsense"]]' WHERE version = 2""")
    if not is_cached:
        isolated_server.restart()
    ann.request_json("DELETE", "/api/me", {"secret": PIN}, 204)
    query = "SELECT entries, list_snapshot FROM game_log JOIN games ON id = game_id WHERE id = :id"
    stored = str(execute_sql(database_url, query, id=view["id"]))
    assert ("Deleted player" in stored, "Annabel" in stored) == (True, False)


def test_damaged_snapshot_is_rebuilt(isolated_server, make_client, database_url, database_backend):
    guest = make_client(isolated_server)
    values = [
        "'{}'",
        "'[1]'",
        "'null'",
        *(["'{{'", "CAST(x'ff' AS TEXT)"] if database_backend == "sqlite" else []),
    ]
    views = [guest.start_game() for _ in values]
    expected = guest.request_json("GET", "/api/games")
    for view, value in zip(views, values, strict=True):
        execute_sql(database_url, f"UPDATE games SET list_snapshot = {value} WHERE id = :id", id=view["id"])
    assert guest.get("/").status_code == 200
    assert guest.request_json("GET", "/api/games") == expected
    assert [isolated_server.log.count(view["id"]) for view in views] == [1] * len(views)
