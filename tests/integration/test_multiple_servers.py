"""Two servers on one PostgreSQL database, with each request going to either."""

import json
import time
from contextlib import ExitStack
from functools import partial

import psycopg
import pytest

from fifteentwo.config import MAX_OPEN_GAMES
from fifteentwo.rules import read_record
from tests.support.client import (
    PIN,
    can_move_in,
    play_random_moves,
    receive_close_code,
    receive_view,
    run_concurrently,
)
from tests.support.database import execute_sql
from tests.support.server import Server


@pytest.fixture(scope="module")
def servers(postgres, tmp_path_factory):
    url = postgres.create_database()
    with ExitStack() as stack:
        # Started together, so that both try to migrate.
        processes = [Server(tmp_path_factory.mktemp("data"), "--database", url).launch() for _ in range(2)]
        for server in processes:
            stack.callback(server.kill)
        yield *(server.wait_until_ready() for server in processes), url
    assert not any("Traceback" in server.log for server in processes)


@pytest.fixture
def cross_server_game(servers, make_client):
    """A host on the first server, a guest on the second, and the guest's view of their game."""
    ann, bo = make_client(servers[0]).sign_up(), make_client(servers[1])
    return ann, bo, bo.join_game(ann.start_game("friend", start=[100, 100]))


@pytest.fixture
def clone_client(servers, make_client):
    """Return a function that creates a client of the second server with the cookies of `client`."""
    return lambda client: make_client(servers[1], cookies=client.cookies)


def test_moves_chat_and_presence_propagate_between_servers(cross_server_game):
    ann, bo, view = cross_server_game
    with ann.open_socket(view) as ann_socket:
        assert not receive_view(ann_socket)["seats"][1]["here"]
        with bo.open_socket(view) as bo_socket:
            receive_view(ann_socket, lambda view: view["seats"][1]["here"])
            receive_view(bo_socket, lambda view: view["seats"][0]["here"])
            ann.post_action(view, "talk", {"text": "Hello"})
            assert receive_view(bo_socket, lambda view: view["talk"])["talk"][0]["text"] == "Hello"
            final_view = play_random_moves(view, bo, ann)
            assert (
                receive_view(ann_socket, lambda view: view["phase"] == "over")["scores"]
                == final_view["scores"]
            )
        receive_view(ann_socket, lambda view: not view["seats"][1]["here"])


def test_concurrent_moves_on_two_servers_both_apply(cross_server_game):
    ann, bo, view = cross_server_game
    ann_view, bo_view = play_random_moves(view, ann, bo, until=can_move_in("discard")), bo.get_view(view)
    run_concurrently(
        lambda: ann.make_move(ann_view),
        lambda: bo.make_move(bo_view),
        lambda: bo.post_action(view, "talk", {"text": "Snap"}),
    )
    assert ann.get_view(view)["phase"] == "cut"
    assert ann.get_view(view)["version"] == ann_view["version"] + 3


def test_computer_moves_once_when_move_is_sent_to_both_servers(servers, make_client, clone_client):
    guest = make_client(servers[0])
    view = play_random_moves(guest.start_game("hard", start=[90, 90]), guest, until=can_move_in("discard"))
    second_client = clone_client(guest)
    while view["phase"] != "over":
        first_view, second_view = run_concurrently(
            lambda view=view: guest.make_move(view), lambda view=view: second_client.make_move(view)
        )
        view = play_random_moves(view, second_client, until=lambda view: view["legal"])
        assert first_view["version"] <= view["version"] >= second_view["version"]
    assert (
        list(read_record(guest.get(f"/api/games/{view['id']}/record").content).game.scores) == view["scores"]
    )


def test_computer_move_resumes_on_surviving_server(servers, make_client, start_server, tmp_path):
    guest = make_client(servers[0])
    view = play_random_moves(guest.start_game("hard"), guest, until=can_move_in("discard"))
    with guest.open_socket(view) as socket:
        receive_view(socket)
        # With an empty JIT cache, Hard cannot move on this server.
        failing_server = start_server(
            "--database", servers[2], env={"FIFTEENTWO_CACHE": str(tmp_path / "cache")}
        )
        second_client = make_client(failing_server, cookies=guest.cookies)
        pending_view = second_client.make_move(second_client.get_view(view))
        while not pending_view["warming"]:
            pending_view = second_client.make_move(pending_view)
        failing_server.kill()
        assert receive_view(socket, lambda view: view["version"] > pending_view["version"])["legal"]


def test_sign_out_closes_socket_on_other_server(cross_server_game, clone_client):
    ann, _, view = cross_server_game
    second_client = clone_client(ann)
    with second_client.open_socket(view) as socket:
        receive_view(socket)
        ann.request_json("DELETE", "/api/session")
        second_client.request_json("GET", f"/api/games/{view['id']}", status=404)
        assert receive_close_code(socket) == 4401


