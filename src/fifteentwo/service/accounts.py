"""Members' accounts: signing up, in and out, and changing or recovering a secret."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_bytes

from sqlalchemy import Connection

from fifteentwo.config import COOKIE_GRACE_SECONDS
from fifteentwo.errors import ConflictError, NotFoundError, NotSignedInError
from fifteentwo.service import attempt_throttle, credentials
from fifteentwo.service.authentication import Authenticator, find_account, get_device_throttle
from fifteentwo.service.clock import Clock
from fifteentwo.service.credentials import generate_id, generate_token, hash_recovery_code, hash_token
from fifteentwo.service.event_bus import EventBus
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.names import (
    clean_username,
    compute_skeleton,
    find_lookalike_accounts,
    is_same_username,
    to_username,
)
from fifteentwo.service.rate_limits import SIGN_INS, RateLimiter
from fifteentwo.service.sessions import Sessions, adopt_guest, start_session
from fifteentwo.service.text import clean_name
from fifteentwo.store import failed_attempts, idempotent_requests, players, seat_access
from fifteentwo.store.database import Database
from fifteentwo.store.errors import WriteConflictError
from fifteentwo.store.messages import GameChanged, SessionsEnded
from fifteentwo.store.players import Account
from fifteentwo.store.pubsub import publish_as_operator, publish_messages

type AccountWrite = Callable[[Connection], set[str] | None]
"""Part of a sign-in's transaction. Returns the ids of any games whose holders it changed."""


@dataclass(frozen=True)
class Accounts:
    _database: Database
    _repository: GameRepository
    _sessions: Sessions
    _authenticator: Authenticator
    _rate_limiter: RateLimiter
    _bus: EventBus
    _clock: Clock

    async def sign_up(
        self, client: ClientIdentity, name: str, secret: str, *, adopt_guest_games: bool
    ) -> str:
        """Returns the recovery code."""
        name = clean_username(name)
        username = to_username(name)
        self._rate_limiter.consume(SIGN_INS, client.address)

        async def create_account() -> None:
            secret_hash = await self._authenticator.hash_new_secret(secret, username)
            account = Account(
                generate_id(), name, username, secret_hash, hash_recovery_code(_derive_code(client))
            )
            await self._database.read(_check_available, account)
            try:
                await self._start_session(
                    client,
                    account,
                    lambda connection: _add_account(connection, account, self._clock()),
                    adopt_guest_games,
                )
            except WriteConflictError:
                await self._database.read(_check_available, account)
                raise

        await self._sessions.run_once(client, create_account)
        return _derive_code(client)

    async def sign_in(
        self, client: ClientIdentity, name: str, secret: str, *, adopt_guest_games: bool
    ) -> None:
        account = await self._authenticator.verify_secret(
            client, name, secret, "That username or secret is wrong."
        )
        await self._start_session(
            client, account, lambda connection: _check_unchanged(connection, account), adopt_guest_games
        )

    async def sign_out(self, client: ClientIdentity) -> None:
        if session := client.session:

            def delete_session(connection: Connection) -> None:
                players.delete_session(connection, session.token_hash)
                publish_messages(connection, [SessionsEnded(session.player.id)])

            await self._database.write(delete_session)
            self._bus.publish(SessionsEnded(session.player.id))
        client.leave_session()

    async def confirm_secret(self, client: ClientIdentity, secret: str, action: str) -> Account:
        name = client.require_member(action).name or ""
        return await self._authenticator.verify_secret(
            client, name, secret, "That is not your PIN or password."
        )

    async def update_secret(self, client: ClientIdentity, secret: str, new_secret: str) -> None:
        async def replace_secret() -> None:
            account = await self.confirm_secret(client, secret, "change your PIN or password")
            secret_hash = await self._authenticator.hash_new_secret(new_secret, account.username)
            await self._replace_secrets(client, account, account._replace(secret_hash=secret_hash))

        await self._sessions.run_once(client, replace_secret)

    async def recover(
        self, client: ClientIdentity, name: str, code: str, new_secret: str, *, adopt_guest_games: bool
    ) -> str:
        """Returns a new recovery code, since `code` is now spent."""

        async def replace_secrets() -> None:
            account = await self._authenticator.verify_recovery_code(client, name, code)
            recovered = account._replace(
                secret_hash=await self._authenticator.hash_new_secret(new_secret, account.username),
                recovery_hash=hash_recovery_code(_derive_code(client)),
            )
            await self._replace_secrets(client, account, recovered, adopt_guest_games)

        await self._sessions.run_once(client, replace_secrets)
        return _derive_code(client)

    async def replace_recovery_code(self, client: ClientIdentity, secret: str) -> str:
        """Cancel the member's recovery code, and return a new one."""
        account = await self.confirm_secret(client, secret, "get a new recovery code")
        code = _derive_code(client)

        def store_code(connection: Connection) -> None:
            _check_unchanged(connection, account)
            players.set_recovery_hash(connection, account.id, hash_recovery_code(code))
            # A repeated sign-up or recovery would give out the code that this one replaces.
            idempotent_requests.delete_for_player(connection, account.id)

        await self._database.write(store_code)
        return code

    async def _replace_secrets(
        self, client: ClientIdentity, old: Account, new: Account, adopt_guest_games: bool = False
    ) -> None:
        def write_secrets(connection: Connection) -> set[str]:
            # Games are locked before players everywhere, so that two transactions cannot deadlock.
            game_ids = seat_access.revoke_access(connection, new.id)
            _check_unchanged(connection, old)
            _set_secrets(connection, new)
            publish_messages(connection, [SessionsEnded(new.id)])
            return game_ids

        await self._start_session(client, new, write_secrets, adopt_guest_games)
        self._bus.publish(SessionsEnded(new.id))

    async def _start_session(
        self, client: ClientIdentity, account: Account, write_account: AccountWrite, adopt_guest_games: bool
    ) -> None:
        """Run `write_account` and sign `client` in as `account`, in one transaction.

        A member's earlier session ends. A guest's stays, unless `adopt_guest_games` leaves it with no seat.
        """
        previous, secrets, now = client.session, client.secrets, self._clock()
        device_hash = hash_token(client.get_device_token())
        ends_previous = previous is not None and (adopt_guest_games or not previous.player.guest)

        def write_session(connection: Connection) -> set[str]:
            game_ids = write_account(connection) or set()
            if previous and ends_previous:
                if previous.player.guest:
                    game_ids |= adopt_guest(connection, previous.player.id, account.id)
                else:
                    players.delete_session(connection, previous.token_hash)
                publish_messages(connection, [SessionsEnded(previous.player.id, COOKIE_GRACE_SECONDS)])
            start_session(connection, account.id, secrets, now)
            players.add_device(connection, account.id, device_hash)
            for is_recovering in (False, True):
                failed_attempts.delete_counter(
                    connection, get_device_throttle(device_hash, account.id, is_recovering=is_recovering).key
                )
            return game_ids

        game_ids = await self._database.write(write_session)
        self._repository.invalidate(game_ids)
        if previous and ends_previous:
            self._bus.publish(SessionsEnded(previous.player.id, COOKIE_GRACE_SECONDS))
        client.enter_session(account.player, now)


