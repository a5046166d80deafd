"""The sockets open on this server, and waking each when its view may have changed."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field

from fifteentwo.config import MAX_SOCKETS_PER_PLAYER
from fifteentwo.errors import RateLimitError
from fifteentwo.service.background_tasks import BackgroundTasks
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.event_bus import EventBus, GameUpdated
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.store.messages import GameChanged, MessagesMissed, SessionsEnded
from fifteentwo.store.players import Session


@dataclass(eq=False, slots=True)
class Subscription:
    """It has no queue: when woken, its socket sends the game as it is by then."""

    game: CachedGame
    session: Session
    wakeup: asyncio.Event = field(default_factory=asyncio.Event)
    needs_session_check: bool = True

    @property
    def seat(self) -> int | None:
        return self.game.state.find_seat(self.session.player.id)


class Subscriptions:
    def __init__(self, repository: GameRepository, bus: EventBus, tasks: BackgroundTasks) -> None:
        self._repository, self._tasks = repository, tasks
        self._by_player: dict[str, set[Subscription]] = {}
        self._by_game: dict[str, set[Subscription]] = {}
        bus.subscribe(GameUpdated, lambda event: self.notify_game(event.game.id))
        bus.subscribe(GameChanged, self._on_game_changed)
        bus.subscribe(SessionsEnded, self._on_sessions_ended)
        bus.subscribe(MessagesMissed, self._on_messages_missed)

    @property
    def game_ids(self) -> Collection[str]:
        return self._by_game.keys()

    def add(self, subscription: Subscription) -> None:
        player_id = subscription.session.player.id
        if len(self._by_player.get(player_id, ())) >= MAX_SOCKETS_PER_PLAYER:
            raise RateLimitError(f"You have {MAX_SOCKETS_PER_PLAYER} tables open. Close some.", 10)
        self._by_player.setdefault(player_id, set()).add(subscription)
        self._by_game.setdefault(subscription.game.id, set()).add(subscription)

    def remove(self, subscription: Subscription) -> None:
        for index, key in (
            (self._by_player, subscription.session.player.id),
            (self._by_game, subscription.game.id),
        ):
            index[key].remove(subscription)
            if not index[key]:
                del index[key]
        self._repository.cache_game(subscription.game)

    def list_for_game(self, game_id: str) -> Collection[Subscription]:
        return self._by_game.get(game_id, ())

    def notify_game(self, game_id: str) -> None:
        for subscription in self.list_for_game(game_id):
            subscription.wakeup.set()

    def _on_game_changed(self, message: GameChanged) -> None:
        """Reload the game now if a socket is waiting for it. Otherwise its next request will."""
        if subscriptions := self.list_for_game(message.game_id):
            game = next(iter(subscriptions)).game

            async def reload_if_stale() -> None:
                if game.is_stale:
                    await self._repository.reload(game)

            self._tasks.start_with_retries(reload_if_stale)

    def _on_sessions_ended(self, message: SessionsEnded) -> None:
        asyncio.get_running_loop().call_later(
            message.grace_seconds, self._request_session_checks, message.player_id
        )

    def _on_messages_missed(self, _: MessagesMissed) -> None:
        for player_id in self._by_player:
            self._request_session_checks(player_id)

    def _request_session_checks(self, player_id: str) -> None:
        for subscription in self._by_player.get(player_id, ()):
            subscription.needs_session_check = True
            subscription.wakeup.set()
