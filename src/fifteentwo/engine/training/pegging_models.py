"""Each keep's distribution of pegged points in each score bucket, simulated with the distilled policies."""

import numpy as np

from fifteentwo.engine.kernels import PONE, Array, compile_no_alloc, compile_uncached
from fifteentwo.engine.kernels.discard_evaluation import DEALER_PEG_BINS, MAX_EXACT_NEEDED, PONE_PEG_BINS
from fifteentwo.engine.kernels.opponent_inference import (
    PADDED_DISCARD_COUNT,
    CardEvidence,
    DiscardPrior,
    compute_flush_weight,
    compute_keep_weight,
    count_combinations,
)
from fifteentwo.engine.kernels.opponent_policies import PolicyPrior, get_policy, select_likeliest_action
from fifteentwo.engine.kernels.pegging_state import (
    GO,
    PileAutomaton,
    apply_action,
    create_initial_state,
    is_pegging_over,
)
from fifteentwo.engine.kernels.rank_multisets import KEEP_COUNT, MULTIPLICITY, RANK_COUNT, REMOVE_RANK
from fifteentwo.engine.tables import Tables
from fifteentwo.engine.two_player import build_evidence

COMPONENT_COUNT = 14
TRAJECTORY_LENGTH = 20
"""An upper bound on the scoring events of one hand."""
_MIN_COEFFICIENT_STEP = 0.04
"""The minimum quantization step of a coefficient, relative to the largest standard deviation of any bin."""


@compile_no_alloc
def simulate_pegging(
    automaton: PileAutomaton,
    policy_weights: Array,
    points_needed: tuple[int, int],
    hands: tuple[int, int],
    policies: tuple[int, int],
    scratch: Array,
    trajectory: Array,
) -> int:
    """Write both roles' cumulative points to a row of `trajectory` at each score, and return the row count.

    The play stops when a player whose `points_needed` is at most `MAX_EXACT_NEEDED` pegs out. A larger value
    represents a whole range, so the play continues past it.
    """
    state, row_count = create_initial_state(points_needed), 0
    while not is_pegging_over(state):
        previous_needed, hand = state.points_needed, hands[state.turn]
        action = select_likeliest_action(
            automaton, policy_weights, policies[state.turn], state, hand, scratch
        )
        if action != GO:
            remaining_hand = REMOVE_RANK[hand, action] + 0
            hands = (remaining_hand, hands[1]) if state.turn == PONE else (hands[0], remaining_hand)
        state = apply_action(automaton, state, action)
        if state.points_needed != previous_needed:
            trajectory[row_count, 0] = points_needed[0] - state.points_needed[0]
            trajectory[row_count, 1] = points_needed[1] - state.points_needed[1]
            row_count += 1
            if (state.points_needed[0] <= 0 and points_needed[0] <= MAX_EXACT_NEEDED) or (
                state.points_needed[1] <= 0 and points_needed[1] <= MAX_EXACT_NEEDED
            ):
                break
    return row_count


def estimate_distributions(
    tables: Tables, role: int, points_needed: tuple[int, int], sample_count: int
) -> Array:
    """Return `role`'s probabilities `[keep, pone_points, dealer_points]`, from `sample_count` plays each."""
    return _simulate_keeps(
        tables.automaton,
        tables.policy_weights,
        tables.show_points,
        tables.risk_levels[:, points_needed[0], points_needed[1]].copy(),
        tables.get_policy_prior(points_needed),
        tables.get_discard_prior(1 - role, points_needed),
        build_evidence(()),
        role,
        points_needed,
        sample_count,
    )


