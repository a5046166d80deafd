"""Two-player discard evaluation: an expectation over starters, the opponent's cards and pegging outcomes."""

from typing import NamedTuple

import numpy as np

from fifteentwo.engine.kernels import (
    DEALER,
    PONE,
    Array,
    compile_cached,
    compile_inline,
    compile_internal,
    compile_no_alloc,
)
from fifteentwo.engine.kernels.opponent_inference import (
    PADDED_DISCARD_COUNT,
    CardEvidence,
    DiscardPrior,
    compute_flush_weight,
    compute_keep_weight,
)
from fifteentwo.engine.kernels.rank_multisets import JACK, KEEP_COUNT, MULTIPLICITY, RANK_COUNT, encode_cards
from fifteentwo.engine.kernels.show_scoring import (
    FLUSH_POINTS,
    SHOW_BINS,
    compute_crib_distribution,
    compute_mean,
    compute_utility,
    get_win_probability_after_show,
    score_suits,
)
from fifteentwo.rules.scoring import HEELS_POINTS

PONE_PEG_BINS, DEALER_PEG_BINS = 12, 14
"""The shape of a distribution over points pegged in one hand. Larger totals, which are rare, are clamped."""
MAX_EXACT_NEEDED = 4
"""Each value of points needed up to this has its own pegging model, which stops when that player pegs out."""
CORRECTION_STEP = 1 / 80
"""The quantization step of `PeggingModel.corrections`, in log odds."""

_SUIT_COUNT = 4
_ROW_STRIDE = 2 * SHOW_BINS + DEALER_PEG_BINS + HEELS_POINTS + 16
_SUITED_DISCARD_PROBABILITY = 0.05
"""The probability that both of the opponent's discards have one given suit."""


class PeggingModel(NamedTuple):
    """Each keep's PCA-compressed distribution over (pone's points, dealer's points) in one score bucket."""

    components: Array
    """The mean distribution, whose coefficient is always 1, then the principal components."""
    coefficients: Array
    """`[keep, component − 1]`."""
    corrections: Array
    """`[keep]`: the change in the log odds of winning found by searching the play, in `CORRECTION_STEP`s."""


class Split(NamedTuple):
    """A keep and a discard, as multisets. The arrays are indexed by the starter's suit."""

    keep: int
    discard: int
    hand_suit_points: Array
    """The keep's points for a flush and nobs."""
    crib_nobs: Array
    is_discard_suited: Array
    """Whether both discarded cards have the starter's suit."""


@compile_internal
def compute_opponent_distributions(
    show_points: Array, prior: DiscardPrior, evidence: CardEvidence
) -> tuple[Array, Array]:
    """Return the distribution `[starter_rank, points]` of the opponent's hand, and each discard's weight."""
    distributions = np.zeros((RANK_COUNT, SHOW_BINS + FLUSH_POINTS), np.float32)
    discard_weights = np.zeros(PADDED_DISCARD_COUNT, np.float32)
    for keep in range(KEEP_COUNT):
        keep_weight = compute_keep_weight(prior, evidence, keep, 1.0, discard_weights)
        flush_weight = compute_flush_weight(prior, evidence, keep)
        for rank in range(RANK_COUNT if keep_weight else 0):
            starter_count = evidence.unseen_counts[rank] - MULTIPLICITY[keep, rank]
            points = show_points[rank, keep]
            nobs_probability = 0.0 if rank == JACK else MULTIPLICITY[keep, JACK] / _SUIT_COUNT
            distributions[rank, points] += starter_count * keep_weight * (1 - nobs_probability)
            if nobs_probability:
                distributions[rank, points + 1] += starter_count * keep_weight * nobs_probability
            if flush_weight:
                distributions[rank, points + FLUSH_POINTS] += (
                    starter_count * flush_weight * (1 - 1 / _SUIT_COUNT)
                )
                distributions[rank, points + FLUSH_POINTS + 1] += starter_count * flush_weight / _SUIT_COUNT
    for rank in range(RANK_COUNT):
        total_weight = 1e-9
        for points in range(SHOW_BINS):
            total_weight += distributions[rank, points]
        for points in range(SHOW_BINS):
            distributions[rank, points] /= total_weight
    return distributions, discard_weights


@compile_no_alloc
def _add_scaled(target: Array, offset: int, source: Array, weight: float) -> None:
    """Add `weight` × `source` to `target`, starting at `offset`."""
    window, scale = target[offset:], np.float32(weight)
    for index in range(len(source)):
        window[index] += scale * source[index]


