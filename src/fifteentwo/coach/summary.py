"""Reduces a finished game to the sums that statistics need, which are cheap to store and aggregate."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast, get_args

from fifteentwo.coach.decisions import GameEvaluation, evaluate_game, replay_game
from fifteentwo.coach.luck_statistics import LUCK_MEASURES, iter_trials
from fifteentwo.coach.schemas.common import SkunkLevel
from fifteentwo.coach.schemas.statistics import AverageName
from fifteentwo.coach.schemas.summaries import LogSummary, SeatIndex, Summary
from fifteentwo.rules import EventKind, Game, MoveKind, Record, count_hand, total
from fifteentwo.rules.options import HAND_SIZE

AVERAGE_NAMES: tuple[AverageName, ...] = get_args(AverageName)


class _ScoreSample(NamedTuple):
    """The points scored in one hand, crib or play, and the points with Hard's moves for one seat."""

    name: AverageName
    points: float
    hard_points: float


def summarize_game(record: Record) -> list[Summary]:
    """Return the summary of `record` for each seat."""
    evaluation = evaluate_game(record.game)
    return [_summarize_seat(evaluation, seat) for seat in range(evaluation.game.options.seats)]


def summarize_log(game: Game, seat: int) -> LogSummary:
    """Return the fields of the summary of `game` for `seat` that do not need the engine's evaluation."""
    options, outcome = game.options, game.outcome
    side = options.get_side(seat)
    opposing_sides = [other for other in range(options.side_count) if other != side]
    is_winner = outcome is not None and outcome.winner == side
    card_decisions = [point for point in replay_game(game)[1] if point.move.seat == seat and point.move.cards]
    short_claims = [
        event
        for event in game.events
        if event.kind is EventKind.MUGGINS and event.seat == options.get_next_seat(seat)
    ]
    # As in a match, the winner's skunk level is the runner-up's.
    skunk = min(_get_skunk_level(game, loser) for loser in (opposing_sides if is_winner else [side]))
    return {
        "won": is_winner,
        "skunk": cast(SkunkLevel, skunk),
        "scores": [game.scores[side], max(game.scores[other] for other in opposing_sides)],
        "start": [options.start[side], max(options.start[other] for other in opposing_sides)],
        "resigned": cast(SeatIndex | None, outcome.resigned) if outcome else None,
        "decision_count": len(card_decisions) + len(short_claims),
    }


def _get_skunk_level(game: Game, loser: int) -> int:
    """Return the skunk level (0 to 2) of side `loser`, excluding one that a head start produced.

    A side that starts more than the skunk margin behind would be skunked by scoring as many points as the
    winner, so only the margin by which it lost after the start is counted.
    """
    options, outcome = game.options, game.outcome
    if not outcome or not outcome.skunks[loser]:
        return 0
    deficit = options.start[outcome.winner] - options.start[loser]
    if deficit <= options.target - options.skunk_lines[0]:
        return outcome.skunks[loser]
    return sum(game.scores[loser] + deficit < line for line in options.skunk_lines)


def _summarize_seat(evaluation: GameEvaluation, seat: int) -> Summary:
    game, options = evaluation.game, evaluation.game.options
    opponents = [other for other in range(options.seats) if options.get_side(other) != options.get_side(seat)]
    losses = [decision.evaluation.points_loss for decision in evaluation.decisions if decision.seat == seat]
    samples = [*_iter_show_samples(evaluation, seat), *_iter_pegging_samples(evaluation, seat)]
    shows = [event for event in game.events if event.kind is EventKind.SHOW and event.seat == seat]
    best = max(shows, key=lambda show: total(show.scored), default=None)
    return {
        **summarize_log(game, seat),
        "error": round(sum(max(loss, 0) for loss in losses), 2),
        "best": (total(best.scored), " ".join((*best.cards, str(best.starter))), best.crib) if best else None,
        "averages": _sum_by_name(AVERAGE_NAMES, samples, value_count=2),
        "cards": _sum_luck_trials(game, [seat]),
        "their_cards": _sum_luck_trials(game, opponents),
    }


def _iter_show_samples(evaluation: GameEvaluation, seat: int) -> Iterator[_ScoreSample]:
    """Yield a sample for each shown hand of `seat` and each shown crib."""
    game, options = evaluation.game, evaluation.game.options
    for event in game.events:
        if event.kind is EventKind.SHOW and (event.crib or event.seat == seat):
            assert event.starter
            chosen, best = evaluation.discards[event.hand, seat]
            name: AverageName
            if event.crib:
                owns_crib = options.get_side(game.hands[event.hand].dealer) == options.get_side(seat)
                name = "crib" if owns_crib else "their_crib"
                hard_cards = [*best.cards, *(card for card in event.cards if card not in chosen.cards)]
            else:
                name = "hand"
                hard_cards = [card for card in (*event.cards, *chosen.cards) if card not in best.cards]
            hard_points = total(count_hand(hard_cards, event.starter, crib=event.crib))
            yield _ScoreSample(name, total(event.scored), hard_points)


def _iter_pegging_samples(evaluation: GameEvaluation, seat: int) -> Iterator[_ScoreSample]:
    """Yield a sample for each completed play. Hard's points are those of `seat` plus its losses."""
    game = evaluation.game
    points_by_hand, loss_by_hand = [0] * len(game.hands), [0.0] * len(game.hands)
    for event in game.events:
        if event.seat == seat and event.kind in (EventKind.PLAY, EventKind.LAST):
            points_by_hand[event.hand] += event.points
    for decision in evaluation.decisions:
        if decision.seat == seat and decision.kind is MoveKind.PLAY:
            loss_by_hand[decision.hand_index] += decision.evaluation.points_loss
    for hand, points, loss in zip(game.hands, points_by_hand, loss_by_hand, strict=True):
        if len(hand.plays) == HAND_SIZE * game.options.seats:
            yield _ScoreSample("pegging", points, points + loss)


def _sum_luck_trials(game: Game, seats: Sequence[int]) -> list[float]:
    trials = [trial for hand in game.hands for seat in seats for trial in iter_trials(hand, seat)]
    return _sum_by_name(LUCK_MEASURES, trials, value_count=3)


def _sum_by_name(
    names: Sequence[str], rows: Iterable[tuple[str, *tuple[float, ...]]], value_count: int
) -> list[float]:
    """Return a flat list with, for each of `names`, its number of `rows` and the sum of each value column.

    Each row is a name followed by `value_count` values.
    """
    sums: dict[str, list[float]] = {name: [0] * (1 + value_count) for name in names}
    for name, *values in rows:
        sums[name] = [subtotal + value for subtotal, value in zip(sums[name], (1, *values), strict=True)]
    return [round(value, 2) for name in names for value in sums[name]]
