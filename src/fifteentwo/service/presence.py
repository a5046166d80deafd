"""Which seats of each game have a socket open, on this server or another."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from weakref import WeakKeyDictionary

from fifteentwo.service.background_tasks import BackgroundTasks
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.event_bus import EventBus
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.subscriptions import Subscription, Subscriptions
from fifteentwo.store.database import Database
from fifteentwo.store.messages import MessagesMissed, PresenceReported, ServerHeartbeat
from fifteentwo.store.pubsub import SERVER_ID, publish_messages

HEARTBEAT_SECONDS = 2
_SERVER_TIMEOUT_SECONDS = 2.5 * HEARTBEAT_SECONDS


class Presence:
    def __init__(
        self,
        database: Database,
        repository: GameRepository,
        subscriptions: Subscriptions,
        bus: EventBus,
        tasks: BackgroundTasks,
    ) -> None:
        self._database, self._repository, self._subscriptions, self._tasks = (
            database,
            repository,
            subscriptions,
            tasks,
        )
        self._last_heartbeats: dict[str, float] = {}
        """By the id of each live server, in `monotonic` seconds."""
        self._remote_seats = WeakKeyDictionary[CachedGame, dict[str, tuple[int, ...]]]()
        """By game and server id."""
        bus.subscribe(PresenceReported, self._on_presence_reported)
        bus.subscribe(ServerHeartbeat, lambda message: self._record_heartbeat(message.server_id))
        bus.subscribe(MessagesMissed, self._on_messages_missed)

    def get_present_seats(self, game: CachedGame) -> set[int]:
        seats = self._get_local_seats(game.id)
        for server_id, remote_seats in self._remote_seats.get(game, {}).items():
            if server_id in self._last_heartbeats:
                seats.update(remote_seats)
        return seats

    @contextmanager
    def track_subscription(self, subscription: Subscription) -> Iterator[None]:
        """Register `subscription` for the duration, and tell the others when its seat arrives or leaves."""
        game_id = subscription.game.id
        previous_seats = self._get_local_seats(game_id)
        self._subscriptions.add(subscription)
        self._announce_change(game_id, previous_seats)
        try:
            yield
        finally:
            previous_seats = self._get_local_seats(game_id)
            self._subscriptions.remove(subscription)
            self._announce_change(game_id, previous_seats)

    async def send_heartbeat(self) -> None:
        """Also stops counting the sockets of any server whose own heartbeats have stopped."""
        for server_id, last_heartbeat in list(self._last_heartbeats.items()):
            if monotonic() - last_heartbeat > _SERVER_TIMEOUT_SECONDS:
                del self._last_heartbeats[server_id]
                self._notify_games_on(server_id)
        await self._database.write_row(publish_messages, ServerHeartbeat(SERVER_ID))

    def _get_local_seats(self, game_id: str) -> set[int]:
        subscriptions = self._subscriptions.list_for_game(game_id)
        return {seat for subscription in subscriptions if (seat := subscription.seat) is not None}

    def _announce_change(self, game_id: str, previous_seats: set[int]) -> None:
        if self._get_local_seats(game_id) != previous_seats:
            self._subscriptions.notify_game(game_id)
            self._report_seats(game_id, expects_reply=not previous_seats)

    def _report_seats(self, game_id: str, *, expects_reply: bool) -> None:
        async def publish_report() -> None:
            message = PresenceReported(
                SERVER_ID, game_id, tuple(sorted(self._get_local_seats(game_id))), expects_reply
            )
            await self._database.write_row(publish_messages, message)

        if self._database.is_shared:
            self._tasks.start_with_retries(publish_report)

    def _on_presence_reported(self, message: PresenceReported) -> None:
        self._record_heartbeat(message.server_id)
        if game := self._repository.cached_games.get(message.game_id):
            seats_by_server = self._remote_seats.setdefault(game, {})
            if seats_by_server.get(message.server_id, ()) != message.seats:
                seats_by_server[message.server_id] = message.seats
                self._subscriptions.notify_game(game.id)
            if message.expects_reply and self._subscriptions.list_for_game(game.id):
                self._report_seats(game.id, expects_reply=False)

    def _on_messages_missed(self, _: MessagesMissed) -> None:
        self._remote_seats.clear()
        for game_id in self._subscriptions.game_ids:
            self._report_seats(game_id, expects_reply=True)

    def _record_heartbeat(self, server_id: str) -> None:
        is_new_server = server_id not in self._last_heartbeats
        self._last_heartbeats[server_id] = monotonic()
        if is_new_server:
            self._notify_games_on(server_id)

    def _notify_games_on(self, server_id: str) -> None:
        for game, seats_by_server in self._remote_seats.items():
            if seats_by_server.get(server_id):
                self._subscriptions.notify_game(game.id)
