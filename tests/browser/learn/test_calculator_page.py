from playwright.sync_api import expect

from tests.browser.learn.helpers import check_page_once, click_button, parametrize_viewport


@parametrize_viewport
def test_calculator_page_keypad_text_input_and_shared_url(server, new_page, size):
    page = new_page(size, allow_request_errors=True)
    page.goto(f"{server.url}/calculator")
    summary, cards_input = page.locator("#summary"), page.get_by_label("Or type them")
    for rank, suit in ("2H", "4H", "6H", "8H", "KS"):
        page.locator(f"#ranks [value='{rank}']").click()
        page.locator(f"#suits [value={suit}]").click()
    expect(summary).to_have_text("This hand counts 4.")
    page.get_by_role("switch", name="It is the crib").check()
    expect(summary).to_have_text("This crib counts nothing.")
    check_page_once(page)
    click_button(page, "Undo")
    expect(cards_input).to_have_value("2♥ 4♥ 6♥ 8♥")
    expect(summary).to_have_text("Now the starter.")

    page.get_by_label("Settle the play").check()
    for rank in "465K":
        page.locator(f"#ranks [value='{rank}']").click()
    page.get_by_role("switch", name="Nobody can play on").check()
    expect(summary).to_have_text("K makes 25: peg 1.")
    expect(page.locator("#result-details .scoring-play .number")).to_have_text(["5", "1"])
    check_page_once(page)

    page.get_by_label("Rank the throws").check()
    cards_input.fill("5h, 5h")
    expect(page.get_by_role("alert")).to_contain_text("is given twice")
    cards_input.fill("5h,5♠ jack of diamonds 4c 2D 9C")
    page.get_by_label("Your score").fill("9o")
    expect(page.get_by_role("alert")).to_have_text("A score is a whole number, such as 98.")
    page.get_by_label("Your score").fill(" 98")
    page.get_by_label("Their score").fill("104")
    page.get_by_role("switch", name="It is your crib").check()
    page.wait_for_url("**/calculator?ask=throw&cards=5H+5S+JD+4C+2D+9C&dealer=true&you=98&opponent=104")
    expect(page.locator("#result-details tbody tr")).to_have_count(15)
    click_button(page, "Share this answer")
    check_page_once(page)

    result_text, second_page = page.locator("#result-details").text_content(), new_page(size)
    second_page.goto(page.locator(".copy-panel-text").text_content())
    expect(second_page.locator("#result-details")).to_have_text(result_text)


@parametrize_viewport
def test_calculator_page_suitless_cards(server, new_page, size):
    page = new_page(size, allow_request_errors=True)
    page.goto(f"{server.url}/calculator")
    summary, cards_input = page.locator("#summary"), page.get_by_label("Or type them")
    suit_symbols = page.locator(
        "#input-cards .pip:visible, #input-cards .face-card-pip:visible, #result-details .chip svg"
    )
    cards_input.fill("cut X, 7-7-8-2")
    expect(summary).to_have_text("This hand counts 6.")
    expect(page.locator("#result-details")).to_contain_text("Assumed no flush or nobs")
    expect(page.locator(".count-starter .card")).to_have_accessible_name("ten-card")
    page.locator("#result-details .count-lines li").first.click()
    expect(page.locator("#input-cards .card.highlighted")).to_have_count(2)
    expect(suit_symbols).to_have_count(0)
    check_page_once(page)
    cards_input.fill("X X 5 5 4")
    expect(page.get_by_role("alert")).to_contain_text("may or may not make a pair")

    page.get_by_label("Settle the play").check()
    cards_input.fill("X 5 (15-2) X go")
    expect(summary).to_have_text("X makes 25: peg 1.")
    page.wait_for_url("**/calculator?ask=peg&cards=X+5+X&ended=true")

    page.get_by_label("Rank the throws").check()
    cards_input.fill("5 5 5 K K 9")
    expect(page.locator("#result-details .notice")).to_contain_text("Assumed no flush")
    expect(summary).to_have_text("Lay away 9 K.")
    expect(page.locator("#input-cards .selected")).to_have_count(2)
    expect(page.locator("#result-details tr[aria-current=true]")).to_have_count(1)
    expect(suit_symbols).to_have_count(0)
    check_page_once(page)
