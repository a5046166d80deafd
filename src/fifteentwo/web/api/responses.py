"""The responses that are particular to the API. `games.schemas` and `coach.schemas` have the rest."""

from typing import Literal

from fifteentwo.coach.schemas.calculator import TypedDiscardHint, TypedHandCount
from fifteentwo.coach.schemas.common import Schema
from fifteentwo.coach.schemas.statistics import PlayerStatistics
from fifteentwo.games.schemas import (
    GameOptions,
    GameProgress,
    GameView,
    MatchStatus,
    SeatInfo,
    TalkEntry,
)


class ErrorResponse(Schema):
    detail: str
    """A sentence for the player."""


class MoveReply(GameView):
    """The reply to a move on a socket that was made."""

    reply_to: int


class SocketError(ErrorResponse):
    """The reply to a move on a socket that was not made."""

    reply_to: int
    status: int
    """The status that the same move would get by POST."""


class HealthStatus(Schema):
    status: Literal["ok"]


class GameListEntry(GameProgress):
    id: str
    seat: int
    seats: list[SeatInfo]
    target: int
    updated: float
    """In Unix seconds."""
    unseen: bool
    """Whether it ended while you were away."""
    your_turn: bool


class TalkPage(Schema):
    talk: list[TalkEntry]


class Invitation(Schema):
    host: int
    seats: list[SeatInfo]
    options: GameOptions
    match: MatchStatus | None
    game: str | None
    """Its id, if you already have a seat."""


class Link(Schema):
    url: str


class SignedInPlayer(Schema):
    username: str


class PlayerWithRecoveryCode(SignedInPlayer):
    recovery_code: str


class SeatGrant(Schema):
    id: str
    name: str | None
    guest: bool
    granted_at: float | None
    """In Unix seconds, or null if it was granted by release 0.1.0."""
    game_count: int


class GrantList(Schema):
    link: bool
    """Whether a private link is open."""
    grants: list[SeatGrant]


class SeriesAccess(GrantList):
    owner: bool
    """Whether you own your seat."""
    other_game_count: int
    """How many games you have outside this series."""


class PlayerAccess(GrantList):
    granted_game_count: int
    """How many games you play by a grant, in a seat that someone else owns."""


class StatisticsResponse(PlayerStatistics):
    pending: int
    """How many games are left out until they have been reviewed."""
    damaged: int
    """How many are left out because they cannot be read."""
    unwatched: int
    """How many `skip_unwatched` left out."""


class CalculatorInput(Schema):
    cards: list[str]
    """The cards read so far. One that was typed without a suit is its rank alone."""
    size: int
    """How many are needed."""


class CountCalculation(CalculatorInput):
    count: TypedHandCount | None


class DiscardCalculation(CalculatorInput):
    hint: TypedDiscardHint | None
