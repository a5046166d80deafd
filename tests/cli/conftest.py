import json
from typing import NamedTuple

import pytest

from fifteentwo.cli import main


class CommandResult(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def error_line(self):
        """The single line on stderr, after asserting exit status 2 and empty stdout."""
        assert (self.status, self.out) == (2, "")
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def run_cli(capsys):
    """Return a function that runs `fifteentwo` with `command` split on spaces, then `arguments` unsplit."""

    def run_command(command, *arguments):
        return CommandResult(main([*command.split(), *map(str, arguments)]), *capsys.readouterr())

    return run_command


@pytest.fixture
def save_record(tmp_path):
    """Return a function that writes `fields` as JSON to a new file and returns its path."""

    def write_json_file(fields):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        file.write_text(json.dumps(fields))
        return file

    return write_json_file
