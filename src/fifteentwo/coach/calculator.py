"""Results for known cards outside a game: the count of a hand, and the view of a newly dealt hand."""

from collections.abc import Iterable

from fifteentwo import rules
from fifteentwo.coach.schemas.calculator import CountLine, HandCount
from fifteentwo.rules import CardError, Cards, Combination, Options, OptionsError, Phase, View
from fifteentwo.rules.cards import sort_cards
from fifteentwo.rules.options import HAND_SIZE

SHOW_CARD_COUNT = HAND_SIZE + 1
"""The number of cards in a hand or crib, including the starter."""


def check_show_size(card_count: int) -> None:
    """Raise `CardError` unless `card_count` is that of a hand and its starter."""
    if card_count != SHOW_CARD_COUNT:
        raise CardError(f"Counting takes five cards, four and then the starter, not {card_count}.")


def build_hand_count(cards: Cards, *, crib: bool = False) -> HandCount:
    """Count the first four `cards`, as a crib if `crib`, with the fifth as the starter."""
    check_show_size(len(cards))
    hand, starter = cards[:HAND_SIZE], cards[HAND_SIZE]
    combinations = rules.count_hand(hand, starter, crib=crib)
    return {
        "cards": hand,
        "starter": starter,
        "crib": crib,
        "total": rules.total(combinations),
        "call": rules.call_show(combinations),
        "lines": build_count_lines(combinations),
        "notes": rules.explain_count(hand, starter, crib=crib),
    }


def build_count_lines(combinations: Iterable[Combination]) -> list[CountLine]:
    """Return a line for each of `combinations`, with its call and the running total."""
    return [
        {
            "kind": line.kind,
            "call": line.call,
            "cards": line.cards,
            "points": line.points,
            "total": line.total,
        }
        for line in rules.build_call_lines(combinations)
    ]


def build_discard_view(hand: Cards, options: Options, score: tuple[int, int], *, dealer: bool) -> View:
    """Return the view of seat 0, which must discard from `hand`. `score` is its own, then each opponent's."""
    if len(hand) != options.deal_size:
        raise CardError(
            f"A hand for {options.seats} players is dealt {options.deal_size} cards, not {len(hand)}."
        )
    if not all(0 <= points < options.target for points in score):
        raise OptionsError(
            f"Each score must be from 0 to {options.target - 1}, not {score[0]} and {score[1]}."
        )
    scores = (score[0], *[score[1]] * (options.side_count - 1))
    return View(options, 0, 0 if dealer else options.seats - 1, Phase.DISCARD, scores, sort_cards(hand))
