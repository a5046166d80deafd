"""The prior over the opponent's discard: a softmax of Hard's own evaluations.

For the opening bucket, which covers most of a game, it is stored for every deal. That would be too large
for the many buckets near the end, so there it is factored into a keep weight and a discard weight.
"""

from itertools import combinations_with_replacement

import numpy as np

from fifteentwo.engine.kernels import DEALER, Array, compile_internal, compile_uncached
from fifteentwo.engine.kernels.discard_evaluation import (
    PeggingModel,
    Split,
    compute_crib_distributions,
    compute_opponent_distributions,
    compute_terminal_values,
    evaluate_split,
)
from fifteentwo.engine.kernels.opponent_inference import (
    DEAL_COUNT,
    PADDED_DISCARD_COUNT,
    PROBABILITY_SCALE,
    CardEvidence,
    DiscardPrior,
)
from fifteentwo.engine.kernels.rank_multisets import (
    DISCARD_COUNT,
    DISTINCT_RANKS,
    EMPTY,
    FIRST_DISCARD,
    JACK,
    KEEP_COUNT,
    MULTIPLICITY,
    NONE,
    RANK_COUNT,
    to_multiset,
)
from fifteentwo.engine.kernels.show_scoring import FLUSH_POINTS, SHOW_BINS
from fifteentwo.engine.tables import LOG_WEIGHT_STEP, Tables, get_deal_indexes
from fifteentwo.engine.two_player import build_evidence, rank_discards
from fifteentwo.rules import DECK, Options, Phase, View

_TARGET_MEDIAN_GAP = 3.0
"""Log weights are scaled so that this is the median gap between a deal's best and second-best split."""
_MAX_LOG_WEIGHT = 150.0
_SAMPLE_KEEP_COUNT = 9
_TEMPERATURE = 0.2
"""In points: a split whose value is higher by this much is e times as likely."""


def compute_opening_prior(tables: Tables, role: int) -> Array:
    """Return `DiscardPrior.split_probabilities` for `role` at 0–0, from every deal of ranks, unsuited."""
    options, probabilities = Options(), np.zeros((KEEP_COUNT, PADDED_DISCARD_COUNT))
    for ranks in combinations_with_replacement(range(RANK_COUNT), options.deal_size):
        dealt = tuple(DECK[4 * rank + index % 4] for index, rank in enumerate(ranks))
        if len(set(dealt)) == len(dealt):
            discards = rank_discards(tables, View(options, role, DEALER, Phase.DISCARD, (0, 0), dealt))
            split_points = {
                (
                    to_multiset(set(dealt) - set(discard.cards)),
                    to_multiset(discard.cards) - FIRST_DISCARD,
                ): discard.points
                for discard in discards
            }
            weights = np.exp(np.array([*split_points.values()]) / _TEMPERATURE)
            probabilities[*zip(*split_points, strict=True)] = weights / weights.sum()
    return np.asarray((PROBABILITY_SCALE * probabilities).round().astype(np.uint8))


def compute_log_weights(tables: Tables, role: int, points_needed: tuple[int, int]) -> tuple[Array, Array]:
    """Return the log weights `[is_flush, keep]` and `[discard]`, in units of `LOG_WEIGHT_STEP`."""
    keep_utilities, discard_utilities = _compute_utilities(
        tables.show_points,
        tables.win_probabilities,
        tables.get_pegging_models(role, points_needed),
        tables.get_discard_prior(1 - role, points_needed),
        build_evidence(()),
        role,
        points_needed,
    )
    keep_logits, discard_logits = _to_logits(keep_utilities), _to_logits(discard_utilities).mean(axis=0)
    scale = _TARGET_MEDIAN_GAP / _compute_median_gap(keep_logits[0][:, None] + discard_logits)
    keep_logs, discard_logs = (
        ((logits * scale).clip(-_MAX_LOG_WEIGHT, _MAX_LOG_WEIGHT) / LOG_WEIGHT_STEP).round()
        for logits in (keep_logits - np.median(keep_logits[0]), discard_logits - np.median(discard_logits))
    )
    return keep_logs, discard_logs


