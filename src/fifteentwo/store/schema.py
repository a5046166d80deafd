"""The tables as they are today. A change here needs a migration. Times are Unix seconds."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData()


def _build_foreign_key(name: str, target: str, *, primary_key: bool = True) -> Column[str]:
    return Column(name, Text, ForeignKey(target, ondelete="CASCADE"), primary_key=primary_key, nullable=False)


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    # The name as it is compared. A guest has none, and no secret.
    Column("username", Text, unique=True),
    Column("secret_hash", Text),
    Column("recovery_hash", Text),
    Column("created_at", Double, nullable=False),
    # Equal for usernames that look alike. Null for a guest, and for the later of two alike from schema 0001.
    Column("username_skeleton", Text),
    Index("players_by_skeleton", "username_skeleton", unique=True),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", Text, primary_key=True),
    _build_foreign_key("player_id", "players.id", primary_key=False),
    Column("renewed_at", Double, nullable=False),
    Index("sessions_by_player", "player_id"),
)

# The secrets that a request gave out follow from its Idempotency-Key, which is not stored, and `salt`.
idempotent_requests = Table(
    "idempotent_requests",
    metadata,
    Column("request_hash", Text, primary_key=True),
    _build_foreign_key("token_hash", "sessions.token_hash", primary_key=False),
    Column("salt", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Index("idempotent_requests_by_session", "token_hash"),
)

# Browsers that have proved a player's secret, and so have their own counter of failed attempts.
devices = Table(
    "devices",
    metadata,
    _build_foreign_key("player_id", "players.id"),
    Column("token_hash", Text, primary_key=True),
)

failed_attempts = Table(
    "failed_attempts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("attempt_count", Integer, nullable=False),
    Column("last_attempt_at", Double, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("secret", Text, nullable=False),
    Column("invite_code", Text, unique=True),
    Column("share_key", Text, unique=True),
    # These three follow from the log, and are here so that a list of games need not replay it.
    Column("version", Integer, nullable=False),
    Column("list_snapshot", JSON, nullable=False),
    Column("updated_at", Double, nullable=False),
    # The game that this is a rematch of, and the first game of that chain.
    Column("previous_id", Text),
    Column("series_id", Text, nullable=False, server_default=""),
    Column("created_at", Double, nullable=False, server_default="0"),
    # Null if unknown.
    Column("shared_by_seat", Integer),
)

# The primary key detects write conflicts: only one transaction can insert a given version.
game_log = Table(
    "game_log",
    metadata,
    _build_foreign_key("game_id", "games.id"),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("entries", JSON, nullable=False),
    # Both are null before schema 0003, and for a version that only changed a seat's holders.
    Column("created_at", Double),
    # Null for the server's own commands. It is not a foreign key, since the log outlives a player.
    Column("player_id", Text),
    sqlite_with_rowid=False,
)

# A seat has one owner, and each other holder has a grant from them. Nobody holds two seats in a game.
game_participants = Table(
    "game_participants",
    metadata,
    _build_foreign_key("game_id", "games.id"),
    _build_foreign_key("player_id", "players.id"),
    Column("seat", Integer, nullable=False),
    Column("last_seen_event", Integer, nullable=False, server_default="0"),
    # The version at which the game was put away.
    Column("put_away_version", Integer, nullable=False, server_default="0"),
    Column("ended_at", Double),
    Column("is_owner", Boolean, nullable=False, server_default=true()),
    Column("granted_at", Double),
    # The scores after event `last_seen_event`, or null if unknown.
    Column("last_seen_scores", JSON(none_as_null=True)),
    # The snapshot's `more`, for an ended game.
    Column("awaits_next_game", Boolean, nullable=False, server_default=false()),
    Index(
        "participants_awaiting_next_game",
        "player_id",
        sqlite_where=text("awaits_next_game = 1"),
        postgresql_where=text("awaits_next_game"),
    ),
    Index("participants_by_player", "player_id", "ended_at"),
    Index(
        "participants_one_owner",
        "game_id",
        "seat",
        unique=True,
        sqlite_where=text("is_owner"),
        postgresql_where=text("is_owner"),
    ),
)

# A private link to the seat that `player_id` owns.
seat_links = Table(
    "seat_links",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("link_hash", Text, nullable=False),
    Column("is_transfer", Boolean, nullable=False, server_default=false()),
    Column("expires_at", Double),
    ForeignKeyConstraint(
        ["game_id", "player_id"],
        ["game_participants.game_id", "game_participants.player_id"],
        ondelete="CASCADE",
    ),
    Index("seat_links_by_hash", "link_hash"),
)

# Former holders of a seat that the computer took over. They have no access to the game.
departures = Table(
    "departures",
    metadata,
    _build_foreign_key("game_id", "games.id"),
    _build_foreign_key("player_id", "players.id"),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Index("departures_by_player", "player_id"),
)

game_results = Table(
    "game_results",
    metadata,
    _build_foreign_key("game_id", "games.id"),
    Column("ended_at", Double, nullable=False),
    Column("end_reason", Text, nullable=False),
    Column("seat_count", Integer, nullable=False),
    Column("winner_side", Integer, nullable=False),
    Column("scores", JSON, nullable=False),
    Column("skunks", JSON, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    _build_foreign_key("game_id", "games.id"),
    Column("kind", Text, primary_key=True),
    Column("due_at", Double, nullable=False),
    Index("jobs_by_due_time", "kind", "due_at"),
)

summaries = Table(
    "summaries",
    metadata,
    _build_foreign_key("game_id", "games.id"),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("version", Text, nullable=False),
    Column("summary", JSON, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# SQLite has no NOTIFY, so the operator's commands queue their messages to the server here.
pubsub_messages = Table(
    "pubsub_messages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("payload", JSON, nullable=False),
)
