"""Formats the lists, numbers and clauses that several kinds of sentence contain."""

from collections.abc import Sequence

from fifteentwo.coach.board_position import BoardPosition


def format_list(items: Sequence[str], conjunction: str = "and") -> str:
    """Return the non-empty `items` as ``a, b and c``, with `conjunction` before the last."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]


def format_points(points: float) -> str:
    """Return `points` as ``2 points`` if it is an `int`, or as ``1.4 points`` if it is a `float`."""
    number = str(points) if isinstance(points, int) else f"{points:.1f}"
    return f"{number} point" if number == "1" else f"{number} points"


def format_probabilities(higher: float, lower: float) -> tuple[str, str]:
    """Return `higher` and `lower` as percentages, with one decimal if they are close or near 0 or 1."""
    precision = 0 if higher - lower >= 0.015 and 0.01 <= lower <= higher <= 0.99 else 1
    return f"{higher:.{precision}%}", f"{lower:.{precision}%}"


def format_board_position(position: BoardPosition) -> str:
    """Return `position` as a clause: ``you need 8 and your opponent needs 5``."""
    opponent = "your opponent" if position.seat_count == 2 else "an opponent"
    return f"you need {position.points_needed} and {opponent} needs {position.opponent_points_needed}"
