from playwright.sync_api import expect

from tests.browser.site.steps import (
    click_and_navigate,
    click_by_role,
    copy_cookies_to_client,
    copy_cookies_to_page,
    expect_alert,
    get_game_from_url,
    wait_for_game_page,
)


def test_home_starts_game_in_one_tap_and_persists_muggins(server, new_page, make_client):
    page = new_page(touch=True)
    page.goto(server.url)
    for level in ("Easy", "Normal", "Hard"):
        expect(page.get_by_role("button", name=f"Play {level}")).to_be_in_viewport(ratio=1)
    click_and_navigate(page, "Play Hard")
    wait_for_game_page(page)
    client = copy_cookies_to_client(page, make_client(server))
    view = client.get_view(get_game_from_url(page))
    assert (view["seats"][1]["level"], view["options"]["muggins"]) == ("hard", False)

    page.goto(server.url)
    page.get_by_role("switch", name="Muggins").check()
    page.reload()
    click_and_navigate(page, "Play Easy")
    view = client.get_view(get_game_from_url(page))
    assert (view["seats"][1]["level"], view["options"]["muggins"]) == ("easy", True)


def test_home_prefetches_game_assets(server, new_page):
    page = new_page()
    page.goto(server.url)
    page.wait_for_function(
        """() => document.getElementById("prefetch-urls").content.split(" ")
            .every((path) => performance.getEntriesByName(location.origin + path).length)"""
    )
    click_and_navigate(page, "Play Easy")
    page.wait_for_selector("#history-list .game-settings", state="attached")
    sizes = page.evaluate(
        """performance.getEntriesByType("resource")
            .filter(({ name }) => /[.](js|css)$/.test(name))
            .map(({ transferSize }) => transferSize)"""
    )
    assert set(sizes) == {0}


def test_home_double_click_creates_one_game(server, new_page, make_client):
    page = new_page()
    page.goto(server.url)
    create_requests = []
    page.on("request", lambda request: request.url.endswith("/api/games") and create_requests.append(request))
    with page.expect_navigation():
        page.get_by_role("button", name="Play Easy").evaluate(
            "(button) => { button.click(); button.click() }"
        )
    assert len(create_requests) == 1


def test_home_offline_start_shows_error_and_allows_retry(server, new_page):
    page = new_page(allow_request_errors=True)
    page.goto(server.url)
    page.context.set_offline(True)
    click_by_role(page, "Play Easy")
    expect_alert(page).to_contain_text("Check your connection")
    page.context.set_offline(False)
    click_and_navigate(page, "Play Easy")
    wait_for_game_page(page)


def test_home_archive_notice_reopens_game(server, new_page, make_client):
    client = make_client(server)
    active_game, archived_game = client.start_game("easy"), client.start_game("normal")
    page = copy_cookies_to_page(new_page(), client)
    page.goto(server.url)
    click_by_role(page, "Put away: Against Normal")
    expect(page.locator(".game-tile h3")).to_have_text(["Against Easy"])
    expect(page.get_by_role("link", name="Against Easy")).to_have_attribute(
        "href", f"/games/{active_game['id']}"
    )
    click_and_navigate(page, "Open it again", "link")
    assert get_game_from_url(page)["id"] == archived_game["id"]


def test_home_title_and_favicon_show_friend_turn(server, new_page, make_client):
    ann, bo = make_client(server).sign_up(), make_client(server)
    view = ann.start_game("friend")
    page = copy_cookies_to_page(new_page(), ann)
    page.clock.install()
    page.goto(server.url)
    expect(page).to_have_title("Play cribbage · Fifteen Two")
    bo.join_game(view)
    page.clock.fast_forward("00:31")
    expect(page).to_have_title("Your turn · Play cribbage · Fifteen Two")
    expect(page.locator(".game-tile .tag")).to_have_text("Your turn")
    assert page.locator("#icon").get_attribute("href").endswith("turn.svg")


def test_manifest_has_no_installability_errors(server, new_page):
    page = new_page()
    page.goto(server.url)
    cdp_session = page.context.new_cdp_session(page)
    manifest_response = cdp_session.send("Page.getAppManifest")
    assert (manifest_response["errors"], manifest_response["manifest"]["startUrl"]) == ([], f"{server.url}/")
    assert [page.request.get(icon["url"]).ok for icon in manifest_response["manifest"]["icons"]] == [True] * 3
    errors = cdp_session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
