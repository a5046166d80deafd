import pytest

from fifteentwo.rules import Match, Options, Outcome


@pytest.mark.parametrize(
    ("seats", "scores", "dealer", "next_dealer"),
    [
        (2, (121, 100), 1, 1),
        (3, (100, 121, 90), 0, 2),
        (3, (90, 121, 90), 0, 2),
        (3, (90, 121, 90), 2, 0),
        (4, (121, 100), 1, 3),
        (4, (121, 100), 0, 1),
    ],
)
def test_outcome_next_dealer(seats, scores, dealer, next_dealer):
    assert Outcome.from_scores(Options(seats), scores, dealer).next_dealer == next_dealer


def test_outcome_three_sides_skunked_separately():
    assert Outcome.from_scores(Options(3), (90, 121, 60), 0).skunks == (1, 0, 2)


def test_outcome_target_61_has_no_double_skunk():
    assert [
        Outcome.from_scores(Options(target=61), (61, loser_score), 0).skunks[1] for loser_score in (0, 30, 31)
    ] == [1, 1, 0]


@pytest.mark.parametrize(
    ("scores", "skunks", "games"),
    [((121, 91), True, 1), ((121, 90), True, 2), ((121, 60), True, 3), ((121, 60), False, 1)],
)
def test_match_skunk_bonus(scores, skunks, games):
    match = Match(3, skunks, (0, 2)).add_outcome(Outcome.from_scores(Options(), scores, 0))
    assert (match.score, match.winner) == ((games, 2), 0 if games == 3 else None)


def test_match_three_sides_uses_runner_up_skunk():
    assert Match(4, True, (0, 0, 0)).add_outcome(Outcome.from_scores(Options(3), (90, 121, 60), 0)).score == (
        0,
        2,
        0,
    )
