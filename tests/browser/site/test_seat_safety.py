"""Browser tests of lost responses, double taps, shared devices and revoked links."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_responsive_and_accessible
from tests.browser.game.sockets import block_socket
from tests.browser.site.steps import (
    click_and_navigate,
    click_by_role,
    copy_cookies_to_client,
    copy_cookies_to_page,
    expect_alert,
    expect_heading,
    fill_credentials,
    get_game_from_url,
    wait_for_game_page,
)
from tests.support.client import PIN, generate_username
from tests.support.database import execute_sql


def drop_responses(page, pattern, client, count):
    """Forward the next `count` requests that match `pattern` through `client`, and drop the responses."""

    def forward_request(route):
        request = route.request
        headers = {name: request.headers[name] for name in ("content-type", "idempotency-key")}
        assert client.post(request.url, content=request.post_data_buffer, headers=headers).is_success
        client.cookies.clear()
        route.abort()

    page.route(pattern, forward_request, times=count)


def open_seat_dialog(page, server, view):
    page.goto(f"{server.url}/games/{view['id']}")
    expect(page.get_by_role("button", name="Choose a PIN")).to_be_visible()


def test_join_resumes_after_a_lost_response_and_a_reload(server, new_page, make_client):
    view, page = make_client(server).sign_up().start_game("friend"), new_page(allow_request_errors=True)
    page.goto(f"{server.url}/join/{view['invite']}")
    drop_responses(page, "**/api/invites/*", make_client(server), count=3)
    page.get_by_label("Your name").fill("Bo")
    click_by_role(page, "Join the game")
    expect_alert(page).to_contain_text("Check your connection")
    page.reload()
    wait_for_game_page(page)
    assert get_game_from_url(page)["id"] == view["id"]


def test_sign_up_shows_the_recovery_code_after_a_lost_response(server, new_page, make_client):
    name, page = generate_username(), new_page(allow_request_errors=True)
    page.goto(f"{server.url}/sign-up")
    drop_responses(page, "**/api/players", make_client(server), count=1)
    fill_credentials(page, name)
    click_by_role(page, "Sign up")
    code = page.locator(".copy-panel-text").inner_text()
    make_client(server).request_json(
        "POST", "/api/recovery", {"username": name, "code": code, "secret": PIN}, 200
    )


@pytest.mark.parametrize(
    ("option_label", "is_adopted"), [("Yes, it was me", True), ("No, someone else", False)]
)
def test_sign_in_adopts_guest_games_only_if_confirmed(
    server, new_page, make_client, option_label, is_adopted
):
    member, guest = make_client(server).sign_up(), make_client(server)
    view, page = guest.start_game(), copy_cookies_to_page(new_page(), guest)
    page.goto(f"{server.url}/sign-in?next=/account")
    assert_responsive_and_accessible(page)
    fill_credentials(page, member.name)
    expect(page.locator("[name=adopt_guest_games]:invalid")).to_have_count(2)
    page.get_by_role("radio", name=option_label).check()
    click_and_navigate(page, "Sign in")
    click_and_navigate(page, "Sign out")
    assert member.has_access(view) == is_adopted
    expect(page.get_by_role("link", name="Against Easy")).to_have_count(int(not is_adopted))


def test_seat_link_replacement_first_lists_grants(server, new_page, make_client):
    guest, grantee = make_client(server), make_client(server).sign_up()
    view = guest.join_game(make_client(server).sign_up().start_game("friend"))
    link, page = guest.create_seat_link(view), copy_cookies_to_page(new_page(), guest)
    open_seat_dialog(page, server, view)
    expect(page.locator(".grants li")).to_contain_text(["Anyone who has your private link"])
    grantee.request_json("POST", link)
    click_by_role(page, "Get a private link")
    expect(page.locator(".grants li").first).to_contain_text(grantee.name)
    assert grantee.has_access(view)
    page.get_by_role("button", name="Remove").press("Enter")
    expect(page.locator(".grants li")).to_have_count(0)
    assert not grantee.has_access(view)


def test_seat_transfer_then_sign_up_revokes_first_browser(server, new_page, make_client):
    guest = make_client(server)
    view = guest.join_game(make_client(server).sign_up().start_game("friend"))
    messaging_app, own_browser = copy_cookies_to_page(new_page(allow_request_errors=True), guest), new_page()
    open_seat_dialog(messaging_app, server, view)
    click_by_role(messaging_app, "Move to another browser")
    own_browser.goto(messaging_app.locator(".copy-panel-text").inner_text())
    click_and_navigate(own_browser, "Go to my game")
    own_browser.goto(f"{server.url}/sign-up")
    expect(own_browser.locator(".grants li")).to_contain_text(["Another browser"])
    assert_responsive_and_accessible(own_browser)
    fill_credentials(own_browser, generate_username())
    click_by_role(own_browser, "Sign up")
    expect_heading(own_browser).to_have_text("You are signed up")
    expect_heading(messaging_app).to_have_text("Sign in")
    assert copy_cookies_to_client(own_browser, make_client(server)).has_access(view)


def test_account_page_replaces_recovery_code(server, new_page, make_client):
    member = make_client(server).sign_up()
    page = copy_cookies_to_page(new_page(), member)
    page.goto(f"{server.url}/account")
    page.get_by_label("Confirm with your PIN").fill(PIN)
    click_by_role(page, "Show my new code")
    body = {"username": member.name, "code": page.locator(".copy-panel-text").inner_text(), "secret": PIN}
    make_client(server).request_json("POST", "/api/recovery", body, 200)


def test_archive_double_tap_affects_one_game_and_is_reversible(server, new_page, make_client):
    guest = make_client(server)
    guest.start_game("easy"), guest.start_game("normal")
    page = copy_cookies_to_page(new_page(), guest)
    page.clock.install()
    page.goto(server.url)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    box = page.get_by_role("button", name="Put away: Against Normal").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 10, box["y"] + 10)
        expect(page.locator(".game-tile h3")).to_have_text(["Against Easy"])
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.clock.resume()
    page.reload()
    click_and_navigate(page, "1 game put away", "link")
    assert_responsive_and_accessible(page)
    click_by_role(page, "Bring back: Against Normal")
    expect(page.get_by_role("status")).to_contain_text("back on your home page")
    assert len(guest.request_json("GET", "/api/games")) == 2


def test_long_game_prompts_guest_for_pin(start_server, new_page, make_client):
    server = start_server()
    guest = make_client(server)
    view, page = (
        guest.join_game(make_client(server).sign_up().start_game("friend")),
        copy_cookies_to_page(new_page(), guest),
    )
    open_seat_dialog(page, server, view)
    database_url = f"sqlite:///{server.data_directory / 'fifteentwo.sqlite3'}"
    execute_sql(database_url, "UPDATE games SET created_at = 0.5 WHERE id = :id", id=view["id"])
    page.goto("about:blank")
    server.restart()
    open_seat_dialog(page, server, view)
    expect(page.get_by_role("dialog")).to_contain_text("becoming a long game")


@pytest.mark.parametrize("status", [520, 530])
def test_move_is_resent_after_a_tunnel_error(server, new_page, make_client, status):
    guest = make_client(server)
    view, page = guest.start_game(), copy_cookies_to_page(new_page(allow_request_errors=True), guest)
    block_socket(page)
    page.goto(f"{server.url}/games/{view['id']}")
    wait_for_game_page(page)
    page.route("**/moves", lambda route: route.fulfill(status=status, body="<h1>Error</h1>"), times=1)
    with page.expect_response(lambda response: response.url.endswith("/moves") and response.ok):
        click_by_role(page, "Cut")
    assert guest.get_view(view)["version"] > view["version"]


def test_site_pages_work_without_storage(server, new_page):
    page = new_page()
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
        }"""
    )
    for path in ("/sign-up", "/new", "/"):
        page.goto(server.url + path)
    click_and_navigate(page, "Play Easy")
    wait_for_game_page(page)


