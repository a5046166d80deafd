import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from fifteentwo.rules import DECK, Card, CardError, format_cards, parse_cards
from tests.rules.factories import DETERMINISTIC_SETTINGS

SPELLINGS = {"T": ["T", "10"], "C": "C♣♧", "D": "D♦♢", "H": "H♥♡❤", "S": "S♠♤"}


@st.composite
def generate_typed_cards(draw):
    """Draw distinct cards and one of their accepted spellings."""
    cards, text = draw(st.lists(st.sampled_from(DECK), unique=True, max_size=8)), ""
    for card in cards:
        spelling = "".join(draw(st.sampled_from(SPELLINGS.get(letter, letter))) for letter in card)
        text += draw(st.sampled_from([spelling, spelling.lower()])) + draw(st.sampled_from(["", "\ufe0f"]))
        text += draw(st.sampled_from(["", " ", ",", ", ", ";", "\t", "\r\n", "\u00a0", "，"]))
    return tuple(cards), text


@DETERMINISTIC_SETTINGS
@given(generate_typed_cards())
def test_parse_cards_random_spellings(cards_and_text):
    cards, text = cards_and_text
    assert parse_cards(text) == cards


@settings(DETERMINISTIC_SETTINGS, max_examples=300)
@given(st.text() | st.text("A2590T1JCDHS♥ ,\ufe0f"))
def test_parse_cards_any_text_round_trips_or_fails_briefly(text):
    try:
        cards = parse_cards(text)
    except CardError as error:
        message = str(error)
    else:
        message = format_cards(cards)
        assert parse_cards(message) == cards
    assert message.isprintable()
    assert len(message) < 300


def test_parse_cards_full_width_and_spaced_suit():
    assert parse_cards("５Ｈ １０ｃ j ♠") == ("5H", "TC", "JS")


@pytest.mark.parametrize("text", ["1H", "15H", "0S", "5", "HH5", "11C"])
def test_parse_cards_error_quotes_invalid_card(text):
    with pytest.raises(CardError, match=f"'{text}' is not a card"):
        parse_cards(f"AC {text}, KD")


def test_parse_cards_rejects_duplicate():
    assert len(set(DECK)) == 52
    with pytest.raises(CardError, match="10♥ is given twice"):
        parse_cards("TH 2C 10♥")


def test_card_order_ace_low():
    ace, ten, king = parse_cards("AS TC KC")
    assert ace < ten < king
    assert king > ten > ace
    assert king >= ten >= ten <= ten <= king
    assert (min(DECK), max(DECK)) == ("AC", "KS")


def test_card_attributes_and_pickling():
    assert [(card.rank, card.pips) for card in parse_cards("AC TD KS")] == [(1, 1), (10, 10), (13, 10)]
    assert (Card("TH").symbol, Card("TH").name) == ("10♥", "ten of hearts")
    assert pickle.loads(pickle.dumps(Card("TH"))) is Card("TH")


def test_card_pydantic_schema_is_string():
    adapter = TypeAdapter(Card)
    assert adapter.json_schema() == adapter.json_schema(mode="serialization") == {"type": "string"}
    assert adapter.dump_json(Card("TH")) == b'"TH"'
    assert adapter.validate_json('"TH"') is Card("TH")
    with pytest.raises(ValidationError, match="'1H' is not a card"):
        adapter.validate_python("1H")
