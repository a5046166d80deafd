"""Builds the review of a game, which docs/players/review.md describes."""

from collections.abc import Sequence
from typing import cast

from fifteentwo import engine
from fifteentwo.coach.attribution import attribute_points, attribute_probability
from fifteentwo.coach.claim_evaluation import ClaimEvaluation
from fifteentwo.coach.claim_sentences import format_claim
from fifteentwo.coach.decisions import Decision, evaluate_game, replay_game
from fifteentwo.coach.move_evaluation import MoveEvaluation, get_cards
from fifteentwo.coach.move_explanations import explain_chosen_move
from fifteentwo.coach.move_sentences import format_explanation
from fifteentwo.coach.probability_timeline import compute_initial_probability, iter_probability_updates
from fifteentwo.coach.replay_frames import iter_frames
from fifteentwo.coach.schemas.review import DecisionKind, Review, ReviewDecision
from fifteentwo.coach.serialization import serialize_cards
from fifteentwo.rules import IllegalMoveError, Record, View

MAX_KEY_DECISIONS_PER_SEAT = 3


def review(record: Record) -> Review:
    """Evaluate every decision of `record`, attribute its result to luck and skill, and build its replay."""
    evaluation = evaluate_game(record.game)
    game, options = evaluation.game, evaluation.game.options
    frames = dict(iter_frames(game, record.players))
    frame_indexes = {event_index: frame_index for frame_index, event_index in enumerate(frames)}
    probability_attributions = None
    if options.seats == 2:
        probability = compute_initial_probability(evaluation)
        updates = list(iter_probability_updates(evaluation))
        probability_attributions = attribute_probability(evaluation, probability, updates)
        probabilities = {update.event_index: update.probability for update in updates}
        for event_index, frame in frames.items():
            probability = probabilities.get(event_index, probability)
            frame["chance"] = [round(probability, 4), round(1 - probability, 4)]
    return {
        "engine": engine.VERSION,
        "players": list(record.players),
        "sides": [options.get_side(seat) for seat in range(options.seats)],
        "options": {
            "target": options.target,
            "muggins": options.muggins,
            "start": list(options.start),
            "skunk_lines": list(options.skunk_lines),
            "laid_away": options.discard_count,
        },
        "scores": list(game.scores),
        "winner": game.outcome.winner if game.outcome else None,
        "skunks": list(game.outcome.skunks) if game.outcome else [0] * options.side_count,
        "resigned": game.outcome.resigned if game.outcome else None,
        "decisions": [
            _serialize_decision(decision, frame_indexes[decision.event_index])
            for decision in evaluation.decisions
        ],
        "mattered": _find_key_decisions(evaluation.decisions),
        "accounts": {"chance": probability_attributions, "points": attribute_points(evaluation)},
        "steps": list(frames.values()),
    }


def get_decision_view(record: Record, index: int) -> View:
    """Return the deciding seat's view at `index` in the `decisions` of the review of `record`."""
    _, decision_points = replay_game(record.game)
    if not 0 <= index < len(decision_points):
        raise IllegalMoveError(
            f"This game has {len(decision_points)} decisions, counted from 0, so there is no {index}."
        )
    return decision_points[index].view


def _serialize_decision(decision: Decision, frame_index: int) -> ReviewDecision:
    evaluation = decision.evaluation
    chosen: list[int] | list[str]
    best: list[int] | list[str]
    if isinstance(evaluation, ClaimEvaluation):
        chosen, best, legal = [evaluation.claimed_points], [evaluation.actual_points], []
    else:
        chosen = serialize_cards(get_cards(evaluation.chosen))
        best = serialize_cards(get_cards(evaluation.best))
        legal = serialize_cards(sorted({card for move in evaluation.view.legal for card in move.cards}))
    return {
        "hand": decision.hand_index,
        "seat": decision.seat,
        "kind": cast(DecisionKind, decision.kind.value),
        "step": frame_index,
        "chosen": chosen,
        "best": best,
        "cost": evaluation.probability_loss,
        "points": evaluation.points_loss,
        "costly": evaluation.is_costly,
        "why": None if chosen == best else _format_evaluation(evaluation),
        "legal": legal,
    }


def _format_evaluation(evaluation: MoveEvaluation | ClaimEvaluation) -> str:
    if isinstance(evaluation, ClaimEvaluation):
        return format_claim(evaluation)
    return format_explanation(explain_chosen_move(evaluation))


def _find_key_decisions(decisions: Sequence[Decision]) -> list[int]:
    """Return the indexes of each seat's costliest `decisions`, in descending order of loss."""

    def get_loss(index: int) -> tuple[float, float]:
        evaluation = decisions[index].evaluation
        return evaluation.probability_loss or 0, evaluation.points_loss

    indexes = [index for index, decision in enumerate(decisions) if decision.evaluation.is_costly]
    indexes.sort(key=get_loss, reverse=True)
    seats = [decisions[index].seat for index in indexes]
    return [
        index
        for rank, index in enumerate(indexes)
        if seats[:rank].count(seats[rank]) < MAX_KEY_DECISIONS_PER_SEAT
    ]
