"""The win probability at every score, from simulated hands, and the risk level that each score implies."""

import numpy as np

from fifteentwo.engine.kernels import DEALER, PONE, Array, compile_uncached
from fifteentwo.engine.kernels.opponent_policies import FIRST_ENDGAME_RISK_LEVEL
from fifteentwo.engine.kernels.pegging_state import PileAutomaton
from fifteentwo.engine.kernels.rank_multisets import FIRST_DISCARD, JACK, SPLITS, encode_cards
from fifteentwo.engine.kernels.show_scoring import get_win_probability_after_show, score_show
from fifteentwo.engine.tables import ENDGAME_BOUNDS, MAX_NEEDED, Tables, get_table_key
from fifteentwo.engine.training.pegging_models import TRAJECTORY_LENGTH, simulate_pegging
from fifteentwo.rules.scoring import HEELS_POINTS, MAX_HAND_POINTS

# The rows of a trajectory that hold the cumulative points after each phase of a hand.
_HEELS_ROW = 0
_PEGGING_ROW, _PONE_SHOW_ROW, _DEALER_SHOW_ROW, _CRIB_ROW = range(TRAJECTORY_LENGTH - 4, TRAJECTORY_LENGTH)

_RISK_THRESHOLDS = (0.15, 0.42, 0.58, 0.85)
"""The boundaries between risk levels, on own / (own + opponent's), the marginal values of one point."""


def simulate_hands(tables: Tables, points_needed: tuple[int, int], decks: Array) -> Array:
    """Play a hand from each of `decks`. Return cumulative points `[hand, row, role]`, in scoring order."""
    weights = (tables.compute_split_weights(get_table_key(role, points_needed)) for role in (PONE, DEALER))
    keep_weights, discard_weights = zip(*weights, strict=True)
    return _simulate_trajectories(
        tables.automaton,
        tables.policy_weights,
        tables.show_points,
        tables.risk_levels[:, points_needed[0], points_needed[1]].copy(),
        keep_weights,
        discard_weights,
        points_needed,
        decks,
    )


