"""Helpers for the site pages. Each that navigates waits for the next page's `load` event."""

import re

from playwright.sync_api import expect

from tests.support.client import PIN


def click_by_role(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def click_and_navigate(page, name, role="button"):
    with page.expect_navigation():
        click_by_role(page, name, role)


def expect_heading(page):
    return expect(page.get_by_role("heading", level=1))


def expect_alert(page):
    return expect(page.get_by_role("alert").filter(has_text=re.compile(".")))


def copy_cookies_to_page(page, client):
    """Copy the cookies of `client` to the browser context of `page`, and return `page`."""
    url = str(client.base_url)
    page.context.add_cookies(
        [{"name": name, "value": value, "url": url} for name, value in client.cookies.items()]
    )
    return page


def copy_cookies_to_client(page, client):
    """Copy the cookies of `page` to `client`, which then acts as a second device. Return `client`."""
    client.cookies.update({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
    return client


def get_game_from_url(page):
    return {"id": page.url.rpartition("/")[2]}


def fill_credentials(page, name, secret=PIN):
    page.get_by_label("Username").fill(name)
    page.get_by_label("PIN or password").fill(secret)


def sign_up(page, name):
    """Sign up as `name` from the sign-up page, continue to the next page, and return the recovery code."""
    fill_credentials(page, name)
    click_by_role(page, "Sign up")
    code = page.locator(".copy-panel-text").inner_text()
    click_and_navigate(page, "I have kept it", "link")
    return code


def join_game(page, name):
    """Join as the guest `name` from an invitation page."""
    page.get_by_label("Your name").fill(name)
    click_and_navigate(page, "Join the game")


def wait_for_game_page(*pages):
    for page in pages:
        page.locator("#table[data-state]").wait_for()
