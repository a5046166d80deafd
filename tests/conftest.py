"""Real servers and databases. A test fails if a server that it used logs a traceback."""

from contextlib import ExitStack, closing

import pytest

from tests.support.client import Client, generate_ip_address
from tests.support.postgres import Postgres
from tests.support.server import Server


def _kill_and_check_log(server):
    server.kill()
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A shared server on SQLite. A test that kills a server or reaches a rate limit uses `start_server`."""
    server = Server(tmp_path_factory.mktemp("data")).start()
    yield server
    _kill_and_check_log(server)


@pytest.fixture
def start_server(tmp_path):
    """Return a function that starts a server for this test only, passing `args` to `serve`."""
    with ExitStack() as stack:

        def start_and_wait(*args, directory_name="data", **options):
            server = Server(tmp_path / directory_name, *args, **options).launch()
            stack.callback(_kill_and_check_log, server)
            return server.wait_until_ready()

        yield start_and_wait


@pytest.fixture
def make_client():
    """Return a function that creates a client of `server`, with no cookies by default."""
    with ExitStack() as stack:
        yield lambda server, **options: stack.enter_context(closing(Client(server, **options)))


@pytest.fixture(scope="session")
def postgres():
    postgres = Postgres().start()
    yield postgres
    postgres.close()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def database_backend(request):
    return request.param


@pytest.fixture
def database_url(database_backend, request, tmp_path):
    """The URL of an empty database, parametrized by backend."""
    if database_backend == "sqlite":
        return f"sqlite:///{tmp_path / 'games.sqlite3'}"
    return request.getfixturevalue("postgres").create_database()


@pytest.fixture(scope="session")
def proxied_server(database_backend, request, tmp_path_factory):
    """A shared server, parametrized by backend, that trusts X-Forwarded-For from loopback."""
    database_arguments = (
        []
        if database_backend == "sqlite"
        else ["--database", request.getfixturevalue("postgres").create_database()]
    )
    server = Server(
        tmp_path_factory.mktemp("data"), "--proxy=127.0.0.1", "--log-requests", *database_arguments
    ).start()
    yield server
    _kill_and_check_log(server)


@pytest.fixture
def make_proxied_client(proxied_server, make_client):
    """Return a function that creates a client of `proxied_server` at `address`, by default a random IP."""
    return lambda address=None: make_client(
        proxied_server, headers={"X-Forwarded-For": address or generate_ip_address()}
    )


@pytest.fixture
def two_player_game(make_proxied_client):
    """A host, a guest, and the host's view of their game, before the cut for deal."""
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game("friend")
    bo.join_game(view)
    return ann, bo, ann.get_view(view)
