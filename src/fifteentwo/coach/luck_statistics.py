"""Measures of a seat's cards that skill cannot change, with their distributions under a fair shuffle."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, get_args

from fifteentwo.coach.schemas.statistics import LuckMeasure
from fifteentwo.coach.starter_scores import score_by_starter, score_ranks
from fifteentwo.rules import DECK, Cards, Hand
from fifteentwo.rules.cards import JACK, SUITS
from fifteentwo.rules.options import HAND_SIZE

LUCK_MEASURES: tuple[LuckMeasure, ...] = get_args(LuckMeasure)

DEAL_SCORE_MOMENTS = {5: (4.0069, 6.1987), 6: (5.5383, 6.5277)}
"""By the number of cards dealt, the mean and variance of `score_deal` over all deals."""


class Trial(NamedTuple):
    measure: LuckMeasure
    observed: int
    expected: float
    variance: float


def score_deal(ranks: tuple[int, ...]) -> int:
    """Return the maximum points in fifteens, pairs and runs of any four of the ascending `ranks`."""
    return max(map(score_ranks, combinations(ranks, HAND_SIZE)))


def iter_trials(hand: Hand, seat: int) -> Iterator[Trial]:
    """Yield a trial for each measure that applies to `seat` in `hand`."""
    dealt = hand.dealt[seat]
    yield Trial("dealt", score_deal(tuple(card.rank for card in dealt)), *DEAL_SCORE_MOMENTS[len(dealt)])
    yield _build_rank_trial("fives", 5, dealt, excluded=())
    if hand.starter:
        scores = score_by_starter(hand.get_kept_cards(seat), dealt)
        mean = sum(scores.values()) / len(scores)
        variance = sum((score - mean) ** 2 for score in scores.values()) / len(scores)
        yield Trial("starters", scores[hand.starter], mean, variance)
        if seat == hand.dealer:
            yield _build_rank_trial("heels", JACK, (hand.starter,), excluded=dealt)


def _build_rank_trial(measure: LuckMeasure, rank: int, sample: Cards, excluded: Cards) -> Trial:
    """Return the hypergeometric count of `rank` in `sample`, drawn from the deck without `excluded`."""
    population_size, sample_size = len(DECK) - len(excluded), len(sample)
    probability = (len(SUITS) - sum(card.rank == rank for card in excluded)) / population_size
    variance = (
        sample_size
        * probability
        * (1 - probability)
        * (population_size - sample_size)
        / (population_size - 1)
    )
    return Trial(measure, sum(card.rank == rank for card in sample), sample_size * probability, variance)
