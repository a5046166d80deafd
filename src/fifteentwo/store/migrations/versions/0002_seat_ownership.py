"""Give each seat one owner, link rematches into series, and add what accounts need to be safe to retry."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Text,
    false,
    text,
    true,
)

revision = "0002"
down_revision = "0001"


class _Holder(NamedTuple):
    player_id: str
    is_guest: bool
    created: float
    link_hash: str | None
    insertion_order: int
    """SQLite's rowid. PostgreSQL keeps no such order, so there it is 0."""


def upgrade() -> None:
    _add_columns()
    _create_tables()
    connection = op.get_bind()
    previous_ids = _link_series(connection)
    _assign_owners(connection, previous_ids)
    with op.batch_alter_table("places") as places:
        places.drop_column("link_hash")
    is_owner = text("is_owner")
    op.create_index(
        "places_one_owner",
        "places",
        ["game_id", "seat"],
        unique=True,
        sqlite_where=is_owner,
        postgresql_where=is_owner,
    )


def _add_columns() -> None:
    op.add_column("players", Column("username_skeleton", Text))
    op.create_index("players_by_skeleton", "players", ["username_skeleton"], unique=True)
    op.add_column("games", Column("previous_id", Text))
    op.add_column("games", Column("series_id", Text, nullable=False, server_default=""))
    op.add_column("games", Column("created_at", Double, nullable=False, server_default="0"))
    op.add_column("games", Column("shared_by_seat", Integer))
    op.add_column("places", Column("is_owner", Boolean, nullable=False, server_default=true()))
    op.add_column("places", Column("granted_at", Double))
    op.add_column("places", Column("watched_scores", JSON))
    # Schema 0001 has no creation time, and the last change is the nearest that is known.
    op.execute("UPDATE games SET series_id = id, created_at = updated")


def _create_tables() -> None:
    op.create_table(
        "seat_links",
        Column("game_id", Text, primary_key=True),
        Column("player_id", Text, primary_key=True),
        Column("link_hash", Text, nullable=False),
        Column("is_transfer", Boolean, nullable=False, server_default=false()),
        Column("expires_at", Double),
        ForeignKeyConstraint(
            ["game_id", "player_id"], ["places.game_id", "places.player_id"], ondelete="CASCADE"
        ),
    )
    op.create_index("seat_links_by_hash", "seat_links", ["link_hash"])
    op.create_table(
        "departures",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
    )
    op.create_index("departures_by_player", "departures", ["player_id"])
    op.create_table(
        "idempotent_requests",
        Column("request_hash", Text, primary_key=True),
        Column("token_hash", Text, ForeignKey("sessions.token_hash", ondelete="CASCADE"), nullable=False),
        Column("salt", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_index("idempotent_requests_by_session", "idempotent_requests", ["token_hash"])
    op.create_table("settings", Column("name", Text, primary_key=True), Column("value", Text, nullable=False))


def _link_series(connection: Connection) -> dict[str, str]:
    """Set `previous_id` and `series_id` from the logs' rematch entries. Return `previous_id` by game id."""
    # As bytes on SQLite, where a damaged row may not be UTF-8.
    entries = "CAST(entries AS BLOB)" if connection.dialect.name == "sqlite" else "CAST(entries AS TEXT)"
    query = f"""SELECT game_id, {entries} FROM log WHERE CAST(entries AS TEXT) LIKE '%"rematch"%'"""
    previous_ids: dict[str, str] = {}
    for game_id, encoded in connection.execute(text(query)).all():
        with suppress(ValueError, TypeError, LookupError):
            previous_ids |= {str(entry[1]): game_id for entry in json.loads(encoded) if entry[0] == "rematch"}
    next_ids = {previous_id: game_id for game_id, previous_id in previous_ids.items()}
    rows = []
    for series_id in next_ids.keys() - previous_ids.keys():
        previous_id = series_id
        while game_id := next_ids.get(previous_id):
            rows.append({"id": game_id, "previous_id": previous_id, "series_id": series_id})
            previous_id = game_id
    if rows:
        update = "UPDATE games SET previous_id = :previous_id, series_id = :series_id WHERE id = :id"
        connection.execute(text(update), rows)
    return {row["id"]: row["previous_id"] for row in rows}


def _assign_owners(connection: Connection, previous_ids: dict[str, str]) -> None:
    """Make one holder of each seat its owner and the others grantees, and copy links to `seat_links`.

    A link opened every later rematch, so it gets a row for each, up to one that has a newer link.
    `previous_ids` lists each series in order.
    """
    holders = _read_holders(connection)
    owners: dict[tuple[str | None, int], str] = {}
    link_hashes: dict[tuple[str | None, int], str | None] = {}
    grants, links = [], []
    for game_id in [*holders.keys() - previous_ids.keys(), *previous_ids]:
        for seat, candidates in holders[game_id].items():
            previous_seat = previous_ids.get(game_id), seat
            owner_id = owners[game_id, seat] = _choose_owner(candidates, owners.get(previous_seat))
            grants += [{"game": game_id, "player": id_} for id_, *_ in candidates if id_ != owner_id]
            own_hashes = (holder.link_hash for holder in candidates if holder.link_hash)
            link_hash = link_hashes[game_id, seat] = next(own_hashes, link_hashes.get(previous_seat))
            if link_hash:
                links.append({"game": game_id, "player": owner_id, "hash": link_hash})
    if grants:
        update = "UPDATE places SET is_owner = FALSE WHERE game_id = :game AND player_id = :player"
        connection.execute(text(update), grants)
    if links:
        insert = "INSERT INTO seat_links (game_id, player_id, link_hash) VALUES (:game, :player, :hash)"
        connection.execute(text(insert), links)


def _read_holders(connection: Connection) -> dict[str, dict[int, list[_Holder]]]:
    """By game id and seat, for the series in which some seat has a link or several holders."""
    insertion_order = "places.rowid" if connection.dialect.name == "sqlite" else "0"
    query = f"""
        SELECT game_id, seat, player_id, username IS NULL, created, link_hash, {insertion_order}
        FROM places JOIN players ON players.id = player_id JOIN games ON games.id = game_id
        WHERE series_id IN (
            SELECT series_id FROM places JOIN games ON games.id = game_id
            GROUP BY series_id, game_id, seat HAVING count(*) > 1 OR count(link_hash) > 0
        )"""
    holders: dict[str, dict[int, list[_Holder]]] = defaultdict(lambda: defaultdict(list))
    for game_id, seat, *fields in connection.execute(text(query)).all():
        holders[game_id][seat].append(_Holder(*fields))
    return holders


def _choose_owner(holders: list[_Holder], previous_owner_id: str | None) -> str:
    """The holder most likely to have taken the seat first.

    Only a guest could make a link, and signing up removed it. So a seat that has a link is probably a
    guest's, and one that has none is probably a member's.
    """
    has_link = any(holder.link_hash for holder in holders)
    return min(
        holders,
        key=lambda holder: (
            holder.player_id != previous_owner_id,
            holder.insertion_order,
            bool(holder.is_guest) != has_link,
            holder.created,
        ),
    ).player_id
