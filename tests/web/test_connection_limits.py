import asyncio
import gc
import logging
import select
import socket
from contextlib import suppress

import pytest
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.websockets import WebSocket
from websockets.sync.client import connect

from fifteentwo.web.connection_limits import LimitedConnection, Timeouts
from fifteentwo.web.server import build_config
from tests.support.server import wait_until
from tests.support.threaded_server import serve_in_thread

TIMEOUT = 0.5
SOCKET_TIMEOUT = 60
REQUEST = b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"
POST_HEAD = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9000\r\n\r\n"


async def handle_asgi_request(scope, receive, send):
    if scope["type"] == "websocket":
        websocket = WebSocket(scope, receive, send)
        await websocket.accept()
        async for text in websocket.iter_text():
            await websocket.send_text(text)
        return
    with suppress(ClientDisconnect):
        await Request(scope, receive).body()
        if scope["path"] == "/slow":
            await asyncio.sleep(3 * TIMEOUT)
        await Response(b"a" * 20_000_000 if scope["path"] == "/large" else b"done")(scope, receive, send)


@pytest.fixture
def address(caplog):
    with serve_in_thread(build_config(handle_asgi_request, Timeouts(*[TIMEOUT] * 4))) as address:
        yield address
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def connection(address):
    with socket.create_connection(address, SOCKET_TIMEOUT) as connection:
        yield connection


@pytest.fixture
def gc_disabled():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def read_until_closed(connection):
    received = bytearray()
    with suppress(ConnectionResetError):
        while chunk := connection.recv(1 << 20):
            received += chunk
    return bytes(received)


def count_instances(cls):
    return sum(type(instance) is cls for instance in gc.get_objects())


def connect_websocket(address):
    return connect("ws://{}:{}".format(*address), proxy=None)


def test_connection_silent_is_closed_without_response(connection):
    assert read_until_closed(connection) == b""


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (b"GET /ind", b"headers did not arrive within 0.5 s"),
        (b"GET / HTTP/1.1\r\nHost: a\r\nAcc", b"headers did not arrive within 0.5 s"),
        (POST_HEAD + b"half", b"body did not arrive within 0.5 s"),
        (b"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n", b"body did not"),
    ],
    ids=["request_line", "headers", "body", "chunked_body"],
)
@pytest.mark.parametrize("is_reused", [False, True])
def test_request_incomplete_returns_408(connection, sent, expected, is_reused):
    if is_reused:
        connection.sendall(REQUEST)
        while not connection.recv(1000).endswith(b"done"):
            pass
    connection.sendall(sent)
    response = read_until_closed(connection)
    assert response.startswith(b"HTTP/1.1 408 ")
    assert expected in response


@pytest.mark.parametrize("prefix", [b"GET /", POST_HEAD], ids=["headers", "body"])
def test_request_sent_byte_by_byte_returns_408(connection, prefix):
    connection.sendall(prefix)
    for _ in range(1000):
        if select.select([connection], [], [], TIMEOUT / 25)[0]:
            break
        connection.sendall(b"a")
    else:
        pytest.fail("The connection was still open after 1000 bytes.")
    assert read_until_closed(connection).startswith(b"HTTP/1.1 408 ")


def test_handler_slower_than_timeouts_still_responds(connection):
    connection.sendall(b"POST /slow HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\n\r\na")
    response = read_until_closed(connection)
    assert response.startswith(b"HTTP/1.1 200 ")
    assert response.endswith(b"done")


def test_pipeline_within_limit_is_answered_in_full(connection):
    connection.sendall(REQUEST * 200)
    assert read_until_closed(connection).count(b"HTTP/1.1 200 ") == 200


def test_pipeline_over_limit_closes_connection(connection):
    request_count = 40_000
    with suppress(ConnectionError):
        connection.sendall(REQUEST * request_count)
    assert read_until_closed(connection).count(b"HTTP/1.1 200 ") < request_count


def test_response_never_read_drops_connection(gc_disabled, connection):
    connection.sendall(REQUEST.replace(b"/", b"/large", 1))
    assert connection.recv(12) == b"HTTP/1.1 200"
    wait_until(lambda: not count_instances(LimitedConnection))
    assert len(read_until_closed(connection)) < 20_000_000


def test_websocket_outlives_request_timeouts(address):
    with connect_websocket(address) as websocket:
        with socket.create_connection(address, SOCKET_TIMEOUT) as later_connection:
            read_until_closed(later_connection)
        websocket.send("echo")
        assert websocket.recv(SOCKET_TIMEOUT) == "echo"


def test_connection_closed_is_freed_without_collector(gc_disabled, connection):
    connection.sendall(REQUEST)
    assert connection.recv(12) == b"HTTP/1.1 200"
    connection.close()
    wait_until(lambda: not count_instances(LimitedConnection))
