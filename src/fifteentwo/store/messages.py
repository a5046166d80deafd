"""What one process tells the others through `pubsub`. No message carries a card."""

from typing import NamedTuple


class GameChanged(NamedTuple):
    game_id: str
    version: int | None = None
    """None if it is unknown."""


class EventsSeen(NamedTuple):
    game_id: str
    seat: int
    event_number: int


class SessionsEnded(NamedTuple):
    """Some sessions of `player_id` have been deleted."""

    player_id: str
    grace_seconds: float = 0
    """How long their sockets may stay open."""


class PresenceReported(NamedTuple):
    server_id: str
    game_id: str
    seats: tuple[int, ...]
    """Those with a socket on `server_id`."""
    expects_reply: bool


class ServerHeartbeat(NamedTuple):
    server_id: str


class MessagesMissed(NamedTuple):
    """Never sent. It is delivered locally after a reconnection or an unconfirmed commit."""


type Message = GameChanged | EventsSeen | SessionsEnded | PresenceReported | ServerHeartbeat | MessagesMissed

MESSAGE_TAGS: dict[type[Message], str] = {
    GameChanged: "game_changed",
    EventsSeen: "events_seen",
    SessionsEnded: "sessions_ended",
    PresenceReported: "presence_reported",
    ServerHeartbeat: "server_heartbeat",
}
