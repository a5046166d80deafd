"""Easy makes a beginner's errors at the intended rates, and Normal does not make them."""

from functools import partial
from statistics import fmean

import pytest

from fifteentwo.engine import Level, choose
from tests.engine.view_factory import build_discard_view, build_play_view, format_ranks

SCORES = [(own, opponent) for own in range(0, 100, 10) for opponent in range(0, 100, 10)]


def measure_frequency(level, ranks, build_view):
    """Return how often `level` chooses `ranks`. The view seeds the errors, so each score is a new sample."""
    return fmean(format_ranks(choose(build_view(scores=scores), level)) == ranks for scores in SCORES)


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_choose_play_always_scores_fifteen(level):
    assert measure_frequency(level, "5", partial(build_play_view, "5C 9D 2H AS", "7D 7C", "8S", "KH")) == 1


def test_choose_play_only_easy_leads_five():
    build_view = partial(build_play_view, "5C 4D KH 8C", "7D 7C", "8S")
    assert 0.1 < measure_frequency(Level.EASY, "5", build_view) < 0.5
    assert measure_frequency(Level.NORMAL, "4", build_view) == 1


def test_choose_play_only_easy_misses_run():
    build_view = partial(build_play_view, "4C 9D KH", "7D 7C", "8S", "2H 3S")
    assert 0.3 < measure_frequency(Level.EASY, "4", build_view) < 0.9
    assert measure_frequency(Level.NORMAL, "4", build_view) == 1


def test_choose_discard_easy_sometimes_assumes_own_crib():
    build_view = partial(build_discard_view, "2C 2D 7H 8S QC KD")
    assert 0.1 < measure_frequency(Level.EASY, "22", partial(build_view, is_dealer=False)) < 0.9
    assert measure_frequency(Level.EASY, "22", partial(build_view, is_dealer=True)) == 1
