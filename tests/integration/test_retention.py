from fifteentwo.service.credentials import hash_token
from tests.support.database import execute_sql
from tests.support.server import wait_until

YEAR_AND_TWO_DAYS = 367 * 86400


def test_sweep_deletes_only_unreachable_rows(start_server, make_client, database_url):
    server = start_server("--database", database_url)
    member = make_client(server).sign_up()
    lost, linker, sharer, opponent, owner, grantee, active = (make_client(server) for _ in range(7))
    lost_game, linked_game, granted_game, active_game = (
        guest.start_game() for guest in (lost, linker, owner, active)
    )
    link = linker.create_seat_link(linked_game)
    shared_path = sharer.post_action(sharer.post_action(sharer.start_game(), "resign"), "share")[
        "url"
    ].rpartition("/")[2]
    members_game = opponent.join_game(member.start_game("friend"))
    grantee.request_json("POST", owner.create_seat_link(granted_game, transfer=True))
    # `grantee` now owns the seat, and `owner` holds a grant that outlives it.
    execute_sql(database_url, "UPDATE sessions SET renewed_at = renewed_at - :age", age=YEAR_AND_TWO_DAYS)
    for client in (owner, active):
        token_hash = hash_token(client.cookies["fifteentwo_session"].rpartition(":")[2])
        update = "UPDATE sessions SET renewed_at = renewed_at + :age WHERE token_hash = :token_hash"
        execute_sql(database_url, update, age=3 * 86400, token_hash=token_hash)

    server.restart()
    wait_until(lambda: "guest_count=4 game_count=1" in server.log)

    assert (
        execute_sql(database_url, "SELECT version FROM game_log WHERE game_id = :id", id=lost_game["id"])
        == []
    )
    assert active.has_access(active_game)
    assert owner.request_json("GET", f"/api/games/{granted_game['id']}/access")["owner"]
    assert make_client(server).request_json("POST", link)["id"] == linked_game["id"]
    assert make_client(server).request_json("GET", f"/api/shared/{shared_path}/record")["resigned"] == 0
    member.sign_in(member.name)
    assert member.get_view(members_game)["seats"][1]["name"] == "Bo"
