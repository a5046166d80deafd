"""The template context of the guide."""

from fifteentwo.coach.schemas.calculator import HandCount
from fifteentwo.coach.schemas.common import CardCode, Schema
from fifteentwo.coach.schemas.review import ReviewPlayedCard
from fifteentwo.rules import Cards, Combination, CombinationKind, Hand, Options


class GuidePlayStep(Schema):
    """The fields of a `ReviewStep` that the guide displays, from the view of seat 0."""

    plays: list[ReviewPlayedCard]
    spent: int
    count: int
    points: int
    scores: list[int]
    back: list[int]
    text: str
    held: list[CardCode]


class GuidePeggingExample(Schema):
    """A pile, and the points that its last card pegs."""

    cards: Cards
    points: int


class GuideShortcutExample(Schema):
    """A multiple run: its numbers of runs and pairs, and their total points."""

    cards: Cards
    runs: int
    pairs: int
    points: int


class GuideDiscardExample(Schema):
    """A discard, and what each part of the hand scores without a starter."""

    dealt: Cards
    kept: Cards
    discards: Cards
    in_hand: int
    in_crib: int


class GuideExamples(Schema):
    """Every example in the guide. The keys of each mapping are the names that the template uses."""

    options: Options
    hand: Hand
    """The hand that the guide follows from the deal to the show."""
    play: list[GuidePlayStep]
    """The play of `hand`."""
    values: Cards
    """Cards that illustrate pip values."""
    pegging_examples: dict[str, GuidePeggingExample]
    counts: dict[str, HandCount]
    kinds: dict[CombinationKind, Combination]
    """One combination of each kind that scores in the show."""
    shortcuts: dict[str, GuideShortcutExample]
    discard_examples: dict[str, GuideDiscardExample]
