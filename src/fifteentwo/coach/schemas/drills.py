"""The drills' questions and grades. A discard or pegging drill is graded with an `advice.Verdict`."""

from fifteentwo.coach.schemas.calculator import CountLine, HandCount
from fifteentwo.coach.schemas.common import Schema
from fifteentwo.rules import Card


class CountingQuestion(Schema):
    """A hand or crib to count."""

    number: int
    """The seed of the position."""
    cards: tuple[Card, ...]
    """The four cards, without the starter."""
    starter: Card
    crib: bool
    """Whether the cards are a crib."""


class CountingCallResult(Schema):
    """The result of calling one combination in the counting drill."""

    right: bool
    """Whether the cards score as called and were not already counted."""
    why: str
    """The spoken call if `right`, otherwise the reason for rejecting it."""
    found: list[int]
    """The indexes in the whole count of the combinations called so far. Send it with the next call."""
    lines: list[CountLine]
    """The combinations in `found`, in that order."""


class CountingGrade(HandCount):
    """The whole count of a counting drill, compared with the player's answer."""

    right: bool
    """Whether the answer equals `total`. For a total of 0, 19 is also correct."""
    why: str
    """A sentence that compares the answer with `total`."""
    missed: list[int]
    """The indexes in `lines` that were not called. Empty if the answer was a total."""


class DrillPlayedCard(Schema):
    """A card played before the position of a pegging drill."""

    seat: int
    """0 for the player, 1 for the opponent."""
    card: Card


class DrillQuestion(Schema):
    """A position of the discard or pegging drill. The player is seat 0."""

    number: int
    """The seed of the position."""
    scores: tuple[int, ...]
    """The player's score, then the opponent's."""
    dealer: bool
    """Whether the player is the dealer."""
    hand: tuple[Card, ...]
    """The cards that the player holds."""
    choose: int
    """The number of cards to choose."""
    legal: tuple[Card, ...]
    """The cards that can be chosen."""
    laid_away: tuple[Card, ...]
    """The player's discard. Empty in the discard drill."""
    starter: Card | None
    """Null in the discard drill."""
    plays: list[DrillPlayedCard]
    spent: int
    """The number of `plays` that belong to earlier counts."""
    count: int
    """The current count."""
