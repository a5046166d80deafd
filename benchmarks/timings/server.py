"""The API and the pages, over HTTP from a real server on SQLite, for a player with a long history."""

import random
from collections import defaultdict
from collections.abc import Iterator
from time import perf_counter
from typing import Any

from benchmarks.history import seed_history
from benchmarks.sites import start_site
from benchmarks.timings.measurement import Timing, measure_ms
from tests.support.client import PIN, Client, receive_view
from tests.support.server import wait_until

HISTORY_GAME_COUNT = 5000
ACTION_MS, PAGE_MS, PUSH_MS, REVIEW_MS = 50, 100, 20, 250
_OPPONENT_LISTS = (["easy"], ["normal"], *[["hard"]] * 5, ["hard"] * 2, ["hard"] * 3)
_PAGES = ("/", "/new", "/account", "/statistics", "/learn", "/practice", "/calculator", "/fair-deals")
_CALCULATOR_QUERIES = (
    "count?cards=5C5D5HJS5S",
    "peg?cards=AC+AD+AH+AS+2C+2D+2H+2S",
    "throw?cards=3H4S6D7C8DQC",
)


class TimingClient(Client):
    """Collects request latencies in `samples`, in milliseconds, by label and target."""

    def __init__(self, server: Any) -> None:
        super().__init__(server)
        self.samples = defaultdict[tuple[str, float | None], list[float]](list)

    def measure_request(self, label: str, target: float | None, path: str, body: object = None) -> Any:
        """GET `path`, or POST `body` to it, and record the latency under `label`."""
        start_time = perf_counter()
        response = self.request("GET" if body is None else "POST", path, json=body)
        self.samples[label, target].append(1000 * (perf_counter() - start_time))
        response.raise_for_status()
        return response.json() if response.headers["content-type"] == "application/json" else None


def measure_timings() -> Iterator[Timing]:
    with (
        start_site() as deployment,
        TimingClient(deployment.servers[0]) as ann,
        TimingClient(deployment.servers[0]) as bo,
    ):
        seed_history(ann.sign_up(), deployment.database, own_count=HISTORY_GAME_COUNT)
        for opponents in _OPPONENT_LISTS:
            _measure_finished_game(ann, _measure_computer_game(ann, opponents))
        _measure_friend_game(ann, bo)
        wait_until(lambda: not ann.request_json("GET", "/api/me/statistics")["pending"])
        for _ in range(10):
            _measure_practice(ann)
            for page in _PAGES:
                ann.measure_request(f"page {page}", PAGE_MS, page)
            ann.measure_request(f"statistics of {HISTORY_GAME_COUNT:,} games", PAGE_MS, "/api/me/statistics")
            ann.measure_request("sign in", PAGE_MS, "/api/session", {"username": ann.name, "secret": PIN})
        ann.measure_request(f"download {HISTORY_GAME_COUNT:,} games", None, "/api/me/games")
        for (label, target), samples in ann.samples.items():
            yield Timing(label, samples, target, targets_median=target == PUSH_MS)


def _measure_computer_game(player: TimingClient, opponents: list[str]) -> str:
    view = player.measure_request("start a game", ACTION_MS, "/api/games", {"opponents": opponents})
    game_path = f"/api/games/{view['id']}"
    while view["legal"]:
        move = random.choice(view["legal"])
        if "cards" in move and random.random() < 0.5:
            player.measure_request("a hint", ACTION_MS, f"{game_path}/hint", {})
        elif "cards" in move:
            player.measure_request("the coach's verdict", ACTION_MS, f"{game_path}/verdict", move)
        view = player.measure_request(
            f"a move, answered by {', '.join(opponents)}", ACTION_MS, f"{game_path}/moves", move
        )
    assert view["phase"] == "over"
    return f"/games/{view['id']}"


def _measure_finished_game(player: TimingClient, page: str) -> None:
    game_path = f"/api{page}"
    player.measure_request("a view with every event", ACTION_MS, f"{game_path}?since=0")
    review = player.measure_request("a game's first review", REVIEW_MS, f"{game_path}/review")
    player.measure_request("its review again", PAGE_MS, f"{game_path}/review")
    player.measure_request(
        "try again", ACTION_MS, f"{game_path}/retry", {"decision": 0, "cards": review["decisions"][0]["best"]}
    )
    player.measure_request("its record", PAGE_MS, f"{game_path}/record")
    player.measure_request("a rematch", ACTION_MS, f"{game_path}/rematch", {})
    for suffix in ("", "/review", "/deals"):
        player.measure_request(f"page /games/…{suffix}", PAGE_MS, page + suffix)


def _measure_friend_game(host: TimingClient, guest: TimingClient) -> None:
    view = host.measure_request(
        "invite a friend", ACTION_MS, "/api/games", {"opponents": ["friend"], "muggins": True}
    )
    host.measure_request("page: the waiting room", PAGE_MS, f"/games/{view['id']}")
    guest.samples = host.samples
    guest.measure_request("page: an invitation", PAGE_MS, f"/join/{view['invite']}")
    guest.measure_request("join", ACTION_MS, f"/api/invites/{view['invite']}", {"name": "Bo"})
    host.measure_request("table talk", ACTION_MS, f"/api/games/{view['id']}/talk", {"text": "Good luck!"})
    with host.open_socket(view) as host_socket, guest.open_socket(view) as guest_socket:
        while (view := host.get_view(view))["phase"] != "over":
            mover, opponent_socket = (host, guest_socket) if view["legal"] else (guest, host_socket)
            mover_view = mover.get_view(view)

            def move_and_await_push(
                mover: TimingClient = mover,
                opponent_socket: Any = opponent_socket,
                mover_view: Any = mover_view,
            ) -> None:
                version = mover.make_move(mover_view, random.choice(mover_view["legal"]))["version"]
                receive_view(opponent_socket, lambda message: message["version"] >= version)

            host.samples["a move, until it is on the friend's socket", PUSH_MS].append(
                measure_ms(move_and_await_push)
            )


def _measure_practice(player: TimingClient) -> None:
    number = player.measure_request("deal a counting drill", PAGE_MS, "/api/practice/counting")["number"]
    player.measure_request("mark a counting drill", PAGE_MS, f"/api/practice/counting/{number}", {"total": 8})
    for drill in ("discard", "pegging"):
        player.measure_request(f"deal a {drill} drill", PAGE_MS, f"/api/practice/{drill}")
    for query in _CALCULATOR_QUERIES:
        player.measure_request(f"calculator: {query.partition('?')[0]}", PAGE_MS, f"/api/calculator/{query}")
