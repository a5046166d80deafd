"""One run of a query on a worker thread, which the event loop can abort."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock
from typing import Any

from fifteentwo.store.errors import UnavailableError


class QueryTimeoutError(UnavailableError):
    """The query passed its deadline before any commit began, so it has changed nothing."""

    def __init__(self) -> None:
        super().__init__("the query timed out")


class Attempt:
    """Orders `abort` and `begin_commit`: an attempt that is aborted first never commits."""

    def __init__(self) -> None:
        self.is_aborted = False
        self.is_committing = False
        self._lock = Lock()
        self._socket: socket.socket | None = None

    @contextmanager
    def activate(self) -> Iterator[None]:
        """Be the attempt to which `attach_connection` attaches this thread's connections."""
        token = _active_attempt.set(self)
        try:
            yield
        finally:
            _active_attempt.reset(token)
            with self._lock:
                self._close_socket()

    def attach_socket(self, descriptor: int) -> None:
        """Have `abort` shut down the socket `descriptor`."""
        with self._lock:
            self._close_socket()
            # A duplicate, because the driver may close `descriptor` and the system may then reuse it.
            self._socket = socket.socket(fileno=socket.dup(descriptor))
            if self.is_aborted:
                self._shutdown_socket()

    def raise_if_aborted(self) -> None:
        if self.is_aborted:
            raise QueryTimeoutError

    def begin_commit(self) -> None:
        """Raise `QueryTimeoutError` if the transaction must be rolled back instead."""
        with self._lock:
            self.raise_if_aborted()
            self.is_committing = True

    def abort(self) -> None:
        """Forbid a commit that has not begun, and unblock a thread that is waiting for PostgreSQL."""
        with self._lock:
            self.is_aborted = True
            self._shutdown_socket()

    def _shutdown_socket(self) -> None:
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _close_socket(self) -> None:
        if self._socket:
            self._socket.close()
            self._socket = None


_active_attempt = ContextVar[Attempt]("active_attempt")


def attach_connection(connection: Any, *_: object) -> None:
    """Pool event listener: let the active attempt abort the psycopg `connection`."""
    _active_attempt.get().attach_socket(connection.fileno())
