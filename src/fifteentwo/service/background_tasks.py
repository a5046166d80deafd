"""The asyncio tasks that run beside a server's requests. They are lost in a crash, unlike jobs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from fifteentwo.errors import NotFoundError
from fifteentwo.store.errors import DamagedGameError, UnavailableError

_RETRY_DELAY_SECONDS = 1

logger = logging.getLogger(__name__)


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, coroutine: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._on_task_done)

    def start_with_retries(self, action: Callable[[], Awaitable[object]]) -> None:
        """Run `action` once, retrying for as long as the database is unavailable."""

        async def retry_action() -> None:
            while True:
                with suppress(UnavailableError):
                    with suppress(NotFoundError, DamagedGameError):
                        await action()
                    return
                await asyncio.sleep(_RETRY_DELAY_SECONDS)

        self.start(retry_action())

    def start_periodic(
        self, interval_seconds: float, action: Callable[[], Awaitable[object]], *, immediately: bool = False
    ) -> None:
        """Run `action` every `interval_seconds`, and also now if `immediately`. An error does not stop it."""

        async def run_forever() -> None:
            await asyncio.sleep(0 if immediately else interval_seconds)
            while True:
                try:
                    with suppress(UnavailableError):
                        await action()
                except Exception:
                    logger.exception("A periodic task failed")
                await asyncio.sleep(interval_seconds)

        self.start(run_forever())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _on_task_done(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("A background task failed", exc_info=error)
