"""Bayesian inference of the opponent's keep, discard and policy, by particle filtering.

The prior comes from how Hard discards. Each card or go multiplies a particle's weight by its likelihood.
"""

from typing import NamedTuple

import numpy as np

from fifteentwo.engine.kernels import Array, compile_cached, compile_internal, compile_no_alloc, to_unsigned
from fifteentwo.engine.kernels.opponent_policies import (
    FeatureContext,
    PolicyPrior,
    build_feature_context,
    fill_action_probabilities,
    get_policy,
)
from fifteentwo.engine.kernels.pegging_state import (
    GO,
    PeggingState,
    PileAutomaton,
    apply_action,
    create_initial_state,
    is_legal,
)
from fifteentwo.engine.kernels.rank_multisets import (
    ADD_RANK,
    DISCARD_COUNT,
    DISTINCT_RANKS,
    EMPTY,
    FIRST_DISCARD,
    FIRST_REMAINING,
    JACK,
    KEEP_COUNT,
    MULTIPLICITY,
    NONE,
    REMOVE_RANK,
    SIZES,
    SORTED_RANKS,
)
from fifteentwo.engine.kernels.show_scoring import FLUSH_POINTS
from fifteentwo.rules.scoring import MAX_HAND_POINTS

DEAL_COUNT = 18_564
"""The number of multisets of six ranks."""
_POPCOUNT = np.array([mask.bit_count() for mask in range(16)])

# Smoothing: people keep and play cards that no policy predicts, so nothing possible has probability 0.
_KEEP_SMOOTHING = 0.002
_ACTION_SMOOTHING = 0.02
_DISCARDS_PER_KEEP = 42 * 41 / 2
"""The approximate number of pairs of cards that can accompany one keep."""

_QUANTIZATION_SCALE = 254
PADDED_DISCARD_COUNT = 96
"""`DISCARD_COUNT`, rounded up to whole SIMD registers."""
DISCARD_RANKS = np.resize(
    SORTED_RANKS[FIRST_DISCARD : FIRST_DISCARD + DISCARD_COUNT, :2], (PADDED_DISCARD_COUNT, 2)
).T.copy()
"""`[0, discard]` is the lower rank, and `[1, discard]` the higher."""
_IS_PAIR = DISCARD_RANKS[0] == DISCARD_RANKS[1]
PROBABILITY_SCALE = _QUANTIZATION_SCALE // (1 + _IS_PAIR)
"""`[discard]`: the byte that encodes probability 1. It is halved for a pair, whose cards are unordered."""
# `[keep, discard]`: the cards of the discard's rank that the keep and the discard's other card already use.
_LOW_RANK_USED = MULTIPLICITY[:KEEP_COUNT, DISCARD_RANKS[0]].copy()
_HIGH_RANK_USED = (MULTIPLICITY[:KEEP_COUNT, DISCARD_RANKS[1]] + _IS_PAIR).copy()


class DiscardPrior(NamedTuple):
    """How a player discards in one role and score bucket."""

    split_probabilities: Array
    """`[keep, discard]`: the probability of this split of their six ranks, times `PROBABILITY_SCALE`."""
    flush_probabilities: Array
    """`[keep]`: the probability that a player who is dealt `keep` in one suit keeps it."""


class CardEvidence(NamedTuple):
    """The unseen cards (all but the player's own and the starter), and evidence from the opponent's suits."""

    unseen_counts: Array
    """`[rank]`: the number of unseen cards."""
    discard_unseen_counts: Array
    """`unseen_counts[DISCARD_RANKS]`."""
    suit_masks: Array
    """`[rank]`: a bit for each unseen suit in which the opponent can still hold a flush."""
    flush_likelihood_ratio: float
    """The likelihood ratio, in favor of a flush, of the suits that the opponent has played."""
    starter_suit_mask: int
    played_nobs: int
    """1 if the opponent has played nobs; otherwise 0."""
    nobs_probability: float
    """The probability that a jack that the opponent still holds is nobs."""


class Particle(NamedTuple):
    """One weighted hypothesis about the opponent."""

    hand: int
    """The multiset of ranks not yet played."""
    policy: int
    show: float
    """The keep's points. A fractional part is the probability of one more, for nobs or a five-card flush."""
    weight: float


