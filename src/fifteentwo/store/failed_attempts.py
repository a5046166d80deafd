"""Counts of failed attempts at a secret or a code."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from fifteentwo.store.connect import build_upsert
from fifteentwo.store.schema import failed_attempts


class AttemptCounter(NamedTuple):
    attempt_count: int = 0
    last_attempt_at: float = 0


def get_counter(connection: Connection, key: str) -> AttemptCounter:
    query = select(failed_attempts.c.attempt_count, failed_attempts.c.last_attempt_at).filter_by(key=key)
    return AttemptCounter(*connection.execute(query).first() or ())


def lock_counter(connection: Connection, key: str) -> AttemptCounter:
    """Return the counter for `key`, creating it if need be, and lock its row until the commit."""
    upsert = build_upsert(connection, failed_attempts).on_conflict_do_update(
        index_elements=["key"], set_={"key": key}
    )
    connection.execute(upsert, {"key": key, "attempt_count": 0, "last_attempt_at": 0})
    return get_counter(connection, key)


def update_counter(connection: Connection, key: str, counter: AttemptCounter) -> None:
    query = update(failed_attempts).filter_by(key=key)
    connection.execute(
        query.values(attempt_count=counter.attempt_count, last_attempt_at=counter.last_attempt_at)
    )


def delete_counter(connection: Connection, key: str) -> None:
    connection.execute(delete(failed_attempts).filter_by(key=key))


def delete_counters_before(connection: Connection, cutoff: float) -> None:
    connection.execute(delete(failed_attempts).where(failed_attempts.c.last_attempt_at < cutoff))


def write_health_check_row(connection: Connection, now: float) -> None:
    """Make a real write under the unused key "", to show that writing works."""
    lock_counter(connection, "")
    update_counter(connection, "", AttemptCounter(0, now))
