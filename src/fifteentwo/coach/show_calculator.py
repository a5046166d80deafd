"""The count of a hand or crib from typed cards, which may lack suits or have X for a ten-card."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import cast

from fifteentwo.coach import calculator_sentences as sentences
from fifteentwo.coach.calculator import build_hand_count, check_show_size
from fifteentwo.coach.interpretations import TypedCards, expand_ten_cards, list_candidates
from fifteentwo.coach.schemas.calculator import HandCount, TypedCountLine, TypedHandCount
from fifteentwo.rules import CardError, Cards, CombinationKind, count_hand, total
from fifteentwo.rules.notation import ParsedCards, format_symbols
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.scoring import count_suits

_AMBIGUITY_SAMPLE_SIZE = 64
"""How many interpretations are counted to name the causes, once two of them disagree."""


def count_show(parsed: ParsedCards, *, crib: bool = False) -> TypedHandCount:
    """Return `build_hand_count` for the five cards in `parsed`, with each card coded as it was typed.

    Raises `CardError` if the total depends on the rank of an X.
    """
    check_show_size(len(parsed.cards))
    if len(parsed.starter_indexes) > 1:
        starters = format_symbols(parsed.cards[index] for index in sorted(parsed.starter_indexes))
        raise CardError(f"The starter is ambiguous: more than one card is marked as it ({starters}).")
    cards = _move_to_end(parsed.cards, min(parsed.starter_indexes, default=HAND_SIZE))
    result = _count_typed_cards(cards, crib=crib)
    result["notes"] = (*parsed.notes, *_describe_starter(parsed, crib=crib), *result["notes"])
    return result


def _move_to_end(cards: TypedCards, index: int) -> TypedCards:
    return (*cards[:index], *cards[index + 1 :], cards[index])


def _describe_starter(parsed: ParsedCards, *, crib: bool) -> Iterator[str]:
    """Yield a note if the last card is the starter only by default, and another would change the total."""

    def compute_total(starter_index: int) -> int:
        expanded = next(expand_ten_cards(_move_to_end(parsed.cards, starter_index)))
        *hand, starter = _assign_suits(expanded, crib=crib)
        return total(count_hand(hand, starter, crib=crib))

    for index in () if parsed.starter_indexes else sorted(parsed.possible_starter_indexes):
        if (other_total := compute_total(index)) != compute_total(HAND_SIZE):
            yield sentences.format_default_starter_note(
                parsed.cards[HAND_SIZE], parsed.cards[index], other_total
            )


def _assign_suits(cards: TypedCards, *, crib: bool, rotation: int = 0) -> Cards:
    """Give `cards` the missing suits with the minimum score. Each `rotation` prefers different suits."""
    candidates = []
    for index, card in enumerate(cards):
        choices = list_candidates(card)
        offset = (rotation + (index == HAND_SIZE) + 2 * (index % 2)) % len(choices)
        candidates.append(choices[offset:] + choices[:offset])
    assignments: dict[int, Cards] = {}
    for assignment in product(*candidates):
        if len(set(assignment)) == len(assignment):
            points = total(count_suits(assignment[:HAND_SIZE], assignment[HAND_SIZE], crib=crib))
            assignments.setdefault(points, assignment)
            if not points:
                break
    return assignments[min(assignments)]


def _count_typed_cards(cards: TypedCards, *, crib: bool) -> TypedHandCount:
    """Count every interpretation of `cards`, and return what they have in common."""
    expansions: list[TypedCards] = []
    results: list[HandCount] = []
    totals: set[int] = set()
    for expanded in expand_ten_cards(cards, range(len(cards))):
        expansions.append(expanded)
        results.append(build_hand_count(_assign_suits(expanded, crib=crib), crib=crib))
        totals.add(results[-1]["total"])
        if len(totals) > 1 and len(results) >= _AMBIGUITY_SAMPLE_SIZE:
            break
    if len(totals) > 1:
        raise _build_total_error(results)
    if all(card.suit for card in cards) and expansions[0] == cards:
        return {**results[0], "lines": cast(list[TypedCountLine], results[0]["lines"])}

    assumptions = []
    if unsuited := [card for card in cards if not card.suit]:
        assumptions.append(sentences.format_show_suit_note(unsuited))
        if any(
            line["kind"] is CombinationKind.NOBS
            and any(cards[index] in unsuited for index in line["indexes"])
            for line in _build_typed_lines(results[0], cards)
        ):
            assumptions.append(sentences.UNAVOIDABLE_NOBS_NOTE)
    # The order of the lines and of their cards depends on the ranks, so it is excluded from the comparison.
    scored_sets = {
        frozenset((line["kind"], frozenset(line["indexes"])) for line in _build_typed_lines(result, cards))
        for result in results
    }
    if len(scored_sets) > 1:
        assumptions.append(sentences.format_show_rank_note(cards, expansions[0]))

    # A note that names or depends on an assigned suit or rank differs between interpretations.
    rotated = [_assign_suits(expansions[0], crib=crib, rotation=rotation) for rotation in (1, 2, 3)]
    others = [*results[1:], *(build_hand_count(assignment, crib=crib) for assignment in rotated)]
    notes = [note for note in results[0]["notes"] if all(note in other["notes"] for other in others)]
    return {
        **results[0],
        "cards": [card.code for card in cards[:HAND_SIZE]],
        "starter": cards[HAND_SIZE].code,
        "lines": _build_typed_lines(results[0], cards),
        "notes": (*assumptions, *notes),
    }


def _build_typed_lines(result: HandCount, cards: TypedCards) -> list[TypedCountLine]:
    """Return the lines of `result` with the codes of `cards`, and `indexes` to distinguish equal codes."""
    assigned = (*result["cards"], result["starter"])
    lines: list[TypedCountLine] = []
    for line in result["lines"]:
        indexes = [assigned.index(card) for card in line["cards"]]
        lines.append({**line, "cards": [cards[index].code for index in indexes], "indexes": indexes})
    return lines


def _build_total_error(results: Sequence[HandCount]) -> CardError:
    """Return the error that names each kind of score on which `results` disagree."""

    def sum_points(result: HandCount, kind: CombinationKind) -> int:
        return sum(line["points"] for line in result["lines"] if line["kind"] is kind)

    kinds = [
        kind
        for kind in sentences.AMBIGUOUS_SHOW_PHRASES
        if len({sum_points(result, kind) for result in results}) > 1
    ]
    return sentences.build_ambiguous_show_error(kinds, [result["total"] for result in results])
