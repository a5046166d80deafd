"""Hard's advice during a game: hints, and the coach's check of a move."""

from fifteentwo.coach.hint import hint
from fifteentwo.coach.schemas.advice import Hint, Verdict
from fifteentwo.coach.verdict import build_verdict
from fifteentwo.errors import ConflictError
from fifteentwo.games.commands import RecordHint
from fifteentwo.games.handlers import check_started
from fifteentwo.games.state import GameState
from fifteentwo.rules import Move, Phase, View
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.command_executor import CommandExecutor
from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.rate_limits import ENGINE_WORK, RateLimiter


class Advice:
    def __init__(self, executor: CommandExecutor, engine: EngineExecutor, rate_limiter: RateLimiter) -> None:
        self._executor, self._engine, self._rate_limiter = executor, engine, rate_limiter

    async def take_hint(self, client: ClientIdentity, game: CachedGame, seat: int) -> Hint:
        view, turn = self._get_decision_view(client, game.state, seat), game.state.game.move_counts[seat]
        result = await self._engine.run_advice(lambda: hint(view))
        await self._executor.execute(game, RecordHint(turn), client.player_id)
        return result

    async def evaluate_move(self, client: ClientIdentity, state: GameState, move: Move) -> Verdict:
        """`move` is checked, but not made."""
        if len(state.human_seats) > 1:
            raise ConflictError("The coach only sits in on games against the computer.")
        view = self._get_decision_view(client, state, move.seat)
        state.game.apply(move)
        return await self._engine.run_advice(lambda: build_verdict(view, move.cards))

    def _get_decision_view(self, client: ClientIdentity, state: GameState, seat: int) -> View:
        """Raises `ConflictError` unless `seat` may have advice now."""
        check_started(state)
        if not state.settings.allows_hints:
            raise ConflictError("The host turned hints off for this game.")
        view = View.of(state.game, seat)
        if not view.legal or view.phase not in (Phase.DISCARD, Phase.PLAY):
            raise ConflictError("A hint is for when you have cards to lay away or a card to play.")
        self._rate_limiter.consume(ENGINE_WORK, client.address)
        return view
