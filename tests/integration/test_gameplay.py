import json
import random
from hashlib import sha256

import pytest

from fifteentwo.rules import DECK, read_record
from tests.support.client import (
    can_move_in,
    play_random_moves,
    receive_close_code,
    receive_view,
    run_concurrently,
)
from tests.support.server import wait_until

ENDGAME_OPTIONS = {"start": [105, 105]}


@pytest.mark.parametrize(
    ("opponents", "options"),
    [
        (["hard"], {}),
        (["easy"], {"muggins": True, "target": 61}),
        (["normal", "hard"], {"muggins": True, "start": [100, 90, 90]}),
        (["hard", "easy", "hard"], ENDGAME_OPTIONS),
    ],
)
def test_record_of_guest_game_replays_with_verified_deals(make_proxied_client, opponents, options):
    guest = make_proxied_client()
    initial_view = guest.start_game(*opponents, **options)
    final_view = play_random_moves(initial_view, guest)
    record = read_record(guest.get(f"/api/games/{final_view['id']}/record").content)
    assert list(record.game.scores) == final_view["scores"] == final_view["events"][-1]["scores"]
    assert record.game.outcome.winner == final_view["winner"]
    assert record.pack.fingerprint == initial_view["deals"]["fingerprint"]
    assert (
        sha256(bytes.fromhex(final_view["deals"]["secret"])).hexdigest()
        == initial_view["deals"]["fingerprint"]
    )
    assert [event["n"] for event in final_view["events"]] == list(range(1, len(record.game.events) + 1))


@pytest.mark.parametrize("lag", [0, 30])
def test_events_are_stable_for_any_last_seen_event(two_player_game, lag):
    ann, bo, view = two_player_game
    rng, received_events = random.Random(lag), {ann: {}, bo: {}}
    while view["phase"] != "over":
        for client, event_lag in ((ann, 0), (bo, lag)):
            view = client.get_view(view)
            event_numbers = [event["n"] for event in view["events"]]
            if event_numbers:
                assert event_numbers[0] <= max(view["watched"], 1)
                assert event_numbers[0] == 1 or view["events"][0]["type"] == "deal"
                client.post_action(view, "watched", {"watched": max(event_numbers[-1] - event_lag, 0)})
            for event in view["events"]:
                assert received_events[client].setdefault(event["n"], event) == event
            if rng.random() < 0.05:
                repeated_view = client.request_json("GET", f"/api/games/{view['id']}?since=0")
                assert repeated_view["events"] == list(received_events[client].values())
            if view["legal"]:
                client.make_move(view, rng.choice(view["legal"]))
    share_token = ann.post_action(view, "share")["url"].rpartition("/")[2]
    assert ann.request_json("GET", f"/api/shared/{share_token}/review")
    record = read_record(ann.get(f"/api/games/{view['id']}/record").content)
    assert len(record.game.events) == view["events"][-1]["n"]


def test_move_is_idempotent_and_conflicting_move_returns_409(two_player_game):
    ann, bo, view = two_player_game
    view = play_random_moves(view, ann, bo, until=can_move_in("discard"))
    first, second = view["legal"][:2]
    assert [
        updated_view["version"]
        for updated_view in run_concurrently(*[lambda: ann.make_move(view, first)] * 3)
    ] == [view["version"] + 1] * 3
    assert "another move" in ann.post_action(view, "moves", second, 409)["detail"]
    assert "turn" in ann.post_action(view, "moves", second | {"turn": 99}, 409)["detail"]


def test_illegal_move_returns_422_and_changes_nothing(make_proxied_client):
    guest = make_proxied_client()
    view = play_random_moves(guest.start_game(), guest, until=can_move_in("discard"))
    move, held_card = view["legal"][0], view["hand"][0]
    absent_card = next(card for card in DECK if card not in view["hand"])
    for change, expected_message in [
        ({"cards": [held_card]}, "two cards"),
        ({"cards": [held_card, held_card]}, "twice"),
        ({"cards": [held_card, absent_card]}, "not in your hand"),
        ({"cards": [held_card, "1X"]}, "not a card"),
        ({"move": "play"}, "time to lay away"),
        ({"move": "go"}, "move:"),
    ]:
        assert expected_message in guest.post_action(view, "moves", move | change, 422)["detail"]
    assert guest.get_view(view) == view


def test_move_normalizes_card_input(make_proxied_client):
    guest = make_proxied_client()
    view = play_random_moves(guest.start_game(" Easy"), guest, until=can_move_in("discard"))
    move = view["legal"][0]
    input_cards = [f" {card.replace('T', '10').lower()}" for card in reversed(move["cards"])]
    assert (
        guest.make_move(view, move | {"cards": input_cards})["version"]
        == guest.make_move(view, move)["version"]
    )


