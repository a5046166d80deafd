import json
from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

import pytest

from fifteentwo.coach import luck_statistics
from fifteentwo.coach.statistics import MAX_ERROR_PERIODS, compute_statistics
from fifteentwo.coach.summary import summarize_game, summarize_log
from fifteentwo.rules import DECK, Game, Hand, Options, Outcome, Record, Resign, read_record
from tests.coach.game_factory import PLAYER_NAMES, adjust_claim, play_game

HAND = {
    "dealt": ["5C 5D 5H JS KD QD", "KH 9H 8C QS 3C 6H"],
    "discards": ["KD QD", "3C 6H"],
    "starter": "5S",
    "play": "JS KH 5C 5D 9H 5H QS 8C",
}


@pytest.fixture(scope="module")
def skunk_summaries():
    """The summaries, by seat, of a game in which seat 0 skunks seat 1 with a 29 hand."""
    record = {"format": 1, "players": PLAYER_NAMES[:2], "dealer": 1, "start": [95, 70], "hands": [HAND]}
    return summarize_game(read_record(json.dumps(record)))


def build_rows(*games):
    """Build a row for each of `games`: seat 0's summary, then each other seat's level or name."""
    levels = ("easy", "normal", "hard")
    return [
        {
            "game": f"g{number}",
            "finished": 1000 + number,
            "seat": 0,
            "seats": [
                {
                    "name": name,
                    "level": name if name in levels else None,
                    "side": seat % (3 if len(others) == 2 else 2),
                }
                for seat, name in enumerate(("Ann", *others))
            ],
            "summary": json.loads(json.dumps(summary)),
        }
        for number, (summary, *others) in enumerate(games)
    ]


def test_statistics_without_games_is_empty():
    result = compute_statistics([])
    assert set(result.pop("results").values()) == {0}
    assert not any(result.values())


def test_statistics_groups_results_by_level_and_friend(skunk_summaries):
    won, lost = skunk_summaries
    result = compute_statistics(
        build_rows((won, "hard"), (lost, "hard"), (won, "easy"), (lost, "Bo"), (won, "Cy"), (won, "Cy"))
    )
    assert result["results"] == {"games": 6, "wins": 4, "losses": 2, "skunks_given": 4, "skunks_taken": 2}
    assert [tuple(counts.values()) for counts in result["levels"]] == [
        ("easy", 1, 1, 0, 1, 0),
        ("hard", 2, 1, 1, 1, 1),
    ]
    assert [tuple(counts.values()) for counts in result["friends"]] == [
        ("Cy", 2, 2, 0, 2, 0),
        ("Bo", 1, 0, 1, 0, 1),
    ]
    assert [game["game"] for game in result["recent"]][:2] == ["g5", "g4"]


def test_statistics_excludes_partner_and_counts_level_once(skunk_summaries):
    result = compute_statistics(build_rows((skunk_summaries[0], "easy", "Bo", "easy")))
    assert (result["friends"], [level["games"] for level in result["levels"]]) == ([], [1])


def test_statistics_best_hand_includes_its_game(skunk_summaries):
    best = compute_statistics(
        build_rows((skunk_summaries[1], "Bo"), (skunk_summaries[0], "Cy"), (skunk_summaries[0], "Di"))
    )["best"]
    assert (best["points"], best["cards"], best["starter"]) == (29, ["5C", "5D", "5H", "JS"], "5S")
    assert (best["game"], best["opponents"]) == ("g1", ["Cy"])


def test_statistics_averages_exclude_unshown_hands(skunk_summaries):
    assert compute_statistics(build_rows((skunk_summaries[0], "Bo")))["averages"]["hand"]["you"] == 29
    assert list(compute_statistics(build_rows((skunk_summaries[1], "Bo")))["averages"]) == ["pegging"]


def test_statistics_compares_each_level_with_hard():
    games = [summarize_game(play_game(seed, ("easy", "hard"))) for seed in range(4)]
    easy, hard = (compute_statistics(build_rows(*((game[seat], "Bo") for game in games))) for seat in (0, 1))
    assert all(average["you"] == average["hard"] for average in hard["averages"].values())
    assert {period["points"] for period in hard["errors"]} == {0}
    assert min(period["points"] for period in easy["errors"]) > 0
    assert easy["averages"]["pegging"]["hard"] > easy["averages"]["pegging"]["you"]
    assert easy["cards"]["fives"]["opponents"] == hard["cards"]["fives"]["you"]


def test_statistics_resignation_before_deal_counts_only_as_loss():
    resigned, _ = summarize_game(Record(Game.start().apply(Resign(0)), PLAYER_NAMES[:2]))
    result = compute_statistics(build_rows((resigned, "easy")))
    assert (result["results"]["losses"], result["averages"], result["best"], result["cards"]) == (
        1,
        {},
        None,
        {},
    )


