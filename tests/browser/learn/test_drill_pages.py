import pytest
from playwright.sync_api import expect

from fifteentwo.coach.counting import generate_hand
from fifteentwo.rules import total
from tests.browser.learn.helpers import check_page_once, click_button, parametrize_viewport

TWO_FIFTEENS_POSITION = next(
    number
    for number in range(99)
    if [combination.kind for combination in generate_hand(number).combinations[:2]] == ["fifteen"] * 2
)


def click_cards(page, cards):
    for card in cards:
        page.locator(f"button[data-card='{card}']").click()


@parametrize_viewport
def test_counting_drill_rejects_duplicate_and_marks_missed_lines(server, new_page, size):
    page, (first, missed, *rest) = new_page(size), generate_hand(TWO_FIFTEENS_POSITION).combinations
    page.goto(f"{server.url}/practice/counting?number={TWO_FIFTEENS_POSITION}")
    for expected_prompt in ("Fifteen two.", "You have counted that fifteen already."):
        click_cards(page, first.cards)
        click_button(page, "Fifteen")
        expect(page.locator("#prompt")).to_have_text(expected_prompt)
    check_page_once(page)
    for line_count, combination in enumerate(rest, 2):
        click_cards(page, combination.cards)
        page.locator(f"[value={combination.kind}]").click()
        expect(page.locator("#found li")).to_have_count(line_count)
    click_button(page, f"That’s all: {total([first, *rest])}")
    expect(page.locator("#feedback")).to_contain_text("you missed 2 points")
    chips = page.locator("li:has(.missed) .chip")
    assert [chip.get_attribute("aria-label") for chip in chips.all()] == [card.name for card in missed.cards]
    check_page_once(page)

    page.get_by_label("Give the total").check()
    click_button(page, "Next hand")
    expect(page.get_by_label("Your total")).to_be_focused()
    page.keyboard.type("lots\n")
    expect(page.locator("#prompt")).to_have_text("Give a number from 0 to 29.")
    check_page_once(page)
    page.keyboard.type(f" {total(generate_hand(int(page.url.rpartition('=')[2])).combinations)}\n")
    expect(page.locator("#feedback")).to_contain_text("Right!")
    expect(page.locator("#correct-count")).to_have_text("1 right of 2")


@parametrize_viewport
@pytest.mark.parametrize(("drill", "title"), [("discard", "Laying away"), ("pegging", "Pegging")])
def test_choice_drill_grades_selection_and_retries_by_keyboard(
    server, make_client, new_page, size, drill, title
):
    page, client = new_page(size), make_client(server)
    page.goto(f"{server.url}/practice")
    check_page_once(page)
    page.get_by_role("heading", name=title).click()
    page.wait_for_url("**?number=*")
    expect(page.get_by_text("Dealing…")).to_have_count(0)
    number = page.url.rpartition("=")[2]
    position = client.request_json("GET", f"/api/practice/{drill}?number={number}")
    graded = client.request_json(
        "POST", f"/api/practice/{drill}/{number}", {"cards": position["legal"][: position["choose"]]}
    )
    best, *_, worst = (option["cards"] for option in graded["options"])

    click_cards(page, worst)
    page.locator("#check").click()
    page.get_by_text("Every choice, best first").click()
    expect(page.locator("#ranking tbody tr").last).to_have_attribute("aria-current", "true")
    expect(page.locator("#hand .best-badge")).to_have_count(len(best))
    check_page_once(page)

    click_button(page, "Try it again")
    for card in best:
        page.locator(f"button[data-card='{card}']").press("Space")
    page.locator("#check").press("Enter")
    expect(page.locator("#feedback")).to_contain_text("Well chosen!")
    expect(page.locator("#feedback")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#position")).to_be_focused()
    expect(page.locator("#feedback")).to_be_hidden()


def test_pegging_drill_heading_agrees_with_correction(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/practice/pegging?number=36")
    click_cards(page, ["9H"])
    page.locator("#check").click()
    expect(page.locator("#feedback")).to_contain_text("Hard would choose differently. Lead")
    expect(page.locator("#correct-count")).to_have_text("0 right of 1")
