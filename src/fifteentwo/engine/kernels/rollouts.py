"""Monte Carlo rollouts for three or four players: sample the hidden cards, and simulate each candidate move.

No simulated player sees another's cards. Seats are numbered from the dealer's left, so the dealer is last.
Cards are card indexes. The rollout policy is greedy, with an optional penalty for the points it exposes.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from fifteentwo.engine.kernels import Array, compile_cached, compile_internal, compile_no_alloc
from fifteentwo.engine.kernels.opponent_policies import compute_greedy_priority
from fifteentwo.engine.kernels.pegging_state import EMPTY_PILE, GO, PileAutomaton, is_legal
from fifteentwo.engine.kernels.rank_multisets import (
    ADD_RANK,
    DISTINCT_RANKS,
    EMPTY,
    JACK,
    KEEP_COUNT,
    NONE,
    REMOVE_RANK,
    SIZES,
)
from fifteentwo.engine.kernels.show_scoring import SHOW_BINS, compute_utility, score_show
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.scoring import GO_POINTS as GO_POINTS
from fifteentwo.rules.scoring import HEELS_POINTS

_GREEDY_OPPONENT_PROBABILITY = 0.6
"""The prior probability that an opponent has no reply penalty. The others are defensive."""
# The relative likelihood of a rank that the policy would not choose, for a defensive and a greedy player.
_DEFENSIVE_EPSILON, _GREEDY_EPSILON = 0.4, 0.02
_MISSED_POINTS_LIKELIHOOD = 0.2
"""A further factor, if that rank also scores fewer points."""
_REPLY_PENALTY = 12
"""Hundredths of a point per reply point exposed and per card in the next hand, divided among opponents."""
_MAX_REJECTIONS = 40
"""The limit on rejection sampling for a hand that shares no card with those already dealt."""

# One sample of a seat's five cards (the discard last), their bit mask, the unplayed ranks, and its policy.
_HAND_SAMPLE = np.dtype(
    [("cards", "i8", (HAND_SIZE + 1,)), ("mask", "i8"), ("hand", "i8"), ("penalty", "i8")]
)


class RolloutModel(NamedTuple):
    """The parameters that depend only on the number of seats.

    A hand has these scoring steps, in order: heels, each seat's pegging, each seat's show, and the crib.
    """

    side_count: int
    keep_values: Array
    """`[keep]`: its mean show."""
    discard_values: Array
    """`[rank]`: the mean of a crib that contains it."""
    step_sides: Array
    """`[step]`: the side that scores."""
    survival: Array
    """`[side, points_needed, step_count]`: the probability of not being out after that many later steps."""


class RolloutState(NamedTuple):
    """The information available to one seat."""

    seat: int
    points_needed: Array
    is_endgame: bool
    """Whether a move's value is its win probability instead of its net points."""
    unseen_cards: Array
    starter: int
    """`NONE` before the cut."""
    played_cards: Array
    """`[seat]`: the cards played so far, padded with `NONE`."""
    history: Array
    """One row for each action so far: (seat, pile, rank or `GO`, size of the next seat's hand)."""
    pile: int


@compile_no_alloc
def _draw_card(deck: Array, drawn_count: int) -> int:
    """Perform one Fisher–Yates step on `deck`, and return the card moved to index `drawn_count`."""
    index = drawn_count + int(np.random.random() * (len(deck) - drawn_count))
    deck[drawn_count], deck[index] = deck[index], deck[drawn_count]
    return int(deck[drawn_count])


@compile_no_alloc
def _select_discard(
    model: RolloutModel, cards: Array, known_count: int, crib_sign: float
) -> tuple[int, float]:
    """Swap the best discard outside `cards[:known_count]` to the end of `cards`.

    Return the keep, and the likelihood of that discard relative to the unconstrained best.
    """
    best_value, best_allowed_value, discard_index, keep = -99.0, -99.0, HAND_SIZE, EMPTY
    for index in range(HAND_SIZE + 1):
        candidate_keep = EMPTY
        for other_index in range(HAND_SIZE + 1):
            if other_index != index:
                candidate_keep = ADD_RANK[candidate_keep, cards[other_index] >> 2]
        value = model.keep_values[candidate_keep] + crib_sign * model.discard_values[cards[index] >> 2]
        best_value = max(best_value, value)
        if index >= known_count and value > best_allowed_value:
            best_allowed_value, discard_index, keep = value, index, candidate_keep
    cards[discard_index], cards[HAND_SIZE] = cards[HAND_SIZE], cards[discard_index]
    return keep, exp(best_allowed_value - best_value)


