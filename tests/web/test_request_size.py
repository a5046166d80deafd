"""Oversized and unfinished requests, sent to the whole server."""

import socket
from contextlib import suppress
from http.client import HTTPResponse

import pytest

from tests.support.client import receive_view

SOCKET_TIMEOUT = 60
HEAD = b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
CHUNKED_HEAD = HEAD + b"Transfer-Encoding: chunked\r\n\r\n"
FLOOD_BYTES = 32 * 1024**2


@pytest.fixture
def connection(server):
    with socket.create_connection(("127.0.0.1", server.port), SOCKET_TIMEOUT) as connection:
        yield connection


def read_response(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read().decode()


def send_flood(connection, unit):
    """Repeat `unit` until the server disconnects or `FLOOD_BYTES` are sent, and return the byte count."""
    block, sent_bytes = unit * (65536 // len(unit)), 0
    with suppress(ConnectionError):
        while sent_bytes < FLOOD_BYTES:
            connection.sendall(block)
            sent_bytes += len(block)
    return sent_bytes


@pytest.mark.parametrize(
    ("prefix", "unit"),
    [(b"GET /", b"a"), (HEAD + b"Cookie: ", b"a"), (HEAD, b"a: b\r\n")],
    ids=["url", "one_header", "many_headers"],
)
def test_headers_without_end_return_431(connection, prefix, unit):
    connection.sendall(prefix)
    assert send_flood(connection, unit) < FLOOD_BYTES
    status, body = read_response(connection)
    assert status == 431
    assert "64 KB" in body


@pytest.mark.parametrize("first_trailer", [b"", b"Content-Length: 999999999\r\n"])
def test_trailers_without_end_close_connection(connection, first_trailer):
    connection.sendall(CHUNKED_HEAD + b"0\r\n" + first_trailer)
    assert send_flood(connection, b"a: b\r\n") < FLOOD_BYTES


def test_headers_after_refused_body_are_still_limited(connection):
    connection.sendall(HEAD + b"Content-Length: %d\r\n\r\n" % FLOOD_BYTES)
    assert send_flood(connection, b" ") == FLOOD_BYTES
    assert read_response(connection)[0] == 413
    connection.sendall(HEAD + b"Cookie: ")
    assert send_flood(connection, b"a") < FLOOD_BYTES
    assert read_response(connection)[0] == 431


def test_headers_just_over_limit_return_431(server, make_client):
    response = make_client(server).get("/healthz", headers={"Cookie": "a=" + "b" * 65536})
    assert response.status_code == 431
    assert "64 KB" in response.json()["detail"]


def test_large_cookies_from_other_apps_allow_requests_and_websockets(server, make_client):
    guest = make_client(server, cookies={f"other_app_{index}": "a" * 4000 for index in range(15)})
    view = guest.start_game()
    assert [guest.get_view(view)["id"] for _ in range(5)] == [view["id"]] * 5
    with guest.open_socket(view) as websocket:
        assert receive_view(websocket)["id"] == view["id"]


@pytest.mark.parametrize("body_bytes", [100_000, 200_000, 3_000_000])
def test_large_body_returns_413_and_keeps_connection(connection, body_bytes):
    connection.sendall(HEAD + b"Content-Length: %d\r\n\r\n" % body_bytes + b" " * body_bytes)
    assert read_response(connection)[0] == 413
    connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert read_response(connection)[0] == 200


def test_large_chunked_body_returns_413(connection):
    with suppress(ConnectionError):
        connection.sendall(CHUNKED_HEAD + b"%x\r\n" % 200_000 + b" " * 200_000)
    assert read_response(connection)[0] == 413


def test_content_length_with_5000_leading_zeros_is_parsed(connection):
    connection.sendall(HEAD + b"Content-Length: " + b"0" * 5000 + b"99999\r\n\r\n")
    assert read_response(connection)[0] == 413


def test_disconnect_during_body_logs_no_traceback(start_server):
    server = start_server("--log-requests")
    paths = [b"/api/games", b"/api/games/0/moves", b"/sign-in"]
    for path in paths:
        with socket.create_connection(("127.0.0.1", server.port), SOCKET_TIMEOUT) as connection:
            connection.sendall(
                HEAD.replace(b"/api/games", path) + b"Expect: 100-continue\r\nContent-Length: 9\r\n\r\n{"
            )
            assert connection.recv(100).startswith(b"HTTP/1.1 ")
    server.stop()
    assert server.log.count(" POST ") == len(paths)
    assert "Traceback" not in server.log
