"""Latency with a large database against a small one: `python -m benchmarks.growth`."""

from collections import defaultdict
from contextlib import ExitStack
from statistics import median
from time import perf_counter

import typer

from benchmarks.history import GAMES_PER_PLAYER, seed_history
from benchmarks.sites import start_site
from tests.support.client import Client

MAX_SLOWDOWN_RATIO = 1.2


def main(few: int = 1000, many: int = 100_000) -> None:
    """Compare databases of `few` and `many` games, interleaved so that background load affects both."""
    durations = defaultdict[tuple[str, int], list[float]](list)
    with ExitStack() as stack:
        sites = {game_count: stack.enter_context(start_site()) for game_count in (few, many)}
        players = {
            game_count: stack.enter_context(Client(sites[game_count].servers[0])) for game_count in sites
        }
        for game_count, player in players.items():
            seed_history(
                player.sign_up(),
                sites[game_count].database,
                own_count=GAMES_PER_PLAYER,
                other_count=game_count - GAMES_PER_PLAYER,
            )
        for _ in range(9):
            for game_count, deployment in sites.items():
                deployment.servers[0].stop()
                start_time = perf_counter()
                deployment.servers[0].start()
                durations["start-up", game_count].append(perf_counter() - start_time)
                # Wait for the engine to load, so that loading does not inflate the next measurement.
                players[game_count].get("/api/practice/discard").raise_for_status()
        views = {game_count: player.start_game("easy") for game_count, player in players.items()}
        for _ in range(500):
            for game_count, player in players.items():
                view = views[game_count] if views[game_count]["legal"] else player.start_game("easy")
                start_time = perf_counter()
                views[game_count] = player.make_move(view)
                move_end_time = perf_counter()
                player.get("/").raise_for_status()
                durations["a move", game_count].append(move_end_time - start_time)
                durations["the home page", game_count].append(perf_counter() - move_end_time)
    slowdown_ratios = []
    for operation in dict.fromkeys(operation for operation, _ in durations):
        small_median_ms, large_median_ms = (
            1000 * median(durations[operation, game_count]) for game_count in (few, many)
        )
        print(
            f"{operation}: {small_median_ms:.1f} ms with {few:,} games, "
            f"{large_median_ms:.1f} ms with {many:,}"
        )
        slowdown_ratios.append(large_median_ms / small_median_ms)
    raise typer.Exit(max(slowdown_ratios) > MAX_SLOWDOWN_RATIO)


if __name__ == "__main__":
    typer.run(main)
