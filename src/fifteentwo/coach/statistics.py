"""Aggregates the summaries of a player's games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from typing import get_args

from fifteentwo.coach.luck_statistics import LUCK_MEASURES
from fifteentwo.coach.schemas.statistics import (
    BestHand,
    ErrorPeriod,
    GameStatistics,
    LuckComparison,
    LuckEstimate,
    LuckMeasure,
    PlayerStatistics,
    ResultCounts,
    StatisticsRow,
)
from fifteentwo.coach.schemas.summaries import LevelName, SeatDescription, Summary
from fifteentwo.coach.summary import AVERAGE_NAMES

type _Opponent = tuple[LevelName | None, str | None]
"""(level, None) for the computer, or (None, name) for a person."""

MAX_ERROR_PERIODS = 40
RECENT_GAME_COUNT = 10

_LEVEL_NAMES: tuple[LevelName, ...] = get_args(LevelName)
_Z_SCORE_95 = 1.96


def compute_statistics(rows: Sequence[StatisticsRow]) -> PlayerStatistics:
    """Aggregate `rows`, which are one player's finished games, oldest first."""
    summaries = [row["summary"] for row in rows]
    by_opponent = _group_by_opponent(rows)
    friend_names = [name for level, name in by_opponent if not level]
    friend_names.sort(key=lambda name: -len(by_opponent[None, name]))
    average_sums = _sum_columns((summary["averages"] for summary in summaries), AVERAGE_NAMES)
    return {
        "results": _count_results(summaries),
        "levels": [
            {"name": level, **_count_results(by_opponent[level, None])}
            for level in _LEVEL_NAMES
            if (level, None) in by_opponent
        ],
        "friends": [{"name": name, **_count_results(by_opponent[None, name])} for name in friend_names],
        "averages": {
            name: {"count": int(count), "you": points / count, "hard": hard_points / count}
            for name, (count, points, hard_points) in average_sums.items()
            if count
        },
        "best": _find_best_hand(rows),
        "errors": list(_iter_error_periods(rows)),
        "cards": _compare_luck(summaries),
        "recent": [_describe_game(row) for row in reversed(rows[-RECENT_GAME_COUNT:])],
    }


def _sum_columns[Name](vectors: Iterable[list[float]], names: Sequence[Name]) -> dict[Name, list[float]]:
    """Sum `vectors` elementwise, and split the result equally among `names`. Empty without `vectors`."""
    sums = [sum(column) for column in zip(*vectors, strict=True)]
    width = len(sums) // len(names)
    return {name: sums[index * width : (index + 1) * width] for index, name in enumerate(names) if width}


def _count_results(summaries: Sequence[Summary]) -> ResultCounts:
    win_count = sum(summary["won"] for summary in summaries)
    skunk_counts = Counter(summary["won"] for summary in summaries if summary["skunk"])
    return {
        "games": len(summaries),
        "wins": win_count,
        "losses": len(summaries) - win_count,
        "skunks_given": skunk_counts[True],
        "skunks_taken": skunk_counts[False],
    }


def _get_opposing_seats(row: StatisticsRow) -> list[SeatDescription]:
    side = row["seats"][row["seat"]]["side"]
    return [seat for seat in row["seats"] if seat["side"] != side]


def _group_by_opponent(rows: Sequence[StatisticsRow]) -> dict[_Opponent, list[Summary]]:
    """Group the summaries of `rows`. A game is included once for each distinct opposing level or name."""
    groups: dict[_Opponent, list[Summary]] = {}
    for row in rows:
        for opponent in dict.fromkeys(
            (seat["level"], None if seat["level"] else seat["name"]) for seat in _get_opposing_seats(row)
        ):
            groups.setdefault(opponent, []).append(row["summary"])
    return groups


def _find_best_hand(rows: Sequence[StatisticsRow]) -> BestHand | None:
    """Return the highest-scoring show in `rows`, the oldest if there is a tie."""
    candidates = [(best, row) for row in rows if (best := row["summary"]["best"])]
    if not candidates:
        return None
    (points, codes, is_crib), row = max(candidates, key=lambda candidate: candidate[0][0])
    *cards, starter = codes.split()
    return {"points": points, "cards": cards, "starter": starter, "crib": is_crib, **_describe_game(row)}


def _iter_error_periods(rows: Sequence[StatisticsRow]) -> Iterator[ErrorPeriod]:
    """Split `rows` into periods of equally many games, except that the first may have fewer.

    Games in which the player made no decision are excluded, but keep their numbers.
    """
    numbered_rows = [(number, row) for number, row in enumerate(rows, 1) if row["summary"]["decision_count"]]
    period_size = ceil(len(numbered_rows) / MAX_ERROR_PERIODS) or 1
    for end in reversed(range(len(numbered_rows), 0, -period_size)):
        period = numbered_rows[max(end - period_size, 0) : end]
        (first_number, _), (last_number, last_row) = period[0], period[-1]
        points_loss = sum(row["summary"]["error"] for _, row in period)
        decision_count = sum(row["summary"]["decision_count"] for _, row in period)
        yield {
            "first": first_number,
            "last": last_number,
            "finished": last_row["finished"],
            "points": points_loss / len(period),
            "game_count": len(period),
            "decision_count": decision_count,
            "error_rate": _compute_error_rate(points_loss, decision_count),
        }


def _compute_error_rate(points_loss: float, decision_count: int) -> float:
    """Return `points_loss` per 100 decisions. `decision_count` must be positive."""
    return 100 * points_loss / decision_count


def _compare_luck(summaries: Sequence[Summary]) -> dict[LuckMeasure, LuckComparison]:
    """Return each measure for which the player has a trial in `summaries`."""
    player_sums = _sum_columns((summary["cards"] for summary in summaries), LUCK_MEASURES)
    opponent_sums = _sum_columns((summary["their_cards"] for summary in summaries), LUCK_MEASURES)
    return {
        measure: {"you": estimate, "opponents": _estimate_luck(*opponent_sums[measure])}
        for measure, sums in player_sums.items()
        if (estimate := _estimate_luck(*sums))
    }


def _estimate_luck(
    trial_count: float, observed: float, expected: float, variance: float
) -> LuckEstimate | None:
    """Convert the sums `observed`, `expected` and `variance` to per-trial values. None without trials."""
    if not trial_count:
        return None
    return {
        "count": int(trial_count),
        "got": observed / trial_count,
        "expected": expected / trial_count,
        "margin": _Z_SCORE_95 * sqrt(variance) / trial_count,
    }


def _describe_game(row: StatisticsRow) -> GameStatistics:
    summary = row["summary"]
    resigned_seat, decision_count = summary["resigned"], summary["decision_count"]
    return {
        "game": row["game"],
        "finished": row["finished"],
        "opponents": [seat["name"] for seat in _get_opposing_seats(row)],
        "won": summary["won"],
        "skunk": summary["skunk"],
        "scores": summary["scores"],
        "start": summary["start"],
        "error": summary["error"],
        "error_rate": _compute_error_rate(summary["error"], decision_count) if decision_count else None,
        "resigned": None
        if resigned_seat is None
        else {"name": row["seats"][resigned_seat]["name"], "you": resigned_seat == row["seat"]},
    }
