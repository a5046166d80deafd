"""The manual's examples produce the output shown, and its links resolve. `...` in output is a wildcard."""

import doctest
import re
from pathlib import Path

import pytest
from typer.main import get_command

from fifteentwo.cli import app
from fifteentwo.rules import read_record
from tests.cli.examples import (
    assert_command_output,
    assert_program_plays_game,
    get_code_block,
    iter_command_examples,
)

ROOT = Path(__file__).parents[1]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
# The other commands start a server, take minutes or write files, so only their options are checked.
EXECUTED_COMMANDS = {"count", "peg", "hint", "replay", "review"}

_MENTION = re.compile(r"(?:^ *(?:\$ )?|[`/])fifteentwo ([a-z][a-z-]*)([^`|#\n]*)", re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        pytest.param(arguments, expected, id=f"{page}: {arguments}")
        for page, text in PAGES.items()
        for arguments, expected in iter_command_examples(text)
        if arguments.split()[0] in EXECUTED_COMMANDS
    ],
)
def test_docs_command_example_output(arguments, expected, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert_command_output(arguments, expected, capsys)


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>> " in text])
def test_docs_python_example_output(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    session = doctest.DocTestParser().get_doctest(re.sub("(?m)^```.*", "", PAGES[page]), {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False).run(session).failed == 0


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if _MENTION.search(text)])
def test_docs_commands_and_options_exist(page):
    commands = get_command(app).commands
    for name, arguments in _MENTION.findall(PAGES[page]):
        options = {
            option
            for parameter in commands[name].params
            for option in (*parameter.opts, *parameter.secondary_opts)
        }
        assert set(re.findall(r"--[a-z-]+", arguments)) <= {*options, "--help"}, (
            f"fifteentwo {name}{arguments}"
        )


def test_docs_record_example_replays():
    assert read_record(get_code_block(PAGES["docs/programmers/records.md"], "json")).game.scores == (7, 4)


def test_docs_api_example_plays_game(server):
    assert_program_plays_game(get_code_block(PAGES["docs/programmers/api.md"], "python"), server.url)


def get_heading_anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_docs_links_resolve(page):
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists()
        assert not anchor or anchor in get_heading_anchors(target)