def test_concurrent_discards_both_apply(two_player_game):
    ann, bo, view = two_player_game
    ann_view, bo_view = play_random_moves(view, ann, bo, until=can_move_in("discard")), bo.get_view(view)
    run_concurrently(lambda: ann.make_move(ann_view), lambda: bo.make_move(bo_view))
    assert (ann.get_view(view)["phase"], len(ann.get_view(view)["hand"]), len(bo.get_view(view)["hand"])) == (
        "cut",
        4,
        4,
    )


def test_muggins_offers_every_claim_and_hides_count(make_proxied_client):
    guest = make_proxied_client()
    view = play_random_moves(guest.start_game(muggins=True), guest, until=can_move_in("claim"))
    assert [move["points"] for move in view["legal"]] == list(range(30))
    assert view["events"][-1]["type"] == "reveal"
    assert not {"lines", "total"} & view["events"][-1].keys()
    guest.post_action(view, "hint", status=409)


def test_count_lines_carry_cumulative_scores(make_proxied_client):
    guest = make_proxied_client()
    previous_scores, line_count = [0, 0], 0
    for event in play_random_moves(guest.start_game(muggins=True, target=61), guest)["events"]:
        for line in event.get("lines", ()):
            points_gained = line["scores"][event["seat"]] - previous_scores[event["seat"]]
            assert points_gained == min(
                line["total"], event["scores"][event["seat"]] - previous_scores[event["seat"]]
            )
            line_count += 1
        previous_scores = event["scores"]
    assert line_count > 5


def test_view_starts_at_hand_of_last_seen_event(make_proxied_client):
    guest = make_proxied_client()
    view = play_random_moves(
        guest.start_game(), guest, until=lambda view: view["events"] and view["events"][-1]["hand"] == 2
    )
    deal_event_numbers = [event["n"] for event in view["events"] if event["type"] == "deal"]
    with guest.open_socket(view) as other_tab:
        guest.post_action(view, "watched", {"watched": deal_event_numbers[1] + 2}, 204)
        guest.post_action(view, "watched", {"watched": 1}, 204)
        assert (
            receive_view(other_tab, lambda view: view["watched"])["events"][0]["n"] == deal_event_numbers[1]
        )
    assert guest.get_view(view)["watched"] == deal_event_numbers[1] + 2
    assert guest.request_json("GET", f"/api/games/{view['id']}?since=0")["events"] == view["events"]


def test_hint_is_legal_and_announced_once(two_player_game):
    ann, bo, view = two_player_game
    view = play_random_moves(view, ann, bo, until=can_move_in("discard"))
    hint = ann.post_action(view, "hint")
    assert ann.post_action(view, "hint") == hint
    assert hint["cards"] in [move["cards"] for move in view["legal"]]
    assert [entry["text"] for entry in bo.get_view(view)["talk"]] == [f"{ann.name} took a hint."]
    ann.post_action(view, "verdict", view["legal"][0], 409)


def test_hint_returns_409_when_disabled(make_proxied_client):
    guest = make_proxied_client()
    view = play_random_moves(guest.start_game(hints=False), guest, until=can_move_in("discard"))
    assert "hints off" in guest.post_action(view, "hint", status=409)["detail"]
    guest.post_action(view, "verdict", view["legal"][0], 409)


def test_verdict_does_not_apply_move(make_proxied_client):
    guest = make_proxied_client()
    view = play_random_moves(guest.start_game(), guest, until=can_move_in("discard"))
    best = guest.post_action(view, "hint")["cards"]
    assert guest.post_action(view, "verdict", view["legal"][0] | {"cards": best})["cost"] == 0
    assert guest.get_view(view) == view


def test_chat_is_stored_as_text_and_does_not_conflict_with_move(two_player_game):
    ann, bo, view = two_player_game
    text = '<b>Tom\'s</b> "29"; -- 🎉'
    run_concurrently(
        lambda: bo.post_action(view, "talk", {"text": f"  {text}\r\n\x00"}), lambda: ann.make_move(view)
    )
    assert ann.get_view(view)["talk"] == [{"n": 1, "seat": 1, "kind": "said", "text": text}]
    assert ann.get_view(view)["waiting"] == [1]
    assert "200 characters" in bo.post_action(view, "talk", {"text": "x" * 201}, 422)["detail"]
    bo.post_action(view, "talk", {"text": " "}, 422)


