"""The pone's win probability during a hand of a two-player game, given all the cards.

The show is known, the remaining pegging follows its empirical distribution, and later hands are evaluated
with Hard's win probability table.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fifteentwo import engine
from fifteentwo.rules import Options
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.scoring import MAX_HAND_POINTS

type Matrix = NDArray[np.float64]
type Distribution = Mapping[int, float]
"""Maps points to their probability."""

PEGGING_FREQUENCIES = (
    # By role (pone, dealer) and card (first to fourth): the frequency per 1,000 of pegging 0, 1, 2, ...
    # points, including the go. `python -m benchmarks.review --pegging` measures these.
    ((1000,), (663, 39, 214, 44, 5, 2, 33), (689, 141, 130, 17, 13, 5, 6), (589, 280, 73, 31, 18, 4, 6)),
    (
        (805, 0, 195),
        (601, 158, 181, 20, 18, 6, 16),
        (610, 163, 157, 29, 25, 7, 9),
        (80, 709, 38, 114, 37, 12, 10),
    ),
)
_MAX_PEGGING_POINTS = HAND_SIZE * max(
    len(frequencies) for role in PEGGING_FREQUENCIES for frequencies in role
)
_PONE, _DEALER = 0, 1


class HandState(NamedTuple):
    target: int
    pone_score: int
    dealer_score: int
    remaining_plays: tuple[int, ...] = ()
    """Per unplayed card, in order: `HAND_SIZE` × its holder's role + its index in that holder's plays."""


def list_remaining_plays(played_counts: tuple[int, int], is_pone_next: bool) -> tuple[int, ...]:
    """Return `HandState.remaining_plays` after the pone and the dealer have played `played_counts` cards.

    `PEGGING_FREQUENCIES` already includes the goes, so this model alternates the roles and ignores the count.
    """
    next_role = _PONE if is_pone_next else _DEALER
    plays = [
        (card_index - played_counts[role], role != next_role, role * HAND_SIZE + card_index)
        for role in (_PONE, _DEALER)
        for card_index in range(played_counts[role], HAND_SIZE)
    ]
    return tuple(play[-1] for play in sorted(plays))


def estimate_crib_distribution(average: float) -> Distribution:
    """Model a crib of which only the `average` is known as twice a truncated Poisson variable."""
    rate = max(average, 0.1) / 2
    weights = {
        2 * count: exp(-rate) * rate**count / factorial(count) for count in range(MAX_HAND_POINTS // 2)
    }
    return {points: weight / sum(weights.values()) for points, weight in weights.items()}


def compute_win_probability(
    state: HandState, pone_hand_points: int, dealer_hand_points: int, crib_distribution: Distribution
) -> float:
    """Return the pone's win probability in `state`.

    `pone_hand_points`, `dealer_hand_points` and `crib_distribution` are the points not yet shown.
    """
    target, pone_score, dealer_score, remaining_plays = state
    if target in (pone_score, dealer_score):
        return float(pone_score == target)
    win_probability, pegging = _compute_pegging_distribution(
        remaining_plays,
        min(target - pone_score, _MAX_PEGGING_POINTS),
        min(target - dealer_score, _MAX_PEGGING_POINTS),
    )
    rows = _build_post_show_table(target)[pone_score + pone_hand_points :][: pegging.shape[0]]
    for crib_points, probability in crib_distribution.items():
        column = dealer_score + dealer_hand_points + crib_points
        win_probability += probability * float(np.vdot(pegging, rows[:, column : column + pegging.shape[1]]))
    return min(win_probability, 1.0)


@cache
def _build_post_show_table(target: int) -> Matrix:
    """Return the pone's win probability by (pone score, dealer score) after the show.

    The pone counts first, so wins if both reach `target`.
    """
    options, size = Options(target=target), target + 2 * MAX_HAND_POINTS + _MAX_PEGGING_POINTS
    table = np.zeros((size, size))
    table[target:] = 1
    table[:target, :target] = [
        [
            engine.get_win_probability(options, (pone_score, dealer_score), _PONE, _PONE)
            for dealer_score in range(target)
        ]
        for pone_score in range(target)
    ]
    return table


@lru_cache(4096)
def _compute_pegging_distribution(
    remaining_plays: tuple[int, ...], pone_points_needed: int, dealer_points_needed: int
) -> tuple[float, Matrix]:
    """Return the probability that the pone pegs out first in `remaining_plays`, and a joint distribution.

    The distribution is of (pone points, dealer points), over the outcomes in which neither pegs out.
    """
    win_probability, distributions = 0.0, [np.ones(1), np.ones(1)]
    for play in remaining_plays:
        role, card_index = divmod(play, HAND_SIZE)
        frequencies = PEGGING_FREQUENCIES[role][card_index]
        distribution = np.convolve(distributions[role], np.divide(frequencies, sum(frequencies)))
        if role == _PONE:
            win_probability += distribution[pone_points_needed:].sum() * distributions[_DEALER].sum()
        distributions[role] = distribution[: (pone_points_needed, dealer_points_needed)[role]]
    return float(win_probability), np.outer(*distributions)
