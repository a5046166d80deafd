"""Removing a player's name and messages from games that other players keep, and deleting the rest."""

from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, delete, exists, select, update

from fifteentwo.games.log_entries import (
    DELETED_NAME,
    ChatMessageSent,
    LogEntry,
    SeatAssigned,
    SeatsSwapped,
    decode_entry,
    encode_entry,
)
from fifteentwo.store.game_lists import lock_snapshot
from fifteentwo.store.games import lock_games
from fifteentwo.store.raw_columns import RawBytes
from fifteentwo.store.schema import departures, game_log, game_participants, games, players, summaries

_others = game_participants.alias("others")


class Participation(NamedTuple):
    game_id: str
    seat: int
    has_departed: bool


def list_participations(connection: Connection, player_id: str) -> list[Participation]:
    """The seats that `player_id` owns in games with other people, and those that they have left."""
    has_others = exists().where(
        _others.c.game_id == game_participants.c.game_id, _others.c.seat != game_participants.c.seat
    )
    owned = (
        select(game_participants.c.game_id, game_participants.c.seat)
        .filter_by(player_id=player_id)
        .where(game_participants.c.is_owner, has_others)
    )
    departed = select(departures.c.game_id, departures.c.seat).filter_by(player_id=player_id)
    return [
        *(Participation(game_id, seat, has_departed=False) for game_id, seat in connection.execute(owned)),
        *(Participation(game_id, seat, has_departed=True) for game_id, seat in connection.execute(departed)),
    ]


def redact_log(connection: Connection, game_id: str, seat: int, version: int | None) -> None:
    """Overwrite the name and messages of whoever held `seat` at `version` (None for the latest)."""
    query = select(game_log.c.version, RawBytes(game_log.c.entries)).where(game_log.c.game_id == game_id)
    if version is not None:
        query = query.where(game_log.c.version <= version)
    rows = connection.execute(query.order_by(game_log.c.version.desc()))
    is_seated = True

    def redact_entry(entry: LogEntry) -> LogEntry:
        nonlocal seat, is_seated
        match entry:
            case _ if not is_seated:
                pass
            case SeatsSwapped():
                seat = entry.map_seat(seat)
            case ChatMessageSent() if entry.seat == seat:
                return ChatMessageSent(seat, "")
            case SeatAssigned() if entry.seat == seat:
                # With a level, this is the computer taking over from them.
                is_seated = entry.level is not None
                return entry._replace(name=DELETED_NAME)
        return entry

    for row_version, stored in rows.all():
        try:
            entries = [decode_entry(entry) for entry in reversed(from_json(stored))]
        except Exception:  # A damaged row is left as it is, for the operator to repair.
            continue
        if (redacted := list(map(redact_entry, entries))) != entries:
            row = update(game_log).filter_by(game_id=game_id, version=row_version)
            connection.execute(row.values(entries=list(map(encode_entry, reversed(redacted)))))


def detach_seat(connection: Connection, game_id: str, seat: int) -> None:
    """Delete everything beside the log that ties `seat` to a player, and the shared link if it made that."""
    connection.execute(delete(game_participants).filter_by(game_id=game_id, seat=seat))
    connection.execute(delete(departures).filter_by(game_id=game_id, seat=seat))
    # These hold the seats' names, and are rebuilt when they are next needed.
    connection.execute(delete(summaries).filter_by(game_id=game_id))
    may_have_shared = games.c.shared_by_seat.is_(None) | (games.c.shared_by_seat == seat)
    connection.execute(update(games).where(games.c.id == game_id, may_have_shared).values(share_key=None))


def redact_damaged_game(connection: Connection, game_id: str, seat: int) -> None:
    """Erase what can be found of the player in `seat`, from a game whose log cannot be replayed."""
    redact_log(connection, game_id, seat, None)
    if snapshot := lock_snapshot(connection, game_id):
        snapshot["seats"][seat]["name"] = DELETED_NAME
        connection.execute(update(games).filter_by(id=game_id).values(list_snapshot=snapshot))
    detach_seat(connection, game_id, seat)


def delete_player(connection: Connection, player_id: str) -> set[str] | None:
    """Delete `player_id` and the games that only they played, and return the ids of the games affected.

    Deletes nothing and returns None if `list_participations` is not empty.
    """
    held = select(game_participants.c.game_id).filter_by(player_id=player_id)
    # Someone may be joining an open invitation.
    lock_games(connection, held.where(game_participants.c.ended_at.is_(None)))
    connection.execute(select(players.c.id).filter_by(id=player_id).with_for_update())
    if list_participations(connection, player_id):
        return None
    game_ids = set(connection.scalars(held))
    connection.execute(delete(games).where(games.c.id.in_(held.where(game_participants.c.is_owner))))
    connection.execute(delete(players).filter_by(id=player_id))
    return game_ids
