"""No response or socket message discloses what its recipient's seat may not see."""

import json
import re
from contextlib import ExitStack
from random import Random

import pytest
from websockets import InvalidStatus

from fifteentwo.rules import DECK, EventKind, Game, Phase, read_record
from tests.support.client import can_move_in, play_random_moves

CARD_PATTERN = re.compile(r"""(?<![\w-])(10|[2-9ATJQK])([CDHS♣♦♥♠])(?![\w-])""")
EVENT_PATTERN = re.compile(r'\{"n":(\d+),"type"')
SOCKET_TIMEOUT = 60


def find_cards(text):
    """Return the code of every card in `text`, whether written as a code or with a suit symbol."""
    return {
        rank.replace("10", "T") + suit.translate(str.maketrans("♣♦♥♠", "CDHS"))
        for rank, suit in CARD_PATTERN.findall(text)
    }


def compute_visible_cards(game, seat):
    """Return the cards that `seat` has seen, by hand index, with the cut for deal under the key "draw".

    This is an oracle: it reads the hands of `game`, not the views that are under test.
    """
    draws = (event.cards for event in game.events if event.kind is EventKind.DRAW)
    visible_cards = {"draw": set().union(*draws)}
    for hand_index, hand in enumerate(game.hands):
        cards = {*hand.dealt[seat], *(card for _, card in hand.plays), *filter(None, [hand.starter])}
        revealed_count = hand.scored_showing_count + (hand is game.hand and game.phase is Phase.CLAIM)
        showings = hand.list_showings()[:revealed_count]
        visible_cards[hand_index] = cards.union(*(showing.cards for showing in showings))
    return visible_cards


def split_by_hand(text, current_hand_index):
    """Yield each event in `text` with its hand index or "draw", then the rest with `current_hand_index`.

    A card that was visible in one hand may be hidden in the next, so each part is checked separately.
    """
    decoder, offset, remainder = json.JSONDecoder(), 0, []
    for match in EVENT_PATTERN.finditer(text):
        event, end = decoder.raw_decode(text, match.start())
        yield "draw" if event["type"] == "draw" else event["hand"], text[match.start() : end]
        remainder.append(text[offset : match.start()])
        offset = end
    yield current_hand_index, "".join([*remainder, text[offset:]])


class TrafficRecorder:
    """Records everything that `client` receives, each text with the game's event count when it was sent."""

    def __init__(self, client):
        self.messages, self._event_counts = [], {}
        # The home page has the same decorative cards for everyone.
        self._static_lines = set(client.get("/").text.splitlines())
        client.event_hooks["response"] = [self._record_response]

    def _record_text(self, channel, text):
        """Record `text` at its last event's number, or if it has none, at the last number on `channel`."""
        event_count = max([self._event_counts.get(channel, 0), *map(int, EVENT_PATTERN.findall(text))])
        self._event_counts[channel] = event_count
        self.messages.append((event_count, text))

    def _record_response(self, response):
        response.read()
        lines = [line for line in response.text.splitlines() if line not in self._static_lines]
        self._record_text("http", "\n".join([str(response.headers), *lines]))

    def receive_until(self, socket, predicate):
        """Record the messages on `socket` up to the first that satisfies `predicate`, and return that one."""
        while True:
            self._record_text(socket, text := socket.recv(SOCKET_TIMEOUT))
            if predicate(message := json.loads(text)):
                return message

    def send_move(self, socket, move):
        """Send `move` on `socket`, and return its reply."""
        move_id = len(self.messages)
        socket.send(json.dumps({"id": move_id, "move": move}))
        return self.receive_until(socket, lambda message: message.get("reply_to") == move_id)

    def receive_version(self, socket, version):
        self.receive_until(socket, lambda message: message.get("version", 0) >= version)


def request_game_resources(client, view):
    """Request every page and route that shows `view`'s unfinished game."""
    path = f"/games/{view['id']}"
    for url in ("/", path, "/api/games", f"/api{path}?since=0"):
        assert client.get(url).status_code == 200
    assert client.post(f"/api{path}/hint").status_code in (200, 409)
    for resource in ("record", "review"):
        client.request_json("GET", f"/api{path}/{resource}", status=409)


def play_recorded_game(clients, recorder, view):
    """Play random moves for `clients` to the end. `recorder` is on `clients[1]`. Return the phases seen.

    That client keeps a full-view socket and a `since=0` socket open, and moves on either or by POST.
    """
    observer, rng, phases = clients[1], Random(1), [view["phase"]]
    with ExitStack() as stack:
        sockets = [stack.enter_context(observer.open_socket(view, since=since)) for since in (None, 0)]
        for socket in sockets:
            recorder.receive_version(socket, view["version"])
        request_game_resources(observer, view)
        for client in clients[2:]:
            client.join_game(clients[0].get_view(view), "Cy")
        received_versions = dict.fromkeys(sockets, view["version"])
        while (view := observer.get_view(view))["phase"] != "over":
            request_game_resources(observer, view)
            for socket in sockets:
                if received_versions[socket] < view["version"]:
                    recorder.receive_version(socket, view["version"])
                    received_versions[socket] = view["version"]
            if view["phase"] != phases[-1]:
                with observer.open_socket(view, since=0) as socket:
                    recorder.receive_version(socket, view["version"])
                    assert recorder.send_move(socket, {"turn": 0, "move": "go"})["status"] == 422
                # Only once, since exports use up the rate limit that hints need.
                if view["phase"] == "discard" and "discard" not in phases:
                    observer.request_json("GET", "/api/me/games")
                phases.append(view["phase"])
            mover = rng.choice([client for client in clients if client.get_view(view)["legal"]])
            move = rng.choice(mover.get_view(view)["legal"])
            if mover is observer and (socket := rng.choice([None, *sockets])):
                received_versions[socket] = recorder.send_move(socket, move)["version"]
            else:
                mover.make_move(view, move)
    return set(phases)


