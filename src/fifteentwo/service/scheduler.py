"""Running durable jobs: at least once each, and on one server at a time."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress

from fifteentwo.errors import NotFoundError
from fifteentwo.service.clock import Clock
from fifteentwo.service.event_bus import EventBus, JobScheduled
from fifteentwo.store import jobs
from fifteentwo.store.database import Database
from fifteentwo.store.errors import DamagedGameError, UnavailableError
from fifteentwo.store.jobs import JobKind

LEASE_SECONDS = 30
"""A job that has not finished this long after it began is due again, so a crash only delays it."""
_POLL_SECONDS = 1
"""How soon a worker notices a job that another server scheduled, or that has become due."""

type JobHandler = Callable[[str], Awaitable[None]]
"""Takes the game's id. It must be idempotent."""

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, database: Database, bus: EventBus, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._wakeups = defaultdict[JobKind, asyncio.Event](asyncio.Event)
        bus.subscribe(JobScheduled, lambda event: self._wakeups[event.kind].set())

    async def run_worker(
        self, kind: JobKind, handler: JobHandler, wait_until_ready: Callable[[], Awaitable[None]]
    ) -> None:
        """Run the jobs of `kind` one at a time, awaiting `wait_until_ready` before each, until cancelled."""
        wakeup = self._wakeups[kind]
        while True:
            await wait_until_ready()
            wakeup.clear()
            with suppress(UnavailableError):
                if await self.run_next_job(kind, handler):
                    continue
            with suppress(TimeoutError):
                await asyncio.wait_for(wakeup.wait(), _POLL_SECONDS)

    async def run_next_job(self, kind: JobKind, handler: JobHandler) -> bool:
        """Lease the earliest due job of `kind` and pass it to `handler`. Return whether any was due."""
        if not (job := await self._database.read(jobs.find_due_job, kind, self._clock())):
            return False
        if leased_job := await self._database.write(jobs.update_due_time, job, self._clock() + LEASE_SECONDS):
            try:
                # Repeating the job cannot help a game that is deleted or damaged.
                with suppress(NotFoundError, DamagedGameError):
                    await handler(job.game_id)
            except UnavailableError:
                raise
            except Exception:
                logger.exception("Job %s of game %s failed, and will be retried", kind, job.game_id)
            else:
                await self._database.write(jobs.delete_job, leased_job)
        return True
