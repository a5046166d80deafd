"""Hard for three or four players: encodes a `View` for the rollouts, and decodes their results."""

from functools import cache
from typing import NamedTuple

import numpy as np

from fifteentwo.engine.evaluation import (
    DiscardEvaluation,
    PlayEvaluation,
    get_kept_cards,
    get_legal_cards,
    list_splits,
)
from fifteentwo.engine.heuristic import compute_expected_show
from fifteentwo.engine.kernels import Array
from fifteentwo.engine.kernels.pegging_state import EMPTY_PILE, GO
from fifteentwo.engine.kernels.rank_multisets import (
    CARD_INDEX,
    JACK,
    KEEP_COUNT,
    MULTIPLICITY,
    NONE,
    to_multiset,
)
from fifteentwo.engine.kernels.rollouts import RolloutModel, RolloutState, run_rollouts
from fifteentwo.engine.kernels.show_scoring import SHOW_BINS
from fifteentwo.engine.tables import MAX_NEEDED, load_tables
from fifteentwo.rules import DECK, Card, Cards, Options, Phase, View
from fifteentwo.rules.events import EventKind
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.pegging import derive_history

_ROLLOUT_COUNT = 1000
"""The number of samples of the hidden cards for one decision."""
ENDGAME_THRESHOLD = 30
"""Moves are ranked by net points until a side needs at most this many points, and then by win probability."""

_HORIZON_STEPS = 129
"""Enough scoring steps for any game to end."""


class _RolloutResult(NamedTuple):
    """The means over the rollouts of one candidate move."""

    value: float
    crib_points: float
    net_pegging: float
    net_points: float


def rank_discards(view: View) -> list[DiscardEvaluation]:
    """Return the evaluation of every discard in `view`, best first."""
    splits = list_splits(view)
    results = _evaluate_candidates(
        view, [_encode_candidate(keep, discard, keep, None) for keep, discard in splits]
    )
    ranking = sorted(zip(results, splits, strict=True), key=lambda pair: -pair[0].value)
    return [
        DiscardEvaluation(
            discard, compute_expected_show(keep, view.hand), crib_points, net_pegging, None, net_points
        )
        for (_, crib_points, net_pegging, net_points), (keep, discard) in ranking
    ]


def rank_plays(view: View) -> list[PlayEvaluation]:
    """Return the evaluation of every legal card in `view`, best first."""
    cards, keep = get_legal_cards(view), get_kept_cards(view)
    candidates = {card.rank: _encode_candidate(keep, view.discarded, view.hand, card) for card in cards}
    results = dict(zip(candidates, _evaluate_candidates(view, [*candidates.values()]), strict=True))
    ranking = sorted(cards, key=lambda card: -results[card.rank].value)
    return [PlayEvaluation(card, None, results[card.rank].net_pegging) for card in ranking]


def _encode_candidate(keep: Cards, discard: Cards, hand: Cards, played_card: Card | None) -> list[int]:
    """Return a row of the `candidates` of `run_rollouts`."""
    rank = played_card.rank - 1 if played_card else NONE
    return [*(CARD_INDEX[card] for card in (*keep, *discard)), to_multiset(hand), rank]


def _evaluate_candidates(view: View, candidates: list[list[int]]) -> list[_RolloutResult]:
    seat_count, tables = view.options.seats, load_tables()
    state, model = _build_state(view), _build_model(seat_count)
    values, histograms = run_rollouts(
        tables.automaton, tables.show_points, model, state, np.array(candidates), _ROLLOUT_COUNT
    )
    means = histograms @ np.arange(SHOW_BINS) / _ROLLOUT_COUNT
    # With three sides, each opponent's points have weight −1/2.
    is_own_step = model.step_sides == state.seat % model.side_count
    signed_means = means * np.where(is_own_step, 1, -1 / (model.side_count - 1))
    net_pegging, net_points = signed_means[:, 1 : 1 + seat_count].sum(axis=1), signed_means.sum(axis=1)
    rows = np.stack([values, means[:, -1], net_pegging, net_points], axis=1)
    return [_RolloutResult(*row) for row in rows.tolist()]


