"""The accept loop for Windows, run on the selector loop with injected errors."""

import asyncio
import errno
import socket
from contextlib import ExitStack

import httpx
import pytest
from starlette.responses import Response

from fifteentwo.web.connection_limits import Timeouts
from fifteentwo.web.event_loop import MAX_IMMEDIATE_RETRIES, AcceptLoopMixin
from fifteentwo.web.server import build_config
from tests.support.threaded_server import serve_in_thread

TIMEOUT = 60


class FailingEventLoop(AcceptLoopMixin, asyncio.SelectorEventLoop):
    """Raises each of `accept_errors` from accepting, and each of `transport_errors` from the step after."""

    def __init__(self, accept_errors, transport_errors):
        super().__init__()
        self.accept_errors, self.transport_errors = accept_errors, transport_errors

    async def sock_accept(self, sock):
        if self.accept_errors:
            raise self.accept_errors.pop()
        return await super().sock_accept(sock)

    async def connect_accepted_socket(self, protocol_factory, sock):
        if self.transport_errors:
            raise self.transport_errors.pop()
        return await super().connect_accepted_socket(protocol_factory, sock)


@pytest.fixture
def start_failing_server():
    with ExitStack() as stack:

        def start_server(accept_errors=(), transport_errors=()):
            config = build_config(Response(b"done"), Timeouts())
            config.get_loop_factory = lambda: lambda: FailingEventLoop(accept_errors, transport_errors)
            return stack.enter_context(serve_in_thread(config))

        yield start_server


def fetch_text(address):
    return httpx.get("http://{}:{}".format(*address), timeout=TIMEOUT, trust_env=False, verify=False).text


def test_accept_loop_survives_reset_during_accept(start_failing_server, caplog):
    errors = [OSError(errno.EINVAL, "The specified network name is no longer available") for _ in range(3)]
    address = start_failing_server(accept_errors=errors)
    assert [fetch_text(address), fetch_text(address)] == ["done", "done"]
    assert (errors, caplog.messages) == ([], [])


def test_accept_loop_closes_only_connection_whose_transport_fails(start_failing_server):
    address = start_failing_server(transport_errors=[ConnectionResetError()])
    with socket.create_connection(address, TIMEOUT) as connection:
        assert connection.recv(1) == b""
    assert fetch_text(address) == "done"


def test_accept_loop_logs_persistent_error_once_and_recovers(start_failing_server, caplog):
    errors = [OSError(errno.EMFILE, "Too many open files") for _ in range(MAX_IMMEDIATE_RETRIES + 2)]
    assert fetch_text(start_failing_server(accept_errors=errors)) == "done"
    (message,) = caplog.messages
    assert "Too many open files" in message
