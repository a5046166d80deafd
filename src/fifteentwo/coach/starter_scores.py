"""The score of four cards with each possible starter."""

from functools import cache

from fifteentwo.rules import DECK, Card, Cards, total
from fifteentwo.rules.scoring import count_ranks, count_suits


def score_by_starter(cards: Cards, excluded: Cards, *, crib: bool = False) -> dict[Card, int]:
    """Map each starter that is not in `excluded` to the score of `cards`, as a crib if `crib`."""
    rank_points = _score_by_starter_rank(tuple(sorted(card.rank for card in cards)))
    suit_points = {ace.suit: total(count_suits(cards, ace, crib=crib)) for ace in DECK[:4]}
    return {
        card: rank_points[card.rank - 1] + suit_points[card.suit] for card in DECK if card not in excluded
    }


@cache
def score_ranks(ranks: tuple[int, ...]) -> int:
    """Return the points for fifteens, pairs and runs in cards of `ranks`, which must be ascending."""
    return total(count_ranks(DECK[4 * (rank - 1)] for rank in ranks))


@cache
def _score_by_starter_rank(ranks: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(score_ranks(tuple(sorted((*ranks, starter_rank)))) for starter_rank in range(1, 14))
