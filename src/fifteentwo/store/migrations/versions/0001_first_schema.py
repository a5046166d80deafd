"""The first schema."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def _key(name: str, owner: str) -> Column[str]:
    return Column(name, Text, ForeignKey(owner, ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text),
        Column("username", Text, unique=True),
        Column("secret_hash", Text),
        Column("recovery_hash", Text),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("token_hash", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        Column("renewed", Double, nullable=False),
    )
    op.create_index("sessions_by_player", "sessions", ["player_id"])
    op.create_table("devices", _key("player_id", "players.id"), Column("token_hash", Text, primary_key=True))
    op.create_table(
        "tries",
        Column("key", Text, primary_key=True),
        Column("wrong", Integer, nullable=False),
        Column("last", Double, nullable=False),
    )
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("secret", Text, nullable=False),
        Column("invite", Text, unique=True),
        Column("share", Text, unique=True),
        Column("version", Integer, nullable=False),
        Column("standing", JSON, nullable=False),
        Column("updated", Double, nullable=False),
    )
    op.create_table(
        "log",
        _key("game_id", "games.id"),
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("entries", JSON, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "places",
        _key("game_id", "games.id"),
        _key("player_id", "players.id"),
        Column("seat", Integer, nullable=False),
        Column("watched", Integer, nullable=False, server_default="0"),
        Column("put_away", Integer, nullable=False, server_default="0"),
        Column("ended", Double),
        Column("link_hash", Text, unique=True),
    )
    op.create_index("places_by_player", "places", ["player_id", "ended"])
    op.create_table(
        "summaries",
        _key("game_id", "games.id"),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("engine", Text, nullable=False),
        Column("summary", JSON, nullable=False),
    )
    op.create_table(
        "notices", Column("id", Integer, primary_key=True), Column("notice", JSON, nullable=False)
    )