def compress_distributions(distributions: Array) -> tuple[Array, Array]:
    """Return the `components` and `coefficients` of a `PeggingModel`, by PCA of `distributions[keep]`."""
    distributions = distributions / distributions.sum(axis=(1, 2), keepdims=True)
    # Reaching a target depends on tail probabilities, so the PCA minimizes the error in those.
    tails = distributions[:, ::-1, ::-1].cumsum(axis=1).cumsum(axis=2).reshape(KEEP_COUNT, -1)
    mean = tails.mean(axis=0)
    centered = tails - mean
    eigenvectors = np.linalg.eigh(np.einsum("ki,kj->ij", centered, centered))[1].T[::-1][:COMPONENT_COUNT]
    coefficients = np.einsum("ki,si->ks", centered, eigenvectors)
    min_step = _MIN_COEFFICIENT_STEP * tails.std(axis=0).max() + 1e-9
    steps = np.maximum(np.abs(coefficients).max(axis=0) / 127, min_step)
    components = np.vstack([mean, eigenvectors * steps[:, None]]).reshape(-1, PONE_PEG_BINS, DEALER_PEG_BINS)
    components = np.diff(np.diff(components, axis=1, prepend=0), axis=2, prepend=0)[:, ::-1, ::-1]
    return components.reshape(COMPONENT_COUNT + 1, -1), (coefficients / steps).round()


@compile_uncached
def _simulate_keeps(
    automaton: PileAutomaton,
    policy_weights: Array,
    show_points: Array,
    risk_levels: Array,
    policy_prior: PolicyPrior,
    prior: DiscardPrior,
    evidence: CardEvidence,
    role: int,
    points_needed: tuple[int, int],
    sample_count: int,
) -> Array:
    """Return the result of `estimate_distributions`, drawing the opponent's keeps by systematic sampling."""
    keep_weights, discard_weights = np.zeros(KEEP_COUNT), np.zeros(PADDED_DISCARD_COUNT, np.float32)
    for keep in range(KEEP_COUNT):
        weight = compute_keep_weight(prior, evidence, keep, 1.0, discard_weights)
        weight += compute_flush_weight(prior, evidence, keep)
        keep_weights[keep] = weight / count_combinations(keep, evidence.unseen_counts)
    distributions, cumulative_weights = (
        np.zeros((KEEP_COUNT, PONE_PEG_BINS, DEALER_PEG_BINS)),
        np.zeros(KEEP_COUNT),
    )
    scratch, trajectory = np.zeros(4), np.zeros((TRAJECTORY_LENGTH, 2), np.int8)
    for keep in range(KEEP_COUNT):
        unseen_counts, total_weight = evidence.unseen_counts - MULTIPLICITY[keep], 0.0
        for opponent_keep in range(KEEP_COUNT):
            total_weight += keep_weights[opponent_keep] * count_combinations(opponent_keep, unseen_counts)
            cumulative_weights[opponent_keep] = total_weight
        opponent_keep = 0
        for sample in range(sample_count):
            while cumulative_weights[opponent_keep] < (sample + 0.5) / sample_count * cumulative_weights[-1]:
                opponent_keep += 1
            starter_rank = sample % RANK_COUNT
            policy = risk_levels[role, show_points[starter_rank, keep]] + 0
            variate = sample * 0.618034 % 1
            policy_type = (variate > policy_prior[0]) + (variate > policy_prior[0] + policy_prior[1])
            opponent_risk_level = risk_levels[1 - role, show_points[starter_rank, opponent_keep]] + 0
            opponent_policy = get_policy(policy_type, opponent_risk_level)
            hands, policies = (
                ((keep, opponent_keep), (policy, opponent_policy))
                if role == PONE
                else ((opponent_keep, keep), (opponent_policy, policy))
            )
            row_count = simulate_pegging(
                automaton, policy_weights, points_needed, hands, policies, scratch, trajectory
            )
            pone_points, dealer_points = trajectory[row_count - 1]
            # Points beyond an exact `points_needed` have no value, and would only add variance to the PCA.
            pone_needed, dealer_needed = points_needed
            pone_points = min(
                pone_points, pone_needed if pone_needed <= MAX_EXACT_NEEDED else PONE_PEG_BINS - 1
            )
            dealer_points = min(
                dealer_points, dealer_needed if dealer_needed <= MAX_EXACT_NEEDED else DEALER_PEG_BINS - 1
            )
            distributions[keep, pone_points, dealer_points] += 1 / sample_count
    return distributions
