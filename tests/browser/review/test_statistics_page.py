import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, TABLET, assert_accessible, assert_responsive_and_accessible
from tests.support.client import play_random_moves


def test_statistics_page_loading_error_and_empty_states(server, new_page):
    page = new_page(allow_request_errors=True)
    with page.expect_request("**/api/me/statistics?*"):
        page.route("**/api/me/statistics?*", lambda _: None)
        page.goto(f"{server.url}/statistics")
    expect(page.get_by_role("status")).to_have_text("Adding up your games…")
    page.route("**/api/me/statistics?*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute_all()
    page.get_by_role("link", name="Try again").click()
    expect(page.get_by_role("link", name="Play a game")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_statistics_page_renders_panels_and_review_links(server, make_client, open_client_page, size):
    ann, bo = make_client(server).sign_up(), make_client(server)
    games = [play_random_moves(ann.start_game("easy", target=61, start=[20, 20]), ann) for _ in range(2)]
    friend_game = ann.start_game("friend")
    bo.join_game(friend_game, "<b>Bo</b>")
    for final_view in (*games, bo.post_action(friend_game, "resign")):
        ann.post_action(final_view, "watched", {"watched": final_view["events"][-1]["n"]})

    page = open_client_page(ann, "/statistics", size)
    win_count = 1 + sum(game["winner"] == 0 for game in games)
    expect(page.locator("#totals")).to_contain_text(f"Played3Won{win_count / 3:.0%}")
    expect(page.locator("#results")).to_contain_text("<b>Bo</b>Won 1, lost 0")
    statistics = ann.request_json("GET", "/api/me/statistics")
    expect(page.locator("#best")).to_contain_text(f"{statistics['best']['points']} point")
    assert page.locator("#averages h3").count() == len(statistics["averages"]) > 0
    expect(page.locator("#cards")).to_contain_text("expected 5.54")
    expect(page.locator("#recent tbody tr").first).to_contain_text("<b>Bo</b> resigned")
    expect(page.locator("#recent tbody tr").first).to_contain_text("No moves")
    expect(page.locator("#recent tbody tr").nth(1)).to_contain_text("Started at 20")
    page.get_by_text("The figures").click()
    assert page.locator("#errors tbody tr").count() == page.locator("#errors .plot-marker").count() == 2
    assert_responsive_and_accessible(page)

    page.locator("#recent a").first.click()
    expect(page.locator("h1")).to_have_text("You win by resignation.")
