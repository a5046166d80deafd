"""Deleting what has expired, and the guests and games that nobody can reach any more."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from fifteentwo.config import FAILED_ATTEMPT_LIFETIME_SECONDS, SESSION_LIFETIME_SECONDS
from fifteentwo.service.clock import Clock
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.store import failed_attempts, idempotent_requests, players, retention
from fifteentwo.store.database import Database
from fifteentwo.store.retention import Page

_PAGE_DELAY_SECONDS = 0.05
"""Leaves the database to the games in progress between pages."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Retention:
    _database: Database
    _repository: GameRepository
    _clock: Clock

    async def delete_expired_requests(self) -> None:
        await self._database.write(idempotent_requests.delete_expired, self._clock())

    async def delete_unreachable_data(self) -> None:
        now = self._clock()
        await self._database.write(players.delete_sessions_before, now - SESSION_LIFETIME_SECONDS)
        await self._database.write(
            failed_attempts.delete_counters_before, now - FAILED_ATTEMPT_LIFETIME_SECONDS
        )
        guest_count = await self._delete_pages(
            partial(retention.find_guests, now=now), partial(retention.delete_guest, now=now)
        )
        game_count = await self._delete_pages(retention.find_games, retention.delete_game)
        if guest_count or game_count:
            await self._database.purge_deleted_data()
            logger.info(
                "Deleted what nobody can reach: guest_count=%d game_count=%d", guest_count, game_count
            )

    async def _delete_pages(
        self, find_page: Callable[[Connection, str], Page], delete_row: Callable[[Connection, str], set[str]]
    ) -> int:
        """Call `delete_row` for each id that `find_page` returns, and return how many there were."""
        cursor: str | None = ""
        row_count = 0
        while cursor is not None:
            row_ids, cursor = await self._database.read(find_page, cursor)
            for row_id in row_ids:
                self._repository.invalidate(await self._database.write(delete_row, row_id))
            row_count += len(row_ids)
            await asyncio.sleep(_PAGE_DELAY_SECONDS)
        return row_count
