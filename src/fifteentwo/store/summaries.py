"""A summary of each finished game for each seat, for statistics. Each can be rebuilt from the log."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, and_, select

from fifteentwo.store.connect import build_upsert
from fifteentwo.store.raw_columns import RawBytes
from fifteentwo.store.schema import game_participants, summaries


class SummaryRow(NamedTuple):
    game_id: str
    seat: int
    ended_at: float
    version: str | None
    """The versions of the engine and of the format, or None if there is no summary yet."""
    document: bytes | None
    """Undecoded JSON, so that a damaged summary cannot fail the query."""


_DOCUMENT = RawBytes(summaries.c.summary)
_SELECT_ROWS = select(
    game_participants.c.game_id,
    game_participants.c.seat,
    game_participants.c.ended_at,
    summaries.c.version,
    _DOCUMENT,
).outerjoin_from(
    game_participants,
    summaries,
    and_(summaries.c.game_id == game_participants.c.game_id, summaries.c.seat == game_participants.c.seat),
)


def put_summaries(connection: Connection, game_id: str, version: str, by_seat: Mapping[int, object]) -> None:
    statement = build_upsert(connection, summaries)
    new_values = {"version": statement.excluded.version, "summary": statement.excluded.summary}
    connection.execute(
        statement.on_conflict_do_update(index_elements=["game_id", "seat"], set_=new_values),
        [
            {"game_id": game_id, "seat": seat, "version": version, "summary": summary}
            for seat, summary in by_seat.items()
        ],
    )


def list_for_player(connection: Connection, player_id: str) -> list[SummaryRow]:
    """Return a row for each ended game of `player_id`, the oldest first."""
    rows = connection.execute(
        _SELECT_ROWS.where(
            game_participants.c.player_id == player_id, game_participants.c.ended_at.is_not(None)
        ).order_by(game_participants.c.ended_at)
    )
    return [SummaryRow(*row) for row in rows.all()]


def list_for_game(connection: Connection, game_id: str) -> list[SummaryRow]:
    """Return a row for each participant in `game_id`."""
    return [
        SummaryRow(*row)
        for row in connection.execute(_SELECT_ROWS.where(game_participants.c.game_id == game_id))
    ]
