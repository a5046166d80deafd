"""The examples in the manual of 0.1.0 still run unchanged. tests/release covers those of the library."""

from pathlib import Path

import pytest

from tests.cli.examples import (
    assert_command_output,
    assert_program_plays_game,
    get_code_block,
    iter_command_examples,
)

DATA_DIRECTORY = Path(__file__).with_name("data")
MANUAL = (DATA_DIRECTORY / "examples-0.1.0.md").read_text(encoding="utf-8")
COMMAND_OUTPUTS = dict(iter_command_examples(MANUAL))
# The intended changes: text that is now appended to a command's released output.
OUTPUT_SUFFIXES = {
    # The error now names the option that accepts these cards.
    "peg KC QD JH 2S": " For several counts, add --whole-play.",
}


def test_iter_command_examples_finds_every_command():
    assert len(COMMAND_OUTPUTS) == MANUAL.count("$ fifteentwo ")
    assert OUTPUT_SUFFIXES.keys() < COMMAND_OUTPUTS.keys()


@pytest.mark.parametrize("arguments", COMMAND_OUTPUTS)
def test_released_command_example_output(arguments, capsys, monkeypatch):
    monkeypatch.chdir(DATA_DIRECTORY)
    assert_command_output(arguments, COMMAND_OUTPUTS[arguments] + OUTPUT_SUFFIXES.get(arguments, ""), capsys)


def test_released_api_example_plays_game(server):
    assert_program_plays_game(get_code_block(MANUAL, "python"), server.url)


def test_released_record_example_replays(run_cli, tmp_path):
    path = tmp_path / "record.json"
    path.write_text(get_code_block(MANUAL, "json"), encoding="utf-8")
    assert run_cli("replay --json", path).json["scores"] == [7, 4]