@pytest.mark.parametrize(
    ("opponents", "muggins"),
    [(["friend"], True), (["friend", "friend"], False), (["easy", "friend", "easy"], True)],
)
def test_traffic_contains_no_hidden_card_or_deal_secret(start_server, make_client, opponents, muggins):
    server = start_server()
    clients = [
        make_client(server).sign_up(),
        *(make_client(server) for _ in range(opponents.count("friend"))),
    ]
    recorder = TrafficRecorder(clients[1])
    view = clients[1].join_game(clients[0].start_game(*opponents, muggins=muggins, target=61))
    phases = play_recorded_game(clients, recorder, view)
    assert phases >= {view["phase"], "opening", "discard", "cut", "play", *["claim"] * muggins}

    record = read_record(clients[0].get(f"/api/games/{view['id']}/record").content)
    game = Game.start(record.game.options)
    games_by_event_count = {0: game}
    for step in record.game.log:
        game = game.apply(step)
        games_by_event_count[len(game.events)] = game
    checked_card_count = 0
    for event_count, text in recorder.messages:
        game = games_by_event_count[event_count]
        if game.outcome:
            continue  # The record and the secret are public once the game is over.
        assert record.pack.secret.hex() not in text
        visible_cards = compute_visible_cards(game, view["seat"])
        for hand_key, part in split_by_hand(text, len(game.hands) - 1):
            cards = find_cards(part)
            assert not cards - visible_cards.get(hand_key, set()), (game.phase, part)
            checked_card_count += len(cards)
    assert checked_card_count > len(DECK)


def list_game_routes(client, view):
    """Return the method, path and a valid body of every route of `view`'s game."""
    paths = client.request_json("GET", "/api/openapi.json")["paths"]
    bodies = {
        "moves": view["legal"][0],
        "verdict": view["legal"][0],
        "watched": {"watched": 1},
        "talk": {"text": "Hello"},
        "seats": {"swap": [0, 1]},
        "retry": {"decision": 0, "cards": view["hand"][:2]},
    }
    return [
        (method, path.replace("{game_id}", view["id"]), bodies.get(path.rpartition("/")[2]))
        for path, methods in paths.items()
        for method in methods
        if "{game_id}" in path
    ]


@pytest.mark.parametrize("is_over", [False, True])
def test_game_routes_return_404_to_non_participant(two_player_game, make_proxied_client, is_over):
    ann, bo, view = two_player_game
    view = play_random_moves(view, ann, bo, until=can_move_in("discard"))
    routes = list_game_routes(ann, view)
    initial_view = bo.post_action(view, "resign") if is_over else bo.get_view(view)
    assert len(routes) > 15
    for other_client in (make_proxied_client(), make_proxied_client().sign_up()):
        for method, path, body in routes:
            missing_game_error = other_client.request_json(
                method, path.replace(view["id"], "0" * 20), body, 404
            )
            assert other_client.request_json(method, path, body, 404) == missing_game_error
        for page in ("", "/review", "/deals"):
            response = other_client.get(f"/games/{view['id']}{page}")
            assert response.status_code in (303, 307, 404)
            assert ann.name not in response.text
        with pytest.raises(InvalidStatus), other_client.open_socket(view):
            pass
    assert bo.get_view(view) == initial_view


def test_game_routes_act_only_for_callers_seat(two_player_game):
    ann, bo, view = two_player_game
    view = play_random_moves(view, ann, bo, until=can_move_in("discard"))
    drawn_cards = find_cards(json.dumps([event for event in view["events"] if event["type"] == "draw"]))
    for method, path, body in list_game_routes(ann, view):
        if not path.endswith("resign"):
            response = bo.request(method, path, json=body)
            requested_cards = set(body.get("cards", ())) if body else set()
            assert not find_cards(response.text) & set(view["hand"]) - drawn_cards - requested_cards, path
    final_view = ann.get_view(view)
    assert (final_view["hand"], final_view["legal"], final_view["watched"]) == (
        view["hand"],
        view["legal"],
        0,
    )
    assert {entry["seat"] for entry in final_view["talk"]} == {1}
    assert bo.post_action(view, "resign")["winner"] == 0


def test_account_routes_require_session(make_proxied_client):
    other_client, body = make_proxied_client(), {"secret": "482916"}
    other_client.request_json("GET", "/api/me/games", status=401)
    other_client.request_json("DELETE", "/api/me", body, 401)
    other_client.request_json("POST", "/api/me/secret", body | {"new_secret": "730194"}, 401)
    assert other_client.request_json("GET", "/api/games") == []
