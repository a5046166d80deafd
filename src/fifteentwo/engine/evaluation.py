"""The types of the engine's results, and the queries on a `View` that every level shares."""

from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from fifteentwo.rules import Card, Cards, View
from fifteentwo.rules.cards import sort_cards
from fifteentwo.rules.pegging import get_playable_cards


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class DiscardEvaluation(NamedTuple):
    """The expected values of discarding `cards`."""

    cards: Cards
    hand: float
    """The show of the four cards kept."""
    crib: float
    """The show of the crib, whichever side owns it."""
    play: float
    """This side's pegging minus its opponents'."""
    win: float | None
    """The probability of winning the game; None with three or four players."""
    points: float
    """This side's points in this hand minus its opponents'."""


class PlayEvaluation(NamedTuple):
    """The expected values of playing `card`."""

    card: Card
    win: float | None
    """The probability of winning the game; None with three or four players."""
    points: float
    """This side's pegging minus its opponents', from `card` to the end of the play."""


def get_legal_cards(view: View) -> Cards:
    """Return the cards of `view.hand` that can be played on `view.pile`, in ascending order."""
    return get_playable_cards(sort_cards(view.hand), view.pile)


def get_kept_cards(view: View) -> Cards:
    """Return the seat's keep during the play: `view.hand`, then the cards that it has played."""
    return (*view.hand, *(card for seat, card in view.plays if seat == view.seat))


def list_splits(view: View) -> list[tuple[Cards, Cards]]:
    """Return every (keep, discard), in an order that is independent of the order of `view.hand`."""
    hand = sort_cards(view.hand)
    return [
        (tuple(card for card in hand if card not in discard), discard)
        for discard in combinations(hand, view.options.discard_count)
    ]


def is_own_crib(view: View) -> bool:
    """Return whether `view.seat` is on the dealer's side."""
    return view.dealer is not None and view.options.get_side(view.dealer) == view.options.get_side(view.seat)
