"""The JSON that the commands print. `hint --json` and `review --json` print the coach's own types."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from fifteentwo.coach.schemas.calculator import TypedCountLine


class CountJson(TypedDict):
    """The output of `count --json`."""

    total: int
    lines: Sequence[TypedCountLine]
    notes: Sequence[str]


class PegJson(TypedDict):
    """The output of `peg --json`. Each list but `notes` has one item per card, in the order played."""

    points: list[int]
    """The points pegged, excluding the go."""
    cards: list[str]
    """Card codes. A card typed without a suit is its rank alone."""
    counts: list[int]
    """The running count after the card."""
    calls: list[str]
    go: NotRequired[list[int]]
    """With `--whole-play`: 1 if the card pegs the go or last card, otherwise 0."""
    notes: NotRequired[list[str]]
    """Present with `--whole-play`, or if the input was ambiguous."""


class ReplayJson(TypedDict):
    """The output of `replay --json` for one valid record."""

    scores: Sequence[int]
    """By side."""
    winner: int | None
    """The winning side, or null if the game is unfinished."""
    skunks: Sequence[int]
    """By side: 1 if skunked, 2 if double skunked, otherwise 0."""
    resigned: int | None
    """The seat that resigned."""
    players: Sequence[str]
    hands: int
    """The number of hands dealt."""
    checked: bool
    """Whether the deals were verified against the record's secret."""
    fingerprint: str | None
    file: str
    """The path, followed by ``#N`` for a record in a list."""


class ReplayErrorJson(TypedDict):
    """The output of `replay --json` for an invalid record, if there are several records."""

    file: str
    error: str
