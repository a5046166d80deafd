"""How many games a server holds: `python -m benchmarks.load --games 1000 [--servers 2]`."""

import asyncio
import gc
import resource
from statistics import quantiles
from time import perf_counter, process_time

import psutil
import typer
import uvloop

from benchmarks.load_generator import create_tables, open_generator, run_tables
from benchmarks.sites import Site, start_site

TARGET_LATENCY_MS, TARGET_MEMORY_MB, TARGET_GAME_COUNT = 100, 500, 1000
WARM_UP_SECONDS = 10
"""Not timed, since the tables all start at once and at first move in a wave."""


async def measure_load(deployment: Site, game_count: int, seconds: int, move_interval_seconds: float) -> bool:
    """Print the latency, memory and CPU of `deployment` with `game_count` games. Return whether on target."""
    processes = [psutil.Process(server.process.pid) for server in deployment.servers]

    def read_clocks() -> tuple[float, float, float]:
        """Return wall time, the servers' CPU time and the generator's, in seconds."""
        return perf_counter(), sum(sum(process.cpu_times()[:2]) for process in processes), process_time()

    async with open_generator(deployment.ports, move_interval_seconds) as generator:
        tables = await create_tables(generator, deployment.database, game_count)
        # Hashing a PIN takes memory too.
        await asyncio.gather(*[person.sign_in() for person in generator.people[:60] if person.is_member])
        # The generator's own pauses would be charged to the server.
        gc.disable()
        async with run_tables(tables):
            await asyncio.sleep(WARM_UP_SECONDS)
            generator.latencies.clear()
            start_clocks, memory_mb = read_clocks(), []
            for _ in range(seconds):
                await asyncio.sleep(1)
                memory_mb.append(max(process.memory_info().rss / 1e6 for process in processes))
            elapsed, server_cpu, generator_cpu = (
                end - start for start, end in zip(start_clocks, read_clocks(), strict=True)
            )
            move_count = len(generator.latencies)
        error_count = generator.errors.total()
        percentiles_ms = [1000 * point for point in quantiles(generator.latencies, n=100)]
        print(
            f"{game_count} games, {sum(len(table.people) for table in tables)} sockets, "
            f"{move_count / elapsed:.0f} moves a second\n"
            f"answered and pushed: median {percentiles_ms[49]:.1f} ms, 99% {percentiles_ms[98]:.1f} ms, "
            f"slowest {1000 * max(generator.latencies):.0f} ms\n"
            f"errors {error_count} {dict(generator.errors) or ''}\n"
            f"largest server {max(memory_mb):.0f} MB; by the minute, "
            f"{' '.join(f'{size:.0f}' for size in [*memory_mb[::60], memory_mb[-1]])}\n"
            f"cores used: servers {server_cpu / elapsed:.2f} "
            f"({1000 * server_cpu / move_count:.2f} ms a move), "
            f"load generator {generator_cpu / elapsed:.2f}"
        )
    is_within_memory = game_count > TARGET_GAME_COUNT or max(memory_mb) <= TARGET_MEMORY_MB
    return percentiles_ms[98] <= TARGET_LATENCY_MS and not error_count and is_within_memory


def main(games: int = TARGET_GAME_COUNT, servers: int = 1, seconds: int = 60, pace: float = 3) -> None:
    """A game moves every `pace` seconds. Several servers mean PostgreSQL. Fails if a target is missed."""
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    with start_site(servers) as deployment:
        is_on_target = uvloop.run(measure_load(deployment, games, seconds, pace))
    raise typer.Exit(not is_on_target)


if __name__ == "__main__":
    typer.run(main)
