"""Running queries off the event loop, with writes that arrive together sharing one commit."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, Concatenate

from sqlalchemy import URL, Connection

from fifteentwo.store.attempt import Attempt, QueryTimeoutError
from fifteentwo.store.batcher import QueryBatcher
from fifteentwo.store.connect import get_sqlite_path, open_engine
from fifteentwo.store.erasure import run_vacuum_once, truncate_wal
from fifteentwo.store.errors import UnavailableError
from fifteentwo.store.file_lock import claim_file
from fifteentwo.store.migrate import migrate_database
from fifteentwo.store.transactions import (
    QUERY_TIMEOUT_SECONDS,
    READER_COUNT,
    LockTimeoutError,
    PostgresRunner,
    Query,
    SqliteRunner,
    UnknownOutcomeError,
)
from fifteentwo.store.wal import advance_commit_number

_PURGE_RETRY_SECONDS = 1
_COMMIT_GRACE_SECONDS = 1
"""Extra time for a commit that is in progress at its deadline."""

logger = logging.getLogger(__name__)


class Database:
    def __init__(self, url: URL) -> None:
        """Open and migrate. Raises `StoreError`, having changed nothing, if that cannot be done."""
        self.url = url
        file = get_sqlite_path(url)
        self.is_shared = file is None
        """Whether other servers may be writing too."""
        self.is_failing = False
        """Whether the last commit failed because the database was unavailable."""
        self.listener_connected = asyncio.Event()
        """Set while `pubsub.listen_for_messages` is connected."""
        self.on_unknown_outcome: Callable[[], None] = lambda: None
        """Called when a write that was reported as failed may have committed."""
        self._purge_task: asyncio.Task[None] | None = None
        self._running_writes: set[Future[Any]] = set()
        self._unconfirmed_writes: set[Future[Any]] = set()
        """Writes that may commit although their callers have stopped waiting. Reads wait for them."""
        with ExitStack() as stack:
            if file:
                stack.enter_context(claim_file(file))
            with open_engine(url, action="open") as engine:
                migrate_database(engine)
                if file:
                    run_vacuum_once(file)
                    advance_commit_number(file)
                    truncate_wal(file)
                    stack.callback(_run_final_checkpoint, file)
                runner = SqliteRunner(url, file) if file else PostgresRunner(url)
            self._runner = stack.enter_context(closing(runner))
            self._writer = stack.enter_context(ThreadPoolExecutor(1, "writer"))
            retry_writer = stack.enter_context(ThreadPoolExecutor(1, "retry-writer"))
            self._readers = stack.enter_context(ThreadPoolExecutor(READER_COUNT, "reader"))
            self.close = stack.pop_all().close
        self._writes = QueryBatcher(
            partial(self._execute_write, self._writer), partial(self._execute_write, retry_writer)
        )
        self._row_reads = QueryBatcher(self._execute_read, self._execute_read)

    async def read[**Arguments, Result](
        self,
        query: Callable[Concatenate[Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Run `query`. It sees the final outcome of every write that has returned or raised."""
        deadline = monotonic() + QUERY_TIMEOUT_SECONDS
        return await self._execute_read(lambda connection: query(connection, *args, **kwargs), deadline)

    async def read_row[Row, Result](
        self, query: Callable[[Connection, list[Row]], Sequence[Result]], row: Row
    ) -> Result:
        """As `read`, for a query that takes many rows at once, and returns a result for each."""
        result: Result = await self._row_reads.submit(query, row)
        return result

    async def write[**Arguments, Result](
        self,
        query: Callable[Concatenate[Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Run `query` atomically, and return once it is durable. It may be rolled back and run again.

        After any error but `UnknownOutcomeError`, the write has not committed and never will.
        """
        result: Result = await self._submit_write(lambda connection: query(connection, *args, **kwargs))
        return result

    async def write_row[Row, Result](
        self, query: Callable[[Connection, list[Row]], Sequence[Result] | None], row: Row
    ) -> Result:
        """As `write`, for a query that takes many rows at once, and returns None or a result for each."""
        result: Result = await self._submit_write(query, row)
        return result

    async def purge_deleted_data(self) -> None:
        """Remove deleted rows from SQLite's WAL. Does nothing on PostgreSQL.

        If a reader or a full disk prevents that, return anyway and retry in the background.
        """
        if (
            (file := get_sqlite_path(self.url))
            and not await self._truncate_wal(file)
            and not self._purge_task
        ):
            self._purge_task = asyncio.create_task(self._retry_purge(file))

    async def _retry_purge(self, file: Path) -> None:
        try:
            while True:
                await asyncio.sleep(_PURGE_RETRY_SECONDS)
                if await self._truncate_wal(file):
                    return
        finally:
            self._purge_task = None

    async def _truncate_wal(self, file: Path) -> bool:
        return await asyncio.get_running_loop().run_in_executor(self._writer, truncate_wal, file)

    async def _submit_write(self, query: Callable[..., Any], row: object = None) -> Any:
        try:
            return await self._writes.submit(query, row)
        except asyncio.CancelledError:
            self._unconfirmed_writes |= self._running_writes
            raise

    async def _execute_read[Result](self, query: Query[Result], deadline: float) -> Result:
        self._unconfirmed_writes = {write for write in self._unconfirmed_writes if not write.done()}
        unconfirmed_writes, attempt = tuple(self._unconfirmed_writes), Attempt()

        def run_read() -> Result:
            if unconfirmed_writes and wait(unconfirmed_writes, deadline - monotonic()).not_done:
                raise QueryTimeoutError
            return self._runner.read(query, attempt)

        return await _wait_for_attempt(attempt, self._readers.submit(run_read), deadline)

    async def _execute_write[Result](
        self, executor: ThreadPoolExecutor, query: Query[Result], deadline: float
    ) -> Result:
        if deadline <= monotonic():
            raise QueryTimeoutError
        attempt = Attempt()
        future = executor.submit(self._runner.write, query, attempt)
        self._running_writes.add(future)
        try:
            result = await _wait_for_attempt(attempt, future, deadline)
        except LockTimeoutError:
            raise
        except UnavailableError as error:
            self._set_failing(error)
            if isinstance(error, UnknownOutcomeError):
                self._unconfirmed_writes.add(future)
                self.on_unknown_outcome()
            raise
        finally:
            self._running_writes.discard(future)
        self._set_failing(None)
        return result

    def _set_failing(self, error: UnavailableError | None) -> None:
        if error and not self.is_failing:
            logger.error("The database cannot be written: %s", error)
        elif self.is_failing and not error:
            logger.info("The database can be written again")
        self.is_failing = error is not None


async def _wait_for_attempt[Result](attempt: Attempt, future: Future[Result], deadline: float) -> Result:
    """Return the result of `future`, or abort its `attempt` at `deadline`."""
    loop, waiter = asyncio.get_running_loop(), asyncio.wrap_future(future)

    def abort_attempt() -> None:
        if not future.done():
            attempt.abort()
            waiter.cancel()

    def expire_attempt() -> None:
        if attempt.is_committing:
            loop.call_later(_COMMIT_GRACE_SECONDS, abort_attempt)
        else:
            abort_attempt()

    timer = loop.call_later(deadline - monotonic(), expire_attempt)
    try:
        return await waiter
    except asyncio.CancelledError:
        task = asyncio.current_task()
        if task and task.cancelling():
            attempt.abort()
            raise
        if attempt.is_committing:
            raise UnknownOutcomeError("the commit timed out") from None
        raise QueryTimeoutError from None
    finally:
        timer.cancel()


def _run_final_checkpoint(file: Path) -> None:
    if not truncate_wal(file):
        logger.warning("Checkpoint failed: keep %s-wal with the database, as it may hold commits", file)
