"""The options that say where games are kept, which several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fifteentwo.cli.output import EXIT_INVALID_INPUT, print_error

if TYPE_CHECKING:
    from sqlalchemy import URL

DataDirectory = Annotated[
    Path | None,
    typer.Option(
        "--data",
        envvar="FIFTEENTWO_DATA",
        metavar="DIR",
        help="Keep games here, not in your user's data folder.",
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="FIFTEENTWO_DATABASE",
        metavar="URL",
        help="Keep games in postgresql://USER@HOST/NAME or sqlite:///FILE, not in the data folder.",
    ),
]


@contextmanager
def resolve_database_url(data: Path | None, database: str | None) -> Iterator[URL]:
    """Yield the URL that `database` or `data` selects. A store error ends the command with one line."""
    from platformdirs import user_data_path

    from fifteentwo.errors import ServiceError
    from fifteentwo.store.connect import build_sqlite_url, parse_url
    from fifteentwo.store.errors import StoreError

    directory = data or user_data_path("fifteentwo", appauthor=False)
    try:
        yield parse_url(database) if database else build_sqlite_url(directory / "fifteentwo.sqlite3")
    except (StoreError, ServiceError) as error:
        print_error(str(error))
        raise typer.Exit(EXIT_INVALID_INPUT) from None
