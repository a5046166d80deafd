"""Finding and deleting the guests and games that no cookie, account, seat link or shared link reaches.

Each search reads one page of ids, and each deletion checks its condition again in its own transaction.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, delete, exists, select

from fifteentwo.store.games import lock_games
from fifteentwo.store.schema import game_participants, games, players, seat_links, sessions
from fifteentwo.store.seat_access import swap_owner

_PAGE_SIZE = 500

_IS_UNREACHABLE_GAME = and_(
    games.c.share_key.is_(None), ~exists().where(game_participants.c.game_id == games.c.id)
)


class Page(NamedTuple):
    unreachable_ids: list[str]
    next_cursor: str | None
    """None after the last page."""


def _is_unreachable_guest(now: float) -> ColumnElement[bool]:
    has_link = exists().where(
        game_participants.c.player_id == players.c.id,
        seat_links.c.game_id == game_participants.c.game_id,
        seat_links.c.player_id == game_participants.c.player_id,
        seat_links.c.expires_at.is_(None) | (seat_links.c.expires_at > now),
    )
    has_session = exists().where(sessions.c.player_id == players.c.id)
    return and_(players.c.username.is_(None), ~has_session, ~has_link)


def _read_page(
    connection: Connection, table: Table, is_unreachable: ColumnElement[bool], cursor: str
) -> Page:
    query = (
        select(table.c.id, is_unreachable).where(table.c.id > cursor).order_by(table.c.id).limit(_PAGE_SIZE)
    )
    rows = connection.execute(query).all()
    return Page([id_ for id_, matches in rows if matches], rows[-1].id if len(rows) == _PAGE_SIZE else None)


def find_guests(connection: Connection, cursor: str, now: float) -> Page:
    return _read_page(connection, players, _is_unreachable_guest(now), cursor)


def find_games(connection: Connection, cursor: str) -> Page:
    return _read_page(connection, games, _IS_UNREACHABLE_GAME, cursor)


def delete_guest(connection: Connection, guest_id: str, now: float) -> set[str]:
    """Delete `guest_id` if still unreachable. Each seat that they own passes to its earliest grantee.

    Returns the ids of the games whose holders changed.
    """
    is_deleted = and_(players.c.id == guest_id, _is_unreachable_guest(now))
    if not connection.scalar(select(players.c.id).where(is_deleted)):
        return set()
    game_ids = lock_games(connection, select(game_participants.c.game_id).filter_by(player_id=guest_id))
    owned = game_participants.alias()
    grants = connection.execute(
        select(game_participants.c.game_id, game_participants.c.seat, game_participants.c.player_id)
        .join(
            owned,
            and_(owned.c.game_id == game_participants.c.game_id, owned.c.seat == game_participants.c.seat),
        )
        .where(owned.c.player_id == guest_id, owned.c.is_owner, ~game_participants.c.is_owner)
        .order_by(game_participants.c.granted_at.desc().nulls_last())
    )
    for (game_id, seat), grantee_id in {(row.game_id, row.seat): row.player_id for row in grants}.items():
        swap_owner(connection, game_id, seat, grantee_id, now)
    connection.execute(delete(players).filter_by(id=guest_id))
    return game_ids


def delete_game(connection: Connection, game_id: str) -> set[str]:
    """Delete `game_id` if still unreachable, and return the ids deleted."""
    query = delete(games).where(games.c.id == game_id, _IS_UNREACHABLE_GAME).returning(games.c.id)
    return set(connection.scalars(query))
