"""Finding, starting and renewing sessions."""

from collections.abc import Awaitable, Callable, Sequence

from cachetools import LRUCache
from sqlalchemy import Connection

from fifteentwo.config import DAY_SECONDS, SESSION_LIFETIME_SECONDS
from fifteentwo.errors import ServiceError
from fifteentwo.service.clock import Clock
from fifteentwo.service.credentials import generate_id, hash_token
from fifteentwo.service.event_bus import EventBus
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.idempotency import RequestSecrets
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.store import idempotent_requests, players, seat_access
from fifteentwo.store.database import Database
from fifteentwo.store.errors import WriteConflictError
from fifteentwo.store.messages import MessagesMissed, SessionsEnded
from fifteentwo.store.players import Player, Session

_RENEWAL_INTERVAL_SECONDS = DAY_SECONDS
_CACHE_SIZE = 20_000


def start_session(connection: Connection, player_id: str, secrets: RequestSecrets, now: float) -> None:
    """Causes a `WriteConflictError` if a request with the same `secrets` has started its session already."""
    token_hash = hash_token(secrets.derive_token("session"))
    players.add_session(connection, player_id, token_hash, now)
    if secrets.is_repeatable:
        idempotent_requests.add_record(connection, secrets.record, token_hash, now)


def adopt_guest(connection: Connection, guest_id: str, player_id: str) -> set[str]:
    """Move the games of `guest_id` to `player_id`, and return their ids."""
    game_ids = seat_access.adopt_seats(connection, guest_id, player_id)
    players.merge_guest(connection, guest_id, player_id)
    return game_ids


class Sessions:
    def __init__(self, database: Database, repository: GameRepository, bus: EventBus, clock: Clock) -> None:
        self._database, self._repository, self._bus, self._clock = database, repository, bus, clock
        self._cache = LRUCache[str, Session](_CACHE_SIZE)
        self._eviction_count = 0
        bus.subscribe(SessionsEnded, lambda message: self._evict_sessions(message.player_id))
        bus.subscribe(MessagesMissed, lambda _: self._evict_sessions(None))

    async def authenticate(
        self, client: ClientIdentity, token_groups: Sequence[tuple[str, ...]], *, renew: bool
    ) -> None:
        """Give `client` the first live session in `token_groups`, and the tokens after it in its group."""
        for group in token_groups:
            for index, token in enumerate(group):
                if session := await self.find_session(hash_token(token)):
                    client.session, client.recognized_token, client.tokens = session, token, group[index:]
                    is_renewal_due = self._clock() - session.renewed_at > _RENEWAL_INTERVAL_SECONDS
                    if renew and is_renewal_due and not self._database.is_failing:
                        await self._renew_sessions(client)
                    return

    async def find_session(self, token_hash: str) -> Session | None:
        if not (session := self._cache.get(token_hash)):
            eviction_count = self._eviction_count
            session = await self._database.read_row(players.find_sessions, token_hash)
            # With other servers, only the database knows at once of a sign-out.
            if session and eviction_count == self._eviction_count and not self._database.is_shared:
                self._cache[token_hash] = session
        return session if session and self._clock() - session.renewed_at < SESSION_LIFETIME_SECONDS else None

    async def resume_request(self, client: ClientIdentity) -> bool:
        """If this request is a repeat, give `client` what its first copy started, and return True."""
        if not client.secrets.is_repeatable:
            return False
        request_hash = client.secrets.record.request_hash
        if not (
            salt := await self._database.read(idempotent_requests.find_salt, request_hash, self._clock())
        ):
            return False
        original_secrets = client.secrets._replace(salt=salt)
        if not (session := await self.find_session(hash_token(original_secrets.derive_token("session")))):
            return False
        if session.player.guest and client.player_id and client.player_id != session.player.id:
            # The client has become someone else since, and must not lose those games.
            self._repository.invalidate(
                await self._database.write(adopt_guest, session.player.id, client.player_id)
            )
            self._bus.publish(SessionsEnded(session.player.id))
        else:
            client.secrets = original_secrets
            client.enter_session(session.player, self._clock())
        return True

    async def run_once(self, client: ClientIdentity, action: Callable[[], Awaitable[None]]) -> None:
        """Run `action`, which starts a session, unless an earlier or concurrent copy of the request does."""
        if await self.resume_request(client):
            return
        try:
            await action()
        except ServiceError, WriteConflictError:
            if not await self.resume_request(client):
                raise

    async def ensure_player(self, client: ClientIdentity, guest_name: str | None = None) -> Player:
        """Return the player of `client`, first making them a guest called `guest_name` if they have none."""
        guest, now = Player(generate_id(), guest_name, guest=True), self._clock()

        def insert_guest(connection: Connection, secrets: RequestSecrets) -> None:
            players.add_guest(connection, guest, now)
            start_session(connection, guest.id, secrets, now)

        async def create_guest() -> None:
            await self._database.write(insert_guest, client.secrets)
            client.enter_session(guest, now)

        if not client.player:
            await self.run_once(client, create_guest)
        assert client.player
        return client.player

    async def _renew_sessions(self, client: ClientIdentity) -> None:
        token_hashes = list(map(hash_token, client.tokens))
        await self._database.write(players.renew_sessions, token_hashes, self._clock())
        for token_hash in token_hashes:
            self._cache.pop(token_hash, None)
        client.has_new_cookies = True

    def _evict_sessions(self, player_id: str | None) -> None:
        """Remove the sessions of `player_id` from the cache, or everyone's if it is None."""
        self._eviction_count += 1
        for token_hash in [
            key for key, session in self._cache.items() if player_id in (None, session.player.id)
        ]:
            del self._cache[token_hash]
