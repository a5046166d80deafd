"""The operator's commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fifteentwo.cli.output import print_error, print_lines
from fifteentwo.cli.storage import DatabaseUrl, DataDirectory, resolve_database_url

if TYPE_CHECKING:
    from fifteentwo.store.rows import CopyReport


def reset_player(
    name: Annotated[str, typer.Argument(help="Their username.")],
    data: DataDirectory = None,
    database: DatabaseUrl = None,
) -> None:
    """Let in a player who has lost their secret.

    Signs them out everywhere, voids their secret, and prints a recovery code for you to pass on.
    The server can be running.
    """
    from fifteentwo.service.accounts import reset_player as reset_account
    from fifteentwo.store.backup import open_current_database

    with (
        resolve_database_url(data, database) as url,
        open_current_database(url) as engine,
        engine.begin() as connection,
    ):
        name, code = reset_account(connection, name)
    print_lines(
        f"{name} is signed out everywhere. At /recover they can choose a new PIN or password with this code:"
    )
    print_lines(code, bold=True)


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")],
    data: DataDirectory = None,
    database: DatabaseUrl = None,
) -> None:
    """Copy every player and game to a file, while games go on."""
    from fifteentwo.store.backup import create_backup

    with resolve_database_url(data, database) as url:
        report = create_backup(url, file)
    _print_warnings(report)
    print_lines(f"Copied {_format_game_count(report.game_count)} to {file}.")


def restore(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="A backup, or a server's SQLite file.")
    ],
    data: DataDirectory = None,
    database: DatabaseUrl = None,
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL."""
    from fifteentwo.store.backup import restore_backup
    from fifteentwo.store.connect import describe_url

    with resolve_database_url(data, database) as url:
        report = restore_backup(file, url)
    _print_warnings(report)
    print_lines(f"Restored {_format_game_count(report.game_count)} to {describe_url(url)}.")


def _print_warnings(report: CopyReport) -> None:
    for warning in report.warnings:
        print_error(warning)


def _format_game_count(number: int) -> str:
    return f"{number:,} game{'s' * (number != 1)}"
