"""Who holds which seat, and the last event that each seat has seen."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Update, bindparam, case, delete, insert, literal, select, update

from fifteentwo.games.state import Participant
from fifteentwo.store.connect import select_parameter_rows
from fifteentwo.store.messages import EventsSeen
from fifteentwo.store.players import Player
from fifteentwo.store.pubsub import publish_messages
from fifteentwo.store.schema import departures, game_participants, players

_columns = game_participants.c
_SELECT_BY_GAME = (
    select(_columns.game_id, _columns.player_id, _columns.seat, _columns.is_owner, _columns.last_seen_event)
    .where(_columns.game_id.in_(bindparam("game_ids")))
    .order_by(_columns.game_id, _columns.player_id)
)


class ParticipantRow(NamedTuple):
    participant: Participant
    last_seen_event: int


class WatchProgress(NamedTuple):
    game_id: str
    seat: int
    event_number: int
    scores: tuple[int, ...]
    """After that event."""


def list_rows_by_game(connection: Connection, game_ids: list[str]) -> dict[str, list[ParticipantRow]]:
    rows_by_game: dict[str, list[ParticipantRow]] = {game_id: [] for game_id in game_ids}
    for game_id, *fields, last_seen_event in connection.execute(
        _SELECT_BY_GAME, {"game_ids": game_ids}
    ).all():
        rows_by_game[game_id].append(ParticipantRow(Participant(*fields), last_seen_event))
    return rows_by_game


def list_participants(connection: Connection, game_id: str) -> tuple[Participant, ...]:
    return tuple(row.participant for row in list_rows_by_game(connection, [game_id])[game_id])


def list_member_owners(connection: Connection, game_id: str) -> dict[int, Player]:
    """Return, by seat, each owner in `game_id` who has signed up."""
    query = select(_columns.seat, players.c.id, players.c.name).join_from(game_participants, players)
    query = query.where(_columns.game_id == game_id, _columns.is_owner, players.c.username.is_not(None))
    return {row.seat: Player(row.id, row.name, guest=False) for row in connection.execute(query)}


def add_owner(connection: Connection, game_id: str, player_id: str, seat: int) -> None:
    connection.execute(insert(game_participants), {"game_id": game_id, "player_id": player_id, "seat": seat})


def record_departure(connection: Connection, game_id: str, seat: int) -> None:
    """Move the owner of `seat` to `departures`, and delete its grants."""
    owner = select(_columns.game_id, _columns.player_id, _columns.seat).filter_by(game_id=game_id, seat=seat)
    connection.execute(insert(departures).from_select(departures.c.keys(), owner.where(_columns.is_owner)))
    connection.execute(delete(game_participants).filter_by(game_id=game_id, seat=seat))


def has_departed(connection: Connection, game_id: str, player_id: str) -> bool:
    query = select(departures.c.seat).filter_by(game_id=game_id, player_id=player_id)
    return connection.scalars(query).first() is not None


def swap_seats(connection: Connection, game_id: str, first_seat: int, second_seat: int) -> None:
    # By way of negative numbers, since the unique index on owners is checked after each row.
    swapped = case(
        {first_seat: second_seat, second_seat: first_seat}, value=_columns.seat, else_=_columns.seat
    )
    for seat in (swapped, _columns.seat):
        connection.execute(update(game_participants).filter_by(game_id=game_id).values(seat=-1 - seat))


def copy_participants(connection: Connection, source_game_id: str, target_game_id: str) -> None:
    copied = _columns.player_id, _columns.seat, _columns.is_owner, _columns.granted_at
    rows = select(literal(target_game_id), *copied).filter_by(game_id=source_game_id)
    connection.execute(insert(game_participants).from_select([_columns.game_id, *copied], rows))


def save_watch_progress(connection: Connection, progress: Sequence[WatchProgress]) -> None:
    """Never moves a seat's `last_seen_event` backwards."""
    connection.execute(_build_progress_update(connection.dialect.name), {"rows": sorted(progress)})
    publish_messages(
        connection, [EventsSeen(game_id, seat, event_number) for game_id, seat, event_number, _ in progress]
    )


@cache
def _build_progress_update(dialect: str) -> Update:
    row = select_parameter_rows(dialect)
    game_id, seat, event_number = row[0].as_string(), row[1].as_integer(), row[2].as_integer()
    conditions = _columns.game_id == game_id, _columns.seat == seat, _columns.last_seen_event < event_number
    return (
        update(game_participants)
        .where(*conditions)
        .values(last_seen_event=event_number, last_seen_scores=row[3])
    )
