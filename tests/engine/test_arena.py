import json

import pytest

from fifteentwo.engine.arena import Estimate, MatchResult, Rotation, play_rotations
from fifteentwo.rules import Options


def play_match(challenger, opponent, rotation_count, *, seat_count=2, seed="0", job_count=1):
    options = Options(seat_count, dealer=0)
    return MatchResult.from_rotations(
        list(play_rotations((challenger, opponent), options, seed, rotation_count, job_count))
    )


@pytest.mark.parametrize(("seat_count", "expected_win_rate"), [(2, 1 / 2), (3, 1 / 3), (4, 1 / 2)])
def test_match_between_identical_players_has_zero_variance(seat_count, expected_win_rate):
    assert play_match("greedy", "greedy", 3, seat_count=seat_count).wins == pytest.approx(
        (expected_win_rate, 0)
    )


def test_match_depends_on_seed_but_not_job_count():
    serial, parallel = (play_match("normal", "easy", 6, job_count=job_count) for job_count in (1, 2))
    assert serial[:3] == parallel[:3]
    assert serial.margin != play_match("normal", "easy", 6, seed="1").margin


@pytest.mark.parametrize("names", [("hard", "normal"), ("normal", "easy"), ("easy", "random")])
def test_match_higher_level_has_significant_margin(names):
    margin = play_match(*names, 30).margin
    assert margin.mean > margin.within


def test_estimate_half_width_is_95_percent_interval():
    assert Estimate.from_samples([0, 1] * 5000) == pytest.approx((0.5, 0.0098), abs=1e-5)


def test_result_to_json_has_documented_keys():
    rotation = Rotation(2, 0.5, 3.0, ([0.25], [0.5]))
    assert json.loads(json.dumps(MatchResult.from_rotations([rotation, rotation]).to_json())) == {
        "games": 4,
        "wins": {"mean": 0.5, "within": 0},
        "margin": {"mean": 3, "within": 0},
        "milliseconds": [{"per_game": 62.5, "p99": 250}, {"per_game": 125, "p99": 500}],
    }
