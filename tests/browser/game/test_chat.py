"""Messages and notes that a player missed."""

from playwright.sync_api import expect

from fifteentwo.games.log_entries import ChatMessageSent
from tests.browser.checks import assert_accessible
from tests.browser.game import positions
from tests.browser.game.game_setup import open_game_page, request_json, seed_game

TAKEOVER = "Bo left. The computer plays on for them."
FINISHED = {"start": [100, 118]}


def build_messages(seat, count):
    return [ChatMessageSent(seat, f"Message {number}") for number in range(1, count + 1)]


def test_takeover_is_flagged_on_return_until_read(new_page, server):
    ann, bo = new_page(), new_page(allow_request_errors=True)
    game_id = seed_game(server, [ann, bo], positions.THREE_DEALT, players=("Ann", "Bo", "Easy"))
    for page in (ann, bo):
        page.goto(f"{server.url}/healthz")
    request_json(bo, f"/api/games/{game_id}/hint", {})
    request_json(bo, f"/api/games/{game_id}/resign", {})

    open_game_page(ann, server, game_id)

    expect(ann.locator("#toast")).to_have_text(TAKEOVER)
    ann.get_by_role("button", name="Talk 1").click()
    expect(ann.locator("#chat-list > p")).to_have_text(["Bo took a hint.", TAKEOVER])
    open_game_page(ann, server, game_id)
    expect(ann.locator("#chat-list > p")).to_have_count(2)
    assert ann.locator("#toast, #unread-count").all_text_contents() == ["", ""]


def test_chat_history_loads_unread_at_once_and_read_on_request(new_page, server):
    page = new_page()
    game_id = seed_game(server, [page], positions.RUN, entries=build_messages(1, 120))
    messages, expected = page.locator("#chat-list > p"), [f"Bo Message {number}" for number in range(1, 121)]
    page.get_by_role("button", name="Talk 99+").click()
    expect(messages).to_have_text(expected)

    open_game_page(page, server, game_id)
    page.get_by_role("button", name="Talk", exact=True).click()
    assert_accessible(page)
    for count in (50, 100):
        expect(messages).to_have_text(expected[-count:])
        page.get_by_role("button", name="Earlier messages").click()
        expect(messages).not_to_have_count(count)
        expect(messages.nth(-count)).to_be_in_viewport()

    expect(messages).to_have_text(expected)
    expect(page.get_by_role("button", name="Earlier messages")).to_have_count(0)


def test_message_before_rematch_is_flagged_in_next_game(new_page, server):
    ann, bo = new_page(), new_page()
    game_id = seed_game(server, [ann, bo], positions.RUN, **FINISHED)
    for page in (ann, bo):
        page.goto(f"{server.url}/healthz")
    request_json(ann, f"/api/games/{game_id}/rematch", {})
    request_json(bo, f"/api/games/{game_id}/talk", {"text": "Back on Friday"})
    next_game = request_json(bo, f"/api/games/{game_id}/rematch", {})["id"]

    open_game_page(ann, server, next_game)

    expect(ann.locator("#unread-count")).to_have_text("1")
    request_json(bo, f"/api/games/{game_id}/talk", {"text": "Or Saturday"})
    open_game_page(bo, server, next_game)
    ann.get_by_role("button", name="Talk 2").click()
    expected = ["Bo Back on Friday", "Bo Or Saturday", "This game began."]
    expect(ann.locator("#chat-list > p")).to_have_text(expected)
    open_game_page(ann, server, next_game)
    expect(ann.locator("#chat-list > p")).to_have_text(expected)
    expect(ann.locator("#unread-count")).to_be_empty()


def test_previous_game_not_found_leaves_chat_working(new_page, server):
    ann, bo = new_page(allow_request_errors=True), new_page()
    game_id = seed_game(server, [ann, bo], positions.RUN, **FINISHED)
    for page in (ann, bo):
        page.goto(f"{server.url}/healthz")
        next_game = request_json(page, f"/api/games/{game_id}/rematch", {})["id"]
    ann.route(f"**/{game_id}/talk", lambda route: route.fulfill(status=404, json={"detail": "No such game."}))
    with ann.expect_response(f"**/{game_id}/talk"):
        open_game_page(ann, server, next_game)

    request_json(bo, f"/api/games/{next_game}/talk", {"text": "Hello"})

    expect(ann.locator("#toast")).to_have_text("Bo: Hello")
