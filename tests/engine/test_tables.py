"""`tables.npz` is consistent with the rules and the code. On a failure, run `fifteentwo build-tables`."""

from random import Random
from statistics import fmean

import numpy as np
import pytest

from fifteentwo import engine
from fifteentwo.engine import tables
from fifteentwo.engine.arena import BUILT_IN_PLAYERS, play_game
from fifteentwo.engine.kernels import DEALER, PONE
from fifteentwo.engine.kernels.opponent_inference import PROBABILITY_SCALE
from fifteentwo.engine.kernels.opponent_policies import FEATURE_COUNT, RISK_LEVEL_COUNT
from fifteentwo.engine.kernels.pegging_state import EMPTY_PILE
from fifteentwo.engine.kernels.rank_multisets import FIRST_DISCARD, NONE, to_multiset
from fifteentwo.engine.tables import load_tables
from fifteentwo.engine.training.scoring_tables import build_show_points
from fifteentwo.rules import DECK, Options, Phase, View, peg, sum_pips, total
from fifteentwo.rules.scoring import is_playable


def test_show_points_match_rules():
    assert np.array_equal(load_tables().show_points, build_show_points())


@pytest.mark.parametrize("rank_count", [4, 7, 13])
def test_pile_automaton_matches_rules(rank_count):
    """A small `rank_count` produces long piles, with many runs and pairs."""
    automaton, rng = load_tables().automaton, Random(rank_count)
    for _ in range(1500):
        pile, state = (), EMPTY_PILE
        for card in rng.sample(DECK[: 4 * rank_count], 14):
            if not is_playable(card, pile):
                assert automaton.next_pile[state, card.rank - 1] == NONE
                break
            pile = (*pile, card)
            assert automaton.points[state, card.rank - 1] == total(peg(pile))
            state = automaton.next_pile[state, card.rank - 1]
            assert automaton.running_count[state] == sum_pips(pile) % 31
            if state == EMPTY_PILE:
                break


def test_policy_values_match_feature_count():
    assert load_tables().arrays["search_policy_values"].shape == (RISK_LEVEL_COUNT, FEATURE_COUNT)
    assert load_tables().arrays["self_play_policy_values"].shape == (FEATURE_COUNT,)


@pytest.mark.parametrize("role", [PONE, DEALER])
def test_opening_discard_prior_predicts_hard(role):
    rng, prior, probabilities = Random(role), load_tables().get_discard_prior(role, (121, 121)), []
    for _ in range(200):
        view = View(Options(), role, DEALER, Phase.DISCARD, (0, 0), tuple(rng.sample(DECK, 6)))
        cards = engine.choose(view, engine.Level.HARD)
        keep, discard = to_multiset(set(view.hand) - set(cards)), to_multiset(cards) - FIRST_DISCARD
        probabilities.append(prior.split_probabilities[keep, discard] / PROBABILITY_SCALE[discard])
    assert fmean(probabilities) > 0.65


def test_win_probability_of_first_dealer_is_56_percent():
    assert engine.get_win_probability(Options(), (0, 0), 0, 0) == pytest.approx(0.56, abs=0.01)


def test_win_probabilities_are_monotonic_within_noise():
    probabilities = load_tables().win_probabilities[1:, 1:]
    assert np.diff(probabilities, axis=0).min() > -0.01
    assert np.diff(probabilities, axis=1).max() < 0.01


@pytest.mark.parametrize("scores", [(112, 115), (118, 119)])
def test_win_probability_matches_self_play(scores):
    options, players = Options(start=scores, dealer=0), [BUILT_IN_PLAYERS["hard"]] * 2
    win_rate = fmean(play_game(options, str(seed), players).outcome.winner == 0 for seed in range(300))
    assert win_rate == pytest.approx(engine.get_win_probability(options, scores, 0, 0), abs=0.08)


def test_save_round_trips_and_is_reproducible(tmp_path):
    arrays = {"win_probabilities": load_tables().win_probabilities}
    for name, zero in ("positive", 0.0), ("negative", -0.0):
        tables.save_arrays(arrays | {"zero": np.array([zero])}, tmp_path / name)
    assert (tmp_path / "positive").read_bytes() == (tmp_path / "negative").read_bytes()
    with np.load(tmp_path / "positive") as saved:
        assert np.array_equal(saved["win_probabilities"], arrays["win_probabilities"])
