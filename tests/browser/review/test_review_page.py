import re

import pytest
from playwright.sync_api import expect

from fifteentwo.rules import read_record
from tests.browser.checks import (
    PHONE,
    SMALL_PHONE,
    TABLET,
    assert_accessible,
    assert_responsive_and_accessible,
)
from tests.support.client import generate_username, play_random_moves


def is_discard_due(view):
    return view["phase"] == "discard" and view["legal"]


def play_with_worst_discards(client, *opponents, **options):
    """Play a game to 61 with the worst discard in every hand. Return its review's path and JSON."""
    view = client.start_game(*opponents, target=61, **options)
    while (view := play_random_moves(view, client, until=is_discard_due))["legal"]:
        worst = client.post_action(view, "hint")["options"][-1]["cards"]
        client.make_move(view, {**view["legal"][0], "cards": worst})
    return f"/games/{view['id']}/review", client.request_json("GET", f"/api/games/{view['id']}/review")


def get_cards(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all(
        "cards => cards.map(card => card.dataset.card)"
    )


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).filter(visible=True).first.click()


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_review_navigation_and_retry(server, make_client, open_client_page, size):
    guest = make_client(server)
    path, review = play_with_worst_discards(guest, "hard")
    page = open_client_page(guest, path, size)
    steps = review["steps"]
    expect(page.locator("h1")).to_have_text(steps[-1]["to_seat"][0])
    assert get_cards(page, "#card-rows") == steps[0]["held"][1] + steps[0]["held"][0]

    button_box = page.get_by_role("button", name="Next").bounding_box()
    page.mouse.click(button_box["x"] + 20, button_box["y"] + 20)
    expect(page.locator("#caption")).to_contain_text("You lay away")
    expect(page.locator("#caption")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("button", name="Next").bounding_box() == pytest.approx(button_box, abs=1)
    assert get_cards(page, "#card-rows .card-row:nth-child(2)") == steps[1]["crib"]
    click_button(page, "On a hand")
    expect(page.locator("#caption")).to_contain_text("Hand 2.")
    click_button(page, "Back")
    expect(page.locator("#count")).to_contain_text("crib")
    assert_accessible(page)
    page.get_by_role("slider").press("End")
    expect(page.locator("#graph-value")).to_have_text("100%" if review["winner"] == 0 else "0%")

    worst = review["decisions"][review["mattered"][0]]
    page.get_by_role("link", name="that mattered").click()
    expect(page.locator(".key-decision").first).to_be_in_viewport()
    click_button(page, "Show me")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", str(worst["step"] + 1))
    click_button(page, "Try it again")
    previous_step = steps[worst["step"] - 1]
    visible = {
        *previous_step["held"][0],
        previous_step["starter"],
        *(play["card"] for play in previous_step["plays"]),
    }
    assert set(get_cards(page, "#retry")) == visible - {None}
    for cards, expected_text in ((worst["chosen"], "That is costly."), (worst["best"], "Well chosen!")):
        for card in page.locator(".retry-hand .selected").all()[::-1]:
            card.click()
        for card in cards:
            page.locator(f".retry-hand [data-card='{card}']").click()
        click_button(page, "Check my choice")
        expect(page.locator("#retry-verdict")).to_contain_text(expected_text)
    page.get_by_text("Every choice, best first").click()
    assert_accessible(page)
    click_button(page, "Close")

    page.locator("#seats label", has_text="Hard").click()
    expect(page.locator("#key-decisions")).to_contain_text("Nothing cost enough to mention")
    assert_responsive_and_accessible(page)


def test_attribution_values_add_up(server, make_client, open_client_page):
    guest = make_client(server)
    path, review = play_with_worst_discards(guest, "easy", start=[25, 25], muggins=True)
    page = open_client_page(guest, path, PHONE)

    def get_values(row_selector):
        texts = page.locator(f".attribution {row_selector} .number").all_text_contents()
        return [float(text.replace("−", "-").rstrip("%")) for text in texts]

    margin = review["scores"][0] - review["scores"][1]
    for unit, result in (("Chance of winning", 100 * (margin > 0)), ("Points", margin)):
        page.get_by_role("radio", name=unit).check()
        start, end = get_values(".total")
        assert end == result
        assert start + sum(get_values(".term")) == pytest.approx(end)
        assert start + sum(get_values(".subtotal")) == pytest.approx(end)


@pytest.mark.parametrize("opponents", [["easy", "hard"], ["easy", "normal", "hard"]])
def test_multiplayer_review_uses_points_and_fits_small_phone(
    server, make_client, open_client_page, opponents
):
    name = generate_username().ljust(24, "W")
    player = make_client(server).sign_up(name)
    path, review = play_with_worst_discards(player, *opponents)
    page = open_client_page(player, path, SMALL_PHONE)
    expect(page.locator("#graph-title")).to_contain_text("Lead in points")
    assert "%" not in page.locator("main").inner_text()
    longest_pile_index = max(
        range(len(review["steps"])), key=lambda index: len(review["steps"][index]["plays"])
    )
    for _ in range(longest_pile_index):
        page.keyboard.press("ArrowRight")
    assert page.locator("#card-rows .played-by").count() == 4 * len(review["players"])
    assert_responsive_and_accessible(page)


def test_shared_link_works_until_revoked(server, make_client, open_client_page, new_page):
    ann = make_client(server).sign_up()
    path, review = play_with_worst_discards(ann, "easy", start=[25, 25])
    page = open_client_page(ann, path, TABLET)
    click_button(page, "Share by a link")
    link = page.locator(".copy-panel-text").inner_text()
    page.reload()
    expect(page.locator(".copy-panel-text")).to_have_text(link)

    anonymous_page = new_page(allow_request_errors=True)
    anonymous_page.goto(link)
    expect(anonymous_page.locator("h1")).to_have_text(review["steps"][-1]["text"])
    click_button(anonymous_page, "Try it again")
    for card in anonymous_page.locator(".retry-hand :enabled").all()[:2]:
        card.click()
    click_button(anonymous_page, "Check my choice")
    expect(anonymous_page.locator("#retry-verdict")).to_contain_text("That is")
    click_button(anonymous_page, "Close")
    with anonymous_page.expect_download() as download:
        anonymous_page.get_by_role("link", name="Download the record").click()
    assert list(read_record(download.value.path().read_bytes()).game.scores) == review["scores"]

    click_button(page, "Stop sharing")
    expect(page.get_by_role("button", name="Share by a link")).to_be_focused()
    assert anonymous_page.reload().status == 404


def test_review_of_game_resigned_before_deal(server, make_client, open_client_page):
    guest = make_client(server)
    view = guest.post_action(guest.start_game(), "resign")
    page = open_client_page(guest, f"/games/{view['id']}/review", PHONE)
    expect(page.locator("h1")).to_have_text(re.compile("by resignation"))
    expect(page.locator("#key-decisions")).to_have_text("You had nothing to decide.")
    expect(page.locator(".attribution")).to_contain_text("Resignation−50%")
