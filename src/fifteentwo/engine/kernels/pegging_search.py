"""Expectimax search of two-player pegging: a best response to the opponent model, to the end of the play.

The tree is over public states. Each node holds every particle that can reach it, so the player chooses one
action for all of them, and there is no strategy fusion. A particle below `min_weight` is not split among its
actions, but follows one, sampled in proportion to its probability. The opening lead has the widest tree, so
its search uses forward pruning: at later nodes that few particles reach, only the ranks that the player's own
search policy makes probable are expanded.
"""

from typing import NamedTuple

import numpy as np

from fifteentwo.engine.kernels import (
    PONE,
    Array,
    compile_cached,
    compile_inline,
    compile_internal,
    compile_no_alloc,
)
from fifteentwo.engine.kernels.opponent_inference import (
    CardEvidence,
    DiscardPrior,
    Particle,
    infer_particles,
    replay_history,
)
from fifteentwo.engine.kernels.opponent_policies import (
    PolicyPrior,
    build_feature_context,
    fill_action_probabilities,
)
from fifteentwo.engine.kernels.pegging_state import (
    GO,
    PeggingState,
    PileAutomaton,
    apply_action,
    count_legal_ranks,
    get_action,
    is_forced,
    play_forced_actions,
)
from fifteentwo.engine.kernels.rank_multisets import NONE, RANK_COUNT
from fifteentwo.engine.kernels.show_scoring import (
    SHOW_BINS,
    compute_crib_distribution,
    compute_utility,
    get_win_probability_after_show,
)

_MAX_PEGGED_POINTS = 19
_PRUNING_PARTICLE_COUNT = 6
"""At a node whose reach probability is at most this × `min_weight`, pruning keeps only the likeliest rank."""
_INVERSE_GOLDEN_RATIO = 0.6180339887498949
"""The step of the low-discrepancy sequence that gives each particle its uniform variate."""
_MAX_OPPONENT_TURNS = 10
"""An upper bound on the opponent's actions in one hand, including gos."""

# A node's particles form a linked list in one pool, which grows and shrinks with the depth of the search.
_POOL_ENTRY = np.dtype(
    [("hand", "i2"), ("policy", "i2"), ("next", "i4"), ("show", "f4"), ("variate", "f4"), ("weight", "f8")]
)


class PlayerState(NamedTuple):
    """The searching player's private information, and the history of the play."""

    role: int
    points_needed: tuple[int, int]
    """By role, before the opening lead."""
    hand: int
    risk_level: int
    discard: int
    """The multiset discarded."""
    show: int
    crib_nobs: int
    """1 if the discard contains nobs; otherwise 0."""
    plays: Array
    """In the format of `replay_history`."""


class SearchInput(NamedTuple):
    """Every input to the choice of one card."""

    automaton: PileAutomaton
    policy_weights: Array
    win_probabilities: Array
    discard_prior: DiscardPrior
    keep_points: Array
    """The starter's row of `show_points`."""
    risk_levels: Array
    """`[show]`: the opponent's risk level at this score."""
    policy_prior: PolicyPrior
    evidence: CardEvidence
    player: PlayerState


class Node(NamedTuple):
    state: PeggingState
    hand: int
    """The searching player's remaining ranks."""
    parent: int
    action: int
    """The action that leads from `parent` to this node."""
    reach_probability: float
    """The probability of the opponent's actions on the path from the root."""
    first_particle: int
    """The pool index of the head of the node's list."""
    pool_size: int
    """The index of the first unused pool entry."""


class PayoffTable(NamedTuple):
    role: int
    points_needed: tuple[int, int]
    """By role, at the root of the search."""
    win_probabilities: Array
    """`[own points pegged, opponent's points pegged and shown]`: the win probability of `role`."""


