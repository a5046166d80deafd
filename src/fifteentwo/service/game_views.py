"""A seat's view of a cached game, with what only a running server knows, such as who is present."""

from fifteentwo.games.schemas import GameView
from fifteentwo.games.state import GameState
from fifteentwo.games.views import ViewContext, build_view
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.presence import Presence


class GameViews:
    def __init__(
        self, repository: GameRepository, presence: Presence, engine: EngineExecutor, release: str
    ) -> None:
        """`release` identifies the pages' scripts."""
        self._repository, self._presence, self._engine, self._release = repository, presence, engine, release

    def build(self, game: CachedGame, seat: int) -> GameView:
        """With the events from the deal of the hand that `seat` is watching."""
        return self._build(
            game, game.state, seat, game.state.find_deal_number(game.get_last_seen_event(seat))
        )

    async def build_since(self, game: CachedGame, player_id: str | None, event_number: int) -> GameView:
        """With the events from the deal of the hand that holds `event_number`, or all of them for 0."""
        state = await self._load_state(game, event_number)
        first_number = state.find_deal_number(min(event_number, state.last_event_number))
        return self._build(game, state, state.get_seat(player_id), first_number)

    async def build_after(self, game: CachedGame, player_id: str | None, event_number: int) -> GameView:
        """With only the events after `event_number`."""
        state = await self._load_state(game, event_number + 1)
        return self._build(game, state, state.get_seat(player_id), event_number + 1)

    async def _load_state(self, game: CachedGame, event_number: int) -> GameState:
        if event_number > game.state.truncated_event_count:
            return game.state
        return await self._repository.load_history(game)

    def _build(self, game: CachedGame, state: GameState, seat: int, first_event_number: int) -> GameView:
        last_seen_event = min(game.get_last_seen_event(seat), state.last_event_number)
        present_seats = self._presence.get_present_seats(game)
        context = ViewContext(
            first_event_number, present_seats, last_seen_event, self._engine.is_loaded, self._release
        )
        return build_view(state, seat, context)
