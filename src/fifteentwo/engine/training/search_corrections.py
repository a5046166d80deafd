"""Corrections to the pegging models, from searching each keep instead of simulating a distilled policy.

The policy plays some keeps poorly. That matters most in the endgame, where one point can decide a game.
"""

import numpy as np

from fifteentwo.engine.kernels import DEALER, PONE, Array, compile_uncached
from fifteentwo.engine.kernels.discard_evaluation import (
    CORRECTION_STEP,
    DEALER_PEG_BINS,
    PONE_PEG_BINS,
    PeggingModel,
    build_split,
    compute_crib_distributions,
    compute_opponent_distributions,
    compute_terminal_values,
    evaluate_split,
)
from fifteentwo.engine.kernels.opponent_inference import CardEvidence, DiscardPrior
from fifteentwo.engine.kernels.pegging_search import evaluate_plays
from fifteentwo.engine.kernels.rank_multisets import (
    CARD_INDEX,
    JACK,
    KEEP_COUNT,
    MULTIPLICITY,
    MULTISETS,
    RANK_COUNT,
)
from fifteentwo.engine.tables import MAX_NEEDED, Tables
from fifteentwo.engine.two_player import build_evidence, build_search_input
from fifteentwo.rules import DECK, Card, Cards, Options, Phase, View

_NET_RESOLUTION, _CORRECTION_RESOLUTION = 2500, 1600
_NET_POINTS = np.arange(DEALER_PEG_BINS) - np.arange(PONE_PEG_BINS)[:, None]
"""`[pone_points, dealer_points]`: the dealer's points minus the pone's."""
_PLACEHOLDER_DISCARD = DECK[0], DECK[-2]
_STARTER_SUIT = 3
"""Spades. Only a keep of four of a kind includes this suit, so that keeps are evaluated without nobs."""
_LOG_ODDS_SMOOTHING = 0.02
"""Probabilities this close to 0 or 1 are too imprecise for their odds to be compared."""


def search_net_pegging(tables: Tables, role: int, points_needed: tuple[int, int], keep: int) -> float:
    """Return the dealer's expected net pegging when the search plays `keep` as `role`."""
    net_points = _search_keep(tables, role, points_needed, keep, DECK[-1], _NET_RESOLUTION)[1]
    return net_points if role == DEALER else -net_points


def compute_tilts(distributions: Array, searched_means: Array) -> Array:
    """Return exponential tilting factors that move each keep's mean in `distributions` to `searched_means`.

    Only differences between keeps are corrected, because the search also gains from having an exact model of
    the policies that it is measured against.
    """
    means = (distributions * _NET_POINTS).sum(axis=(1, 2))
    errors = searched_means - means
    variances = (distributions * _NET_POINTS**2).sum(axis=(1, 2)) - means**2
    tilt_parameters = (errors - errors.mean()) / variances
    return np.asarray(np.exp(tilt_parameters[:, None, None] * _NET_POINTS))


def compute_corrections(tables: Tables, role: int, points_needed: tuple[int, int]) -> Array:
    """Return `PeggingModel.corrections`. As in `compute_tilts`, the mean error over keeps is removed."""
    errors = np.array([_compute_error(tables, role, points_needed, keep) for keep in range(KEEP_COUNT)])
    return np.asarray(((errors - errors.mean()) / CORRECTION_STEP).round().clip(-127, 127))


def _compute_error(tables: Tables, role: int, points_needed: tuple[int, int], keep: int) -> float:
    """Return the log odds of winning with `keep` by search, minus those by the pegging model."""
    starters, cards = (
        _select_starters(tables.show_points[:, keep], keep, points_needed[role]),
        _to_cards(keep),
    )
    searched_utility = sum(
        probability
        * _search_keep(
            tables, role, points_needed, keep, DECK[4 * rank + _STARTER_SUIT], _CORRECTION_RESOLUTION
        )[0]
        for rank, probability in enumerate(starters[:, _STARTER_SUIT])
        if probability
    )
    modeled_utility = _compute_modeled_utility(
        tables.show_points,
        tables.win_probabilities,
        tables.get_pegging_model(role, points_needed),
        tables.get_discard_prior(1 - role, points_needed),
        build_evidence(cards),
        role,
        points_needed,
        starters,
        np.array([CARD_INDEX[card] for card in (*cards, *_PLACEHOLDER_DISCARD)]),
    )
    return _to_log_odds(searched_utility) - _to_log_odds(modeled_utility)


def _to_log_odds(probability: float) -> float:
    return float(np.log((probability + _LOG_ODDS_SMOOTHING) / (1 - probability + _LOG_ODDS_SMOOTHING)))


def _to_cards(keep: int) -> Cards:
    """Return cards with the ranks of `keep` that are not a flush, and avoid `_STARTER_SUIT` if they can."""
    suit_count = 4 if MULTIPLICITY[keep].max() == 4 else _STARTER_SUIT
    return tuple(DECK[4 * rank + index % suit_count] for index, rank in enumerate(MULTISETS[keep]))


def _select_starters(starter_points: Array, keep: int, own_needed: int) -> Array:
    """Return probabilities `[rank, suit]` for a stratified sample of the starters for `keep`.

    There is one starter for each value of `starter_points[rank]`, capped at `own_needed`.
    """
    unseen_counts, capped_points = 4 - MULTIPLICITY[keep], np.minimum(starter_points, own_needed)
    probabilities = np.zeros((RANK_COUNT, 4))
    unseen_counts[JACK] = 0  # Heels changes the score bucket.
    for points in set(capped_points[unseen_counts > 0]):
        (ranks,) = np.nonzero(unseen_counts * (capped_points == points))
        probabilities[ranks[len(ranks) // 2], _STARTER_SUIT] = (
            unseen_counts[ranks].sum() / unseen_counts.sum()
        )
    return probabilities


def _search_keep(
    tables: Tables, role: int, points_needed: tuple[int, int], keep: int, starter: Card, resolution: int
) -> tuple[float, float]:
    """Return the utility and net pegging of `keep` before the opening lead, with only `keep` as evidence."""
    cards, scores = _to_cards(keep), (MAX_NEEDED - points_needed[PONE], MAX_NEEDED - points_needed[DEALER])
    view = View(Options(), role, DEALER, Phase.PLAY, scores, cards, _PLACEHOLDER_DISCARD, starter)
    search_input = build_search_input(tables, view, PONE, starter)._replace(evidence=build_evidence(cards))
    lead_values = evaluate_plays(search_input, resolution, True)
    utility, net_points = (
        lead_values.sum(axis=0) if role == DEALER else lead_values[lead_values[:, 0].argmax()]
    )
    return float(utility), float(net_points)


@compile_uncached
def _compute_modeled_utility(
    show_points: Array,
    win_probabilities: Array,
    model: PeggingModel,
    prior: DiscardPrior,
    evidence: CardEvidence,
    role: int,
    points_needed: tuple[int, int],
    starters: Array,
    cards: Array,
) -> float:
    """Return `evaluate_split`'s utility for keeping `cards[:4]`, given the probabilities `starters`."""
    opponent_shows, discard_weights = compute_opponent_distributions(show_points, prior, evidence)
    split = build_split(cards[:4], cards[4:])
    terminal_values = compute_terminal_values(win_probabilities, role, points_needed, opponent_shows)
    crib_shows = compute_crib_distributions(
        show_points, split.discard, discard_weights, evidence.unseen_counts
    )
    return evaluate_split(
        show_points,
        terminal_values,
        (model, model),
        role,
        points_needed,
        starters,
        opponent_shows,
        crib_shows,
        split,
    )[3]
