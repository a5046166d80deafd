"""Running a server's reads and write transactions on the calling thread, for each kind of database."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from secrets import randbits
from time import sleep
from typing import Any, cast

from sqlalchemy import URL, Connection, Engine, event, text
from sqlalchemy.exc import DBAPIError

from fifteentwo.store.attempt import Attempt, attach_connection
from fifteentwo.store.connect import build_engine, connect_sqlite, translate_errors
from fifteentwo.store.errors import UnavailableError
from fifteentwo.store.wal import get_next_commit_number

READER_COUNT = 4
QUERY_TIMEOUT_SECONDS = 5

_WRITER_LOCK_TIMEOUT_MS = 10
"""Short, because every write in the queue waits as long as the current transaction does."""
_COMMIT = "SET LOCAL lock_timeout = '1s'; COMMIT"
"""NOTIFY makes a commit wait for a cluster-wide lock, which other commits hold during their fsync."""
_LOCK_SQLSTATES = ("55P03", "40P01")
"""lock_not_available and deadlock_detected."""
_TERMINATE_SESSION = text(
    "SELECT count(pg_terminate_backend(pid)) FROM pg_locks"
    " WHERE locktype = 'advisory' AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = :key"
)

type Query[Result] = Callable[[Connection], Result]


class LockTimeoutError(UnavailableError):
    """Another PostgreSQL session holds a lock that the transaction needs. It was rolled back."""


class UnknownOutcomeError(UnavailableError):
    """A commit began and was not confirmed. Later reads wait until its outcome is final."""


class TransactionRunner:
    def __init__(self, url: URL, writer_count: int) -> None:
        """Pool `writer_count` connections to `url` for writes, and `READER_COUNT` for reads."""
        self._write_engine = build_engine(url, pool_size=writer_count)
        self._read_engine = build_engine(url, pool_size=READER_COUNT, isolation_level="AUTOCOMMIT")

    def close(self) -> None:
        self._read_engine.dispose()
        self._write_engine.dispose()

    def read[Result](self, query: Query[Result], attempt: Attempt) -> Result:
        """Run `query` in autocommit mode, until `attempt` is aborted."""

        def run_query(connection: Connection) -> Result:
            self._resolve_unconfirmed_commits(connection, attempt)
            return query(connection)

        return _run_with_reconnect(self._read_engine, run_query, attempt)

    def write[Result](self, query: Query[Result], attempt: Attempt) -> Result:
        """Run `query` in a transaction, and commit it unless `attempt` has been aborted."""

        def run_transaction(connection: Connection) -> Result:
            with connection.begin():
                result = query(connection)
                attempt.begin_commit()
                self._commit(connection)
            return result

        return _run_with_reconnect(self._write_engine, run_transaction, attempt)

    def _commit(self, connection: Connection) -> None:
        raise NotImplementedError

    def _resolve_unconfirmed_commits(self, connection: Connection, attempt: Attempt) -> None:
        """Return once no commit that raised an error can still take effect."""


class SqliteRunner(TransactionRunner):
    def __init__(self, url: URL, file: Path) -> None:
        super().__init__(url, writer_count=1)
        with closing(connect_sqlite(file)) as connection:
            (self._commit_number,) = connection.execute("PRAGMA user_version").fetchone()

    def _commit(self, connection: Connection) -> None:
        """Record the commit's number in the file header, which identifies the WAL: see `wal`."""
        if cast(sqlite3.Connection, connection.connection.dbapi_connection).in_transaction:
            commit_number = get_next_commit_number(self._commit_number)
            connection.exec_driver_sql(f"PRAGMA user_version={commit_number}")
            connection.exec_driver_sql("COMMIT")
            self._commit_number = commit_number


class PostgresRunner(TransactionRunner):
    def __init__(self, url: URL) -> None:
        super().__init__(url, writer_count=2)
        self._unconfirmed_session_keys: set[int] = set()
        for engine in (self._read_engine, self._write_engine):
            event.listen(engine, "connect", attach_connection, insert=True)
            event.listen(engine, "connect", _set_session_timeouts)
            event.listen(engine, "checkout", attach_connection)
        event.listen(self._write_engine, "connect", _configure_writer_session)

    def _commit(self, connection: Connection) -> None:
        session_key = connection.info["session_key"]
        try:
            connection.exec_driver_sql(_COMMIT)
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
            self._unconfirmed_session_keys.add(session_key)
            raise UnknownOutcomeError("the connection was lost during a commit") from None

    def _resolve_unconfirmed_commits(self, connection: Connection, attempt: Attempt) -> None:
        # A session releases its advisory lock only after its transaction has committed or rolled back.
        for session_key in self._unconfirmed_session_keys.copy():
            while connection.scalar(_TERMINATE_SESSION, {"key": session_key}):
                attempt.raise_if_aborted()
                sleep(0.01)
            self._unconfirmed_session_keys.discard(session_key)


def _set_session_timeouts(connection: Any, _: object) -> None:
    """Have PostgreSQL release the locks of a session whose client has timed out or is frozen."""
    connection.execute(
        f"SET statement_timeout = '{QUERY_TIMEOUT_SECONDS}s';"
        f"SET idle_in_transaction_session_timeout = '{2 * QUERY_TIMEOUT_SECONDS}s'"
    )
    connection.commit()


def _configure_writer_session(connection: Any, pool_entry: Any) -> None:
    """Hold an advisory lock on a random key, which identifies the session as a reusable pid cannot."""
    key = pool_entry.info["session_key"] = randbits(63)
    connection.execute(f"SELECT pg_advisory_lock({key}); SET lock_timeout = {_WRITER_LOCK_TIMEOUT_MS}")
    connection.commit()


def _run_with_reconnect[Result](engine: Engine, query: Query[Result], attempt: Attempt) -> Result:
    """Run `query`, and once more if its pooled connection had been closed before any commit began."""
    with attempt.activate(), translate_errors():
        try:
            return _run_query(engine, query, attempt)
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
        # SQLAlchemy has now invalidated every connection in the pool.
        return _run_query(engine, query, attempt)


def _run_query[Result](engine: Engine, query: Query[Result], attempt: Attempt) -> Result:
    attempt.raise_if_aborted()
    try:
        with engine.connect() as connection:
            return query(connection)
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) in _LOCK_SQLSTATES:
            raise LockTimeoutError(" ".join(str(error.orig).split())) from None
        raise
