"""Hard's compile time, start-up time, memory, table size, latency and thread scaling.

    python -m benchmarks.engine [--games 100]

Exits with status 1 if a target is missed. `fifteentwo arena` measures playing strength.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from fifteentwo import engine
from fifteentwo.engine.arena import play_game
from fifteentwo.rules import DECK, Cards, Options, Phase, View

MAX_COMPILE_SECONDS, MAX_MEMORY_MB, MAX_TABLES_MB, MIN_TWO_THREAD_SPEEDUP = 30, 200, 5, 1.4
MAX_P99_MS = {2: 10, 3: 50, 4: 50}
"""By the number of seats."""

choose_hard = partial(engine.choose, level=engine.Level.HARD)


def check_startup() -> bool:
    """Time a process that loads Hard with an empty cache, then with a full one."""
    command, durations = [sys.executable, "-c", "from fifteentwo import engine; engine.warm_up()"], []
    with TemporaryDirectory() as cache_directory:
        for _ in range(2):
            start_time = perf_counter()
            subprocess.run(command, env=os.environ | {"FIFTEENTWO_CACHE": cache_directory}, check=True)
            durations.append(perf_counter() - start_time)
    print("Start-up: {:.1f} s with an empty cache, {:.1f} s with a full one".format(*durations))
    return durations[0] <= MAX_COMPILE_SECONDS


def check_memory() -> bool:
    """Measure resident memory after a discard in every score bucket, which fills Hard's in-memory caches."""
    initial_rss = psutil.Process().memory_info().rss
    engine.warm_up()
    for seat, scores in product((0, 1), product((0, *range(98, 121)), repeat=2)):
        choose_hard(View(Options(), seat, 0, Phase.DISCARD, scores, DECK[:30:5]))
    for seat_count in MAX_P99_MS:
        measure_decisions(seat_count, 2)
    memory_mb = (psutil.Process().memory_info().rss - initial_rss) / 1e6

    from fifteentwo.engine.tables import TABLES_PATH  # Importing NumPy earlier would hide its memory.

    tables_mb = TABLES_PATH.stat().st_size / 1e6
    print(f"Memory added, with NumPy and Numba: {memory_mb:.0f} MB. Tables: {tables_mb:.1f} MB")
    return memory_mb <= MAX_MEMORY_MB and tables_mb <= MAX_TABLES_MB


def measure_decisions(seat_count: int, game_count: int) -> list[tuple[View, float]]:
    """Return the view and the milliseconds of every decision in `game_count` self-play games."""
    decisions = []

    def choose_timed(view: View) -> Cards:
        start_time = perf_counter()
        cards = choose_hard(view)
        decisions.append((view, 1000 * (perf_counter() - start_time)))
        return cards

    for seed in range(game_count):
        play_game(Options(seat_count), f"speed/{seed}", [choose_timed] * seat_count)
    return decisions


def check_latencies(game_count: int) -> Iterator[bool]:
    """Yield, for each number of seats, whether the p99 latency over `game_count` games meets its target."""
    for seat_count, max_p99 in MAX_P99_MS.items():
        latencies = [latency for _, latency in measure_decisions(seat_count, game_count)]
        p99 = quantiles(latencies, n=100)[-1]
        print(
            f"{seat_count} players: {sum(latencies) / game_count / seat_count:.1f} ms per seat per game; "
            f"per decision, mean {fmean(latencies):.2f} ms, p99 {p99:.1f} ms, max {max(latencies):.1f} ms"
        )
        yield p99 <= max_p99


def check_thread_scaling(game_count: int) -> bool:
    views, durations = [view for view, _ in measure_decisions(2, game_count)], []
    for thread_count in 1, 2:
        partitions = [views[index::thread_count] for index in range(thread_count)]
        with ThreadPoolExecutor(thread_count) as pool:
            start_time = perf_counter()
            list(pool.map(lambda partition: [*map(choose_hard, partition)], partitions))
            durations.append(perf_counter() - start_time)
    speedup = durations[0] / durations[1]
    print(f"Speedup with two threads: {speedup:.2f}")
    return speedup >= MIN_TWO_THREAD_SPEEDUP


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    game_count = parser.parse_args().games
    results = [
        check_memory(),
        *check_latencies(game_count),
        check_thread_scaling(game_count),
        check_startup(),
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
