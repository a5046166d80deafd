from itertools import combinations
from random import Random

import pytest

from fifteentwo.coach import counting
from fifteentwo.rules import CombinationKind, IllegalMoveError, parse_cards, total

KINDS = [kind for kind in CombinationKind if kind is not CombinationKind.THIRTY_ONE]


def parse_hand(text, crib=False):
    *cards, starter = parse_cards(text)
    return counting.CountingHand(tuple(cards), starter, crib)


def test_generate_hand_covers_every_kind_and_zero():
    hands = [counting.generate_hand(number) for number in range(300)]
    assert all(len({*hand.cards, hand.starter}) == 5 for hand in hands)
    assert {combination.kind for hand in hands for combination in hand.combinations} == set(KINDS)
    assert any(not hand.combinations for hand in hands)
    assert any(hand.crib and len({card.suit for card in hand.cards}) == 1 for hand in hands)
    assert counting.generate_hand(7) == hands[7]


@pytest.mark.parametrize("number", range(30))
def test_grade_call_exhaustive_calls_sum_to_total(number):
    hand, found_indexes = counting.generate_hand(number), []
    all_cards = (*hand.cards, hand.starter)
    calls = [
        (kind, cards) for kind in KINDS for size in range(6) for cards in combinations(all_cards, size)
    ] * 2
    Random(number).shuffle(calls)
    for kind, cards in calls:
        result = counting.grade_call(hand, found_indexes, kind, cards)
        assert result["right"] == (len(result["found"]) > len(found_indexes))
        assert all(
            set(hand.combinations[index].cards) - {hand.starter} <= set(cards)
            for index in result["found"][len(found_indexes) :]
        )
        found_indexes = result["found"]
    assert sum(line["points"] for line in result["lines"]) == total(hand.combinations)
    assert counting.grade_count(hand, found_indexes)["right"]


@pytest.mark.parametrize(
    ("cards", "kind", "called", "expected"),
    [
        ("7H 8S 9C KD QD", CombinationKind.FIFTEEN, "7H 9C", "7 + 9 makes 16, not 15."),
        ("7H 8S 9C KD QD", CombinationKind.PAIR, "KD QD", "Both counting 10 is not enough."),
        ("7H 8S 9C TD QD", CombinationKind.RUN, "7H 8S 9C", "part of a longer run"),
        ("7H 8S 9C 9D QD", CombinationKind.RUN, "7H 8S 9C 9D", "more than one run"),
        ("AH 8S 9C KD QD", CombinationKind.RUN, "QD KD AH", "The ace is low"),
        ("2H 4H 6H 8S QH", CombinationKind.FLUSH, "2H 4H 6H QH", "The starter can only add to it."),
        ("2H 4H 6H 8H QH", CombinationKind.FLUSH, "2H 4H 6H 8H", "more cards than that"),
        ("2H 4H 6H JH QS", CombinationKind.NOBS, "JH", "the jack of spades"),
        ("2H 4H 6H 8H JS", CombinationKind.NOBS, "JS", "his heels"),
    ],
)
def test_grade_call_explains_rejection(cards, kind, called, expected):
    result = counting.grade_call(parse_hand(cards), [], kind, parse_cards(called))
    assert not result["right"]
    assert expected in result["why"]


def test_grade_call_rejects_four_card_crib_flush():
    flush_cards = parse_cards("2H 4H 6H 8H")
    assert counting.grade_call(parse_hand("2H 4H 6H 8H QS"), [], CombinationKind.FLUSH, flush_cards)["right"]
    assert (
        "all five"
        in counting.grade_call(
            parse_hand("2H 4H 6H 8H QS", crib=True), [], CombinationKind.FLUSH, flush_cards
        )["why"]
    )


def test_grade_call_rejects_duplicate_in_any_order():
    hand = parse_hand("7H 8S 8C KD QD")
    first = counting.grade_call(hand, [], CombinationKind.FIFTEEN, parse_cards("7H 8S"))
    repeated = counting.grade_call(hand, first["found"], CombinationKind.FIFTEEN, parse_cards("8S 7H"))
    assert (first["why"], repeated["why"]) == ("Fifteen two.", "You have counted that fifteen already.")
    count_grade = counting.grade_count(hand, repeated["found"] * 2)
    assert [count_grade["lines"][index]["cards"] for index in count_grade["missed"]] == [
        ("7H", "8C"),
        ("8C", "8S"),
    ]
    assert count_grade["why"] == "You counted 2, and it is worth 6: you missed 4 points."


def test_grade_count_accepts_nineteen_only_for_zero():
    assert counting.grade_count(parse_hand("2C 4D 8H QS KC"), [], 19)["right"]
    assert not counting.grade_count(parse_hand("7H 8S 8C KD QD"), [], 19)["right"]


def test_counting_unknown_card_or_index_raises():
    hand = parse_hand("7H 8S 8C KD QD")
    with pytest.raises(IllegalMoveError, match="7♠ is not among"):
        counting.grade_call(hand, [], CombinationKind.FIFTEEN, parse_cards("7S 8S"))
    with pytest.raises(IllegalMoveError, match="no part of this count"):
        counting.grade_count(hand, [3])
