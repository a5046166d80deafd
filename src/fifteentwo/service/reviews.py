"""Finished games: their records, their reviews, and sharing them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from cachetools import LRUCache

from fifteentwo.coach.schemas.advice import Verdict
from fifteentwo.coach.schemas.review import Review
from fifteentwo.errors import ConflictError, NotFoundError, NotSignedInError
from fifteentwo.games.state import GameState
from fifteentwo.rules import write_record
from fifteentwo.rules.record import RecordJson
from fifteentwo.service.credentials import generate_token, is_hex
from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.rate_limits import ENGINE_WORK, REVIEW_COST, RateLimiter
from fifteentwo.store import game_lists, games
from fifteentwo.store.database import Database
from fifteentwo.store.errors import DamagedGameError

_CACHE_SIZE = 32


class Reviews:
    def __init__(
        self,
        database: Database,
        repository: GameRepository,
        engine: EngineExecutor,
        rate_limiter: RateLimiter,
    ) -> None:
        self._database, self._repository, self._engine, self._rate_limiter = (
            database,
            repository,
            engine,
            rate_limiter,
        )
        self._cache = LRUCache[tuple[str, ...], Review](_CACHE_SIZE)
        """By game id and names, since deleting a player changes the names."""

    async def load_finished_game(self, client: ClientIdentity, game_id: str) -> tuple[GameState, int]:
        """Return the game and the seat of `client`. Only once it is over may all its cards be seen."""
        game, seat = await self._repository.load_for_player(game_id, client.player_id)
        if not game.state.game.outcome:
            raise ConflictError("That has to wait until the game is over.")
        return await self._repository.load_history(game), seat

    async def load_shared_game(self, share_key: str) -> GameState:
        if not (
            is_hex(share_key) and (game_id := await self._database.read(games.find_by_share_key, share_key))
        ):
            raise NotFoundError("No game is shared at this link. Part of it may be missing.")
        return await self._repository.load_history(await self._repository.load(game_id))

    async def get_share_key(self, game_id: str) -> str | None:
        return await self._database.read(games.get_share_key, game_id)

    async def share_game(self, game_id: str, seat: int) -> str:
        """Return the game's share key, creating it on behalf of `seat` if there is none."""
        return await self._database.write(games.share_game, game_id, seat, generate_token())

    async def stop_sharing(self, game_id: str) -> None:
        await self._database.write(games.stop_sharing, game_id)

    async def get_review(self, client: ClientIdentity, state: GameState) -> Review:
        def compute_review() -> Review:
            from fifteentwo.coach.review import review  # NumPy would slow the server's start.

            return review(state.record)

        cache_key = (state.id, *state.names)
        if not (result := self._cache.get(cache_key)):
            self._rate_limiter.consume(ENGINE_WORK, client.address, REVIEW_COST)
            result = self._cache[cache_key] = await self._engine.run_review(compute_review)
        return result

    async def evaluate_alternative(
        self, client: ClientIdentity, state: GameState, decision_index: int, cards: Sequence[str]
    ) -> Verdict:
        """Evaluate choosing `cards` at the review's decision `decision_index`."""

        def compute_verdict() -> Verdict:
            from fifteentwo.coach.review import get_decision_view
            from fifteentwo.coach.verdict import build_verdict

            return build_verdict(get_decision_view(state.record, decision_index), cards)

        self._rate_limiter.consume(ENGINE_WORK, client.address, 2)
        return await self._engine.run_advice(compute_verdict)

    async def stream_records(self, client: ClientIdentity) -> AsyncIterator[RecordJson]:
        """Return an iterator over the finished games of `client`, the oldest first, except damaged ones."""
        if not client.player_id:
            raise NotSignedInError("Sign in to download your games.")
        self._rate_limiter.consume(ENGINE_WORK, client.address, 20 * REVIEW_COST)
        return self._iter_records(await self._database.read(game_lists.list_ended_ids, client.player_id))

    async def _iter_records(self, game_ids: list[str]) -> AsyncIterator[RecordJson]:
        for game_id in game_ids:
            with suppress(DamagedGameError, NotFoundError):
                if not (state := await self._repository.read_state(game_id)).is_cancelled:
                    yield write_record(state.record)
