import pytest


@pytest.fixture
def open_client_page(new_page, server):
    """Return a function that opens `path` in a new browser context with the cookies of `client`."""

    def open_page(client, path, size, **options):
        page = new_page(size, **options)
        cookies = [
            {"name": name, "value": value, "url": server.url} for name, value in client.cookies.items()
        ]
        page.context.add_cookies(cookies)
        page.goto(server.url + path)
        return page

    return open_page
