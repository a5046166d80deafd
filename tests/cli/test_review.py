import json

import pytest

from fifteentwo.coach.review import review
from fifteentwo.rules import Options, read_record
from tests.rules.factories import build_sample_record, build_verifiable_record

BLUNDER = {"dealt": ["5C 5D 5H JS 2C 9D", "KH 9H 8C QS 3C 6H"], "discards": ["5C 5D", None]}


def test_review_json_matches_library(run_cli, save_record):
    file = save_record(build_sample_record())
    assert run_cli("review --json", file).json == json.loads(
        json.dumps(review(read_record(file.read_bytes())))
    )


def test_review_explains_blunder(run_cli, save_record):
    out = " ".join(run_cli("review", save_record(build_sample_record(hands=[BLUNDER]))).out.split())
    assert "Hand 1: Ann laid away 5♣ 5♦, which cost" in out
    assert "2♣ 9♦" in out


@pytest.mark.parametrize(
    "record",
    [
        build_verifiable_record(0, Options(2, muggins=True, start=(90, 90))),
        build_verifiable_record(0, Options(3, start=(90, 90, 90))),
        build_verifiable_record(0, Options(4, start=(90, 90))),
        build_sample_record(resigned=0),
        build_sample_record(hands=[], dealer=None, resigned=1),
    ],
    ids=["muggins", "three", "four", "resigned", "resigned before the deal"],
)
def test_review_attribution_sums_to_result(run_cli, save_record, record):
    status, out, _ = run_cli("review --all", save_record(record))
    assert status == 0
    rows = [
        [float(word.rstrip("%")) for word in line.split() if word[0] in "+-"]
        for line in out.split("Luck and skill")[1].splitlines()[1:]
    ]
    assert rows[0]
    for *parts, result in zip(*rows, strict=True):
        assert sum(parts) == pytest.approx(result, abs=0.05 * len(rows))


def test_review_rejects_invalid_record(run_cli, save_record):
    assert (
        "the starter is missing"
        in run_cli("review", save_record(build_sample_record({"starter": None}))).error_line
    )


def test_review_record_reference_selects_one(run_cli, save_record):
    file = save_record([build_sample_record(), build_sample_record(hands=[BLUNDER])])
    assert (
        run_cli("review --json", f"{file}#2").json
        == run_cli("review --json", save_record(build_sample_record(hands=[BLUNDER]))).json
    )
    assert f"{file}#2" in run_cli("review", file).error_line
