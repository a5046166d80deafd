"""Timeouts and a buffering limit for each connection, which uvicorn has no options for.

`LimitedConnection` stands between the transport and uvicorn's protocol, and uses only asyncio's interfaces
to both. It parses nothing: `track_requests` tells it where each request begins and ends.
"""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from math import inf
from typing import Any, NamedTuple, cast

from pydantic_core import to_json
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fifteentwo.config import MAX_HEADER_BYTES
from fifteentwo.web.middleware import HEADERS_TOO_LARGE, get_content_length

MAX_BUFFERED_BYTES = 2 * MAX_HEADER_BYTES
"""The most that a connection may send, apart from declared bodies, without waiting for a response."""

_STATE_KEY = "fifteentwo.connection"


class Timeouts(NamedTuple):
    """In seconds. Bytes that trickle in extend neither `headers` nor `body`."""

    headers: float = 30
    """From the opening of the connection, or its last response, to the end of a request's headers."""
    body: float = 30
    """From the application's first read of a request's body to the end of that body."""
    http_write: float = 30
    """For which a client may take none of a response."""
    websocket_write: float = 5
    """For which a client may take none of a WebSocket's messages."""


class LimitedConnection(asyncio.Protocol):
    """Forwards to `protocol_class(**options)`, and after an upgrade to the protocol that replaces it."""

    __slots__ = (
        "_active_request_count",
        "_buffered_bytes",
        "_deferred_chunks",
        "_is_upgraded",
        "_loop",
        "_protocol",
        "_read_deadline",
        "_read_timer",
        "_timeouts",
        "_transport",
        "_write_timer",
    )

    def __init__(
        self,
        protocol_class: Callable[..., asyncio.Protocol],
        timeouts: Timeouts,
        *,
        app_state: dict[str, Any],
        **options: Any,
    ) -> None:
        # uvicorn copies `app_state` into each request's `scope["state"]`.
        self._protocol = protocol_class(app_state=app_state | {_STATE_KEY: self}, **options)
        self._timeouts, self._loop = timeouts, asyncio.get_running_loop()
        self._is_upgraded = False
        self._active_request_count = 0
        self._buffered_bytes = 0
        """Negative while part of a declared body has yet to arrive."""
        self._deferred_chunks: list[bytes] | None = None
        self._write_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._read_deadline = self._loop.time() + self._timeouts.headers
        self._schedule_read_check()
        self._protocol.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._read_timer.cancel()
        self._cancel_write_check()
        # Dropping the protocol, whose `app_state` refers to this object, breaks a reference cycle.
        protocol, self._protocol = self._protocol, asyncio.Protocol()
        protocol.connection_lost(exc)

    def eof_received(self) -> bool | None:
        return self._protocol.eof_received()

    def data_received(self, data: bytes) -> None:
        if self._is_upgraded:
            self._protocol.data_received(data)
        elif self._deferred_chunks is not None:
            self._deferred_chunks.append(data)
        else:
            self._buffered_bytes += len(data)
            self._protocol.data_received(data)
            if self._transport.get_protocol() is not self:
                self._adopt_upgraded_protocol()
            elif self._buffered_bytes > MAX_BUFFERED_BYTES:
                # These bytes may be a body. If so, its request's task is already scheduled, and runs first.
                self._deferred_chunks = []
                self._loop.call_soon(self._check_buffered_bytes)

    def pause_writing(self) -> None:
        self._protocol.pause_writing()
        self._schedule_write_check()

    def resume_writing(self) -> None:
        if not self._transport.is_closing():
            self._cancel_write_check()
        self._protocol.resume_writing()

    def begin_request(self, content_length: int) -> None:
        """Record that a request's headers are complete, and that `content_length` bytes of body follow."""
        self._active_request_count += 1
        self._buffered_bytes -= content_length
        self._read_deadline = inf

    def end_request(self) -> None:
        """Record that the application has finished with a request."""
        # Deferred until a pipelined request has begun, so that a whole pipeline counts as buffered.
        self._loop.call_soon(self._release_request, max(self._buffered_bytes, 0))

    def add_body_timeout(self, receive: Receive) -> Receive:
        """Wrap `receive` to enforce `Timeouts.body`, only while the application is waiting for the body."""
        deadline = None

        async def receive_with_timeout() -> Message:
            nonlocal deadline
            self._read_deadline = deadline = deadline or self._loop.time() + self._timeouts.body
            try:
                message = await receive()
            finally:
                self._read_deadline = inf
            if not message.get("more_body"):
                deadline = inf
            return message

        return receive_with_timeout

    def _release_request(self, consumed_bytes: int) -> None:
        self._active_request_count -= 1
        if not self._active_request_count:
            self._buffered_bytes -= consumed_bytes
            self._read_deadline = self._loop.time() + self._timeouts.headers

    def _adopt_upgraded_protocol(self) -> None:
        """Stay in front of the WebSocket protocol, which limits its input and pings silent clients."""
        self._is_upgraded = True
        self._read_timer.cancel()
        self._protocol = cast(asyncio.Protocol, self._transport.get_protocol())
        self._transport.set_protocol(self)

    def _check_buffered_bytes(self) -> None:
        chunks, self._deferred_chunks = self._deferred_chunks or [], None
        if self._transport.is_closing():
            return
        if self._buffered_bytes <= MAX_BUFFERED_BYTES:
            for chunk in chunks:
                self.data_received(chunk)
            return
        if not self._active_request_count:
            self._send_error(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, HEADERS_TOO_LARGE)
        self._close()

    def _schedule_read_check(self) -> None:
        """Wake no later than any deadline that could be set meanwhile, so that a request needs no timer."""
        delay = min(self._read_deadline - self._loop.time(), self._timeouts.headers, self._timeouts.body)
        self._read_timer = self._loop.call_later(delay, self._check_read_deadline)

    def _check_read_deadline(self) -> None:
        if self._loop.time() < self._read_deadline:
            self._schedule_read_check()
            return
        if self._active_request_count:
            detail = f"The request's body did not arrive within {self._timeouts.body:g} s."
            self._send_error(HTTPStatus.REQUEST_TIMEOUT, detail)
        elif self._buffered_bytes > 0:
            detail = f"The request's headers did not arrive within {self._timeouts.headers:g} s."
            self._send_error(HTTPStatus.REQUEST_TIMEOUT, detail)
        self._close()

    def _schedule_write_check(self) -> None:
        self._cancel_write_check()
        timeout = self._timeouts.websocket_write if self._is_upgraded else self._timeouts.http_write
        unsent_bytes = self._transport.get_write_buffer_size()
        self._write_timer = self._loop.call_later(timeout, self._check_write_progress, unsent_bytes)

    def _cancel_write_check(self) -> None:
        if self._write_timer:
            self._write_timer.cancel()
            self._write_timer = None

    def _check_write_progress(self, previous_unsent_bytes: int) -> None:
        if self._transport.get_write_buffer_size() < previous_unsent_bytes:
            self._schedule_write_check()
        else:
            self._transport.abort()

    def _send_error(self, status: HTTPStatus, detail: str) -> None:
        if not self._transport.is_closing():
            body = to_json({"detail": detail})
            head = (
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
            )
            self._transport.write(head.encode() + body)

    def _close(self) -> None:
        """Close after the last bytes are sent, or after `Timeouts.http_write` if the client takes none."""
        if self._transport.get_write_buffer_size():
            self._schedule_write_check()
        self._transport.close()


def track_requests(app: ASGIApp) -> ASGIApp:
    """Wrap `app` to report each HTTP request to the `LimitedConnection` that it arrived on."""

    async def call_app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        connection: LimitedConnection = scope["state"].pop(_STATE_KEY)
        connection.begin_request(get_content_length(dict(scope["headers"])))
        try:
            await app(scope, connection.add_body_timeout(receive), send)
        finally:
            connection.end_request()

    return call_app
