"""The server's limits and lifetimes. docs/operators/security.md lists the limits for operators."""

DAY_SECONDS = 86400

MAX_HEADER_BYTES = 64 * 1024
"""For a request's path, query and header names and values together."""
MAX_BODY_BYTES = 16 * 1024
MAX_SOCKET_MESSAGE_BYTES = 1024
MAX_SOCKET_MESSAGES_PER_SECOND = 100
MAX_SOCKETS_PER_PLAYER = 50

MAX_NAME_LENGTH = 24
MAX_SECRET_LENGTH = 256
MAX_MESSAGE_LENGTH = 200
MAX_CHAT_ENTRIES = 2000
MAX_WAITING_ROOM_VERSIONS = 2000
MAX_OPEN_GAMES = 500
MAX_HOLDERS_PER_SEAT = 20

SESSION_LIFETIME_SECONDS = 366 * DAY_SECONDS
TRANSFER_LINK_LIFETIME_SECONDS = DAY_SECONDS
IDEMPOTENCY_KEY_LIFETIME_SECONDS = 600
FAILED_ATTEMPT_LIFETIME_SECONDS = 365 * DAY_SECONDS
RETENTION_SWEEP_INTERVAL_SECONDS = 6 * 3600
LONG_GAME_SECONDS = 3 * DAY_SECONDS
"""A guest whose game is older than this is told to choose a PIN."""
COOKIE_GRACE_SECONDS = 2.0
"""A browser that is given a new session keeps its old sockets this long, for the cookie to arrive."""
