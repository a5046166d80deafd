from collections import Counter, defaultdict
from itertools import combinations

import pytest

from fifteentwo.rules import DECK, Card, count_hand, parse_cards, peg, total
from fifteentwo.rules.scoring import count_ranks, count_suits
from tests.rules.factories import CASES

# The frequency of each score from 0 to 29 among the 12,994,800 (hand, starter) pairs, from an independent
# implementation. The frequencies for hands equal Steven Lumetta's published table.
# fmt: off
HAND_FREQUENCIES = [
    1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236, 361224, 388740, 51680,
    317340, 19656, 90100, 9168, 58248, 11196, 2708, 0, 8068, 2496, 444, 356, 3680, 0, 0, 0, 76, 4,
]
CRIB_FREQUENCIES = [
    1022208, 99792, 2839800, 508908, 2868960, 703496, 1787176, 755320, 1118336, 358368, 378240, 43880,
    310956, 16548, 88132, 9072, 57288, 11196, 2264, 0, 7828, 2472, 444, 356, 3680, 0, 0, 0, 76, 4,
]
# fmt: on


@pytest.mark.parametrize("case", CASES["show"], ids=lambda case: case["why"])
def test_count_hand_reference_cases(case):
    scored = count_hand(parse_cards(case["hand"]), Card(case["starter"]), crib=case["crib"])
    assert total(scored) == case["points"]


@pytest.mark.parametrize("case", CASES["play"], ids=lambda case: case["why"])
def test_peg_reference_cases(case):
    cards = parse_cards(case["cards"])
    assert [total(peg(cards[: index + 1])) for index in range(len(cards))] == case["points"]


def test_count_hand_distribution_matches_published_table():
    # Hands that differ only by renaming the suits score the same, so one per class is scored.
    equivalence_classes = defaultdict(list)
    for hand in combinations(DECK, 4):
        rank_masks = dict.fromkeys("CDHS", 0)
        for card in hand:
            rank_masks[card.suit] |= 1 << card.rank
        equivalence_classes[tuple(sorted(rank_masks.values()))].append(hand)
    hand_frequencies, crib_frequencies = Counter(), Counter()
    for hand, *others in equivalence_classes.values():
        points_by_rank = {starter.rank: total(count_ranks((*hand, starter))) for starter in DECK[::4]}
        for starter in set(DECK) - set(hand):
            for crib, frequencies in ((False, hand_frequencies), (True, crib_frequencies)):
                points = points_by_rank[starter.rank] + total(count_suits(hand, starter, crib=crib))
                frequencies[points] += 1 + len(others)
    assert [hand_frequencies[points] for points in range(30)] == HAND_FREQUENCIES
    assert [crib_frequencies[points] for points in range(30)] == CRIB_FREQUENCIES


def test_count_hand_combination_order_and_cards():
    scored = count_hand(parse_cards("JH 5H TH 9H"), Card("9D")) + count_hand(
        parse_cards("JH AC 2C 7D"), Card("QH")
    )
    assert [(kind, " ".join(cards), points) for kind, cards, points in scored] == [
        ("fifteen", "5H TH", 2),
        ("fifteen", "5H JH", 2),
        ("pair", "9D 9H", 2),
        ("run", "9D TH JH", 3),
        ("run", "9H TH JH", 3),
        ("flush", "5H 9H TH JH", 4),
        ("nobs", "JH QH", 1),
    ]
