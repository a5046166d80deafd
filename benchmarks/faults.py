"""Data loss under injected faults: `python -m benchmarks.faults [kill|one-of-two|postgres|backup]`."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from enum import StrEnum
from typing import Annotated

import typer
from sqlalchemy import select

from benchmarks.load_generator import PROXY_OPTION, LoadGenerator, create_tables, open_generator, run_tables
from benchmarks.sites import Site, start_site
from fifteentwo.games.schemas import LegalMove
from fifteentwo.games.state import GameState
from fifteentwo.rules import Move
from fifteentwo.service.game_repository import replay_log
from fifteentwo.store import games, schema
from fifteentwo.store.connect import open_engine, parse_url
from tests.support.postgres import Postgres
from tests.support.server import Server, run_fifteentwo

MOVE_INTERVAL_SECONDS = 0.25
"""Much faster than human play, so that every fault occurs with moves in flight."""


class Fault(StrEnum):
    KILL = "kill"
    ONE_OF_TWO = "one-of-two"
    POSTGRES = "postgres"
    BACKUP = "backup"


def replay_stored_games(
    database: str, version_limits: dict[str, GameState] | None = None
) -> dict[str, GameState]:
    """Replay every game in `database`, or only those in `version_limits`, each up to its version there."""
    states = {}
    with open_engine(parse_url(database)) as engine, engine.connect() as connection:
        for game_id in version_limits or connection.scalars(select(schema.games.c.id)).all():
            (changes,) = games.read_changes(connection, [(game_id, 0)])
            versions = (
                changes.versions[: version_limits[game_id].version] if version_limits else changes.versions
            )
            states[game_id] = replay_log(game_id, changes._replace(versions=versions))
    return states


def count_lost_moves(
    acknowledged_moves: Iterable[tuple[str, int, LegalMove]], states: dict[str, GameState]
) -> int:
    """Return how many `acknowledged_moves`, each a game ID, seat and move, are absent from `states`."""
    stored_moves = defaultdict(list)
    for state in states.values():
        for step in state.game.log:
            if isinstance(step, Move):
                stored_moves[state.id, step.seat].append((step.kind, list(step.cards)))
    return sum(
        stored_moves[game_id, seat][move["turn"] :][:1] != [(move["move"], list(move.get("cards", [])))]
        for game_id, seat, move in acknowledged_moves
    )


def inject_fault(deployment: Site, fault: Fault, generator: LoadGenerator) -> None:
    if fault is Fault.POSTGRES:
        assert deployment.postgres
        deployment.postgres.crash()
        deployment.postgres.start()
    else:
        generator.rng.choice(deployment.servers).restart()


async def run_fault_scenario(deployment: Site, fault: Fault, fault_count: int, table_count: int) -> bool:
    """Inject `fault` `fault_count` times under load. Return whether every move and game survived."""
    async with open_generator(deployment.ports, MOVE_INTERVAL_SECONDS) as generator:
        tables = await create_tables(generator, deployment.database, table_count)

        async def wait_for_moves(move_count: int) -> None:
            expected_count = len(generator.acknowledged_moves) + move_count
            async with asyncio.timeout(60):
                while len(generator.acknowledged_moves) < expected_count:  # noqa: ASYNC110
                    await asyncio.sleep(0.003)

        async with run_tables(tables):
            for _ in range(fault_count):
                await wait_for_moves(generator.rng.randint(table_count, 3 * table_count))
                await asyncio.to_thread(inject_fault, deployment, fault, generator)
            await wait_for_moves(2 * table_count)
        last_moves = (asyncio.wait_for(table.make_move(), 60) for table in tables)
        stall_errors = [error for error in await asyncio.gather(*last_moves, return_exceptions=True) if error]
        lost_count = count_lost_moves(generator.acknowledged_moves, replay_stored_games(deployment.database))
        print(
            f"{fault}: {fault_count} faults, {len(generator.acknowledged_moves)} moves acknowledged, "
            f"{lost_count} lost; {table_count} tables, {len(stall_errors)} stalled; "
            f"retried {dict(generator.errors)}"
        )
        return not lost_count and not stall_errors and generator.errors.total() > 0


async def run_backup_scenario(deployment: Site, table_count: int) -> bool:
    """Back up under load, and return whether restoring into each backend reproduces every game."""
    backup_path, is_complete = deployment.directory / "backup", True
    async with open_generator(deployment.ports, MOVE_INTERVAL_SECONDS) as generator:
        async with run_tables(await create_tables(generator, deployment.database, table_count)):
            await asyncio.sleep(1)
            moves_before_backup = list(generator.acknowledged_moves)
            (
                await asyncio.to_thread(
                    run_fifteentwo, "backup", backup_path, "--database", deployment.database
                )
            ).check_returncode()
            concurrent_move_count = len(generator.acknowledged_moves) - len(moves_before_backup)
        with closing(Postgres().start()) as postgres:
            for target_url in (f"sqlite:///{deployment.directory / 'restored'}", postgres.create_database()):
                run_fifteentwo("restore", backup_path, "--database", target_url).check_returncode()
                restored = replay_stored_games(target_url)
                identical_count = sum(
                    state == restored[state.id]
                    for state in replay_stored_games(deployment.database, restored).values()
                )
                server = Server(deployment.directory, PROXY_OPTION, "--database", target_url).start()
                try:
                    generator.ports = [server.port]
                    players = [person for person in generator.people if person.is_member]
                    for person in players:
                        await person.sign_in()
                finally:
                    server.kill()
                lost_count = count_lost_moves(moves_before_backup, restored)
                print(
                    f"backup during {concurrent_move_count} moves, into {target_url.partition(':')[0]}: "
                    f"{identical_count} of {len(restored)} games replay identically, "
                    f"{lost_count} moves missing, {len(players)} players signed in"
                )
                is_complete &= (
                    identical_count == len(restored) >= table_count
                    and not lost_count
                    and concurrent_move_count > 0
                )
    return is_complete


def main(
    faults: Annotated[list[Fault] | None, typer.Argument()] = None, times: int = 100, tables: int = 100
) -> None:
    """Exit with 1 if a move is lost or a game stalls."""
    results = []
    for fault in faults or Fault:
        if fault is Fault.BACKUP:
            for server_count in (1, 2):
                with start_site(server_count) as deployment:
                    results.append(asyncio.run(run_backup_scenario(deployment, tables)))
        else:
            with start_site(1 if fault is Fault.KILL else 2) as deployment:
                results.append(asyncio.run(run_fault_scenario(deployment, fault, times, tables)))
    raise typer.Exit(not all(results))


if __name__ == "__main__":
    typer.run(main)
