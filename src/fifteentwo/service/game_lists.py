"""A player's games, as the home page lists them."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from fifteentwo.errors import GameNotFoundError, NotFoundError
from fifteentwo.games.state import SetupPhase
from fifteentwo.games.views import build_list_snapshot
from fifteentwo.service.credentials import is_hex
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.service.watch_progress import WatchTracker
from fifteentwo.store import game_lists
from fifteentwo.store.database import Database
from fifteentwo.store.errors import DamagedGameError
from fifteentwo.store.game_lists import GameList, ListedGame

PUT_AWAY_PAGE_SIZE = 50
_RECENT_GAME_COUNT = 20
_FINISHED_GAME_COUNT = 6

logger = logging.getLogger(__name__)


class HomeGames(NamedTuple):
    active: list[ListedGame]
    """Those waiting on the player first, and then the latest."""
    finished: list[ListedGame]
    """The latest few."""


@dataclass(frozen=True)
class GameLists:
    _database: Database
    _repository: GameRepository
    _watch_tracker: WatchTracker

    async def list_games(self, client: ClientIdentity) -> HomeGames:
        if not (player := client.player):
            return HomeGames([], [])
        await self._watch_tracker.save_for_player(player.id)
        ended = await self._read(
            partial(game_lists.list_ended, player_id=player.id, limit=_RECENT_GAME_COUNT)
        )
        finished = [game for game in ended if game.snapshot["phase"] != SetupPhase.CANCELLED]
        # A game is not done with while its next is on offer, or if it ended while the player was away.
        pending = [
            game for game in finished if not game.is_put_away and (game.snapshot["more"] or is_unseen(game))
        ]
        older_games = await self._read(partial(game_lists.list_awaiting_next_game, player_id=player.id))
        pending += [game for game in older_games if game not in pending]
        in_progress = await self._read(partial(game_lists.list_in_progress, player_id=player.id))
        return HomeGames(
            sorted(in_progress + pending, key=lambda game: (not is_players_turn(game), -game.updated_at)),
            [game for game in finished if game not in pending][:_FINISHED_GAME_COUNT],
        )

    async def list_hidden_result_ids(self, client: ClientIdentity) -> set[str]:
        """The games that the home page offers to finish watching."""
        games = await self.list_games(client)
        return {game.game_id for game in games.active + games.finished if is_result_hidden(game)}

    async def list_put_away(self, client: ClientIdentity, page_number: int) -> list[ListedGame]:
        """`page_number` counts from 1."""
        if not (player := client.player):
            return []
        await self._watch_tracker.save_for_player(player.id)
        offset = (page_number - 1) * PUT_AWAY_PAGE_SIZE
        return await self._read(
            partial(game_lists.list_put_away, player_id=player.id, offset=offset, limit=PUT_AWAY_PAGE_SIZE)
        )

    async def count_put_away(self, client: ClientIdentity) -> int:
        return await self._database.read(game_lists.count_put_away, client.player.id) if client.player else 0

    async def count_games(self, client: ClientIdentity) -> int:
        return await self._database.read(game_lists.count_games, client.player.id) if client.player else 0

    async def set_put_away(self, client: ClientIdentity, game_id: str, *, is_put_away: bool) -> None:
        """Does not load the game, so that a damaged one can be put away too."""
        if not (player := client.player) or not is_hex(game_id):
            raise GameNotFoundError

        def update_list(connection: Connection) -> None:
            if not game_lists.set_put_away(connection, game_id, player.id, is_put_away):
                raise GameNotFoundError
            if not is_put_away:
                game_lists.check_game_limit(connection, player.id)

        await self._database.write(update_list)

    async def _read(self, query: Callable[[Connection], GameList]) -> list[ListedGame]:
        """Run `query`, rebuilding each damaged snapshot from its log, or else leaving that game out."""
        games, damaged_ids = await self._database.read(query)
        for game_id in damaged_ids:
            logger.error("The snapshot of game %s is damaged, and will be rebuilt from its log", game_id)
            with suppress(DamagedGameError, NotFoundError):
                state = await self._repository.read_state(game_id)
                await self._database.write(
                    game_lists.replace_snapshot, game_id, state.version, build_list_snapshot(state)
                )
        return (await self._database.read(query)).games if damaged_ids else games


def count_people(game: ListedGame) -> int:
    return sum(seat["level"] is None for seat in game.snapshot["seats"])


def is_fully_watched(game: ListedGame) -> bool:
    return game.last_seen_event >= game.snapshot["events"]


def is_resignation(game: ListedGame) -> bool:
    return game.snapshot["winner"] is not None and max(game.snapshot["scores"]) < game.snapshot["target"]


def has_resigned(game: ListedGame) -> bool:
    # With more than two seats only the last person can resign the game, so a person who lost is the resigner.
    return is_resignation(game) and game.snapshot["winner"] != game.snapshot["seats"][game.seat]["side"]


def is_result_hidden(game: ListedGame) -> bool:
    """Whether the game has ended, and its result is still for the table to show, peg by peg."""
    return game.snapshot["winner"] is not None and not is_fully_watched(game) and not has_resigned(game)


def is_unseen(game: ListedGame) -> bool:
    """Whether a game with other people has ended, and this seat has yet to watch the end."""
    return game.snapshot["winner"] is not None and count_people(game) > 1 and not is_fully_watched(game)


def is_players_turn(game: ListedGame) -> bool:
    snapshot = game.snapshot
    is_asked_for_rematch = (
        snapshot["winner"] is not None and snapshot["more"] and game.seat not in snapshot["offered"]
    )
    return game.seat in snapshot["waiting"] or is_unseen(game) or is_asked_for_rematch
