"""Every fact that an explanation of a discard can state, as data that can be checked against the rules.

`discard_explanations.py` selects these and `discard_sentences.py` formats them. Each is about the recommended
discard. A comparison is with the `other` discard of the sentence that contains it.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from fifteentwo.coach.board_position import BoardPosition
from fifteentwo.rules import Cards, CombinationKind


class CribOwner(Enum):
    PLAYER = auto()
    PARTNER = auto()
    ONLY_OPPONENT = auto()
    ONE_OF_OPPONENTS = auto()


class CribFeature(Enum):
    """What the discarded cards contribute to a crib."""

    PAIR_OF_FIVES = auto()
    PAIR = auto()
    FIFTEEN = auto()
    FIVE = auto()
    SUM_OF_FIVE = auto()
    ADJACENT_RANKS = auto()


class HeldScore(NamedTuple):
    """What four cards score without a starter, and the number of combinations of each kind."""

    points: int
    combination_counts: tuple[tuple[CombinationKind, int], ...]


@dataclass(frozen=True)
class MoreHeldPoints:
    """The kept cards score more without a starter. `averages` are both hands' with it, if notable."""

    held: HeldScore
    other_points: int
    averages: tuple[float, float] | None


@dataclass(frozen=True)
class HigherStarterGain:
    """The kept cards score no more without a starter, but average more with it."""

    average: float
    other_average: float


@dataclass(frozen=True)
class CribGain:
    """The crib averages `points` more if it is this side's, or else `points` less."""

    owner: CribOwner
    points: float
    feature: CribFeature | None


@dataclass(frozen=True)
class PeggingGain:
    """The kept cards net `points` more in the play, on average."""

    points: float


type Gain = MoreHeldPoints | HigherStarterGain | CribGain | PeggingGain


@dataclass(frozen=True)
class ReachesTarget:
    """The kept cards count the points needed with `starter_count` starters, more than the other's."""

    starter_count: int
    other_starter_count: int
    unseen_count: int


@dataclass(frozen=True)
class PeggingEndgame:
    """A side is within pegging range. If `nets_more`, the kept cards peg better; else Hard prefers them."""

    nets_more: bool


@dataclass(frozen=True)
class BothReachTarget:
    """With two seats, either hand counts the points needed with every starter."""


@dataclass(frozen=True)
class CribMayNotCount:
    """A side can reach the target before this side's crib is counted."""


@dataclass(frozen=True)
class HigherHandAverage:
    """The kept cards average more, and the crib is an opponent's."""


@dataclass(frozen=True)
class UnlikelyWin:
    """No discard has a win probability above that of the recommended one, which is small."""


type BoardReason = (
    ReachesTarget
    | PeggingEndgame
    | BothReachTarget
    | CribMayNotCount
    | HigherHandAverage
    | UnlikelyWin
    | CribGain
    | PeggingGain
)


@dataclass(frozen=True)
class BoardPreference:
    """At `position`, Hard ranks keeping `kept` above the other discard, for `reason` if one is known."""

    kept: Cards
    position: BoardPosition
    reason: BoardReason | None


@dataclass(frozen=True)
class KeptHand:
    """`kept` scores `held` without a starter, and `average` with one."""

    kept: Cards
    held: HeldScore
    average: float


@dataclass(frozen=True)
class PointsSacrifice:
    """Discarding `other` nets `points` more on average."""

    other: Cards
    points: float
    preference: BoardPreference


@dataclass(frozen=True)
class HandSacrifice:
    """Discarding `other` leaves a hand that averages `points` more, but `discard` has `gains`."""

    discard: Cards
    other: Cards
    points: float
    gains: tuple[Gain, ...]


@dataclass(frozen=True)
class BetterForBoard:
    """`discard` is better than `other` because of the score."""

    discard: Cards
    other: Cards
    preference: BoardPreference


@dataclass(frozen=True)
class BetterDiscard:
    """`discard` has `gains` over `other`. If `exceeds_hand_loss`, they exceed what the hand loses."""

    discard: Cards
    other: Cards
    gains: tuple[Gain, ...]
    exceeds_hand_loss: bool


@dataclass(frozen=True)
class CribContribution:
    """`discard`, which need not be the recommended one, puts `feature` in the crib of `owner`."""

    discard: Cards
    owner: CribOwner
    feature: CribFeature


@dataclass(frozen=True)
class AcceptedCribRisk:
    """The discard that minimizes an opponent's crib loses more from the hand than it saves there."""

    discard: Cards
    owner: CribOwner


@dataclass(frozen=True)
class SafestDiscard:
    """No discard leaves an opponent's crib with a much lower average."""

    discard: Cards
    owner: CribOwner


@dataclass(frozen=True)
class HighestHandAverage:
    """No discard leaves a hand with a higher average or, unless `is_exact`, a much higher one."""

    discard: Cards
    is_exact: bool


@dataclass(frozen=True)
class CribAverage:
    """With `discard`, the crib of `owner` averages `points`."""

    discard: Cards
    owner: CribOwner
    points: float


type DiscardFact = (
    KeptHand
    | PointsSacrifice
    | HandSacrifice
    | BetterForBoard
    | BetterDiscard
    | CribContribution
    | AcceptedCribRisk
    | SafestDiscard
    | HighestHandAverage
    | CribAverage
)
