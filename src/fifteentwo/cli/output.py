"""Command output: plain text, or JSON with `--json`."""

import json
import textwrap
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from fifteentwo.rules.notation import TypedCard, format_symbols

EXIT_INVALID_INPUT = 2
"""The exit status for invalid input or configuration."""

JsonOption = Annotated[bool, typer.Option("--json", help="Answer in JSON, for other programs.")]


def escape_unprintable(text: str) -> str:
    """Return `text` with newlines and terminal control characters escaped, as in ``\\x1b``."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def print_lines(*lines: str, bold: bool = False) -> None:
    """Print `lines` to stdout, escaped because they may contain names or other text from a file."""
    typer.secho("\n".join(map(escape_unprintable, lines)), bold=bold or None)


def print_json(payload: object) -> None:
    """Print `payload` as one line of JSON and flush, since a program may be waiting on a pipe."""
    print(json.dumps(payload), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], alignments: str) -> None:
    """Print `header` in bold and then `rows`, aligned as by `format_columns`."""
    header_line, *row_lines = format_columns([header, *rows], alignments)
    print_lines(header_line, bold=True)
    print_lines(*row_lines)


def print_error(message: str) -> None:
    """Print `message`, escaped, as one line on stderr."""
    typer.echo(f"fifteentwo: {escape_unprintable(message)}", err=True)


def format_card_codes(codes: Iterable[str]) -> str:
    """Return the display form of `codes`, each a rank with or without a suit."""
    return format_symbols(TypedCard(*code) for code in codes)


def wrap_paragraph(text: str, indent: str = "") -> list[str]:
    """Return `text` as lines of at most 80 characters, each starting with `indent`."""
    return textwrap.wrap(text, 80, initial_indent=indent, subsequent_indent=indent)


def format_columns(rows: Iterable[Sequence[object]], alignments: str) -> list[str]:
    """Return `rows` as indented lines. `alignments` has a ``<`` or ``>`` for each column."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "".join(
            f"  {cell:{alignment}{width}}"
            for cell, alignment, width in zip(row, alignments, widths, strict=True)
        ).rstrip()
        for row in cells
    ]
