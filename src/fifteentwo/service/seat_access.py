"""Private links to a seat, and the access that its owner has granted by them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from fifteentwo.config import MAX_HOLDERS_PER_SEAT, TRANSFER_LINK_LIFETIME_SECONDS
from fifteentwo.errors import ConflictError, NotFoundError
from fifteentwo.games.state import Participant
from fifteentwo.service import attempt_throttle
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.clock import Clock
from fifteentwo.service.credentials import generate_token, hash_token
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.names import GUEST_MARK
from fifteentwo.service.rate_limits import NEW_GAMES, RateLimiter
from fifteentwo.service.sessions import Sessions
from fifteentwo.service.text import clean_code
from fifteentwo.store import games, participants, seat_access
from fifteentwo.store.database import Database
from fifteentwo.store.seat_access import Grant, SeatLink

NOT_OWNER_MESSAGE = "This seat reached you by a private link. Only the browser that owns it can do that."

_INVALID_LINK = "This link does not work. Part may be missing, or it has been used, replaced or cancelled."


class Access(NamedTuple):
    """Who else can use an owner's seats."""

    grants: list[Grant]
    has_link: bool


@dataclass(frozen=True)
class SeatAccess:
    _database: Database
    _repository: GameRepository
    _sessions: Sessions
    _rate_limiter: RateLimiter
    _clock: Clock

    async def get_access(self, owner_id: str, game_id: str | None = None) -> Access:
        """For the seats of `owner_id` in the series of `game_id` or, if None, in every game."""

        def read_access(connection: Connection) -> Access:
            series_id = game_id and seat_access.get_series_id(connection, game_id)
            grants = seat_access.list_grants(connection, owner_id, series_id)
            return Access(grants, seat_access.has_open_link(connection, owner_id, series_id, self._clock()))

        return await self._database.read(read_access)

    async def count_granted_games(self, player_id: str) -> int:
        """Return how many games `player_id` plays by a grant from someone else, who can revoke it."""
        return await self._database.read(seat_access.count_granted_games, player_id)

    async def count_other_games(self, player_id: str, game_id: str) -> int:
        """Return how many games `player_id` has outside the series of `game_id`."""
        return await self._database.read(seat_access.count_games_outside_series, player_id, game_id)

    async def revoke(self, owner_id: str, game_id: str | None = None, grantee_id: str | None = None) -> None:
        """Cancel the links that `get_access` reports, and its grants: all, or that of `grantee_id`."""

        def revoke_access(connection: Connection) -> set[str]:
            series_id = game_id and seat_access.get_series_id(connection, game_id)
            return seat_access.revoke_access(connection, owner_id, series_id, grantee_id)

        self._repository.invalidate(await self._database.write(revoke_access))

    async def create_link(
        self, client: ClientIdentity, game: CachedGame, seat: int, *, is_transfer: bool
    ) -> str:
        """Revoke the series' links and grants, and return the key of a new link to `seat`."""
        owner, key = client.player, generate_token()
        if not owner or not owner.guest:
            raise ConflictError("You need no link: sign in on any device to find your games.")
        self._rate_limiter.consume(NEW_GAMES, client.address)

        def replace_link(connection: Connection) -> set[str]:
            game_ids = games.lock_game(connection, game.id)
            _check_owner(participants.list_participants(connection, game.id), owner.id)
            game_ids |= seat_access.revoke_access(
                connection, owner.id, seat_access.get_series_id(connection, game.id)
            )
            expires_at = self._clock() + TRANSFER_LINK_LIFETIME_SECONDS if is_transfer else None
            seat_access.add_link(
                connection, SeatLink(game.id, seat, owner.id, is_transfer, expires_at), hash_token(key)
            )
            return game_ids

        self._repository.invalidate(await self._database.write(replace_link))
        return key

    async def find_link(self, client: ClientIdentity, key: str) -> tuple[CachedGame, SeatLink]:
        """The game and seat that `key` leads to. Grants nothing."""
        throttle = attempt_throttle.CODES.bind(client.address)
        await self._database.read(attempt_throttle.check_throttle, throttle, self._clock())
        try:
            link, *_ = await self._database.read(_get_usable_links, key, client.player_id, self._clock())
        except NotFoundError:
            await self._database.write(attempt_throttle.record_attempt, [throttle], self._clock())
            raise
        return await self._repository.load(link.game_id), link

    async def redeem_link(self, client: ClientIdentity, key: str) -> CachedGame:
        """Grant `client` the seat that `key` leads to or, by a transfer link, make them its owner."""
        await self._sessions.resume_request(client)
        game, link = await self.find_link(client, key)
        self._rate_limiter.consume(NEW_GAMES, client.address)
        seat_name = game.state.occupants[link.seat].name or ""
        player = await self._sessions.ensure_player(client, seat_name.removesuffix(GUEST_MARK))
        if (held_seat := game.state.find_seat(player.id)) not in (None, link.seat):
            raise ConflictError(
                f"That is {game.state.names[link.seat]}’s seat, and you have another in this game."
            )
        if held_seat is None or (link.is_transfer and player.id != link.owner_id):
            self._repository.invalidate(
                await self._database.write(_grant_access, key, player.id, self._clock())
            )
        return (await self._repository.load_for_player(game.id, player.id))[0]


def _hash_key(key: str) -> str:
    return hash_token(clean_code(key).lower())


def _get_usable_links(connection: Connection, key: str, player_id: str | None, now: float) -> list[SeatLink]:
    links = seat_access.find_links(connection, _hash_key(key))
    if usable_links := [link for link in links if not link.is_expired(now) or link.owner_id == player_id]:
        return usable_links
    raise NotFoundError(_INVALID_LINK)


def _grant_access(connection: Connection, key: str, player_id: str, now: float) -> set[str]:
    game_ids = seat_access.lock_linked_games(connection, _hash_key(key))
    for link in _get_usable_links(connection, key, player_id, now):
        holders = participants.list_participants(connection, link.game_id)
        if sum(holder.seat == link.seat for holder in holders) >= MAX_HOLDERS_PER_SEAT:
            raise ConflictError(
                f"A seat opens in at most {MAX_HOLDERS_PER_SEAT} browsers. Its owner can make a new link."
            )
        if link.is_transfer and link.owner_id != player_id:
            game_ids |= seat_access.move_series_ownership(connection, link, _hash_key(key), player_id, now)
        else:
            seat_access.add_grant(connection, link.game_id, link.owner_id, player_id, now)
    return game_ids


def _check_owner(holders: Iterable[Participant], player_id: str) -> None:
    if not any(holder.player_id == player_id and holder.is_owner for holder in holders):
        raise ConflictError(NOT_OWNER_MESSAGE)
