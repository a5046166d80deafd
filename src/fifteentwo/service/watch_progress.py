"""The last event that each seat has been shown."""

from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.event_bus import EventBus
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.subscriptions import Subscription, Subscriptions
from fifteentwo.store.database import Database
from fifteentwo.store.messages import EventsSeen
from fifteentwo.store.participants import WatchProgress, save_watch_progress

SAVE_INTERVAL_SECONDS = 0.5
"""Progress is saved lazily, since losing the latest in a crash only shows those events again."""


class WatchTracker:
    def __init__(
        self, database: Database, repository: GameRepository, subscriptions: Subscriptions, bus: EventBus
    ) -> None:
        self._database, self._repository, self._subscriptions = database, repository, subscriptions
        self._unsaved: dict[tuple[CachedGame, int], WatchProgress] = {}
        bus.subscribe(EventsSeen, self._on_events_seen)

    def record(
        self, game: CachedGame, seat: int, event_number: int, source: Subscription | None = None
    ) -> None:
        """Note that `seat` has seen `event_number`, and tell its sockets other than `source`."""
        event_number = min(event_number, game.state.last_event_number)
        if self._advance(game, seat, event_number, source):
            scores = game.state.get_event(event_number).scores
            self._unsaved[game, seat] = WatchProgress(game.id, seat, event_number, scores)

    async def save(self) -> None:
        if saved := dict(self._unsaved):
            await self._database.write(save_watch_progress, list(saved.values()))
            self._unsaved = {
                key: progress for key, progress in self._unsaved.items() if saved.get(key) is not progress
            }

    async def save_for_player(self, player_id: str) -> None:
        """Save now if `player_id` has unsaved progress, since their lists of games are about to be read."""
        has_unsaved = any(game.state.find_seat(player_id) == seat for game, seat in self._unsaved)
        if has_unsaved and not self._database.is_failing:
            await self.save()

    def _on_events_seen(self, message: EventsSeen) -> None:
        if game := self._repository.cached_games.get(message.game_id):
            self._advance(game, message.seat, message.event_number, None)

    def _advance(self, game: CachedGame, seat: int, event_number: int, source: Subscription | None) -> bool:
        """Return whether `event_number` is later than the last that `seat` had seen."""
        if event_number <= game.last_seen_events.get(seat, 0):
            return False
        game.last_seen_events[seat] = event_number
        for subscription in self._subscriptions.list_for_game(game.id):
            if subscription is not source and subscription.seat == seat:
                subscription.wakeup.set()
        return True
