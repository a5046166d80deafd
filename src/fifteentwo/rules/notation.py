"""The parser for cards as people type them, in the notation of docs/players/commands.md."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fifteentwo.rules.card_tokens import (
    TEN_CARD,
    Token,
    TokenKind,
    build_card_error,
    normalize_text,
    tokenize_text,
)
from fifteentwo.rules.cards import DECK, SUIT_SYMBOLS, SUITS, Card, Cards, require_distinct
from fifteentwo.rules.errors import CardError
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.play_annotations import remove_annotations

MAX_TEXT_LENGTH = 1000
"""The most characters that `parse_typed_cards` accepts."""

_CARDS_BY_CODE: dict[str, Card] = {card: card for card in DECK}
_CARD_KINDS = (TokenKind.RANK, TokenKind.SUIT)


class TypedCard(NamedTuple):
    """A card as it was typed. `rank` is one of `RANKS` or `TEN_CARD`, and `suit` may be empty."""

    rank: str
    suit: str = ""

    @property
    def code(self) -> str:
        """The form used in JSON: ``TH``, or ``T`` without a suit."""
        return self.rank + self.suit

    @property
    def symbol(self) -> str:
        """The form used in text: ``10♥``, or ``10`` without a suit."""
        return self.rank.replace("T", "10") + SUIT_SYMBOLS.get(self.suit, "")


class ParsedCards(NamedTuple):
    cards: tuple[TypedCard, ...]
    """In the order typed."""
    notes: tuple[str, ...]
    """Sentences that say how ambiguous text was read."""
    go_indexes: tuple[int, ...]
    """For each go, the number of cards before it."""
    starter_indexes: frozenset[int]
    """If there are five cards, those that a word or brackets mark as the starter."""
    possible_starter_indexes: frozenset[int]
    """If there are five cards, those set apart less clearly, as the first is in ``5H + 2C 3C 4C 6D``."""


def parse_typed_cards(text: str, *, expected_count: int | None = None, is_play: bool = False) -> ParsedCards:
    """Parse `text`, in which suits are optional and X is any ten-card.

    `expected_count`, the number of cards in a whole hand, decides whether an ``a`` next to a word is an ace.
    `is_play` allows goes and running counts. Raises `CardError` for cards that one deck cannot hold.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise CardError(f"The cards may take at most {MAX_TEXT_LENGTH} characters, not {len(text)}.")
    parsed = _parse_text(text, expected_count, is_play=is_play)
    require_distinct(_CARDS_BY_CODE[card.code] for card in parsed.cards if card.code in _CARDS_BY_CODE)
    for rank, card_count in Counter(card.rank for card in parsed.cards).items():
        if rank != TEN_CARD and card_count > len(SUITS):
            count_text = "five" if card_count == 5 else card_count
            raise CardError(
                f"{TypedCard(rank).symbol} is given {count_text} times, and a pack has only four."
            )
    return parsed


def parse_cards(text: str, *, is_play: bool = False) -> Cards:
    """Parse distinct cards that each have a suit, such as ``"5h, 10♣ JS"``, keeping the order of `text`.

    `is_play` allows goes and running counts between the cards.
    """
    try:  # The form that programs write needs no tokenizing.
        cards = [_CARDS_BY_CODE[code] for code in text.split()]
    except KeyError:
        cards = [_to_card(card) for card in _parse_text(text, None, is_play=is_play).cards]
    return require_distinct(cards)


def format_symbols(cards: Iterable[TypedCard]) -> str:
    """Return `cards` as printed: ``5♥ 10 X``."""
    return " ".join(card.symbol for card in cards)


def _to_card(card: TypedCard) -> Card:
    if card.rank == TEN_CARD:
        raise CardError(f"{card.code!r} is not a card here: write 10, J, Q or K in place of X, with a suit.")
    if not card.suit:
        raise CardError(f"{card.symbol!r} is not a card here: it needs its suit, as in {card.symbol}H.")
    return Card(card.code)


