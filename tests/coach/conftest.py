from functools import cache

import pytest

from fifteentwo.coach.review import review
from tests.coach.game_factory import play_game


@pytest.fixture(scope="session")
def review_game():
    """A memoized function that takes the arguments of `play_game` and returns (record, review)."""

    @cache
    def play_and_review(seed, levels=("easy", "normal"), **options):
        record = play_game(seed, levels, **options)
        return record, review(record)

    return play_and_review
