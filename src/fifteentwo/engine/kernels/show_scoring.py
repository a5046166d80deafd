"""Show scores, their distributions, and the win probability after the show.

`show_points[starter_rank, keep]` is the points for fifteens, pairs and runs.
`win_probabilities[pone_needed, dealer_needed]` is the dealer's win probability before the deal.
"""

import numpy as np

from fifteentwo.engine.kernels import Array, compile_internal, compile_no_alloc
from fifteentwo.engine.kernels.rank_multisets import (
    ADD_RANK,
    DISCARD_COUNT,
    FIRST_DISCARD,
    JACK,
    MULTIPLICITY,
    SORTED_RANKS,
    encode_cards,
)

SHOW_BINS = 32
"""The length of a distribution over the points of one show."""
FLUSH_POINTS = 4

_UTILITY_PER_POINT = 1e-5
_MAX_NET_POINTS = 50


@compile_no_alloc
def score_show(show_points: Array, cards: Array, starter: int, is_crib: bool) -> int:
    """Return the points of `cards[:4]` with `starter`. All are card indexes."""
    keep, is_suited = encode_cards(cards[:4])
    return int(show_points[starter >> 2, keep] + score_suits(cards[:4], is_suited, starter & 3, is_crib))


@compile_no_alloc
def score_suits(cards: Array, is_flush: bool, starter_suit: int, is_crib: bool) -> int:
    """Return the points of `cards` for nobs and, if `is_flush`, for a flush."""
    nobs, starter_matches = 0, cards[0] & 3 == starter_suit
    for index in range(len(cards)):
        nobs += cards[index] == 4 * JACK + starter_suit
    return int(
        nobs + (FLUSH_POINTS + starter_matches if is_flush and (starter_matches or not is_crib) else 0)
    )


@compile_no_alloc
def compute_utility(win_probability: float, net_points: float) -> float:
    """Return `win_probability` with `net_points` as a tie-breaker, which orders moves in a decided game."""
    offset_points = _MAX_NET_POINTS + min(max(net_points, -_MAX_NET_POINTS), _MAX_NET_POINTS)
    scale = 1 - 2 * _MAX_NET_POINTS * _UTILITY_PER_POINT
    return scale * min(max(win_probability, 0.0), 1.0) + _UTILITY_PER_POINT * offset_points


@compile_no_alloc
def get_win_probability_after_show(win_probabilities: Array, pone_needed: int, dealer_needed: int) -> float:
    """Return the dealer's win probability after the show. The pone counts first, and deals next."""
    if pone_needed <= 0:
        return 0.0
    return 1.0 if dealer_needed <= 0 else float(1 - win_probabilities[dealer_needed, pone_needed])


@compile_internal
def compute_crib_distribution(
    keep_points: Array,
    own_discard: int,
    discard_weights: Array,
    unseen_counts: Array,
    starter_rank: int,
    nobs_probability: float,
) -> Array:
    """Return the distribution of crib points, given `own_discard` and the opponent's `discard_weights`.

    `keep_points` is the starter's row of `show_points`. `unseen_counts` still includes the starter, unless
    `starter_rank` is `NONE`. `nobs_probability` is the probability that an opponent's jack is nobs.
    """
    distribution, total_weight = np.zeros(SHOW_BINS, np.float32), 0.0
    for discard in range(DISCARD_COUNT):
        multiset = FIRST_DISCARD + discard
        weight = discard_weights[discard] + 1e-9
        if starter_rank >= 0:
            weight *= max(unseen_counts[starter_rank] - MULTIPLICITY[multiset, starter_rank], 1e-9)
        crib = ADD_RANK[ADD_RANK[own_discard, SORTED_RANKS[multiset, 0]], SORTED_RANKS[multiset, 1]]
        points = keep_points[crib]
        extra_point_probability = min(MULTIPLICITY[multiset, JACK] * nobs_probability, 1.0)
        distribution[points] += weight * (1 - extra_point_probability)
        if extra_point_probability:
            distribution[points + 1] += weight * extra_point_probability
        total_weight += weight
    for points in range(SHOW_BINS):
        distribution[points] /= total_weight
    return distribution


@compile_no_alloc
def compute_mean(distribution: Array) -> float:
    """Return the mean of `distribution`, which is indexed by points."""
    mean = 0.0
    for points in range(len(distribution)):
        mean += points * distribution[points]
    return mean
