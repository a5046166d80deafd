"""Deleting a member: leaving their games, erasing their name and messages, and then the account."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from itertools import batched

from sqlalchemy import Connection

from fifteentwo.errors import NotFoundError
from fifteentwo.games.commands import RedactPlayer
from fifteentwo.service import attempt_throttle
from fifteentwo.service.accounts import Accounts
from fifteentwo.service.command_executor import CommandExecutor
from fifteentwo.service.event_bus import EventBus
from fifteentwo.service.game_repository import GameRepository
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.store import anonymization, failed_attempts
from fifteentwo.store.anonymization import Participation
from fifteentwo.store.database import Database
from fifteentwo.store.errors import DamagedGameError
from fifteentwo.store.messages import SessionsEnded
from fifteentwo.store.players import Account
from fifteentwo.store.pubsub import publish_messages

_CONCURRENT_GAMES = 25


@dataclass(frozen=True)
class PlayerDeletion:
    _database: Database
    _repository: GameRepository
    _executor: CommandExecutor
    _accounts: Accounts
    _bus: EventBus

    async def delete_player(self, client: ClientIdentity, secret: str) -> None:
        """Each game is left in its own transaction. If interrupted, the request can be repeated."""
        account = await self._accounts.confirm_secret(client, secret, "delete your player")
        # A rematch or a join may add a game at any moment before the last transaction.
        while (game_ids := await self._database.write(_delete_account, account)) is None:
            participations = await self._database.read(anonymization.list_participations, account.id)
            for batch in batched(participations, _CONCURRENT_GAMES, strict=False):
                await asyncio.gather(
                    *(self._leave_game(account.id, participation) for participation in batch)
                )
        self._repository.invalidate(game_ids)
        self._bus.publish(SessionsEnded(account.id))
        client.leave_session()
        await self._database.purge_deleted_data()

    async def _leave_game(self, player_id: str, participation: Participation) -> None:
        game_id, seat, has_departed = participation
        try:
            with suppress(NotFoundError):
                game = await self._repository.load(game_id)
                await self._executor.execute(game, RedactPlayer(seat if has_departed else None), player_id)
        except DamagedGameError:
            await self._database.write(anonymization.redact_damaged_game, game_id, seat)


def _delete_account(connection: Connection, account: Account) -> set[str] | None:
    game_ids = anonymization.delete_player(connection, account.id)
    if game_ids is not None:
        failed_attempts.delete_counter(connection, attempt_throttle.PLAYER.bind(account.username).key)
        publish_messages(connection, [SessionsEnded(account.id)])
    return game_ids
