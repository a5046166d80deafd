"""The review of a game."""

from typing import Literal

from fifteentwo.coach.schemas.common import CardCode, Schema, ShowCombinationKind

DecisionKind = Literal["discard", "play", "claim"]
ReviewStepType = Literal[
    "deal",
    "discard",
    "starter",
    "heels",
    "play",
    "go",
    "last",
    "show",
    "muggins",
    "uncounted",
    "resign",
    "over",
]


class ReviewOptions(Schema):
    """The rules of the reviewed game."""

    target: int
    """The score that wins."""
    muggins: bool
    start: list[int]
    """The initial scores, by side."""
    skunk_lines: list[int]
    """The scores below which a loser is skunked, and double skunked."""
    laid_away: int
    """The number of cards that each seat discards."""


class ReviewDecision(Schema):
    """A move that had a legal alternative, evaluated from that seat's view alone."""

    hand: int
    """The index of the hand, from 0."""
    seat: int
    kind: DecisionKind
    step: int
    """The index of the move in `steps`."""
    chosen: list[CardCode] | list[int]
    """The cards discarded or played. For a claim, one item: the total claimed."""
    best: list[CardCode] | list[int]
    """Hard's cards, or `chosen` if it is as good. For a claim, one item: the correct total."""
    cost: float | None
    """The loss in win probability, from 0 to 1. Null with three or four seats."""
    points: float
    """The loss in points of lead. Negative if the best move trades points for win probability."""
    costly: bool
    """Whether the move loses 1.5% of win probability or, away from the finish, one point, or claims short."""
    why: str | None
    """The explanation. Null if `chosen` equals `best`."""
    legal: list[CardCode]
    """The cards that could have been chosen. Empty for a claim."""


class LuckByStage(Schema):
    """The part of a result that is attributed to luck, by stage of the hand."""

    deals: float
    starters: float
    cribs: float
    play: float


class ResultAttribution(Schema):
    """One side's result, split so that `start`, `luck`, `skill` and `resignation` sum to `result`."""

    start: float
    """The value before the first deal."""
    luck: LuckByStage
    skill: list[float]
    """The effect on this side of each seat's decisions, by seat."""
    resignation: float
    """The effect of a resignation. Always 0 in points."""
    result: float
    """The value after the last event."""


class ReviewAttributions(Schema):
    """The result attributed to luck and skill, in two units. Each list is indexed by side."""

    chance: list[ResultAttribution] | None
    """In win probability. Null with three or four seats."""
    points: list[ResultAttribution]
    """In points of lead. With three sides, that is the lead over the others' average."""


class ReviewPlayedCard(Schema):
    """A card played in the current hand."""

    seat: int
    card: CardCode


class ReviewCountLine(Schema):
    """One scoring combination of a hand or crib in a review."""

    kind: ShowCombinationKind
    call: str
    """The spoken call, such as "fifteen two"."""
    cards: list[CardCode]
    points: int
    total: int
    """The running total, including this line."""


class ReviewShow(Schema):
    """A hand or crib counted in the show."""

    title: str
    """Whose hand or crib it is."""
    crib: bool
    cards: list[CardCode]
    """The four cards, without the starter."""
    starter: CardCode
    lines: list[ReviewCountLine]
    total: int
    notes: list[str]
    """Sentences about the count."""


class ReviewStep(Schema):
    """The state of the game after one event, with all cards visible."""

    type: ReviewStepType
    hand: int
    """The index of the hand, from 0."""
    dealer: int | None
    """The dealer's seat. Null if the game ended before a dealer was chosen."""
    seat: int | None
    """The seat that the event is about, if any."""
    text: str
    """The event as a sentence in the third person."""
    to_seat: list[str | None]
    """By seat, `text` addressed to that seat. Null unless it is `seat` or the event ends the game."""
    cards: list[CardCode]
    """The cards of the event."""
    points: int
    """The points that the event scored."""
    scores: list[int]
    """By side."""
    back: list[int]
    """The back pegs: each side's score before it last pegged."""
    held: list[list[CardCode]]
    """The cards in each hand, by seat."""
    crib: list[CardCode]
    starter: CardCode | None
    """Null before the cut."""
    plays: list[ReviewPlayedCard]
    """The cards played in this hand. Empty once the show starts."""
    spent: int
    """The number of `plays` that belong to earlier counts."""
    count: int
    """The current count."""
    show: ReviewShow | None
    """Null unless `type` is `show`."""
    chance: list[float] | None
    """The win probability by side, given all the cards. Null with three or four seats."""


class Review(Schema):
    """A game's decisions evaluated, its result attributed to luck and skill, and its replay."""

    engine: str
    """The version of the engine that evaluated the decisions."""
    players: list[str]
    """The names, by seat."""
    sides: list[int]
    """The side of each seat."""
    options: ReviewOptions
    scores: list[int]
    """By side."""
    winner: int | None
    """The winning side. Null if the game is unfinished."""
    skunks: list[int]
    """By side: 1 if skunked, 2 if double skunked, otherwise 0."""
    resigned: int | None
    """The seat that resigned, if any."""
    decisions: list[ReviewDecision]
    mattered: list[int]
    """The indexes in `decisions` of up to three costly decisions for each seat, largest loss first."""
    accounts: ReviewAttributions
    steps: list[ReviewStep]
