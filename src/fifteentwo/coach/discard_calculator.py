"""The discard hint for typed cards, which may lack suits or have X for a ten-card."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from fifteentwo import engine
from fifteentwo.coach import calculator_sentences as sentences
from fifteentwo.coach.calculator import build_discard_view
from fifteentwo.coach.interpretations import TypedCards, expand_ten_cards, list_candidates, require_match
from fifteentwo.coach.move_explanations import explain_best_move
from fifteentwo.coach.move_sentences import format_explanation
from fifteentwo.coach.schemas.calculator import TypedDiscardHint, TypedDiscardOption
from fifteentwo.coach.serialization import serialize_cards, serialize_discard
from fifteentwo.engine import DiscardEvaluation
from fifteentwo.rules import Card, Cards, Options, View
from fifteentwo.rules.card_tokens import TEN_CARD
from fifteentwo.rules.cards import RANKS, sort_cards
from fifteentwo.rules.notation import ParsedCards, TypedCard
from fifteentwo.rules.options import HAND_SIZE


@dataclass(frozen=True)
class DiscardQuery:
    """A validated request for a hint. Building one does not load the engine."""

    cards: TypedCards
    """Sorted, so that the result does not depend on the order typed."""
    notes: tuple[str, ...]
    view: View
    expansions: tuple[TypedCards, ...]
    """`cards` with each distinct choice of ranks for the X's. Each needs its own ranking."""


def build_query(
    parsed: ParsedCards, options: Options, score: tuple[int, int], *, dealer: bool
) -> DiscardQuery:
    """Validate the hand in `parsed` against `options`. `score` is the player's and then the opponent's."""
    cards = tuple(sorted(parsed.cards, key=lambda card: ((RANKS + TEN_CARD).index(card.rank), card.suit)))
    view = build_discard_view(require_match(cards), options, score, dealer=dealer)
    # The first expansion is the one shown, so it has the fewest pairs.
    expansions = sorted(expand_ten_cards(cards), key=lambda expanded: -len({card.rank for card in expanded}))
    return DiscardQuery(cards, parsed.notes, view, tuple(expansions))


def compute_hint(query: DiscardQuery) -> TypedDiscardHint:
    """Return the hint for `query`, with each card coded as it was typed and `notes` if anything was assumed.

    Raises `CardError` if the best discard depends on the rank of an X.
    """
    cards, notes = query.cards, list(query.notes)
    if all(card.suit and card.rank != TEN_CARD for card in cards):
        ranking = engine.rank_throws(query.view)
        result: TypedDiscardHint = {
            "cards": serialize_cards(ranking[0].cards),
            "why": format_explanation(explain_best_move(query.view, ranking)),
            "options": [serialize_discard(discard) for discard in ranking],
        }
        return {**result, "notes": notes} if notes else result

    first, *others = query.expansions
    assigned, ranking = _rank_discards(first, query.view)
    typed_cards = dict(zip(assigned, cards, strict=True))
    best = [typed_cards[card] for card in ranking[0].cards]
    if others and any(card.rank == TEN_CARD and cards.count(card) > best.count(card) for card in best):
        raise sentences.build_discarded_ten_card_error()
    for other in others:
        other_assigned, other_ranking = _rank_discards(other, query.view)
        other_best = [cards[other_assigned.index(card)] for card in other_ranking[0].cards]
        if sorted(other_best) != sorted(best):
            raise sentences.build_ambiguous_discard_error(cards, {first: best, other: other_best})

    if unsuited := [card for card in cards if not card.suit]:
        notes.append(sentences.format_discard_suit_note(unsuited))
    if first != cards:
        notes.append(sentences.format_discard_rank_note(cards, first))
    options: dict[TypedCards, TypedDiscardOption] = {}
    for discard in ranking:  # Discards that differ only in assigned suits are listed once.
        typed = [typed_cards[card] for card in discard.cards]
        options.setdefault(
            tuple(sorted(typed)), {**serialize_discard(discard), "cards": [card.code for card in typed]}
        )
    explanation = format_explanation(
        explain_best_move(replace(query.view, hand=sort_cards(assigned)), ranking)
    )
    typed_symbols = {card.symbol: typed.symbol for card, typed in typed_cards.items()}
    return {
        "cards": [card.code for card in best],
        "why": re.sub("|".join(typed_symbols), lambda match: typed_symbols[match[0]], explanation),
        "options": list(options.values()),
        "notes": notes,
    }


def _rank_discards(cards: TypedCards, view: View) -> tuple[Cards, list[DiscardEvaluation]]:
    """Return real cards for `cards`, and their discards ranked with no credit for an assigned flush."""
    assigned = _assign_balanced_suits(cards)
    ranking = engine.rank_throws(replace(view, hand=sort_cards(assigned)))
    if view.options.discard_count == 1:
        return assigned, ranking
    # Six cards cannot all differ in suit, and two of one suit may make a flush in the crib. So each such
    # discard is evaluated again with its cards in different suits.
    for ranking_index, discard in enumerate(ranking):
        indexes = [assigned.index(card) for card in discard.cards]
        if len({card.suit for card in discard.cards}) == 1 and not all(
            cards[index].suit for index in indexes
        ):
            reassigned = _assign_balanced_suits(cards, indexes)
            expected = {reassigned[index] for index in indexes}
            alternatives = engine.rank_throws(replace(view, hand=sort_cards(reassigned)))
            evaluation = next(other for other in alternatives if set(other.cards) == expected)
            ranking[ranking_index] = evaluation._replace(cards=discard.cards)
    return assigned, sorted(ranking, key=lambda discard: (discard.win, discard.points), reverse=True)


def _assign_balanced_suits(cards: TypedCards, discard_indexes: Collection[int] = ()) -> Cards:
    """Give each of `cards` without a suit the least used one, distinct among `discard_indexes`."""
    assigned = {index: Card(card.code) for index, card in enumerate(cards) if card.suit}

    def choose_card(card: TypedCard, is_discard: bool) -> Card:
        suit_counts = Counter(other.suit for other in assigned.values())
        excluded = {assigned[index].suit for index in discard_indexes if is_discard and index in assigned}
        return min(
            (candidate for candidate in list_candidates(card) if candidate not in assigned.values()),
            key=lambda candidate: (
                suit_counts[candidate.suit] >= HAND_SIZE - 1,
                candidate.suit in excluded,
                suit_counts[candidate.suit],
            ),
        )

    # Ranks that are repeated have the fewest suits to choose from, so they are assigned first.
    rank_counts = Counter(card.rank for card in cards)
    for index in sorted(
        range(len(cards)), key=lambda i: (i not in discard_indexes, -rank_counts[cards[i].rank])
    ):
        if index not in assigned:
            assigned[index] = choose_card(cards[index], index in discard_indexes)
    return tuple(assigned[index] for index in range(len(cards)))
