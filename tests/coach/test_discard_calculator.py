import json
import re
from random import Random

import pytest

from fifteentwo.coach.discard_calculator import build_query, compute_hint
from fifteentwo.rules import DECK, CardError, Options
from fifteentwo.rules.notation import parse_typed_cards
from tests.rules.typing_styles import drop_suits, render_cards


def get_hint(text, players=2, dealer=True):
    options = Options(players)
    parsed = parse_typed_cards(text, expected_count=options.deal_size)
    return compute_hint(build_query(parsed, options, (0, 0), dealer=dealer))


def find_option(hint, ranks):
    return next(option for option in hint["options"] if "".join(card[0] for card in option["cards"]) == ranks)


def test_compute_hint_random_styles_and_order_match_clean_input():
    rng = Random(5)
    for _ in range(25):
        codes = drop_suits(rng, rng.sample(DECK, 6))
        text = render_cards(rng, rng.sample(codes, 6))
        assert get_hint(text) == get_hint(" ".join(codes)), text


@pytest.mark.parametrize("players", [2, 3])
def test_compute_hint_without_suits_names_none(players):
    rng = Random(6)
    for _ in range(8):
        hint = get_hint(" ".join(card[0] for card in rng.sample(DECK, Options(players).deal_size)), players)
        assert not re.search(
            r'[♣♦♥♠]|club|diamond|heart|spade|"\w[CDHS]"', json.dumps(hint, ensure_ascii=False)
        )
        assert hint["notes"][0].startswith("Assumed no flush")
        assert len({tuple(option["cards"]) for option in hint["options"]}) == len(hint["options"])


def test_compute_hint_without_suits_credits_no_flush_in_hand_or_crib():
    ranks = "2468QK"
    for option in get_hint(ranks)["options"]:
        discard = "".join(option["cards"])
        kept = [rank for rank in ranks if rank not in discard]
        offsuit = " ".join(map("".join, zip([*discard, *kept], "CDCDHS", strict=True)))
        expected = find_option(get_hint(offsuit), discard)
        # A discard of one suit adds about 0.06 to the crib.
        assert (option["hand"], option["crib"]) == pytest.approx(
            (expected["hand"], expected["crib"]), abs=0.01
        )


def test_compute_hint_keeps_typed_flush():
    flush, no_flush = (find_option(get_hint(text), "QK")["hand"] for text in ("2H4H6H8H Q K", "2H4H6H 8 Q K"))
    assert flush > no_flush + 4


def test_compute_hint_accepts_x_if_every_rank_agrees():
    hint = get_hint("5 5 X X 2 9")
    assert hint["cards"] == ["2", "9"]
    assert "same discard" in hint["notes"][-1]


@pytest.mark.parametrize(("text", "cause"), [("X X X X X X", "which one"), ("X 9 10 2 2 6", "if X is")])
def test_compute_hint_ambiguous_x(text, cause):
    with pytest.raises(CardError, match=cause):
        get_hint(text)
