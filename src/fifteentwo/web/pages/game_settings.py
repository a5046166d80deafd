"""Describing the settings and seats of a game that has not started."""

from collections.abc import Iterator

from fifteentwo.games.state import GameState
from fifteentwo.web.pages.formatting import format_count, format_list

_SEAT_COUNT_LABELS = {2: "Two players", 3: "Three players", 4: "Four players, as partners"}


def describe_settings(state: GameState, seat: int) -> Iterator[str]:
    options, match = state.game.options, state.match
    suffix = ": the short game" if options.target == 61 else ""
    yield f"{_SEAT_COUNT_LABELS[options.seats]}, to {options.target}{suffix}."
    if match:
        yield f"A match: first to {match.games} games{', with skunks counting extra' * match.skunks}."
    for side, points in enumerate(options.start):
        if points:
            yield f"A head start of {format_count(points, 'point')} for {_describe_side(state, seat, side)}."
    if options.muggins:
        yield "Muggins: you count your own hands, and points you miss go to your opponent."
    else:
        yield "Your hands are counted for you."
    yield (
        "Hints are allowed, and everyone sees when one is taken."
        if state.settings.allows_hints
        else "No hints."
    )


def describe_seated_players(state: GameState, seat: int) -> str:
    """Return a sentence that names the occupants other than `seat`."""
    others = [
        other
        for other in state.game.options.list_seats_after(seat)[:-1]
        if not state.occupants[other].is_open
    ]
    return f"At the table so far: {format_list(get_display_name(state, other) for other in others)}."


def get_display_name(state: GameState, seat: int) -> str:
    level = state.occupants[seat].level
    return f"Computer ({level.capitalize()})" if level else state.names[seat]


def describe_position(state: GameState, seat: int, other: int) -> str:
    """Return where `other` sits, as seen from `seat`."""
    labels = {
        2: ("you", "your opponent"),
        3: ("you", "on your left", "on your right"),
        4: ("you", "on your left", "your partner", "on your right"),
    }[len(state.occupants)]
    return labels[other - seat]


def _describe_side(state: GameState, seat: int, side: int) -> str:
    options = state.game.options
    if options.seats > options.side_count:
        return "your side" if side == options.get_side(seat) else "the other side"
    position = describe_position(state, seat, side)
    return f"the player {position}" if position.startswith("on ") else position
