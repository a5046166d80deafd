"""Noninterference: permuting the cards hidden from a seat leaves that seat's output unchanged."""

import random

import pytest

from fifteentwo.rules import DECK, Card, Game, Narrator, Phase, View, seen_by, sum_pips
from tests.rules.factories import PLAYER_NAMES, VARIANTS, format_variant_id, iter_game_states


def collect_seat_output(game, seat):
    narrator = Narrator(game.options, PLAYER_NAMES, seat)
    deal_index = max(index for index, event in enumerate(game.events) if event.kind == "deal")
    events = [seen_by(seat, event) for event in game.events[deal_index:]]
    return View.of(game, seat), events, [narrator.tell(event) for event in events]


def list_hidden_cards(game, seat):
    """Return the cards that `seat` has not seen in the current hand, computed without `View`."""
    hand = game.hand
    seen = {*hand.dealt[seat], hand.starter, *(card for _, card in hand.plays)}
    if game.phase is Phase.CLAIM and len(hand.claims) == game.options.seats:
        seen.update(hand.to_crib, *hand.discards)
    return [card for card in DECK if card not in seen]


def substitute_cards(value, substitutions):
    """Return `value`, a step or any part of one, with its cards mapped through `substitutions`."""
    if isinstance(value, Card):
        return substitutions.get(value, value)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(substitute_cards(part, substitutions) for part in value)
    return value


def shuffle_hidden_cards(game, state_before_deal, seat, rng):
    """Replay `game` from `state_before_deal` with the cards hidden from `seat` randomly permuted."""
    hidden = list_hidden_cards(game, seat)
    # A go reveals that no held card was playable, so after one the held cards must keep their pips.
    held = {card for cards in game.hand.held for card in cards}
    is_go_possible = len(game.hand.plays) > len(game.hand.pile) or sum_pips(game.hand.pile) > 21
    groups = {}
    for card in hidden:
        groups.setdefault(
            card.pips if is_go_possible and card.pips in {held_card.pips for held_card in held} else 0, []
        ).append(card)
    substitutions = {}
    for cards in groups.values():
        substitutions.update(zip(cards, rng.sample(cards, len(cards)), strict=True))
    permuted_game = state_before_deal
    for step in game.log[len(state_before_deal.log) :]:
        permuted_game = permuted_game.apply(substitute_cards(step, substitutions))
    return permuted_game


def iter_dealt_states(options, seeds):
    """Yield each unfinished state that has a hand, with the state just before that hand was dealt."""
    for seed in seeds:
        replay, state_before_deal = Game.start(options), None
        for game in iter_game_states(seed, options):
            for step in game.log[len(replay.log) :]:
                state_before_deal = replay if replay.phase is Phase.DEAL else state_before_deal
                replay = replay.apply(step)
            if game.hands and not game.outcome:
                yield game, state_before_deal


@pytest.mark.parametrize("options", VARIANTS, ids=format_variant_id)
def test_view_and_events_independent_of_hidden_cards(options):
    rng, case_count, changed_count = random.Random(0), 0, 0
    for game, state_before_deal in iter_dealt_states(options, range(2)):
        for seat in range(options.seats):
            permuted_game = shuffle_hidden_cards(game, state_before_deal, seat, rng)
            assert collect_seat_output(permuted_game, seat) == collect_seat_output(game, seat)
            case_count, changed_count = case_count + 1, changed_count + (permuted_game.hand != game.hand)
    assert changed_count > 0.9 * case_count > 100


@pytest.mark.parametrize("options", VARIANTS, ids=format_variant_id)
def test_view_and_events_omit_hidden_cards(options):
    for game, _ in iter_dealt_states(options, [2]):
        for seat in range(options.seats):
            output = repr(collect_seat_output(game, seat))
            assert not [
                card
                for card in list_hidden_cards(game, seat)
                if repr(card) in output or card.symbol in output
            ]
            assert all(repr(card) in output for card in game.hand.dealt[seat])


@pytest.mark.parametrize(
    "options", [options for options in VARIANTS if options.muggins], ids=format_variant_id
)
def test_view_under_muggins_omits_score(options):
    claims = [game for game in iter_game_states(0, options) if game.phase is Phase.CLAIM]
    assert claims
    for game in claims:
        view, events, narrations = collect_seat_output(game, game.waiting[0])
        assert len(view.legal) == 30
        assert (events[-1].kind, events[-1].points, events[-1].scored) == ("reveal", 0, ())
        assert (narrations[-1].call, narrations[-1].notes) == ("", ())