@compile_no_alloc
def _replay_seat(
    automaton: PileAutomaton, history: Array, seat: int, hand: int, penalty: int
) -> tuple[int, float]:
    """Return what remains of the keep `hand` after `seat`'s actions in `history`, and their likelihood."""
    likelihood = 1.0
    for row in range(len(history)):
        if history[row, 0] == seat:
            pile, action = history[row, 1], history[row, 2]
            predicted = _select_action(automaton, pile, hand, penalty * history[row, 3])
            if action == GO:
                likelihood *= predicted == GO
            else:
                predicted_priority = compute_greedy_priority(automaton, pile, predicted)
                if predicted_priority != compute_greedy_priority(automaton, pile, action):
                    likelihood *= _DEFENSIVE_EPSILON if penalty else _GREEDY_EPSILON
                    has_missed_points = automaton.points[pile, predicted] > automaton.points[pile, action]
                    likelihood *= _MISSED_POINTS_LIKELIHOOD if has_missed_points else 1.0
                hand = REMOVE_RANK[hand, action]
    return hand, likelihood


@compile_no_alloc
def _select_action(automaton: PileAutomaton, pile: int, hand: int, penalty: int) -> int:
    """Return the rank in `hand` that maximizes greedy priority − `penalty` × reply points, or `GO`."""
    best_priority, action, index = -9999, GO, 0
    while is_legal(automaton, pile, DISTINCT_RANKS[hand, index]):
        rank = DISTINCT_RANKS[hand, index]
        priority = compute_greedy_priority(automaton, pile, rank)
        if penalty:
            priority -= penalty * automaton.reply_points[automaton.next_pile[pile, rank]]
        if priority > best_priority:
            best_priority, action = priority, rank
        index += 1
    return action


