"""Starting a game: a new one, or the next between the same players."""

from collections.abc import Sequence
from dataclasses import dataclass
from secrets import token_bytes

from sqlalchemy import Connection

from fifteentwo.engine import Level
from fifteentwo.games import setup
from fifteentwo.games.commands import OfferRematch
from fifteentwo.games.log_entries import GameCreated
from fifteentwo.games.state import GameHeader
from fifteentwo.rules.shuffle import SECRET_BYTES
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.clock import Clock
from fifteentwo.service.command_executor import CommandExecutor
from fifteentwo.service.credentials import generate_id
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.names import GUEST_NAME, get_seat_name
from fifteentwo.service.rate_limits import NEW_GAMES, RateLimiter
from fifteentwo.service.sessions import Sessions
from fifteentwo.service.text import generate_code
from fifteentwo.store import games, participants
from fifteentwo.store.database import Database
from fifteentwo.store.errors import WriteConflictError

INVITE_CODE_LENGTH = 8


@dataclass(frozen=True)
class GameCreation:
    _database: Database
    _repository: GameRepository
    _executor: CommandExecutor
    _sessions: Sessions
    _rate_limiter: RateLimiter
    _clock: Clock

    async def create_game(
        self, client: ClientIdentity, settings: GameCreated, opponents: Sequence[Level | None]
    ) -> CachedGame:
        """`client` has seat 0. Each None in `opponents` leaves a seat open for a friend."""
        if None in opponents:
            client.require_member("invite a friend")
        self._rate_limiter.consume(NEW_GAMES, client.address)
        player = await self._sessions.ensure_player(client)
        name = await self._database.read(get_seat_name, player) if player.name else GUEST_NAME
        invite_code = generate_code(INVITE_CODE_LENGTH) if None in opponents else None
        header = GameHeader(generate_id(), token_bytes(SECRET_BYTES), self._clock(), invite_code)
        decision = setup.create_game(header, settings, player.id, name, opponents)
        try:
            return await self._executor.create_game(decision, player.id)
        except WriteConflictError:
            if not (invite_code and await self._database.read(games.find_by_invite_code, invite_code)):
                raise
            return await self.create_game(client, settings, opponents)

    async def offer_rematch(self, client: ClientIdentity, game_id: str) -> CachedGame:
        """Return the new game once every person has offered it, and until then the old."""
        game, _ = await self._repository.load_for_player(game_id, client.player_id)
        self._rate_limiter.consume(NEW_GAMES, client.address)
        member_names = await self._database.read(_get_member_names, game_id)
        tally = await self._executor.count_wins_by_seat(game.state)
        command = OfferRematch(generate_id(), token_bytes(SECRET_BYTES), member_names, tally)
        await self._executor.execute(game, command, client.player_id)
        if rematch_id := game.state.rematch_id:
            game, _ = await self._repository.load_for_player(rematch_id, client.player_id)
        return game


def _get_member_names(connection: Connection, game_id: str) -> dict[int, str]:
    members = participants.list_member_owners(connection, game_id)
    return {seat: get_seat_name(connection, member) for seat, member in members.items()}
