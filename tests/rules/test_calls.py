from itertools import combinations_with_replacement

import pytest

from fifteentwo.rules import (
    DECK,
    build_call_lines,
    call_play,
    call_show,
    count_hand,
    explain_count,
    parse_cards,
    total,
)


def parse_show(text):
    *hand, starter = parse_cards(text)
    return hand, starter


@pytest.mark.parametrize(
    ("cards", "call"),
    [
        ("2C 3D 4H 9S JC", "fifteen two, fifteen four, a run is seven"),
        ("7C 8D 8H 9S KC", "fifteen two, fifteen four, a pair is six, a run is nine, a run is twelve"),
        ("9C TD JH QS 6D", "fifteen two, a run of four is six"),
        ("2H 4H 6H JH QH", "a flush is five, his nobs is six"),
        ("2C 4D 6H JS QS", "one for his nobs"),
        ("2C 4D 6H 8S QS", "nineteen"),
    ],
)
def test_call_show_running_total(cards, call):
    assert call_show(count_hand(*parse_show(cards))) == call


@pytest.mark.parametrize(
    ("pile", "call"),
    [
        ("KC QD 4H", "twenty-four"),
        ("4C 6D 5H", "fifteen two and a run is five"),
        ("7C 7D 7H", "twenty-one, and a pair royal is six"),
        ("7C 7D 7H 7S", "twenty-eight, and a double pair royal is twelve"),
        ("KC 9D 5H 4S 3H", "thirty-one for two and a run is five"),
    ],
)
def test_call_play_count_and_points(pile, call):
    assert call_play(parse_cards(pile)) == call


@pytest.mark.parametrize(
    ("cards", "crib", "note"),
    [
        ("2H 4H 6H 8H QS", True, "Four hearts are no flush in the crib"),
        ("2H 4H 6H 8S QH", False, "Three hearts and the starter are no flush"),
        ("2C 4D 6H 8S JH", False, "A jack as the starter is not his nobs"),
        ("2C 4D 6H JS 8H", False, "His nobs would need the jack of hearts"),
        ("QC KD AH 2S 8C", False, "The ace is low"),
        ("7C 8D 8H 9S KC", False, "A double run is 8"),
        ("TC JD QH QS KC", False, "A double run of four is 10"),
        ("TC TD TH JS QC", False, "A triple run is 15"),
        ("9C 9D TH TS JD", False, "A double double run is 16"),
    ],
)
def test_notes_shortcuts_and_near_misses(cards, crib, note):
    assert note in " ".join(explain_count(*parse_show(cards), crib=crib))


def test_lines_and_notes_every_rank_multiset():
    for ranks in combinations_with_replacement(range(13), 5):
        if len(set(ranks)) > 1:
            *hand, starter = (DECK[4 * rank + index % 4] for index, rank in enumerate(ranks))
            scored = count_hand(hand, starter)
            assert [0, *(line.total for line in build_call_lines(scored))][-1] == total(scored)
            assert ("nineteen" in " ".join(explain_count(hand, starter))) == (not scored)
