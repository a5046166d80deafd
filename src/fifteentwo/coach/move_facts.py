"""The facts that apply to both discards and plays. An explanation is a sequence of `Fact`."""

from dataclasses import dataclass

from fifteentwo.coach.discard_facts import DiscardFact
from fifteentwo.coach.play_facts import PlayFact
from fifteentwo.rules import Cards


@dataclass(frozen=True)
class NearlyBest:
    """The chosen move has about the same average points and win probability as `best`."""

    best: Cards


@dataclass(frozen=True)
class PointsLoss:
    """Hard's move nets `points` more than the chosen move, on average."""

    points: float


@dataclass(frozen=True)
class ProbabilityLoss:
    """The win probability is `best` with Hard's move, and `chosen` with the chosen move."""

    best: float
    chosen: float


type Fact = PlayFact | DiscardFact | NearlyBest | PointsLoss | ProbabilityLoss
