"""Attributes a game's result to luck and skill, so that the parts sum to the result.

Each change in the result is first attributed to the luck of its stage. Then the loss of each decision is
moved from that luck to the skill of the seat that made it.
"""

from collections.abc import Iterator, Sequence

from fifteentwo.coach.decisions import Decision, GameEvaluation
from fifteentwo.coach.probability_timeline import ProbabilityUpdate, Stage
from fifteentwo.coach.schemas.review import LuckByStage, ResultAttribution
from fifteentwo.rules import EventKind, MoveKind

STAGES: tuple[Stage, ...] = ("deals", "starters", "cribs", "play")

_MIN_DIVISIBLE_POINTS_LOSS = 0.25
"""A discard's loss is not divided between stages below this, because the fractions would be unstable."""
_STAGE_BY_MOVE_KIND: dict[MoveKind, Stage] = {
    MoveKind.DISCARD: "deals",
    MoveKind.PLAY: "play",
    MoveKind.CLAIM: "cribs",
}


def attribute_probability(
    evaluation: GameEvaluation, initial_probability: float, updates: Sequence[ProbabilityUpdate]
) -> list[ResultAttribution]:
    """Return, by side, the attribution of the change from `initial_probability` to the last of `updates`."""
    changes = dict.fromkeys((*STAGES, "resignation"), 0.0)
    skill, probability = [0.0, 0.0], initial_probability
    for update in updates:
        changes[update.cause] += update.probability - probability
        probability = update.probability
    for decision in evaluation.decisions:
        loss = (decision.evaluation.probability_loss or 0) * (1 if decision.seat == 0 else -1)
        pegging_loss = loss * _compute_pegging_fraction(evaluation, decision)
        changes[_STAGE_BY_MOVE_KIND[decision.kind]] += loss - pegging_loss
        changes["play"] += pegging_loss
        skill[decision.seat] -= loss
    return [
        {
            "start": side + sign * initial_probability,
            "luck": LuckByStage(
                deals=sign * changes["deals"],
                starters=sign * changes["starters"],
                cribs=sign * changes["cribs"],
                play=sign * changes["play"],
            ),
            "skill": [sign * change for change in skill],
            "resignation": sign * changes["resignation"],
            "result": side + sign * probability,
        }
        for side, sign in ((0, 1), (1, -1))
    ]


def attribute_points(evaluation: GameEvaluation) -> list[ResultAttribution]:
    """Return, by side, the attribution of the lead over the other sides' mean score in `evaluation`."""
    options = evaluation.game.options
    attributions: list[ResultAttribution] = [
        {
            "start": 0.0,
            "luck": LuckByStage(deals=0.0, starters=0.0, cribs=0.0, play=0.0),
            "skill": [0.0] * options.seats,
            "resignation": 0.0,
            "result": 0,
        }
        for _ in range(options.side_count)
    ]

    def iter_lead_changes(seat: int, points: float) -> Iterator[tuple[ResultAttribution, float]]:
        """Yield each side's attribution, and the change in its lead when `seat` scores `points`."""
        for side, attribution in enumerate(attributions):
            yield (
                attribution,
                points if side == options.get_side(seat) else -points / (options.side_count - 1),
            )

    for side, (start, score) in enumerate(zip(options.start, evaluation.game.scores, strict=True)):
        for attribution, lead in iter_lead_changes(side, 1):
            attribution["start"] += lead * start
            attribution["result"] += lead * score
    for seat, stage, points in _iter_scored_points(evaluation):
        for attribution, lead in iter_lead_changes(seat, points):
            attribution["luck"][stage] += lead
    for decision in evaluation.decisions:
        for stage, points in _split_points_loss(evaluation, decision).items():
            for attribution, lead in iter_lead_changes(decision.seat, points):
                attribution["luck"][stage] += lead
                attribution["skill"][decision.seat] -= lead
    return attributions


def _compute_pegging_fraction(evaluation: GameEvaluation, decision: Decision) -> float:
    """Return the fraction of a discard's loss that the timeline shows only in the play, or else 0."""
    points_loss = decision.evaluation.points_loss
    if decision.kind is not MoveKind.DISCARD or points_loss < _MIN_DIVISIBLE_POINTS_LOSS:
        return 0.0
    return _split_points_loss(evaluation, decision)["play"] / points_loss


def _iter_scored_points(evaluation: GameEvaluation) -> Iterator[tuple[int, Stage, float]]:
    """Yield (seat, stage, points) for every score. A hand's average is attributed to the deal."""
    game = evaluation.game
    scores = game.options.start
    show_stage: Stage = "starters"
    for event in game.events:
        points, scores = sum(event.scores) - sum(scores), event.scores
        if event.seat is None:
            continue
        if event.kind is EventKind.SHOW:
            show_stage = "cribs" if event.crib else "starters"
            average = 0 if event.crib else evaluation.discards[event.hand, event.seat].chosen.hand
            yield event.seat, "deals", average
            yield event.seat, show_stage, points - average
        elif event.kind is EventKind.MUGGINS:
            yield event.seat, show_stage, points
        else:
            yield event.seat, "starters" if event.kind is EventKind.HEELS else "play", points


def _split_points_loss(evaluation: GameEvaluation, decision: Decision) -> dict[Stage, float]:
    """Return the points that `decision` lost, by the stage in which they would have been scored."""
    game, points_loss = evaluation.game, decision.evaluation.points_loss
    if decision.kind is MoveKind.PLAY:
        return {"play": points_loss}
    if decision.kind is MoveKind.CLAIM:
        return {"cribs" if game.events[decision.event_index].crib else "starters": points_loss}
    chosen, best = evaluation.discards[decision.hand_index, decision.seat]
    owns_crib = game.options.get_side(game.hands[decision.hand_index].dealer) == game.options.get_side(
        decision.seat
    )
    crib_loss, pegging_loss = (best.crib - chosen.crib) * (1 if owns_crib else -1), best.play - chosen.play
    return {"cribs": crib_loss, "play": pegging_loss, "deals": points_loss - crib_loss - pegging_loss}
