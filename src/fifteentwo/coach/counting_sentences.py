"""Formats the feedback of the counting drill."""

from fifteentwo.coach.counting_facts import CallRejection, RejectionReason
from fifteentwo.coach.formatting import format_points
from fifteentwo.rules import CombinationKind, format_cards, sum_pips
from fifteentwo.rules.cards import SUIT_NAMES


def format_rejection(rejection: CallRejection) -> str:
    """Return `rejection` as one or two complete sentences."""
    reason, kind, cards, starter, superset = rejection
    match reason:
        case RejectionReason.ALREADY_COUNTED:
            return (
                f"You have counted {'his nobs' if kind is CombinationKind.NOBS else f'that {kind}'} already."
            )
        case RejectionReason.TOO_FEW_CARDS:
            return f"A {kind} takes more than one card. Tap all of its cards first."
        case RejectionReason.NOT_FIFTEEN:
            return f"{' + '.join(str(card.pips) for card in cards)} makes {sum_pips(cards)}, not 15."
        case RejectionReason.NOT_PAIR:
            return "A pair is two cards of one rank."
        case RejectionReason.UNEQUAL_TEN_CARDS:
            return "A pair is two cards of one rank. Both counting 10 is not enough."
        case RejectionReason.RUN_TOO_SHORT:
            return "A run needs three cards or more."
        case RejectionReason.PARTIAL_RUN:
            return "That is part of a longer run, and only the whole run counts."
        case RejectionReason.MULTIPLE_RUNS:
            return "There is more than one run there. Call each by itself, with one card of each rank."
        case RejectionReason.ACE_WITH_KING:
            return "The ace is low, so it makes no run with the king."
        case RejectionReason.NOT_CONSECUTIVE:
            return "Those ranks are not in a row."
        case RejectionReason.PARTIAL_FLUSH:
            return f"The flush has more cards than that: {format_cards(superset)}."
        case RejectionReason.NOT_CRIB_FLUSH:
            return "In the crib, a flush needs all five cards of one suit."
        case RejectionReason.NOT_HAND_FLUSH:
            return "A flush needs all four cards of the hand in one suit. The starter can only add to it."
        case RejectionReason.STARTER_IS_JACK:
            return "A jack as the starter is not his nobs: the dealer has had two for his heels."
        case RejectionReason.NOT_NOBS:
            jack = f"the jack of {SUIT_NAMES[starter.suit]}"
            return f"His nobs is one card: {jack}, because that is the starter’s suit."


def format_count_feedback(claimed_points: int, actual_points: int, *, is_correct: bool) -> str:
    """Return a sentence that confirms `actual_points` if `is_correct`, or else corrects `claimed_points`."""
    if is_correct:
        return f"It counts {actual_points}." if actual_points else "There is nothing to count."
    if claimed_points < actual_points:
        missed = format_points(actual_points - claimed_points)
        return f"You counted {claimed_points}, and it is worth {actual_points}: you missed {missed}."
    actual = f"only {actual_points}" if actual_points else "nothing"
    return f"You counted {claimed_points}, but it is worth {actual}."
