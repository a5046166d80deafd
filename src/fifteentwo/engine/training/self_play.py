"""The teacher of the self-play policy: Q-networks fitted to Monte Carlo returns, with no search.

Each generation plays ε-greedy episodes against itself, and the next is trained on them. Independently trained
networks acquire much the same preferences and errors, and their ensemble is the model of an experienced
player. The method, including its inputs and layer sizes, is the one that cribbager documents.
"""

from collections.abc import Sequence

import numpy as np

from fifteentwo.engine.kernels import DEALER, PONE, Array, compile_no_alloc, compile_uncached
from fifteentwo.engine.kernels.opponent_inference import PROBABILITY_SCALE
from fifteentwo.engine.kernels.opponent_policies import get_sequence_values
from fifteentwo.engine.kernels.pegging_state import (
    EMPTY_PILE,
    GO,
    PeggingState,
    PileAutomaton,
    apply_action,
    count_legal_ranks,
    create_initial_state,
    get_action,
    is_pegging_over,
)
from fifteentwo.engine.kernels.rank_multisets import (
    ADD_RANK,
    DISTINCT_RANKS,
    EMPTY,
    FIRST_DISCARD,
    MULTIPLICITY,
    NONE,
    RANK_COUNT,
    SPLITS,
)
from fifteentwo.engine.tables import MAX_NEEDED, POLICY_VALUE_STEP, Tables
from fifteentwo.engine.training.policy_distillation import EXAMPLE, fill_features
from fifteentwo.engine.training.q_network import INPUT_SCALE, QNetwork
from fifteentwo.rules import DECK
from fifteentwo.rules.scoring import MAX_COUNT

_EPISODES_PER_BATCH = 10_000
"""An episode is the pegging of one hand."""
_UPDATES_PER_BATCH = 140
"""The optimizer steps for each batch of episodes in the training set."""
_EPSILON = 0.2
"""The probability of a random action."""
_MAX_DECISIONS = 6
"""In one episode. Neither player's last card is a decision."""
_PILE_DEPTH = 5
"""The number of most recent cards of the pile in an observation."""
# Biases in points for leading each rank, and for playing it later. Both are fitted to cribbager's moves.
_LEAD_BIASES = (0.22, 0.01, 0.34, -0.27, -0.51, -0.07, 0.03, 0.16, 0.2, 0.02, -0.24, 0.13, -0.01)
_FOLLOW_BIASES = (-0.04, 0.01, 0.08, -0.24, -0.13, -0.06, -0.15, -0.08, 0.14, 0.17, 0.02, 0.04, 0.22)

# An observation concatenates the hand, the top of the pile, the count, the other hand's size and ranks seen.
_PILE_OFFSET = RANK_COUNT
_COUNT_OFFSET = _PILE_OFFSET + _PILE_DEPTH * RANK_COUNT
_HAND_SIZE_OFFSET = _COUNT_OFFSET + MAX_COUNT + 1
_SEEN_OFFSET = _HAND_SIZE_OFFSET + 5
INPUT_COUNT = _SEEN_OFFSET + RANK_COUNT

_TRAINING_FIELDS = [("observation", "u1", (INPUT_COUNT,)), ("rank", "i1"), ("return", "i1")]
_TRANSITION = np.dtype([*_TRAINING_FIELDS, ("hand", "i2"), ("features", "i4", (4, 13))])
"""One decision. Its return is the player's points minus the opponent's, from there to the end of the play."""


def train_network(tables: Tables, batch_count: int, rng: np.random.Generator) -> QNetwork:
    """Return the third generation, with `batch_count` batches of episodes from each.

    The first is trained on random play, the second on the first's episodes, and the third on those of both.
    """

    def generate_dataset(*networks: QNetwork) -> Array:
        names = [str(field[0]) for field in _TRAINING_FIELDS]
        return np.concatenate(
            [play_episodes(tables, networks, rng)[names].astype(_TRAINING_FIELDS) for _ in range(batch_count)]
        )

    def fit_network(*datasets: Array) -> QNetwork:
        network = QNetwork(INPUT_COUNT, rng)
        network.fit(np.concatenate(datasets), _UPDATES_PER_BATCH * batch_count * len(datasets), rng)
        return network

    first_dataset = generate_dataset(fit_network(generate_dataset()))
    return fit_network(first_dataset, generate_dataset(fit_network(first_dataset)))


def collect_ensemble_examples(
    tables: Tables, networks: Sequence[QNetwork], rng: np.random.Generator
) -> Array:
    """Return an `EXAMPLE` for each decision in a batch of episodes, with the mean Q-values of `networks`."""
    transitions = play_episodes(tables, networks, rng)
    examples, ranks = np.zeros(len(transitions), EXAMPLE), DISTINCT_RANKS[transitions["hand"], :4]
    q_values = np.take_along_axis(_predict_mean(networks, transitions["observation"]), ranks, axis=1)
    examples["features"] = transitions["features"]
    examples["value"] = (q_values - q_values[:, :1]) * (transitions["features"][:, :, 0] != NONE)
    return examples


def add_rank_biases(feature_values: Array) -> Array:
    """Add `_LEAD_BIASES` and `_FOLLOW_BIASES` to the quantized `feature_values` in place, and return it."""
    sequence_values = get_sequence_values(feature_values)
    sequence_values[:, 0] += np.round(np.divide(_LEAD_BIASES, POLICY_VALUE_STEP)).astype(feature_values.dtype)
    sequence_values[:, 1:] += np.round(np.divide(_FOLLOW_BIASES, POLICY_VALUE_STEP)).astype(
        feature_values.dtype
    )
    return feature_values


