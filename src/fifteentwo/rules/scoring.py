"""Scoring of the play and the show."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from fifteentwo.rules.cards import DECK, JACK, Card, Cards, sort_cards, sum_pips
from fifteentwo.rules.errors import IllegalMoveError

MAX_COUNT = 31
MAX_HAND_POINTS = 29
HEELS_POINTS = 2
GO_POINTS = 1

_CARDS_BY_RANK = {card.rank: card for card in DECK}


class CombinationKind(StrEnum):
    """The type of a scoring combination."""

    FIFTEEN = "fifteen"
    THIRTY_ONE = "thirty-one"
    PAIR = "pair"
    RUN = "run"
    FLUSH = "flush"
    NOBS = "nobs"


class Combination(NamedTuple):
    """Cards that score together, and their points."""

    kind: CombinationKind
    cards: Cards
    points: int


def total(scored: Iterable[Combination]) -> int:
    """Return the sum of the points of the combinations in `scored`."""
    return sum([combination.points for combination in scored])


def is_run(cards: Sequence[Card]) -> bool:
    """Whether `cards` are three or more distinct, consecutive ranks, in any order."""
    if len(cards) < 3 or abs(cards[-1].rank - cards[-2].rank) >= len(cards):
        return False  # Fast path: most inputs fail this test.
    ranks = {card.rank for card in cards}
    return len(cards) == len(ranks) == max(ranks) - min(ranks) + 1


def is_playable(card: Card, pile: Iterable[Card]) -> bool:
    """Whether playing `card` on `pile` keeps the count at most 31."""
    return sum_pips(pile) + card.pips <= MAX_COUNT


def add_to_pile(card: Card, pile: Cards) -> Cards:
    """Return `pile` with `card` appended. Raises `IllegalMoveError` if the count would pass 31."""
    if not is_playable(card, pile):
        count = sum_pips(pile) + card.pips
        raise IllegalMoveError(f"{card.symbol} would make {count}, and the count may not pass 31.")
    return (*pile, card)


def peg(pile: Sequence[Card]) -> tuple[Combination, ...]:
    """Return the combinations that the last card of `pile` scores, excluding the go."""
    cards = tuple(pile)
    scored = []
    if (count := sum_pips(cards)) in (15, MAX_COUNT):
        scored.append(
            Combination(CombinationKind.FIFTEEN if count == 15 else CombinationKind.THIRTY_ONE, cards, 2)
        )
    same_rank_count = 1
    while same_rank_count < len(cards) and cards[-1 - same_rank_count].rank == cards[-1].rank:
        same_rank_count += 1
    if same_rank_count > 1:
        scored.append(
            Combination(
                CombinationKind.PAIR, cards[-same_rank_count:], same_rank_count * (same_rank_count - 1)
            )
        )
    for size in range(len(cards), 2, -1):
        if is_run(cards[-size:]):
            scored.append(Combination(CombinationKind.RUN, cards[-size:], size))
            break
    return tuple(scored)


def count_ranks(cards: Iterable[Card]) -> Iterator[Combination]:
    """Yield the combinations in `cards` that do not depend on suits: fifteens, pairs and runs."""
    sorted_cards = sort_cards(cards)
    for kind, indexes, points in _find_combinations(tuple([card.rank for card in sorted_cards])):
        yield Combination(kind, tuple([sorted_cards[index] for index in indexes]), points)


@lru_cache(maxsize=8192)  # Five cards have 6,175 possible rank multisets.
def _find_combinations(ranks: tuple[int, ...]) -> tuple[tuple[CombinationKind, tuple[int, ...], int], ...]:
    """Return (kind, indexes into `ranks`, points) for each fifteen, pair and run in the sorted `ranks`."""
    cards = [_CARDS_BY_RANK[rank] for rank in ranks]
    subsets = [
        subset_with_indexes
        for size in range(2, len(cards) + 1)
        for subset_with_indexes in zip(
            combinations(range(len(cards)), size), combinations(cards, size), strict=True
        )
    ]
    fifteens = [indexes for indexes, subset in subsets if sum_pips(subset) == 15]
    pairs = [indexes for indexes, subset in subsets if len(subset) == 2 and subset[0].rank == subset[1].rank]
    runs = [indexes for indexes, subset in subsets if is_run(subset)]
    return (
        *((CombinationKind.FIFTEEN, indexes, 2) for indexes in fifteens),
        *((CombinationKind.PAIR, indexes, 2) for indexes in pairs),
        *((CombinationKind.RUN, indexes, len(indexes)) for indexes in runs if len(indexes) == len(runs[-1])),
    )


def count_suits(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> Iterator[Combination]:
    """Yield the flush and nobs of `hand` with `starter`. If `crib`, a flush needs all five cards."""
    if len(hand) == 4 and len({card.suit for card in hand}) == 1:
        if starter.suit == hand[0].suit:
            yield Combination(CombinationKind.FLUSH, (*sort_cards(hand), starter), 5)
        elif not crib:
            yield Combination(CombinationKind.FLUSH, sort_cards(hand), 4)
    for card in hand:
        if card.rank == JACK and card.suit == starter.suit:
            yield Combination(CombinationKind.NOBS, (card, starter), 1)


def count_hand(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> tuple[Combination, ...]:
    """Return the combinations of `hand` with `starter`, in counting order. `crib` says it is a crib."""
    return (*count_ranks((*hand, starter)), *count_suits(hand, starter, crib=crib))
