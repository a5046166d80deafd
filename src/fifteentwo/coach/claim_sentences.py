"""Formats the evaluation of a claim under muggins."""

from fifteentwo.coach.claim_evaluation import ClaimEvaluation
from fifteentwo.coach.formatting import format_points
from fifteentwo.rules import call_show


def format_claim(claim: ClaimEvaluation) -> str:
    """Return the correct count of `claim` and, if it claimed another total, the effect of that."""
    claimed, actual = claim.claimed_points, claim.actual_points
    count = f"It counts {actual}" + (f": {call_show(claim.combinations)}." if claim.combinations else ".")
    if claim.is_costly:
        missed = actual - claimed
        lead = "lead" if claim.side_count == 2 else "lead over the others’ average"
        return (
            f"{count} Claiming {claimed} gave away {format_points(missed)}: {missed} fewer for you "
            f"and {missed} more for an opponent, which is {claim.points_loss:g} points of {lead}."
        )
    effect = "was enough to win" if claimed < actual else "cost nothing"
    return count if claimed == actual else f"{count} Claiming {claimed} {effect}."
