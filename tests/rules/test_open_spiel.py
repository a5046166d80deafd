"""Differential tests of random games against Google DeepMind's OpenSpiel."""

import random
import sys

import pytest

from fifteentwo.rules import Card, Deal, EventKind, Game, Move, Options, Phase, Starter

if sys.platform == "win32":
    pytest.skip("OpenSpiel is not built for Windows.", allow_module_level=True)

import pyspiel


def get_action_cards(reference, action):
    """Return the cards of `action`, whose text is like "Deal 4C", "Choose AD AH" or "Pass"."""
    return tuple(sorted(map(Card, reference.action_to_string(action).split()[1:])))


def apply_random_action(reference, rng):
    action = rng.choice(reference.legal_actions())
    cards = get_action_cards(reference, action)
    reference.apply_action(action)
    return cards


def apply_forced_passes(reference):
    while reference.is_player_node() and reference.action_to_string(reference.legal_actions()[0]) == "Pass":
        reference.apply_action(reference.legal_actions()[0])


def play_hand(game, reference, rng):
    """Play one hand in `game` and `reference`, asserting that their turns and legal moves are equal."""
    options = game.options
    dealt = tuple(
        sum((apply_random_action(reference, rng) for _ in range(options.deal_size)), ())
        for _ in range(options.seats)
    )
    game = game.apply(Deal(dealt, apply_random_action(reference, rng) if options.seats == 3 else ()))
    while game.phase is not Phase.DEAL and not game.outcome and not reference.is_terminal():
        if game.phase is Phase.CUT:
            game = game.apply(Move.cut(game.waiting[0])).apply(Starter(*apply_random_action(reference, rng)))
            continue
        seat = reference.current_player()
        legal = {move.cards: move for move in game.legal_moves(seat)}
        assert set(legal) == {get_action_cards(reference, action) for action in reference.legal_actions()}
        game = game.apply(legal[apply_random_action(reference, rng)])
        apply_forced_passes(reference)
    return game


def compute_crib_flush_error(show):
    """Return the excess points for the crib in `show`: OpenSpiel 2.0.2 scores a four-card flush there."""
    suits = {card.suit for card in show.cards}
    return 4 * (len(suits) == 1 and show.starter.suit not in suits)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_game_matches_open_spiel(seats):
    rng, options, hand_count = random.Random(seats), Options(seats, dealer=0), 0
    for _ in range(100):
        reference = pyspiel.load_game("cribbage", {"players": seats}).new_initial_state()
        game, excess_points = Game.start(options), [0] * options.side_count
        for seat in range(seats):
            game = game.apply(Move.cut(seat))
        while not (game := play_hand(game, reference, rng)).outcome and not reference.is_terminal():
            crib = game.events[-1]
            assert (crib.kind, crib.crib) == (EventKind.SHOW, True)
            excess_points[options.get_side(crib.seat)] += compute_crib_flush_error(crib)
            expected = [
                game.scores[side] + excess_points[side] for side in map(options.get_side, range(seats))
            ]
            assert reference.returns() == expected
            hand_count += 1
    assert hand_count > 600
