"""Reading games and their logs, locking them, and sharing them. `game_commits` writes the logs."""

from collections.abc import Sequence, Set
from functools import cache
from itertools import batched
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import (
    JSON,
    CompoundSelect,
    Connection,
    Select,
    bindparam,
    case,
    func,
    literal,
    select,
    update,
)

from fifteentwo.games.log_entries import LogEntry, decode_entry
from fifteentwo.games.state import GameHeader
from fifteentwo.store.connect import build_upsert, select_parameter_rows
from fifteentwo.store.messages import GameChanged
from fifteentwo.store.participants import ParticipantRow, list_rows_by_game
from fifteentwo.store.pubsub import publish_messages
from fifteentwo.store.raw_columns import RawBytes
from fifteentwo.store.schema import game_log, game_participants, games

_SELECT_HEADERS = select(
    games.c.id, RawBytes(games.c.secret), games.c.created_at, games.c.invite_code, games.c.previous_id
).where(games.c.id.in_(bindparam("game_ids")))
_LOCK_BATCH_SIZE = 500


class GameChanges(NamedTuple):
    """What is stored for a game after a version that the reader knows."""

    header: GameHeader | None
    """Only after version 0, and only if the game exists."""
    versions: list[list[LogEntry]]
    participant_rows: list[ParticipantRow]
    is_damaged: bool = False
    """Whether a row is missing or cannot be decoded. If so, `header` and `versions` are incomplete."""


def read_changes(connection: Connection, known_versions: list[tuple[str, int]]) -> list[GameChanges]:
    """Return the changes after each game id and version in `known_versions`."""
    header_rows, log_rows = {}, [list[tuple[int, bytes]]() for _ in known_versions]
    if new_ids := [game_id for game_id, version in known_versions if not version]:
        header_rows = {(row[0], 0): row for row in connection.execute(_SELECT_HEADERS, {"game_ids": new_ids})}
    parameters = {"rows": [(index, *item) for index, item in enumerate(known_versions)]}
    for index, version, entries in connection.execute(
        _build_log_query(connection.dialect.name), parameters
    ).all():
        log_rows[index].append((version, entries))
    participant_rows = list_rows_by_game(connection, [game_id for game_id, _ in known_versions])
    return [
        _decode_changes(header_rows.get((game_id, version)), version, rows, participant_rows[game_id])
        for (game_id, version), rows in zip(known_versions, log_rows, strict=True)
    ]


@cache
def _build_log_query(dialect: str) -> Select[int, int, bytes]:
    row = select_parameter_rows(dialect)
    is_later = game_log.c.game_id == row[1].as_string(), game_log.c.version > row[2].as_integer()
    query = select(row[0].as_integer(), game_log.c.version, RawBytes(game_log.c.entries))
    return query.where(*is_later).order_by(game_log.c.version)


def _decode_changes(
    header_row: Sequence[Any] | None,
    known_version: int,
    log_rows: list[tuple[int, bytes]],
    participant_rows: list[ParticipantRow],
) -> GameChanges:
    if log_rows and log_rows[-1][0] != known_version + len(log_rows):
        return GameChanges(None, [], participant_rows, is_damaged=True)
    try:
        header = (
            GameHeader(header_row[0], bytes.fromhex(header_row[1].decode()), *header_row[2:])
            if header_row
            else None
        )
        versions = [list(map(decode_entry, from_json(entries))) for _, entries in log_rows]
    except Exception:  # Damaged bytes can make a constructor raise anything.
        return GameChanges(None, [], participant_rows, is_damaged=True)
    return GameChanges(header, versions, participant_rows)


def lock_games(
    connection: Connection,
    game_ids: Select[str] | CompoundSelect[str],
    already_locked: Set[str] = frozenset(),
) -> set[str]:
    """Append an empty version to each game that the query `game_ids` selects, and return their ids.

    Call this before changing who holds a seat. A concurrent change to one of these games then either commits
    first, or has a write conflict and is decided again with the new holders. The query is repeated until
    it selects nothing new, since a change that committed first may have been a rematch.
    """
    locked_ids = set[str]()
    existing = select(game_log.c.game_id).where(game_log.c.game_id.in_(game_ids), game_log.c.version == 1)
    while pending_ids := set(connection.scalars(existing)) - locked_ids - already_locked:
        for batch in batched(sorted(pending_ids), _LOCK_BATCH_SIZE, strict=False):
            locked_ids |= _append_empty_versions(connection, batch)
    return locked_ids


def lock_game(connection: Connection, game_id: str) -> set[str]:
    return lock_games(connection, select(games.c.id).filter_by(id=game_id))


def _append_empty_versions(connection: Connection, game_ids: tuple[str, ...]) -> set[str]:
    """Return those of `game_ids` that had no write conflict."""
    next_versions = (
        select(game_log.c.game_id, func.max(game_log.c.version) + 1, literal([], JSON))
        .where(game_log.c.game_id.in_(game_ids))
        .group_by(game_log.c.game_id)
        .order_by(game_log.c.game_id)
    )
    inserted = (
        build_upsert(connection, game_log)
        .from_select(["game_id", "version", "entries"], next_versions)
        .on_conflict_do_nothing()
    )
    versions = dict(connection.execute(inserted.returning(game_log.c.game_id, game_log.c.version)).all())
    if versions:
        # Nobody has moved, so a game that was put away stays so.
        new_version = case(versions, value=game_participants.c.game_id)
        was_put_away = (
            game_participants.c.game_id.in_(versions),
            game_participants.c.put_away_version == new_version - 1,
        )
        connection.execute(
            update(game_participants).where(*was_put_away).values(put_away_version=new_version)
        )
        connection.execute(
            update(games).where(games.c.id.in_(versions)).values(version=case(versions, value=games.c.id))
        )
        publish_messages(connection, [GameChanged(*item) for item in versions.items()])
    return set(versions)


def find_by_invite_code(connection: Connection, invite_code: str) -> str | None:
    return connection.scalars(select(games.c.id).filter_by(invite_code=invite_code)).first()


def find_by_share_key(connection: Connection, share_key: str) -> str | None:
    return connection.scalars(select(games.c.id).filter_by(share_key=share_key)).first()


def get_share_key(connection: Connection, game_id: str) -> str | None:
    return connection.scalars(select(games.c.share_key).filter_by(id=game_id)).first()


def share_game(connection: Connection, game_id: str, seat: int, share_key: str) -> str:
    """Share `game_id` at `share_key` on behalf of `seat`, unless it is shared already. Return its key."""
    query = update(games).filter_by(id=game_id, share_key=None)
    connection.execute(query.values(share_key=share_key, shared_by_seat=seat))
    return get_share_key(connection, game_id) or share_key


def stop_sharing(connection: Connection, game_id: str) -> None:
    connection.execute(update(games).filter_by(id=game_id).values(share_key=None))
