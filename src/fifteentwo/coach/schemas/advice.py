"""Hints and verdicts."""

from typing import Literal

from fifteentwo.coach.schemas.common import CardCode, Schema

Grade = Literal["best", "fair", "costly"]


class DiscardOption(Schema):
    """Hard's evaluation of one legal discard."""

    cards: list[CardCode]
    hand: float
    """The average score of the kept cards, with the starter."""
    crib: float
    """The average score of the crib, whoever owns it."""
    play: float
    """The average points that this side pegs, minus its opponents'."""
    win: float | None
    """The win probability, from 0 to 1. Null with three or four seats."""
    points: float
    """This side's average points in this hand, minus its opponents'."""


class PlayOption(Schema):
    """Hard's evaluation of one legal card in the play."""

    cards: list[CardCode]
    """The one card."""
    play: float
    """Equal to `points`."""
    win: float | None
    """The win probability, from 0 to 1. Null with three or four seats."""
    points: float
    """The average points that this side pegs from this card to the end of the play, minus its opponents'."""


MoveOption = DiscardOption | PlayOption


class Hint(Schema):
    """Hard's move for a seat, with an explanation."""

    cards: list[CardCode]
    """The cards to discard, or the card to play."""
    why: str
    """The explanation, in complete sentences."""
    options: list[MoveOption]
    """Every legal move, best first."""


class Verdict(Schema):
    """Hard's evaluation of a chosen discard or play, from that seat's view alone."""

    costly: bool
    """Whether the move loses 1.5% of win probability or, away from the finish, one point."""
    grade: Grade
    heading: str
    """A short sentence to precede `why`."""
    why: str
    """The explanation, in complete sentences."""
    best: list[CardCode]
    """Hard's move, or the chosen move if it is as good."""
    cost: float | None
    """The loss in win probability, from 0 to 1. Null with three or four seats."""
    points: float
    """The loss in average points. Negative if the best move trades points for win probability."""
    options: list[MoveOption]
    """Every legal move, best first."""
