"""Finding a game by its invitation code, and joining it."""

from dataclasses import dataclass

from fifteentwo.errors import GoneError, NotFoundError
from fifteentwo.games import setup
from fifteentwo.games.commands import JoinGame
from fifteentwo.games.state import GameState
from fifteentwo.service import attempt_throttle
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.clock import Clock
from fifteentwo.service.command_executor import CommandExecutor
from fifteentwo.service.credentials import is_hex
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.names import clean_guest_name, get_seat_name
from fifteentwo.service.rate_limits import NEW_GAMES, RateLimiter
from fifteentwo.service.sessions import Sessions
from fifteentwo.service.text import clean_code
from fifteentwo.store import game_lists, games, participants
from fifteentwo.store.database import Database


@dataclass(frozen=True)
class Invitations:
    _database: Database
    _repository: GameRepository
    _executor: CommandExecutor
    _sessions: Sessions
    _rate_limiter: RateLimiter
    _clock: Clock

    async def find_game(self, client: ClientIdentity, code: str) -> tuple[CachedGame, int | None]:
        """Return the game of `code`, even if it is full or cancelled, and any seat of `client` in it."""
        throttle = attempt_throttle.CODES.bind(client.address)
        await self._database.read(attempt_throttle.check_throttle, throttle, self._clock())
        if not (game_id := await self._database.read(games.find_by_invite_code, clean_code(code))):
            await self._database.write(attempt_throttle.record_attempt, [throttle], self._clock())
            raise NotFoundError("No invitation has that code. Check it for a slip, and try again.")
        game = await self._repository.load(game_id)
        return game, game.state.find_seat(client.player_id)

    async def has_departed(self, client: ClientIdentity, game_id: str) -> bool:
        """Whether `client` resigned from `game_id` and left their seat to the computer."""
        if not client.player_id or not is_hex(game_id):
            return False
        return await self._database.read(participants.has_departed, game_id, client.player_id)

    async def check_joinable(self, client: ClientIdentity, state: GameState) -> None:
        if await self.has_departed(client, state.id):
            raise GoneError("You resigned from this game, and the computer took your seat.")
        setup.check_joinable(state)

    async def join_game(self, client: ClientIdentity, code: str, name: str | None) -> CachedGame:
        """Only a guest's `name` is used. If it is None, they keep the name that they have."""
        await self._sessions.resume_request(client)
        game, seat = await self.find_game(client, code)
        if seat is not None and not game.state.is_cancelled:
            return game
        try:
            await self.check_joinable(client, game.state)
        except GoneError:
            # A concurrent copy of this request may have taken the last seat since it was looked for.
            if client.player or not await self._sessions.resume_request(client):
                raise
            return await self.join_game(client, code, name)
        if client.player and not client.player.guest:
            name = client.player.name
        else:
            name = clean_guest_name(name or (client.player and client.player.name) or "")
        self._rate_limiter.consume(NEW_GAMES, client.address)
        player = await self._sessions.ensure_player(client, name)
        seat_name = await self._database.read(get_seat_name, player._replace(name=name))
        host_id, win_counts = game.state.owner_ids.get(game.state.host_seat), None
        if host_id and len(game.state.occupants) == 2:
            win_counts = await self._database.read(game_lists.count_wins, host_id, player.id)
        await self._executor.execute(game, JoinGame(seat_name, win_counts), player.id)
        return game