@compile_internal
def compute_terminal_values(
    win_probabilities: Array, role: int, points_needed: tuple[int, int], opponent_shows: Array
) -> Array:
    """Return the dealer's win probability by the dealer's points in this hand, in rows of `_ROW_STRIDE`.

    For the pone as `role`, there is a row for each of the pone's totals. The dealer does not know the pone's
    show, so gets the mean over `opponent_shows`, in a row for each (points pegged by the pone, starter rank).
    """
    terminal_values = np.empty((SHOW_BINS + PONE_PEG_BINS + 1, _ROW_STRIDE), np.float32)
    for pone_points in range(len(terminal_values)):
        for dealer_points in range(_ROW_STRIDE):
            terminal_values[pone_points, dealer_points] = get_win_probability_after_show(
                win_probabilities, points_needed[0] - pone_points, points_needed[1] - dealer_points
            )
    if role == PONE:
        return terminal_values.reshape(-1)
    mean_values = np.zeros((PONE_PEG_BINS * RANK_COUNT + 1) * _ROW_STRIDE, np.float32)
    for pegged in range(PONE_PEG_BINS):
        for rank in range(RANK_COUNT):
            for show in range(SHOW_BINS):
                offset = (pegged * RANK_COUNT + rank) * _ROW_STRIDE
                _add_scaled(mean_values, offset, terminal_values[pegged + show], opponent_shows[rank, show])
    return mean_values


@compile_no_alloc
def _compute_dot_product(weights: Array, values: Array) -> float:
    total = np.float32(0)
    for index in range(len(weights)):
        total += weights[index] * values[index]
    return float(total)


@compile_no_alloc
def _is_dealer_out_first(points_needed: tuple[int, int], pone_points: int, dealer_points: int) -> bool:
    """Return whether the dealer won, given that at least one player pegged their `points_needed`."""
    if pone_points < points_needed[0] or dealer_points < points_needed[1]:
        return dealer_points >= points_needed[1]
    if min(points_needed[0], points_needed[1]) <= MAX_EXACT_NEEDED:
        # The model stops when the closer player pegs out, so the other player was out earlier.
        return points_needed[0] <= MAX_EXACT_NEEDED
    return points_needed[1] * pone_points < points_needed[0] * dealer_points


@compile_internal
def _sum_over_pegging(
    terminal_values: Array,
    role: int,
    points_needed: tuple[int, int],
    heels: int,
    model: PeggingModel,
    keep: int,
    show_outcomes: Array,
) -> tuple[float, float, float]:
    """Return (mass × dealer's win probability, mass × dealer's net pegging, mass) for `keep`.

    `show_outcomes` holds probabilities in the layout of `terminal_values`, and the mass is their sum.
    """
    first, last, mass = len(show_outcomes), 0, 0.0
    for index in range(len(show_outcomes)):
        if show_outcomes[index]:
            first, last, mass = min(first, index), index, mass + show_outcomes[index]
    if not mass:
        return 0.0, 0.0, 0.0
    distribution = np.zeros(PONE_PEG_BINS * DEALER_PEG_BINS, np.float32)
    for component in range(len(model.components)):
        coefficient = model.coefficients[keep, component - 1] if component else 1
        _add_scaled(distribution, 0, model.components[component], coefficient)
    win = net_points = total = 0.0
    for pone_points in range(PONE_PEG_BINS):
        for dealer_points in range(DEALER_PEG_BINS):
            probability = distribution[pone_points * DEALER_PEG_BINS + dealer_points]
            if abs(probability) < 1e-4:
                continue
            total, net_points = total + probability, net_points + probability * (dealer_points - pone_points)
            if pone_points >= points_needed[0] or dealer_points + heels >= points_needed[1]:
                needed_after_heels = points_needed[0], points_needed[1] - heels
                is_dealer_first = _is_dealer_out_first(needed_after_heels, pone_points, dealer_points)
                win += probability * mass * (heels >= points_needed[1] or is_dealer_first)
            else:
                shift = (
                    pone_points * (RANK_COUNT if role == DEALER else 1) * _ROW_STRIDE + dealer_points + heels
                )
                win += probability * _compute_dot_product(
                    show_outcomes[first : last + 1], terminal_values[first + shift :]
                )
    win = min(max(win / total / mass, 0.0), 1.0)
    scaled_win = win * np.exp(
        (CORRECTION_STEP if role == DEALER else -CORRECTION_STEP) * model.corrections[keep]
    )
    return mass * scaled_win / (scaled_win + 1 - win), mass * net_points / total, mass


@compile_internal
def compute_crib_distributions(
    show_points: Array, own_discard: int, discard_weights: Array, unseen_counts: Array
) -> Array:
    """Return `compute_crib_distribution` for every starter rank, as `[starter_rank, points]`."""
    distributions = np.zeros((RANK_COUNT, SHOW_BINS), np.float32)
    for rank in range(RANK_COUNT):
        nobs_probability = 0.0 if rank == JACK else 1 / _SUIT_COUNT
        distribution = compute_crib_distribution(
            show_points[rank], own_discard, discard_weights, unseen_counts, rank, nobs_probability
        )
        _add_scaled(distributions[rank], 0, distribution, 1.0)
    return distributions


