"""Marked names and deleted players on the game page."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALL_PHONE
from tests.browser.game import positions
from tests.browser.game.game_setup import LONG_NAME, seed_game
from tests.browser.game.layout import SCREENS, find_layout_errors

GUEST_NAME = f"{LONG_NAME} (guest)"
DELETED_NAME = "Deleted player"

# Returns each occurrence of `text` on the table that an ancestor's overflow clips, as the id of its region.
FIND_CLIPPED_TEXT = """(text) => {
    const walker = document.createTreeWalker(document.getElementById("table"), NodeFilter.SHOW_TEXT);
    const regionIds = [];
    while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        const index = data.indexOf(text);
        if (index < 0 || parentElement.closest(".sr-only") || !parentElement.checkVisibility()) continue;
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + text.length);
        const { left, right } = range.getBoundingClientRect();
        for (let ancestor = parentElement; ancestor; ancestor = ancestor.parentElement) {
            const rect = ancestor.getBoundingClientRect();
            const isOutside = left < rect.left - 1 || right > rect.right + 1;
            if (isOutside && getComputedStyle(ancestor).overflowX !== "visible") {
                regionIds.push(parentElement.closest("[id]").id);
            }
        }
    }
    return regionIds;
}"""

# A position, its options for `stage`, and a selector to wait for.
STATES = {
    "play": (positions.RUN, {"players": ("Ann", GUEST_NAME)}, "#call .name"),
    "opponent_crib": (positions.DEALT, {"players": ("Ann", GUEST_NAME), "dealer": 1}, "#crib-label .name"),
    "show": (
        positions.PLAYED_OUT,
        {"players": ("Ann", GUEST_NAME), "unseen_event_count": 4},
        ".count-title .name-mark",
    ),
    "result": (positions.PLAYED_OUT, {"players": ("Ann", GUEST_NAME), "start": [100, 115]}, ".final-score"),
    "three_players": (
        positions.THREE_PLAYING,
        {"players": ("Ann", GUEST_NAME, "Hard (player)"), "dealer": 1},
        "#call .name",
    ),
    "four_players": (
        positions.THIRTEEN_IN_THE_PILE,
        {"players": ("Ann", GUEST_NAME, "Bo (guest)", "Hard (player)"), "dealer": 2},
        ".seat .name",
    ),
}


def assert_never_clipped(page, *texts):
    """Assert that every occurrence of each of `texts` is displayed in full at each of `SCREENS`."""
    clipped = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert find_layout_errors(page) == [], (width, height)
        clipped += [
            (width, text, region) for text in texts for region in page.evaluate(FIND_CLIPPED_TEXT, text)
        ]
    assert clipped == []


@pytest.mark.parametrize("state", STATES)
def test_name_marks_are_visible_on_every_screen(state, new_page, server):
    hand, options, selector = STATES[state]
    page = new_page(SMALL_PHONE)
    seed_game(server, [page], hand, **options)
    page.wait_for_selector(selector)
    expect(page.locator("#scores")).to_contain_text("Wilhelmina (guest)")
    assert_never_clipped(page, "(guest)", "(player)")


def test_result_against_deleted_player_has_no_presence_or_rematch(new_page, server):
    page = new_page(SMALL_PHONE)
    seed_game(server, [page], positions.PLAYED_OUT, players=("Ann", DELETED_NAME), start=[100, 115])
    expect(page.locator("#table")).to_have_attribute("data-state", "over")
    expect(page.locator("#scores .name")).to_have_text(["You", DELETED_NAME])
    expect(page.locator(".presence")).to_have_count(0)
    expect(page.locator("#action-bar").get_by_role("button")).to_have_text(["Home"])
    assert_never_clipped(page, DELETED_NAME)
    page.locator("#main-button").click()
    expect(page).to_have_url(f"{server.url}/")
