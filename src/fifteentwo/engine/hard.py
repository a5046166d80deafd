"""Hard: dispatch on the number of seats, and calibration of win probabilities. Imports NumPy and Numba.

The search evaluates moves against its opponent model, but the reported probabilities are against Hard itself.
Both calibration terms were fitted to self-play games, and neither changes the order of the moves.
"""

from math import tanh

from fifteentwo.engine import multiplayer, two_player
from fifteentwo.engine.evaluation import DiscardEvaluation, PlayEvaluation
from fifteentwo.engine.tables import load_tables
from fifteentwo.rules import DECK, Options, Phase, View

_OPTIMISM_BIAS = 0.04
"""Hard makes fewer errors than the opponent model predicts. This times p × (1 − p) is subtracted from p."""
_DECEPTION_GAINS = (0.036, 0.012, 0.012)
"""By the number of cards played. An inferior card misleads Hard's inference, which recovers part of its loss:
at most this × p × (1 − p), where p is the win probability of the best card."""


def rank_discards(view: View) -> list[DiscardEvaluation]:
    """Return the evaluation of every discard in `view`, best first."""
    if view.options.seats > 2:
        return multiplayer.rank_discards(view)
    discards = two_player.rank_discards(load_tables(), view)
    factor = _compute_calibration_factor(_get_win(discards[0]))
    return [discard._replace(win=factor * _get_win(discard)) for discard in discards]


def rank_plays(view: View) -> list[PlayEvaluation]:
    """Return the evaluation of every legal card in `view`, best first."""
    if view.options.seats > 2:
        return multiplayer.rank_plays(view)
    plays = two_player.rank_plays(load_tables(), view)
    best_win, played_count = _get_win(plays[0]), len(view.plays)
    has_gain = played_count < len(_DECEPTION_GAINS)
    max_gain = _DECEPTION_GAINS[played_count] * best_win * (1 - best_win) if has_gain else 0

    def calibrate_win(win: float) -> float:
        gain = max_gain and max_gain * tanh((best_win - win) / max_gain)
        return _compute_calibration_factor(best_win) * (win + gain)

    return [play._replace(win=calibrate_win(_get_win(play))) for play in plays]


def _compute_calibration_factor(best_win: float) -> float:
    return 1 - _OPTIMISM_BIAS * (1 - best_win)


def _get_win(evaluation: DiscardEvaluation | PlayEvaluation) -> float:
    assert evaluation.win is not None
    return evaluation.win


def get_win_probability(options: Options, scores: tuple[int, ...], dealer: int, seat: int) -> float:
    """Return the win probability of `seat` in a two-player game at `scores`, before `dealer` deals."""
    if options.target in scores:
        return float(scores[seat] == options.target)
    points_needed = options.target - scores[1 - dealer], options.target - scores[dealer]
    dealer_win = float(load_tables().win_probabilities[points_needed])
    return dealer_win if seat == dealer else 1 - dealer_win


def load_kernels() -> None:
    """Evaluate a discard and a play for two and for three seats, which compiles or loads every kernel."""
    for options in Options(seats=2), Options(seats=3):
        seating, dealt = (options, 1, 0), DECK[: 4 * options.deal_size : 4]
        rank_discards(View(*seating, Phase.DISCARD, options.start, dealt))
        rank_plays(View(*seating, Phase.PLAY, options.start, dealt[:4], dealt[4:], DECK[-1]))
