"""An event loop for Windows whose listening socket survives a connection that is reset during accept.

asyncio's proactor closes the listener after any `OSError` from accepting, and the process then runs on
without serving. Its selector loop does not, but on Windows is limited to 512 sockets.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from itertools import count

MAX_IMMEDIATE_RETRIES = 100
"""Consecutive failures to accept after which the cause is taken to be the server's, not a client's."""
RETRY_DELAY = 0.1

logger = logging.getLogger(__name__)


class AcceptLoop:
    """Accepts connections on `listener` until closed. Stands in for an `asyncio.Server`."""

    def __init__(self, listener: socket.socket, protocol_factory: Callable[[], asyncio.Protocol]) -> None:
        self._listener, self._protocol_factory = listener, protocol_factory
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._accept_connections())

    def close(self) -> None:
        self._task.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._task])

    async def _accept_connections(self) -> None:
        while True:
            for failure_count in count(1):
                try:
                    await self._accept_connection()
                    break
                except Exception as error:
                    if failure_count == MAX_IMMEDIATE_RETRIES:
                        logger.error("Cannot accept connections, and will keep trying: %s", error)
                await asyncio.sleep(0 if failure_count < MAX_IMMEDIATE_RETRIES else RETRY_DELAY)

    async def _accept_connection(self) -> None:
        connection, _ = await self._loop.sock_accept(self._listener)
        try:
            await self._loop.connect_accepted_socket(self._protocol_factory, connection)
        except Exception:
            connection.close()
            raise


class AcceptLoopMixin:
    """Replaces an event loop's `create_server`, for a socket that is already bound and has no TLS."""

    async def create_server(
        self,
        protocol_factory: Callable[[], asyncio.Protocol],
        *,
        sock: socket.socket,
        ssl: None,
        backlog: int,
    ) -> AcceptLoop:
        sock.setblocking(False)
        sock.listen(backlog)
        return AcceptLoop(sock, protocol_factory)


if sys.platform == "win32":

    class WindowsEventLoop(AcceptLoopMixin, asyncio.ProactorEventLoop):  # type: ignore[misc]
        pass

    EVENT_LOOP = f"{__name__}:WindowsEventLoop"
else:
    EVENT_LOOP = "auto"
    """The value for uvicorn's `loop` option."""
