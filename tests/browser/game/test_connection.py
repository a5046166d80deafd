"""Other players, other tabs, and connection failures."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import TABLET
from tests.browser.game import positions
from tests.browser.game.game_setup import get_card_codes, open_game_page, request_json, seed_game, start_game
from tests.browser.game.sockets import LIVE_URL, SocketProxy, block_socket, wait_for_page
from tests.browser.game_page import GamePage
from tests.browser.site.steps import copy_cookies_to_page, expect_heading


def test_presence_and_turn_are_displayed(new_page, server):
    ann, bo = new_page(), new_page()
    seed_game(server, [ann, bo], positions.CUT)
    expect(ann.locator("#prompt")).to_have_text("Waiting for Bo to play")
    expect(ann.locator(".presence")).to_have_text("here")
    expect(ann).to_have_title("Cribbage with Bo")

    bo.keyboard.type("4\n")

    expect(ann).to_have_title("Your turn · Cribbage with Bo")
    expect(ann.locator("#icon")).to_have_attribute("href", re.compile("turn.svg"))
    expect(bo.locator("#icon")).to_have_attribute("href", re.compile("icon.svg"))
    bo.close()
    expect(ann.locator(".presence")).to_have_text("away")


def test_chat_escapes_markup_and_reports_hints(new_page, server):
    ann, bo, text = new_page(TABLET), new_page(), "<b>7 a king</b> & co"
    seed_game(server, [ann, bo], positions.RUN)
    ann.get_by_role("textbox", name="Message").press_sequentially(text + "\n")
    expect(bo.locator("#toast")).to_have_text(f"Ann: {text}")
    assert get_card_codes(ann, "#hand .selected") == []
    ann.get_by_role("button", name="Hint").click()
    expect(bo.locator("#toast")).to_have_text("Ann took a hint.")

    bo.get_by_role("button", name="Talk 1").click()
    bo.get_by_role("button", name="Thanks!").click()

    expect(ann.locator("#chat-list > p")).to_have_text([f"You {text}", "Ann took a hint.", "Bo Thanks!"])
    expect(bo.locator("#unread-count")).to_be_empty()


def test_rematch_waits_for_both_and_keeps_tally(new_page, server):
    ann, bo = new_page(TABLET), new_page()
    game_id = seed_game(server, [ann, bo], positions.RUN, start=[100, 118])
    GamePage(ann).request_rematch()
    expect(bo.locator("#prompt")).to_have_text("Ann would like a rematch")
    bo.get_by_role("button", name="Accept the rematch").click()

    expect(ann.locator(".game-settings")).to_contain_text("Games so far: You 0, Bo 1.")
    bo.wait_for_url(ann.url)
    assert game_id not in ann.url


def test_two_tabs_on_one_seat_stay_in_sync(new_page, server):
    first_tab = new_page()
    game_id = seed_game(
        server, [first_tab], positions.PLAYED_OUT, players=("Ann", "Easy"), unseen_event_count=3
    )
    second_tab = first_tab.context.new_page()
    open_game_page(second_tab, server, game_id)

    GamePage(first_tab).play_until("discard")
    second_tab.wait_for_selector("[data-state=discard]")
    GamePage(second_tab).play_until("play")

    first_tab.wait_for_selector("[data-state=play]")
    assert get_card_codes(first_tab, ":is(#hand, #pile, #starter) .card") == get_card_codes(
        second_tab, ":is(#hand, #pile, #starter) .card"
    )


def test_move_is_made_once_after_503_offline_and_lost_response(new_page, server):
    page = new_page(allow_request_errors=True)
    proxy = SocketProxy(page, on_move=lambda message: proxy.send_error(message, 503, "No database."))
    game_id = seed_game(server, [page], positions.RUN)
    proxy.wait_until_connected()
    notice, statuses = expect(page.locator("#notice")), []
    page.route("**/moves", lambda route: route.fulfill(status=503, json={"detail": "No database."}))
    page.keyboard.type("8\n")
    notice.to_have_text("Your move has not gone through yet: trying again.")
    page.context.set_offline(True)
    page.unroute_all(behavior="wait")
    notice.to_have_text("Connection lost: trying again. Your move will be sent.")

    page.route("**/moves", lambda route: (statuses.append(route.fetch().status), route.abort()), times=1)
    page.context.set_offline(False)
    notice.to_be_empty()

    assert statuses == [200]
    assert (
        get_card_codes(page, "#pile .card")
        == request_json(page, f"/api/games/{game_id}")["pile"]
        == ["4C", "6D", "5H", "8C"]
    )


@pytest.mark.parametrize("status", [520, 530])
def test_live_updates_resume_after_tunnel_errors(new_page, server, status):
    ann, bo = new_page(allow_request_errors=True), new_page()
    block_socket(ann)
    game_id = seed_game(server, [ann, bo], positions.CUT)
    ann.route(
        f"**/api/games/{game_id}?since=*",
        lambda route: route.fulfill(status=status, body="<h1>Tunnel error</h1>"),
    )
    expect(ann.locator("#notice")).to_have_text("Connection lost: trying again. Your game is safe.")
    bo.keyboard.type("4\n")

    ann.unroute_all()

    expect(ann.locator("#count")).to_have_text("4")
    expect(ann.locator("#notice")).to_be_empty()


def test_computer_takes_over_resigned_seat(new_page, server):
    ann, bo = new_page(), new_page()
    seed_game(server, [ann, bo], positions.THREE_DEALT, players=("Ann", "Bo", "Easy"))
    for name in ("Menu", "Resign"):
        bo.get_by_role("button", name=name).click()
    expect(bo.locator("#resign-outcome")).to_contain_text("The computer will take your seat")
    bo.locator("#resign-confirm").click()

    expect(ann.locator("#toast")).to_have_text("Bo left. The computer plays on for them.")
    bo.wait_for_url(f"{server.url}/")
    expect(ann.locator("#prompt")).not_to_contain_text("Waiting for Bo")
    assert GamePage(ann).play_until("play") == "play"


def test_guest_keeps_seat_after_sign_up_in_another_tab(new_page, server):
    page = new_page(allow_request_errors=True)
    # `stage` would give the guest a second game, and the dialog would then link to the sign-up page.
    game_id = start_game(new_page(), server, "friend", guests=[page])["id"]
    open_game_page(page, server, game_id)
    page.evaluate("localStorage.clear()")
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    second_tab.get_by_role("button", name="Choose a PIN").click()
    second_tab.get_by_label("Username").fill(f"Ann {game_id[:8]}")
    second_tab.get_by_role("textbox", name="PIN").press_sequentially("482916\n")
    expect(second_tab.locator("#seat-recovery")).to_contain_text("Done.")
    second_tab.get_by_role("button", name="Back to the game").click()

    page.get_by_role("button", name="Cut for deal").click()

    expect(second_tab.locator("#table")).to_have_attribute("data-state", "waiting")


def test_ended_session_redirects_to_sign_in(new_page, server, make_client):
    ann, page = make_client(server).sign_up(), new_page(allow_request_errors=True)
    game_id = ann.start_game("easy")["id"]
    open_game_page(copy_cookies_to_page(page, ann), server, game_id)

    ann.request_json("DELETE", "/api/session", status=204)

    expect_heading(page).to_have_text("Sign in")
    assert page.url.endswith(f"next=/games/{game_id}")


def replace_socket_server(page):
    """Replace the server on the socket of `page`. Return a function that sends a view to the page."""
    sockets = []

    def accept_socket(socket):
        socket.on_message(lambda _: socket.send("{}"))
        sockets.append(socket)

    page.route_web_socket(LIVE_URL, accept_socket)
    return lambda view: wait_for_page(page, lambda: sockets)[-1].send(json.dumps(view))


def test_warming_notice_shows_only_while_computer_is_due(new_page, server):
    page = new_page(allow_request_errors=True)
    send, notice = replace_socket_server(page), expect(page.locator("#notice"))
    view = request_json(
        page, f"/api/games/{seed_game(server, [page], positions.RUN, players=('Ann', 'Hard'))}"
    )

    for changes in ({"warming": False}, {"waiting": [0]}):
        warming_view = view | {"warming": True, "waiting": [1], "legal": []}
        send(warming_view)
        notice.to_have_text("The computer is getting ready.")
        send(warming_view | changes)
        notice.to_be_empty()


def test_upgrade_reloads_once_selection_is_empty(new_page, server):
    page = new_page(allow_request_errors=True)
    send = replace_socket_server(page)
    game_id = seed_game(server, [page], positions.RUN, players=("Ann", "Easy"))
    page.keyboard.type("8")
    page.evaluate("window.isOriginalPage = true")
    view = request_json(page, f"/api/games/{game_id}")
    view["seats"][1]["name"] = "Newer"
    send(view | {"release": "newer"})
    expect(page.locator("#scores .name").last).to_have_text("Newer")
    assert page.evaluate("window.isOriginalPage")

    with page.expect_navigation():
        page.keyboard.press("Escape")

    expect(page.locator("#count")).to_have_text("15")
    assert page.evaluate("window.isOriginalPage") is None