def _to_logits(probabilities: Array) -> Array:
    return np.asarray(np.log(probabilities / (1 - probabilities)))


def _compute_median_gap(split_values: Array) -> float:
    """Return the median, over deals, of the gap between the two highest `split_values[keep, discard]`."""
    is_possible = get_deal_indexes() != DEAL_COUNT
    deals, values = get_deal_indexes()[is_possible], split_values[is_possible]
    order = np.lexsort((-values, deals))
    best_indexes = np.unique(deals[order], return_index=True)[1][:-1]
    return max(float(np.median(values[order][best_indexes] - values[order][best_indexes + 1])), 1e-6)


@compile_uncached
def _compute_utilities(
    show_points: Array,
    win_probabilities: Array,
    models: tuple[PeggingModel, PeggingModel],
    prior: DiscardPrior,
    evidence: CardEvidence,
    role: int,
    points_needed: tuple[int, int],
) -> tuple[Array, Array]:
    """Return utilities `[is_flush, keep]` with the mean crib, and `[sample, discard]` with sample keeps."""
    opponent_shows, discard_weights = compute_opponent_distributions(show_points, prior, evidence)
    terminal_values = compute_terminal_values(win_probabilities, role, points_needed, opponent_shows)
    keep_utilities, discard_utilities = (
        np.zeros((2, KEEP_COUNT)),
        np.zeros((_SAMPLE_KEEP_COUNT, DISCARD_COUNT)),
    )
    mean_cribs = np.zeros((RANK_COUNT, SHOW_BINS), np.float32)
    for discard in range(DISCARD_COUNT):
        cribs = compute_crib_distributions(
            show_points, FIRST_DISCARD + discard, discard_weights, evidence.unseen_counts
        )
        mean_cribs += cribs / np.float32(DISCARD_COUNT)
        for sample in range(_SAMPLE_KEEP_COUNT):
            sample_keep = (2 * sample + 1) * KEEP_COUNT // (2 * _SAMPLE_KEEP_COUNT)
            split, starters = _build_generic_split(sample_keep, FIRST_DISCARD + discard, 0)
            discard_utilities[sample, discard] = evaluate_split(
                show_points,
                terminal_values,
                models,
                role,
                points_needed,
                starters,
                opponent_shows,
                cribs,
                split,
            )[3]
    for keep in range(KEEP_COUNT):
        for is_flush in range(2 if DISTINCT_RANKS[keep, 3] != NONE else 1):
            split, starters = _build_generic_split(keep, EMPTY, is_flush)
            keep_utilities[is_flush:, keep] = evaluate_split(
                show_points,
                terminal_values,
                models,
                role,
                points_needed,
                starters,
                opponent_shows,
                mean_cribs,
                split,
            )[3]
    return keep_utilities, discard_utilities


@compile_internal
def _build_generic_split(keep: int, discard: int, is_flush: int) -> tuple[Split, Array]:
    """Return a `Split` whose jacks are assigned suits in order, and starter probabilities `[rank, suit]`."""
    suit_points, crib_nobs, starters = np.zeros(4, np.int64), np.zeros(4, np.int64), np.zeros((RANK_COUNT, 4))
    for suit in range(4):
        suit_points[suit] = (suit < MULTIPLICITY[keep, JACK]) + is_flush * (FLUSH_POINTS + (suit == 0))
        crib_nobs[suit] = suit < MULTIPLICITY[discard, JACK]
        for rank in range(RANK_COUNT):
            starters[rank, suit] = (4 - MULTIPLICITY[keep, rank]) / (4 * 48)
    return Split(keep, discard, suit_points, crib_nobs, np.zeros(4, np.int64)), starters