@compile_internal
def _build_payoff_table(
    win_probabilities: Array,
    role: int,
    points_needed: tuple[int, int],
    show: int,
    crib_nobs: int,
    crib_distribution: Array,
) -> PayoffTable:
    """Average the win probability of `role`, whose hand scores `show`, over `crib_distribution`."""
    payoffs = np.zeros((_MAX_PEGGED_POINTS + 1, _MAX_PEGGED_POINTS + SHOW_BINS + 4), np.float32)
    for crib_points in range(SHOW_BINS):
        if crib_distribution[crib_points] > 1e-6:
            for pegged in range(payoffs.shape[0]):
                for conceded in range(payoffs.shape[1]):
                    pone, dealer = (pegged + show, conceded) if role == PONE else (conceded, pegged + show)
                    dealer_win = get_win_probability_after_show(
                        win_probabilities,
                        points_needed[0] - pone,
                        points_needed[1] - dealer - crib_points - crib_nobs,
                    )
                    payoffs[pegged, conceded] += crib_distribution[crib_points] * (
                        1 - dealer_win if role == PONE else dealer_win
                    )
    return PayoffTable(role, points_needed, payoffs)


@compile_no_alloc
def _evaluate_leaf(
    automaton: PileAutomaton,
    payoffs: PayoffTable,
    state: PeggingState,
    own_hand: int,
    opponent_hand: int,
    opponent_show: float,
) -> tuple[float, int]:
    """Return the utility of the forced `state`, and the net points pegged since the root."""
    role, opponent_role = payoffs.role, 1 - payoffs.role
    points_needed = (
        play_forced_actions(automaton, state, own_hand, opponent_hand)
        if role == PONE
        else play_forced_actions(automaton, state, opponent_hand, own_hand)
    )
    pegged = payoffs.points_needed[role] - points_needed[role]
    conceded = payoffs.points_needed[opponent_role] - points_needed[opponent_role]
    if points_needed[role] <= 0:
        return 1.0, pegged - conceded
    win = 0.0
    if points_needed[opponent_role] > 0:
        row, column = min(pegged, _MAX_PEGGED_POINTS), min(conceded, _MAX_PEGGED_POINTS) + int(opponent_show)
        win = payoffs.win_probabilities[row, column]
        win += (opponent_show - int(opponent_show)) * (payoffs.win_probabilities[row, column + 1] - win)
    return compute_utility(win, pegged - conceded), pegged - conceded


@compile_no_alloc
def _store_particle(pool: Array, index: int, particle: Particle, variate: float, next_index: int) -> None:
    entry = pool[index]
    entry["hand"], entry["policy"], entry["show"], entry["weight"] = particle
    entry["variate"], entry["next"] = variate, next_index


@compile_internal
def _resample_particles(particles: list[Particle], min_weight: float, pool: Array) -> int:
    """Normalize `particles` into `pool`, systematically resampling those below `min_weight`.

    Return the number written. The last entry is the head of the list.
    """
    total_weight = 0.0
    for particle in particles:
        total_weight += particle.weight
    pool_size, residual = 0, min_weight / 2
    for hand, policy, show, weight in particles:
        weight /= total_weight
        if weight < min_weight:
            residual += weight
            if residual < min_weight:
                continue
            residual, weight = residual - min_weight, min_weight
        variate = pool_size * _INVERSE_GOLDEN_RATIO % 1
        _store_particle(pool, pool_size, Particle(hand, policy, show, weight), variate, pool_size - 1)
        pool_size += 1
    stored_weight = 0.0
    for index in range(pool_size):
        stored_weight += pool[index]["weight"]
    for index in range(pool_size):
        pool[index]["weight"] /= stored_weight
    return pool_size


@compile_no_alloc
def _merge_unlikely_actions(
    probabilities: Array, legal_count: int, min_probability: float, variate: float
) -> float:
    """Move the mass of all `probabilities` below `min_probability` to one of them, sampled by `variate`.

    Return `variate` rescaled within the sampled interval, so that it is uniform again.
    """
    unlikely_mass = 0.0
    for index in range(legal_count):
        if probabilities[index] < min_probability:
            unlikely_mass += probabilities[index]
    offset = variate * unlikely_mass
    for index in range(legal_count):
        if probabilities[index] < min_probability:
            probability, probabilities[index] = probabilities[index], 0.0
            if 0 <= offset < probability:
                probabilities[index], variate = unlikely_mass, min(offset / probability, 0.999)
            offset -= probability
    return variate


