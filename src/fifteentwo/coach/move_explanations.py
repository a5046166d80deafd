"""Selects the facts that explain a discard or play. `move_sentences.py` formats them."""

from collections.abc import Sequence

from fifteentwo.coach.discard_explanations import compare_discards, explain_best_discard
from fifteentwo.coach.move_evaluation import MoveEvaluation, get_cards
from fifteentwo.coach.move_facts import Fact, NearlyBest, PointsLoss, ProbabilityLoss
from fifteentwo.coach.play_explanations import compare_plays, explain_best_play
from fifteentwo.coach.thresholds import NEGLIGIBLE_POINTS, NEGLIGIBLE_PROBABILITY
from fifteentwo.engine import DiscardEvaluation, PlayEvaluation
from fifteentwo.rules import Phase, View


def explain_best_move(view: View, moves: Sequence[DiscardEvaluation | PlayEvaluation]) -> Sequence[Fact]:
    """Explain `moves[0]`. `moves` holds every legal move of `view`, best first."""
    if view.phase is Phase.DISCARD:
        return explain_best_discard(view, [move for move in moves if isinstance(move, DiscardEvaluation)])
    return explain_best_play(view, [move for move in moves if isinstance(move, PlayEvaluation)])


def explain_chosen_move(evaluation: MoveEvaluation) -> Sequence[Fact]:
    """Return the reasons that the best move of `evaluation` beats the chosen one, or else its own reasons."""
    view, best, chosen = evaluation.view, evaluation.best, evaluation.chosen
    if best is chosen:
        return explain_best_move(view, [chosen, *(move for move in evaluation.ranking if move is not chosen)])
    if evaluation.is_negligible_loss:
        return [NearlyBest(get_cards(best))]
    if isinstance(best, DiscardEvaluation) and isinstance(chosen, DiscardEvaluation):
        return compare_discards(view, best, chosen)
    assert isinstance(best, PlayEvaluation)
    assert isinstance(chosen, PlayEvaluation)
    return compare_plays(view, best, chosen)


def describe_loss(evaluation: MoveEvaluation) -> Sequence[Fact]:
    """Return the loss of `evaluation` in win probability, else in points, unless both are negligible."""
    best, chosen = evaluation.best.win, evaluation.chosen.win
    if best is not None and chosen is not None and best - chosen >= NEGLIGIBLE_PROBABILITY:
        return [ProbabilityLoss(best, chosen)]
    return [PointsLoss(evaluation.points_loss)] if evaluation.points_loss >= NEGLIGIBLE_POINTS else []