@compile_cached
def build_discard_prior(
    keep_weights: Array, discard_weights: Array, deal_indexes: Array, opening_prior: Array, mix: float
) -> DiscardPrior:
    """Return `mix` × a Luce choice model + (1 − `mix`) × `opening_prior`.

    The model weights a split by `keep_weights[is_flush, keep]` × `discard_weights[discard]`.
    `deal_indexes[keep, discard]` identifies the six ranks, and is `DEAL_COUNT` if they are impossible.
    """
    deal_totals = np.zeros(DEAL_COUNT + 1)
    for keep in range(KEEP_COUNT):
        for discard in range(DISCARD_COUNT):
            deal = to_unsigned(deal_indexes[keep, discard])
            deal_totals[deal] += keep_weights[0, keep] * discard_weights[discard]
    deal_totals[DEAL_COUNT] = 1e250
    split_probabilities = np.zeros((KEEP_COUNT, PADDED_DISCARD_COUNT), np.uint8)
    flush_probabilities, normalizers = np.zeros(KEEP_COUNT, np.float32), np.zeros(DISCARD_COUNT)
    for keep in range(KEEP_COUNT):
        for discard in range(DISCARD_COUNT):
            normalizers[discard] = deal_totals[to_unsigned(deal_indexes[keep, discard])]
        flush_total = 0.0
        for discard in range(DISCARD_COUNT):
            weight = keep_weights[0, keep] * discard_weights[discard]
            flush_weight = keep_weights[1, keep] * discard_weights[discard]
            flush_total += flush_weight / (max(normalizers[discard] - weight, 0.0) + flush_weight)
            modeled = PROBABILITY_SCALE[discard] * weight / normalizers[discard]
            split_probabilities[keep, discard] = (
                mix * modeled + (1 - mix) * opening_prior[keep, discard] + 0.5
            )
        flush_probabilities[keep] = flush_total / DISCARD_COUNT
    return DiscardPrior(split_probabilities, flush_probabilities)


@compile_no_alloc
def count_combinations(hand: int, unseen_counts: Array) -> float:
    """Return the number of sets of unseen cards whose ranks are the multiset `hand`."""
    combination_count, repeat_count = 1.0, 0
    for index in range(SIZES[hand]):
        rank = SORTED_RANKS[hand, index]
        repeat_count = repeat_count + 1 if index and rank == SORTED_RANKS[hand, index - 1] else 0
        combination_count *= max(unseen_counts[rank] - repeat_count, 0) / (repeat_count + 1)
    return combination_count


@compile_no_alloc
def compute_keep_weight(
    prior: DiscardPrior, evidence: CardEvidence, keep: int, likelihood: float, discard_weights: Array
) -> float:
    """Return the prior weight of `keep`. Add its discards' weights × `likelihood` to `discard_weights`."""
    combination_count, total_weight = count_combinations(keep, evidence.unseen_counts), np.float32(0)
    if combination_count == 0:
        return 0.0
    scale = np.float32(likelihood * combination_count)
    for discard in range(PADDED_DISCARD_COUNT):
        low_count = evidence.discard_unseen_counts[0, discard] - np.float32(_LOW_RANK_USED[keep, discard])
        high_count = evidence.discard_unseen_counts[1, discard] - np.float32(_HIGH_RANK_USED[keep, discard])
        weight = np.float32(prior.split_probabilities[keep, discard]) * low_count * high_count
        discard_weights[discard] += scale * weight
        total_weight += weight
    return combination_count * (
        float(total_weight) / _QUANTIZATION_SCALE + _KEEP_SMOOTHING * _DISCARDS_PER_KEEP
    )


@compile_no_alloc
def _get_flush_suit_mask(evidence: CardEvidence, keep: int) -> int:
    """Return a bit for each suit in which the opponent can hold `keep` as a flush."""
    if DISTINCT_RANKS[keep, 3] == NONE:
        return 0
    masks = evidence.suit_masks
    return int(
        masks[SORTED_RANKS[keep, 0]]
        & masks[SORTED_RANKS[keep, 1]]
        & masks[SORTED_RANKS[keep, 2]]
        & masks[SORTED_RANKS[keep, 3]]
    )


@compile_no_alloc
def compute_flush_weight(prior: DiscardPrior, evidence: CardEvidence, keep: int) -> float:
    """Return the weight of `keep` as a flush, on the scale of `compute_keep_weight`."""
    suit_count = _POPCOUNT[_get_flush_suit_mask(evidence, keep)]
    return float(
        suit_count * _DISCARDS_PER_KEEP * prior.flush_probabilities[keep] * evidence.flush_likelihood_ratio
    )


