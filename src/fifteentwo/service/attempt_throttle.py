"""Exponential backoff on failed attempts at a secret or a code."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from fifteentwo.config import DAY_SECONDS
from fifteentwo.errors import RateLimitError
from fifteentwo.store import failed_attempts
from fifteentwo.store.failed_attempts import AttemptCounter

_MAX_DOUBLINGS = 20


class Throttle(NamedTuple):
    kind: str
    threshold: int
    """The failed attempt that causes the first delay. Each later one doubles it."""
    min_delay_seconds: float
    max_delay_seconds: float
    decay_seconds: float
    """The count falls by one for each such period without an attempt."""
    key: str = ""

    def bind(self, subject: str) -> Throttle:
        """Return this throttle with the counter of `subject`, such as an address or a username."""
        return self._replace(key=f"{self.kind} {subject}")

    def compute_delay(self, counter: AttemptCounter, now: float) -> float:
        """Return the seconds from `now` until the next attempt is allowed, which may be negative."""
        if counter.attempt_count < self.threshold:
            return 0
        doublings = min(counter.attempt_count - self.threshold, _MAX_DOUBLINGS)
        return (
            counter.last_attempt_at
            + min(self.min_delay_seconds * 2.0**doublings, self.max_delay_seconds)
            - now
        )


PLAYER = Throttle("player", 5, 15, DAY_SECONDS, 7 * DAY_SECONDS)
DEVICE = PLAYER._replace(kind="device")
# A whole club may be behind one address, so its delays start short and decay quickly.
ADDRESS = Throttle("address", 5, 2, 15 * 60, 20 * 60)
CODES = ADDRESS._replace(kind="codes", threshold=20)


def check_throttle(connection: Connection, throttle: Throttle, now: float) -> None:
    _raise_if_delayed(throttle.compute_delay(failed_attempts.get_counter(connection, throttle.key), now))


def record_attempt(connection: Connection, throttles: Sequence[Throttle], now: float) -> list[AttemptCounter]:
    """Count an attempt as failed before it is checked, so that concurrent ones cannot all pass.

    Returns the previous counter of each of `throttles`, for `record_success`.
    """
    counters = [failed_attempts.lock_counter(connection, throttle.key) for throttle in throttles]
    pairs = list(zip(throttles, counters, strict=True))
    _raise_if_delayed(max(throttle.compute_delay(counter, now) for throttle, counter in pairs))
    for throttle, counter in pairs:
        decayed_count = counter.attempt_count - int((now - counter.last_attempt_at) / throttle.decay_seconds)
        failed_attempts.update_counter(
            connection, throttle.key, AttemptCounter(max(decayed_count, 0) + 1, now)
        )
    return counters


def record_success(
    connection: Connection, throttles: Sequence[Throttle], previous_counters: Sequence[AttemptCounter]
) -> None:
    """Clear the counters of `throttles`, except that an address keeps its failures against other players."""
    for throttle, counter in zip(throttles, previous_counters, strict=True):
        if throttle.kind == ADDRESS.kind:
            failed_attempts.update_counter(connection, throttle.key, counter)
        else:
            failed_attempts.delete_counter(connection, throttle.key)


def _raise_if_delayed(delay_seconds: float) -> None:
    if delay_seconds > 0:
        raise RateLimitError("Too many wrong tries.", delay_seconds)
