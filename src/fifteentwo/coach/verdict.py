"""Hard's evaluation of a chosen move, with an explanation."""

from collections.abc import Iterable

from fifteentwo.coach.move_evaluation import evaluate_move, get_cards
from fifteentwo.coach.move_explanations import describe_loss, explain_chosen_move
from fifteentwo.coach.move_sentences import format_explanation, format_heading
from fifteentwo.coach.schemas.advice import Verdict
from fifteentwo.coach.serialization import serialize_cards, serialize_move
from fifteentwo.rules import View


def build_verdict(view: View, cards: Iterable[str]) -> Verdict:
    """Grade and explain discarding or playing `cards`. Raise `IllegalMoveError` if `view` forbids it."""
    evaluation = evaluate_move(view, cards)
    return {
        "costly": evaluation.is_costly,
        "grade": evaluation.grade,
        "heading": format_heading(evaluation),
        "why": format_explanation([*explain_chosen_move(evaluation), *describe_loss(evaluation)]),
        "best": serialize_cards(get_cards(evaluation.best)),
        "cost": evaluation.probability_loss,
        "points": evaluation.points_loss,
        "options": [serialize_move(move) for move in evaluation.ranking],
    }
