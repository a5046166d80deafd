"""The tables that are computed exactly from the rules: the points of a show, and the pile automaton."""

from functools import cache

import numpy as np

from fifteentwo.engine.kernels import Array
from fifteentwo.engine.kernels.opponent_policies import COUNTER_BINS, OUT_BINS, REPLY_BINS
from fifteentwo.engine.kernels.pegging_state import EMPTY_PILE, GO, PEG_OUT_RANGE, PileAutomaton
from fifteentwo.engine.kernels.rank_multisets import KEEP_COUNT, MULTISETS, NONE, RANK_COUNT
from fifteentwo.rules import DECK, Card, Cards, peg, sum_pips, total
from fifteentwo.rules.scoring import MAX_COUNT, count_ranks

_CARD_BY_RANK = DECK[::4]


def build_show_points() -> Array:
    """Return `[starter_rank, keep]`: the points for fifteens, pairs and runs, or 0 for five of one rank."""

    @cache
    def score_ranks(ranks: tuple[int, ...]) -> int:
        return 0 if ranks[0] == ranks[-1] else total(count_ranks(_CARD_BY_RANK[rank] for rank in ranks))

    rows = [
        [score_ranks(tuple(sorted((*keep, starter_rank)))) for keep in MULTISETS[:KEEP_COUNT]]
        for starter_rank in range(RANK_COUNT)
    ]
    return np.array(rows, np.int8)


def build_pile_automaton() -> PileAutomaton:
    """Enumerate the states breadth first, scoring every rank by the rules on one representative pile each."""
    representatives: list[Cards] = [()]
    states: dict[tuple[int, Cards], int] = {(MAX_COUNT, ()): EMPTY_PILE}
    next_rows, point_rows = [], []
    for representative in representatives:
        next_row, point_row = [NONE] * RANK_COUNT, [0] * RANK_COUNT
        for rank, card in enumerate(_CARD_BY_RANK):
            pile = (*representative, card)
            if (count := sum_pips(pile)) > MAX_COUNT:
                break
            if representative[-4:] == (card,) * 4:
                # A fifth card of one rank cannot occur, but the legal ranks must be contiguous.
                next_row[rank] = EMPTY_PILE
            else:
                next_row[rank] = states.setdefault(
                    (count, _get_scoring_suffix(pile, count)), len(representatives)
                )
                point_row[rank] = total(peg(pile))
                if next_row[rank] == len(representatives):
                    representatives.append(pile)
        next_rows.append(next_row)
        point_rows.append(point_row)
    next_pile, points = np.array(next_rows, np.int32), np.array(point_rows, np.int8)
    counter_points = (points[next_pile] * (points > 0)[:, :, None]).sum(axis=1)
    out_counts = [(points >= needed).sum(axis=1) * (needed > 0) for needed in range(PEG_OUT_RANGE + 1)]
    return PileAutomaton(
        next_pile,
        points,
        np.array([sum_pips(pile) for pile in representatives], np.int8),
        np.array([pile[-1].rank - 1 if pile else GO for pile in representatives], np.int8),
        points.sum(axis=1).clip(max=REPLY_BINS - 1).astype(np.int8),
        counter_points.clip(max=COUNTER_BINS - 1).astype(np.int8),
        np.stack(out_counts, axis=1).clip(max=OUT_BINS - 1).astype(np.int8),
    )


def _get_scoring_suffix(pile: Cards, count: int) -> Cards:
    """Return the longest suffix of `pile`, which totals `count`, that can still be in a pair or a run."""
    if count == MAX_COUNT:
        return ()
    for start in range(len(pile)):
        suffix = pile[start:]
        if len(set(suffix)) == 1 or (
            len(set(suffix)) == len(suffix) and count + sum_pips(_list_missing_cards(suffix)) <= MAX_COUNT
        ):
            return suffix
    raise AssertionError(f"pile={pile} has no scoring suffix, but a single card always is one.")


def _list_missing_cards(cards: Cards) -> list[Card]:
    """Return one card of each rank that `cards` lacks between its lowest and its highest."""
    ranks = [card.rank for card in cards]
    return [card for card in _CARD_BY_RANK[min(ranks) : max(ranks)] if card not in cards]
