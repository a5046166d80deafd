"""Pages with Web Storage that is blocked, full or malformed."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.game import positions
from tests.browser.game.game_setup import request_json, seed_game, start_game
from tests.browser.game.sockets import LIVE_URL
from tests.browser.game_page import GamePage

BLOCKED = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
}"""
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError"); };'
WRONG_FIELD_TYPES = json.dumps({"pace": "warp", "oneTap": "no", "removed": True, "cuts": 3})
MALFORMED = """const { getItem } = Storage.prototype;
Storage.prototype.getItem = function (key) { return getItem.call(this, key) ?? '%s'; };"""
STORAGE_SCRIPTS = {
    "blocked": BLOCKED,
    "full": FULL,
    "not_json": MALFORMED % "{oops",
    "json_null": MALFORMED % "null",
    "wrong_field_types": MALFORMED % WRONG_FIELD_TYPES,
}


@pytest.mark.parametrize("failure", STORAGE_SCRIPTS)
def test_pages_work_with_unusable_storage(new_page, server, failure):
    page = new_page()
    page.add_init_script(STORAGE_SCRIPTS[failure])
    game_id = start_game(page, server, query="?guided")["id"]
    expect(page.locator("#note")).to_contain_text("Welcome.")
    GamePage(page).play_until("discard")

    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_label("Normal")).to_be_checked()
    expect(page.get_by_label("One-tap play")).not_to_be_checked()
    page.get_by_label("Four-colour suits").check()
    expect(page.locator("html")).to_contain_class("four-colour")

    request_json(page, f"/api/games/{game_id}/resign", {})
    page.goto(f"{server.url}/games/{game_id}/deals")
    # A malformed log is replaced before the first cut, so only unwritable storage leaves the check partial.
    outcome = "The cards match the secret" if failure in ("blocked", "full") else "These deals were fair"
    expect(page.locator("#outcome")).to_have_text(outcome)

    page.goto(f"{server.url}/practice/counting")
    page.get_by_role("radio", name="Give the total").check()
    expect(page.locator("#total")).to_be_visible()


def test_upgrade_reloads_once_with_blocked_storage(new_page, server):
    """The page comes from the old release on every load, and the socket from the new one."""
    page, sockets = new_page(allow_request_errors=True), []
    game_id = seed_game(server, [page], positions.RUN, players=("Ann", "Easy"))
    view = request_json(page, f"/api/games/{game_id}") | {"release": "newer"}

    def send_view(socket):
        sockets.append(socket)
        view["seats"][1]["name"] = f"Load {len(sockets)}"
        socket.on_message(lambda _: socket.send("{}"))
        socket.send(json.dumps(view))

    page.route_web_socket(LIVE_URL, send_view)
    page.add_init_script(BLOCKED + "navigation.onnavigate = () => { window.navigating = true; };")
    page.reload(wait_until="commit")

    expect(page.locator("#scores .name").last).to_have_text("Load 2")
    assert page.evaluate("window.navigating") is None
