"""The command line, from process start to exit."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.timings.games import get_sample_records, serialize_record
from benchmarks.timings.measurement import Timing, measure_each, measure_ms
from tests.support.server import TIMEOUT_SECONDS, Server, run_fifteentwo


def measure_command(label: str, *args: object, target: float | None = None, repeat_count: int = 5) -> Timing:
    return Timing(
        label, measure_each(lambda _: run_fifteentwo(*args).check_returncode(), range(repeat_count)), target
    )


def measure_timings() -> Iterator[Timing]:
    yield measure_command("--help", "--help")
    yield measure_command("count 29", "count", "5C 5D 5H JS 5S", target=300)
    yield measure_command("peg 13 cards", "peg", "AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4C", target=300)
    yield measure_command("hint", "hint", "3H 4S 6D 7C 8D QC")
    with TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        files = [directory / f"{number}.json" for number in range(len(get_sample_records()))]
        for file, record in zip(files, get_sample_records(), strict=True):
            file.write_text(serialize_record(record))
        yield measure_command("replay the longest of 1,000 games", "replay", files[-1])
        yield measure_command("replay 1,000 records", "replay", "--json", *files, repeat_count=3)
        yield measure_command("review the longest of 1,000 games", "review", files[-1])
        yield from _measure_startup(directory)


def _measure_startup(directory: Path) -> Iterator[Timing]:
    """The first start has no database, and no compiled engine."""
    server = Server(directory / "data", env={"FIFTEENTWO_CACHE": str(directory / "cache")})

    def fetch_path(path: str) -> None:
        httpx.get(
            server.url + path, timeout=TIMEOUT_SECONDS, trust_env=False, verify=False
        ).raise_for_status()

    def start_and_fetch_home_page() -> None:
        server.start()
        fetch_path("/")

    for start_label in ("the first start", "a later start"):
        try:
            first_page_ms = measure_ms(start_and_fetch_home_page)
            engine_ready_ms = first_page_ms + measure_ms(lambda: fetch_path("/api/practice/discard"))
        finally:
            server.stop()
        yield Timing(f"serve, {start_label}: to the first page", [first_page_ms], 2000)
        yield Timing(f"serve, {start_label}: until Hard can answer", [engine_ready_ms], 30_000)