@compile_internal
def replay_history(
    automaton: PileAutomaton, own_role: int, points_needed: tuple[int, int], plays: Array
) -> tuple[PeggingState, list[tuple[FeatureContext, int]]]:
    """Replay `plays`, rows of (role, rank), inferring the gos. The last row is any legal next play.

    Return the state before that last play, and the observations: the opponent's actions, with their contexts.
    """
    state = create_initial_state(points_needed)
    observations = []
    for row in range(len(plays)):
        role, rank = plays[row, 0], plays[row, 1]
        while state.turn != role or not is_legal(automaton, state.pile, rank):
            if state.turn != own_role:
                observations.append((build_feature_context(automaton, state), GO))
            state = apply_action(automaton, state, GO)
        if row < len(plays) - 1:
            if role != own_role:
                observations.append((build_feature_context(automaton, state), rank))
            state = apply_action(automaton, state, rank)
    return state, observations


@compile_no_alloc
def _compute_likelihood(
    automaton: PileAutomaton,
    policy_weights: Array,
    policy: int,
    context: FeatureContext,
    hand: int,
    action: int,
    probabilities: Array,
) -> float:
    """Return the smoothed probability of `action` from `hand` under `policy`. Overwrites `probabilities`."""
    legal_count = fill_action_probabilities(automaton, policy_weights, policy, context, hand, probabilities)
    for index in range(legal_count):
        if DISTINCT_RANKS[hand, index] == action:
            return float((1 - _ACTION_SMOOTHING) * probabilities[index] + _ACTION_SMOOTHING / legal_count)
    return 0.0 if legal_count else 1.0


@compile_internal
def infer_particles(
    automaton: PileAutomaton,
    policy_weights: Array,
    prior: DiscardPrior,
    evidence: CardEvidence,
    keep_points: Array,
    risk_levels: Array,
    policy_prior: PolicyPrior,
    observations: list[tuple[FeatureContext, int]],
) -> tuple[list[Particle], Array]:
    """Return every particle consistent with `observations`, and the posterior weight of each discard.

    `keep_points[keep]` is the starter's row of `show_points`. `risk_levels[show]` selects the search policy.
    """
    particles = []
    discard_weights, probabilities = np.zeros(PADDED_DISCARD_COUNT, np.float32), np.zeros(4)
    type_weights = np.zeros(len(policy_prior))
    played = EMPTY
    for _, action in observations:
        played = played if action == GO else ADD_RANK[played, action] + 0
    for remaining_hand in range(FIRST_REMAINING[SIZES[played]], FIRST_REMAINING[SIZES[played] + 1]):
        keep = remaining_hand
        for index in range(SIZES[played]):
            keep = ADD_RANK[keep, SORTED_RANKS[played, index]] + 0
        risk_level, likelihood = risk_levels[keep_points[keep]] + 0, 0.0
        for policy_type in range(len(policy_prior)):
            type_weights[policy_type], hand = policy_prior[policy_type], keep
            for context, action in observations:
                policy = get_policy(policy_type, risk_level)
                type_weights[policy_type] *= _compute_likelihood(
                    automaton, policy_weights, policy, context, hand, action, probabilities
                )
                hand = hand if action == GO else REMOVE_RANK[hand, action]
            likelihood += type_weights[policy_type]
        weight = (
            compute_keep_weight(prior, evidence, keep, likelihood, discard_weights) if likelihood else 0.0
        )
        if weight:
            jack_count = MULTIPLICITY[remaining_hand, JACK]
            show = keep_points[keep] + evidence.played_nobs + jack_count * evidence.nobs_probability
            suit_mask = _get_flush_suit_mask(evidence, keep)
            for is_flush in range(2 if suit_mask else 1):
                if is_flush:
                    show += FLUSH_POINTS + (suit_mask & evidence.starter_suit_mask > 0) / _POPCOUNT[suit_mask]
                    weight = compute_flush_weight(prior, evidence, keep)
                    risk_level = risk_levels[min(int(show), MAX_HAND_POINTS)] + 0
                for policy_type in range(len(policy_prior)):
                    policy = get_policy(policy_type, risk_level)
                    particles.append(
                        Particle(remaining_hand, policy, show, weight * type_weights[policy_type])
                    )
    return particles, discard_weights
