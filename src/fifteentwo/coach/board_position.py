"""The distance of each side from the target score."""

from typing import NamedTuple

from fifteentwo.rules import View

ENDGAME_POINTS = 26
"""About what a good deal scores, so a side that needs at most this may win in the current hand."""


class BoardPosition(NamedTuple):
    """The points that this side needs to win, and the minimum that any opposing side needs."""

    points_needed: int
    opponent_points_needed: int
    seat_count: int


def get_points_needed(view: View, seat: int) -> int:
    """Return the points that the side of `seat` needs to win in `view`."""
    return view.options.target - view.scores[view.options.get_side(seat)]


def get_board_position(view: View) -> BoardPosition:
    """Return the board position of the seat of `view`."""
    options = view.options
    opponents = (
        seat for seat in range(options.seats) if options.get_side(seat) != options.get_side(view.seat)
    )
    opponent_points_needed = min(get_points_needed(view, seat) for seat in opponents)
    return BoardPosition(get_points_needed(view, view.seat), opponent_points_needed, options.seats)


def is_endgame(view: View) -> bool:
    """Whether any side in `view` is within `ENDGAME_POINTS` of the target."""
    return view.options.target - max(view.scores) <= ENDGAME_POINTS


def has_hidden_win_probability(view: View) -> bool:
    """Whether Hard ranks the moves of `view` by a win probability that it does not report.

    It does so in the endgame with three or four seats, where equal points do not imply equal moves.
    """
    from fifteentwo.engine.multiplayer import (
        ENDGAME_THRESHOLD,  # Importing NumPy would slow the server's start.
    )

    return view.options.seats > 2 and view.options.target - max(view.scores) <= ENDGAME_THRESHOLD
