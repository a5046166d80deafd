"""Hard for two players: encodes a `View` as the kernels' arguments, and decodes their results."""

from itertools import combinations
from math import prod

import numpy as np

from fifteentwo.engine.evaluation import DiscardEvaluation, PlayEvaluation, get_kept_cards, get_legal_cards
from fifteentwo.engine.kernels import DEALER, PONE, Array
from fifteentwo.engine.kernels.discard_evaluation import evaluate_discards
from fifteentwo.engine.kernels.opponent_inference import DISCARD_RANKS, CardEvidence
from fifteentwo.engine.kernels.pegging_search import PlayerState, SearchInput, evaluate_plays
from fifteentwo.engine.kernels.rank_multisets import CARD_INDEX, JACK, RANK_COUNT, SPLITS, to_multiset
from fifteentwo.engine.tables import MAX_NEEDED, Tables
from fifteentwo.rules import Card, Cards, View, total
from fifteentwo.rules.cards import SUITS, sort_cards
from fifteentwo.rules.pegging import derive_history
from fifteentwo.rules.scoring import HEELS_POINTS, count_suits

_SEARCH_RESOLUTIONS = (1000, 1000, 1000, 400, 400)
"""By the size of the opponent's hand. A particle whose weight is below 1 / resolution is not split."""

_SUIT_MASKS = {suit: 1 << index for index, suit in enumerate(SUITS)}


def rank_discards(tables: Tables, view: View) -> list[DiscardEvaluation]:
    """Return the uncalibrated evaluation of every discard in `view`, best first."""
    role, points_needed, hand = _get_role(view, view.seat), _get_points_needed(view), sort_cards(view.hand)
    values = evaluate_discards(
        tables.show_points,
        tables.win_probabilities,
        tables.get_pegging_models(role, points_needed),
        tables.get_discard_prior(1 - role, points_needed),
        build_evidence(hand),
        role,
        points_needed,
        np.array([CARD_INDEX[card] for card in hand]).take(SPLITS),
    )
    discards = [
        DiscardEvaluation(cards, *row)
        for cards, row in zip(combinations(hand, 2), values.tolist(), strict=True)
    ]
    return sorted(discards, key=lambda discard: (discard.win, discard.points), reverse=True)


def rank_plays(tables: Tables, view: View) -> list[PlayEvaluation]:
    """Return the uncalibrated evaluation of every legal card in `view`, best first."""
    cards = get_legal_cards(view)
    opponent_hand_size = 4 - sum(seat != view.seat for seat, _ in view.plays)
    search_input = build_search_input(tables, view, view.seat, cards[0])
    values = evaluate_plays(search_input, _SEARCH_RESOLUTIONS[opponent_hand_size], not view.plays).tolist()
    plays = [PlayEvaluation(card, *values[card.rank - 1]) for card in cards]
    return sorted(plays, key=lambda play: (play.win, play.points), reverse=True)


def build_search_input(tables: Tables, view: View, next_seat: int, legal_card: Card) -> SearchInput:
    """Encode `view` for a search rooted at `next_seat`'s turn. `legal_card` is any card it could play."""
    starter, role = view.starter, _get_role(view, view.seat)
    assert starter
    keep = get_kept_cards(view)
    opponent_cards = tuple(card for seat, card in view.plays if seat != view.seat)
    keep_points, points_needed = tables.show_points[starter.rank - 1], _get_points_needed_before_play(view)
    show = int(keep_points[to_multiset(keep)]) + total(count_suits(keep, starter))
    risk_levels = tables.risk_levels[:, min(points_needed[0], MAX_NEEDED), min(points_needed[1], MAX_NEEDED)]
    plays = (*view.plays, (next_seat, legal_card))
    player = PlayerState(
        role,
        points_needed,
        to_multiset(view.hand),
        int(risk_levels[role, show]),
        to_multiset(view.discarded),
        show,
        total(count_suits(view.discarded, starter)),
        np.array([(_get_role(view, seat), card.rank - 1) for seat, card in plays]),
    )
    # The opponent discarded before any heels were scored.
    needed_at_deal = points_needed[0], points_needed[1] + HEELS_POINTS * (starter.rank - 1 == JACK)
    return SearchInput(
        tables.automaton,
        tables.policy_weights,
        tables.win_probabilities,
        tables.get_discard_prior(1 - role, needed_at_deal),
        keep_points,
        risk_levels[1 - role],
        tables.get_policy_prior(needed_at_deal),
        build_evidence((*keep, *view.discarded), starter, opponent_cards),
        player,
    )


def build_evidence(own_cards: Cards, starter: Card | None = None, opponent_cards: Cards = ()) -> CardEvidence:
    """Encode the visible cards: `own_cards` as dealt, `starter`, and the `opponent_cards` played so far."""
    unseen_counts, suit_masks = [len(SUITS)] * RANK_COUNT, [sum(_SUIT_MASKS.values())] * RANK_COUNT
    for card in (*own_cards, starter) if starter else own_cards:
        unseen_counts[card.rank - 1] -= 1
        suit_masks[card.rank - 1] &= ~_SUIT_MASKS[card.suit]
    starter_mask = _SUIT_MASKS[starter.suit] if starter else 0
    played_nobs = int(starter is not None and f"J{starter.suit}" in opponent_cards)
    hidden_jack_count = unseen_counts[JACK] - sum(card.rank - 1 == JACK for card in opponent_cards)
    nobs_probability = 1 / hidden_jack_count if suit_masks[JACK] & starter_mask and not played_nobs else 0.0
    flush_masks: Array = np.array(suit_masks)
    for card in opponent_cards:
        flush_masks &= _SUIT_MASKS[card.suit]
    flush_likelihood_ratio = float(prod(unseen_counts[card.rank - 1] for card in opponent_cards))
    counts = np.array(unseen_counts)
    discard_counts = counts.astype(np.float32).take(DISCARD_RANKS)
    return CardEvidence(
        counts,
        discard_counts,
        flush_masks,
        flush_likelihood_ratio,
        starter_mask,
        played_nobs,
        nobs_probability,
    )


def _get_role(view: View, seat: int) -> int:
    return DEALER if seat == view.dealer else PONE


def _get_points_needed(view: View) -> tuple[int, int]:
    """Return the points needed by the pone and by the dealer."""
    dealer = view.dealer or 0
    return view.options.target - view.scores[1 - dealer], view.options.target - view.scores[dealer]


def _get_points_needed_before_play(view: View) -> tuple[int, int]:
    """Return `_get_points_needed`, with the points pegged in this hand added back."""
    points_needed = list(_get_points_needed(view))
    for event in derive_history(view.plays, view.options.seats, pile=view.pile):
        points_needed[_get_role(view, event.seat)] += event.points
    return points_needed[0], points_needed[1]
