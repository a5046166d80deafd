"""A game as the home page lists it: who is playing, how it stands, and what a tap on it does."""

from collections.abc import Sequence
from typing import NamedTuple

from fifteentwo.games.schemas import SeatInfo
from fifteentwo.games.state import SetupPhase
from fifteentwo.service.game_lists import (
    count_people,
    has_resigned,
    is_fully_watched,
    is_players_turn,
    is_resignation,
    is_result_hidden,
)
from fifteentwo.store.game_lists import ListedGame
from fifteentwo.web.pages.formatting import format_age, format_count, format_list

_SKUNKS = ("", ", with a skunk", ", with a double skunk")
_SKUNKED = ("", ", skunked", ", double skunked")


class SideScore(NamedTuple):
    side: int
    name: str
    score: int
    percent: int


class GameListItem(NamedTuple):
    id: str
    title: str
    status_label: str
    action: str
    url: str
    side_scores: list[SideScore]
    time_label: str
    your_turn: bool
    friend_waiting: bool
    won: bool
    can_archive: bool


def build_list_item(game: ListedGame, now: float, *, is_finished_list: bool = False) -> GameListItem:
    has_started = game.snapshot["phase"] not in (SetupPhase.WAITING, SetupPhase.CANCELLED)
    your_turn = is_players_turn(game) and not is_finished_list
    shows_result = is_finished_list and not is_result_hidden(game)
    status_label, action = (_format_result(game), "Review") if shows_result else _format_status(game)
    return GameListItem(
        id=game.game_id,
        title=_format_title(game) if has_started else "An invitation",
        status_label=status_label,
        action=action,
        url=f"/games/{game.game_id}{'/review' * shows_result}",
        side_scores=_build_side_scores(game) if has_started else [],
        time_label=format_age(now - game.updated_at),
        your_turn=your_turn,
        friend_waiting=your_turn and count_people(game) > 1,
        won=shows_result and game.snapshot["winner"] == _get_side(game),
        can_archive=has_started and not is_finished_list,
    )


def _get_watched_scores(game: ListedGame) -> Sequence[int] | None:
    """The scores as far as this seat has watched, or None if they were not stored."""
    if is_fully_watched(game) or has_resigned(game):
        return game.snapshot["scores"]
    return game.last_seen_scores if game.last_seen_event else game.snapshot.get("start")


def _get_side(game: ListedGame) -> int:
    return game.snapshot["seats"][game.seat]["side"]


def _list_other_seats(game: ListedGame) -> list[SeatInfo]:
    """Return the other seats, starting on the player's left."""
    seats = game.snapshot["seats"]
    return [*seats[game.seat + 1 :], *seats[: game.seat]]


def _format_title(game: ListedGame) -> str:
    side = _get_side(game)
    partner = [seat["name"] for seat in _list_other_seats(game) if seat["side"] == side]
    opponents = format_list(seat["name"] for seat in _list_other_seats(game) if seat["side"] != side)
    return f"With {partner[0]} against {opponents}" if partner else f"Against {opponents}"


def _format_status(game: ListedGame) -> tuple[str, str]:
    snapshot = game.snapshot
    if snapshot["phase"] == SetupPhase.WAITING:
        return (
            f"Waiting for {format_count(sum(seat['open'] for seat in snapshot['seats']), 'player')}",
            "Open",
        )
    if snapshot["phase"] == SetupPhase.CANCELLED:
        return "Cancelled", "Open"
    if is_result_hidden(game):
        return "Finished", "See how it ended"
    if snapshot["winner"] is not None and not snapshot["more"]:
        return _format_result(game), "Open"
    if snapshot["winner"] is not None:
        return "Next game offered" if game.seat in snapshot["offered"] else "Ready for the next game", "Open"
    if is_players_turn(game):
        return "Your turn", "Carry on"
    return (
        f"Waiting for {format_list(snapshot['seats'][seat]['name'] for seat in snapshot['waiting'])}",
        "Open",
    )


def _format_result(game: ListedGame) -> str:
    side, skunks = _get_side(game), game.snapshot["skunks"]
    if is_resignation(game):
        return "You resigned" if has_resigned(game) else "You won: they resigned"
    if game.snapshot["winner"] == side:
        return f"You won{_SKUNKS[max(skunks)]}"
    return f"You lost{_SKUNKED[skunks[side]]}"


def _build_side_scores(game: ListedGame) -> list[SideScore]:
    if not (scores := _get_watched_scores(game)):
        return []
    names = {_get_side(game): "You"} | {seat["side"]: seat["name"] for seat in _list_other_seats(game)}
    if len(game.snapshot["seats"]) > len(names):
        names = dict(zip(names, ("Us", "Them"), strict=True))
    target = game.snapshot["target"]
    return [SideScore(side, name, scores[side], 100 * scores[side] // target) for side, name in names.items()]
