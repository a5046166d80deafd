"""Overflow, touch target and axe checks on every page, with maximum-length names and enlarged text."""

from tests.browser.checks import assert_responsive_and_accessible
from tests.browser.site.steps import click_by_role, copy_cookies_to_page
from tests.support.client import generate_username


def test_anonymous_pages_pass_layout_and_accessibility_checks(server, new_page, make_client):
    host, guest = (
        make_client(server).sign_up(generate_username().replace(" ", "").ljust(24, "W")),
        make_client(server),
    )
    waiting_game, full_game = (
        host.start_game("friend", "hard", "friend", muggins=True),
        host.start_game("friend"),
    )
    guest.join_game(full_game, "W" * 24)
    page = new_page(touch=True, allow_request_errors=True)
    for path in (
        "/",
        "/practice",
        "/sign-up",
        "/recover",
        "/nowhere",
        f"/games/{full_game['id']}",
        "/join",
        f"/join/{waiting_game['invite']}",
        f"/join/{full_game['invite']}",
        guest.post_action(full_game, "seat-link")["url"].removeprefix(server.url),
    ):
        page.goto(server.url + path)
        assert_responsive_and_accessible(page)


def test_signed_in_pages_pass_layout_and_accessibility_checks(server, new_page, make_client):
    host = make_client(server).sign_up(generate_username().replace(" ", "").ljust(24, "W"))
    waiting_game = host.start_game("friend", "friend", "hard", match={"games": 3, "skunks": True})
    make_client(server).join_game(waiting_game, "W" * 24)
    make_client(server).join_game(host.start_game("friend", "easy"), "W" * 24)
    host.post_action(host.start_game(), "resign")
    page = copy_cookies_to_page(new_page(touch=True), host)

    page.goto(server.url)
    assert_responsive_and_accessible(page)
    page.goto(f"{server.url}/new")
    page.get_by_role("radio", name="Three").check()
    assert_responsive_and_accessible(page)
    for path, button_name in (
        ("/account", "Delete my player"),
        (f"/games/{waiting_game['id']}", "Give to the computer"),
    ):
        page.goto(server.url + path)
        assert_responsive_and_accessible(page)
        click_by_role(page, button_name)
        assert_responsive_and_accessible(page)
