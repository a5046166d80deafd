from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fifteentwo.rules import DECK, CardError, parse_cards
from fifteentwo.rules.notation import MAX_TEXT_LENGTH, parse_typed_cards
from tests.rules.factories import DETERMINISTIC_SETTINGS
from tests.rules.typing_styles import drop_suits, render_cards


def parse_codes(text, **options):
    return " ".join(card.code for card in parse_typed_cards(text, **options).cards)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10105", "T T 5"),
        ("4jaa96", "4 J A A 9 6"),
        ("Five of hearts / ten clubs and Jack of Spades.", "5H TC JS"),
        ("5had", "5H AD"),
        ("I had a 5 5 5 J and the cut was a 5", "5 5 5 J 5"),
        ("cut 5 with a 2 3 4", "5 A 2 3 4"),
        ("a 2 3 4 5 6", "A 2 3 4 5 6"),
        ("A jack, 3 fives", "J 5 5 5"),
        ("a pair of sixes, two 4's and one five", "6 6 4 4 5"),
        ("three 5s and a face card", "5 5 5 X"),
        ("three 5S", "3 5S"),
        ("5s 10s Ks As", "5S TS KS AS"),
        ("♥ 5 ♠ 6", "5H 6S"),
        ("H5S6 7D 8", "5H 6S 7D 8"),
        ("5 H6 S 7", "5H 6S 7"),
        ("cut K, 2 4 6 8 all hearts", "K 2H 4H 6H 8H"),
        ("🂡🂽🃊🃞", "AS QH TD KC"),
        ("5\ufe0f\u20e3\u200b♥\ufe0f", "5H"),
        ('["5H", "10c"]', "5H TC"),
    ],
)
def test_parse_typed_cards_forms(text, expected):
    assert parse_codes(text, expected_count=5) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8 (8) 7 (15-2) 6 (21-3)", "8 7 6"),
        ("7 8 15-2 9 24 for 3", "7 8 9"),
        ("2 2 (4-2)", "2 2"),
        ("K (5) K (5)", "K 5 K 5"),
        ("[8, 9, 7]", "8 9 7"),
        ("Pone: 7, dealer: 8 (fifteen two), pone: 9 (run of 3), go", "7 8 9"),
        ("7 7 for a pair, 7 pair royal", "7 7 7"),
        ("K Q 9 (29, go) 1 for go, 5 (5) 5 (10-2)", "K Q 9 5 5"),
        ("two 5s", "2 5S"),
    ],
)
def test_parse_typed_cards_play_annotations(text, expected):
    assert parse_codes(text, is_play=True) == expected


@pytest.mark.parametrize(
    ("text", "is_play", "cause"),
    [
        ("5 5H 5 5 5", False, "5 is given five times"),
        ("six tens", False, "10 is given 6 times"),
        ("5H 5 5h", False, "5♥ is given twice"),
        ("1 2 3", False, "'1' is not a card: write A"),
        ("one two three", False, "'ONE' is not a card"),
        ("5H S", False, "'S' is not a card"),
        ("5 banana", False, "'BANANA' is not a card"),
        ("5 go", False, "'GO' is not a card"),
        ("crib: 2 3 4", False, "its own option"),
        ("fives and a jack", False, "needs a quantity"),
        ("5H all clubs", False, "must follow cards that have no suit"),
        ("and a 2 3 4 with a 5", False, "an article or an ace"),
        ("5 (5)", True, "may be the running count"),
        ("7 8 (2)", True, "a score or more cards"),
        ("8 9 7 24", True, "may be the running count"),
        ("8 9 7 (25-3)", True, "running count, which is 24"),
        (" " * (MAX_TEXT_LENGTH + 1), False, f"at most {MAX_TEXT_LENGTH} characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_parse_typed_cards_error_names_cause(text, is_play, cause):
    with pytest.raises(CardError, match=cause):
        parse_typed_cards(text, expected_count=5, is_play=is_play)


@pytest.mark.parametrize(("text", "is_play"), [("two 5s", False), ("two 5s", True), ("a five", True)])
def test_parse_typed_cards_ambiguous_words_get_note(text, is_play):
    (note,) = parse_typed_cards(text, is_play=is_play).notes
    assert "is read as" in note


def test_parse_typed_cards_random_styles():
    rng = Random(1)
    for _ in range(2000):
        codes = drop_suits(rng, rng.sample(DECK, rng.randint(1, 8)))
        text = render_cards(rng, codes)
        assert parse_codes(text) == " ".join(codes), text


FRAGMENTS = [
    *"A2590T1JXCDHSas♥ ,-()[]+'",
    "go",
    " a ",
    "cut",
    "two ",
    "fives",
    "all hearts",
    "(15-2)",
    "for ",
]


@settings(DETERMINISTIC_SETTINGS, max_examples=500)
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS)).map("".join), st.booleans())
def test_parse_typed_cards_any_text_round_trips_or_fails_briefly(text, is_play):
    try:
        codes = parse_codes(text, expected_count=5, is_play=is_play)
    except CardError as error:
        message = str(error)
    else:
        message = ""
        assert parse_codes(codes) == codes
    assert message.isprintable()
    assert len(message) < 300


@pytest.mark.parametrize(("text", "cause"), [("5H 7", "'7' .* needs its suit"), ("XH", "in place of X")])
def test_parse_cards_requires_rank_and_suit(text, cause):
    with pytest.raises(CardError, match=cause):
        parse_cards(text)
