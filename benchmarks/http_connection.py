"""A kept-alive HTTP connection that costs little, since the load generator shares the server's machine."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple, cast

from httptools import HttpResponseParser


class HttpResponse(NamedTuple):
    status: int
    body: bytes


class HttpConnection(asyncio.Protocol):
    """Takes one request at a time."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._parser, self._body = HttpResponseParser(self), b""
        self._response = asyncio.Future[HttpResponse]()

    def send_request(
        self, method: str, path: str, headers: Mapping[str, str], body: bytes
    ) -> asyncio.Future[HttpResponse]:
        head = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        self.transport.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{head}Content-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        self._body, self._response = b"", asyncio.Future()
        return self._response

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._response.cancel()

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if not self._response.done():
            self._response.set_result(HttpResponse(self._parser.get_status_code(), self._body))

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._response.done():
            self._response.set_exception(ConnectionResetError())
