import subprocess
import sys

import pytest
import typer

from fifteentwo import engine
from fifteentwo.cli.calculator import run_count
from fifteentwo.cli.card_arguments import CardCommand
from fifteentwo.rules import Options, Phase, View, parse_cards


def test_count_best_hand(run_cli):
    result = run_cli("count 5C 5D 5H JS 5S --json").json
    assert (result["total"], len(result["lines"])) == (29, 15)
    assert result["lines"][-1] == {
        "kind": "nobs",
        "call": "his nobs is twenty-nine",
        "cards": ["JS", "5S"],
        "points": 1,
        "total": 29,
    }


def test_count_single_or_multiple_arguments(run_cli):
    assert run_cli("count", "5♣\ufe0f,5d", "10h js,", "5♠") == run_cli("count 5C 5D TH JS 5S")


def test_count_crib_four_card_flush(run_cli):
    assert "counts 4." in run_cli("count 2H 4H 6H 8H QS").out
    crib = run_cli("count 2H 4H 6H 8H QS --crib").out
    assert "counts 0 in the crib." in crib
    assert "the starter must match" in crib


def test_peg_points_and_counts(run_cli):
    result = run_cli("peg 4C JD AH AS 9C 6D --json").json
    assert (result["points"], result["counts"]) == ([0, 0, 2, 2, 0, 2], [4, 14, 15, 16, 25, 31])


@pytest.mark.parametrize(
    ("options", "dealer", "scores"),
    [("", 1, (0, 0)), ("--dealer", 0, (0, 0)), ("--score 117 90", 1, (117, 90))],
)
def test_hint_matches_engine_ranking(run_cli, options, dealer, scores):
    hint = run_cli(f"hint 5H 5S JD 4C 2D 9C --json {options}").json
    expected = engine.rank_throws(
        View(Options(), 0, dealer, Phase.DISCARD, scores, parse_cards("2D 4C 5H 5S 9C JD"))
    )
    assert len(expected) == 15
    assert [(tuple(option["cards"]), option["win"]) for option in hint["options"]] == [
        (discard.cards, discard.win) for discard in expected
    ]
    assert hint["cards"] == hint["options"][0]["cards"]
    assert all({"hand", "crib", "play"} <= option.keys() for option in hint["options"])


@pytest.mark.parametrize("players", [3, 4])
def test_hint_multiplayer_omits_win_probability(run_cli, players):
    out = run_cli(f"hint 5H 5S 5D JC 2D --players {players}").out
    assert out.startswith("Lay away 2♦.")
    assert "%" not in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("count 5C 5D 5H JS", "five cards"),
        ("count 5C 5D 5H JS 5S 2C", "not 6"),
        ("count 5C 5D 5H JS 5c", "5♣ is given twice"),
        ("count 5C 5D 5H JS 1S", "'1S' is not a card"),
        ("peg ,", "at least one card"),
        ("peg KC QD JH AS AD", "A♦ would make 32"),
        ("peg K Q 8 go 9", "add --whole-play"),
        ("count X X 5 5 4", "may or may not make a pair"),
        ("count 55555", "only four"),
        ("hint 5H 5S JD 4C 2D", "dealt 6 cards, not 5"),
        ("hint 5H 5S JD 4C 2D 9C --score 121 0", "from 0 to 120"),
        ("hint 5H 5S JD 4C 2D 9C --score 0 -1", "from 0 to 120"),
        ("hint 5H 5S JD 4C 2D 9C --score 70 0 --target 61", "from 0 to 60"),
        ("hint 5H 5S JD 4C 2D 9C --score 3", "requires 2 arguments"),
        ("hint 5H 5S JD 4C 2D 9C --players 5", "two, three or four"),
    ],
)
def test_calculator_invalid_input_names_cause(run_cli, command, cause):
    assert cause in run_cli(command).error_line


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8-7-6-A-A", 13),
        ("3-3-4-4-A", 6),
        ("7,8,8,9 cut K", 12),
        ("7 8 8 9 K", 12),
        ("2h 3d 4s 9c (Jd)", 7),
        ("[5H, 5S, JD, QC, 5D]", 21),
        ("XC 5C 5D 5S 5H", 28),
        ("seven of clubs, eight of hearts, eight of spades, nine of spades with the king of clubs", 12),
        ("cut 5S, 5C 5D 5H JS", 29),
    ],
)
def test_count_forum_notation(run_cli, text, expected):
    assert run_cli("count --json", text).json["total"] == expected
    assert f"counts {expected}." in run_cli(f"count {text}").out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8 9 7 7", [0, 0, 3, 4]),
        ("8 9 7 (24-3) 7 (31-4)", [0, 0, 3, 4]),
        ("4JAA96", [0, 0, 2, 2, 0, 2]),
        ("X 5 X", [0, 2, 0]),
    ],
)
def test_peg_forum_notation(run_cli, text, expected):
    assert run_cli("peg --json", text).json["points"] == expected


def test_peg_whole_play_scores_each_go(run_cli):
    result = run_cli("peg --whole-play --json K 5 10 9 9 last").json
    assert (result["cards"], result["counts"]) == (["K", "5", "T", "9", "9"], [10, 15, 25, 9, 18])
    assert (result["points"], result["go"]) == ([0, 2, 0, 0, 2], [0, 0, 1, 0, 1])


@pytest.mark.parametrize(("text", "expected"), [("A-2-7-9-J-Q", "JQ"), ("A234QK", "23")])
def test_hint_forum_notation(run_cli, text, expected):
    assert run_cli("hint --dealer --json", text).json["cards"] == list(expected)
    output = run_cli("hint --dealer", text).out
    assert "Assumed no flush" in output
    assert not set(output) & set("♣♦♥♠")


@pytest.mark.parametrize("arguments", ["-5h -5c -5d -Js -5s", "5h 5c 5d Js -- 5s", "--5h-5c-5d-Js - 5s"])
def test_card_command_leading_dashes(run_cli, capsys, arguments):
    app = typer.Typer(context_settings={"help_option_names": ["-h", "--help"]})
    app.command(cls=CardCommand)(run_count)
    app([*arguments.split(), "--json"], standalone_mode=False)
    assert capsys.readouterr().out == run_cli("count 5H 5C 5D JS 5S --json").out


def test_count_imports_no_heavy_modules():
    script = "import sys; from fifteentwo.cli import main; main(['count', 'X5555']); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert "counts 28" in output
    assert not set(output.split()) & {"numpy", "numba", "fastapi", "sqlalchemy"}
