"""The `fifteentwo` command. Each subcommand defers its slow imports until it runs."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from fifteentwo.cli.admin import backup, reset_player, restore
from fifteentwo.cli.calculator import run_count, run_hint, run_peg
from fifteentwo.cli.card_arguments import CardCommand
from fifteentwo.cli.engine import build_tables, run_arena, run_engine
from fifteentwo.cli.output import EXIT_INVALID_INPUT, print_error
from fifteentwo.cli.replay import run_replay
from fifteentwo.cli.review import run_review
from fifteentwo.cli.serve import serve
from fifteentwo.engine import EngineUnavailableError
from fifteentwo.rules import CribbageError

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("serve")(serve)
app.command("count", cls=CardCommand)(run_count)
app.command("peg", cls=CardCommand)(run_peg)
app.command("hint", cls=CardCommand)(run_hint)
app.command("replay")(run_replay)
app.command("review")(run_review)
app.command("engine")(run_engine)
app.command("arena")(run_arena)
app.command("build-tables")(build_tables)
app.command("reset-player")(reset_player)
app.command("backup")(backup)
app.command("restore")(restore)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        typer.echo(f"Fifteen Two {version('fifteentwo')}")
        raise typer.Exit


@app.callback()
def _register_global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Play and learn cribbage.

    With no command, serves the game on this computer and opens it in your browser.
    It then takes the options of serve, such as --lan for your home network.
    """


def main(args: Sequence[str] | None = None) -> int:
    """Run the command in `args`, by default `sys.argv[1:]`, and return its exit status."""
    args = sys.argv[1:] if args is None else args
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        args = ["serve", "--open", *args]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, redirected output defaults to a code page without suit symbols.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return app(args, prog_name="fifteentwo", standalone_mode=False) or 0
    except (CribbageError, EngineUnavailableError) as error:
        print_error(str(error))
        return EXIT_INVALID_INPUT
    except typer.TyperException as error:
        print_error(error.format_message())
        return error.exit_code
    except typer.Abort:
        return 1