@compile_internal
def evaluate_split(
    show_points: Array,
    terminal_values: Array,
    models: tuple[PeggingModel, PeggingModel],
    role: int,
    points_needed: tuple[int, int],
    starter_probabilities: Array,
    opponent_shows: Array,
    crib_shows: Array,
    split: Split,
) -> tuple[float, float, float, float, float]:
    """Return the expected hand points, crib points, net pegging, utility and net points of `split`.

    `starter_probabilities` is indexed `[rank, suit]`, and the distributions `opponent_shows` and `crib_shows`
    `[starter_rank, points]`. `models` is the pegging model without heels, then with heels.
    """
    # Indexed by heels, then in the layout of `terminal_values`.
    show_outcomes = np.zeros((2, SHOW_BINS * _ROW_STRIDE), np.float32)
    dealer_shows = np.zeros(_ROW_STRIDE, np.float32)
    hand_points = crib_points = opponent_points = heels_points = 0.0
    for rank in range(RANK_COUNT):
        outcomes = show_outcomes[int(rank == JACK)]
        if role == PONE:
            dealer_shows[:] = 0
            for points in range(SHOW_BINS):
                _add_scaled(dealer_shows, points, crib_shows[rank], opponent_shows[rank, points])
        crib_mean, opponent_mean = (
            compute_mean(crib_shows[rank]),
            compute_mean(opponent_shows[rank, :SHOW_BINS]),
        )
        for suit in range(_SUIT_COUNT):
            probability = starter_probabilities[rank, suit]
            if probability:
                show, nobs = (
                    show_points[rank, split.keep] + split.hand_suit_points[suit],
                    split.crib_nobs[suit],
                )
                flush_probability = split.is_discard_suited[suit] * _SUITED_DISCARD_PROBABILITY
                for bonus, weight in (
                    (nobs + 0, 1 - flush_probability),
                    (nobs + FLUSH_POINTS + 1, flush_probability),
                ):
                    if weight and role == PONE:
                        _add_scaled(
                            outcomes,
                            show * _ROW_STRIDE + bonus,
                            dealer_shows[: 2 * SHOW_BINS],
                            probability * weight,
                        )
                    elif weight:
                        _add_scaled(
                            outcomes,
                            rank * _ROW_STRIDE + show + bonus,
                            crib_shows[rank],
                            probability * weight,
                        )
                    crib_points += probability * weight * (crib_mean + bonus)
                hand_points, opponent_points = (
                    hand_points + probability * show,
                    opponent_points + probability * opponent_mean,
                )
                heels_points += probability * HEELS_POINTS * (rank == JACK)
    win = net_pegging = mass = 0.0
    for has_heels in range(2):
        model = models[has_heels]
        sums = _sum_over_pegging(
            terminal_values,
            role,
            points_needed,
            has_heels * HEELS_POINTS,
            model,
            split.keep,
            show_outcomes[has_heels],
        )
        win, net_pegging, mass = win + sums[0], net_pegging + sums[1], mass + sums[2]
    win, sign = win / mass, 1 if role == DEALER else -1
    net_points = hand_points - opponent_points + sign * (crib_points + net_pegging + heels_points)
    return (
        hand_points,
        crib_points,
        sign * net_pegging,
        compute_utility(win if role == DEALER else 1 - win, net_points),
        net_points,
    )


@compile_inline
def build_split(kept_cards: Array, discarded_cards: Array) -> Split:
    """Return the `Split` for `kept_cards` and `discarded_cards`, which are card indexes."""
    by_suit = np.zeros((3, _SUIT_COUNT), np.int64)
    (keep, is_flush), (discard, is_suited) = encode_cards(kept_cards), encode_cards(discarded_cards)
    for suit in range(_SUIT_COUNT):
        by_suit[0, suit] = score_suits(kept_cards, is_flush, suit, False)
        by_suit[1, suit] = score_suits(discarded_cards, False, suit, True)
        by_suit[2, suit] = is_suited and discarded_cards[0] & 3 == suit
    return Split(keep + 0, discard + 0, by_suit[0], by_suit[1], by_suit[2])


@compile_cached
def evaluate_discards(
    show_points: Array,
    win_probabilities: Array,
    models: tuple[PeggingModel, PeggingModel],
    prior: DiscardPrior,
    evidence: CardEvidence,
    role: int,
    points_needed: tuple[int, int],
    splits: Array,
) -> Array:
    """Return `evaluate_split` for each row of `splits`: four kept card indexes, then two discarded."""
    opponent_shows, discard_weights = compute_opponent_distributions(show_points, prior, evidence)
    terminal_values = compute_terminal_values(win_probabilities, role, points_needed, opponent_shows)
    values = np.zeros((len(splits), 5))
    starters, unseen_count = np.zeros((RANK_COUNT, _SUIT_COUNT)), 0
    for rank in range(RANK_COUNT):
        unseen_count += evidence.unseen_counts[rank]
    for rank in range(RANK_COUNT):
        for suit in range(_SUIT_COUNT):
            starters[rank, suit] = (evidence.suit_masks[rank] >> suit & 1) / unseen_count
    for row in range(len(splits)):
        split = build_split(splits[row, :4], splits[row, 4:])
        crib_shows = compute_crib_distributions(
            show_points, split.discard, discard_weights, evidence.unseen_counts
        )
        split_values = evaluate_split(
            show_points,
            terminal_values,
            models,
            role,
            points_needed,
            starters,
            opponent_shows,
            crib_shows,
            split,
        )
        for column in range(5):
            values[row, column] = split_values[column]
    return values
