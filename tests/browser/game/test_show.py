"""The show, and announcements for screen readers."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALL_PHONE
from tests.browser.game import positions
from tests.browser.game.game_setup import get_card_codes, seed_game
from tests.browser.game.layout import assert_fits_every_screen
from tests.browser.game_page import GamePage, set_preferences

CALLS = ["fifteen two", "fifteen four", "a pair is six", "a run is nine", "a run is twelve"]


def test_missed_show_plays_line_by_line_and_can_be_replayed(new_page, server):
    # Advancing the clock triggers the socket's timeout.
    page = new_page(allow_request_errors=True)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    seed_game(server, [page], positions.PLAYED_OUT, unseen_event_count=3)
    player, calls = GamePage(page), page.locator("#show-count .count-call")
    expect(page.locator("#show-count h2")).to_have_text("Your hand")
    assert player.scores == [10, 14]

    page.clock.run_for(500)
    expect(calls).to_have_text(CALLS[:1])
    assert (get_card_codes(page, "#show-count .highlighted"), player.scores) == (["7H", "8C"], [12, 14])
    page.get_by_role("button", name="Show the rest").click()
    page.clock.run_for(60_000)
    expect(calls).to_have_text(CALLS)
    assert (player.state, player.scores) == ("paused", [22, 14])
    expect(page.locator("#show-count .count-notes")).to_contain_text("A double run is 8")

    page.get_by_role("button", name="Again").click()
    expect(calls).to_have_text(CALLS[:1])
    player.play_until("discard")
    for name in ("Menu", "The game so far", "Your hand: 12 See it counted"):
        page.get_by_role("button", name=name).click()
    page.clock.run_for(60_000)
    expect(page.locator("#recount .count-call")).to_have_text(CALLS)


def test_fast_pace_summarizes_show(new_page, server):
    page = new_page()
    set_preferences(page, pace="fast")
    seed_game(server, [page], positions.PLAYED_OUT, unseen_event_count=5)
    totals = page.locator("#show-summary .points")
    expect(totals).to_have_text(["8", "12", "4"])
    expect(page.locator("#call")).to_have_text("Bo One for last card +1")
    expect(page.locator("#show-summary .summary-call").nth(1)).to_have_text(", ".join(CALLS).capitalize())
    expect(page.locator("#announcer p").last).to_have_text("Ready. Next deal")

    page.reload()
    expect(totals).to_have_text(["8", "12", "4"])
    assert (GamePage(page).state, GamePage(page).scores) == ("paused", [26, 14])
    page.locator("#show-summary").get_by_role("button", name="Your hand").click()
    expect(page.locator("#recount .count-call")).to_have_text(CALLS)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Next deal").click()
    page.wait_for_selector("#table[data-state=discard]")


def open_fast_game_with_paused_clock(new_page, server, play, unseen):
    page = new_page(allow_request_errors=True)
    set_preferences(page, pace="fast")
    page.clock.install(time=0)
    page.clock.pause_at(1)
    seed_game(server, [page], positions.CUT | {"play": play}, unseen_event_count=unseen)
    return page


def test_fast_pace_keeps_recent_scores_displayed(new_page, server):
    page = open_fast_game_with_paused_clock(new_page, server, "4C 6D 5H 7H 8C TD", unseen=4)
    calls = page.locator("#call > span")
    expect(calls).to_have_text(["You Thirty, and a run is five +5"])

    page.clock.run_for(100)

    expect(calls).to_have_text(["You Thirty, and a run is five +5", "You One for the go +1", "Bo Ten"])
    assert GamePage(page).state == "play"


def test_fast_pace_delays_fourth_score(new_page, server):
    page = open_fast_game_with_paused_clock(new_page, server, "4C 6D 5H 7H 8C", unseen=6)
    points = page.locator("#call .points")

    page.clock.run_for(1100)
    expect(points).to_have_text(["+5", "+4", "+5"])
    page.clock.run_for(200)

    expect(points.last).to_have_text("+1")


def test_guide_blocks_first_count(new_page, server):
    page = new_page(SMALL_PHONE)
    seed_game(server, [page], positions.PLAYED_OUT, unseen_event_count=4, query="?guided")
    expect(page.locator("#note")).to_contain_text("The show.")
    expect(page.locator("#main-button")).to_have_text("Count it")
    assert_fits_every_screen(page)
    assert GamePage(page).scores == [10, 6]

    page.get_by_role("button", name="Count it").click()

    expect(page.locator("#scores .score")).to_have_text(["10", "14"])


def test_muggins_short_claim_shows_missed_points(new_page, server):
    page = new_page()
    seed_game(server, [page], positions.PLAYED_OUT | {"claims": [8]}, muggins=True)
    expect(page.locator("#show-count .count-breakdown")).to_be_hidden()
    page.keyboard.type("31")
    expect(page.locator("#prompt")).to_contain_text("No hand is worth 31")
    page.keyboard.type("8\n")

    GamePage(page).play_until("paused")

    expect(page.locator("#show-count .count-claim-result")).to_have_text("You claimed 8 of 12, and missed 4.")
    expect(page.locator("#show-count .count-claim-result")).to_be_in_viewport(ratio=1)
    expect(page.locator("#call")).to_have_text("Bo Four for muggins +4")
    assert GamePage(page).scores == [18, 18]


def test_count_first_hides_total_and_has_no_penalty(new_page, server):
    page = new_page()
    set_preferences(page, countFirst=True)
    seed_game(server, [page], positions.PLAYED_OUT, unseen_event_count=3)
    player = GamePage(page, claim=10)
    expect(page.locator("#keypad")).to_be_visible()
    expect(page.locator("#show-count .count-breakdown")).to_be_hidden()
    assert player.scores == [10, 14]

    player.play_until("paused")

    expect(page.locator("#show-count .count-claim-result")).to_have_text(
        "You made it 10, which is 2 too few."
    )
    assert player.scores == [22, 14]
    player.play_until("claim")
    page.get_by_role("button", name="Count it for me").click()
    player.play_until("paused")
    expect(page.locator("#show-count .count-notes")).not_to_contain_text("You made it")


@pytest.mark.parametrize(
    ("starter", "expected_text"),
    [("TC", "You made it 19, which is right."), ("2H", "You made it 19, which is 17 too many.")],
)
def test_count_first_accepts_nineteen_only_for_zero(new_page, server, starter, expected_text):
    page = new_page()
    set_preferences(page, countFirst=True)
    hand = {
        "dealt": ["2C 4D 8H QS KC KD", "AS 3C 6D 7S 9H TD"],
        "discards": ["QS KD", "9H TD"],
        "starter": starter,
        "play": "2C AS 4D 3C 8H 6D 7S KC",
    }
    seed_game(server, [page], hand, dealer=1, unseen_event_count=4)

    GamePage(page, claim=19).play_until("paused")

    expect(page.locator("#show-count .count-claim-result")).to_have_text(expected_text)


def test_result_is_hidden_until_winning_count_is_shown(new_page, server):
    page = new_page()
    seed_game(server, [page], positions.TWENTY_NINE, dealer=1, start=[100, 70], unseen_event_count=4)
    player = GamePage(page)
    player.play_until("paused")
    expect(page.locator("#result")).to_be_hidden()

    assert player.play_to_end() == [121, 72]

    expect(page.locator(".uncounted dt")).to_have_text(["Bo’s hand", "Bo’s crib"])
    expect(page.locator(".skunk")).to_have_text(["", "skunked"])


def test_announcer_reports_cards_points_and_prompt(new_page, server):
    ann, bo = new_page(), new_page()
    seed_game(server, [ann, bo], positions.CUT | {"play": "4C 6D"})
    announcements = ann.get_by_role("log", name="What is happening").locator("p")

    bo.keyboard.type("5\n")
    expect(announcements.last).to_have_text(
        "Your turn. You hold seven of hearts, seven of spades, eight of clubs."
    )
    expect(announcements.nth(-2)).to_have_text("Bo plays five of hearts: fifteen two and a run is five.")
    ann.keyboard.press("s")
    expect(announcements.last).to_contain_text(
        "You 0, Bo 5. Your crib. The starter is the ten of clubs. "
        "The count is 15: four of clubs, six of diamonds, five of hearts."
    )
    expect(ann.get_by_role("group", name="The pile").get_by_role("img").last).to_have_accessible_name(
        "Bo: five of hearts"
    )
