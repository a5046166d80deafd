"""Every state of the table fits every screen, and is accessible."""

import pytest
from playwright.sync_api import expect

from fifteentwo.rules import Match
from tests.browser.checks import SMALL_PHONE, TABLET, assert_accessible
from tests.browser.game import positions
from tests.browser.game.game_setup import LONG_NAME, seed_game, start_game
from tests.browser.game.layout import assert_fits_every_screen, find_layout_errors
from tests.browser.game_page import set_preferences

FRIEND_OPTIONS = {"players": ("Ann", LONG_NAME), "start": [100, 100]}
MATCH = Match(4, True, (0, 1, 3))

# A position, its options for `stage`, the keys to press, and a selector to wait for.
STATES = {
    "discard_hint": (
        positions.DEALT,
        FRIEND_OPTIONS | {"dealer": 1, "match": Match(3, True, (1, 2))},
        "h",
        "text=All 15 choices",
    ),
    "disabled_card": (positions.PAST_31, FRIEND_OPTIONS, "kh", "#note >> text=4"),
    "pile_of_eight": (
        positions.EIGHT_IN_THE_PILE,
        {"players": ("Ann", LONG_NAME), "unseen_event_count": 5, "is_paused": True},
        "",
        "#pile > :nth-child(8)",
    ),
    "starter_lesson": (
        positions.CUT,
        {"unseen_event_count": 1, "query": "?guided"},
        "",
        "#note >> text=The starter",
    ),
    "claim": (positions.PLAYED_OUT | {"claims": [8]}, {"muggins": True}, "12", "#keypad"),
    "hand_of_29": (
        positions.TWENTY_NINE,
        {"dealer": 1, "unseen_event_count": 4},
        "",
        "[data-state=counting]",
    ),
    "result": (
        positions.TWENTY_NINE,
        FRIEND_OPTIONS | {"dealer": 1, "start": [100, 20]},
        "",
        "text=double skunked",
    ),
    "three_player_match": (
        positions.THREE_PLAYING,
        positions.THREE_PLAYERS | {"start": [100] * 3, "match": MATCH},
        "",
        "#previous-cards .card",
    ),
    "pile_of_thirteen": (
        positions.THIRTEEN_IN_THE_PILE,
        positions.FOUR_PLAYERS | {"unseen_event_count": 5, "is_paused": True},
        "",
        "#pile > :nth-child(13)",
    ),
}


@pytest.mark.parametrize("state", STATES)
def test_layout_fits_every_screen(state, new_page, server):
    hand, options, keys, selector = STATES[state]
    page = new_page()
    seed_game(server, [page], hand, **options)
    page.keyboard.type(keys)
    page.wait_for_selector(selector)
    if state == "hand_of_29":
        page.keyboard.press("Enter")
        expect(page.locator("#show-count .count-lines li")).to_have_count(15)
        expect(page.locator("#show-count .count-total")).to_have_text("Total 29")
    assert_fits_every_screen(page)
    assert_accessible(page)


def test_show_summary_with_four_players_fits_every_screen(new_page, server):
    page = new_page()
    set_preferences(page, pace="fast")
    played = positions.THIRTEEN_IN_THE_PILE["play"] + " KC KD KH"
    seed_game(
        server,
        [page],
        positions.THIRTEEN_IN_THE_PILE | {"play": played},
        **positions.FOUR_PLAYERS,
        unseen_event_count=8,
    )
    expect(page.locator("#show-summary > button")).to_have_count(5)
    assert_fits_every_screen(page)
    assert_accessible(page)


def test_result_with_five_uncounted_hands_fits_small_phone(new_page, server):
    page = new_page(SMALL_PHONE)
    seed_game(
        server,
        [page],
        positions.THIRTEEN_IN_THE_PILE | {"play": "AS AC AD"},
        **positions.FOUR_PLAYERS,
        start=[80, 119],
        match=Match(4, True, (1, 2)),
    )
    expect(page.locator("#result-summary")).to_contain_text("The win left 4 hands and the crib uncounted.")
    expect(page.locator("#history-list").get_by_text("is not counted")).to_have_count(5)
    assert page.locator("#result-summary").evaluate(
        "(summary) => summary.scrollHeight <= summary.clientHeight"
    )


def test_cut_for_deal_fits_every_screen(new_page, server):
    page = new_page(TABLET)
    start_game(page, server, "easy", "easy", "easy", query="?guided")
    expect(page.locator("#note")).to_be_visible()
    expect(page.locator("#fingerprint")).to_be_visible()
    assert_fits_every_screen(page)
    assert_accessible(page)


def test_dialogs_are_accessible_and_fit_small_phone(new_page, server):
    page = new_page(SMALL_PHONE)
    seed_game(server, [page], positions.DEALT, players=("Ann", LONG_NAME))
    page.get_by_role("button", name="Hint").click()
    button_paths = [["All 15 choices"], ["Talk"], ["Menu"]]
    button_paths += [["Menu", name] for name in ("Keyboard", "The game so far", "Resign", "Keep your seat")]
    for names in button_paths:
        for name in names:
            page.get_by_role("button", name=name, exact=True).click()
        assert page.locator("dialog[open]").evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
        assert_accessible(page)
        page.keyboard.press("Escape")
    assert find_layout_errors(page) == []
