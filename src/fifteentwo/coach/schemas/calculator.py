"""The calculator's results. A `Typed` result codes each card as it was typed, possibly without a suit."""

from collections.abc import Sequence
from typing import NotRequired

from fifteentwo.coach.schemas.common import Schema, TypedCardCode
from fifteentwo.rules import Card, CombinationKind


class CountLine(Schema):
    """One scoring combination of a hand or crib."""

    kind: CombinationKind
    call: str
    """The spoken call, such as "fifteen two"."""
    cards: tuple[Card, ...]
    points: int
    total: int
    """The running total, including this line."""


class HandCount(Schema):
    """The score of a hand or crib."""

    cards: tuple[Card, ...]
    """The four cards, without the starter."""
    starter: Card
    crib: bool
    """Whether the cards were scored as a crib."""
    total: int
    call: str
    """The spoken call of the whole count."""
    lines: list[CountLine]
    notes: tuple[str, ...]
    """Sentences about a zero score, a shortcut or a combination that nearly scored."""


class TypedCountLine(Schema):
    """One scoring combination of typed cards."""

    kind: CombinationKind
    call: str
    """The spoken call, such as "fifteen two"."""
    cards: Sequence[TypedCardCode]
    points: int
    total: int
    """The running total, including this line."""
    indexes: NotRequired[list[int]]
    """The index of each card in the hand, with 4 for the starter. Present if a card is X or has no suit."""


class TypedHandCount(Schema):
    """The score of a typed hand or crib. A card's code may lack its suit, or have X for any ten-card."""

    cards: Sequence[TypedCardCode]
    """The four cards, without the starter."""
    starter: TypedCardCode
    crib: bool
    """Whether the cards were scored as a crib."""
    total: int
    call: str
    """The spoken call of the whole count."""
    lines: list[TypedCountLine]
    notes: tuple[str, ...]
    """Sentences about assumptions, a zero score, a shortcut or a combination that nearly scored."""


class PeggedCard(Schema):
    """The score of one typed card in the play."""

    card: TypedCardCode
    makes: int
    """The count after this card."""
    points: int
    """The points that the card pegs, excluding the go."""
    call: str
    """The spoken call, such as "fifteen two"."""
    name: str
    """The card as displayed, such as "10♥"."""


class PeggingCount(Schema):
    """The cards of one count, which starts at 0 and does not exceed 31."""

    plays: list[PeggedCard]
    go: int
    """1 if the last of `plays` also pegs the go or last card, otherwise 0."""


class PeggingScore(Schema):
    """The score of a typed play. A card's code may lack its suit, or have X for any ten-card."""

    cards: list[TypedCardCode]
    unsuited: list[TypedCardCode]
    """The cards typed without a suit."""
    ended: bool
    """Whether no player could follow the last card."""
    counts: list[PeggingCount]
    notes: list[str]
    """Sentences about how the input was parsed, and about commonly disputed scores."""


class TypedDiscardOption(Schema):
    """Hard's evaluation of one discard from typed cards."""

    cards: list[TypedCardCode]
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


class TypedDiscardHint(Schema):
    """Hard's discard from a typed hand. A card's code may lack its suit, or have X for any ten-card."""

    cards: list[TypedCardCode]
    """The cards to discard."""
    why: str
    """The explanation, in complete sentences."""
    options: list[TypedDiscardOption]
    """Every distinct discard, best first."""
    notes: NotRequired[list[str]]
    """Sentences about what was assumed. Absent if nothing was."""