def test_resignation_loses_and_loser_deals_agreed_rematch(two_player_game):
    ann, bo, view = two_player_game
    ann.post_action(view, "rematch", status=409)
    assert (bo.post_action(view, "resign")["winner"], bo.post_action(view, "resign")["skunks"]) == (0, [0, 0])
    ann.post_action(view, "resign", status=409)
    assert ann.post_action(view, "rematch")["rematch"] == {"offered": [0], "game": None}
    assert [game["your_turn"] for game in bo.request_json("GET", "/api/games")] == [True]
    rematch, repeated_view = run_concurrently(*[lambda: bo.post_action(view, "rematch")] * 2)
    assert rematch["id"] == repeated_view["id"] == ann.get_view(view)["rematch"]["game"]
    assert (rematch["dealer"], rematch["tally"], ann.get_view(rematch)["seat"]) == (1, [1, 0], 0)
    assert rematch["deals"]["fingerprint"] != view["deals"]["fingerprint"]


def test_match_score_accumulates_then_resets(make_proxied_client):
    guest = make_proxied_client()
    view, scores = guest.start_game(match={"games": 2}), []
    for _ in range(3):
        match = guest.post_action(view, "resign")["match"]
        scores.append((match["before"], match["score"], match["winner"]))
        view = guest.post_action(view, "rematch")
    assert scores == [([0, 0], [0, 1], None), ([0, 1], [0, 2], 1), ([0, 0], [0, 1], None)]


def test_computer_replaces_player_who_leaves_three_player_game(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game("friend", "easy", start=[100, 100, 100])
    bo.join_game(view)
    play_random_moves(view, bo, ann, until=can_move_in("discard"))
    with bo.open_socket(view) as socket:
        receive_view(socket)
        assert bo.post_action(view, "resign")["legal"] == []
        assert receive_close_code(socket) == 4404
    bo.request_json("GET", f"/api/games/{view['id']}", status=404)
    final_view = play_random_moves(view, ann)
    assert (final_view["seats"][1]["level"], final_view["talk"][0]["kind"], max(final_view["scores"])) == (
        "normal",
        "note",
        121,
    )
    assert ann.post_action(view, "rematch")["seats"][1]["name"] == "Normal"


def test_game_list_orders_by_turn_and_unarchives_on_move(two_player_game):
    ann, bo, friend_game = two_player_game
    solo_game = ann.start_game()
    ann.make_move(friend_game)

    def list_games():
        return [(game["id"], game["your_turn"]) for game in ann.request_json("GET", "/api/games")]

    assert list_games() == [(solo_game["id"], True), (friend_game["id"], False)]
    ann.post_action(friend_game, "put-away", status=204)
    assert list_games() == [(solo_game["id"], True)]
    bo.make_move(bo.get_view(friend_game))
    assert list_games() == [(friend_game["id"], True), (solo_game["id"], True)]


def test_game_list_keeps_finished_game_until_seen(two_player_game):
    ann, bo, view = two_player_game
    final_view = bo.post_action(view, "resign")
    assert [game["unseen"] for game in ann.request_json("GET", "/api/games")] == [True]
    with ann.open_socket(view) as socket:
        socket.send(json.dumps({"watched": final_view["events"][-1]["n"]}))
        wait_until(lambda: not ann.request_json("GET", "/api/games"))


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"opponents": []}, "opponents"),
        ({"opponents": ["expert"]}, "'easy', 'normal', 'hard' or 'friend'"),
        ({"target": 100}, "61 or 121"),
        ({"Muggins": True}, "Muggins"),
        ({"start": [121, 0]}, "0 to 120"),
        ({"match": {"games": 9}}, "2, 3 or 4"),
    ],
)
def test_invalid_game_options_return_422_and_create_no_guest(make_proxied_client, options, expected_message):
    client = make_proxied_client()
    assert expected_message in client.request_json("POST", "/api/games", options, 422)["detail"]
    assert not client.cookies


def test_chat_pagination_reaches_every_message(two_player_game):
    ann, bo, view = two_player_game
    for number in range(1, 61):
        (ann, bo)[number % 2].post_action(view, "talk", {"text": f"Message {number}"})
    path = f"/api/games/{view['id']}/talk"
    latest = ann.request_json("GET", path)["talk"]
    earlier = ann.request_json("GET", f"{path}?before={latest[0]['n']}")["talk"]
    assert latest == ann.get_view(view)["talk"]
    assert [entry["text"] for entry in earlier + latest] == [f"Message {number}" for number in range(1, 61)]


def test_repeated_cut_with_other_salt_returns_409(two_player_game):
    ann, _, view = two_player_game
    cut = view["legal"][0] | {"at": 7}
    for salt, status in (("one", 200), ("one", 200), ("", 200), ("other", 409)):
        ann.post_action(view, "moves", cut | {"salt": salt}, status)


def test_rematch_names_the_previous_game(make_proxied_client):
    guest = make_proxied_client()
    first = guest.post_action(guest.start_game(), "resign")
    assert (first["previous_game"], guest.post_action(first, "rematch")["previous_game"]) == (
        None,
        first["id"],
    )
