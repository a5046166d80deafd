"""The public state of two-player pegging, and its transitions. An action is a rank or `GO`."""

from typing import NamedTuple

import numpy as np

from fifteentwo.engine.kernels import PONE, Array, compile_no_alloc
from fifteentwo.engine.kernels.rank_multisets import (
    DISTINCT_RANKS,
    MULTIPLICITY,
    NONE,
    RANK_COUNT,
    REMOVE_RANK,
    SORTED_RANKS,
)
from fifteentwo.rules.scoring import GO_POINTS as GO_POINTS
from fifteentwo.rules.scoring import MAX_COUNT

GO = RANK_COUNT
"""The action of a player who cannot play."""
EMPTY_PILE = 0
"""The automaton's initial state."""
PEG_OUT_RANGE = 6
"""A player who needs at most this many points is treated as able to peg out with one card."""

PIPS = np.minimum(np.arange(RANK_COUNT) + 1, 10)
_LEGAL_RANK_COUNTS = np.array(
    [((MULTIPLICITY > 0) & (count + PIPS <= MAX_COUNT)).sum(axis=1) for count in range(MAX_COUNT)], np.int8
)
"""`[running_count, hand]`: the number of distinct ranks in `hand` that can be played."""


class PileAutomaton(NamedTuple):
    """The pile as a finite automaton. A state is the count and the last cards that can still pair or run."""

    next_pile: Array
    """`[pile, rank]`: the next state; `EMPTY_PILE` after 31; `NONE` if `rank` would exceed 31."""
    points: Array
    """`[pile, rank]`: the points that `rank` scores."""
    running_count: Array
    """`[pile]`: the count."""
    last_rank: Array
    """`[pile]`: the rank played last, or `GO` for the empty pile."""
    reply_points: Array
    """`[pile]`: the sum of `points` over all ranks."""
    counter_points: Array
    """`[pile, rank]`: the sum, over all scoring replies, of the points that `rank` scores after the reply."""
    out_counts: Array
    """`[pile, points_needed]`: the number of ranks that score `points_needed` (≤ `PEG_OUT_RANGE`) or more."""


class PeggingState(NamedTuple):
    """The information that both players have. Pairs are indexed by role."""

    pile: int
    turn: int
    """The role that acts next."""
    after_go: bool
    """Whether the other player has said go."""
    hand_sizes: tuple[int, int]
    points_needed: tuple[int, int]


@compile_no_alloc
def create_initial_state(points_needed: tuple[int, int]) -> PeggingState:
    return PeggingState(EMPTY_PILE, PONE, False, (4, 4), points_needed)


@compile_no_alloc
def _decrement_at(pair: tuple[int, int], role: int, amount: int) -> tuple[int, int]:
    return (pair[0] - amount, pair[1]) if role == PONE else (pair[0], pair[1] - amount)


@compile_no_alloc
def is_legal(automaton: PileAutomaton, pile: int, rank: int) -> bool:
    """Return whether `rank`, which may be `NONE`, can be played on `pile`."""
    return bool(rank != NONE and automaton.next_pile[pile, rank] != NONE)


@compile_no_alloc
def count_legal_ranks(automaton: PileAutomaton, state: PeggingState, hand: int) -> int:
    """Return the length of the prefix of `DISTINCT_RANKS[hand]` that can be played in `state`."""
    return int(_LEGAL_RANK_COUNTS[automaton.running_count[state.pile], hand])


@compile_no_alloc
def get_action(hand: int, index: int, legal_count: int) -> tuple[int, int]:
    """Return `DISTINCT_RANKS[hand, index]`, or `GO` if `legal_count` is 0, and the remaining hand."""
    if not legal_count:
        return GO, hand
    rank = DISTINCT_RANKS[hand, index]
    return rank + 0, REMOVE_RANK[hand, rank] + 0


@compile_no_alloc
def apply_action(automaton: PileAutomaton, state: PeggingState, action: int) -> PeggingState:
    """Return the state after `state.turn` takes `action`."""
    other_role = 1 - state.turn
    if action == GO:
        if state.after_go:
            points_needed = _decrement_at(state.points_needed, state.turn, GO_POINTS)
            return PeggingState(EMPTY_PILE, other_role, False, state.hand_sizes, points_needed)
        return PeggingState(state.pile, other_role, True, state.hand_sizes, state.points_needed)
    pile = automaton.next_pile[state.pile, action] + 0
    after_go = state.after_go and pile != EMPTY_PILE
    points_needed = _decrement_at(state.points_needed, state.turn, automaton.points[state.pile, action])
    turn = state.turn if after_go else other_role
    return PeggingState(pile, turn, after_go, _decrement_at(state.hand_sizes, state.turn, 1), points_needed)


@compile_no_alloc
def is_game_over(state: PeggingState) -> bool:
    return state.points_needed[0] <= 0 or state.points_needed[1] <= 0


@compile_no_alloc
def is_pegging_over(state: PeggingState) -> bool:
    return state.hand_sizes[0] + state.hand_sizes[1] == 0 and state.pile == EMPTY_PILE


@compile_no_alloc
def is_forced(state: PeggingState) -> bool:
    """Return whether neither player has a decision left in `state`."""
    return is_game_over(state) or (state.hand_sizes[0] <= 1 and state.hand_sizes[1] <= 1)


@compile_no_alloc
def play_forced_actions(
    automaton: PileAutomaton, state: PeggingState, pone_hand: int, dealer_hand: int
) -> tuple[int, int]:
    """Play the forced `state` to its end, and return the final `points_needed`."""
    while not is_game_over(state) and not is_pegging_over(state):
        rank = SORTED_RANKS[pone_hand if state.turn == PONE else dealer_hand, 0]
        action = rank if state.hand_sizes[state.turn] and is_legal(automaton, state.pile, rank) else GO
        state = apply_action(automaton, state, action)
    return state.points_needed
