"""Loading games from their logs, caching them, and committing their new versions."""

import logging
from collections.abc import Iterable
from weakref import WeakValueDictionary

from cachetools import TTLCache

from fifteentwo.errors import GameNotFoundError
from fifteentwo.games.log_entries import GameCreated
from fifteentwo.games.state import GameState
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.credentials import is_hex
from fifteentwo.service.event_bus import EventBus, GameUpdated, JobScheduled
from fifteentwo.store import games, participants
from fifteentwo.store.database import Database
from fifteentwo.store.errors import DamagedGameError
from fifteentwo.store.game_commits import GameCommit, write_commits
from fifteentwo.store.games import GameChanges
from fifteentwo.store.messages import GameChanged, MessagesMissed

_IDLE_GAME_COUNT, _IDLE_SECONDS = 1000, 120

logger = logging.getLogger(__name__)


class GameRepository:
    def __init__(self, database: Database, bus: EventBus) -> None:
        self._database, self._bus = database, bus
        self.cached_games = WeakValueDictionary[str, CachedGame]()
        """Those that a socket, a request or `_idle_games` refers to."""
        self._idle_games: TTLCache[str, CachedGame] = TTLCache(_IDLE_GAME_COUNT, _IDLE_SECONDS)
        bus.subscribe(GameChanged, self._on_game_changed)
        bus.subscribe(MessagesMissed, lambda _: self.invalidate(list(self.cached_games)))

    async def load(self, game_id: str, *, allow_lag: bool = False) -> CachedGame:
        """With `allow_lag`, the game may be just behind another server. A commit would detect that."""
        if not is_hex(game_id):
            raise GameNotFoundError
        game = self.cached_games.get(game_id) or self.cached_games.setdefault(game_id, CachedGame(game_id))
        if game.is_stale or (self._database.is_shared and not allow_lag):
            await self.reload(game)
        self.cache_game(game)
        return game

    async def load_for_player(
        self, game_id: str, player_id: str | None, *, allow_lag: bool = False
    ) -> tuple[CachedGame, int]:
        """Return the game and the seat of `player_id`. Raises `GameNotFoundError` if they have none."""
        if not player_id:
            raise GameNotFoundError
        try:
            game = await self.load(game_id, allow_lag=allow_lag)
        except DamagedGameError:
            holders = await self._database.read(participants.list_participants, game_id)
            if all(holder.player_id != player_id for holder in holders):
                raise GameNotFoundError from None
            raise
        if allow_lag and game.state.find_seat(player_id) is None:
            await self.reload(game)
        return game, game.state.get_seat(player_id)

    async def load_history(self, game: CachedGame) -> GameState:
        """Return `game.state` with all its events, replaying its log if some were truncated."""
        if not (state := game.state).truncated_event_count:
            return state
        changes = await self._database.read_row(games.read_changes, (game.id, 0))
        history = replay_log(game.id, changes._replace(versions=changes.versions[: state.version]))
        return history._replace(participants=state.participants)

    async def read_state(self, game_id: str) -> GameState:
        """Return the stored state of `game_id` with all its events, without caching it."""
        return replay_log(game_id, await self._database.read_row(games.read_changes, (game_id, 0)))

    async def reload(self, game: CachedGame) -> None:
        async with game.lock:
            await self.reload_locked(game)

    async def reload_locked(self, game: CachedGame) -> None:
        """As `reload`, for a caller that holds `game.lock`."""
        invalidation_count = game.invalidation_count
        changes = await self._database.read_row(games.read_changes, (game.id, game.version))
        state = replay_log(game.id, changes, game.state if game.version else None)
        # An invalidation during the read may be for a commit that the read missed.
        game.is_stale = game.invalidation_count != invalidation_count
        for (_, seat, _), event_number in changes.participant_rows:
            game.last_seen_events[seat] = max(event_number, game.last_seen_events.get(seat, 0))
        if state.version > game.version or state.participants != game.state.participants:
            self._set_state(game, state)

    async def commit(self, game: CachedGame | None, commit: GameCommit) -> None:
        """Write `commit` durably, then publish it. `game` is None if new, and otherwise locked."""
        try:
            holders = await self._database.write_row(write_commits, commit)
        except BaseException:
            # After a conflict there is a later version, and an unconfirmed commit may have made one.
            self.invalidate([commit.state.id])
            raise
        if game:
            state = commit.state
            self._set_state(
                game, state._replace(version=state.version + 1, pending_entries=(), participants=holders)
            )
        for job in commit.list_jobs():
            self._bus.publish(JobScheduled(job.kind))

    def cache_game(self, game: CachedGame) -> None:
        """Keep `game` for `_IDLE_SECONDS` unless it has ended, since a reload or another move is likely."""
        if game.state.has_ended:
            self._idle_games.pop(game.id, None)
        else:
            self._idle_games[game.id] = game

    async def evict_idle_games(self) -> None:
        self._idle_games.expire()

    def invalidate(self, game_ids: Iterable[str]) -> None:
        """Announce to this server that a transaction other than `commit` has changed `game_ids`."""
        for game_id in game_ids:
            self._bus.publish(GameChanged(game_id))

    def _on_game_changed(self, message: GameChanged) -> None:
        game = self.cached_games.get(message.game_id)
        if game and (message.version is None or message.version > game.version):
            game.invalidate()

    def _set_state(self, game: CachedGame, state: GameState) -> None:
        if game.version and not state.has_ended:
            state = state.truncate_events(min(map(game.get_last_seen_event, state.human_seats), default=0))
        game.state, game.version = state, state.version
        self._bus.publish(GameUpdated(game))


def replay_log(game_id: str, changes: GameChanges, state: GameState | None = None) -> GameState:
    """Return `state` after `changes`. With no `state`, `changes` is the whole log.

    Logs `game_id` and raises `DamagedGameError` if the log cannot be decoded, or breaks the rules.
    """
    if not (state or changes.header or changes.is_damaged):
        raise GameNotFoundError
    try:
        if changes.is_damaged:
            raise ValueError("a row is missing or cannot be decoded")
        if not state:
            if not (changes.header and isinstance(settings := changes.versions[0][0], GameCreated)):
                raise ValueError("the first entry is not GameCreated")
            state = GameState.create(changes.header, settings)
        for entries in changes.versions:
            for entry in entries:
                state = state.apply(entry)
    except Exception as error:
        # The message of an illegal move may name a hidden card.
        logger.error("The log of game %s is damaged (%s)", game_id, type(error).__name__)
        raise DamagedGameError(game_id) from None
    holders = tuple(row.participant for row in changes.participant_rows)
    return state._replace(version=state.version + len(changes.versions), participants=holders)
