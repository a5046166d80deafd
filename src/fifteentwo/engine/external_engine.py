"""A client for an engine that runs as a subprocess and implements the engine protocol."""

import json
import shlex
import subprocess
import sys
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

from fifteentwo.engine.protocol import ProtocolError, build_request, parse_response
from fifteentwo.rules import Cards, View

RESPONSE_TIMEOUT_SECONDS = 120
"""Long enough to include the engine's start-up."""
_EXIT_TIMEOUT_SECONDS = 5
_MAX_LINE_BYTES = 1 << 16


class ExternalEngine:
    """An arena player that runs `command`, and waits up to `timeout` seconds for each response."""

    def __init__(self, command: str, timeout: float = RESPONSE_TIMEOUT_SECONDS) -> None:
        self._command, self._timeout = command, timeout
        try:
            arguments = command if sys.platform == "win32" else shlex.split(command) or [""]
            self._process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError, ValueError:
            raise ProtocolError(
                f"{command!r} is neither a built-in player nor a command that starts."
            ) from None
        self._lines = Queue[bytes](1)
        Thread(target=self._read_lines, daemon=True).start()

    def _read_lines(self) -> None:
        """Copy stdout to the queue, then `b""`. A thread is the only portable way to time out on a pipe."""
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(_MAX_LINE_BYTES):
                self._lines.put(line)
        self._lines.put(b"")

    def __call__(self, view: View) -> Cards:
        """Return the engine's move in `view`. Raise `ProtocolError` if it is illegal, malformed or late."""
        assert self._process.stdin
        request, line = json.dumps(build_request(view)), b""
        try:
            with suppress(OSError, ValueError, RecursionError):
                self._process.stdin.write(request.encode() + b"\n")
                self._process.stdin.flush()
                line = self._lines.get(timeout=self._timeout)
                cards = parse_response(line)["cards"]
                if any(sorted(cards) == sorted(move.cards) for move in view.legal):
                    return cards
        except Empty:
            raise ProtocolError(
                f"{self._command!r} gave no answer in {self._timeout:g} s. Does it flush each line?"
            ) from None
        response = repr(line.decode(errors="replace").strip()[:80]) if line else "nothing"
        raise ProtocolError(f"{self._command!r} answered {response} to {request}")

    def close(self) -> None:
        """Close the engine's stdin, and kill it if it has not exited within `_EXIT_TIMEOUT_SECONDS`."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_TIMEOUT_SECONDS)
        self._process.kill()
        self._process.wait()
