"""The lexer for typed cards: text to ranks, suits and the words and punctuation around them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple
from unicodedata import normalize

from fifteentwo.rules.cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS
from fifteentwo.rules.errors import CardError

TEN_CARD = "X"
"""The rank of a card known only to count 10: a ten, jack, queen or king."""


class TokenKind(Enum):
    RANK = auto()
    SUIT = auto()
    SHARED_SUIT = auto()
    """``all hearts``: the suit of every preceding card that has none."""
    ARTICLE = auto()
    """An ``a`` next to a word, which may be an article or an ace."""
    STARTER = auto()
    DIVIDER = auto()
    """A separator that may set the starter apart from the hand, such as ``+``."""
    OPEN = auto()
    CLOSE = auto()
    GO = auto()
    ANNOTATION = auto()
    """Text in the play that may be a running count or a score, such as ``(24-3)``."""
    NOTE = auto()
    """A sentence that says how ambiguous text was read."""
    FILLER = auto()


class Token(NamedTuple):
    kind: TokenKind
    value: str
    start: int
    end: int


_RANK_WORDS = dict(zip(RANK_NAMES, RANKS, strict=True)) | {"deuce": "2", "trey": "3", "knave": "J"}
_SUIT_WORDS = {name: suit for suit, plural in SUIT_NAMES.items() for name in (plural, plural[:-1])}
_SUIT_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", strict=True))
_QUANTITIES = {name: number for number, name in enumerate(RANK_NAMES[1:9], 2)}
_SET_SIZES = {"pair": 2, "trip": 3, "trips": 3, "triple": 3, "quad": 4, "quads": 4}
_STARTER_WORDS = "cut|cuts|starter|start|turn|turned|turnup|upcard|flip|flipped"
_FILLER_WORDS = (
    "of|and|the|an|is|was|were|i|me|my|you|your|we|he|she|they|hand|card|cards|up|in|on|have|got|hold|holds"
    "|held|holding|keep|kept|dealt|then|play|plays|played|lead|leads|led|opp|opponent"
)
_WORDS = (
    dict.fromkeys(_FILLER_WORDS.split("|"), (TokenKind.FILLER, ""))
    | dict.fromkeys(_STARTER_WORDS.split("|"), (TokenKind.STARTER, ""))
    | dict.fromkeys(("with", "w", "plus"), (TokenKind.DIVIDER, ""))
    | {word: (TokenKind.RANK, rank) for word, rank in _RANK_WORDS.items()}
    | {word: (TokenKind.SUIT, suit) for word, suit in _SUIT_WORDS.items()}
)
_ROLE_WORDS = ("dealer", "pone", "crib")

# Variation selectors, the keycap mark and zero-width characters are deleted. Dashes become hyphens, and
# Unicode's playing cards (which have a knight between the jack and the queen) become codes.
_REPLACEMENTS = (
    dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad"), "")
    | dict.fromkeys(map(ord, "‐‒–—―−"), "-")
    | {
        0x1F0A1 + 16 * row + column: f" {rank}{suit} "
        for row, suit in enumerate("SHDC")
        for column, rank in enumerate("A23456789TJ_QK")
        if rank != "_"
    }
)
_SEPARATOR = r"""[\s,.\-'"`‘’‚“”„«»*_&!?=~\\<>•·→、。]"""
_PUNCTUATION = rf"{_SEPARATOR}|[+|/;:()\[\]{{}}【】「」]"
_RANK = "10|[2-9atjqkx]"
_RANK_WORD = "|".join(_RANK_WORDS)
_NUMBER = rf"(?:[0-9]{{1,2}}|one|twelve|{'|'.join(_QUANTITIES)})\b"

# Each alternative consumes at least one character and scans at most one word or one run of separators
# beyond what it consumes, so tokenizing takes linear time.
_CARD_PATTERN = rf"""
    (?P<plural>\b
        (?:(?P<quantity>[2-9]|{"|".join((*_QUANTITIES, *_SET_SIZES))})\s+(?:of\s+)?)?
        (?:(?P<name>{_RANK_WORD})(?:e|['’])?s|(?P<code>{_RANK})['’]s)\b)
    |(?P<short_plural>\b
        (?:(?P<number>two|three|four)\s+|(?P<set>{"|".join(_SET_SIZES)})\s+(?:of\s+)?)
        (?P<short_code>{_RANK})s\b)
    |(?P<ten_card>\b(?:ten|10|face|court)[\s-]?card\b)
    |(?P<shared_suit>\ball\s+(?:(?:of|in)\s+)?(?P<suit>(?:{"|".join(_SUIT_WORDS)})\b|[♣♦♥♠♧♢♡♤❤]))
    |(?P<word>[a-z]+)
    |(?P<rank>10|[2-9])
    |(?P<symbol>[♣♦♥♠♧♢♡♤❤])
    |(?P<open>[(\[{{【「])
    |(?P<close>[)\]}}】」])
    |(?P<divider>[+|/;:]|(?<=\s)-+(?=\s))
    |(?P<separator>\s+|-+|{_SEPARATOR})
"""
_PLAY_PATTERN = rf"""
    (?P<go>(?:\b(?:1|one)\s+for\s+(?:the\s+)?)?
        (?<![a-z])(?:go|last(?:(?:{_PUNCTUATION})+card)?)(?![a-z])(?:(?:\s+for\s+|-)(?:1|one)\b)?)
    |(?P<annotation>[(\[{{][^()\[\]{{}}]{{1,40}}[)\]}}]
        |(?<![\w♣♦♥♠♧♢♡♤❤-])(?:1[1-9]|2[0-9]|3[01])(?:(?:-|\s+for\s+)[0-9]{{1,2}})?(?![\w♣♦♥♠♧♢♡♤❤])
        |\b(?:fifteen|thirty[\s-]?one)\b(?:[\s-]+(?:two|2)\b)?
        |\b(?:for\s+)?(?:a\s+)?(?:(?:double\s+)?pair(?:\s+royal)?\b(?!\s+of)|run\b(?:\s+of\s+{_NUMBER})?)
        |\bfor\s+{_NUMBER}(?:\s+(?:points?|pts?)\b)?)
    |(?P<role>\b(?:dealer|pone)\b)
    |{_CARD_PATTERN}
"""
_FLAGS = re.IGNORECASE | re.VERBOSE
_MARKS = {
    "open": TokenKind.OPEN,
    "close": TokenKind.CLOSE,
    "divider": TokenKind.DIVIDER,
    "go": TokenKind.GO,
    "annotation": TokenKind.ANNOTATION,
    "role": TokenKind.FILLER,
}
_CARD_WORD = re.compile(rf"\s+(?:{_RANK_WORD}|pair|face|court)\b", re.IGNORECASE)


def normalize_text(text: str) -> str:
    """Return `text` with full-width characters, dashes and emoji in their plain forms."""
    return normalize("NFKC", text).translate(_REPLACEMENTS)


def tokenize_text(text: str, *, is_play: bool = False, start: int = 0, end: int | None = None) -> list[Token]:
    """Tokenize normalized `text` from `start` to `end`. `is_play` also allows goes and annotations."""
    pattern = re.compile(_PLAY_PATTERN if is_play else _CARD_PATTERN, _FLAGS)  # `re` caches both.
    tokens: list[Token] = []
    position, end = start, len(text) if end is None else end
    while position < end:
        if not (match := pattern.match(text, position, end)):
            raise build_card_error(text, position)
        tokens += _read_match(match, tokens[-1] if tokens else None, is_play=is_play)
        position = match.end()
    return tokens


def build_card_error(text: str, position: int) -> CardError:
    """Return the error for the word of `text` that contains `position`."""
    before = re.split(_PUNCTUATION, text[max(position - 10, 0) : position])[-1]
    after = re.split(_PUNCTUATION, text[position : position + 20])[0]
    word = (before + after).upper()[:20]
    advice = "write a rank and a suit, as in 5H, 10C or JS"
    if word.lower() in _ROLE_WORDS:
        advice = "give only the cards here, and set the crib or the dealer with its own option"
    elif re.fullmatch("ONE|1[1-3]?[CDHS♣♦♥♠]?", word):
        advice = "write A, J, Q and K for the ace, jack, queen and king"
    return CardError(f"{word!r} is not a card: {advice}.")


def _read_match(match: re.Match[str], previous: Token | None, *, is_play: bool) -> Iterator[Token]:
    span = match.span()
    match match.lastgroup:
        case "word":
            yield from _read_word(match, previous, is_play=is_play)
        case "rank":
            yield Token(TokenKind.RANK, _to_rank(match[0]), *span)
        case "symbol":
            yield Token(TokenKind.SUIT, _SUIT_SYMBOLS[match[0]], *span)
        case "ten_card":
            yield Token(TokenKind.RANK, TEN_CARD, *span)
        case "shared_suit":
            yield Token(TokenKind.SHARED_SUIT, (_SUIT_WORDS | _SUIT_SYMBOLS)[match["suit"].lower()], *span)
        case "plural":
            if not match["quantity"]:
                raise CardError(f"{match[0]!r} needs a quantity before it, as in 'two {match[0]}'.")
            yield from _build_rank_tokens(match["quantity"], match["name"] or match["code"], span)
        case "short_plural":
            yield from _read_short_plural(match, is_play=is_play)
        case str(group) if group in _MARKS:
            yield Token(_MARKS[group], match[0], *span)


def _to_rank(text: str) -> str:
    return _RANK_WORDS.get(text.lower()) or text.upper().replace("10", "T")


def _build_rank_tokens(quantity: str, rank: str, span: tuple[int, int]) -> list[Token]:
    card_count = int(quantity) if quantity.isdigit() else (_QUANTITIES | _SET_SIZES)[quantity.lower()]
    return [Token(TokenKind.RANK, _to_rank(rank), *span)] * card_count


def _read_short_plural(match: re.Match[str], *, is_play: bool) -> Iterator[Token]:
    """Read ``two 5s``: two fives in a hand, but a two and the five of spades in the play or as ``5S``."""
    span, number, code, text = match.span(), match["number"], match["short_code"], " ".join(match[0].split())
    if number and (is_play or text.endswith("S")):
        yield Token(TokenKind.NOTE, f"“{text}” is read as a {number.lower()} and {code.upper()}♠.", *span)
        yield Token(TokenKind.RANK, _to_rank(number), *span)
        yield Token(TokenKind.RANK, _to_rank(code), *span)
        yield Token(TokenKind.SUIT, "S", span[1], span[1])
        return
    ranks = _build_rank_tokens(number or match["set"], code, span)
    if number:
        yield Token(TokenKind.NOTE, f"“{text}” is read as {' '.join([code.upper()] * len(ranks))}.", *span)
    yield from ranks


def _read_word(match: re.Match[str], previous: Token | None, *, is_play: bool) -> Iterator[Token]:
    """Read a run of letters as a known word or else as ranks and suits, as in ``JAA`` or ``AhKd``."""
    word, text, (start, end) = match[0].lower(), match.string, match.span()
    follows_rank = previous is not None and previous.kind is TokenKind.RANK
    # "5had" is 5H AD, and "one" is a quantity only before a card's name.
    if (word in ("had", "has") and not follows_rank) or (word == "one" and _is_one_card(text, end)):
        yield Token(TokenKind.FILLER, "", start, end)
    elif word in _WORDS:
        kind, value = _WORDS[word]
        yield Token(kind, value, start, end)
    elif word == "a" and _CARD_WORD.match(text, end):
        yield Token(TokenKind.ARTICLE if is_play else TokenKind.FILLER, "A", start, end)
    elif word == "a" and _can_be_article(match, previous):
        yield Token(TokenKind.ARTICLE, "A", start, end)
    else:
        for position, letter in enumerate(match[0], start):
            if letter.upper() not in RANKS + TEN_CARD + SUITS:
                raise build_card_error(text, start)
            kind = TokenKind.SUIT if letter.upper() in SUITS else TokenKind.RANK
            yield Token(kind, letter.upper(), position, position + 1)


def _is_one_card(text: str, position: int) -> bool:
    """Whether a rank's name follows `position`, other than in ``one two three``."""
    following = _CARD_WORD.match(text, position)
    return following is not None and following[0].strip().lower() != "two"


def _can_be_article(match: re.Match[str], previous: Token | None) -> bool:
    """Whether the ``a`` in `match` is in lower case and between a word and a card, as in ``with a 5``."""
    text, end = match.string, match.end()
    follows_word = (
        previous is not None
        and previous.kind in (TokenKind.FILLER, TokenKind.STARTER, TokenKind.DIVIDER)
        and text[previous.start].isalpha()
    )
    precedes_card = re.match(rf"\s(?:{_RANK}|{_STARTER_WORDS})", text[end : end + 10], re.IGNORECASE)
    return match[0] == "a" and follows_word and precedes_card is not None