def play_episodes(tables: Tables, networks: Sequence[QNetwork], rng: np.random.Generator) -> Array:
    """Return the transitions of one batch, played ε-greedily by `networks`, or at random if it is empty."""
    keeps, seen_counts = _deal_hands(tables, rng)
    priorities = rng.random((_EPISODES_PER_BATCH, _MAX_DECISIONS, RANK_COUNT), np.float32)
    # Inference is fast only in large batches, so all the episodes are replayed to reach each next decision.
    for decision in range(_MAX_DECISIONS if networks else 0):
        is_greedy = rng.random(_EPISODES_PER_BATCH) > _EPSILON
        transitions = _simulate_episodes(tables.automaton, keeps, seen_counts, priorities)
        priorities[is_greedy, decision] = _predict_mean(
            networks, transitions["observation"][is_greedy, decision]
        )
    transitions = _simulate_episodes(tables.automaton, keeps, seen_counts, priorities)
    return np.asarray(transitions[transitions["observation"].any(axis=2)])


def _predict_mean(networks: Sequence[QNetwork], observations: Array) -> Array:
    return np.asarray(np.mean([network.predict(observations) for network in networks], axis=0))


def _deal_hands(tables: Tables, rng: np.random.Generator) -> tuple[Array, Array]:
    """Return the likeliest keeps `[episode, role]`, and the counts `[episode, role, rank]` of cards seen.

    A player has seen their six cards and the starter.
    """
    ranks = rng.permuted(np.tile(np.arange(len(DECK)) // 4, (_EPISODES_PER_BATCH, 1)), axis=1)
    keeps, seen_counts = [], []
    for role in PONE, DEALER:
        splits = ranks[:, 6 * role :][:, SPLITS]
        keep, discard = _to_multisets(splits[..., :4]), _to_multisets(splits[..., 4:])
        prior = tables.get_discard_prior(role, (MAX_NEEDED, MAX_NEEDED)).split_probabilities
        probabilities = prior[keep, discard - FIRST_DISCARD] / PROBABILITY_SCALE[discard - FIRST_DISCARD]
        keeps.append(keep[np.arange(_EPISODES_PER_BATCH), probabilities.argmax(axis=1)])
        starter = ADD_RANK[EMPTY, ranks[:, 12]]
        seen_counts.append(MULTIPLICITY[keep[:, 0]] + MULTIPLICITY[discard[:, 0]] + MULTIPLICITY[starter])
    return np.stack(keeps, axis=1), np.stack(seen_counts, axis=1)


def _to_multisets(ranks: Array) -> Array:
    """Return the multisets of `ranks` along its last axis."""
    multisets = np.full(ranks.shape[:-1], EMPTY)
    for rank in np.moveaxis(ranks, -1, 0):
        multisets = ADD_RANK[multisets, rank]
    return multisets


@compile_no_alloc
def _fill_observation(
    automaton: PileAutomaton,
    state: PeggingState,
    hand: int,
    seen_counts: Array,
    pile_ranks: Array,
    observation: Array,
) -> None:
    for rank in range(RANK_COUNT):
        observation[rank], observation[_SEEN_OFFSET + rank] = MULTIPLICITY[hand, rank], seen_counts[rank]
    for depth in range(min(len(pile_ranks), _PILE_DEPTH)):
        observation[_PILE_OFFSET + depth * RANK_COUNT + pile_ranks[-1 - depth]] = INPUT_SCALE
    observation[_COUNT_OFFSET + automaton.running_count[state.pile]] = INPUT_SCALE
    observation[_HAND_SIZE_OFFSET + state.hand_sizes[1 - state.turn]] = INPUT_SCALE


@compile_uncached
def _simulate_episodes(
    automaton: PileAutomaton, keeps: Array, initial_seen_counts: Array, priorities: Array
) -> Array:
    """Return transitions `[episode, decision]`, each playing the legal rank highest in `priorities`."""
    transitions: Array = np.zeros(priorities.shape[:2], _TRANSITION)
    pile_ranks = np.zeros(8, np.int64)
    for episode, episode_priorities in enumerate(priorities):
        hands, seen_counts = keeps[episode].copy(), initial_seen_counts[episode].copy()
        state, pile_size = create_initial_state((MAX_NEEDED, MAX_NEEDED)), 0
        decision_states: list[PeggingState] = []
        while not is_pegging_over(state):
            hand = hands[state.turn]
            legal_count, best_index = count_legal_ranks(automaton, state, hand), 0
            if legal_count > 1:
                transition = transitions[episode, len(decision_states)]
                rank_priorities, observation = (
                    episode_priorities[len(decision_states)],
                    transition["observation"],
                )
                _fill_observation(
                    automaton, state, hand, seen_counts[state.turn], pile_ranks[:pile_size], observation
                )
                fill_features(automaton, state, hand, transition["features"])
                ranks = DISTINCT_RANKS[hand]
                for index in range(legal_count):
                    if rank_priorities[ranks[index]] > rank_priorities[ranks[best_index]]:
                        best_index = index
                transition["hand"], transition["rank"] = hand, ranks[best_index]
                decision_states.append(state)
            action, hands[state.turn] = get_action(hand, best_index, legal_count)
            if action != GO:
                pile_ranks[pile_size], pile_size = action, pile_size + 1
                seen_counts[1 - state.turn, action] += 1
            state = apply_action(automaton, state, action)
            pile_size *= state.pile != EMPTY_PILE
        for decision, decision_state in enumerate(decision_states):
            role, opponent_role = decision_state.turn, 1 - decision_state.turn
            pegged = decision_state.points_needed[role] - state.points_needed[role]
            conceded = decision_state.points_needed[opponent_role] - state.points_needed[opponent_role]
            transitions[episode, decision]["return"] = pegged - conceded
    return transitions
