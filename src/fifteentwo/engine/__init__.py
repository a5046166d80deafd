"""The computer players and Hard's move evaluation. Every result is a deterministic function of a `View`.

NumPy and Numba are imported on the first call that needs Hard.
"""

from functools import cache
from typing import Protocol

from fifteentwo.engine import heuristic
from fifteentwo.engine.errors import EngineUnavailableError
from fifteentwo.engine.evaluation import DiscardEvaluation, Level, PlayEvaluation, get_legal_cards
from fifteentwo.rules import Cards, IllegalMoveError, Options, Phase, View
from fifteentwo.rules.options import HAND_SIZE

__all__ = [
    "VERSION",
    "DiscardEvaluation",
    "EngineUnavailableError",
    "Level",
    "PlayEvaluation",
    "choose",
    "get_win_probability",
    "rank_plays",
    "rank_throws",
    "warm_up",
]

VERSION = "7"
"""Must change whenever Hard's evaluations do, to invalidate stored reviews."""


class _HardModule(Protocol):
    def rank_discards(self, view: View) -> list[DiscardEvaluation]: ...
    def rank_plays(self, view: View) -> list[PlayEvaluation]: ...
    def get_win_probability(
        self, options: Options, scores: tuple[int, ...], dealer: int, seat: int
    ) -> float: ...


def choose(view: View, level: Level) -> Cards:
    """Return the discard, or the single card to play, that `level` selects in `view`."""
    if view.phase is Phase.DISCARD:
        _validate_discard_view(view)
        if level == Level.HARD:
            return _load_hard().rank_discards(view)[0].cards
        return heuristic.choose_discard(view, level)
    _validate_play_view(view)
    cards = get_legal_cards(view)
    if cards[0].rank == cards[-1].rank:
        return cards[:1]
    return (
        _load_hard().rank_plays(view)[0].card if level == Level.HARD else heuristic.choose_play(view, level),
    )


def rank_throws(view: View) -> list[DiscardEvaluation]:
    """Return Hard's evaluation of every legal discard in `view`, best first."""
    _validate_discard_view(view)
    return _load_hard().rank_discards(view)


def rank_plays(view: View) -> list[PlayEvaluation]:
    """Return Hard's evaluation of every legal card in `view`, best first."""
    _validate_play_view(view)
    return _load_hard().rank_plays(view)


def get_win_probability(options: Options, scores: tuple[int, ...], dealer: int, seat: int) -> float:
    """Return the win probability of `seat` in a two-player game at `scores`, before `dealer` deals."""
    return _load_hard().get_win_probability(options, scores, dealer, seat)


def warm_up() -> None:
    """Block until Hard is loaded, compiling its kernels if they are not cached.

    Like every call that needs Hard, raises `EngineUnavailableError` if it cannot be compiled or loaded.
    """
    _load_hard()


@cache
def _load_hard() -> _HardModule:
    try:
        from fifteentwo.engine.jit_cache import prepare_cache

        prepare_cache()
        from fifteentwo.engine import hard

        hard.load_kernels()
    except EngineUnavailableError:
        raise
    except Exception as error:
        first_line = str(error).strip().partition("\n")[0]
        message = f"Cannot load the engine: {type(error).__name__}: {first_line}"
        raise EngineUnavailableError(message) from error
    return hard


def _validate_discard_view(view: View) -> None:
    if view.phase is not Phase.DISCARD or len(view.hand) != view.options.deal_size:
        raise IllegalMoveError(f"Laying away takes a hand of {view.options.deal_size} cards, just dealt.")


def _validate_play_view(view: View) -> None:
    if view.phase is not Phase.PLAY or not get_legal_cards(view):
        raise IllegalMoveError("There is no card to play.")
    played_count = sum(seat == view.seat for seat, _ in view.plays)
    kept_count = len(view.hand) + played_count
    if not view.starter or kept_count != HAND_SIZE or len(view.discarded) != view.options.discard_count:
        raise IllegalMoveError("The play takes a starter, the cards laid away, and the four that were kept.")