@compile_internal
def _sample_hands(
    automaton: PileAutomaton, model: RolloutModel, state: RolloutState, seat: int, samples: Array
) -> None:
    """Fill `samples` from the posterior over `seat`'s cards: importance sampling, systematic resampling."""
    side_count, dealer = model.side_count, len(state.played_cards) - 1
    crib_sign = 1.0 if seat % side_count == dealer % side_count else -1 / (side_count - 1)
    proposal_count = len(samples) * (3 if len(state.history) else 1)
    proposals, cumulative_weights = np.zeros(proposal_count, _HAND_SAMPLE), np.zeros(proposal_count)
    total_weight = 0.0
    # Keeps recur often once some cards are known, so `_replay_seat` is memoized by `[is_defensive, keep]`.
    remaining_hands, likelihoods = np.full((2, KEEP_COUNT), NONE, np.int16), np.zeros((2, KEEP_COUNT))
    for proposal_index in range(proposal_count):
        proposal, known_count = proposals[proposal_index], 0
        cards = proposal["cards"]
        for index in range(HAND_SIZE + 1):
            cards[index] = state.played_cards[seat, index]
            if cards[index] == NONE:
                cards[index] = _draw_card(state.unseen_cards, index - known_count)
                proposal["mask"] |= 1 << cards[index]
            else:
                known_count += 1
        is_partner = seat % side_count == state.seat % side_count
        is_defensive = int(is_partner or np.random.random() > _GREEDY_OPPONENT_PROBABILITY)
        penalty = is_defensive * (_REPLY_PENALTY // (side_count - 1))
        keep, discard_likelihood = _select_discard(model, cards, known_count, crib_sign)
        if remaining_hands[is_defensive, keep] == NONE:
            remaining_hands[is_defensive, keep], likelihoods[is_defensive, keep] = _replay_seat(
                automaton, state.history, seat, keep, penalty
            )
        proposal["hand"], proposal["penalty"] = remaining_hands[is_defensive, keep], penalty
        total_weight += discard_likelihood * likelihoods[is_defensive, keep]
        cumulative_weights[proposal_index] = total_weight
    proposal_index = 0
    for index in range(len(samples)):
        while cumulative_weights[proposal_index] < (index + 0.5) / len(samples) * total_weight:
            proposal_index += 1
        samples[index] = proposals[proposal_index]


@compile_no_alloc
def _simulate_pegging(
    automaton: PileAutomaton,
    side_count: int,
    state: RolloutState,
    action: int,
    hands: Array,
    penalties: Array,
    points_needed: Array,
    pegged: Array,
) -> None:
    """Peg from `state.seat`'s `action` (from the opening lead if it is `NONE`) until the play or game ends.

    Updates `hands[seat]`, `points_needed[side]` and `pegged[seat]` in place.
    """
    seat_count, pile, go_count = len(hands), state.pile, 0
    seat = last_seat = 0 if action == NONE else state.seat
    while go_count < seat_count or pile != EMPTY_PILE:
        next_seat, points = seat + 1 if seat + 1 < seat_count else 0, 0
        if action == NONE:
            action = _select_action(automaton, pile, hands[seat], penalties[seat] * SIZES[hands[next_seat]])
        if action != GO:
            points, hands[seat] = automaton.points[pile, action], REMOVE_RANK[hands[seat], action]
            pile, last_seat, go_count = automaton.next_pile[pile, action], seat, 0
        elif seat == last_seat and pile != EMPTY_PILE:
            points, pile, go_count = GO_POINTS, EMPTY_PILE, 0
        else:
            go_count += 1
        if points:
            pegged[seat] += points
            points_needed[seat % side_count] -= points
            if points_needed[seat % side_count] <= 0:
                return
        seat, action = next_seat, NONE


@compile_no_alloc
def _compute_win_probability(survival: Array, side: int, points_needed: Array) -> float:
    """Return the probability that `side` is out first in later hands. An absent third side is never out."""
    second_side, third_side = (side + 1) % 3, (side + 2) % 3
    own_survival = survival[side, points_needed[side]]
    second_survival = survival[second_side, points_needed[second_side]]
    third_survival = survival[third_side, points_needed[third_side]]
    probability = np.float32(0)
    for step in range(len(own_survival) - 1):
        probability += (
            (own_survival[step] - own_survival[step + 1]) * second_survival[step] * third_survival[step]
        )
    return float(probability)


@compile_cached
def run_rollouts(
    automaton: PileAutomaton,
    show_points: Array,
    model: RolloutModel,
    state: RolloutState,
    candidates: Array,
    rollout_count: int,
) -> tuple[Array, Array]:
    """Return each candidate's mean value, and histograms `[candidate, step, points]` of the rest of the hand.

    A row of `candidates` is four kept cards, the discard, the multiset still held, and the rank to play
    or `NONE`. All candidates are simulated on the same deals (common random numbers).
    """
    np.random.seed(0)
    seat_count, side_count, own_seat = len(state.played_cards), model.side_count, state.seat
    step_count, own_side, opponent_sign = len(model.step_sides), own_seat % side_count, -1 / (side_count - 1)
    values, histograms = np.zeros(len(candidates)), np.zeros((len(candidates), step_count, SHOW_BINS))
    buffer, samples = (
        np.zeros((7, 2 * HAND_SIZE + 2), np.int64),
        np.zeros((seat_count, rollout_count), _HAND_SAMPLE),
    )
    crib, points_needed, step_points, shows = buffer[0], buffer[1], buffer[2], buffer[3]
    initial_hands, hands, penalties = buffer[4], buffer[5, :seat_count], buffer[6]
    penalties[own_seat] = _REPLY_PENALTY // (side_count - 1)
    for seat in range(seat_count):
        if seat != own_seat:
            _sample_hands(automaton, model, state, seat, samples[seat])
    unseen = state.unseen_cards
    for rollout in range(rollout_count):
        # Before the cut, starters are stratified. With three players, the crib's last card is from the deck.
        starter = unseen[rollout % len(unseen)] if state.starter == NONE else state.starter
        crib[HAND_SIZE - 1] = starter
        while crib[HAND_SIZE - 1] == starter:
            crib[HAND_SIZE - 1] = unseen[int(np.random.random() * len(unseen))]
        used_mask = 1 << starter | (seat_count < HAND_SIZE) << crib[HAND_SIZE - 1]
        for seat in range(seat_count):
            if seat != own_seat:
                for _ in range(_MAX_REJECTIONS):
                    sample_index = int(np.random.random() * rollout_count)
                    if not samples[seat, sample_index]["mask"] & used_mask:
                        break
                sample = samples[seat, sample_index]
                used_mask |= sample["mask"]
                initial_hands[seat], penalties[seat] = sample["hand"], sample["penalty"]
                crib[seat] = sample["cards"][HAND_SIZE]
                shows[seat] = score_show(show_points, sample["cards"], starter, False)
        for row in range(len(candidates)):
            candidate = candidates[row]
            crib[own_seat], shows[own_seat] = (
                candidate[HAND_SIZE],
                score_show(show_points, candidate, starter, False),
            )
            initial_hands[own_seat] = candidate[HAND_SIZE + 1]
            for seat in range(seat_count):
                hands[seat] = initial_hands[seat]
                step_points[1 + seat], step_points[1 + seat_count + seat] = 0, shows[seat]
            step_points[0] = HEELS_POINTS * (state.starter == NONE and starter >> 2 == JACK)
            step_points[step_count - 1] = score_show(show_points, crib, starter, True)
            for side in range(3):
                points_needed[side] = state.points_needed[side] - step_points[0] * (
                    side == model.step_sides[0]
                )
            if points_needed[model.step_sides[0]] > 0:
                action, pegged = candidate[HAND_SIZE + 2], step_points[1:]
                _simulate_pegging(
                    automaton, side_count, state, action, hands, penalties, points_needed, pegged
                )
            net_points = 0.0
            for step in range(step_count):
                side = model.step_sides[step]
                histograms[row, step, min(step_points[step], SHOW_BINS - 1)] += 1
                net_points += step_points[step] * (1 if side == own_side else opponent_sign)
                if step > seat_count and min(points_needed[0], points_needed[1], points_needed[2]) > 0:
                    points_needed[side] -= step_points[step]
            win = 1.0 * (points_needed[own_side] <= 0)
            if state.is_endgame and min(points_needed[0], points_needed[1], points_needed[2]) > 0:
                win = _compute_win_probability(model.survival, own_side, points_needed)
            values[row] += (
                compute_utility(win, net_points) if state.is_endgame else net_points
            ) / rollout_count
    return values, histograms
