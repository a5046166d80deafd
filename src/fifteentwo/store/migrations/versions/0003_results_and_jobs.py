"""Use standard names, record who appended each log row and when, and add results and durable jobs."""

import json
from contextlib import suppress

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Connection, Double, ForeignKey, Integer, Text, false, text

revision = "0003"
down_revision = "0002"

_TABLE_NAMES = {
    "places": "game_participants",
    "tries": "failed_attempts",
    "log": "game_log",
    "notices": "pubsub_messages",
}
_COLUMN_NAMES = {
    "players": {"created": "created_at"},
    "sessions": {"renewed": "renewed_at"},
    "failed_attempts": {"wrong": "attempt_count", "last": "last_attempt_at"},
    "games": {
        "invite": "invite_code",
        "share": "share_key",
        "standing": "list_snapshot",
        "updated": "updated_at",
    },
    "game_participants": {
        "watched": "last_seen_event",
        "watched_scores": "last_seen_scores",
        "put_away": "put_away_version",
        "ended": "ended_at",
    },
    "summaries": {"engine": "version"},
    "pubsub_messages": {"notice": "payload"},
}
_BATCH_SIZE = 5000


def upgrade() -> None:
    _rename_tables_and_columns()
    op.add_column("game_log", Column("created_at", Double))
    op.add_column("game_log", Column("player_id", Text))
    op.add_column(
        "game_participants", Column("awaits_next_game", Boolean, nullable=False, server_default=false())
    )
    op.create_index(
        "participants_awaiting_next_game",
        "game_participants",
        ["player_id"],
        sqlite_where=text("awaits_next_game = 1"),
        postgresql_where=text("awaits_next_game"),
    )
    _create_tables()
    _backfill_from_snapshots(op.get_bind())


def _rename_tables_and_columns() -> None:
    op.drop_index("places_by_player")
    op.drop_index("places_one_owner")
    for old_name, new_name in _TABLE_NAMES.items():
        op.rename_table(old_name, new_name)
    for table_name, column_names in _COLUMN_NAMES.items():
        for old_name, new_name in column_names.items():
            op.execute(f'ALTER TABLE {table_name} RENAME COLUMN "{old_name}" TO {new_name}')
    op.create_index("participants_by_player", "game_participants", ["player_id", "ended_at"])
    is_owner = text("is_owner")
    op.create_index(
        "participants_one_owner",
        "game_participants",
        ["game_id", "seat"],
        unique=True,
        sqlite_where=is_owner,
        postgresql_where=is_owner,
    )


def _create_tables() -> None:
    op.create_table(
        "game_results",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("ended_at", Double, nullable=False),
        Column("end_reason", Text, nullable=False),
        Column("seat_count", Integer, nullable=False),
        Column("winner_side", Integer, nullable=False),
        Column("scores", JSON, nullable=False),
        Column("skunks", JSON, nullable=False),
    )
    op.create_table(
        "jobs",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("due_at", Double, nullable=False),
    )
    op.create_index("jobs_by_due_time", "jobs", ["kind", "due_at"])


def _backfill_from_snapshots(connection: Connection) -> None:
    """Fill in `game_results` and `awaits_next_game`, and add a job for each game that awaits the computer."""
    is_sqlite = connection.dialect.name == "sqlite"
    # As bytes on SQLite, where a damaged row may not be UTF-8.
    query = text(
        f"""SELECT id, CAST(list_snapshot AS {"BLOB" if is_sqlite else "TEXT"}), CAST(coalesce(
            (SELECT min(ended_at) FROM game_participants WHERE game_id = id), updated_at) AS DOUBLE PRECISION)
        FROM games WHERE id > :cursor ORDER BY id LIMIT {_BATCH_SIZE}"""
    )
    json_values = ":scores, :skunks" if is_sqlite else "CAST(:scores AS JSON), CAST(:skunks AS JSON)"
    insert_result = text(
        f"INSERT INTO game_results VALUES (:id, :ended_at, :reason, :seats, :winner, {json_values})"
    )
    cursor = ""
    while rows := connection.execute(query, {"cursor": cursor}).all():
        results, jobs, awaiting_games = [], [], []
        for game_id, encoded, ended_at in rows:
            # A damaged snapshot gets neither.
            with suppress(ValueError, TypeError, LookupError):
                snapshot = json.loads(encoded)
                if snapshot["winner"] is not None:
                    results.append(
                        {
                            "id": game_id,
                            "ended_at": ended_at,
                            "reason": "score" if snapshot["target"] in snapshot["scores"] else "resignation",
                            "seats": len(snapshot["seats"]),
                            "winner": int(snapshot["winner"]),
                            "scores": json.dumps(snapshot["scores"]),
                            "skunks": json.dumps(snapshot["skunks"]),
                        }
                    )
                    if snapshot["more"]:
                        awaiting_games.append({"id": game_id})
                elif any(snapshot["seats"][seat]["level"] for seat in snapshot["waiting"]):
                    jobs.append({"id": game_id})
        if results:
            connection.execute(insert_result, results)
        if awaiting_games:
            update = "UPDATE game_participants SET awaits_next_game = TRUE WHERE game_id = :id"
            connection.execute(text(update), awaiting_games)
        if jobs:
            connection.execute(text("INSERT INTO jobs VALUES (:id, 'resume_computer', 0)"), jobs)
        cursor = rows[-1][0]