def _derive_code(client: ClientIdentity) -> str:
    return credentials.encode_recovery_code(client.secrets.derive_bytes("recovery code"))


def _add_account(connection: Connection, account: Account, now: float) -> None:
    players.add_account(connection, account, compute_skeleton(account.username), now)


def _check_available(connection: Connection, account: Account) -> None:
    for other in find_lookalike_accounts(connection, account.name):
        if is_same_username(other.username, account.username):
            raise ConflictError(f"The username {account.name} is taken. Choose another, or sign in.")
        raise ConflictError(f"The username {account.name} looks too like one that is taken. Choose another.")


def _check_unchanged(connection: Connection, account: Account) -> None:
    if players.lock_account(connection, account.id) != account:
        raise NotSignedInError("That secret has just been changed.")


def _set_secrets(connection: Connection, account: Account) -> None:
    players.set_secrets(connection, account)
    failed_attempts.delete_counter(connection, attempt_throttle.PLAYER.bind(account.username).key)


def add_missing_skeletons(connection: Connection) -> None:
    """Index the usernames of a database that was migrated or restored from schema 0001."""
    for player_id, username in players.list_without_skeleton(connection):
        players.set_skeleton(connection, player_id, compute_skeleton(username))


def reset_player(connection: Connection, name: str) -> tuple[str, str]:
    """For the operator: void a player's secret, sessions and grants. Returns their name and a new code."""
    account = find_account(connection, name)
    if not account:
        raise NotFoundError(f"There is no player called {clean_name(name)}.")
    code, unusable_hash = (
        credentials.encode_recovery_code(token_bytes(32)),
        credentials.hash_secret(generate_token()),
    )
    for game_id in seat_access.revoke_access(connection, account.id):
        publish_as_operator(connection, GameChanged(game_id))
    _set_secrets(
        connection, account._replace(secret_hash=unusable_hash, recovery_hash=hash_recovery_code(code))
    )
    publish_as_operator(connection, SessionsEnded(account.id))
    return account.name, code
