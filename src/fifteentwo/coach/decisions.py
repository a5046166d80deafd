"""Finds and evaluates every move of a game that had a legal alternative."""

from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import NamedTuple

from fifteentwo.coach.claim_evaluation import ClaimEvaluation, evaluate_claim
from fifteentwo.coach.move_evaluation import MoveEvaluation, evaluate_move
from fifteentwo.engine import DiscardEvaluation
from fifteentwo.rules import Game, Move, MoveKind, View


class DecisionPoint(NamedTuple):
    """A move that had a legal alternative, and the game before it."""

    game: Game
    move: Move

    @property
    def view(self) -> View:
        return View.of(self.game, self.move.seat)


class Decision(NamedTuple):
    """An evaluated `DecisionPoint`."""

    hand_index: int
    seat: int
    kind: MoveKind
    event_index: int
    """The index of the move's first event in the game's events."""
    evaluation: MoveEvaluation | ClaimEvaluation


class DiscardComparison(NamedTuple):
    chosen: DiscardEvaluation
    best: DiscardEvaluation


class GameEvaluation(NamedTuple):
    game: Game
    decisions: list[Decision]
    discards: dict[tuple[int, int], DiscardComparison]
    """Keyed by (hand index, seat)."""


def replay_game(game: Game) -> tuple[Game, list[DecisionPoint]]:
    """Return `game` with each hand's discards in seat order, as in a record, and its decision points."""
    replayed, decision_points = Game.start(game.options), []
    for is_discard, steps in groupby(
        game.log, lambda step: isinstance(step, Move) and step.kind is MoveKind.DISCARD
    ):
        for step in sorted(steps) if is_discard else steps:
            if isinstance(step, Move) and len(replayed.legal_moves(step.seat)) > 1:
                decision_points.append(DecisionPoint(replayed, step))
            replayed = replayed.apply(step)
    return replayed, decision_points


def evaluate_game(game: Game) -> GameEvaluation:
    """Evaluate each decision point of `game` from the view of its seat."""
    replayed, decision_points = replay_game(game)
    # The kernels release the GIL, so two evaluations run in parallel.
    with ThreadPoolExecutor(2) as executor:
        move_evaluations = list(executor.map(_evaluate_card_move, decision_points))
    decisions = []
    discards: dict[tuple[int, int], DiscardComparison] = {}
    for point, move_evaluation in zip(decision_points, move_evaluations, strict=True):
        move, hand_index = point.move, len(point.game.hands) - 1
        evaluation: MoveEvaluation | ClaimEvaluation
        if move_evaluation is None:
            crib_average = discards[hand_index, move.seat].chosen.crib
            evaluation = evaluate_claim(point.view, move.points or 0, crib_average)
        else:
            evaluation = move_evaluation
            if isinstance(evaluation.chosen, DiscardEvaluation) and isinstance(
                evaluation.best, DiscardEvaluation
            ):
                discards[hand_index, move.seat] = DiscardComparison(evaluation.chosen, evaluation.best)
        decisions.append(Decision(hand_index, move.seat, move.kind, len(point.game.events), evaluation))
    return GameEvaluation(replayed, decisions, discards)


def _evaluate_card_move(point: DecisionPoint) -> MoveEvaluation | None:
    """Return the evaluation of the move of `point`, or None if it is a claim."""
    return evaluate_move(point.view, point.move.cards) if point.move.cards else None
