"""Wiring: constructs one server's services, and starts and stops their background work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import time

from fifteentwo.config import RETENTION_SWEEP_INTERVAL_SECONDS
from fifteentwo.service.accounts import Accounts, add_missing_skeletons
from fifteentwo.service.advice import Advice
from fifteentwo.service.authentication import Authenticator
from fifteentwo.service.background_tasks import BackgroundTasks
from fifteentwo.service.clock import Clock
from fifteentwo.service.command_executor import CommandExecutor
from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.service.event_bus import EventBus
from fifteentwo.service.game_creation import GameCreation
from fifteentwo.service.game_lists import GameLists
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.game_views import GameViews
from fifteentwo.service.garbage_collection import run_collector
from fifteentwo.service.invitations import Invitations
from fifteentwo.service.player_deletion import PlayerDeletion
from fifteentwo.service.presence import HEARTBEAT_SECONDS, Presence
from fifteentwo.service.rate_limits import RateLimiter
from fifteentwo.service.retention import Retention
from fifteentwo.service.reviews import Reviews
from fifteentwo.service.scheduler import Scheduler
from fifteentwo.service.seat_access import SeatAccess
from fifteentwo.service.sessions import Sessions
from fifteentwo.service.statistics import Statistics
from fifteentwo.service.subscriptions import Subscriptions
from fifteentwo.service.summarizer import Summarizer
from fifteentwo.service.watch_progress import SAVE_INTERVAL_SECONDS, WatchTracker
from fifteentwo.store import pubsub, settings
from fifteentwo.store.database import Database
from fifteentwo.store.errors import UnavailableError
from fifteentwo.store.jobs import JobKind


class Services:
    database_id: str
    """Set by `run`."""

    def __init__(self, database: Database, release: str, clock: Clock = time) -> None:
        """`release` identifies the pages' scripts."""
        self.database, self.clock = database, clock
        self.bus = bus = EventBus()
        self.tasks = tasks = BackgroundTasks()
        self.engine = engine = EngineExecutor()
        self.rate_limiter = rate_limiter = RateLimiter()
        self.scheduler = Scheduler(database, bus, clock)

        self.repository = repository = GameRepository(database, bus)
        self.executor = executor = CommandExecutor(database, repository, engine, clock)
        self.subscriptions = subscriptions = Subscriptions(repository, bus, tasks)
        self.presence = Presence(database, repository, subscriptions, bus, tasks)
        self.watch_tracker = WatchTracker(database, repository, subscriptions, bus)
        self.views = GameViews(repository, self.presence, engine, release)

        self.sessions = sessions = Sessions(database, repository, bus, clock)
        authenticator = Authenticator(database, rate_limiter, clock)
        self.accounts = Accounts(database, repository, sessions, authenticator, rate_limiter, bus, clock)
        self.player_deletion = PlayerDeletion(database, repository, executor, self.accounts, bus)
        self.seat_access = SeatAccess(database, repository, sessions, rate_limiter, clock)
        self.retention = Retention(database, repository, clock)

        self.game_creation = GameCreation(database, repository, executor, sessions, rate_limiter, clock)
        self.invitations = Invitations(database, repository, executor, sessions, rate_limiter, clock)
        self.game_lists = GameLists(database, repository, self.watch_tracker)
        self.advice = Advice(executor, engine, rate_limiter)
        self.reviews = Reviews(database, repository, engine, rate_limiter)
        self.summarizer = Summarizer(database, repository, engine)
        self.statistics = Statistics(database, self.summarizer, engine, bus, clock)

    @asynccontextmanager
    async def run(self) -> AsyncIterator[None]:
        self.database_id = await self.database.write(settings.ensure_database_id)
        await self.database.write(add_missing_skeletons)
        self.engine.start()
        self._start_tasks()
        self._start_job_workers()
        try:
            yield
        finally:
            await self.tasks.stop()
            self.engine.stop()
            if not self.database.is_failing:
                with suppress(UnavailableError):
                    await self.watch_tracker.save()

    def _start_tasks(self) -> None:
        async def collect_garbage() -> None:
            # The collector freezes what exists when it starts, which should include the engine.
            await self.engine.wait_until_loaded()
            await run_collector(self.subscriptions.game_ids)

        self.tasks.start(pubsub.listen_for_messages(self.database, self.bus.publish))
        self.tasks.start(collect_garbage())
        self.tasks.start_periodic(SAVE_INTERVAL_SECONDS, self.watch_tracker.save)
        self.tasks.start_periodic(30, self.repository.evict_idle_games)
        self.tasks.start_periodic(60, self.retention.delete_expired_requests)
        self.tasks.start_periodic(
            RETENTION_SWEEP_INTERVAL_SECONDS, self.retention.delete_unreachable_data, immediately=True
        )
        if self.database.is_shared:
            self.tasks.start_periodic(HEARTBEAT_SECONDS, self.presence.send_heartbeat)

    def _start_job_workers(self) -> None:
        summarizer = self.summarizer
        for kind, handler, wait_until_ready in (
            (JobKind.RESUME_COMPUTER, self.executor.resume_computer, self.engine.wait_until_loaded),
            (JobKind.SUMMARIZE_FINISHED_GAME, summarizer.update_summaries, summarizer.wait_until_quiet),
            (JobKind.SUMMARIZE_REQUESTED_GAME, summarizer.update_summaries, summarizer.wait_for_turn),
        ):
            self.tasks.start(self.scheduler.run_worker(kind, handler, wait_until_ready))
