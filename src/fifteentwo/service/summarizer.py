"""Building and storing the summaries of finished games, from which statistics are computed."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import cast

from pydantic_core import from_json, to_json
from sqlalchemy import Connection

from fifteentwo.coach.schemas.summaries import LevelName, StoredSummary, Summary
from fifteentwo.coach.summary_format import FORMAT_SUFFIX, SUMMARY_VERSION, parse_summary
from fifteentwo.errors import NotFoundError
from fifteentwo.games.state import GameState
from fifteentwo.games.views import serialize_seats
from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.store import game_lists, summaries
from fifteentwo.store.database import Database
from fifteentwo.store.errors import DamagedGameError, UnavailableError, WriteConflictError
from fifteentwo.store.summaries import SummaryRow

_IDLE_RATIO = 9
"""Seconds of delay for each second spent on a job, so that games in progress come first."""
_BUSY_GAME_COUNT = 300
"""With this many games in memory, a summary would delay moves, and waits unless a player asks for it."""
_BUSY_POLL_SECONDS = 5
_UPGRADED_VERSION = "upgraded" + FORMAT_SUFFIX
"""Readable, but never equal to `SUMMARY_VERSION`, so an upgraded summary is shown until it is rebuilt."""

logger = logging.getLogger(__name__)


class Summarizer:
    def __init__(self, database: Database, repository: GameRepository, engine: EngineExecutor) -> None:
        self._database, self._repository, self._engine = database, repository, engine
        self.damaged_game_ids = set[str]()
        """In memory only, so that a repaired game is summarized after a restart."""
        self._next_job_time = 0.0

    async def wait_for_turn(self) -> None:
        """Wait for the engine, and for the delay that the last job incurred."""
        await self._engine.wait_until_loaded()
        await asyncio.sleep(self._next_job_time - monotonic())

    async def wait_until_quiet(self) -> None:
        """As `wait_for_turn`, and until fewer than `_BUSY_GAME_COUNT` games are in memory."""
        await self.wait_for_turn()
        while len(self._repository.cached_games) >= _BUSY_GAME_COUNT:  # noqa: ASYNC110
            await asyncio.sleep(_BUSY_POLL_SECONDS)

    async def update_summaries(self, game_id: str) -> None:
        """The job: rebuild the summaries of `game_id`, unless they are all current."""
        start_time, rows = monotonic(), await self._database.read(summaries.list_for_game, game_id)
        stale_rows = [row for row in rows if row.version != SUMMARY_VERSION or not parse_row(row)]
        if stale_rows and game_id not in self.damaged_game_ids:
            await self.rebuild_summary(stale_rows[0])
        self._next_job_time = monotonic() + _IDLE_RATIO * (monotonic() - start_time)

    async def rebuild_summary(self, row: SummaryRow) -> StoredSummary | None:
        """Summarize the game of `row` for every seat, and return that of `row.seat`, or None on failure."""
        if _is_current_format(row) and not parse_row(row):
            _log_damaged_summary(row)
        with self._handle_damage(row.game_id):
            state = await self._read_ended_game(row.game_id)
            by_seat = await self._engine.run_review(lambda: _build_summaries(state))
            await self._database.write(_store_summaries, state, SUMMARY_VERSION, dict(enumerate(by_seat)))
            return by_seat[row.seat]
        return None

    async def upgrade_summary(self, row: SummaryRow) -> StoredSummary | None:
        """Complete a format 1 `row` from the log, without the engine. Return None if either is damaged."""
        from fifteentwo.coach.summary import summarize_log

        with self._handle_damage(row.game_id):
            state = await self._read_ended_game(row.game_id)
            log_fields = summarize_log(state.game, row.seat)
            try:
                summary = (
                    None if state.is_cancelled else from_json(row.document or b"")["summary"] | log_fields
                )
                stored = parse_summary(to_json(_wrap_summary(state, summary)), row.seat)
            except ValueError, TypeError, KeyError:
                _log_damaged_summary(row)
                return None
            await self._database.write(_store_summaries, state, _UPGRADED_VERSION, {row.seat: stored})
            return stored
        return None

    @contextmanager
    def _handle_damage(self, game_id: str) -> Iterator[None]:
        """Log a failure to summarize `game_id`, and exclude that game. `UnavailableError` propagates."""
        try:
            yield
        except UnavailableError:
            raise
        except WriteConflictError:
            logger.info("Game %s or one of its players was deleted while it was being summarised", game_id)
        except DamagedGameError, NotFoundError:
            self.damaged_game_ids.add(game_id)
            logger.error("Game %s cannot be summarised: its log is damaged or missing", game_id)
        except Exception:
            self.damaged_game_ids.add(game_id)
            logger.exception("Game %s cannot be summarised", game_id)

    async def _read_ended_game(self, game_id: str) -> GameState:
        if not (state := await self._repository.read_state(game_id)).has_ended:
            raise DamagedGameError(game_id)
        return state


def is_format_1(row: SummaryRow) -> bool:
    return row.version is not None and row.version.isdecimal()


def parse_row(row: SummaryRow) -> StoredSummary | None:
    """Return the summary in `row`, or None if it is missing, in another format or damaged."""
    try:
        return parse_summary(row.document, row.seat) if row.document and _is_current_format(row) else None
    except ValueError:
        return None


def _is_current_format(row: SummaryRow) -> bool:
    return row.version is not None and row.version.endswith(FORMAT_SUFFIX)


def _log_damaged_summary(row: SummaryRow) -> None:
    logger.warning("The summary of game %s for seat %d is damaged: rebuilding it", row.game_id, row.seat)


def _store_summaries(
    connection: Connection, state: GameState, version: str, by_seat: dict[int, StoredSummary]
) -> None:
    """Raises `WriteConflictError` if `by_seat` names a player who was deleted after `state` was loaded."""
    snapshot = game_lists.lock_snapshot(connection, state.id)
    if snapshot and tuple(seat["name"] for seat in snapshot["seats"]) != state.names:
        raise WriteConflictError
    summaries.put_summaries(connection, state.id, version, by_seat)


def _build_summaries(state: GameState) -> list[StoredSummary]:
    from fifteentwo.coach.summary import summarize_game

    by_seat = [None] * len(state.occupants) if state.is_cancelled else summarize_game(state.record)
    return [_wrap_summary(state, summary) for summary in by_seat]


def _wrap_summary(state: GameState, summary: Summary | None) -> StoredSummary:
    seats = serialize_seats(state)
    return {
        "seats": [
            {"name": seat["name"], "level": cast(LevelName | None, seat["level"]), "side": seat["side"]}
            for seat in seats
        ],
        "summary": summary,
    }
