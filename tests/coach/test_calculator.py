import pytest

from fifteentwo.coach import calculator
from fifteentwo.rules import CardError, Options, OptionsError, parse_cards


def test_build_discard_view_rejects_invalid_hand_size_and_score():
    hand = parse_cards("5H 5S JD 4C 2D 9C")
    with pytest.raises(CardError, match="dealt 5 cards, not 6"):
        calculator.build_discard_view(hand, Options(3), (0, 0), dealer=True)
    with pytest.raises(OptionsError, match="from 0 to 60"):
        calculator.build_discard_view(hand, Options(target=61), (61, 0), dealer=True)
