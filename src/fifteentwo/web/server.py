"""Running the application on a socket until a signal stops it."""

import logging
import os
import socket
import sys
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import HTTP_PROTOCOLS
from uvicorn.importer import import_from_string

from fifteentwo.config import MAX_HEADER_BYTES, MAX_SOCKET_MESSAGE_BYTES
from fifteentwo.store.database import Database
from fifteentwo.web.address import ServerAddress
from fifteentwo.web.app import create_app
from fifteentwo.web.connection_limits import LimitedConnection, Timeouts, track_requests
from fifteentwo.web.event_loop import EVENT_LOOP

BACKLOG = 4096


class _SingleLineFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).strip().replace("\n", " | ")


def log_to_stderr(*, requests: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_SingleLineFormatter("%(asctime)s %(levelname)s %(message)s"))
    # Libraries log only warnings, since uvicorn would otherwise log whole URLs.
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("fifteentwo").setLevel(logging.DEBUG if requests else logging.INFO)


def build_config(app: ASGIApp, timeouts: Timeouts, proxies: Sequence[str] = ()) -> uvicorn.Config:
    """Configure uvicorn to serve `app` within `timeouts`, trusting forwarded headers from `proxies`."""
    # websockets reads this when uvicorn imports it. Its default would refuse a Cookie header over 8 KB.
    os.environ["WEBSOCKETS_MAX_LINE_LENGTH"] = str(MAX_HEADER_BYTES)
    http_protocol: Any = partial(LimitedConnection, import_from_string(HTTP_PROTOCOLS["httptools"]), timeouts)
    return uvicorn.Config(
        track_requests(app),
        loop=EVENT_LOOP,
        http=http_protocol,
        ws="websockets-sansio",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=BACKLOG,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_keep_alive=ceil(timeouts.headers),
        timeout_graceful_shutdown=2,
    )


def run_server(
    listener: socket.socket, database: Database, address: ServerAddress, proxies: Sequence[str]
) -> None:
    timeouts = Timeouts()
    config = build_config(create_app(database, address), timeouts, proxies)
    _raise_open_file_limit()
    if sys.platform == "linux":
        # Closing a connection waits for its last bytes to be taken, which a stalled one never does.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(2000 * timeouts.websocket_write))
    # A commit or a search asks for the GIL many times, and would wait 5 ms for a busy event loop each time.
    sys.setswitchinterval(0.0005)
    uvicorn.Server(config).run([listener])


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports an unlimited hard limit, but rejects more than this.
        target_limit = 10_240 if sys.platform == "darwin" else 65_536
        if soft_limit < target_limit:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(target_limit, hard_limit), hard_limit))
