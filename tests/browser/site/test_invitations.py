from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import (
    click_and_navigate,
    click_by_role,
    copy_cookies_to_client,
    copy_cookies_to_page,
    expect_heading,
    fill_credentials,
    get_game_from_url,
    join_game,
    sign_up,
    wait_for_game_page,
)
from tests.support.client import PIN, generate_username


@pytest.fixture
def ann(server, make_client):
    return make_client(server).sign_up()


def open_invitation(page, server, view):
    page.goto(f"{server.url}/join/{view['invite']}")
    return page


def test_used_invitation_instructions_recover_seat(server, new_page, ann):
    view = ann.start_game("friend")
    in_app_page, second_page = open_invitation(new_page(), server, view), new_page(allow_request_errors=True)
    join_game(in_app_page, "Bo")
    click_by_role(in_app_page, "Back to the game")
    expect_heading(open_invitation(second_page, server, view)).to_have_text(
        "This invitation has already been used"
    )

    button_names = second_page.locator(".steps b").all_inner_texts()
    wait_for_game_page(open_invitation(in_app_page, server, view))
    for name in button_names:
        click_by_role(in_app_page, name)
    second_page.goto(in_app_page.locator(".copy-panel-text").inner_text())
    assert second_page.context.cookies() == []
    click_and_navigate(second_page, "Go to my game")
    wait_for_game_page(second_page)
    assert second_page.url == in_app_page.url
    second_page.wait_for_selector("#seat-recovery-button:not([hidden])", state="attached")
    click_by_role(second_page, "Menu")
    assert not second_page.locator("#seat-recovery").inner_html(), (
        "#seat-recovery must be empty: a new link revokes this one"
    )


def test_guest_pin_keeps_seat_and_signs_in_on_second_browser(server, new_page, ann):
    view, name = ann.start_game("friend"), generate_username()
    first_page, second_page = (
        open_invitation(new_page(allow_request_errors=True), server, view),
        new_page(allow_request_errors=True),
    )
    join_game(first_page, name)
    click_by_role(first_page, "Choose a PIN")
    first_page.get_by_role("textbox", name="PIN").fill(PIN)
    click_by_role(first_page, "Save my PIN")
    expect(first_page.get_by_text("This is your recovery code")).to_be_visible()
    click_by_role(first_page, "Back to the game")
    click_by_role(first_page, "Cut for deal")
    expect(first_page.locator("#table")).to_have_attribute("data-state", "waiting")

    click_and_navigate(open_invitation(second_page, server, view), "Sign in and go to the game", "link")
    fill_credentials(second_page, name)
    click_and_navigate(second_page, "Sign in")
    wait_for_game_page(second_page)
    assert second_page.url == first_page.url


def test_join_full_game_shows_used_invitation(server, new_page, make_client, ann):
    view = ann.start_game("friend")
    page = open_invitation(new_page(allow_request_errors=True), server, view)
    make_client(server).join_game(view)
    join_game(page, "Cy")
    expect_heading(page).to_have_text("This invitation has already been used")


def test_cancel_invitation_notifies_waiting_players(server, new_page, ann):
    view = ann.start_game("friend", "friend")
    host, guest = (
        open_invitation(copy_cookies_to_page(new_page(), ann), server, view),
        open_invitation(new_page(allow_request_errors=True), server, view),
    )
    join_game(guest, "Bo")
    expect(host.locator("#seats")).to_contain_text("Bo")
    click_by_role(host, "Cancel the invitation")
    click_and_navigate(host, "Yes, cancel it")
    for page in (host, guest):
        expect_heading(page).to_have_text("This invitation was cancelled")
    expect(guest.get_by_text(f"{ann.name} called this game off")).to_be_visible()


def test_waiting_room_keeps_recovery_code_when_game_starts(server, new_page, make_client, ann):
    view = ann.start_game("friend", "friend")
    page = open_invitation(new_page(allow_request_errors=True), server, view)
    join_game(page, generate_username())
    click_by_role(page, "Choose a PIN")
    page.get_by_role("textbox", name="PIN").fill(PIN)
    click_by_role(page, "Save my PIN")
    code_expectation = expect(page.get_by_text("This is your recovery code"))
    code_expectation.to_be_visible()
    make_client(server).join_game(view, "Cy")
    expect(page.locator("#waiting-status")).to_have_text("The game has begun.")
    code_expectation.to_be_visible()
    click_and_navigate(page, "go to the table", "link")
    wait_for_game_page(page)


def test_new_game_form_is_restored_after_sign_up(server, new_page, make_client):
    page = new_page()
    page.goto(f"{server.url}/new")
    page.get_by_role("radio", name="Three").check()
    page.get_by_role("combobox", name="On your left").select_option("hard")
    page.get_by_role("combobox", name="On your right").select_option("friend")
    page.get_by_role("radio", name="61").check()
    page.get_by_role("spinbutton", name="On your right").fill("15")
    page.get_by_role("switch", name="Allow hints").uncheck()
    click_and_navigate(page, "Sign up and invite")
    sign_up(page, generate_username())
    click_and_navigate(page, "Make the invitation")
    view = copy_cookies_to_client(page, make_client(server)).get_view(get_game_from_url(page))
    assert [(seat["level"], seat["open"]) for seat in view["seats"][1:]] == [("hard", False), (None, True)]
    assert [view["options"][name] for name in ("target", "start", "hints")] == [61, [0, 0, 15], False]
    assert view["match"] is None


def test_waiting_room_copies_and_shares_link_on_plain_http(insecure_server, new_page):
    page = new_page()
    page.goto(f"{insecure_server.public_url}/invite")
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator, 'share' in navigator]") == [False] * 3
    sign_up(page, generate_username())
    click_and_navigate(page, "Make the invitation")
    link = page.locator("#link").inner_text()
    assert link.startswith(f"{insecure_server.public_url}/join/")

    click_by_role(page, "Share")
    for link_name in ("Text message", "Email"):
        assert unquote(page.get_by_role("link", name=link_name).get_attribute("href")).endswith(f" {link}")
    click_by_role(page, "Close")
    click_by_role(page, "Copy the link")
    page.goto(f"{insecure_server.public_url}/join")
    page.get_by_label("Invitation code").press("ControlOrMeta+V")
    expect(page.get_by_label("Invitation code")).to_have_value(link)
    click_and_navigate(page, "Find the game")
    expect_heading(page).to_have_text("Your invitation is ready")
