"""Every command's output and exit status, against the golden files."""

import io
import json
import re
import runpy
import shutil
import sys
from importlib.metadata import version

import pytest

from tests.release.api_recorder import truncate_body
from tests.release.fixtures import DATA_DIRECTORY, copy_fixture
from tests.release.golden_files import assert_matches_golden

DISCARD_REQUEST = {
    "ask": "discard",
    "dealer": True,
    "you": 37,
    "opponent": 52,
    "hand": ["5H", "5S", "JD", "4C", "2D", "9C"],
}
PLAY_REQUEST = DISCARD_REQUEST | {
    "ask": "play",
    "hand": ["5H", "5S", "JD", "4C"],
    "discarded": ["2D", "9C"],
    "starter": "4S",
    "plays": [{"by": "opponent", "card": "KH"}],
    "pile": ["KH"],
}
ENGINE_REQUESTS = [
    DISCARD_REQUEST,
    DISCARD_REQUEST | {"dealer": False, "you": 117, "opponent": 118},
    PLAY_REQUEST,
    PLAY_REQUEST | {"dealer": False, "plays": [], "pile": []},
]
STANDARD_INPUTS = {
    "engine": ENGINE_REQUESTS,
    "engine --level normal": ENGINE_REQUESTS,
    "engine --level easy": ENGINE_REQUESTS,
    "engine --level hard": [DISCARD_REQUEST, DISCARD_REQUEST | {"you": 121}],
}
# Each command's arguments, run in this order in one directory. `--help` is added to them.
COMMAND_ARGUMENTS = {
    # The output of a successful `serve` is in test_api.py.
    "serve": ["--public-url nonsense", "--port 65536"],
    "count": ["7C 8D 8H 9S KC", "7C 8D 8H 9S KC --json", "2h 4h 6h jh qs --crib --json", "5H 5H 5S 5D JC"],
    "peg": ["4C 6D 5H", "7C 7D 7H 10♠ --json", "KC QD JH 2S"],
    "hint": [
        "5H 5S JD 4C 2D 9C --dealer",
        "5H 5S JD 4C 2D 9C --score 50 55 --target 61 --json",
        "5H 6S JD 4C 9C --players 4",
        "5H 6S JD 4C 9C --players 3 --json",
        "5H 5S",
    ],
    "replay": [
        "record.json",
        "record.json --json",
        "records.json --brief",
        "records.json --json",
        "record.json missing.json --json",
    ],
    "review": ["record.json", "record.json --all", "record.json --json", "missing.json"],
    "engine": [command.removeprefix("engine").strip() for command in STANDARD_INPUTS],
    "arena": [
        "normal easy --games 4 --seed golden --jobs 1",
        "normal easy --games 6 --players 3 --target 61 --jobs 1 --json",
        "normal easy --players 3 --start 1 2",
    ],
    # A successful run takes forty minutes.
    "build-tables": ["--jobs 0"],
    "reset-player": ["STRASSE --data data", "STRASSE --data restored", "Nobody --data restored"],
    "backup": ["copy.sqlite3 --data data", "backup.sqlite3 --data data"],
    "restore": ["backup.sqlite3 --data restored", "backup.sqlite3 --data data", "record.json --data other"],
}


@pytest.fixture
def run_command(tmp_path, monkeypatch, capsys):
    """Return a function that runs `python -m fifteentwo` in this process, among copies of the fixtures."""
    (tmp_path / "data").mkdir()
    copy_fixture("database.sqlite3", tmp_path / "data/fifteentwo.sqlite3")
    copy_fixture("backup.sqlite3", tmp_path / "backup.sqlite3")
    for filename in ("record.json", "records.json"):
        shutil.copyfile(DATA_DIRECTORY / filename, tmp_path / filename)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run_command_line(command_line):
        standard_input = "".join(f"{json.dumps(line)}\n" for line in STANDARD_INPUTS.get(command_line, []))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(standard_input.encode())))
        monkeypatch.setattr(sys, "argv", ["fifteentwo", *command_line.split()])
        with pytest.raises(SystemExit) as exit_info:
            runpy.run_module("fifteentwo", run_name="__main__")
        stdout, stderr = (text.replace(str(tmp_path), "<directory>") for text in capsys.readouterr())
        return {
            "status": exit_info.value.code,
            "stdout": [normalize_line(command_line, line) for line in stdout.splitlines()],
            "stderr": stderr.splitlines(),
        }

    return run_command_line


def normalize_line(command_line, line):
    """Parse `line` if `command_line` asks for JSON, and mask its timings and recovery codes."""
    if "--json" not in command_line:
        line = re.sub(r" +[\d.]+ ms", " <milliseconds>", line)
        # The width of this heading follows the measured times.
        line = " ".join(line.split()) if "Thinking" in line else line
        return re.sub(r"^(\w{4} ){4}\w{4}$", "<recovery code>", line) if "reset-" in command_line else line
    result = json.loads(line)
    if "milliseconds" in result:
        result["milliseconds"] = [
            dict.fromkeys(timing, "<milliseconds>") for timing in result["milliseconds"]
        ]
    return truncate_body(result)


@pytest.mark.parametrize("command", COMMAND_ARGUMENTS)
def test_command_output_matches_golden(run_command, command):
    command_lines = [
        f"{command} {arguments}".strip() for arguments in ["--help", *COMMAND_ARGUMENTS[command]]
    ]
    if command == "reset-player":
        # It needs the current schema, which `restore` writes.
        run_command("restore backup.sqlite3 --data restored")
    assert_matches_golden(f"command_{command}", {line: run_command(line) for line in command_lines})


def test_top_level_output_matches_golden(run_command):
    assert_matches_golden("command", {line: run_command(line) for line in ("--help", "unknown")})


def test_version_output_names_the_installed_version(run_command):
    assert run_command("--version")["stdout"] == [f"Fifteen Two {version('fifteentwo')}"]


def test_every_command_has_golden_cases(run_command):
    help_lines = run_command("--help")["stdout"]
    command_list = "\n".join(help_lines[help_lines.index("Commands:") :])
    assert set(re.findall(r"(?m)^  (\S+)", command_list)) == COMMAND_ARGUMENTS.keys()