@compile_no_alloc
def _expand_chance_node(
    automaton: PileAutomaton,
    policy_weights: Array,
    payoffs: PayoffTable,
    node: Node,
    min_weight: float,
    pool: Array,
    probabilities: Array,
    list_heads: Array,
    list_weights: Array,
) -> tuple[int, float, float]:
    """Split the particles of `node`, an opponent's turn, by action into `list_heads` and `list_weights`.

    A particle that reaches a forced state is evaluated instead. Return the new pool size, and the weighted
    utility and net points of those evaluations. `probabilities` is a scratch buffer.
    """
    pool_size, utility, points, pool_index = node.pool_size, 0.0, 0.0, node.first_particle
    context = build_feature_context(automaton, node.state)
    for action in range(GO + 1):
        list_heads[action], list_weights[action] = NONE, 0.0
    while pool_index != NONE:
        entry = pool[pool_index]
        hand, policy = entry["hand"] + 0, entry["policy"] + 0
        show, variate = entry["show"] + 0.0, entry["variate"] + 0.0
        legal_count = fill_action_probabilities(
            automaton, policy_weights, policy, context, hand, probabilities
        )
        if legal_count > 1:
            variate = _merge_unlikely_actions(
                probabilities, legal_count, min_weight / entry["weight"], variate
            )
        for index in range(max(legal_count, 1)):
            weight = entry["weight"] * probabilities[index]
            if weight:
                action, remaining_hand = get_action(hand, index, legal_count)
                state = apply_action(automaton, node.state, action)
                if is_forced(state):
                    leaf_utility, leaf_points = _evaluate_leaf(
                        automaton, payoffs, state, node.hand, remaining_hand, show
                    )
                    utility, points = utility + weight * leaf_utility, points + weight * leaf_points
                else:
                    particle = Particle(remaining_hand, policy, show, weight)
                    _store_particle(pool, pool_size, particle, variate, list_heads[action])
                    list_heads[action], list_weights[action] = pool_size, list_weights[action] + weight
                    pool_size += 1
        pool_index = entry["next"]
    return pool_size, utility, points


@compile_no_alloc
def _evaluate_forced_node(
    automaton: PileAutomaton, payoffs: PayoffTable, node: Node, pool: Array
) -> tuple[float, float]:
    """Return the weighted sums of `_evaluate_leaf` over the particles of `node`."""
    utility, points, pool_index = 0.0, 0.0, node.first_particle
    while pool_index != NONE:
        entry = pool[pool_index]
        leaf_utility, leaf_points = _evaluate_leaf(
            automaton, payoffs, node.state, node.hand, entry["hand"] + 0, entry["show"] + 0.0
        )
        utility, points = utility + entry["weight"] * leaf_utility, points + entry["weight"] * leaf_points
        pool_index = entry["next"]
    return utility, points


