from enum import StrEnum
from typing import Annotated

import typer

from benchmarks.timings import browser, commands, library, server
from fifteentwo import engine


class Part(StrEnum):
    LIBRARY = "library"
    COMMANDS = "commands"
    SERVER = "server"
    BROWSER = "browser"


_MODULES = {Part.LIBRARY: library, Part.COMMANDS: commands, Part.SERVER: server, Part.BROWSER: browser}


def main(parts: Annotated[list[Part] | None, typer.Argument()] = None) -> None:
    """Time every feature on inputs that are new each run. Fails if a target is missed."""
    engine.warm_up()
    has_missed_target = False
    for part in parts or Part:
        print(f"\n{part.title():58}{'median':>9}{'slowest':>9}{'target':>9}")
        for timing in _MODULES[part].measure_timings():
            print(timing, flush=True)
            has_missed_target |= timing.misses_target
    raise typer.Exit(has_missed_target)


typer.run(main)
