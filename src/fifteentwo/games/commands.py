"""Everything that can be asked of a game, and the decision that `handlers.handle_command` returns."""

from collections.abc import Mapping
from typing import NamedTuple

from fifteentwo.engine import Level
from fifteentwo.games.log_entries import SeatsSwapped
from fifteentwo.games.state import GameState
from fifteentwo.rules import Move


class MakeMove(NamedTuple):
    turn: int
    """How many moves the seat has made before this one, so that a repeated command is recognised."""
    move: Move
    """Its `seat` is replaced by the player's own."""


class ResumeComputer(NamedTuple):
    """Changes nothing itself. The computer's due moves are added to it, as to every command."""


class SendChatMessage(NamedTuple):
    text: str


class RecordHint(NamedTuple):
    turn: int


class LeaveGame(NamedTuple):
    """Resign, hand the seat to the computer, or leave the waiting room."""


class JoinGame(NamedTuple):
    name: str
    win_counts: tuple[int, int] | None
    """The two-handed games won so far by the host and by the joining player."""


class CancelGame(NamedTuple):
    pass


class SwapSeats(NamedTuple):
    first_seat: int
    second_seat: int


class AssignSeat(NamedTuple):
    seat: int
    level: Level | None
    """None opens the seat to the invitation."""


class OfferRematch(NamedTuple):
    """The fields describe the next game, which starts if this is the last offer needed."""

    game_id: str
    secret: bytes
    member_names: Mapping[int, str]
    """By seat. They replace the names that those players had as guests."""
    tally: tuple[int, ...] | None
    """None to add this game's result to its own tally."""


class RedactPlayer(NamedTuple):
    """Leave the game if it is in progress, and erase the player's name and messages."""

    departed_seat: int | None
    """The seat that the player handed to the computer earlier, if they no longer hold one."""


type Command = (
    MakeMove
    | ResumeComputer
    | SendChatMessage
    | RecordHint
    | LeaveGame
    | JoinGame
    | CancelGame
    | SwapSeats
    | AssignSeat
    | OfferRematch
    | RedactPlayer
)


class AddOwner(NamedTuple):
    player_id: str
    seat: int


class RecordDeparture(NamedTuple):
    """The owner of `seat` loses access, and remains on record as having played."""

    seat: int


class EraseSeat(NamedTuple):
    """Delete the holders of `seat`, and redact its occupant from the stored log."""

    seat: int


class CreateRematch(NamedTuple):
    """Store `state` as a new game with the same participants."""

    state: GameState


class CheckGameLimit(NamedTuple):
    """Roll back if `player_id` would have too many games in progress, with `added_count` more."""

    player_id: str
    added_count: int = 0


type Effect = AddOwner | SeatsSwapped | RecordDeparture | EraseSeat | CreateRematch | CheckGameLimit
"""A write to a table other than the log, made in the same transaction by `store.game_commits`."""


class Decision(NamedTuple):
    state: GameState
    """Its `pending_entries` are the entries to append. If there are none, nothing is written."""
    effects: tuple[Effect, ...] = ()
