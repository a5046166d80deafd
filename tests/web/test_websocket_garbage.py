"""A dropped WebSocket leaves a reference cycle, which only `run_collector` can free."""

import asyncio
import gc
import socket
import subprocess
import sys
from contextlib import AsyncExitStack

import uvicorn
from websockets.server import ServerProtocol

from fifteentwo.service import garbage_collection
from fifteentwo.web.connection_limits import Timeouts
from fifteentwo.web.server import build_config

BATCH_SIZE = 100
MAX_BATCH_COUNT = 200
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" + b"Padding: abc\r\n" * 100 + b"\r\n"
)


async def accept_websocket(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await receive()


async def drop_websockets(address):
    """Open `BATCH_SIZE` WebSockets and close them abruptly."""
    async with AsyncExitStack() as stack:
        for _ in range(BATCH_SIZE):
            reader, writer = await asyncio.open_connection(*address)
            stack.callback(writer.close)
            writer.write(HANDSHAKE)
            assert (await reader.readline()).startswith(b"HTTP/1.1 101 ")


async def count_parsers_by_batch():
    """Drop batches of WebSockets until the count of live parsers falls, and return each batch's count."""
    config = build_config(accept_websocket, Timeouts())
    config.lifespan = "off"
    server, counts = uvicorn.Server(config), [0]
    listener = socket.create_server(("127.0.0.1", 0))
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(server.serve([listener]))
        collector = tasks.create_task(garbage_collection.run_collector(()))
        while len(counts) <= MAX_BATCH_COUNT and counts[-1] == max(counts):
            await drop_websockets(listener.getsockname())
            counts.append(sum(type(instance) is ServerProtocol for instance in gc.get_objects()))
        collector.cancel()
        server.should_exit = True
    return counts


def test_collect_frees_dropped_websockets_when_heap_grows():
    # A new process, because the threshold is relative to the heap's size at startup.
    output = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=True).stdout
    counts = list(map(int, output.split()))
    assert counts[-1] < max(counts) < BATCH_SIZE * MAX_BATCH_COUNT


if __name__ == "__main__":
    garbage_collection._CHECK_INTERVAL_SECONDS = 0.01
    print(*asyncio.run(count_parsers_by_batch()))
