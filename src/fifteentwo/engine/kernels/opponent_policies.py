"""The opponent model: stochastic pegging policies, which give a probability to each legal rank.

There are three policy types. The search policy is a log-linear model distilled from Hard's own search, at one
of five risk levels from defensive to aggressive, selected by the score and the player's own show. The
self-play policy is a log-linear model distilled from Q-networks, and ignores the score. The greedy policy
maximizes immediate points. A policy index is a risk level, `SELF_PLAY_POLICY` or `GREEDY_POLICY`.
"""

from typing import NamedTuple

import numpy as np

from fifteentwo.engine.kernels import Array, compile_no_alloc, to_unsigned
from fifteentwo.engine.kernels.pegging_state import (
    GO,
    PEG_OUT_RANGE,
    PIPS,
    PeggingState,
    PileAutomaton,
    count_legal_ranks,
)
from fifteentwo.engine.kernels.rank_multisets import (
    DISTINCT_RANKS,
    MULTISETS,
    RANK_COUNT,
    REMOVE_RANK,
    SIZES,
    SORTED_RANKS,
)
from fifteentwo.rules.scoring import MAX_COUNT

RISK_LEVEL_COUNT = 10
NEUTRAL_RISK_LEVEL = 2
FIRST_ENDGAME_RISK_LEVEL = 5
"""Levels 5 to 9 correspond to levels 0 to 4, but are fitted to the last hand of a game."""
SELF_PLAY_POLICY, GREEDY_POLICY = RISK_LEVEL_COUNT, RISK_LEVEL_COUNT + 1

type PolicyPrior = tuple[float, float, float]
"""The prior probability of each policy type: search, self-play and greedy."""

# Softmax temperatures, in points: a rank whose value is higher by this much is e times as likely.
_SEARCH_TEMPERATURE, _SELF_PLAY_TEMPERATURE = 0.18, 0.22
_GREEDY_EPSILON = 0.01
"""The greedy policy's weight for a rank that is not its best, which has weight 1."""

# Features are one-hot. Each is a cell of one of seven tables, which are concatenated in a row of weights.
STAGE_COUNT, POINT_BINS, REPLY_BINS, COUNTER_BINS, OUT_BINS, SHORTFALL_BINS = 7, 8, 24, 16, 6, 5
POINTS_OFFSET = 0
_PEG_OUT_OFFSET = POINTS_OFFSET + STAGE_COUNT * POINT_BINS * REPLY_BINS
_HAND_OFFSET = _PEG_OUT_OFFSET + STAGE_COUNT * SHORTFALL_BINS * (PEG_OUT_RANGE + 1) * OUT_BINS
_SEQUENCE_OFFSET = _HAND_OFFSET + 2 * len(MULTISETS) * RANK_COUNT
_COUNTER_OFFSET = _SEQUENCE_OFFSET + STAGE_COUNT * MAX_COUNT * (RANK_COUNT + 1) * RANK_COUNT
_BY_COUNT_OFFSET = _COUNTER_OFFSET + STAGE_COUNT * COUNTER_BINS
_BY_LAST_RANK_OFFSET = _BY_COUNT_OFFSET + STAGE_COUNT * MAX_COUNT * RANK_COUNT * RANK_COUNT
FEATURE_COUNT = _BY_LAST_RANK_OFFSET + STAGE_COUNT * (RANK_COUNT + 1) * RANK_COUNT * RANK_COUNT


class FeatureContext(NamedTuple):
    """The parts of the feature indexes that depend only on `state`, computed once for all hands."""

    state: PeggingState
    stage: int
    """0 for the opening lead, up to 5 for the dealer's third card; 6 when the other player cannot reply."""
    own_needed: int
    other_needed: int
    """The other player's points needed if they are within `PEG_OUT_RANGE`; otherwise 0."""
    sequence_offset: int
    by_count_offset: int
    by_last_rank_offset: int