@compile_uncached
def _simulate_trajectories(
    automaton: PileAutomaton,
    policy_weights: Array,
    show_points: Array,
    risk_levels: Array,
    keep_weights: tuple[Array, Array],
    discard_weights: tuple[Array, Array],
    points_needed: tuple[int, int],
    decks: Array,
) -> Array:
    trajectories, scratch = np.zeros((len(decks), TRAJECTORY_LENGTH, 2), np.int8), np.zeros(4)
    crib, cards = np.zeros(4, np.int64), np.zeros(6, np.int64)
    keeps, shows = np.zeros(2, np.int64), np.zeros(2, np.int64)
    for deck_index, deck in enumerate(decks):
        trajectory, starter = trajectories[deck_index], deck[12]
        for role in range(2):
            dealt, max_weight = deck[6 * role :], 0.0
            for split in SPLITS:
                for index in range(6):
                    cards[index] = dealt[split[index]]
                keep, is_flush = encode_cards(cards[:4])
                discard = encode_cards(cards[4:])[0] - FIRST_DISCARD
                weight = keep_weights[role][int(is_flush), keep] * discard_weights[role][discard]
                if weight > max_weight:
                    max_weight, keeps[role] = weight, keep
                    crib[2 * role], crib[2 * role + 1] = cards[4], cards[5]
                    shows[role] = score_show(show_points, cards, starter, False)
        policies = risk_levels[PONE, shows[PONE]] + 0, risk_levels[DEALER, shows[DEALER]] + 0
        row_count = simulate_pegging(
            automaton, policy_weights, points_needed, (keeps[0], keeps[1]), policies, scratch, trajectory[1:]
        )
        for row in range(TRAJECTORY_LENGTH - 1, -1, -1):
            pone_points, dealer_points = trajectory[min(row, row_count)]
            trajectory[row, PONE] = pone_points + (row >= _PONE_SHOW_ROW) * shows[PONE]
            trajectory[row, DEALER] = (
                dealer_points
                + HEELS_POINTS * (starter // 4 == JACK)
                + (row >= _DEALER_SHOW_ROW) * shows[DEALER]
            )
        trajectory[_CRIB_ROW, DEALER] += score_show(show_points, crib, starter, True)
    return trajectories


@compile_uncached
def compute_backup(
    win_probabilities: Array, trajectories: Array, pone_needed: int, dealer_needed: int
) -> float:
    """Return the Bellman backup: the dealer's mean win probability after each of `trajectories`."""
    total = 0.0
    for trajectory in trajectories:
        row = _CRIB_ROW
        if trajectory[row, PONE] >= pone_needed and trajectory[row, DEALER] >= dealer_needed:
            row = 0
            while trajectory[row, PONE] < pone_needed and trajectory[row, DEALER] < dealer_needed:
                row += 1
        total += get_win_probability_after_show(
            win_probabilities, pone_needed - trajectory[row, PONE], dealer_needed - trajectory[row, DEALER]
        )
    return total / len(trajectories)


def compute_risk_levels(win_probabilities: Array, trajectories: Array) -> Array:
    """Return `Tables.risk_levels`, by comparing the marginal values of an own and an opponent's point."""
    increments = np.diff(trajectories.astype(int), axis=1)
    pone_shows, dealer_shows, crib_shows = (
        np.bincount(increments[:, row - 1].sum(axis=1), minlength=MAX_HAND_POINTS + 1) / len(trajectories)
        for row in (_PONE_SHOW_ROW, _DEALER_SHOW_ROW, _CRIB_ROW)
    )
    pegging_outcomes, counts = np.unique(
        trajectories[:, _PEGGING_ROW] - trajectories[:, _HEELS_ROW], axis=0, return_counts=True
    )
    after_hand = np.ones((MAX_NEEDED + 1, MAX_NEEDED + 1))
    after_hand[1:, 1:], after_hand[0] = 1 - win_probabilities.T[1:, 1:], 0
    before_crib = _compute_expectation(after_hand, crib_shows, DEALER)
    before_hidden_show = (
        _compute_expectation(before_crib, dealer_shows, DEALER),
        _compute_expectation(before_crib, pone_shows, PONE),
    )
    risk_levels = np.zeros((2, MAX_NEEDED + 1, MAX_NEEDED + 1, MAX_HAND_POINTS + 1), np.int8)
    for role in PONE, DEALER:
        for show in range(MAX_HAND_POINTS + 1):
            after_play = _apply_points(before_hidden_show[role], show, role)
            after_play[0], after_play[:, 0], after_play[0, 0] = 0, 1, 0.5  # Pegging out precedes any show.
            own_value, opponent_value = (
                sum(
                    probability
                    * np.abs(_apply_pegging(_apply_points(after_play, 1, scorer) - after_play, outcome))
                    for outcome, probability in zip(pegging_outcomes, counts / len(trajectories), strict=True)
                    if probability > 1e-3
                )
                + 1e-5
                for scorer in (role, 1 - role)
            )
            risk_levels[role, :, :, show] = np.digitize(
                own_value / (own_value + opponent_value), _RISK_THRESHOLDS
            )
    risk_levels[:, : ENDGAME_BOUNDS[PONE] + 1, : ENDGAME_BOUNDS[DEALER] + 1] += FIRST_ENDGAME_RISK_LEVEL
    return risk_levels


def _apply_points(values: Array, points: int, role: int) -> Array:
    """Return `values[pone_needed, dealer_needed]`, reindexed to before `role` scores `points`."""
    return np.take(values, (np.arange(MAX_NEEDED + 1) - points).clip(min=0), axis=role)


def _apply_pegging(values: Array, outcome: Array) -> Array:
    return _apply_points(_apply_points(values, outcome[PONE], PONE), outcome[DEALER], DEALER)


def _compute_expectation(values: Array, distribution: Array, role: int) -> Array:
    """Return the mean of `_apply_points` over `distribution`, which is indexed by the points of `role`."""
    return np.asarray(
        sum(
            probability * _apply_points(values, points, role)
            for points, probability in enumerate(distribution)
        )
    )
