"""A player's statistics, from the summaries of their finished games."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from fifteentwo.coach.schemas.statistics import PlayerStatistics, StatisticsRow
from fifteentwo.coach.summary_format import SUMMARY_VERSION
from fifteentwo.service.clock import Clock
from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.service.event_bus import EventBus, JobScheduled
from fifteentwo.service.summarizer import Summarizer, is_format_1, parse_row
from fifteentwo.store import jobs, summaries
from fifteentwo.store.database import Database
from fifteentwo.store.errors import WriteConflictError
from fifteentwo.store.jobs import Job, JobKind
from fifteentwo.store.summaries import SummaryRow

_MAX_REBUILDS_PER_REQUEST = 1
"""Enough for the game that the player has just finished. The rest are left to jobs."""
_MAX_UPGRADES_PER_REQUEST = 50
_MAX_JOBS_PER_REQUEST = 500


class StatisticsResult(NamedTuple):
    statistics: PlayerStatistics
    pending_count: int
    """Games left out until their summaries are built."""
    damaged_count: int
    """Games left out until they are repaired."""


@dataclass(frozen=True)
class Statistics:
    _database: Database
    _summarizer: Summarizer
    _engine: EngineExecutor
    _bus: EventBus
    _clock: Clock

    async def compute(self, player_id: str | None, skipped_ids: Container[str]) -> StatisticsResult:
        """Over the finished games of `player_id`, except those in `skipped_ids`."""
        from fifteentwo.coach.statistics import compute_statistics  # NumPy would slow the server's start.

        all_rows = await self._database.read(summaries.list_for_player, player_id) if player_id else []
        rows = [row for row in all_rows if row.game_id not in skipped_ids]
        loaded = {row.game_id: stored for row in rows if (stored := parse_row(row))}

        def list_pending_rows() -> list[SummaryRow]:
            damaged_ids = self._summarizer.damaged_game_ids
            return [row for row in rows if row.game_id not in loaded and row.game_id not in damaged_ids]

        outdated_rows = [row for row in rows if row.game_id in loaded and row.version != SUMMARY_VERSION]
        for row in [*filter(is_format_1, list_pending_rows())][-_MAX_UPGRADES_PER_REQUEST:]:
            if stored := await self._summarizer.upgrade_summary(row):
                loaded[row.game_id] = stored
                outdated_rows.append(row)
        for row in list_pending_rows()[-_MAX_REBUILDS_PER_REQUEST:] if self._engine.is_loaded else ():
            if stored := await self._summarizer.rebuild_summary(row):
                loaded[row.game_id] = stored
        pending_rows = list_pending_rows()
        await self._schedule_rebuilds((outdated_rows + pending_rows)[-_MAX_JOBS_PER_REQUEST:])
        games: list[StatisticsRow] = [
            {
                "game": row.game_id,
                "finished": row.ended_at,
                "seat": row.seat,
                "seats": stored["seats"],
                "summary": summary,
            }
            for row in rows
            if (stored := loaded.get(row.game_id)) and (summary := stored["summary"])
        ]
        return StatisticsResult(
            compute_statistics(games), len(pending_rows), len(rows) - len(loaded) - len(pending_rows)
        )

    async def _schedule_rebuilds(self, rows: list[SummaryRow]) -> None:
        kind, now = JobKind.SUMMARIZE_REQUESTED_GAME, self._clock()
        if rows and not self._database.is_failing:
            # A conflict means that a game has just been deleted. The next request schedules the rest.
            with suppress(WriteConflictError):
                new_jobs = [Job(row.game_id, kind, now) for row in rows]
                await self._database.write(jobs.schedule_jobs, new_jobs, reschedule=False)
            self._bus.publish(JobScheduled(kind))
