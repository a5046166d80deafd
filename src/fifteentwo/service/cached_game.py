"""One game as this server holds it in memory."""

import asyncio

from fifteentwo.games.state import GameState


class CachedGame:
    state: GameState
    """Always committed. It is unset until `GameRepository` has loaded it."""

    def __init__(self, game_id: str) -> None:
        self.id = game_id
        self.version = 0
        """That of `state`, or 0 before it is loaded."""
        self.is_stale = True
        """Whether the database may have a later version."""
        self.invalidation_count = 0
        self.lock = asyncio.Lock()
        """Held while `state` is being replaced."""
        self.last_seen_events: dict[int, int] = {}
        """By seat. These are saved lazily, outside the log."""

    def invalidate(self) -> None:
        self.is_stale = True
        self.invalidation_count += 1

    def get_last_seen_event(self, seat: int) -> int:
        # Another server may report progress through a version that this one has yet to load.
        return min(self.last_seen_events.get(seat, 0), self.state.last_event_number)
