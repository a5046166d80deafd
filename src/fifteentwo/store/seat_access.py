"""Who may use a seat besides its owner: private links, and the grants that following one makes.

Each function that changes a seat's holders returns the ids of the games affected, whose versions it has
advanced with `games.lock_games`. The caller invalidates its own cached copies of those.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, delete, exists, func, insert, select, update

from fifteentwo.store.connect import build_upsert
from fifteentwo.store.games import lock_games
from fifteentwo.store.schema import game_participants, games, players, seat_links

_owned = game_participants.alias("owned")
_IS_SAME_SEAT = and_(
    _owned.c.game_id == game_participants.c.game_id, _owned.c.seat == game_participants.c.seat
)
_IS_LINKED_SEAT = and_(
    seat_links.c.game_id == game_participants.c.game_id,
    seat_links.c.player_id == game_participants.c.player_id,
)


class SeatLink(NamedTuple):
    game_id: str
    seat: int
    owner_id: str
    is_transfer: bool
    """Whether following it makes the follower the owner."""
    expires_at: float | None

    def is_expired(self, now: float) -> bool:
        return self.expires_at is not None and self.expires_at <= now


class Grant(NamedTuple):
    """One player's access to an owner's seats."""

    player_id: str
    name: str | None
    is_guest: bool
    granted_at: float | None
    """None for a grant that predates this column."""
    game_count: int


def _select_owned_games(owner_id: str, series_id: str | None) -> Select[str]:
    query = select(_owned.c.game_id).where(_owned.c.player_id == owner_id, _owned.c.is_owner)
    if series_id is None:
        return query
    return query.join(games, games.c.id == _owned.c.game_id).where(games.c.series_id == series_id)


def _is_granted_by(owner_id: str, series_id: str | None) -> ColumnElement[bool]:
    """A participant with a grant to a seat of `owner_id`, in `series_id` or, if None, in any game."""
    return and_(
        ~game_participants.c.is_owner,
        game_participants.c.game_id.in_(_select_owned_games(owner_id, series_id).correlate(None)),
        exists().where(_IS_SAME_SEAT, _owned.c.player_id == owner_id),
    )


def _is_link_of(owner_id: str, series_id: str | None) -> ColumnElement[bool]:
    owned_games = _select_owned_games(owner_id, series_id)
    return and_(seat_links.c.player_id == owner_id, seat_links.c.game_id.in_(owned_games))


def get_series_id(connection: Connection, game_id: str) -> str:
    return connection.scalar(select(games.c.series_id).filter_by(id=game_id)) or game_id


def list_grants(connection: Connection, owner_id: str, series_id: str | None = None) -> list[Grant]:
    """Everyone else who holds a seat of `owner_id`, in `series_id` or, if None, in any game."""
    rows = connection.execute(
        select(players.c.id, players.c.name, players.c.username.is_(None))
        .add_columns(func.min(game_participants.c.granted_at), func.count())
        .join_from(game_participants, players)
        .where(_is_granted_by(owner_id, series_id))
        .group_by(players.c.id)
        .order_by(players.c.created_at)
    )
    return [Grant(*row) for row in rows]


def has_open_link(connection: Connection, owner_id: str, series_id: str | None, now: float) -> bool:
    """Whether an unexpired link leads to a seat of `owner_id`, in `series_id` or, if None, in any game."""
    is_unexpired = seat_links.c.expires_at.is_(None) | (seat_links.c.expires_at > now)
    return bool(connection.scalar(select(exists().where(_is_link_of(owner_id, series_id), is_unexpired))))


def count_granted_games(connection: Connection, player_id: str) -> int:
    is_grant = game_participants.c.player_id == player_id, ~game_participants.c.is_owner
    return connection.scalar(select(func.count()).where(*is_grant)) or 0


def count_games_outside_series(connection: Connection, player_id: str, game_id: str) -> int:
    query = (
        select(func.count())
        .join_from(game_participants, games)
        .where(game_participants.c.player_id == player_id)
    )
    return connection.scalar(query.where(games.c.series_id != get_series_id(connection, game_id))) or 0


def revoke_access(
    connection: Connection, owner_id: str, series_id: str | None = None, grantee_id: str | None = None
) -> set[str]:
    """Delete the grants of `owner_id`: all, or only those in `series_id`, or only those to `grantee_id`.

    The links go in every case, since a grantee could otherwise follow one again.
    """
    is_revoked, is_cancelled = _is_granted_by(owner_id, series_id), _is_link_of(owner_id, series_id)
    if grantee_id is not None:
        is_revoked &= game_participants.c.player_id == grantee_id
    affected = (
        select(game_participants.c.game_id)
        .where(is_revoked)
        .union(select(seat_links.c.game_id).where(is_cancelled))
    )
    game_ids = lock_games(connection, affected)
    connection.execute(delete(seat_links).where(is_cancelled))
    connection.execute(delete(game_participants).where(is_revoked))
    return game_ids


def add_link(connection: Connection, link: SeatLink, link_hash: str) -> None:
    """Causes a `WriteConflictError` if `link.owner_id` has a link to this game already."""
    row = {"game_id": link.game_id, "player_id": link.owner_id, "link_hash": link_hash}
    connection.execute(
        insert(seat_links), row | {"is_transfer": link.is_transfer, "expires_at": link.expires_at}
    )


def find_links(connection: Connection, link_hash: str) -> list[SeatLink]:
    """The seats that `link_hash` leads to, the latest game first. Only a migrated link has several."""
    rows = connection.execute(
        select(game_participants.c.game_id, game_participants.c.seat, game_participants.c.player_id)
        .add_columns(seat_links.c.is_transfer, seat_links.c.expires_at)
        .join_from(seat_links, game_participants, _IS_LINKED_SEAT)
        .where(seat_links.c.link_hash == link_hash)
        .order_by(game_participants.c.ended_at.desc().nulls_first())
    )
    return [SeatLink(*row) for row in rows]


def lock_linked_games(connection: Connection, link_hash: str) -> set[str]:
    """Lock the games that `link_hash` leads to, so that the link cannot be cancelled before the commit."""
    return lock_games(connection, select(seat_links.c.game_id).filter_by(link_hash=link_hash))


def add_grant(connection: Connection, game_id: str, owner_id: str, grantee_id: str, now: float) -> None:
    """Let `grantee_id` use the seat of `owner_id`, unless they hold a seat in `game_id` already."""
    copied = (
        game_participants.c.seat,
        game_participants.c.last_seen_event,
        game_participants.c.last_seen_scores,
        game_participants.c.ended_at,
    )
    row = connection.execute(select(*copied).filter_by(game_id=game_id, player_id=owner_id)).one()
    grant = {"game_id": game_id, "player_id": grantee_id, "is_owner": False, "granted_at": now}
    connection.execute(
        build_upsert(connection, game_participants).on_conflict_do_nothing(), grant | row._asdict()
    )


def swap_owner(connection: Connection, game_id: str, seat: int, new_owner_id: str, now: float) -> None:
    """Make the grantee `new_owner_id` the owner of `seat`, and its owner a grantee."""
    holders = update(game_participants).filter_by(game_id=game_id, seat=seat)
    connection.execute(holders.where(game_participants.c.is_owner).values(is_owner=False, granted_at=now))
    connection.execute(holders.filter_by(player_id=new_owner_id).values(is_owner=True, granted_at=None))


def move_series_ownership(
    connection: Connection, link: SeatLink, link_hash: str, new_owner_id: str, now: float
) -> set[str]:
    """Give `new_owner_id` the linked seat in each game of its series, and expire the link.

    The link is kept under its new owner, so that they alone can follow it again.
    """
    owned_games = _select_owned_games(link.owner_id, get_series_id(connection, link.game_id))
    game_ids = lock_games(connection, owned_games)
    for game_id in game_ids:
        add_grant(connection, game_id, link.owner_id, new_owner_id, now)
        if (
            connection.scalar(
                select(game_participants.c.seat).filter_by(game_id=game_id, player_id=new_owner_id)
            )
            == link.seat
        ):
            swap_owner(connection, game_id, link.seat, new_owner_id, now)
    connection.execute(
        update(seat_links).filter_by(link_hash=link_hash).values(player_id=new_owner_id, expires_at=0)
    )
    return game_ids


def adopt_seats(connection: Connection, guest_id: str, member_id: str) -> set[str]:
    """Move the seats of `guest_id` to `member_id`, except in games where the member has another seat.

    The guest's links and grants are revoked, since they would bypass the member's secret.
    """
    guest_games = select(game_participants.c.game_id).filter_by(player_id=guest_id)
    # Games before the player, in a rematch's lock order; then any that the guest joined meanwhile.
    game_ids = lock_games(connection, guest_games)
    connection.execute(select(players.c.id).filter_by(id=guest_id).with_for_update())
    game_ids |= lock_games(connection, guest_games, already_locked=game_ids)
    revoke_access(connection, guest_id)
    is_guests, is_members = game_participants.c.player_id == guest_id, _owned.c.player_id == member_id
    connection.execute(delete(game_participants).where(is_guests, exists().where(_IS_SAME_SEAT, is_members)))
    has_other_seat = exists().where(_owned.c.game_id == game_participants.c.game_id, is_members)
    connection.execute(
        update(game_participants).where(is_guests, ~has_other_seat).values(player_id=member_id)
    )
    return game_ids
