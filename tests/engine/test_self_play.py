"""The Q-networks and the episodes that the self-play policy is distilled from."""

from random import Random

import numpy as np
import pytest

from fifteentwo.engine.kernels.rank_multisets import RANK_COUNT, to_multiset
from fifteentwo.engine.tables import load_tables
from fifteentwo.engine.training import self_play
from fifteentwo.engine.training.q_network import INPUT_SCALE, QNetwork
from fifteentwo.rules import DECK, peg, sum_pips, total
from fifteentwo.rules.pegging import get_playable_cards, resolve_turn


def test_compute_gradients_matches_finite_differences():
    rng = np.random.default_rng(0)
    network, transitions = QNetwork(self_play.INPUT_COUNT, rng), np.zeros(20, self_play._TRANSITION)
    network.layers = [layer.astype(float) for layer in network.layers]
    for name, upper_bound in ("observation", INPUT_SCALE + 1), ("rank", RANK_COUNT), ("return", 5):
        transitions[name] = rng.integers(upper_bound, size=transitions[name].shape)

    def compute_loss():
        q_values = network.predict(transitions["observation"])[range(20), transitions["rank"]]
        return ((q_values - transitions["return"]) ** 2).sum() / 2

    for layer, gradient in zip(network.layers, network.compute_gradients(transitions), strict=True):
        initial_loss, perturbation = compute_loss(), 1e-8 * rng.normal(size=layer.shape)
        layer += perturbation
        assert compute_loss() - initial_loss == pytest.approx(np.vdot(gradient, perturbation), rel=1e-3)


def play_highest_ranks(hands):
    """Peg `hands` by the rules, highest rank first. Return (rank, count, return) for each decision."""
    pile, role, pone_lead, decisions = (), 0, 0, []
    while role is not None:
        legal_cards = get_playable_cards(hands[role], pile)
        card = max(legal_cards, key=lambda card: card.rank)
        if len({card.rank for card in legal_cards}) > 1:
            decisions.append((card.rank - 1, sum_pips(pile), role, pone_lead))
        hands[role].remove(card)
        pile = (*pile, card)
        transition = resolve_turn(role, hands, pile)
        pone_lead += (-1) ** role * (total(peg(pile)) + transition.go_points)
        role, pile = transition.next_seat, () if transition.is_count_over else pile
    return [
        (rank, count, (-1) ** role * (pone_lead - prior_lead)) for rank, count, role, prior_lead in decisions
    ]


def test_simulate_episodes_returns_match_rules():
    rng = Random(0)
    deals = [rng.sample(DECK[: rng.choice([24, 52])], 8) for _ in range(300)]
    keeps = np.array([(to_multiset(cards[:4]), to_multiset(cards[4:])) for cards in deals], np.int16)
    priorities = np.tile(np.arange(RANK_COUNT, dtype=np.float32), (len(deals), 6, 1))
    seen_counts = np.zeros((len(deals), 2, RANK_COUNT), np.int8)
    episodes = self_play._simulate_episodes(load_tables().automaton, keeps, seen_counts, priorities)
    for cards, transitions in zip(deals, episodes, strict=True):
        assert play_highest_ranks([cards[:4], cards[4:]]) == [
            (
                transition["rank"],
                transition["observation"][self_play._COUNT_OFFSET :].argmax(),
                transition["return"],
            )
            for transition in transitions
            if transition["observation"].any()
        ]


def test_train_network_one_batch_outperforms_random_policy():
    rng, tables = np.random.default_rng(0), load_tables()
    network = self_play.train_network(tables, 1, rng)
    transitions = self_play.play_episodes(tables, [], rng)
    is_held = transitions["observation"][:, :RANK_COUNT] > 0
    q_values = np.where(is_held, network.predict(transitions["observation"]), -np.inf)
    is_greedy = q_values.argmax(axis=1) == transitions["rank"]
    assert transitions["return"][is_greedy].mean() > transitions["return"][~is_greedy].mean() + 0.1
