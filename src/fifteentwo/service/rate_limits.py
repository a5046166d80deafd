"""How often one player or address may do each thing. docs/operators/security.md lists these."""

from time import time
from typing import NamedTuple

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from fifteentwo.errors import RateLimitError


class RateLimit(NamedTuple):
    description: str
    limit: RateLimitItem


NEW_GAMES = RateLimit("new games and seats from this address", parse("2000 per 10 minutes"))
SIGN_INS = RateLimit("sign-ups and sign-ins from this address", parse("600 per 10 minutes"))
ENGINE_WORK = RateLimit("hints and reviews from this address", parse("2400 per minute"))
CHAT_MESSAGES = RateLimit("messages", parse("40 per minute"))

REVIEW_COST = 20
"""In units of `ENGINE_WORK`, where a hint is 1."""


class RateLimiter:
    """Each server counts for itself, by the system clock."""

    def __init__(self) -> None:
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    def consume(self, rate_limit: RateLimit, key: str, cost: int = 1) -> None:
        """Count `cost` against `key`, an address or a player id. Raises `RateLimitError` past the limit."""
        description, limit = rate_limit
        if not self._windows.hit(limit, description, key, cost=cost):
            reset_time = self._windows.get_window_stats(limit, description, key).reset_time
            raise RateLimitError(f"Too many {description}.", reset_time - time())
