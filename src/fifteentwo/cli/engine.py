"""The `engine`, `arena` and `build-tables` commands."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from fifteentwo.cli.output import JsonOption, print_json, print_lines, print_table
from fifteentwo.engine import Level, choose
from fifteentwo.rules import CribbageError, Options

_MAX_JOBS = 61  # The most worker processes that Windows can wait on.
_JobsOption = Annotated[int | None, typer.Option(min=1, max=_MAX_JOBS, help="Cores to use; by default all.")]

_PLAYER_HELP = "easy, normal, hard, greedy, random, or in quotes a command that speaks the engine protocol."


def run_engine(
    level: Annotated[Level, typer.Option(case_sensitive=False, help="How well to play.")] = Level.HARD,
) -> None:
    """Play for another program, in the engine protocol.

    Reads one JSON question a line and answers each with one line, as the manual describes.
    """
    from fifteentwo.engine.protocol import MoveResponse, ProtocolError, parse_request

    for line_number, line in enumerate(sys.stdin.buffer, 1):
        try:
            if line.strip():
                print_json(MoveResponse(cards=choose(parse_request(line), level)))
        except CribbageError as error:
            raise ProtocolError(f"Line {line_number}: {error}") from None


def run_arena(
    challenger: Annotated[str, typer.Argument(help=_PLAYER_HELP)],
    opponent: Annotated[str, typer.Argument(help="Likewise.")] = "hard",
    games: Annotated[int, typer.Option(min=4, max=1_000_000, help="How many to play.")] = 1000,
    players: Annotated[int, typer.Option(min=2, max=4, help="Seats at the table.")] = 2,
    target: Annotated[int, typer.Option(help="121, or 61 for the short game.")] = 121,
    start: Annotated[
        tuple[int, int] | None, typer.Option(metavar="DEALER PONE", help="Scores to start from.")
    ] = None,
    seed: Annotated[str, typer.Option(help="Picks the deals.")] = "0",
    jobs: _JobsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a match between two computer players.

    Every run of deals is played from each side, so that most of the luck cancels.
    """
    from fifteentwo.engine.arena import BUILT_IN_PLAYERS, MatchResult, play_rotations

    first_player, second_player = (
        name.lower() if name.lower() in BUILT_IN_PLAYERS else name for name in (challenger, opponent)
    )
    if start and players == 3:
        raise typer.BadParameter("--start is for two players or two sides.")
    options = Options(players, target, start=start or (), dealer=0)
    if (players, target) != (2, 121) and not {first_player, second_player} <= BUILT_IN_PLAYERS.keys():
        raise typer.BadParameter("The engine protocol is for two players, to 121.")
    rotation_count = -(-games // options.side_count)
    rotations = play_rotations(
        (first_player, second_player), options, seed, rotation_count, jobs or _get_default_job_count()
    )
    result = MatchResult.from_rotations(list(_track_progress(rotations, "Playing", rotation_count)))
    wins, margin = result.wins, result.margin
    if as_json:
        print_json(result.to_json())
        return
    print_lines(
        f"{first_player} won {wins.mean:.1%} ± {100 * wins.within:.1f} of {result.games:,} games.", bold=True
    )
    print_lines(
        f"The margin was {margin.mean:+.1f} ± {margin.within:.1f} points a game. Intervals are 95%.", ""
    )
    timings = zip((first_player, second_player), result.latencies, strict=True)
    rows = [(name, f"{per_game:.1f} ms", f"{p99:.1f} ms") for name, (per_game, p99) in timings]
    print_table(("Thinking", "A game", "99% within"), rows, "<>>")


def build_tables(
    output: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Where to write; by default over the shipped tables.")
    ] = None,
    jobs: _JobsOption = None,
) -> None:
    """Rebuild the tables that Hard plays by.

    They are made from the rules and a fixed seed, in about forty minutes of one core.
    """
    # NumPy reads this once, on import. Without it, each job would start a BLAS thread per core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    from fifteentwo.engine import tables
    from fifteentwo.engine.training import pipeline

    path = output or tables.TABLES_PATH
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise typer.BadParameter(f"{path} cannot be written.")
    tables.save_arrays(pipeline.build_arrays(_track_progress, jobs or _get_default_job_count()), path)
    print_lines(f"Wrote {path}, {path.stat().st_size:,} bytes.")


def _get_default_job_count() -> int:
    return min(os.process_cpu_count() or 1, _MAX_JOBS)


def _track_progress[Item](items: Iterable[Item], title: str, total: int) -> Iterable[Item]:
    """Iterate over `items` with a progress bar, up to `total`, on stderr if that is a terminal."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(items, title, total, console=console, transient=True, disable=not console.is_terminal)
