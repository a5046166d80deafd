"""A second tap or key press never confirms a control that the first one made appear.

Each page's clock is paused, so the interval between two inputs is exactly what the test sets.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.game import positions
from tests.browser.game.game_setup import get_card_codes, request_json, seed_game
from tests.browser.game_page import set_preferences
from tests.support.server import wait_until

COMPUTER = {"players": ("Ann", "Easy")}
LEAD = {"dealt": ["2S 3C 4D 5H 9S KC", "4C 6H 9D TD QS KH"], "discards": ["2S 3C", "9D KH"], "starter": "TC"}
# Any card but the fourth two misses 12 points.
PAIR_ROYAL = {
    "dealt": ["2S 2C 8C 9S QD KC", "2D 2H 6H TD QS KH"],
    "discards": ["QD KC", "QS KH"],
    "starter": "TC",
    "play": "2D 2S 2H",
}


@pytest.fixture
def open_game(new_page, server):
    """Returns a function that stages `hand` with `preferences`, and returns its page and API path."""

    def open_page(hand, preferences=None, **options):
        page = new_page(allow_request_errors=True)
        set_preferences(page, **(preferences or {}))
        page.clock.install(time=0)
        page.clock.pause_at(1)
        return page, f"/api/games/{seed_game(server, [page], hand, **options)}"

    return open_page


def get_center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def move_to_point(locator, point):
    """Moves an element's center to `point`, as some screen size or text size would."""
    x, y = get_center(locator)
    locator.evaluate(
        "(element, by) => { element.style.translate = by }", f"{point[0] - x}px {point[1] - y}px"
    )


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_coach_warning_ignores_immediate_repeat(open_game, device):
    page, _ = open_game(positions.DEALT, {"coach": True}, **COMPUTER)
    page.keyboard.type("78")
    point = get_center(page.locator("#main-button"))
    press = {"mouse": lambda: page.mouse.click(*point), "keyboard": lambda: page.keyboard.press("Enter")}[
        device
    ]
    responses = []
    page.route("**/verdict", lambda route: responses.append(route))
    with page.expect_request("**/verdict"):
        press()
    # The warning arrives late, just ahead of a second press.
    page.clock.run_for(2000)
    responses[0].continue_()
    expect(page.locator("#note")).to_contain_text("Coach:")

    press()

    assert len(get_card_codes(page, "#hand .card")) == 6
    page.clock.run_for(1000)
    press()
    expect(page.locator("#hand .card")).to_have_count(4)


def test_coach_warning_ignores_second_tap_on_card(open_game):
    page, _ = open_game(PAIR_ROYAL, {"coach": True, "oneTap": True}, **COMPUTER)
    eight = page.locator("#hand [data-card='8C']")
    eight.click()
    expect(page.locator("#note")).to_contain_text("Coach:")
    page.clock.run_for(600)

    eight.click()

    assert get_card_codes(page, "#hand .selected") == ["8C"]


@pytest.mark.parametrize("button", ["Lay away in your crib", "Skip check"])
def test_coach_failed_check_withholds_move(open_game, button):
    page, path = open_game(positions.DEALT, {"coach": True}, **COMPUTER)
    page.route("**/verdict", lambda route: route.fulfill(status=500, body="Error"))
    page.keyboard.type("23\n")
    expect(page.locator("#note")).to_contain_text("could not be checked")
    assert (get_card_codes(page, "#hand .selected"), len(request_json(page, path)["hand"])) == (
        ["2S", "3C"],
        6,
    )
    if button != "Skip check":
        page.unroute("**/verdict")

    page.get_by_role("button", name=button).click()

    wait_until(lambda: len(request_json(page, path)["hand"]) < 6)
    assert request_json(page, path)["hand"] == ["6D", "7H", "7S", "8C"]


@pytest.mark.parametrize("one_tap", [True, False])
def test_enter_never_chooses_a_card(open_game, one_tap):
    page, _ = open_game(positions.RUN, {"oneTap": one_tap})
    for _ in range(3):
        page.keyboard.press("Enter")
        page.clock.run_for(1000)
    assert get_card_codes(page, "#hand .card:not(.selected)") == ["7H", "7S", "8C"]


def test_one_tap_double_tap_plays_one_card(open_game):
    page, _ = open_game(LEAD, {"oneTap": True, "pace": "fast"}, dealer=1, **COMPUTER)
    point = get_center(page.locator("#hand [data-card='4D']"))
    page.mouse.click(*point)
    expect(page.locator("#pile .card")).to_have_count(1)
    expect(page.locator("#table")).to_have_attribute("data-state", "watching")
    page.clock.run_for(200)
    expect(page.locator("#table")).to_have_attribute("data-state", "play")
    move_to_point(page.locator("#hand [data-card='5H']"), point)

    page.mouse.click(*point)

    assert get_card_codes(page, "#hand .card") == ["5H", "9S", "KC"]
    page.clock.run_for(500)
    page.mouse.click(*point)
    assert get_card_codes(page, "#hand .card") == ["9S", "KC"]


def test_show_double_tap_does_not_leave_count(open_game):
    page, _ = open_game(positions.PLAYED_OUT, unseen_event_count=3)
    page.get_by_role("button", name="Show the rest").dblclick()
    expect(page.locator("#show-count h2")).to_have_text("Your hand")
    expect(page.locator("#table")).to_have_attribute("data-state", "paused")


@pytest.mark.parametrize(
    ("openers", "target"),
    [(["#menu-button"], "#archive-button"), (["#menu-button", "#resign"], "#resign-confirm")],
)
def test_menu_double_tap_does_not_leave_game(open_game, openers, target):
    page, _ = open_game(positions.RUN, **COMPUTER)
    for opener in openers:
        point = get_center(page.locator(opener))
        page.mouse.click(*point)
    page.locator("dialog[open]").evaluate("(dialog) => { dialog.style.overflow = 'visible' }")
    page.locator(target).evaluate(
        "(button) => Object.assign(button.style, { position: 'relative', zIndex: 9 })"
    )
    move_to_point(page.locator(target), point)

    page.mouse.click(*point)

    assert page.locator(target).is_visible()
    page.clock.run_for(500)
    with page.expect_request(lambda request: request.url.endswith(("/put-away", "/resign"))):
        page.mouse.click(*point)


def test_note_close_double_enter_does_not_play(open_game):
    page, _ = open_game(positions.RUN, query="?guided")
    page.keyboard.press("8")
    page.locator("#note-close").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    assert get_card_codes(page, "#hand .selected") == ["8C"]


def test_held_enter_activates_one_control(open_game):
    page, _ = open_game(positions.RUN, **COMPUTER)
    page.locator("#menu-button").focus()
    page.keyboard.down("Enter")
    page.clock.run_for(1000)
    page.locator("#archive-button").focus()

    page.keyboard.down("Enter")

    assert page.locator("#menu-dialog").is_visible()


def test_double_click_begun_on_previous_page_is_ignored(open_game):
    page, _ = open_game(positions.RUN, {"oneTap": True})
    page.mouse.move(*get_center(page.locator("#hand [data-card='8C']")))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert get_card_codes(page, "#hand .card") == ["7H", "7S", "8C"]
