"""Loading the engine, and running it on worker threads."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Thread
from time import monotonic

from fifteentwo import engine
from fifteentwo.engine import EngineUnavailableError, Level
from fifteentwo.rules import Cards, View

_MIN_RETRY_DELAY, _MAX_RETRY_DELAY = 1, 300
_RETRY_DELAY_FACTOR = 10
"""Seconds before the next attempt to load the engine, for each second that the failed attempt took."""

logger = logging.getLogger(__name__)


class EngineExecutor:
    def __init__(self) -> None:
        self._loaded, self._first_attempt = Future[None](), Future[None]()
        self._load_error: str | None = None
        self._stopped = Event()
        # Separate threads, so that no queue of hints or reviews delays a move.
        self._move_executor = ThreadPoolExecutor(4, "engine-move")
        self._advice_executor = ThreadPoolExecutor(1, "engine-advice")
        self._review_executor = ThreadPoolExecutor(1, "engine-review")

    @property
    def is_loaded(self) -> bool:
        return self._loaded.done()

    def start(self) -> None:
        # A running future cannot be cancelled by one of its waiters.
        self._loaded.set_running_or_notify_cancel()
        self._first_attempt.set_running_or_notify_cancel()
        # A daemon, so that stopping the server need not wait for the compiler.
        Thread(target=self._load_engine, name="warm-up", daemon=True).start()

    def _load_engine(self) -> None:
        """Retry until the engine loads or `stop` is called. Log each change of cause, and the recovery."""
        while not self._stopped.is_set():
            start_time = monotonic()
            try:
                engine.warm_up()
            except EngineUnavailableError as error:
                if str(error) != self._load_error:
                    logger.error("Hard, hints and reviews are unavailable. %s", error)
                self._load_error = str(error)
            else:
                if self._load_error:
                    logger.info("Hard, hints and reviews are available again.")
                self._load_error = None
                self._loaded.set_result(None)
                return
            finally:
                if not self._first_attempt.done():
                    self._first_attempt.set_result(None)
            delay = _RETRY_DELAY_FACTOR * (monotonic() - start_time)
            self._stopped.wait(min(max(delay, _MIN_RETRY_DELAY), _MAX_RETRY_DELAY))

    def check_health(self) -> None:
        """Raise `EngineUnavailableError` if the last attempt to load the engine failed."""
        if message := self._load_error:
            raise EngineUnavailableError(message)

    def stop(self) -> None:
        self._stopped.set()
        for executor in (self._move_executor, self._advice_executor, self._review_executor):
            executor.shutdown(wait=False, cancel_futures=True)

    async def wait_until_loaded(self) -> None:
        """Wait until the engine has loaded, however many attempts that takes."""
        if not self.is_loaded:
            await asyncio.wrap_future(self._loaded)

    async def _require_engine(self) -> None:
        """Wait for the first attempt to load the engine, then raise as `check_health` does."""
        if not self._first_attempt.done():
            await asyncio.wrap_future(self._first_attempt)
        self.check_health()

    async def run_advice[Result](self, function: Callable[[], Result]) -> Result:
        await self._require_engine()
        return await asyncio.wrap_future(self._advice_executor.submit(function))

    async def run_review[Result](self, function: Callable[[], Result]) -> Result:
        await self._require_engine()
        return await asyncio.wrap_future(self._review_executor.submit(function))

    async def choose_cards(self, view: View, level: Level) -> Cards:
        return await asyncio.get_running_loop().run_in_executor(
            self._move_executor, engine.choose, view, level
        )
