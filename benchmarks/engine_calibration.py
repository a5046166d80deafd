"""Hard's calibration: expected cribs against Schell's tables, and win probabilities against outcomes.

    python -m benchmarks.engine_calibration [--games 10000] [--jobs N]

Exits with status 1 if the error in any of ten probability bins exceeds 2 percentage points.
"""

import argparse
import json
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from fifteentwo import engine
from fifteentwo.engine.arena import play_game
from fifteentwo.engine.kernels import Array
from fifteentwo.rules import DECK, Cards, Options, Phase, View, count_hand, total

MAX_CALIBRATION_ERROR = 0.02
BIN_COUNT = 10
DEAL_COUNT = 15_000
TABLE_NAMES = {0: "own_crib", 1: "opponent_crib"}
"""By seat. Seat 0 deals."""
SCHELL_TABLES = json.loads(Path(__file__).with_name("engine_schell.json").read_text())


def compare_cribs() -> None:
    """Print how each discard's predicted crib at 0–0 differs from Schell's and from simulated cribs."""
    rng, samples = Random(0), defaultdict[tuple[int, str, str], list[float]](list)
    for _ in range(DEAL_COUNT):
        cards = rng.sample(DECK, 15)
        hands, starters = (tuple(cards[:6]), tuple(cards[6:12])), cards[12:]
        rankings = [
            engine.rank_throws(View(Options(), seat, 0, Phase.DISCARD, (0, 0), hands[seat]))
            for seat in TABLE_NAMES
        ]
        for seat, opponent_ranking in enumerate(reversed(rankings)):
            best_for_show = max(
                opponent_ranking, key=lambda discard: discard.hand + (discard.crib if seat else -discard.crib)
            )
            for discard in rankings[seat]:
                ranks = "".join(card[0] for card in discard.cards)
                samples[seat, "predicted", ranks].append(discard.crib)
                for source, opponent_discard in ("hard", opponent_ranking[0]), ("show_only", best_for_show):
                    crib = discard.cards + opponent_discard.cards
                    samples[seat, source, ranks] += [
                        total(count_hand(crib, card, crib=True)) for card in starters
                    ]
    for seat, name in TABLE_NAMES.items():
        schell = SCHELL_TABLES[name]
        predicted, against_hard, against_show_only = (
            {ranks: fmean(samples[seat, source, ranks]) for ranks in schell}
            for source in ("predicted", "hard", "show_only")
        )
        print(name)
        _print_differences("Predicted − Schell", predicted, schell)
        _print_differences("Predicted − simulated, with Hard as the opponent", predicted, against_hard)
        _print_differences(
            "Simulated, with an opponent who ignores pegging, − Schell", against_show_only, schell
        )


def _print_differences(title: str, actual: dict[str, float], reference: dict[str, float]) -> None:
    """Print the mean, the mean absolute value and the extremes of `actual` − `reference`."""
    differences = {ranks: actual[ranks] - reference[ranks] for ranks in actual}
    ordered = [
        f"{ranks} {differences[ranks]:+.2f}" for ranks in sorted(differences, key=differences.__getitem__)
    ]
    mean, mean_absolute = fmean(differences.values()), fmean(map(abs, differences.values()))
    print(f"  {title}: mean {mean:+.2f}, mean absolute {mean_absolute:.2f}")
    print(f"    {', '.join(ordered[:4])} … {', '.join(ordered[-4:])}")


def collect_predictions(seed: int) -> tuple[Array, bool]:
    """Play one self-play game. Return each bin's (count, prediction sum, wins), and whether seat 0 won."""
    predictions = []

    def choose_and_record(view: View) -> Cards:
        best = (engine.rank_throws(view) if view.phase is Phase.DISCARD else engine.rank_plays(view))[0]
        predictions.append((view.seat, best.win or 0.0))
        return best.cards if isinstance(best, engine.DiscardEvaluation) else (best.card,)

    outcome = play_game(Options(dealer=0), f"calibration/{seed}", [choose_and_record] * 2).outcome
    assert outcome
    bins = np.zeros((BIN_COUNT, 3))
    for seat, probability in predictions:
        bins[min(int(BIN_COUNT * probability), BIN_COUNT - 1)] += 1, probability, seat == outcome.winner
    return bins, outcome.winner == 0


def check_calibration(game_count: int, job_count: int | None) -> bool:
    """Print the reliability table for `game_count` games, and return whether every bin is in tolerance."""
    with ProcessPoolExecutor(job_count, get_context("spawn")) as pool:
        bins, dealer_wins = zip(*pool.map(collect_predictions, range(game_count), chunksize=20), strict=True)
    counts, predicted, observed = np.array(bins).T
    errors = (observed - predicted).sum(axis=1) / counts.sum(axis=1)
    # Predictions within a game are correlated, so the standard errors are clustered by game.
    half_widths = (
        1.96 * np.linalg.norm(observed - predicted - errors[:, None] * counts, axis=1) / counts.sum(axis=1)
    )
    print(f"In {game_count:,} games the first dealer won {fmean(dealer_wins):.1%}.")
    for index, mean in enumerate(predicted.sum(axis=1) / counts.sum(axis=1)):
        print(
            f"  predicted {mean:6.1%}, observed {mean + errors[index]:6.1%} ± {100 * half_widths[index]:.1f}"
        )
    print(f"The maximum error is {100 * np.abs(errors).max():.1f} percentage points.")
    return bool(np.abs(errors).max() <= MAX_CALIBRATION_ERROR)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    compare_cribs()
    return int(not check_calibration(arguments.games, arguments.jobs))


if __name__ == "__main__":
    sys.exit(main())
