import json
import re
from itertools import product
from random import Random

import pytest

from fifteentwo.coach.show_calculator import count_show
from fifteentwo.rules import DECK, Card, CardError, count_hand, total
from fifteentwo.rules.notation import parse_typed_cards
from fifteentwo.rules.scoring import count_ranks
from tests.rules.typing_styles import drop_suits, render_show


def count_text(text, crib=False):
    return count_show(parse_typed_cards(text, expected_count=5), crib=crib)


def test_count_show_random_styles_match_clean_input():
    rng = Random(2)
    for _ in range(500):
        codes, crib = drop_suits(rng, rng.sample(DECK, 5)), rng.random() < 0.3
        text = render_show(rng, codes)
        assert count_text(text, crib) == count_text(" ".join(codes), crib), text


def test_count_show_without_suits_scores_and_names_none():
    rng = Random(3)
    for _ in range(300):
        cards = rng.sample(DECK, 5)
        result = count_text(" ".join(card[0] for card in cards))
        assert result["total"] == total(count_ranks(cards))
        assert result["notes"][0].startswith("Assumed no flush or nobs")
        assert not re.search(
            r'[♣♦♥♠]|club|diamond|heart|spade|"\w[CDHS]"', json.dumps(result, ensure_ascii=False)
        )


def test_count_show_accepts_x_only_if_every_rank_agrees():
    rng, outcomes = Random(4), set()
    for _ in range(200):
        cards = rng.sample(DECK[12:], 5)
        codes = [f"X{card.suit}" if card.pips == 10 and rng.random() < 0.5 else card for card in cards]
        choices = [[Card(rank + code[1]) for rank in code[0].replace("X", "TJQK")] for code in codes]
        totals = {
            total(count_hand(assignment[:4], assignment[4]))
            for assignment in product(*choices)
            if len(set(assignment)) == 5
        }
        outcomes.add(len(totals) == 1)
        if len(totals) == 1:
            assert {count_text(" ".join(codes))["total"]} == totals
        else:
            with pytest.raises(CardError, match=r"may or may not \w"):
                count_text(" ".join(codes))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        ("2H 4H 6H 8H K", 4, "without a suit: K."),
        ("2H 4H 6H Q KH", 0, "without a suit: Q."),
        ("J J J J 2", 13, "every possible suit gives it"),
        ("X 10 J Q K", 10, "gives the same total"),
        ("KS + 2H 4H 6H 8H", 0, "With K♠ cut, it counts 4."),
    ],
)
def test_count_show_states_assumptions(text, expected, note):
    result = count_text(text)
    assert result["total"] == expected
    assert note in " ".join(result["notes"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X X 5 5 4", "may or may not make a pair"),
        ("X 8 9 2 2", "may or may not make a run"),
        ("X 9 J 2 2", "make a pair or make a run"),
        ("XH 5C 5D 5S 5H", "may or may not be his nobs"),
        ("XH TH JH QH KH", "Too many ten-cards"),
        ("cut K 7 8 8 (9)", "starter is ambiguous"),
    ],
)
def test_count_show_error_names_cause(text, cause):
    with pytest.raises(CardError, match=cause):
        count_text(text)
