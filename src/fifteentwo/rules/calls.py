"""The calls, which are the phrases that announce a score in the play and the show, and notes on a count."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fifteentwo.rules.cards import JACK, SUIT_NAMES, Card, Cards, sum_pips
from fifteentwo.rules.scoring import Combination, CombinationKind, count_hand, peg

_NUMBER_WORDS = (  # noqa: SIM905
    "nothing one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_PAIR_NAMES = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}

# Keyed by (run length, number of pairs inside the runs).
_MULTIPLE_RUN_NOTES = {
    (3, 1): "A double run is 8 before fifteens: two runs of three and a pair.",
    (4, 1): "A double run of four is 10 before fifteens: two runs of four and a pair.",
    (3, 2): "A double double run is 16 before fifteens: four runs of three and two pairs.",
    (3, 3): "A triple run is 15 before fifteens: three runs of three and three pairs.",
}


class CallLine(NamedTuple):
    """One combination with its call and running total. The field names are JSON keys."""

    kind: CombinationKind
    call: str
    cards: Cards
    points: int
    total: int
    """The running total, including `points`."""


def format_number(number: int) -> str:
    """Return `number`, from 0 to 39, in words. 0 is "nothing"."""
    if number < len(_NUMBER_WORDS):
        return _NUMBER_WORDS[number]
    tens, units = divmod(number, 10)
    return ("twenty", "thirty")[tens - 2] + (f"-{_NUMBER_WORDS[units]}" if units else "")


def _format_call(combination: Combination, running_total: int) -> str:
    """Return the call for `combination`, whose points are included in `running_total`."""
    size = len(combination.cards)
    match combination.kind:
        case CombinationKind.FIFTEEN:
            return f"fifteen {format_number(running_total)}"
        case CombinationKind.THIRTY_ONE:
            return "thirty-one for two"
        case CombinationKind.NOBS:
            return "one for his nobs" if running_total == 1 else f"his nobs is {format_number(running_total)}"
        case CombinationKind.PAIR:
            name = _PAIR_NAMES[size]
        case CombinationKind.RUN:
            name = "a run" if size in (3, running_total) else f"a run of {format_number(size)}"
        case CombinationKind.FLUSH:
            name = "a flush"
    return f"{name} is {format_number(running_total)}"


def build_call_lines(scored: Iterable[Combination]) -> tuple[CallLine, ...]:
    """Return a line for each combination in `scored`: "fifteen two", "fifteen four", "a pair is six"."""
    count_lines, running_total = [], 0
    for combination in scored:
        running_total += combination.points
        kind, cards, points = combination
        count_lines.append(
            CallLine(kind, _format_call(combination, running_total), cards, points, running_total)
        )
    return tuple(count_lines)


def call_show(scored: Iterable[Combination]) -> str:
    """Return the calls for `scored`, separated by commas, or "nineteen" if it is empty."""
    return ", ".join(line.call for line in build_call_lines(scored)) or "nineteen"


def call_play(pile: Sequence[Card]) -> str:
    """Return the call for the last card of `pile`: "ten", or "fifteen two and a run is five"."""
    count_lines = build_call_lines(peg(pile))
    count_call, points_call = format_number(sum_pips(pile)), " and ".join(line.call for line in count_lines)
    if not count_lines:
        return count_call
    return (
        points_call
        if count_lines[0].kind in (CombinationKind.FIFTEEN, CombinationKind.THIRTY_ONE)
        else f"{count_call}, and {points_call}"
    )


def explain_count(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> tuple[str, ...]:
    """Return notes for a beginner on the count of `hand` with `starter`: a zero, shortcuts, near misses."""
    scored = count_hand(hand, starter, crib=crib)
    return (
        *_explain_shortcuts(scored),
        *_explain_near_misses(hand, starter, {combination.kind for combination in scored}),
    )


def _explain_shortcuts(scored: Sequence[Combination]) -> Iterator[str]:
    """Yield the conventional name of a zero, a multiple run, or three or four of a kind in `scored`."""
    if not scored:
        yield "Nothing scores here. Players call that “nineteen”, a total that no hand can make."
    runs = [combination.cards for combination in scored if combination.kind is CombinationKind.RUN]
    pairs = [combination.cards for combination in scored if combination.kind is CombinationKind.PAIR]
    max_pair_count = max(Counter(pair[0].rank for pair in pairs).values(), default=0)
    if len(runs) > 1:
        yield _MULTIPLE_RUN_NOTES[len(runs[0]), len(pairs)]
    elif max_pair_count == 3:
        yield "Three of a kind, a pair royal, makes three pairs for 6."
    elif max_pair_count == 6:
        yield "Four of a kind, a double pair royal, makes six pairs for 12."


def _explain_near_misses(hand: Sequence[Card], starter: Card, kinds: set[CombinationKind]) -> Iterator[str]:
    """Yield why `hand` has no flush, nobs or run where one seems to be. `kinds` are those that scored."""
    suit, suit_count = Counter(card.suit for card in hand).most_common(1)[0]
    if suit_count == 4 and CombinationKind.FLUSH not in kinds:
        yield f"Four {SUIT_NAMES[suit]} are no flush in the crib: there the starter must match too."
    elif suit_count == 3 and starter.suit == suit:
        yield f"Three {SUIT_NAMES[suit]} and the starter are no flush: all four cards held must match."
    if starter.rank == JACK:
        yield "A jack as the starter is not his nobs: it gave the dealer two for his heels."
    elif CombinationKind.NOBS not in kinds and any(card.rank == JACK for card in hand):
        yield f"His nobs would need the jack of {SUIT_NAMES[starter.suit]}, the starter’s suit."
    ranks = {card.rank for card in (*hand, starter)}
    if {1, 12, 13} <= ranks or {1, 2, 13} <= ranks:
        yield "The ace is low, so it makes no run with the king."