def _parse_text(text: str, expected_count: int | None, *, is_play: bool) -> ParsedCards:
    text = normalize_text(text)
    tokens = tokenize_text(text, is_play=is_play)
    if is_play:
        tokens = remove_annotations(text, tokens)
    tokens = _resolve_articles(tokens, expected_count, is_play=is_play)
    suits = _bind_suits(text, [token for token in tokens if token.kind in _CARD_KINDS])

    cards: list[TypedCard] = []
    mark_indexes: dict[TokenKind, list[int]] = {kind: [] for kind in TokenKind}
    group_start = 0
    for token in tokens:
        mark_indexes[token.kind].append(len(cards))
        if token.kind is TokenKind.RANK:
            cards.append(TypedCard(token.value, suits[len(cards)]))
        elif token.kind is TokenKind.SHARED_SUIT:
            if all(card.suit for card in cards[group_start:]):
                raise CardError(f"{text[token.start : token.end]!r} must follow cards that have no suit.")
            cards[group_start:] = [TypedCard(rank, suit or token.value) for rank, suit in cards[group_start:]]
            group_start = len(cards)
        elif token.kind is TokenKind.STARTER and len(cards) <= 1:
            group_start = 1  # A starter that is named first is not part of "all hearts".
    notes = dict.fromkeys(token.value for token in tokens if token.kind is TokenKind.NOTE)
    starters = _find_starters(mark_indexes) if len(cards) == HAND_SIZE + 1 else (frozenset[int](),) * 2
    return ParsedCards(tuple(cards), tuple(notes), tuple(mark_indexes[TokenKind.GO]), *starters)


def _resolve_articles(tokens: list[Token], expected_count: int | None, *, is_play: bool) -> list[Token]:
    """Read every ambiguous ``a`` as an ace in the play or where that gives `expected_count` cards."""
    kind_counts = Counter(token.kind for token in tokens)
    article_count = kind_counts[TokenKind.ARTICLE]
    if not article_count:
        return tokens
    missing_count = (expected_count or 0) - kind_counts[TokenKind.RANK]
    if 0 < missing_count < article_count:
        raise CardError("'a' is ambiguous here: it may be an article or an ace. Write 'ace' for each ace.")
    if not is_play and missing_count != article_count:
        return [token for token in tokens if token.kind is not TokenKind.ARTICLE]
    resolved = [
        token._replace(kind=TokenKind.RANK) if token.kind is TokenKind.ARTICLE else token for token in tokens
    ]
    return [*resolved, Token(TokenKind.NOTE, "“a” is read as an ace.", 0, 0)]


def _bind_suits(text: str, tokens: Sequence[Token]) -> list[str]:
    """Return the suit, or an empty string, for each rank among `tokens`, which are ranks and suits.

    A suit follows its rank, except in a word such as ``H5``. If that leaves a suit without a rank, all the
    suits must follow their ranks or all must precede them.
    """
    prefix_indexes: set[int] = set()
    word_start = 0
    for index, token in enumerate(tokens):
        if index + 1 == len(tokens) or tokens[index + 1].start > token.end:
            if tokens[word_start].kind is TokenKind.SUIT and token.kind is TokenKind.RANK:
                prefix_indexes.update(range(word_start, index))
            word_start = index + 1

    conventions: tuple[Callable[[int], bool], ...] = (
        lambda index: index in prefix_indexes,
        lambda _: False,
        lambda _: True,
    )
    unbound: list[Token] = []
    for is_prefix in conventions:
        suits = {index: "" for index, token in enumerate(tokens) if token.kind is TokenKind.RANK}
        for index, token in enumerate(tokens):
            if token.kind is TokenKind.SUIT:
                rank_index = index + 1 if is_prefix(index) else index - 1
                if suits.get(rank_index) != "":
                    unbound.append(token)
                    break
                suits[rank_index] = token.value
        else:
            return list(suits.values())
    raise build_card_error(text, min(unbound[0].start, len(text) - 1))


def _find_starters(mark_indexes: dict[TokenKind, list[int]]) -> tuple[frozenset[int], frozenset[int]]:
    """Return the indexes of the marked and the possible starters among five cards.

    `mark_indexes` has, for each token of each kind, the number of cards before it.
    """
    marked, possible = set[int](), set[int]()
    for index in mark_indexes[TokenKind.STARTER]:
        if index <= 1 or index >= HAND_SIZE:
            marked.add(0 if index <= 1 else HAND_SIZE)
        else:
            possible |= {index - 1, index}
    groups = set(zip(mark_indexes[TokenKind.OPEN], mark_indexes[TokenKind.CLOSE], strict=False))
    singles = [start for start, end in groups if end == start + 1]
    if len(singles) == 1:
        marked.add(singles[0])
    if (1, HAND_SIZE + 1) in groups:
        marked.add(0)
    if {index for index in mark_indexes[TokenKind.DIVIDER] if 0 < index <= HAND_SIZE} == {1}:
        possible.add(0)
    return frozenset(marked), frozenset(possible)
