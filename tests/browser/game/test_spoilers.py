"""Nothing on the page reveals a score or result that the seat has yet to watch."""

import pytest
from playwright.sync_api import expect

from fifteentwo.rules import Match
from tests.browser.checks import PHONE, TABLET
from tests.browser.game import positions
from tests.browser.game.game_setup import open_game_page, request_json, seed_game
from tests.browser.game_page import GamePage, set_preferences

WINNING_SHOW = {"dealer": 1, "start": [100, 70], "unseen_event_count": 4}
PAGE_TEXT = """() => [
    document.title,
    document.getElementById("icon").href,
    ...["top-bar", "status", "action-bar", "sidebar", "menu-dialog"].map(
        (id) => document.getElementById(id).innerText,
    ),
]"""


def test_page_is_identical_before_winning_and_ordinary_count(new_page, server):
    """The same first count ends the game to 61, and not the game to 121."""
    texts = []
    for target in (61, 121):
        page = new_page(TABLET)
        set_preferences(page, countFirst=True)
        options = WINNING_SHOW | {"start": [40, 10], "target": target, "match": Match(2, False, (1, 1))}
        seed_game(server, [page], positions.TWENTY_NINE, **options)
        expect(page.locator("#keypad")).to_be_visible()
        page.get_by_role("button", name="Menu").click()
        texts.append([text.replace(f"To {target}.", "") for text in page.evaluate(PAGE_TEXT)])
    assert texts[0] == texts[1]


def test_resign_after_unwatched_ending_shows_real_result(new_page, server):
    page = new_page()
    seed_game(server, [page], positions.TWENTY_NINE, **WINNING_SHOW)
    for name in ("Menu", "Resign"):
        page.get_by_role("button", name=name).click()
    page.locator("#resign-confirm").press("Enter")
    expect(page.locator("#result-summary h2")).to_have_text("You win")


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_chat_is_withheld_until_result_is_watched(new_page, server, size):
    ann, bo = new_page(size), new_page()
    set_preferences(ann, countFirst=True)
    game_id = seed_game(server, [ann, bo], positions.TWENTY_NINE, **WINNING_SHOW)
    request_json(bo, f"/api/games/{game_id}/talk", {"text": "Skunked by a 29!"})
    for _ in ("live", "after a reload"):
        expect(ann.locator("#chat-list")).to_contain_text("once you have caught up")
        expect(ann.get_by_text("Skunked by a 29!")).to_have_count(0)
        open_game_page(ann, server, game_id)

    GamePage(ann).play_to_end()

    expect(ann.locator("#chat-list > p")).to_have_text(["Bo Skunked by a 29!"])
    expect(ann.locator("#unread-count")).to_have_text("1" if size == PHONE else "")


def test_rematch_does_not_open_before_result_is_watched(new_page, server):
    ann, bo = new_page(), new_page()
    set_preferences(ann, countFirst=True)
    game_id = seed_game(server, [ann, bo], positions.TWENTY_NINE, **WINNING_SHOW)
    for page in (ann, bo):
        request_json(page, f"/api/games/{game_id}/rematch", {})
    request_json(ann, f"/api/games/{game_id}/talk", {"text": "Sent after the rematch"})

    expect(ann.locator("#chat-list .own")).to_have_count(1)
    expect(ann.locator("#keypad")).to_be_visible()
    assert game_id in ann.url