@compile_internal
def _run_expectimax(
    automaton: PileAutomaton,
    policy_weights: Array,
    payoffs: PayoffTable,
    root_state: PeggingState,
    player: PlayerState,
    particles: list[Particle],
    resolution: int,
    should_prune: bool,
) -> tuple[list[Node], list[tuple[float, float]]]:
    """Return the nodes in preorder, and each one's (utility, net points) times its reach probability.

    The minimum particle weight is 1 / `resolution`.
    """
    min_weight, probabilities = 1 / resolution, np.zeros(4)
    list_heads, list_weights = np.zeros(GO + 1, np.int64), np.zeros(GO + 1)
    # A turn adds at most `resolution` particles of `min_weight` or more to the existing ones.
    pool = np.empty(_MAX_OPPONENT_TURNS * (len(particles) + 4 * resolution), _POOL_ENTRY)
    pool_size = _resample_particles(particles, min_weight, pool)
    stack = [Node(root_state, player.hand, NONE, GO, 1.0, pool_size - 1, pool_size)]
    nodes: list[Node] = []
    values = []
    while stack:
        node, node_index = stack.pop(), len(nodes)
        state, hand, reach = node.state, node.hand, node.reach_probability
        if is_forced(state):
            utility, points = _evaluate_forced_node(automaton, payoffs, node, pool)
        elif state.turn == payoffs.role:
            utility, points, min_probability = -1.0, 0.0, 0.0
            legal_count = count_legal_ranks(automaton, state, hand)
            if should_prune and node_index:
                context = build_feature_context(automaton, state)
                for index in range(
                    fill_action_probabilities(
                        automaton, policy_weights, player.risk_level, context, hand, probabilities
                    )
                ):
                    pruning_ratio = min(_PRUNING_PARTICLE_COUNT * min_weight / reach, 1.0)
                    min_probability = max(min_probability, probabilities[index] * pruning_ratio)
            for index in range(max(legal_count, 1)):
                if not min_probability or probabilities[index] >= min_probability:
                    action, next_hand = get_action(hand, index, legal_count)
                    next_state, head = apply_action(automaton, state, action), node.first_particle
                    stack.append(Node(next_state, next_hand, node_index, action, reach, head, node.pool_size))
        else:
            pool_size, utility, points = _expand_chance_node(
                automaton,
                policy_weights,
                payoffs,
                node,
                min_weight,
                pool,
                probabilities,
                list_heads,
                list_weights,
            )
            for action in range(GO + 1):
                if list_heads[action] != NONE:
                    next_state, head = apply_action(automaton, state, action), list_heads[action]
                    stack.append(
                        Node(next_state, hand, node_index, action, list_weights[action], head, pool_size)
                    )
        nodes.append(node)
        values.append((utility, points))
    for node_index in range(len(nodes) - 1, 0, -1):
        parent = nodes[node_index].parent
        child_value, parent_value = values[node_index], values[parent]
        if nodes[parent].state.turn != payoffs.role:
            values[parent] = (parent_value[0] + child_value[0], parent_value[1] + child_value[1])
        elif child_value[0] > parent_value[0]:
            values[parent] = child_value
    return nodes, values


@compile_inline
def search_tree(
    search_input: SearchInput, resolution: int, should_prune: bool
) -> tuple[list[Node], list[tuple[float, float]]]:
    """Infer the particles from the history in `search_input`, and return the result of `_run_expectimax`."""
    automaton, weights, win_probabilities, prior, keep_points, risk_levels, policy_prior, evidence, player = (
        search_input
    )
    state, observations = replay_history(automaton, player.role, player.points_needed, player.plays)
    particles, discard_weights = infer_particles(
        automaton, weights, prior, evidence, keep_points, risk_levels, policy_prior, observations
    )
    crib_distribution = compute_crib_distribution(
        keep_points, player.discard, discard_weights, evidence.unseen_counts, NONE, evidence.nobs_probability
    )
    payoffs = _build_payoff_table(
        win_probabilities, player.role, state.points_needed, player.show, player.crib_nobs, crib_distribution
    )
    return _run_expectimax(automaton, weights, payoffs, state, player, particles, resolution, should_prune)


@compile_cached
def evaluate_plays(search_input: SearchInput, resolution: int, should_prune: bool) -> Array:
    """Return `[rank]`: the utility, and the net points to the end of the play, of each legal rank."""
    nodes, values = search_tree(search_input, resolution, should_prune)
    rank_values = np.zeros((RANK_COUNT, 2))
    for node_index, node in enumerate(nodes):
        if node.parent == 0:
            rank_values[node.action, 0], rank_values[node.action, 1] = values[node_index]
    return rank_values
