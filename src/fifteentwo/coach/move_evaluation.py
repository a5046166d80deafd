"""The loss and grade of a discard or play, from the view of the seat that made it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fifteentwo import engine
from fifteentwo.coach.board_position import has_hidden_win_probability, is_endgame
from fifteentwo.coach.play_features import is_winning_play
from fifteentwo.coach.schemas.advice import Grade
from fifteentwo.coach.thresholds import (
    COSTLY_POINTS,
    COSTLY_PROBABILITY,
    EQUIVALENT_POINTS,
    NEGLIGIBLE_POINTS,
    NEGLIGIBLE_PROBABILITY,
)
from fifteentwo.engine import DiscardEvaluation, PlayEvaluation
from fifteentwo.rules import Card, Cards, IllegalMoveError, Phase, View

_TIE_TOLERANCE = 1e-6


class MoveEvaluation(NamedTuple):
    """The `chosen` move of `view`, compared with `ranking`: every legal move, best first."""

    view: View
    ranking: Sequence[DiscardEvaluation | PlayEvaluation]
    chosen: DiscardEvaluation | PlayEvaluation

    @property
    def best(self) -> DiscardEvaluation | PlayEvaluation:
        """Hard's move, or `chosen` if it ties with that or wins the game immediately."""
        first, chosen = self.ranking[0], self.chosen
        if isinstance(chosen, PlayEvaluation) and is_winning_play(self.view, chosen.card):
            return chosen
        if has_hidden_win_probability(self.view) and get_ranks(get_cards(first)) != get_ranks(
            get_cards(chosen)
        ):
            return first
        is_tie = (
            abs(first.points - chosen.points) < _TIE_TOLERANCE
            and (first.win or 0) - (chosen.win or 0) < _TIE_TOLERANCE
        )
        return chosen if is_tie else first

    @property
    def probability_loss(self) -> float | None:
        """None with three or four seats."""
        best, chosen = self.best.win, self.chosen.win
        return None if best is None or chosen is None else max(best - chosen, 0.0)

    @property
    def points_loss(self) -> float:
        """Negative if `best` trades points for win probability."""
        return self.best.points - self.chosen.points

    @property
    def is_costly(self) -> bool:
        if self.probability_loss is None:
            return self.points_loss >= COSTLY_POINTS
        return self.probability_loss >= COSTLY_PROBABILITY or (
            self.points_loss >= COSTLY_POINTS and not is_endgame(self.view)
        )

    @property
    def is_negligible_loss(self) -> bool:
        """Whether `chosen` is known to be about as good as `best`."""
        if has_hidden_win_probability(self.view):
            return self.best is self.chosen
        return self.points_loss < NEGLIGIBLE_POINTS and (self.probability_loss or 0) < NEGLIGIBLE_PROBABILITY

    @property
    def grade(self) -> Grade:
        """Only a move that `explain_chosen_move` does not correct is graded best."""
        if self.is_costly:
            return "costly"
        return "best" if self.is_negligible_loss and abs(self.points_loss) <= EQUIVALENT_POINTS else "fair"


def get_ranks(cards: Cards) -> list[int]:
    """Return the ranks of `cards` in ascending order."""
    return sorted(card.rank for card in cards)


def get_cards(move: DiscardEvaluation | PlayEvaluation) -> Cards:
    """Return the cards that `move` discards or plays."""
    return move.cards if isinstance(move, DiscardEvaluation) else (move.card,)


def rank_moves(view: View) -> Sequence[DiscardEvaluation | PlayEvaluation]:
    """Return Hard's evaluation of every legal discard or play of `view`, best first."""
    return engine.rank_throws(view) if view.phase is Phase.DISCARD else engine.rank_plays(view)


def evaluate_move(view: View, cards: Iterable[str]) -> MoveEvaluation:
    """Evaluate discarding or playing `cards`. Raise `IllegalMoveError` if that is not legal in `view`."""
    chosen_cards = sorted(map(Card, cards))
    ranking = rank_moves(view)
    for move in ranking:
        if sorted(get_cards(move)) == chosen_cards:
            return MoveEvaluation(view, ranking, move)
    if view.phase is Phase.DISCARD:
        quantity = "two different cards" if view.options.discard_count == 2 else "one card"
        raise IllegalMoveError(f"Lay away {quantity} from your hand.")
    raise IllegalMoveError("Play one card from your hand that does not take the count past 31.")
