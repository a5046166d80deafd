"""Extracts and runs the examples in a Markdown page. `...` in expected output is a wildcard."""

import doctest
import re
import shlex
import subprocess
import sys

from fifteentwo.cli import main

_CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^( *)\$ fifteentwo (.*)\n((?:(?! *\$ |```)(?:\1.*)?\n)*)", re.MULTILINE)


def get_code_block(markdown, language):
    """Return the only code block in `markdown` that is in `language`."""
    (code,) = (code for tag, code in _CODE_BLOCK.findall(markdown) if tag == language)
    return code


def iter_command_examples(markdown):
    """Yield (arguments, expected output) for each `$ fifteentwo` line in `markdown`."""
    for indent, arguments, expected in _COMMAND.findall(markdown):
        yield arguments, re.sub(f"(?m)^{indent}", "", expected).rstrip()


def assert_command_output(arguments, expected, capsys):
    """Run `fifteentwo` with `arguments`. The exit status must be 2 if `expected` is an error, else 0."""
    status = main(shlex.split(arguments, comments=True))
    output = "".join(capsys.readouterr()).rstrip()
    assert status == (2 if expected.startswith("fifteentwo: ") else 0), output
    assert doctest.OutputChecker().check_output(expected or "...", output, doctest.ELLIPSIS), output


def assert_program_plays_game(program, server_url):
    """Run the Python source `program` with `server_url` as its argument. It must print a game's result."""
    output = subprocess.check_output([sys.executable, "-c", program, server_url], encoding="utf-8")
    assert re.search(r"win.* 121 to \d+", output), output
