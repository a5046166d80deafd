from playwright.sync_api import expect

from tests.browser.learn.helpers import check_page_once, click_button, parametrize_viewport


@parametrize_viewport
def test_guide_renders_demos_and_starts_guided_game(server, new_page, size):
    page = new_page(size)
    page.goto(f"{server.url}/learn#shortcuts")
    expect(page.locator("#shortcuts h2")).to_be_in_viewport()
    expect(page.locator("#shortcuts")).to_contain_text("Double double run: 16")
    expect(page.locator("#extremes .count-total")).to_have_text(["Total 29", "Total 0"])

    for _ in range(3):
        page.locator("#pegging-demo-next").click()
    expect(page.locator("#pegging-demo-caption")).to_contain_text("fifteen two and a run is five. +5")
    expect(page.locator("#pegging-demo .board")).to_have_accessible_name(
        "The board, to 121. Pegs at 5 and 0."
    )
    page.locator("#show .count-lines li").first.click()
    expect(page.locator("#show .highlighted")).to_have_count(2)
    page.locator("#board-demo [value='24']").click()
    expect(page.locator("#board-demo-caption")).to_have_text("From 0 to 24.")
    check_page_once(page)

    click_button(page, "Play a guided game")
    expect(page.locator("#table")).to_contain_text("Welcome.")
    expect(page.locator("#scores")).to_contain_text("Easy")
