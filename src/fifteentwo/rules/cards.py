"""The 52 cards, and functions on sequences of them."""

from collections.abc import Iterable

from fifteentwo.rules.errors import CardError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JACK = 11
RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


class Card(str):
    """An interned card, equal to its two-letter code: ``Card("TH") == "TH"``."""

    __slots__ = ("pips", "rank", "suit", "symbol")
    rank: int
    """From 1 for an ace to 13 for a king."""
    pips: int
    """The card's value in a count: its rank, at most 10."""
    suit: str
    symbol: str
    """The display form: ``10♥``."""

    def __new__(cls, code: str) -> Card:
        try:
            return _CARDS_BY_CODE[code]
        except KeyError:
            raise CardError(
                f"{code[:20]!r} is not a card: write a rank and a suit, as in 5H, 10C or JS."
            ) from None

    def __lt__(self, other: str) -> bool:
        """Compare by rank, with the ace low, then by suit."""
        return _SORT_INDEXES[self] < _SORT_INDEXES[other]

    def __le__(self, other: str) -> bool:
        return _SORT_INDEXES[self] <= _SORT_INDEXES[other]

    def __gt__(self, other: str) -> bool:
        return _SORT_INDEXES[self] > _SORT_INDEXES[other]

    def __ge__(self, other: str) -> bool:
        return _SORT_INDEXES[self] >= _SORT_INDEXES[other]

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    @classmethod
    def __get_pydantic_core_schema__(cls, source_type: object, handler: object) -> dict[str, object]:
        """Make Pydantic serialize a card as a string, and validate a string by calling `Card`.

        The core schema is a literal so that `fifteentwo.rules` does not import Pydantic.
        """
        validator = {"type": "no-info", "function": cls}
        return {"type": "function-after", "function": validator, "schema": {"type": "str"}}

    @property
    def name(self) -> str:
        """The name in words: ``ten of hearts``."""
        return f"{RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[self.suit]}"


type Cards = tuple[Card, ...]


def _create_card(rank: int, suit: str) -> Card:
    card = str.__new__(Card, RANKS[rank - 1] + suit)
    card.rank, card.pips, card.suit = rank, min(rank, 10), suit
    card.symbol = ("10" if rank == 10 else card[0]) + SUIT_SYMBOLS[suit]
    return card


DECK: Cards = tuple(_create_card(rank, suit) for rank in range(1, 14) for suit in SUITS)
_CARDS_BY_CODE: dict[str, Card] = {card: card for card in DECK}
_SORT_INDEXES: dict[str, int] = {card: index for index, card in enumerate(DECK)}


def sort_cards(cards: Iterable[Card]) -> Cards:
    """Return `cards` sorted by rank, then by suit."""
    return tuple(sorted(cards, key=_SORT_INDEXES.__getitem__))


def require_distinct(cards: Iterable[Card]) -> Cards:
    """Return `cards` as a tuple. Raises `CardError` if any is duplicated."""
    seen: dict[Card, None] = {}
    for card in cards:
        if card in seen:
            raise CardError(f"{card.symbol} is given twice, and a pack has only one.")
        seen[card] = None
    return tuple(seen)


def sum_pips(cards: Iterable[Card]) -> int:
    """Return the sum of the pips of `cards`."""
    count = 0
    for card in cards:  # Three times as fast as sum(), and this runs for every card played.
        count += card.pips
    return count


def format_cards(cards: Iterable[Card]) -> str:
    """Return the display form of `cards`: ``5♥ 10♣``."""
    return " ".join([card.symbol for card in cards])
