"""Checking a member's secret or recovery code, and counting failed attempts."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from secrets import compare_digest
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from fifteentwo.errors import NotSignedInError
from fifteentwo.service import attempt_throttle, credentials
from fifteentwo.service.attempt_throttle import Throttle
from fifteentwo.service.clock import Clock
from fifteentwo.service.credentials import clean_secret, hash_recovery_code, hash_token
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.names import compute_skeleton, is_same_username, to_username
from fifteentwo.service.rate_limits import SIGN_INS, RateLimiter
from fifteentwo.store import players
from fifteentwo.store.database import Database
from fifteentwo.store.players import Account


def find_account(connection: Connection, name: str) -> Account | None:
    """The account that `name` means, however it is typed. A mere lookalike is not a match."""
    username = to_username(name)
    candidates = players.find_accounts(connection, username, compute_skeleton(username))
    return next((account for account in candidates if is_same_username(account.username, username)), None)


def get_device_throttle(device_hash: str, account_id: str, *, is_recovering: bool) -> Throttle:
    return attempt_throttle.DEVICE.bind(f"{device_hash} {account_id}{' recovering' * is_recovering}")


class Authenticator:
    def __init__(self, database: Database, rate_limiter: RateLimiter, clock: Clock) -> None:
        self._database, self._rate_limiter, self._clock = database, rate_limiter, clock
        # One at a time, since each hash takes 19 MiB and a core.
        self._hash_executor = ThreadPoolExecutor(1, "hasher")
        self._attempt_locks = WeakValueDictionary[str, asyncio.Lock]()

    async def hash_new_secret(self, secret: str, username: str) -> str:
        """Raises `BadInputError` if `secret` is too weak."""
        secret = clean_secret(secret)
        credentials.check_strength(secret, username)
        return await asyncio.wrap_future(self._hash_executor.submit(credentials.hash_secret, secret))

    async def verify_secret(
        self, client: ClientIdentity, name: str, secret: str, error_message: str
    ) -> Account:
        secret = clean_secret(secret)

        async def is_correct(account: Account | None) -> bool:
            secret_hash = account.secret_hash if account else None
            return await asyncio.wrap_future(
                self._hash_executor.submit(credentials.verify_secret_hash, secret, secret_hash)
            )

        return await self._verify(client, name, is_correct, error_message, is_recovering=False)

    async def verify_recovery_code(self, client: ClientIdentity, name: str, code: str) -> Account:
        async def is_correct(account: Account | None) -> bool:
            return account is not None and compare_digest(account.recovery_hash, hash_recovery_code(code))

        error_message = "That username or recovery code is wrong."
        return await self._verify(client, name, is_correct, error_message, is_recovering=True)

    async def _verify(
        self,
        client: ClientIdentity,
        name: str,
        is_correct: Callable[[Account | None], Awaitable[bool]],
        error_message: str,
        *,
        is_recovering: bool,
    ) -> Account:
        device_hash, account = (
            hash_token(client.device_token or ""),
            await self._database.read(find_account, name),
        )
        is_known_device = await self._database.read(
            players.has_device, account.id if account else "", device_hash
        )
        if account and is_known_device:
            throttles = [get_device_throttle(device_hash, account.id, is_recovering=is_recovering)]
        else:
            self._rate_limiter.consume(SIGN_INS, client.address)
            throttles = [attempt_throttle.ADDRESS.bind(client.address)]
            # A code is too long to guess, and must work for a player whom wrong PINs have locked out.
            if not is_recovering:
                throttles.append(
                    attempt_throttle.PLAYER.bind(account.username if account else to_username(name))
                )
        # One at a time, or a club signing in together would pass for a run of failed attempts.
        async with self._attempt_locks.setdefault(throttles[0].key, asyncio.Lock()):
            previous_counts = await self._database.write(
                attempt_throttle.record_attempt, throttles, self._clock()
            )
            if not await is_correct(account) or not account:
                raise NotSignedInError(error_message)
            await self._database.write(attempt_throttle.record_success, throttles, previous_counts)
        return account
