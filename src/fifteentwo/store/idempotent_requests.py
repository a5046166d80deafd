"""Requests that started a session, kept briefly so that a client that lost the response can repeat them."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from fifteentwo.config import IDEMPOTENCY_KEY_LIFETIME_SECONDS
from fifteentwo.store.schema import idempotent_requests, sessions


class RequestRecord(NamedTuple):
    request_hash: str
    salt: str


def add_record(connection: Connection, record: RequestRecord, token_hash: str, now: float) -> None:
    """Store `record` until it expires, or the session `token_hash` ends."""
    is_replaced = idempotent_requests.c.request_hash == record.request_hash
    connection.execute(delete(idempotent_requests).where(is_replaced, _is_expired(now)))
    row = {
        "request_hash": record.request_hash,
        "salt": record.salt,
        "token_hash": token_hash,
        "created_at": now,
    }
    connection.execute(insert(idempotent_requests), row)


def find_salt(connection: Connection, request_hash: str, now: float) -> str | None:
    query = select(idempotent_requests.c.salt).filter_by(request_hash=request_hash).where(~_is_expired(now))
    return connection.scalars(query).first()


def delete_expired(connection: Connection, now: float) -> None:
    connection.execute(delete(idempotent_requests).where(_is_expired(now)))


def delete_for_player(connection: Connection, player_id: str) -> None:
    token_hashes = select(sessions.c.token_hash).filter_by(player_id=player_id)
    connection.execute(delete(idempotent_requests).where(idempotent_requests.c.token_hash.in_(token_hashes)))


def _is_expired(now: float) -> ColumnElement[bool]:
    return idempotent_requests.c.created_at < now - IDEMPOTENCY_KEY_LIFETIME_SECONDS
