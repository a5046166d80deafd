"""Checks that a review's luck is unbiased, and that its skill orders the levels correctly.

    python -m benchmarks.review [--games 2000]
    python -m benchmarks.review --pegging

It exits with status 1 if either check fails. `--pegging` instead prints a new value for
`win_probability.PEGGING_FREQUENCIES`.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from statistics import mean, stdev

from fifteentwo import engine
from fifteentwo.coach.attribution import STAGES
from fifteentwo.coach.review import review
from fifteentwo.engine import Level
from fifteentwo.rules import EventKind, Game, Move, MoveKind, Options, Pack, Phase, Record, View
from fifteentwo.rules.options import HAND_SIZE

MATCHUPS = ((Level.HARD, Level.NORMAL), (Level.NORMAL, Level.EASY), (Level.HARD, Level.EASY))
"""The stronger level is always seat 0. With alternating seats, a bias in luck would cancel out."""
MAX_HISTOGRAM_POINTS = 6
"""The last bin of the pegging histogram, which also counts higher scores."""


def play_game(seed: int, levels: Sequence[Level]) -> Record:
    """Return the record of a game between `levels`, shuffled from `seed`."""
    pack, game = Pack(Random(seed).randbytes(32)), Game.start(Options(seats=len(levels)))
    while not game.outcome:
        seat = game.waiting[0]
        move = Move.cut(seat)
        if game.phase in (Phase.DISCARD, Phase.PLAY):
            move = Move(seat, MoveKind(game.phase), engine.choose(View.of(game, seat), levels[seat]))
        game = pack.apply(game, move)
    return Record(game, [level.title() for level in levels])


def compute_confidence_interval(values: Sequence[float]) -> tuple[float, float]:
    """Return the mean of `values`, and the half-width of its 95% confidence interval."""
    return mean(values), 1.96 * stdev(values) / len(values) ** 0.5


def check_attribution(game_count: int) -> bool:
    """Print the mean luck and skill over `game_count` games, and return whether both checks pass."""
    luck_by_stage, loss_by_level = defaultdict[str, list[float]](list), defaultdict[Level, list[float]](list)
    win_count = 0.0
    for seed in range(game_count):
        levels = MATCHUPS[seed % len(MATCHUPS)]
        attributions = review(play_game(seed, levels))["accounts"]["chance"]
        assert attributions
        attribution = attributions[0]
        win_count += attribution["result"]
        for stage in STAGES:
            luck_by_stage[stage].append(attribution["luck"][stage])
        luck_by_stage["all"].append(sum(attribution["luck"][stage] for stage in STAGES))
        for level, probability in zip(levels, attribution["skill"], strict=True):
            loss_by_level[level].append(abs(probability))
    print(
        f"In {game_count} games the stronger player won {win_count / game_count:.1%}. Their luck in a game:"
    )
    for name, values in luck_by_stage.items():
        print("  {:9} {:+.1%} ± {:.1%}".format(name, *compute_confidence_interval(values)))
    print("Chance of winning given up in a game:")
    for level in Level:
        print("  {:9} {:.1%} ± {:.1%}".format(level, *compute_confidence_interval(loss_by_level[level])))
    bias, margin = compute_confidence_interval(luck_by_stage["all"])
    hard, normal, easy = (mean(loss_by_level[level]) for level in (Level.HARD, Level.NORMAL, Level.EASY))
    return abs(bias) <= margin and hard < normal < easy


def print_pegging_frequencies(game_count: int) -> None:
    """Print each card's points per 1,000 plays, by role, over `game_count` games of Hard against itself."""
    histograms = [[Counter[int]() for _ in range(HAND_SIZE)] for _ in range(2)]
    for seed in range(game_count):
        game = play_game(seed, (Level.HARD,) * 2).game
        points_by_hand_and_role = defaultdict[tuple[int, bool], list[int]](list)
        for event in game.events:
            # The last hand is excluded, because the game may end before its play does.
            if event.kind in (EventKind.PLAY, EventKind.LAST) and event.hand < len(game.hands) - 1:
                card_points = points_by_hand_and_role[event.hand, event.seat == game.hands[event.hand].dealer]
                card_points.append(event.points + (card_points.pop() if event.kind is EventKind.LAST else 0))
        for (_, is_dealer), card_points in points_by_hand_and_role.items():
            for histogram, points in zip(histograms[is_dealer], card_points, strict=True):
                histogram[min(points, MAX_HISTOGRAM_POINTS)] += 1
    bins = range(MAX_HISTOGRAM_POINTS + 1)
    for role_histograms in histograms:
        print(
            tuple(
                tuple(round(1000 * histogram[points] / histogram.total()) for points in bins)
                for histogram in role_histograms
            )
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--pegging", action="store_true")
    arguments = parser.parse_args()
    engine.warm_up()
    if arguments.pegging:
        print_pegging_frequencies(arguments.games)
        return 0
    return int(not check_attribution(arguments.games))


if __name__ == "__main__":
    sys.exit(main())