def test_statistics_error_periods_cover_every_game(skunk_summaries):
    games = [
        ({**skunk_summaries[0], "error": number, "decision_count": 50}, "Bo") for number in range(1, 104)
    ]
    periods = compute_statistics(build_rows(*games))["errors"]
    assert len(periods) <= MAX_ERROR_PERIODS
    assert [game for period in periods for game in range(period["first"], period["last"] + 1)] == [
        *range(1, 104)
    ]
    assert (periods[-1]["points"], periods[-1]["error_rate"]) == (102, 204)


def test_error_rate_is_independent_of_game_length(skunk_summaries):
    games = [
        ({**skunk_summaries[0], "error": count / 4, "decision_count": count}, "Bo") for count in (4, 20, 36)
    ]
    result = compute_statistics(build_rows(*games))
    assert [entry["error_rate"] for entry in (*result["errors"], *result["recent"])] == [25] * 6


def test_error_rate_excludes_game_without_decisions(skunk_summaries):
    resigned, _ = summarize_game(Record(Game.start().apply(Resign(0)), PLAYER_NAMES[:2]))
    result = compute_statistics(build_rows((resigned, "easy"), (skunk_summaries[0], "easy")))
    assert [(period["first"], period["last"]) for period in result["errors"]] == [(2, 2)]
    assert result["recent"][1]["error_rate"] is None


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_summary_decision_count_matches_review(review_game, seat_count):
    record, review = review_game(
        1, ("easy",) * seat_count, target=61, muggins=True, override_move=adjust_claim
    )
    for seat, summary in enumerate(summarize_game(record)):
        decisions = [decision for decision in review["decisions"] if decision["seat"] == seat]
        expected = sum(decision["kind"] != "claim" or decision["costly"] for decision in decisions)
        assert summary["decision_count"] == expected


def test_recent_game_names_resigning_player():
    summary, *_ = summarize_game(Record(Game.start(Options(3)).apply(Resign(2)), PLAYER_NAMES[:3]))
    assert compute_statistics(build_rows((summary, "Bo", "Cy")))["recent"][0]["resigned"] == {
        "name": "Cy",
        "you": False,
    }


@pytest.mark.parametrize(
    ("target", "start", "scores", "expected"),
    [
        (121, (0, 0), (121, 90), 1),
        (121, (0, 0), (121, 60), 2),
        (121, (30, 0), (121, 90), 1),
        (121, (0, 40), (121, 90), 1),
        (121, (112, 60), (121, 60), 0),
        (121, (112, 60), (121, 75), 0),
        (121, (35, 0), (121, 40), 1),
        (61, (50, 0), (61, 12), 0),
        (121, (112, 60, 100), (121, 70, 105), 0),
        (121, (50, 0, 50), (121, 70, 80), 0),
        (121, (0, 0, 0), (121, 50, 80), 1),
    ],
)
def test_summary_skunk_excludes_head_start(target, start, scores, expected):
    options = Options(len(start), target, start=start)
    game = Game.start(options)._replace(scores=scores, outcome=Outcome.from_scores(options, scores, dealer=0))
    assert summarize_log(game, 0)["skunk"] == expected
    if options.seats == 2:
        assert summarize_log(game, 1)["skunk"] == expected


@pytest.mark.parametrize("size", [5, 6])
def test_deal_score_moments_match_exhaustive_enumeration(size):
    distribution = Counter()
    for ranks in combinations_with_replacement(range(1, 14), size):
        deal_count = prod(comb(4, rank_count) for rank_count in Counter(ranks).values())
        distribution[luck_statistics.score_deal(ranks)] += deal_count / comb(52, size)
    mean = sum(points * probability for points, probability in distribution.items())
    variance = sum((points - mean) ** 2 * probability for points, probability in distribution.items())
    assert luck_statistics.DEAL_SCORE_MOMENTS[size] == pytest.approx((mean, variance), abs=1e-4)


def test_luck_trials_match_predicted_mean_and_variance():
    rng, trials = Random(5), []
    for _ in range(4000):
        starter, *cards = rng.sample(DECK, 7)
        dealt = (tuple(sorted(cards)),)
        trials += luck_statistics.iter_trials(Hand(0, dealt, (), dealt, (dealt[0][:2],), starter=starter), 0)
    for measure in luck_statistics.LUCK_MEASURES:
        residuals = [trial.observed - trial.expected for trial in trials if trial.measure == measure]
        variance = sum(trial.variance for trial in trials if trial.measure == measure)
        assert abs(sum(residuals)) < 3 * variance**0.5
        assert sum(residual**2 for residual in residuals) == pytest.approx(variance, rel=0.15)
