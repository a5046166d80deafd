"""Seeds a large database quickly, by playing a few games and copying their rows."""

from collections.abc import Sequence
from secrets import token_hex
from typing import Any

from sqlalchemy import Column, Connection, MetaData, Table, Text, insert, select

from fifteentwo.store import schema
from fifteentwo.store.connect import open_engine, parse_url
from tests.support.client import Client, play_random_moves
from tests.support.server import wait_until

SOURCE_GAME_COUNT = 10
GAMES_PER_PLAYER = 20


def seed_history(player: Client, database_url: str, *, own_count: int, other_count: int = 0) -> None:
    """Give `player`, the only one so far, `own_count` finished games, and new players `other_count`."""
    for seed in range(SOURCE_GAME_COUNT):
        play_random_moves(player.start_game(("easy", "normal", "hard")[seed % 3]), player, seed=seed)
    wait_until(lambda: not player.request_json("GET", "/api/me/statistics")["pending"])
    with open_engine(parse_url(database_url)) as engine, engine.connect() as connection:
        player_id = connection.scalars(select(schema.players.c.id)).one()
        other_player_ids = [token_hex(10) for _ in range(other_count // GAMES_PER_PLAYER + 1)]
        # Members, since the server would delete a guest who has no session, and their games.
        connection.execute(
            insert(schema.players),
            [
                {"id": other_id, "username": other_id, "username_skeleton": other_id, "created_at": 0}
                for other_id in other_player_ids
            ],
        )
        owner_ids = [player_id] * (own_count - SOURCE_GAME_COUNT) + [
            other_player_ids[index // GAMES_PER_PLAYER] for index in range(other_count)
        ]
        _copy_games(connection, owner_ids)
        connection.commit()
        # Normal operation never leaves a WAL this large for the next start-up to recover.
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _copy_games(connection: Connection, owner_ids: Sequence[str]) -> None:
    """Insert one copy of a stored game for each entry of `owner_ids`."""
    source_ids = connection.scalars(select(schema.games.c.id)).all()
    columns = (Column(name, Text) for name in ("copy_id", "source_id", "owner_id"))
    copies = Table("copies", MetaData(), *columns, prefixes=["TEMPORARY"])
    copies.create(connection)
    rows = [
        (token_hex(10), source_ids[index % len(source_ids)], owner_id)
        for index, owner_id in enumerate(owner_ids)
    ]
    connection.execute(insert(copies), [dict(zip(copies.c.keys(), row, strict=True)) for row in rows])
    column_overrides: dict[str, Any] = {
        "id": copies.c.copy_id,
        "game_id": copies.c.copy_id,
        "player_id": copies.c.owner_id,
    }
    for table in (
        schema.games,
        schema.game_log,
        schema.game_participants,
        schema.game_results,
        schema.summaries,
    ):
        game_id_column = table.c.id if table is schema.games else table.c.game_id
        query = select(*(column_overrides.get(column.name, column) for column in table.c))
        query = query.join_from(copies, table, game_id_column == copies.c.source_id)
        connection.execute(insert(table).from_select(table.c.keys(), query))
