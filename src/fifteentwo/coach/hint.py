"""Hard's move for a seat, with an explanation."""

from fifteentwo.coach.move_evaluation import rank_moves
from fifteentwo.coach.move_explanations import explain_best_move
from fifteentwo.coach.move_sentences import format_explanation
from fifteentwo.coach.schemas.advice import Hint
from fifteentwo.coach.serialization import serialize_move
from fifteentwo.rules import View


def hint(view: View) -> Hint:
    """Return the best discard or play in `view`, its explanation, and every legal move, best first."""
    moves = rank_moves(view)
    options = [serialize_move(move) for move in moves]
    explanation = format_explanation(explain_best_move(view, moves))
    return {"cards": options[0]["cards"], "why": explanation, "options": options}
