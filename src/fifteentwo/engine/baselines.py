"""Two fixed baseline players for the arena, for any number of seats."""

from random import Random

from fifteentwo.engine.evaluation import get_legal_cards, list_splits
from fifteentwo.engine.heuristic import EXPOSED_COUNTS, compute_expected_show
from fifteentwo.rules import Card, Cards, Phase, View, peg, sum_pips, total


def choose_random(view: View) -> Cards:
    """Return a uniformly random legal move, from a generator seeded by `view`."""
    return Random(repr((view.hand, view.plays, view.scores))).choice(view.legal).cards


def choose_greedy(view: View) -> Cards:
    """Maximize the expected show, ignoring the crib, or the immediate pegging points.

    Ties in pegging go to a card that avoids `EXPOSED_COUNTS`, then to the most pips.
    """
    if view.phase is Phase.DISCARD:
        return max(list_splits(view), key=lambda split: compute_expected_show(split[0], view.hand))[1]

    def compute_priority(card: Card) -> tuple[int, bool, int]:
        pile = (*view.pile, card)
        return total(peg(pile)), sum_pips(pile) not in EXPOSED_COUNTS, card.pips

    return (max(get_legal_cards(view), key=compute_priority),)
