"""The one path for every change to a game: decide, add the computer's moves, commit, and publish."""

from fifteentwo.errors import ServiceError
from fifteentwo.games.commands import Command, Decision, ResumeComputer
from fifteentwo.games.handlers import handle_command
from fifteentwo.games.log_entries import TallyUpdated
from fifteentwo.games.state import GameState
from fifteentwo.rules import CribbageError
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.clock import Clock
from fifteentwo.service.computer_player import add_computer_moves
from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.store import game_lists
from fifteentwo.store.database import Database
from fifteentwo.store.errors import WriteConflictError
from fifteentwo.store.game_commits import GameCommit

MAX_ATTEMPTS = 20
"""More write conflicts than a table of four can cause in a row."""


class CommandExecutor:
    def __init__(
        self, database: Database, repository: GameRepository, engine: EngineExecutor, clock: Clock
    ) -> None:
        self._database, self._repository, self._engine, self._clock = database, repository, engine, clock

    async def execute(self, game: CachedGame, command: Command, player_id: str | None) -> None:
        """Apply `command` from `player_id` to `game`, and return once the result is durable.

        After a write conflict, reload and retry up to `MAX_ATTEMPTS` times, then raise `WriteConflictError`.
        """
        async with game.lock:
            # Only a commit proves that the cached state was current. Otherwise, reload and decide again.
            is_current = not self._database.is_shared
            for _ in range(MAX_ATTEMPTS):
                if game.is_stale:
                    await self._repository.reload_locked(game)
                    is_current = True
                try:
                    now = self._clock()
                    decision = handle_command(game.state, command, player_id, now)
                    if await self._commit(game, decision, player_id, now) or is_current:
                        return
                except WriteConflictError:
                    pass
                except ServiceError, CribbageError:
                    if is_current:
                        raise
                game.invalidate()
            raise WriteConflictError

    async def create_game(self, decision: Decision, player_id: str) -> CachedGame:
        """Commit `decision`, which is the first version of a new game."""
        await self._commit(None, decision, player_id, self._clock())
        return await self._repository.load(decision.state.id)

    async def resume_computer(self, game_id: str) -> None:
        """The job for moves that the computer could not make with the command before them."""
        game = await self._repository.load(game_id)
        await self.execute(game, ResumeComputer(), None)
        if (seat := game.state.waiting_computer_seat) is not None:
            raise RuntimeError(f"The computer in seat {seat} still has to move")

    async def count_wins_by_seat(self, state: GameState) -> tuple[int, int] | None:
        """Return the games won between the owners of `state`, or None unless it is between two people."""
        owner_ids = state.owner_ids
        if len(state.occupants) == len(owner_ids) == 2:
            return await self._database.read(game_lists.count_wins, owner_ids[0], owner_ids[1])
        return None

    async def _commit(
        self, game: CachedGame | None, decision: Decision, player_id: str | None, now: float
    ) -> bool:
        """Return whether there was anything to commit."""
        state = await add_computer_moves(decision.state, self._engine)
        if not state.pending_entries:
            return False
        ends_game = state.has_ended and not (game and game.state.has_ended)
        # The same two people may have finished another game since this one began.
        if ends_game and (tally := await self.count_wins_by_seat(state)) and tally != state.tally:
            state = state.append(TallyUpdated(tally))
        await self._repository.commit(game, GameCommit(state, player_id, now, ends_game, decision.effects))
        return True
