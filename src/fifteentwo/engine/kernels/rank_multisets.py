"""Multisets of up to four ranks, each encoded as its index in `MULTISETS`, and lookup tables over them.

The 1,820 keeps (multisets of four) come first, so a table of keeps needs no other rows.
"""

from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement

import numpy as np

from fifteentwo.engine.kernels import Array, compile_no_alloc
from fifteentwo.rules import DECK, Card
from fifteentwo.rules.cards import JACK as _ONE_BASED_JACK

RANK_COUNT = 13
JACK = _ONE_BASED_JACK - 1
NONE = -1

CARD_INDEX = {card: index for index, card in enumerate(DECK)}
"""Where suits matter, a card is encoded as its index in `DECK`: 4 × rank + suit."""

MULTISETS = [
    ranks for size in (4, 3, 2, 1, 0) for ranks in combinations_with_replacement(range(RANK_COUNT), size)
]
_MULTISET_INDEX = {ranks: index for index, ranks in enumerate(MULTISETS)}

KEEP_COUNT = _MULTISET_INDEX[0, 0, 0]
FIRST_DISCARD = _MULTISET_INDEX[0, 0]
"""The first multiset of two ranks. A discard index is its multiset minus this offset."""
DISCARD_COUNT = _MULTISET_INDEX[0,] - FIRST_DISCARD
EMPTY = _MULTISET_INDEX[()]

SIZES = np.array([len(ranks) for ranks in MULTISETS], np.int8)
FIRST_REMAINING = np.searchsorted(-SIZES, np.arange(-4, 2))
"""`[played_count]`: the first multiset of 4 − `played_count` ranks."""
SORTED_RANKS = np.array([(*ranks, *[NONE] * 5)[:5] for ranks in MULTISETS], np.int8)
"""`[multiset]`: its ranks in ascending order, padded with `NONE`."""
DISTINCT_RANKS = np.array([(*sorted(set(ranks)), *[NONE] * 5)[:5] for ranks in MULTISETS], np.int8)
"""`[multiset]`: its distinct ranks in ascending order, padded with `NONE`."""
MULTIPLICITY = np.zeros((len(MULTISETS), RANK_COUNT), np.int8)
"""`[multiset, rank]`: the number of occurrences of `rank`."""
ADD_RANK = np.full((len(MULTISETS), RANK_COUNT), NONE, np.int16)
"""`[multiset, rank]`: the multiset with one more `rank`."""
REMOVE_RANK = np.full((len(MULTISETS), RANK_COUNT), NONE, np.int16)
"""`[multiset, rank]`: the multiset with one fewer `rank`, or `NONE` if it does not contain `rank`."""

SPLITS = np.array([(*sorted(set(range(6)) - set(pair)), *pair) for pair in combinations(range(6), 2)])
"""One row for each split of six dealt cards: the four indexes of the keep, then the two of the discard."""

for _multiset, _ranks in enumerate(MULTISETS):
    for _index, _rank in enumerate(_ranks):
        _remainder = _MULTISET_INDEX[_ranks[:_index] + _ranks[_index + 1 :]]
        REMOVE_RANK[_multiset, _rank], ADD_RANK[_remainder, _rank] = _remainder, _multiset
        MULTIPLICITY[_multiset, _rank] += 1


def to_multiset(cards: Iterable[Card]) -> int:
    """Return the multiset of the ranks of `cards`."""
    return _MULTISET_INDEX[tuple(sorted([card.rank - 1 for card in cards]))]


@compile_no_alloc
def encode_cards(cards: Array) -> tuple[int, bool]:
    """Return the multiset of `cards`, which are card indexes, and whether they all have one suit."""
    multiset, is_suited = EMPTY, True
    for index in range(len(cards)):
        multiset = ADD_RANK[multiset, cards[index] >> 2]
        is_suited = is_suited and cards[index] & 3 == cards[0] & 3
    return multiset, is_suited
