"""Running counts and scores written among the cards of the play, as in ``8 9 7 (24-3)``."""

import re
from typing import NamedTuple

from fifteentwo.rules.card_tokens import TEN_CARD, Token, TokenKind, tokenize_text
from fifteentwo.rules.cards import Card, Cards, sum_pips
from fifteentwo.rules.errors import CardError
from fifteentwo.rules.pegging import advance_pile
from fifteentwo.rules.scoring import MAX_COUNT, peg, total

_SCORING_WORD = re.compile(r"^\+|\b(?:for|pair|run|points?|pts?|fifteen|thirty)", re.IGNORECASE)
_LEADING_COUNT = re.compile(r"([0-9]{1,2})\b(?!\s*p(?:oin)?t)|(fifteen)|thirty.?one", re.IGNORECASE)
_NUMERIC = re.compile(r"[0-9]{1,2}(?P<points>\s*[-/,:]\s*[0-9]{1,2})?(?:[\s,-]+(?:go|last))?", re.IGNORECASE)
_RANKS_ONLY = re.compile(r"(?:10|[2-9]|[^0-9])+")
_GO = re.compile(r"\b(?:go|last)\b", re.IGNORECASE)


class _Annotation(NamedTuple):
    running_count: int | None
    has_points: bool
    is_bracketed: bool
    is_certain: bool
    """False if the text could also be cards, as ``(5)`` could."""


def remove_annotations(text: str, tokens: list[Token]) -> list[Token]:
    """Check each annotation in `tokens` against the running count and remove it, or read it as cards.

    `text` is the normalized text that `tokens` came from.
    """
    annotations = {token: _parse_annotation(token) for token in tokens if token.kind is TokenKind.ANNOTATION}
    is_annotated = any(annotation and annotation.is_certain for annotation in annotations.values())
    result: list[Token] = []
    pile: Cards = ()
    for token in tokens:
        replacement = [token]
        if token.kind is TokenKind.ANNOTATION:
            annotation = annotations[token]
            if annotation and _check_annotation(token, annotation, pile, is_annotated=is_annotated):
                replacement = [token._replace(kind=TokenKind.GO)] if _GO.search(token.value) else []
            elif token.value[0].isalnum():
                replacement = tokenize_text(text, start=token.start, end=token.end)
            else:
                content = tokenize_text(text, is_play=True, start=token.start + 1, end=token.end - 1)
                replacement = [part for outer in content for part in _read_as_cards(text, outer)]
        for part in replacement:
            if part.kind in (TokenKind.RANK, TokenKind.ARTICLE):
                card = Card(part.value.replace(TEN_CARD, "T") + "C")  # The suit does not affect the play.
                pile = advance_pile(pile, card)
        result += replacement
    return result


def _read_as_cards(text: str, token: Token) -> list[Token]:
    is_annotation = token.kind is TokenKind.ANNOTATION
    return tokenize_text(text, start=token.start, end=token.end) if is_annotation else [token]


def _parse_annotation(token: Token) -> _Annotation | None:
    """Return None if `token` is brackets around something other than a count or a score."""
    is_bracketed = not token.value[0].isalnum()
    content = token.value[1:-1].strip() if is_bracketed else token.value
    numeric, has_scoring_word = _NUMERIC.fullmatch(content), bool(_SCORING_WORD.search(content))
    if not (numeric or has_scoring_word):
        return None
    running_count = None
    if leading := _LEADING_COUNT.match(content):
        running_count = int(leading[1]) if leading[1] else 15 if leading[2] else MAX_COUNT
    is_certain = (
        has_scoring_word
        or not _RANKS_ONLY.fullmatch(content)
        or (is_bracketed and 10 < (running_count or 0) <= MAX_COUNT)
    )
    return _Annotation(running_count, bool(numeric and numeric["points"]), is_bracketed, is_certain)


def _check_annotation(token: Token, annotation: _Annotation, pile: Cards, *, is_annotated: bool) -> bool:
    """Whether `token` is an annotation, not cards, when it follows the cards in `pile`.

    `is_annotated` says that the text has an annotation that cannot be cards.
    """
    count = sum_pips(pile)
    is_score = (
        annotation.is_bracketed and not annotation.has_points and annotation.running_count == total(peg(pile))
    )
    if is_score or annotation.running_count in (None, count):
        if annotation.is_certain or annotation.has_points or is_annotated:
            return True
        raise CardError(
            f"{token.value!r} is ambiguous: it may be the running count, a score or more cards. "
            "Remove it, or write the cards with spaces and no brackets."
        )
    if annotation.is_certain or (is_annotated and annotation.is_bracketed and count):
        raise CardError(f"{token.value!r} does not match the running count, which is {count} there.")
    return False