def compute_policy_weights(search_values: Array, self_play_values: Array) -> Array:
    """Return `[policy, feature]`: the factor by which the feature multiplies a rank's weight.

    `search_values[risk_level, feature]` and `self_play_values[feature]` are in points.
    """
    logits = np.vstack(
        [search_values / _SEARCH_TEMPERATURE, self_play_values / _SELF_PLAY_TEMPERATURE], dtype=np.float32
    )
    logits[SELF_PLAY_POLICY, _PEG_OUT_OFFSET:_HAND_OFFSET] = 0
    return np.asarray(np.exp(logits.clip(-40, 40, out=logits), out=logits))


def get_sequence_values(feature_values: Array) -> Array:
    """Return a writable view of one policy's `feature_values`, indexed `[stage, count, last_rank, rank]`."""
    sequence_values = feature_values[_SEQUENCE_OFFSET:_COUNTER_OFFSET]
    return sequence_values.reshape(STAGE_COUNT, MAX_COUNT, RANK_COUNT + 1, RANK_COUNT)


@compile_no_alloc
def get_policy(policy_type: int, risk_level: int) -> int:
    """Return the policy index for `policy_type`, an index into `PolicyPrior`. Type 0 uses `risk_level`."""
    return RISK_LEVEL_COUNT + policy_type - 1 if policy_type else risk_level


@compile_no_alloc
def build_feature_context(automaton: PileAutomaton, state: PeggingState) -> FeatureContext:
    own_size, other_size = state.hand_sizes[state.turn], state.hand_sizes[1 - state.turn]
    stage = (
        STAGE_COUNT - 1 if state.after_go or other_size == 0 else 2 * (4 - own_size) + (other_size < own_size)
    )
    count_row = stage * MAX_COUNT + automaton.running_count[state.pile]
    last_rank, other_needed = automaton.last_rank[state.pile], state.points_needed[1 - state.turn]
    return FeatureContext(
        state,
        stage,
        state.points_needed[state.turn],
        other_needed if 0 < other_needed <= PEG_OUT_RANGE else 0,
        _SEQUENCE_OFFSET + (count_row * (RANK_COUNT + 1) + last_rank) * RANK_COUNT,
        _BY_COUNT_OFFSET + count_row * RANK_COUNT * RANK_COUNT,
        _BY_LAST_RANK_OFFSET + (stage * (RANK_COUNT + 1) + last_rank) * RANK_COUNT * RANK_COUNT,
    )


@compile_no_alloc
def get_rank_features(
    automaton: PileAutomaton, context: FeatureContext, hand: int, rank: int
) -> tuple[int, int, int, int]:
    """Return four feature indexes for playing `rank` from `hand`.

    They encode the points scored and exposed, each player's proximity to pegging out, the whole hand, and the
    count with the preceding rank.
    """
    state, stage, other_needed = context.state, context.stage, context.other_needed
    pile = to_unsigned(automaton.next_pile[state.pile, rank])
    points = min(automaton.points[state.pile, rank], POINT_BINS - 1)
    shortfall = min(max(context.own_needed - points, 0), SHORTFALL_BINS - 1)
    out_count = automaton.out_counts[pile, other_needed] if other_needed else 0
    peg_out_row = (stage * SHORTFALL_BINS + shortfall) * (PEG_OUT_RANGE + 1) + other_needed
    return (
        POINTS_OFFSET + (stage * POINT_BINS + points) * REPLY_BINS + automaton.reply_points[pile],
        _PEG_OUT_OFFSET + peg_out_row * OUT_BINS + out_count,
        _HAND_OFFSET + (2 * hand + state.turn) * RANK_COUNT + rank,
        context.sequence_offset + rank,
    )


