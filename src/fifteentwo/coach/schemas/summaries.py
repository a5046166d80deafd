"""The stored summary of a finished game for one seat. The constraints detect a corrupt document."""

from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from fifteentwo.coach.schemas.common import Schema, SkunkLevel

LevelName = Literal["easy", "normal", "hard"]
SeatIndex = Literal[0, 1, 2, 3]

_Count = Annotated[int, Field(ge=0, lt=2**31)]
_NonNegativeFloat = Annotated[float, Field(ge=0, allow_inf_nan=False)]
_ScorePair = Annotated[list[_Count], Field(min_length=2, max_length=2)]
_FiveCards = Annotated[str, Field(pattern=r"^([2-9ATJQK][CDHS] ){4}[2-9ATJQK][CDHS]$")]
_LuckSums = Annotated[list[_NonNegativeFloat], Field(min_length=16, max_length=16)]


class SeatDescription(Schema):
    """The occupant of a seat."""

    name: str | None
    level: LevelName | None
    """Null for a person."""
    side: int


class LogSummary(Schema):
    """The fields of a `Summary` that need only the game's log, and not the engine."""

    won: bool
    skunk: SkunkLevel
    """1 for a skunk and 2 for a double skunk, given if `won` and otherwise taken."""
    scores: _ScorePair
    """The final score of this seat's side, then the highest opposing one."""
    start: _ScorePair
    """The initial score of this seat's side, then the highest opposing one."""
    resigned: SeatIndex | None
    """The seat that resigned, if any."""
    decision_count: _Count
    """The number of discards, plays with an alternative, and short claims."""


class Summary(LogSummary):
    """What statistics need from one seat of a finished game."""

    error: _NonNegativeFloat
    """The points lost by this seat's decisions."""
    best: tuple[_Count, _FiveCards, bool] | None
    """The highest show: its total, its four cards and starter, and whether it was a crib."""
    averages: Annotated[list[FiniteFloat], Field(min_length=12, max_length=12)]
    """For each `AverageName` in order: the sample count, this seat's total and Hard's total."""
    cards: _LuckSums
    """For each `LuckMeasure` in order: the trial count and the sums of observed, expected and variance."""
    their_cards: _LuckSums
    """As `cards`, for the opponents."""


SeatDescriptions = Annotated[list[SeatDescription], Field(min_length=2, max_length=4)]


class StoredSummary(Schema):
    """The JSON document stored for one seat of a finished game."""

    seats: SeatDescriptions
    summary: Summary | None
    """Null for a cancelled game."""
