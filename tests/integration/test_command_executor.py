import asyncio
from contextlib import closing, suppress
from threading import Event

from fifteentwo.games.commands import MakeMove
from fifteentwo.games.log_entries import GameCreated, SeatAssigned
from fifteentwo.rules import Move, Options
from fifteentwo.service.container import Services
from fifteentwo.service.subscriptions import Subscription
from fifteentwo.store import players
from fifteentwo.store.attempt import Attempt
from fifteentwo.store.connect import parse_url
from fifteentwo.store.database import Database
from fifteentwo.store.players import Player, Session
from tests.store.test_database import run_coroutine
from tests.support.game_factory import create_state, store_game


def test_execute_cancelled_during_its_commit_still_wakes_the_opponent(database_url, monkeypatch):
    guests = [Player(player_id, player_id, guest=True) for player_id in ("ann", "bo")]
    state = create_state(GameCreated(Options())).append(SeatAssigned(0, "ann"), SeatAssigned(1, "bo"))
    commit_started, caller_cancelled, begin_commit = Event(), Event(), Attempt.begin_commit

    def pause_commit(attempt):
        begin_commit(attempt)
        commit_started.set()
        caller_cancelled.wait()

    async def cancel_move(database):
        for guest in guests:
            await database.write(players.add_guest, guest, 0)
        await database.write(store_game, state, ["ann", "bo"])
        services = Services(database, release="")
        game = await services.repository.load(state.id)
        services.subscriptions.add(subscription := Subscription(game, Session("", guests[1], 0)))
        monkeypatch.setattr(Attempt, "begin_commit", pause_commit)
        move = asyncio.create_task(services.executor.execute(game, MakeMove(0, Move.cut(0)), "ann"))
        await asyncio.to_thread(commit_started.wait)
        move.cancel()
        with suppress(asyncio.CancelledError):
            await move
        caller_cancelled.set()
        await asyncio.wait_for(subscription.wakeup.wait(), 20)
        return game.state.waiting_seats

    with closing(Database(parse_url(database_url))) as database:
        assert run_coroutine(cancel_move(database)) == (1,)
