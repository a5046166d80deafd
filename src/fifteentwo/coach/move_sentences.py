"""Formats the explanation and the heading of a discard or play."""

from collections.abc import Iterable

from fifteentwo.coach.discard_sentences import format_discard_fact
from fifteentwo.coach.formatting import format_points, format_probabilities
from fifteentwo.coach.move_evaluation import MoveEvaluation
from fifteentwo.coach.move_facts import Fact, NearlyBest, PointsLoss, ProbabilityLoss
from fifteentwo.coach.play_facts import PlayFact
from fifteentwo.coach.play_sentences import format_play_fact
from fifteentwo.rules import format_cards


def format_heading(evaluation: MoveEvaluation) -> str:
    """Return a short sentence that states the grade of `evaluation`."""
    fair_heading = "Close." if evaluation.is_negligible_loss else "Hard would choose differently."
    return {"best": "Well chosen!", "fair": fair_heading, "costly": "That is costly."}[evaluation.grade]


def format_explanation(facts: Iterable[Fact]) -> str:
    """Return `facts` as consecutive sentences."""
    return " ".join(map(_format_fact, facts))


def _format_fact(fact: Fact) -> str:
    if isinstance(fact, NearlyBest):
        return f"That is about as good as Hard’s choice, {format_cards(fact.best)}."
    if isinstance(fact, PointsLoss):
        return f"In all, Hard’s choice gains {format_points(fact.points)} on average."
    if isinstance(fact, ProbabilityLoss):
        best, chosen = format_probabilities(fact.best, fact.chosen)
        return f"Your chance of winning would be {best} rather than {chosen}."
    return format_play_fact(fact) if isinstance(fact, PlayFact) else format_discard_fact(fact)
