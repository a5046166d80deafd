"""Policy distillation: fitting log-linear policies to action values, and collecting those of the search."""

import numpy as np

from fifteentwo.engine import two_player
from fifteentwo.engine.kernels import Array, compile_internal, compile_uncached
from fifteentwo.engine.kernels.opponent_policies import (
    FEATURE_COUNT,
    FIRST_ENDGAME_RISK_LEVEL,
    POINT_BINS,
    POINTS_OFFSET,
    REPLY_BINS,
    RISK_LEVEL_COUNT,
    STAGE_COUNT,
    build_feature_context,
    get_interaction_features,
    get_rank_features,
)
from fifteentwo.engine.kernels.pegging_search import SearchInput, search_tree
from fifteentwo.engine.kernels.pegging_state import PeggingState, PileAutomaton, count_legal_ranks
from fifteentwo.engine.kernels.rank_multisets import DISTINCT_RANKS, NONE, REMOVE_RANK, SIZES, SORTED_RANKS
from fifteentwo.engine.tables import ENDGAME_BOUNDS, MAX_NEEDED, POLICY_VALUE_STEP, Tables
from fifteentwo.rules import DECK, Options, Phase, View

_SEARCH_RESOLUTION = 1000
_SUBSAMPLING_THRESHOLD = 1 / 25
"""A decision whose reach probability p is below this is recorded with probability p / this."""
_TEMPERATURE = 0.4
"""In points. Targets this soft teach the gaps between ranks, and weight the best ranks most."""
_EPOCH_COUNT, _LEARNING_RATE = 4, 0.12
_SHARED_ROWS = RISK_LEVEL_COUNT + np.arange(RISK_LEVEL_COUNT) // FIRST_ENDGAME_RISK_LEVEL
"""`[risk_level]`: the row of parameters that it shares with the other four midgame or endgame levels."""

EXAMPLE = np.dtype(
    [("risk_level", "i1"), ("features", "i4", (4, 13)), ("value", "f8", (4,)), ("points", "f4", (4,))]
)
"""One decision: each legal rank's feature indexes (padded with `NONE`), and the teacher's evaluation."""


def create_initial_policies() -> Array:
    """Return quantized feature values for the first round: points scored, minus 0.17 × reply points."""
    values = np.zeros((RISK_LEVEL_COUNT, FEATURE_COUNT))
    stage_values = np.subtract.outer(np.arange(POINT_BINS), 0.17 * np.arange(REPLY_BINS))
    values[:, POINTS_OFFSET : POINTS_OFFSET + STAGE_COUNT * stage_values.size] = np.tile(
        stage_values.ravel(), STAGE_COUNT
    )
    return (values / POLICY_VALUE_STEP).round().astype(np.int16)


def collect_search_examples(tables: Tables, rng: np.random.Generator) -> Array:
    """Deal one seat a hand at a random score, and return `EXAMPLE`s of its decisions in the search tree."""
    # Half of the hands are in the endgame, which has its own risk levels.
    max_needed, gap_deviation = (MAX_NEEDED, 12) if rng.random() < 0.5 else (max(ENDGAME_BOUNDS), 5)
    first_needed = int(rng.integers(1, max_needed + 1))
    second_needed = int(np.clip(first_needed + rng.normal(0, gap_deviation), 1 + rng.integers(8), MAX_NEEDED))
    scores = tuple(
        int(score) for score in rng.permutation([MAX_NEEDED - first_needed, MAX_NEEDED - second_needed])
    )
    starter, *dealt = (DECK[index] for index in rng.choice(len(DECK), 7, replace=False))
    seating = (Options(), int(rng.integers(2)), 1)
    discard = two_player.rank_discards(tables, View(*seating, Phase.DISCARD, scores, tuple(dealt)))[0].cards
    keep = tuple(card for card in dealt if card not in discard)
    view = View(*seating, Phase.PLAY, scores, keep, discard, starter)
    search_input = two_player.build_search_input(tables, view, 0, starter)
    examples = _extract_examples(search_input, rng)
    examples["risk_level"] = search_input.player.risk_level
    # Convert utilities to points, using the ratio of their differences in this hand.
    is_legal = examples["features"][:, :, 0] != NONE
    utilities, points = (is_legal * (examples[name] - examples[name][:, :1]) for name in ("value", "points"))
    examples["value"] = utilities * np.abs(points).sum() / max(np.abs(utilities).sum(), 1e-9)
    return examples


