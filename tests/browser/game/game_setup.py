"""Creates games for browser tests, through the API or in any position directly in the database."""

import json
from urllib.parse import urljoin

from fifteentwo.engine import Level
from fifteentwo.games.log_entries import GameCreated, SeatAssigned
from fifteentwo.rules import read_record
from fifteentwo.store.connect import build_engine, build_sqlite_url
from fifteentwo.store.participants import list_participants
from tests.support.client import PIN, generate_username
from tests.support.game_factory import create_state, store_game

LONG_NAME = "Wilhelmina Worthingtonne"

FETCH_JSON_SCRIPT = """async ([path, body]) => {
    const headers = { "Content-Type": "application/json" };
    const post = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(path, body ? post : {});
    if (!response.ok) throw new Error(await response.text());
    return response.json();
}"""


def request_json(page, path, body=None):
    """GET `path`, or POST `body` to it, with the cookies of `page`, and return the response's JSON."""
    return page.evaluate(FETCH_JSON_SCRIPT, [path, body])


def get_card_codes(page, selector):
    return page.locator(selector).evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def start_game(page, server, *opponents, guests=(), query="", **options):
    """Create a game through the API, join it from `guests`, open it in `page`, and return its view."""
    _open_origin(page, server)
    if guests:
        request_json(page, "/api/players", {"username": generate_username(), "secret": PIN})
    view = request_json(page, "/api/games", {"opponents": opponents or ["easy"], **options})
    for guest in guests:
        _open_origin(guest, server)
        request_json(guest, f"/api/invites/{view['invite']}", {"name": "Bo"})
    page.goto(urljoin(page.url, f"/games/{view['id']}{query}"))
    return view


def open_game_page(page, server, game_id, query=""):
    """Open `game_id` in `page` and wait until it has loaded, suppressing a guest's seat recovery prompt."""
    page.add_init_script(f"if (location.host) localStorage['comeback:{game_id}'] = 'offered'")
    page.goto(f"{server.url}/games/{game_id}{query}")
    page.wait_for_selector("#history-list .game-settings", state="attached")


def seed_game(
    server,
    pages,
    hand,
    *,
    players=("Ann", "Bo"),
    unseen_event_count=0,
    is_paused=False,
    match=None,
    query="",
    entries=(),
    **record,
):
    """Store a game whose first hand is `hand`, in record format, open it in `pages`, and return its ID.

    Seat 0 deals unless `dealer` says otherwise. `pages` take the first human seats, and a player named
    after a level is the computer. All but the last `unseen_event_count` events are marked as seen.
    `is_paused` stops playback there by setting `document.hidden`. `entries` are appended to the log.
    """
    fields = {"format": 1, "players": list(players), "dealer": 0, "hands": [hand], **record}
    game = read_record(json.dumps(fields)).game
    levels = {level.title(): level for level in Level}
    seats = [
        SeatAssigned(seat, level=levels[name]) if name in levels else SeatAssigned(seat, name)
        for seat, name in enumerate(players)
    ]
    state = create_state(GameCreated(game.options, match=match))
    # Not `append`, which would deal from the pack in place of the record's cards.
    for entry in (*seats, *game.log[:-1]):
        state = state.apply(entry)._replace(pending_entries=(*state.pending_entries, entry))
    state = state.append(game.log[-1], *entries)

    for page in pages:
        _open_origin(page, server)
    # Starting a game creates a guest player for each page, who can then be seated in this game.
    views = [request_json(page, "/api/games", {"opponents": ["easy"]}) for page in pages]
    engine = build_engine(build_sqlite_url(server.data_directory / "fifteentwo.sqlite3"))
    with engine.begin() as connection:
        player_ids = [list_participants(connection, view["id"])[0].player_id for view in views]
        store_game(connection, state, player_ids, unseen_event_count)
    engine.dispose()
    for page in pages:
        if is_paused:
            page.add_init_script(
                "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"
            )
        open_game_page(page, server, state.id, query)
    return state.id


def _open_origin(page, server):
    if page.url == "about:blank":
        page.goto(f"{server.url}/healthz")
