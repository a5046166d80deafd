"""uvicorn in a thread of the test's own process, for tests that set timeouts or inspect the heap."""

import socket
from contextlib import contextmanager
from threading import Thread

import uvicorn


@contextmanager
def serve_in_thread(config):
    """Serve `config` on a loopback port, and yield its address."""
    config.lifespan = "off"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(config)
        thread = Thread(target=server.run, args=[[listener]])
        address = listener.getsockname()
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
