"""Easy and Normal: heuristic players that ignore the score.

Easy's errors model a beginner who overlooks a scoring combination; it never plays an arbitrary move instead.
Its generator is seeded from the view, so a given view always produces the same move.
"""

from functools import cache
from random import Random

from fifteentwo.engine.evaluation import Level, get_legal_cards, is_own_crib, list_splits
from fifteentwo.rules import DECK, Card, Cards, CombinationKind, View, peg, sum_pips, total
from fifteentwo.rules.scoring import count_ranks, count_suits

# The probability of each of Easy's errors.
_WRONG_CRIB_OWNER_RATE = 0.5
_MISSED_RUN_RATE = 0.5
_MISSED_PAIR_RATE = 0.15
_MISSED_LONG_FIFTEEN_RATE = 0.5
"""For a fifteen of three or more cards, when discarding."""

_CRIB_WEIGHT = 0.5
"""Normal's weight for a discard's estimated crib value, relative to the expected show of the keep."""

EXPOSED_COUNTS = (5, 21)
"""The counts on which a ten-card scores fifteen or 31."""


def choose_discard(view: View, level: Level) -> Cards:
    return _choose_easy_discard(view) if level == Level.EASY else _choose_normal_discard(view)


def choose_play(view: View, level: Level) -> Card:
    return _choose_easy_play(view) if level == Level.EASY else _choose_normal_play(view)


def compute_expected_show(keep: Cards, dealt: Cards) -> float:
    """Return the mean show of `keep` over every starter that is not in `dealt`."""
    starters = [card for card in DECK if card not in dealt]
    ranks = [card.rank for card in keep]
    rank_points = {rank: _score_ranks(tuple(sorted([*ranks, rank]))) for rank in range(1, 14)}
    suit_points = {card.suit: total(count_suits(keep, card)) for card in DECK[:4]}
    return sum(rank_points[starter.rank] + suit_points[starter.suit] for starter in starters) / len(starters)


@cache
def _score_ranks(ranks: tuple[int, ...]) -> int:
    return total(count_ranks(DECK[4 * (rank - 1)] for rank in ranks))


def _estimate_crib_value(discard: Cards) -> float:
    """Return the points within `discard`, plus bonuses for fives and for adjacent ranks."""
    is_adjacent = len(discard) == 2 and abs(discard[0].rank - discard[1].rank) == 1
    return total(count_ranks(discard)) + 1.5 * sum(card.pips == 5 for card in discard) + 0.5 * is_adjacent


def _choose_normal_discard(view: View) -> Cards:
    crib_weight = _CRIB_WEIGHT if is_own_crib(view) else -_CRIB_WEIGHT

    def compute_value(split: tuple[Cards, Cards]) -> float:
        keep, discard = split
        return compute_expected_show(keep, view.hand) + crib_weight * _estimate_crib_value(discard)

    return max(list_splits(view), key=compute_value)[1]


def _choose_normal_play(view: View) -> Card:
    """Maximize points; then avoid `EXPOSED_COUNTS`, prefer a count below 5, and prefer the highest rank."""

    def compute_priority(card: Card) -> tuple[int, bool, bool, int]:
        pile = (*view.pile, card)
        count = sum_pips(pile)
        return total(peg(pile)), count not in EXPOSED_COUNTS, count < 5, card.rank

    return max(get_legal_cards(view), key=compute_priority)


def _create_rng(view: View) -> Random:
    return Random(repr((sorted(view.hand), view.plays, view.scores)))


def _choose_easy_discard(view: View) -> Cards:
    """Maximize the points of the combinations detected in `view.hand`, ignoring the starter."""
    rng = _create_rng(view)
    assumes_own_crib = is_own_crib(view) or rng.random() < _WRONG_CRIB_OWNER_RATE
    detected = [
        combination
        for combination in count_ranks(view.hand)
        if combination.kind is not CombinationKind.FIFTEEN
        or len(combination.cards) == 2
        or rng.random() >= _MISSED_LONG_FIFTEEN_RATE
    ]

    def compute_priority(split: tuple[Cards, Cards]) -> tuple[int, int]:
        keep, discard = split
        points = sum(
            total(combination for combination in detected if set(combination.cards) <= set(cards))
            for cards in ([keep, discard] if assumes_own_crib else [keep])
        )
        return points, sum(card.rank for card in keep)  # A beginner overvalues high cards.

    return max(list_splits(view), key=compute_priority)[1]


def _choose_easy_play(view: View) -> Card:
    """Maximize the points detected, which always include fifteens and 31. Break ties at random."""
    rng = _create_rng(view)
    miss_rates = {CombinationKind.RUN: _MISSED_RUN_RATE, CombinationKind.PAIR: _MISSED_PAIR_RATE}
    missed_kinds = {kind for kind, rate in miss_rates.items() if rng.random() < rate}
    cards = list(get_legal_cards(view))
    rng.shuffle(cards)

    def count_detected_points(card: Card) -> int:
        return total(
            combination for combination in peg((*view.pile, card)) if combination.kind not in missed_kinds
        )

    return max(cards, key=count_detected_points)
