"""Moves and `watched` over the socket. Each page's clock is paused, so no timeout fires by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import positions
from tests.browser.game.game_setup import get_card_codes, request_json, seed_game
from tests.browser.game.sockets import SocketProxy, wait_for_page
from tests.browser.game_page import set_preferences

MOVE_TIMEOUT_MS = 3000


@pytest.fixture
def http_moves():
    """The bodies of the moves that the page has posted."""
    return []


@pytest.fixture
def open_game(new_page, server, http_moves):
    """Return a function that opens `position`, and returns its page, its proxy and its API path."""

    def record_request(request):
        if request.url.endswith("/moves"):
            http_moves.append(request.post_data_json)

    def open_page(position=positions.RUN, on_move=None, **options):
        page = new_page()
        proxy = SocketProxy(page, on_move)
        page.on("request", record_request)
        set_preferences(page, pace="fast")
        page.clock.install(time=0)
        page.clock.pause_at(1)
        game_id = seed_game(server, [page], position, **options)
        proxy.wait_until_connected()
        return page, proxy, f"/api/games/{game_id}"

    return open_page


def test_move_is_sent_over_socket_with_watched(open_game, http_moves):
    page, proxy, path = open_game()
    view = request_json(page, path)

    page.keyboard.type("7\n")

    expect(page.locator("#call")).to_contain_text("+4")
    (message,) = proxy.moves
    assert (message["move"], message["watched"]) == (view["legal"][0], view["watched"])
    assert proxy.wait_for_reply(message)["events"][0]["n"] == view["events"][-1]["n"] + 1
    assert http_moves == []


@pytest.mark.parametrize("failure", ["close", "timeout", "lost_reply"])
def test_move_falls_back_to_http_after_socket_failure(open_game, http_moves, failure):
    page, proxy, path = open_game(on_move=lambda _: None)
    page.keyboard.type("7\n")
    (message,) = wait_for_page(page, lambda: proxy.moves)
    if failure == "lost_reply":
        proxy.is_dropping_replies = True
        proxy.forward_message(message)
        wait_for_page(page, lambda: len(request_json(page, path)["pile"]) == 4)

    with page.expect_response("**/moves") as response:
        if failure == "close":
            proxy.page_socket.close()
        else:
            page.clock.run_for(MOVE_TIMEOUT_MS)

    assert (response.value.status, http_moves) == (200, [message["move"]])
    expect(page.locator("#call")).to_contain_text("+4")
    assert request_json(page, path)["pile"] == ["4C", "6D", "5H", "7H"]


def test_move_rejected_over_socket_is_rolled_back(open_game, http_moves):
    page, proxy, _ = open_game(on_move=lambda message: proxy.send_error(message, 422, "Not that card."))

    page.keyboard.type("7\n")

    expect(page.locator("#toast")).to_have_text("Not that card.")
    assert (get_card_codes(page, "#hand .card"), http_moves) == (["7H", "7S", "8C"], [])


def test_watched_is_throttled_until_playback_catches_up(open_game):
    page, proxy, path = open_game(positions.CUT | {"play": "4C 6D 5H 7H 8C TD"}, unseen_event_count=4)
    last_event = request_json(page, path)["events"][-1]["n"]
    wait_for_page(page, lambda: proxy.messages)

    page.clock.run_for(500)

    wait_for_page(page, lambda: request_json(page, path)["watched"] == last_event)
    first_message, last_message = proxy.messages
    assert first_message["watched"] < last_event - 1
    assert last_message == {"watched": last_event}