def _build_state(view: View) -> RolloutState:
    options = view.options
    turn_order = options.list_seats_after(view.dealer or 0)
    points_needed = [
        options.target - view.scores[options.get_side(seat)] for seat in turn_order[: options.side_count]
    ]
    played = [[CARD_INDEX[card] for player, card in view.plays if player == seat] for seat in turn_order]
    seen_cards = {*view.hand, *view.discarded, view.starter, *(card for _, card in view.plays)}
    return RolloutState(
        turn_order.index(view.seat),
        np.array([*points_needed, MAX_NEEDED][:3]),
        min(points_needed) <= ENDGAME_THRESHOLD,
        np.array([index for card, index in CARD_INDEX.items() if card not in seen_cards]),
        CARD_INDEX[view.starter] if view.starter else NONE,
        np.array([[*cards, *[NONE] * (HAND_SIZE + 1 - len(cards))] for cards in played]),
        *_encode_history(view, turn_order),
    )


def _encode_history(view: View, turn_order: tuple[int, ...]) -> tuple[Array, int]:
    """Return `RolloutState.history` and `RolloutState.pile`, with each seat as its index in `turn_order`."""
    next_pile, seat_count = load_tables().automaton.next_pile, len(turn_order)
    rows, pile, hand_sizes = [], EMPTY_PILE, [HAND_SIZE] * seat_count
    for event in derive_history(view.plays, seat_count, pile=view.pile, next_seat=view.seat):
        seat = turn_order.index(event.seat)
        if event.kind is EventKind.PLAY:
            rank = event.pile[-1].rank - 1
            rows.append((seat, pile, rank, hand_sizes[(seat + 1) % seat_count]))
            pile = int(next_pile[pile, rank])
            hand_sizes[seat] -= 1
        elif event.kind is EventKind.RESTART:
            pile = EMPTY_PILE
        else:
            rows.append((seat, pile, GO, 0))
    return np.array(rows, np.int64).reshape(-1, 4), pile


@cache
def _build_model(seat_count: int) -> RolloutModel:
    """Return the model for `seat_count`. Its survival functions come from rollouts of random first deals."""
    options, tables, keep_ranks = Options(seat_count), load_tables(), MULTIPLICITY[:KEEP_COUNT]
    starter_probabilities = (4 - keep_ranks) / 48
    keep_values = (tables.show_points.T * starter_probabilities).sum(axis=1) + keep_ranks[:, JACK] / 4
    frequencies = np.array([1, 4, 6, 4, 1])[keep_ranks].prod(axis=1)[:, None] * keep_ranks
    discard_values = keep_values @ frequencies / frequencies.sum(axis=0)
    step_seats = np.array([seat_count - 1, *range(seat_count), *range(seat_count), seat_count - 1])
    survival = np.ones((3, MAX_NEEDED + 1, _HORIZON_STEPS), np.float32)
    model = RolloutModel(
        options.side_count, keep_values, discard_values, step_seats % options.side_count, survival
    )

    rng, histograms = np.random.default_rng(0), np.zeros((len(step_seats), SHOW_BINS))
    for deal_index in range(40 * seat_count):
        dealt = tuple(DECK[index] for index in rng.permutation(len(DECK))[: options.deal_size])
        view = View(options, deal_index % seat_count, 0, Phase.DISCARD, options.start, dealt)
        keep, discard = max(list_splits(view), key=lambda split: keep_values[to_multiset(split[0])])
        state, candidates = _build_state(view), np.array([_encode_candidate(keep, discard, keep, None)])
        histograms += run_rollouts(tables.automaton, tables.show_points, model, state, candidates, 50)[1][0]
    for side in range(options.side_count):
        survival[side] = _compute_survival(histograms / histograms[0].sum(), step_seats, options, side)
    return model


def _compute_survival(step_distributions: Array, step_seats: Array, options: Options, side: int) -> Array:
    """Return `RolloutModel.survival[side]`, by convolving one hand's `step_distributions[step, points]`."""
    survival, distribution = np.zeros((MAX_NEEDED + 1, _HORIZON_STEPS)), np.eye(MAX_NEEDED)[0]
    for step_count in range(_HORIZON_STEPS):
        survival[1:, step_count] = distribution.cumsum()
        hand_index, step = divmod(step_count, len(step_distributions))
        if options.get_side(step_seats[step] + hand_index + 1) == side:
            distribution = np.convolve(distribution, step_distributions[step])[:MAX_NEEDED]
    return survival
