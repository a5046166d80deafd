"""Players, their sessions and their known devices."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from fifteentwo.store.connect import build_upsert
from fifteentwo.store.schema import departures, devices, game_participants, players, sessions


class Player(NamedTuple):
    id: str
    name: str | None
    """None for a guest who has never been asked for one."""
    guest: bool


class Account(NamedTuple):
    id: str
    name: str
    username: str
    secret_hash: str
    recovery_hash: str

    @property
    def player(self) -> Player:
        return Player(self.id, self.name, guest=False)


class Session(NamedTuple):
    token_hash: str
    player: Player
    renewed_at: float


_ACCOUNT_COLUMNS = (
    players.c.id,
    players.c.name,
    players.c.username,
    players.c.secret_hash,
    players.c.recovery_hash,
)
_SELECT_SESSIONS = (
    select(sessions.c.token_hash, players.c.id, players.c.name, players.c.username, sessions.c.renewed_at)
    .join_from(sessions, players)
    .where(sessions.c.token_hash.in_(bindparam("token_hashes")))
)


def add_guest(connection: Connection, guest: Player, now: float) -> None:
    connection.execute(insert(players), {"id": guest.id, "name": guest.name, "created_at": now})


def add_account(connection: Connection, account: Account, skeleton: str, now: float) -> None:
    """Causes a `WriteConflictError` if `account.username` or `skeleton` is taken."""
    row = {column.name: value for column, value in zip(_ACCOUNT_COLUMNS, account, strict=True)}
    connection.execute(insert(players), {**row, "username_skeleton": skeleton, "created_at": now})


def find_accounts(connection: Connection, username: str, skeleton: str) -> list[Account]:
    """Return the account with exactly `username`, if any, and then the one with `skeleton`."""
    is_match = (players.c.username == username) | (players.c.username_skeleton == skeleton)
    accounts = [Account(*row) for row in connection.execute(select(*_ACCOUNT_COLUMNS).where(is_match))]
    return sorted(accounts, key=lambda account: account.username != username)


def list_without_skeleton(connection: Connection) -> list[tuple[str, str]]:
    """Return the id and username of each account that has no `username_skeleton`, the oldest first."""
    query = select(players.c.id, players.c.username).filter_by(username_skeleton=None)
    rows = connection.execute(query.where(players.c.username.is_not(None)).order_by(players.c.created_at))
    return [(row.id, row.username) for row in rows]


def set_skeleton(connection: Connection, player_id: str, skeleton: str) -> None:
    """Does nothing if another account has `skeleton`."""
    is_taken = exists().where(players.alias().c.username_skeleton == skeleton)
    connection.execute(
        update(players).filter_by(id=player_id).where(~is_taken).values(username_skeleton=skeleton)
    )


def set_recovery_hash(connection: Connection, player_id: str, recovery_hash: str) -> None:
    connection.execute(update(players).filter_by(id=player_id).values(recovery_hash=recovery_hash))


def set_secrets(connection: Connection, account: Account) -> None:
    """Store the hashes of `account`. Delete its sessions and devices, which the old secret opened."""
    hashes = {"secret_hash": account.secret_hash, "recovery_hash": account.recovery_hash}
    connection.execute(update(players).filter_by(id=account.id).values(hashes))
    connection.execute(delete(sessions).filter_by(player_id=account.id))
    connection.execute(delete(devices).filter_by(player_id=account.id))


def lock_account(connection: Connection, player_id: str) -> Account | None:
    """Return the account of `player_id`, and lock its row until the commit."""
    row = connection.execute(select(*_ACCOUNT_COLUMNS).filter_by(id=player_id).with_for_update()).first()
    return Account(*row) if row else None


def merge_guest(connection: Connection, guest_id: str, member_id: str) -> None:
    """After `seat_access.adopt_seats`: move the departures, and delete the guest if it has kept no seat."""
    connection.execute(update(departures).filter_by(player_id=guest_id).values(player_id=member_id))
    has_seat = exists().where(game_participants.c.player_id == guest_id)
    connection.execute(delete(players).where(players.c.id == guest_id, ~has_seat))


def find_sessions(connection: Connection, token_hashes: list[str]) -> list[Session | None]:
    """Return the session, or None, for each of `token_hashes`."""
    rows = connection.execute(_SELECT_SESSIONS, {"token_hashes": token_hashes}).all()
    sessions_by_hash = {
        token_hash: Session(token_hash, Player(player_id, name, username is None), renewed_at)
        for token_hash, player_id, name, username, renewed_at in rows
    }
    return list(map(sessions_by_hash.get, token_hashes))


def add_session(connection: Connection, player_id: str, token_hash: str, now: float) -> None:
    connection.execute(
        insert(sessions), {"token_hash": token_hash, "player_id": player_id, "renewed_at": now}
    )


def renew_sessions(connection: Connection, token_hashes: list[str], now: float) -> None:
    connection.execute(update(sessions).where(sessions.c.token_hash.in_(token_hashes)).values(renewed_at=now))


def delete_session(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(sessions).filter_by(token_hash=token_hash))


def delete_sessions_before(connection: Connection, cutoff: float) -> None:
    connection.execute(delete(sessions).where(sessions.c.renewed_at < cutoff))


def add_device(connection: Connection, player_id: str, token_hash: str) -> None:
    row = {"player_id": player_id, "token_hash": token_hash}
    connection.execute(build_upsert(connection, devices).on_conflict_do_nothing(), row)


def has_device(connection: Connection, player_id: str, token_hash: str) -> bool:
    query = select(devices.c.player_id).filter_by(player_id=player_id, token_hash=token_hash)
    return connection.scalar(query) is not None
