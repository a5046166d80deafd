"""The counting drill: generates a hand to count, and grades each call and the total."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from fifteentwo.coach.calculator import build_count_lines, build_hand_count
from fifteentwo.coach.counting_facts import CallRejection, RejectionReason
from fifteentwo.coach.counting_sentences import format_count_feedback, format_rejection
from fifteentwo.coach.schemas.drills import CountingCallResult, CountingGrade, CountingQuestion
from fifteentwo.rules import (
    DECK,
    Card,
    Cards,
    Combination,
    CombinationKind,
    IllegalMoveError,
    count_hand,
    format_cards,
    total,
)
from fifteentwo.rules.cards import JACK, SUITS, sort_cards
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.scoring import is_run

CRIB_PROBABILITY = 0.25
SINGLE_SUIT_PROBABILITY = 0.1
"""Flushes, and four-card flushes in the crib, are oversampled because they are rare in play."""
NINETEEN = 19
"""An impossible total, which players use to mean 0."""


class CountingHand(NamedTuple):
    """A hand or crib to count, and the starter."""

    cards: Cards
    starter: Card
    crib: bool

    @property
    def combinations(self) -> tuple[Combination, ...]:
        return count_hand(self.cards, self.starter, crib=self.crib)


def generate_hand(number: int) -> CountingHand:
    """Generate the hand seeded by `number`: the highest-scoring four of six cards, or a random crib."""
    rng = Random(f"counting {number}")
    is_crib = rng.random() < CRIB_PROBABILITY
    suits = rng.choice(SUITS) if rng.random() < SINGLE_SUIT_PROBABILITY else SUITS
    dealt = rng.sample([card for card in DECK if card.suit in suits], HAND_SIZE if is_crib else HAND_SIZE + 2)
    starter = rng.choice([card for card in DECK if card not in dealt])
    hands = [CountingHand(sort_cards(kept), starter, is_crib) for kept in combinations(dealt, HAND_SIZE)]
    return max(hands, key=lambda hand: total(hand.combinations))


def build_question(number: int) -> CountingQuestion:
    """Return the hand seeded by `number`, with its public keys."""
    hand = generate_hand(number)
    return {"number": number, "cards": hand.cards, "starter": hand.starter, "crib": hand.crib}


def grade_call(
    hand: CountingHand, found: Sequence[int], kind: CombinationKind, cards: Cards
) -> CountingCallResult:
    """Grade calling `cards` as a `kind`. `found` has the indexes in `hand.combinations` already called."""
    if unknown_cards := set(cards) - {*hand.cards, hand.starter}:
        raise IllegalMoveError(f"{format_cards(sort_cards(unknown_cards))} is not among these five cards.")
    called_indexes = _validate_indexes(hand, found)
    matching_indexes = [
        index for index, combination in enumerate(hand.combinations) if _is_match(kind, cards, combination)
    ]
    new_indexes = [index for index in matching_indexes if index not in called_indexes]
    lines = build_count_lines(hand.combinations[index] for index in (*called_indexes, *new_indexes))
    if new_indexes:
        feedback = f"{lines[-1]['call'].capitalize()}."
    else:
        rejection = _explain_rejection(hand, kind, sort_cards(cards), is_repeat=bool(matching_indexes))
        feedback = format_rejection(rejection)
    return {
        "right": bool(new_indexes),
        "why": feedback,
        "found": [*called_indexes, *new_indexes],
        "lines": lines,
    }


def grade_count(hand: CountingHand, found: Sequence[int], claimed_points: int | None = None) -> CountingGrade:
    """Grade `claimed_points` as the total of `hand` or, if None, the combinations at the indexes `found`."""
    hand_count = build_hand_count((*hand.cards, hand.starter), crib=hand.crib)
    actual_points, missed_indexes = hand_count["total"], []
    if claimed_points is None:
        called_indexes = _validate_indexes(hand, found)
        missed_indexes = [index for index in range(len(hand.combinations)) if index not in called_indexes]
        claimed_points = total(hand.combinations[index] for index in called_indexes)
    is_correct = claimed_points == actual_points or (claimed_points, actual_points) == (NINETEEN, 0)
    return {
        **hand_count,
        "right": is_correct,
        "why": format_count_feedback(claimed_points, actual_points, is_correct=is_correct),
        "missed": missed_indexes,
    }


def _validate_indexes(hand: CountingHand, indexes: Sequence[int]) -> list[int]:
    """Return `indexes` without duplicates. Raise `IllegalMoveError` if one is past `hand.combinations`."""
    if any(index >= len(hand.combinations) for index in indexes):
        raise IllegalMoveError("Something in “found” is no part of this count.")
    return list(dict.fromkeys(indexes))


def _is_match(kind: CombinationKind, cards: Cards, combination: Combination) -> bool:
    """Whether calling `cards` as a `kind` counts `combination`."""
    if kind is not combination.kind:
        return False
    if kind is CombinationKind.PAIR and len({card.rank for card in cards}) == 1:
        return set(combination.cards) <= set(cards)  # One call may count all the pairs of a rank.
    return set(cards) == set(combination.cards) or (
        kind is CombinationKind.NOBS and cards == combination.cards[:1]
    )


def _explain_rejection(
    hand: CountingHand, kind: CombinationKind, cards: Cards, *, is_repeat: bool
) -> CallRejection:
    """Explain why `cards` add no `kind` to the count of `hand`. `is_repeat` if they were called before."""
    supersets = (
        combination.cards
        for combination in hand.combinations
        if combination.kind is kind and set(cards) < set(combination.cards)
    )
    superset = next(supersets, ())
    match kind:
        case _ if is_repeat:
            reason = RejectionReason.ALREADY_COUNTED
        case CombinationKind.NOBS:
            reason = (
                RejectionReason.STARTER_IS_JACK if hand.starter.rank == JACK else RejectionReason.NOT_NOBS
            )
        case _ if len(cards) < 2:
            reason = RejectionReason.TOO_FEW_CARDS
        case CombinationKind.PAIR if len(cards) == 2 and all(card.pips == 10 for card in cards):
            reason = RejectionReason.UNEQUAL_TEN_CARDS
        case CombinationKind.PAIR:
            reason = RejectionReason.NOT_PAIR
        case CombinationKind.RUN:
            reason = _classify_invalid_run(cards, has_longer_run=bool(superset))
        case CombinationKind.FLUSH if superset:
            reason = RejectionReason.PARTIAL_FLUSH
        case CombinationKind.FLUSH:
            reason = RejectionReason.NOT_CRIB_FLUSH if hand.crib else RejectionReason.NOT_HAND_FLUSH
        case _:
            reason = RejectionReason.NOT_FIFTEEN
    return CallRejection(reason, kind, cards, hand.starter, superset)


def _classify_invalid_run(cards: Cards, *, has_longer_run: bool) -> RejectionReason:
    cards_by_rank = {card.rank: card for card in cards}
    if len(cards) < 3:
        return RejectionReason.RUN_TOO_SHORT
    if has_longer_run and is_run(cards):
        return RejectionReason.PARTIAL_RUN
    if is_run(list(cards_by_rank.values())):
        return RejectionReason.MULTIPLE_RUNS
    if {1, 13} <= cards_by_rank.keys():
        return RejectionReason.ACE_WITH_KING
    return RejectionReason.NOT_CONSECUTIVE
