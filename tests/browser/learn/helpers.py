"""Helpers for the tests of the guide, drills, calculator and deal audit."""

import pytest

from tests.browser import checks
from tests.browser.checks import SMALL_PHONE, TABLET

parametrize_viewport = pytest.mark.parametrize("size", [SMALL_PHONE, TABLET], ids=["phone", "desktop"])


def check_page_once(page):
    """Run the layout and accessibility checks only in the phone case, since they cover every viewport."""
    if page.viewport_size["width"] < TABLET[0]:
        checks.assert_responsive_and_accessible(page)


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