def test_sign_up_with_guest_games_repeats_after_a_reload(server, new_page, make_client):
    guest, name = make_client(server), generate_username()
    view, page = guest.start_game(), copy_cookies_to_page(new_page(allow_request_errors=True), guest)
    page.goto(f"{server.url}/sign-up")
    drop_responses(page, "**/api/players", guest, count=3)
    fill_credentials(page, name)
    click_by_role(page, "Sign up")
    expect_alert(page).to_contain_text("Check your connection")
    page.reload()
    fill_credentials(page, name)
    click_by_role(page, "Sign up")
    expect_heading(page).to_have_text("You are signed up")
    assert copy_cookies_to_client(page, make_client(server)).has_access(view)


def test_seat_dialog_asks_before_a_pin_takes_other_games(server, new_page, make_client):
    guest = make_client(server)
    guest.start_game()
    view, page = (
        guest.join_game(make_client(server).sign_up().start_game("friend")),
        copy_cookies_to_page(new_page(), guest),
    )
    open_seat_dialog(page, server, view)
    click_and_navigate(page, "Choose a PIN")
    expect(page.get_by_role("group")).to_contain_text("2 games played as a guest")


def test_seat_dialog_lists_new_grants_when_reopened(server, new_page, make_client):
    guest = make_client(server)
    view, page = (
        guest.join_game(make_client(server).sign_up().start_game("friend")),
        copy_cookies_to_page(new_page(), guest),
    )
    open_seat_dialog(page, server, view)
    page.get_by_role("button", name="Back to the game").press("Enter")
    make_client(server).request_json("POST", guest.create_seat_link(view))
    click_by_role(page, "Menu")
    click_by_role(page, "Keep your seat")
    expect(page.locator(".grants li").first).to_contain_text("Another browser")


def test_sign_up_warns_grantee_that_a_pin_does_not_grant_ownership(server, new_page, make_client):
    guest, follower = make_client(server), make_client(server)
    view = guest.join_game(make_client(server).sign_up().start_game("friend"))
    follower.request_json("POST", guest.create_seat_link(view))
    page = copy_cookies_to_page(new_page(), follower)
    open_seat_dialog(page, server, view)
    click_by_role(page, "Choose a PIN")
    expect(page.get_by_label("Username")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("Even with a PIN here")
    copy_cookies_to_page(page, follower.sign_up()).goto(f"{server.url}/account")
    expect(page.get_by_text("still owns those seats")).to_be_visible()


def test_transfer_link_names_whoever_is_signed_in(server, new_page, make_client):
    guest, member = make_client(server), make_client(server).sign_up()
    view = guest.join_game(make_client(server).sign_up().start_game("friend"))
    page = copy_cookies_to_page(new_page(), member)
    page.goto(guest.post_action(view, "seat-link", {"transfer": True})["url"])
    expect(page.locator("#join")).to_contain_text(f"{member.name} is signed in here, and will own that seat")
    click_and_navigate(page, "That is not me")
    page.get_by_role("button", name="Go to my game").press("Enter")
    wait_for_game_page(page)
    member.sign_in(member.name)
    assert not member.has_access(view)