@compile_no_alloc
def get_interaction_features(
    automaton: PileAutomaton, context: FeatureContext, rank: int, held_rank: int
) -> tuple[int, int, int]:
    """Return three feature indexes for playing `rank` while retaining `held_rank`.

    They encode the counter points of `held_rank`, and both ranks with the count and with the preceding rank.
    """
    pile = to_unsigned(automaton.next_pile[context.state.pile, rank])
    counter_points, rank_pair = automaton.counter_points[pile, held_rank], rank * RANK_COUNT + held_rank
    return (
        _COUNTER_OFFSET + context.stage * COUNTER_BINS + counter_points,
        context.by_count_offset + rank_pair,
        context.by_last_rank_offset + rank_pair,
    )


@compile_no_alloc
def _compute_log_linear_weight(
    automaton: PileAutomaton, weights: Array, context: FeatureContext, hand: int, rank: int
) -> float:
    """Return the unnormalized probability of `rank`. `weights` is one policy's row of feature weights."""
    points, peg_out, whole_hand, sequence = get_rank_features(automaton, context, hand, rank)
    weight = (
        1.0 * weights[to_unsigned(points)] * weights[to_unsigned(peg_out)] * weights[to_unsigned(whole_hand)]
    )
    weight *= weights[to_unsigned(sequence)]
    remaining_hand = to_unsigned(REMOVE_RANK[hand, rank])
    for index in range(SIZES[remaining_hand]):
        held_rank = to_unsigned(SORTED_RANKS[remaining_hand, index])
        counter, by_count, by_last = get_interaction_features(automaton, context, rank, held_rank)
        weight *= (
            weights[to_unsigned(counter)] * weights[to_unsigned(by_count)] * weights[to_unsigned(by_last)]
        )
    return float(weight)


@compile_no_alloc
def compute_greedy_priority(automaton: PileAutomaton, pile: int, rank: int) -> int:
    """Order `rank` by its points on `pile`, then by avoiding counts of 5 and 21, then by its pips."""
    pips = PIPS[rank]
    count = automaton.running_count[pile] + pips
    return int(100 * automaton.points[pile, rank] + 20 * (count != 5 and count != 21) + pips)


@compile_no_alloc
def fill_action_probabilities(
    automaton: PileAutomaton,
    policy_weights: Array,
    policy: int,
    context: FeatureContext,
    hand: int,
    probabilities: Array,
) -> int:
    """Write `policy`'s probability of each legal `DISTINCT_RANKS[hand, index]` to `probabilities[index]`.

    Return the number of legal ranks. If it is 0, `probabilities[0]` is 1, for `GO`.
    """
    legal_count = count_legal_ranks(automaton, context.state, hand)
    if legal_count <= 1:
        probabilities[0] = 1.0
        return legal_count
    max_weight = total_weight = 0.0
    for index in range(legal_count):
        rank = to_unsigned(DISTINCT_RANKS[hand, index])
        if policy == GREEDY_POLICY:
            probabilities[index] = compute_greedy_priority(automaton, context.state.pile, rank)
        else:
            probabilities[index] = _compute_log_linear_weight(
                automaton, policy_weights[policy], context, hand, rank
            )
        max_weight = max(max_weight, probabilities[index])
    for index in range(legal_count):
        if policy == GREEDY_POLICY:
            probabilities[index] = 1.0 if probabilities[index] == max_weight else _GREEDY_EPSILON
        total_weight += probabilities[index]
    for index in range(legal_count):
        probabilities[index] /= total_weight
    return legal_count


@compile_no_alloc
def select_likeliest_action(
    automaton: PileAutomaton,
    policy_weights: Array,
    policy: int,
    state: PeggingState,
    hand: int,
    probabilities: Array,
) -> int:
    """Return `policy`'s most probable rank from `hand`, or `GO`. `probabilities` is a scratch buffer."""
    context = build_feature_context(automaton, state)
    legal_count = fill_action_probabilities(automaton, policy_weights, policy, context, hand, probabilities)
    best_index = 0
    for index in range(1, legal_count):
        if probabilities[index] > probabilities[best_index]:
            best_index = index
    return int(DISTINCT_RANKS[hand, best_index]) if legal_count else GO
