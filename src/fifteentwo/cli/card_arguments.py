"""Command-line arguments that are cards, even if they begin with a dash."""

import re
from typing import Any

from typer.core import TyperCommand

_OPTION = re.compile(r"-h\Z|--[a-z]{2}")


class CardCommand(TyperCommand):
    """A command for which ``-5h``, ``-7-8`` and a ``--`` between cards are cards and separators."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Put a space before each of `args` that only looks like an option. Cards and numbers ignore it."""
        escaped = [f" {arg}" if arg.startswith("-") and not _OPTION.match(arg) else arg for arg in args]
        return super().parse_args(ctx, escaped)
