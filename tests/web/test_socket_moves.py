import json
from random import Random

import pytest

from tests.support.client import can_move_in, play_random_moves, receive_close_code, receive_view


def send_move(socket, move_id, move, **fields):
    """Send `move`, and return every message up to and including its reply."""
    socket.send(json.dumps({"id": move_id, "move": move, **fields}))
    messages = [receive_view(socket)]
    while messages[-1].get("reply_to") != move_id:
        messages.append(receive_view(socket))
    return messages


def test_socket_plays_a_game_sending_each_event_once(make_proxied_client):
    guest, rng = make_proxied_client(), Random(0)
    view = guest.start_game("normal", target=61)
    with guest.open_socket(view, since=0) as socket:
        messages = [receive_view(socket)]
        while (view := messages[-1])["phase"] != "over":
            messages += send_move(socket, len(messages), rng.choice(view["legal"]), watched=1_000_000)
    events = [event for message in messages for event in message["events"]]
    assert events == guest.request_json("GET", f"/api/games/{view['id']}?since=0")["events"]
    assert all("reply_to" in message for message in messages[1:])
    assert view["watched"] > 0


@pytest.mark.parametrize("since", [0, 5, 30, 10_000])
def test_socket_first_sends_what_get_since_would(make_proxied_client, since):
    guest = make_proxied_client()
    view = play_random_moves(
        guest.start_game(), guest, until=lambda view: view["events"] and view["events"][-1]["hand"] == 2
    )
    guest.post_action(view, "watched", {"watched": view["events"][-1]["n"]})
    guest.make_move(view)
    with guest.open_socket(view, since=since) as socket:
        assert receive_view(socket) == guest.request_json("GET", f"/api/games/{view['id']}?since={since}")


def test_socket_move_reaches_the_opponent_and_is_made_once(two_player_game):
    ann, bo, view = two_player_game
    view = play_random_moves(view, ann, bo, until=can_move_in("discard"))
    with ann.open_socket(view) as ann_socket, bo.open_socket(view, since=0) as bo_socket:
        receive_view(bo_socket)
        replies = [send_move(ann_socket, move_id, view["legal"][0])[-1] for move_id in (7, 8)]
        assert [reply["version"] for reply in replies] == [view["version"] + 1] * 2
        assert replies[0]["events"][0]["n"] == 1
        pushed = receive_view(bo_socket, lambda message: message["version"] > view["version"])
    assert ("reply_to" in pushed, [event["type"] for event in pushed["events"]]) == (False, ["discard"])


@pytest.mark.parametrize(
    "move",
    [
        {"turn": 0, "move": "play", "cards": ["5H"]},
        {"turn": 9, "move": "cut"},
        {"turn": 0, "move": "go"},
        {"x": 1},
    ],
)
def test_socket_rejects_a_move_as_post_does_and_stays_open(make_proxied_client, move):
    guest = make_proxied_client()
    view = guest.start_game()
    response = guest.post(f"/api/games/{view['id']}/moves", json=move)
    with guest.open_socket(view) as socket:
        assert send_move(socket, 1, move)[-1] == {
            "reply_to": 1,
            "status": response.status_code,
            **response.json(),
        }
        assert send_move(socket, 2, "cut")[-1]["status"] == 422
        assert send_move(socket, 3, view["legal"][0])[-1]["version"] > view["version"]


def test_socket_closes_on_an_invalid_since_or_a_move_without_an_id(make_proxied_client):
    guest = make_proxied_client()
    view = guest.start_game()
    with guest.open_socket(view, since=-1) as socket:
        assert receive_close_code(socket) == 4422
    with guest.open_socket(view) as socket:
        socket.send(json.dumps({"move": view["legal"][0]}))
        assert receive_close_code(socket) == 4422
    assert guest.get_view(view)["version"] == view["version"]
