"""Queries that arrive together share one batch: one call on a worker thread, and one transaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from sqlalchemy import Connection

from fifteentwo.store.attempt import QueryTimeoutError
from fifteentwo.store.errors import UnavailableError
from fifteentwo.store.transactions import QUERY_TIMEOUT_SECONDS, LockTimeoutError, Query

_DELAY_PER_JOB, _MAX_DELAY = 0.001, 0.008
"""Delay before the next batch: 1 ms × (previous batch size − 1), at most 8 ms."""
_LOCK_RETRY_DELAYS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 0.7, 0.7)
"""Seconds before each retry of a job that needs a locked row."""

type BatchExecutor = Callable[[Query[Any], float], Awaitable[Any]]
"""Runs a query on a worker thread, given its deadline in `monotonic` seconds."""

logger = logging.getLogger(__name__)


class _Job(NamedTuple):
    query: Callable[..., Any]
    row: Any
    """If not None, `query` takes a list of all such rows, and returns None or a result for each."""
    deadline: float
    future: asyncio.Future[Any]


class QueryBatcher:
    def __init__(self, execute: BatchExecutor, execute_retry: BatchExecutor) -> None:
        """Run batches by `execute`. A job that needs a locked row is retried alone, by `execute_retry`."""
        self._execute, self._execute_retry = execute, execute_retry
        self._queue: list[_Job] = []
        self._drain_task: asyncio.Task[None] | None = None
        self._retry_tasks: set[asyncio.Task[None]] = set()

    def submit(self, query: Callable[..., Any], row: object = None) -> asyncio.Future[Any]:
        """Queue `query`, to be called with a connection and, if `row` is given, a list of rows."""
        loop = asyncio.get_running_loop()
        self._queue.append(job := _Job(query, row, monotonic() + QUERY_TIMEOUT_SECONDS, loop.create_future()))
        self._drain_task = self._drain_task or loop.create_task(self._drain_queue())
        return job.future

    async def _drain_queue(self) -> None:
        try:
            while self._queue:
                jobs, self._queue = self._queue, []
                await self._run_batch(jobs)
                await asyncio.sleep(min(_DELAY_PER_JOB * (len(jobs) - 1), _MAX_DELAY))
        finally:
            self._drain_task = None

    async def _run_batch(self, jobs: list[_Job]) -> None:
        """Complete `jobs`, which are in deadline order. One job's error does not fail the others."""
        while jobs := [job for job in jobs if not job.future.done()]:
            try:
                _set_results(jobs, await self._execute(partial(_run_queries, jobs), jobs[0].deadline))
            except QueryTimeoutError as error:
                cutoff = max(jobs[0].deadline, monotonic())
                _set_errors([job for job in jobs if job.deadline <= cutoff], error)
            except Exception as error:
                is_locked = isinstance(error, LockTimeoutError)
                if len(jobs) > 1 and (is_locked or not isinstance(error, UnavailableError)):
                    await self._run_batch(jobs[: len(jobs) // 2])
                    await self._run_batch(jobs[len(jobs) // 2 :])
                elif is_locked:
                    task = asyncio.create_task(self._retry_locked_job(jobs[0], error))
                    self._retry_tasks.add(task)
                    task.add_done_callback(self._retry_tasks.discard)
                else:
                    _set_errors(jobs, error)
                return

    async def _retry_locked_job(self, job: _Job, last_error: Exception) -> None:
        for delay in _LOCK_RETRY_DELAYS:
            await asyncio.sleep(delay)
            if job.future.done():
                return
            try:
                _set_results([job], await self._execute_retry(partial(_run_queries, [job]), job.deadline))
                return
            except (LockTimeoutError, QueryTimeoutError) as error:
                last_error = error
            except Exception as error:
                _set_errors([job], error)
                return
        logger.warning("A query failed because another database session holds a lock: %s", last_error)
        _set_errors([job], last_error)


def _run_queries(jobs: list[_Job], connection: Connection) -> dict[asyncio.Future[Any], Any]:
    results, jobs_by_query = {}, dict[Callable[..., Any], list[_Job]]()
    for job in jobs:
        if job.row is None:
            results[job.future] = job.query(connection)
        else:
            jobs_by_query.setdefault(job.query, []).append(job)
    for query, row_jobs in jobs_by_query.items():
        if row_results := query(connection, [job.row for job in row_jobs]):
            results.update(zip([job.future for job in row_jobs], row_results, strict=True))
    return results


def _set_results(jobs: Sequence[_Job], results: dict[asyncio.Future[Any], Any]) -> None:
    for job in jobs:
        if not job.future.done():
            job.future.set_result(results.get(job.future))


def _set_errors(jobs: Sequence[_Job], error: Exception) -> None:
    for job in jobs:
        if not job.future.done():
            job.future.set_exception(error)
