import json

from playwright.sync_api import expect

from tests.browser.site.steps import (
    click_and_navigate,
    click_by_role,
    copy_cookies_to_page,
    expect_alert,
    expect_heading,
    fill_credentials,
    sign_up,
    wait_for_game_page,
)
from tests.support.client import PIN, generate_username

NEW_SECRET = "fifteen two and a pair"


def test_sign_up_adopts_guest_game_and_url_opens_on_second_device(server, new_page):
    name, phone, tablet = generate_username(), new_page(allow_request_errors=True), new_page()
    phone.goto(server.url)
    click_and_navigate(phone, "Play Easy")
    game_url = phone.url
    phone.goto(f"{server.url}/sign-up")
    fill_credentials(phone, name, "123456")
    click_by_role(phone, "Sign up")
    expect_alert(phone).to_contain_text("too easy to guess")
    expect(phone.get_by_label("Username")).to_have_value(name)
    sign_up(phone, name)
    expect(phone.get_by_role("link", name=f"Your player, {name}")).to_be_visible()

    tablet.goto(game_url)
    expect_heading(tablet).to_have_text("Sign in")
    fill_credentials(tablet, f" {name.upper()} ")
    click_and_navigate(tablet, "Sign in")
    wait_for_game_page(tablet)
    assert tablet.url == game_url


def test_recovery_with_downloaded_code_resets_secret(server, new_page, make_client):
    name, page = generate_username(), new_page()
    page.goto(f"{server.url}/sign-up?next=/account")
    fill_credentials(page, name)
    click_by_role(page, "Sign up")
    with page.expect_download() as download_info:
        click_by_role(page, "Save as a file", "link")
    code = page.locator(".copy-panel-text").inner_text()
    assert f"Recovery code: {code}" in download_info.value.path().read_text(encoding="utf-8")
    click_and_navigate(page, "I have kept it", "link")
    click_and_navigate(page, "Sign out")

    click_and_navigate(page, "Sign in", "link")
    click_and_navigate(page, "I have forgotten", "link")
    fill_credentials(page, name, NEW_SECRET)
    page.get_by_label("Recovery code").fill(code.lower())
    click_by_role(page, "Save it and sign in")
    expect_heading(page).to_be_focused()
    expect(page.locator(".copy-panel-text")).not_to_have_text(code)
    make_client(server).sign_in(name, NEW_SECRET)


def test_account_page_changes_secret_exports_games_and_deletes_account(start_server, new_page, make_client):
    server = start_server()
    ann = make_client(server).sign_up()
    ann.post_action(ann.start_game(), "resign")
    page = copy_cookies_to_page(new_page(allow_request_errors=True), ann)
    page.goto(f"{server.url}/account")
    page.get_by_label("Current PIN").fill(PIN)
    page.get_by_label("New PIN").fill(NEW_SECRET)
    click_by_role(page, "Change it")
    expect(page.get_by_role("status")).to_contain_text("Changed")

    with page.expect_download() as download_info:
        click_by_role(page, "Download my games", "link")
    assert [record["resigned"] for record in json.loads(download_info.value.path().read_bytes())] == [0]

    click_by_role(page, "Delete my player")
    secret_input = page.get_by_role("dialog").get_by_label("Your PIN")
    secret_input.fill(PIN)
    click_by_role(page, "Delete for good")
    expect_alert(page).to_be_visible()
    secret_input.fill(NEW_SECRET)
    click_and_navigate(page, "Delete for good")
    expect_heading(page).to_have_text("Your player is deleted")
    make_client(server).sign_in(ann.name, NEW_SECRET, status=401)


def test_secret_field_persists_numeric_keypad_option(server, new_page):
    page = new_page(touch=True)
    page.goto(f"{server.url}/sign-up")
    page.get_by_label("Number keypad").check()
    page.goto(f"{server.url}/sign-in")
    secret_input = page.get_by_label("PIN or password")
    expect(secret_input).to_have_attribute("inputmode", "numeric")
    expect(secret_input).to_have_attribute("type", "password")
    page.get_by_label("Show it").check()
    expect(secret_input).to_have_attribute("type", "text")


def test_sign_in_without_javascript_sends_no_request(server, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/sign-in")
    navigation_urls = []
    page.on(
        "request", lambda request: request.is_navigation_request() and navigation_urls.append(request.url)
    )
    fill_credentials(page, "Ann")
    click_by_role(page, "Sign in")
    click_and_navigate(page, "I have forgotten", "link")
    assert navigation_urls == [f"{server.url}/recover?next=/"]
