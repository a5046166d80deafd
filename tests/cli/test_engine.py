import io
import json
import shlex
import sys

import pytest

DISCARD_REQUEST = {
    "ask": "discard",
    "dealer": True,
    "you": 37,
    "opponent": 52,
    "hand": ["5H", "5S", "JD", "4C", "2D", "9C"],
}
PLAY_REQUEST = DISCARD_REQUEST | {
    "ask": "play",
    "hand": ["5H", "8S", "JD", "4C"],
    "discarded": ["2D", "9C"],
    "starter": "4S",
    "plays": [{"by": "opponent", "card": "KH"}],
    "pile": ["KH"],
}


@pytest.fixture
def run_engine(run_cli, monkeypatch):
    def run_with_stdin(text, options=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return run_cli(f"engine {options}")

    return run_with_stdin


@pytest.mark.parametrize("options", ["", "--level Normal"])
def test_engine_one_response_per_request(run_engine, options):
    result = run_engine(f"{json.dumps(DISCARD_REQUEST)}\r\n\n{json.dumps(PLAY_REQUEST)}", options)
    assert result == (0, '{"cards": ["2D", "9C"]}\n{"cards": ["5H"]}\n', "")


def test_engine_error_has_line_number(run_engine):
    invalid_request = json.dumps(DISCARD_REQUEST | {"hand": ["5H"]})
    assert (
        run_engine(f"\n{invalid_request}\n").error_line
        == "fifteentwo: Line 2: Laying away takes a hand of 6 cards, just dealt."
    )


def test_arena_prints_confidence_interval(run_cli):
    status, out, err = run_cli("arena Greedy greedy --games 4 --jobs 1")
    assert (status, err) == (0, "")
    assert out.startswith("greedy won 50.0% ± 0.0 of 4 games.\n")


def test_arena_external_program_matches_builtin(run_cli):
    program = shlex.join([sys.executable, "-m", "fifteentwo", "engine", "--level", "normal"])
    external, builtin = (
        run_cli("arena --games 6 --jobs 1 --json", name, "easy").json for name in (program, "normal")
    )
    assert (external["games"], external["margin"]) == (6, builtin["margin"])


def test_arena_start_scores(run_cli):
    """The dealer always pegs a point, so from 120 to 0 each side wins its own deal."""
    result = run_cli("arena random greedy --start 120 0 --games 10 --jobs 1 --json").json
    assert result["wins"] == {"mean": 0.5, "within": 0}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("arena no-such-player easy --jobs 1", "'no-such-player' is neither"),
        ("arena no-such-player easy --jobs 2", "'no-such-player' is neither"),
        ("arena easy other --players 3", "two players, to 121"),
        ("arena easy --target 100", "121 or 61"),
        ("arena easy --start 121 0", "0 to 120"),
        ("arena easy --start 5 0 --players 3", "two players or two sides"),
        ("arena easy --games 1", "--games"),
        ("engine --level expert", "'easy', 'normal', 'hard'"),
        ("build-tables --output no/such/directory/tables.npz", "cannot be written"),
    ],
)
def test_engine_commands_invalid_input_names_cause(run_cli, command, cause):
    assert cause in run_cli(command).error_line