def test_last_seen_event_propagates_between_servers(cross_server_game, clone_client):
    ann, bo, view = cross_server_game
    play_random_moves(view, ann, bo, until=can_move_in("discard"))
    with ann.open_socket(view) as first_socket, clone_client(ann).open_socket(view) as second_socket:
        receive_view(second_socket)
        first_socket.send(json.dumps({"watched": 2}))
        assert receive_view(second_socket, lambda view: view["watched"])["watched"] == 2


def test_move_reaches_sockets_after_listener_reconnects(servers, cross_server_game):
    ann, bo, view = cross_server_game
    with ann.open_socket(view) as socket:
        receive_view(socket)
        with psycopg.connect(servers[2], autocommit=True) as connection:
            listeners = "pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
            assert (
                len(connection.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {listeners}").fetchall())
                == 2
            )
        updated_view = bo.make_move(view)
        assert receive_view(socket, lambda view: view["version"] == updated_view["version"])["waiting"] == [0]


def run_staggered(slow_action, quick_action, attempt_index):
    """Run both, starting `quick_action` later at each attempt, since `slow_action` first hashes a secret."""

    def run_delayed():
        time.sleep(0.002 * attempt_index)
        return quick_action()

    return run_concurrently(slow_action, run_delayed)


def prepare_rematch(host, guest):
    """Return the view of a finished game in which `guest` has offered a rematch."""
    view = guest.post_action(guest.join_game(host.start_game("friend")), "resign")
    return guest.post_action(view, "rematch")


def test_sign_up_during_a_rematch_keeps_the_seat(servers, make_client):
    ann = make_client(servers[0]).sign_up()
    for attempt_index in range(30):
        bo = make_client(servers[1])
        view = prepare_rematch(ann, bo)
        _, rematch = run_staggered(bo.sign_up, partial(ann.post_action, view, "rematch"), attempt_index)
        assert bo.has_access(rematch)


def test_deletion_during_a_rematch_leaves_no_game_waiting(servers, make_client):
    ann = make_client(servers[0]).sign_up()
    for attempt_index in range(0, 30, 2):
        bo = make_client(servers[1]).sign_up()
        path = f"/api/games/{prepare_rematch(ann, bo)['id']}/rematch"
        run_staggered(
            partial(bo.request_json, "DELETE", "/api/me", {"secret": PIN}),
            partial(ann.post, path),
            attempt_index,
        )
    assert {game["phase"] for game in ann.request_json("GET", "/api/games")} == {"over"}


def test_revocation_during_a_rematch_reaches_the_new_game(servers, make_client):
    ann = make_client(servers[0]).sign_up()
    for _ in range(8):
        bo, grantee = make_client(servers[1]), make_client(servers[0])
        view = prepare_rematch(ann, bo)
        grantee.request_json("POST", bo.create_seat_link(view))
        _, rematch = run_concurrently(
            partial(bo.request_json, "DELETE", "/api/me/access"), partial(ann.post_action, view, "rematch")
        )
        grantee.post_action(rematch, "moves", {"turn": 0, "move": "cut"}, 404)


def test_concurrent_requests_cannot_pass_the_game_limit(servers, make_client, clone_client):
    guest = make_client(servers[0])
    first = guest.start_game()
    # Copies of the first game's rows bring the count to `MAX_OPEN_GAMES` - 2.
    copies = f"generate_series(1, {MAX_OPEN_GAMES - 3}) AS number"
    for statement in (
        "INSERT INTO games (id, secret, version, list_snapshot, updated_at) "
        f"SELECT id || number, secret, version, list_snapshot, updated_at FROM games, {copies} "
        "WHERE id = :id",
        "INSERT INTO game_participants (game_id, player_id, seat) "
        f"SELECT game_id || number, player_id, seat FROM game_participants, {copies} WHERE game_id = :id",
    ):
        execute_sql(servers[2], statement, id=first["id"])
    responses = run_concurrently(
        *(partial(client.post, "/api/games") for client in (guest, clone_client(guest)) * 4)
    )
    assert sorted(response.status_code for response in responses) == [201] * 2 + [429] * 6


def test_presence_expires_after_server_is_killed(servers, cross_server_game):
    ann, bo, view = cross_server_game
    with ann.open_socket(view) as ann_socket, bo.open_socket(view):
        receive_view(ann_socket, lambda view: view["seats"][1]["here"])
        servers[1].kill()
        assert receive_view(ann_socket, lambda view: not view["seats"][1]["here"])
    servers[1].start()
