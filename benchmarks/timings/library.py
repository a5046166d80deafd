"""The library, called in this process."""

import random
from collections.abc import Iterator

from benchmarks.timings.games import get_sample_records, play_random_game, serialize_record
from benchmarks.timings.measurement import Timing, measure_each
from fifteentwo.coach.decisions import replay_game
from fifteentwo.coach.hint import hint
from fifteentwo.coach.review import review
from fifteentwo.rules import DECK, Phase, count_hand, parse_cards, read_record

REVIEW_MS = 250


def measure_timings() -> Iterator[Timing]:
    records = get_sample_records()
    for label, hands in (
        ("count a hand", [random.sample(DECK, 5) for _ in range(1000)]),
        ("count 29", [list(parse_cards("5C 5D 5H JS 5S"))] * 100),
    ):
        yield Timing(label, measure_each(lambda cards: count_hand(cards[:4], cards[4]), hands))
    yield Timing("play a whole game at random", measure_each(play_random_game, [2] * 50))
    yield Timing("read and check a record", measure_each(read_record, map(serialize_record, records[::10])))
    for seat_count in (2, 3, 4):
        views = [
            decision.view for _ in range(5) for decision in replay_game(play_random_game(seat_count).game)[1]
        ]
        for phase, label in ((Phase.DISCARD, "a throw"), (Phase.PLAY, "a card")):
            yield Timing(
                f"hint {label}, {seat_count} seats",
                measure_each(hint, (view for view in views if view.phase is phase)),
                50,
            )
        yield Timing(
            f"review, {seat_count} seats",
            measure_each(review, map(play_random_game, [seat_count] * 20)),
            REVIEW_MS,
        )
    yield Timing("review the longest of 1,000 games", measure_each(review, records[-1:]), REVIEW_MS)
