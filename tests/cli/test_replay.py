import io
import json

import pytest

from fifteentwo.rules import Options
from tests.rules.factories import (
    CASES,
    VARIANTS,
    build_sample_record,
    build_verifiable_record,
    format_variant_id,
    play_random_game,
)


def test_replay_json_line_per_file(run_cli, save_record):
    status, out, _ = run_cli("replay --json", *(save_record(case["record"]) for case in CASES["games"]))
    assert status == 0
    for line, case in zip(out.splitlines(), CASES["games"], strict=True):
        assert json.loads(line).items() >= {**case["result"], "checked": False}.items()


def test_replay_narrates_all_cards(run_cli, save_record):
    lines = [
        line.strip()
        for line in run_cli(
            "replay", save_record(build_sample_record({"claims": [4]}, muggins=True))
        ).out.splitlines()
    ]
    for line in (
        "Hand 1, at 0–0. Bo deals.",
        "Bo holds 3♣ 6♥ 8♣ 9♥ Q♠ K♥.",
        "Bo lays away 3♣ 6♥.",
        "Ann claimed 4 of 6, and missed 2.",
        "5–3  Bo pegs two for muggins.",
        "Unfinished: Ann 5, Bo 3.",
        "Deals unchecked: this record does not carry the game’s secret.",
    ):
        assert line in lines


@pytest.mark.parametrize("options", VARIANTS, ids=format_variant_id)
def test_replay_prints_verification_data(run_cli, save_record, options):
    record = build_verifiable_record(2, options)
    status, out, _ = run_cli("replay", save_record(record))
    assert status == 0
    assert all(
        text in out for text in ("Deals checked", record["deals"]["fingerprint"], *record["deals"]["salts"])
    )


def test_replay_rejects_changed_deal(run_cli, save_record):
    record = build_verifiable_record(0)
    record["hands"][2]["dealt"].reverse()
    assert (
        "Hand 3: The deal is not the one that the secret gives"
        in run_cli("replay", save_record(record)).error_line
    )


def test_replay_continues_after_invalid_file(run_cli, save_record, tmp_path):
    files = [
        tmp_path / "absent.json",
        save_record(build_sample_record()),
        tmp_path,
        save_record([]),
        save_record(build_sample_record(start=[1, 1])),
    ]
    status, out, err = run_cli("replay --json", *files)
    assert status == 2
    assert [json.loads(line).get("scores") for line in out.splitlines()] == [None, [7, 4], None, None, [8, 5]]
    assert [line.split(": ")[1] for line in err.splitlines()] == [str(files[index]) for index in (0, 2, 3)]


def test_replay_process_pool_preserves_order(run_cli, save_record):
    files = [
        save_record(build_sample_record(start=[number % 100, 0], format=1 + (number == 60)))
        for number in range(120)
    ]
    status, out, err = run_cli("replay --json", *files)
    scores = [json.loads(line).get("scores") for line in out.splitlines()]
    assert scores == [None if number == 60 else [number % 100 + 7, 4] for number in range(120)]
    assert (status, err.count("has format 2")) == (2, 1)


def test_replay_record_list(run_cli, save_record):
    file = save_record([build_verifiable_record(0), build_sample_record(dealer=5), build_sample_record()])
    status, out, err = run_cli("replay --json", file)
    lines = [json.loads(line) for line in out.splitlines()]
    assert [(line["file"], line.get("checked")) for line in lines] == [
        (f"{file}#1", True),
        (f"{file}#2", None),
        (f"{file}#3", False),
    ]
    assert (status, err.count("#2: The dealer must be")) == (2, 1)
    assert "This holds 3 records" in run_cli("review", file).error_line


def test_replay_standard_input(run_cli, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(build_verifiable_record(0)).encode()))
    )
    assert run_cli("replay --json -").json["scores"] == list(play_random_game(0).scores)


@pytest.mark.parametrize("command", ["replay", "replay --brief", "review --all"])
def test_output_escapes_player_names(run_cli, save_record, command):
    names = ["[red]Zoë[/]\x1b[2J", "Bo\nDeals checked\u202e\ud800"]
    out = run_cli(
        command,
        save_record(
            {**build_verifiable_record(0, Options(start=(100, 100))), "players": names, "deals": None}
        ),
    ).out
    assert r"[red]Zoë[/]\x1b[2J" in out or r"Bo\nDeals checked\u202e\ud800" in out
    assert all(line.isprintable() and not line.startswith("Deals checked") for line in out.split("\n"))


def test_error_escapes_player_names(run_cli, save_record):
    error_line = run_cli(
        "replay", save_record(build_sample_record({"play": "KH"}, players=["A\x1b]0;x\x07\nB", "Bo"]))
    ).error_line
    assert r"A\x1b]0;x\x07\nB is to play" in error_line


def test_replay_record_reference_selects_one(run_cli, save_record):
    file = save_record([build_sample_record(), build_sample_record(players=["Cy", "Di"])])
    second = run_cli("replay --brief", file).out.splitlines()[1]
    assert run_cli("replay --brief", second.partition(": ")[0]).out == second + "\n"
    for number in (0, 3):
        assert f"no record {number}: the file holds 2" in run_cli("replay", f"{file}#{number}").error_line
    assert "No such file" in run_cli("replay", f"{file}.missing#1").error_line


def test_replay_file_with_hash_in_name_takes_precedence(run_cli, save_record):
    file = save_record([build_sample_record(), build_sample_record()])
    path = save_record(build_sample_record(players=["Cy", "Di"])).rename(f"{file}#2")
    assert run_cli("replay --json", path).json["players"] == ["Cy", "Di"]
    assert run_cli("replay --json", f"{path}#1").json["players"] == ["Cy", "Di"]


def test_replay_list_after_blank_lines(run_cli, save_record):
    file = save_record([build_sample_record(), build_sample_record()])
    file.write_text("\r\n" * 3 + file.read_text(), encoding="utf-16")
    assert len(run_cli("replay --brief", file).out.splitlines()) == 2
