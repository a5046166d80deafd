"""A real server process, which a test or a benchmark can kill and restart."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
import psutil

TIMEOUT_SECONDS = 120


def wait_until(predicate: Callable[[], Any], timeout: float = TIMEOUT_SECONDS) -> Any:
    """Poll `predicate` for up to `timeout` seconds, and return its first truthy result."""
    deadline = time.monotonic() + timeout
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"{predicate!r} was still false after timeout={timeout} s"
        time.sleep(0.02)
    return result


def run_fifteentwo(*args: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "fifteentwo", *map(str, args)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS, check=False
    )


class Server:
    """A `fifteentwo serve` process. `{port}` in `args` is replaced by a port allocated in advance."""

    def __init__(
        self, data_directory: Path, *args: str, port: int = 0, env: dict[str, str] | None = None
    ) -> None:
        self.data_directory, self.port, self.env = data_directory, port, env or {}
        if any("{port}" in arg for arg in args):
            self.port = port or find_free_port()
        self.args = [arg.replace("{port}", str(self.port)) for arg in args]
        data_directory.mkdir(parents=True, exist_ok=True)
        self.log_path = data_directory / f"server-{time.monotonic_ns()}.log"
        self.log_path.touch()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return self.log_path.read_text(encoding="utf-8")

    def launch(self) -> Server:
        """Spawn the process without waiting for it to listen."""
        self._log_offset = len(self.log)
        command = [
            sys.executable,
            "-m",
            "fifteentwo",
            "serve",
            f"--port={self.port}",
            f"--data={self.data_directory}",
        ]
        with self.log_path.open("ab") as log_file:
            self.process = subprocess.Popen(
                [*command, *self.args], stdout=log_file, stderr=log_file, env=os.environ | self.env
            )
        return self

    def wait_until_ready(self) -> Server:
        def find_startup_line() -> re.Match[str] | None:
            assert self.process.poll() is None, self.log
            return re.search(r"is at http://\S+:(\d+)\n", self.log[self._log_offset :])

        self.port = int(wait_until(find_startup_line)[1])
        httpx.get(
            f"{self.url}/healthz", timeout=TIMEOUT_SECONDS, trust_env=False, verify=False
        ).raise_for_status()
        return self

    def start(self) -> Server:
        """Launch and wait until ready, reusing the port and data of any previous run."""
        return self.launch().wait_until_ready()

    def kill(self) -> None:
        """Send SIGKILL to the process and its children, such as the JIT compiler."""
        children = psutil.Process(self.process.pid).children() if self.process.poll() is None else []
        self.process.kill()
        self.process.wait()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(TIMEOUT_SECONDS)

    def restart(self) -> None:
        self.kill()
        self.start()


def find_free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