@compile_uncached
def _extract_examples(search_input: SearchInput, rng: np.random.Generator) -> Array:
    """Search `search_input` without pruning, and sample the decisions that the best response reaches."""
    nodes, values = search_tree(search_input, _SEARCH_RESOLUTION, False)
    automaton, role = search_input.automaton, search_input.player.role
    examples, example_count = np.zeros(1000, EXAMPLE), 0
    example_indexes, is_on_policy = np.full(len(nodes), NONE), np.zeros(len(nodes), np.bool_)
    for node_index, node in enumerate(nodes):
        parent = node.parent
        is_own_action = parent != NONE and nodes[parent].state.turn == role
        is_optimal = not is_own_action or values[node_index][0] >= values[parent][0] * (1 - 1e-9)
        is_on_policy[node_index] = parent == NONE or (is_on_policy[parent] and is_optimal)
        if is_own_action and example_indexes[parent] != NONE:
            example, index = examples[example_indexes[parent]], 0
            while DISTINCT_RANKS[nodes[parent].hand, index] != node.action:
                index += 1
            example["value"][index] = values[node_index][0] / node.reach_probability
            example["points"][index] = values[node_index][1] / node.reach_probability
        is_decision = node.state.turn == role and count_legal_ranks(automaton, node.state, node.hand) > 1
        if (
            is_on_policy[node_index]
            and is_decision
            and min(node.state.points_needed) > 0
            and rng.random() < node.reach_probability / _SUBSAMPLING_THRESHOLD
        ):
            fill_features(automaton, node.state, node.hand, examples[example_count]["features"])
            example_indexes[node_index], example_count = example_count, example_count + 1
    return examples[:example_count].copy()


@compile_internal
def fill_features(automaton: PileAutomaton, state: PeggingState, hand: int, features: Array) -> None:
    """Write the feature indexes of each legal rank of `hand` to a row of `features`, padded with `NONE`."""
    features[:], context = NONE, build_feature_context(automaton, state)
    for index in range(count_legal_ranks(automaton, state, hand)):
        rank = DISTINCT_RANKS[hand, index]
        active_features = list(get_rank_features(automaton, context, hand, rank))
        remaining_hand = REMOVE_RANK[hand, rank]
        for held_rank in SORTED_RANKS[remaining_hand, : SIZES[remaining_hand]]:
            active_features.extend(get_interaction_features(automaton, context, rank, held_rank))
        for column, feature in enumerate(active_features):
            features[index, column] = feature


def fit_policies(examples: Array, rng: np.random.Generator) -> Array:
    """Return the values `[risk_level, feature]` fitted to `examples`, in units of `POLICY_VALUE_STEP`."""
    order = np.concatenate([rng.permutation(len(examples)) for _ in range(_EPOCH_COUNT)])
    parameters = _run_adagrad(examples, order)
    values = (parameters[:RISK_LEVEL_COUNT] + parameters[_SHARED_ROWS]) * _TEMPERATURE
    return np.asarray((values / POLICY_VALUE_STEP).round().astype(np.int16))


@compile_uncached
def _run_adagrad(examples: Array, order: Array) -> Array:
    """Fit a softmax regression to `examples[order]`. A risk level's row is a residual from its shared row."""
    parameters = np.zeros((RISK_LEVEL_COUNT + 2, FEATURE_COUNT))
    squared_gradients = np.full((RISK_LEVEL_COUNT + 2, FEATURE_COUNT), 0.1)
    for example_index in order:
        example = examples[example_index]
        own_row, shared_row = example["risk_level"] + 0, _SHARED_ROWS[example["risk_level"]]
        features, max_value = example["features"], example["value"].max()
        predictions, targets = np.zeros(4), np.zeros(4)
        for index in range(4):
            if features[index, 0] != NONE:
                logit = 0.0
                for feature in features[index]:
                    if feature != NONE:
                        logit += parameters[own_row, feature] + parameters[shared_row, feature]
                predictions[index] = np.exp(logit)
                targets[index] = np.exp((example["value"][index] - max_value) / _TEMPERATURE)
        gradients = predictions / predictions.sum() - targets / targets.sum()
        for index in range(4):
            for feature in features[index]:
                for row, rate in ((own_row, _LEARNING_RATE / 5), (shared_row, _LEARNING_RATE)):
                    if feature != NONE:
                        squared_gradients[row, feature] += gradients[index] ** 2
                        parameters[row, feature] -= (
                            rate * gradients[index] / np.sqrt(squared_gradients[row, feature])
                        )
    return parameters
