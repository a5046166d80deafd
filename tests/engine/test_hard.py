"""Positions with a known best move, and invariants of Hard's evaluations."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from fifteentwo import engine
from fifteentwo.engine import Level, choose, two_player
from fifteentwo.engine.evaluation import get_legal_cards, list_splits
from fifteentwo.engine.tables import load_tables
from fifteentwo.rules import DECK, IllegalMoveError, Options, Phase, View, count_hand, peg, total
from tests.engine.view_factory import build_discard_view, build_play_view, format_ranks, iterate_turns


def choose_keep(view):
    discard = choose(view, Level.HARD)
    return tuple(card for card in sorted(view.hand) if card not in discard)


def rank_moves(view):
    return engine.rank_throws(view) if view.phase is Phase.DISCARD else engine.rank_plays(view)


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_rank_plays_at_120_prefers_pair(seat_count):
    scores, discard = (120, 118, 118)[: Options(seat_count).side_count], "2D 7C" if seat_count == 2 else "2D"
    view = build_play_view("4C 9D KH QS", discard, "8S", "4H", scores=scores, seat_count=seat_count)
    best = engine.rank_plays(view)[0]
    assert best.card == "4C"
    assert best.win > 0.999 if seat_count == 2 else best.win is None


def test_choose_at_120_plays_any_scoring_card():
    case_count = 0
    for seed in range(60):
        for _, view in iterate_turns(seed, start=(120, 120)):
            if scoring_cards := [
                card for card in get_legal_cards(view) if view.starter and peg((*view.pile, card))
            ]:
                assert choose(view, Level.HARD)[0] in scoring_cards
                case_count += 1
    assert case_count > 30


def test_choose_pone_needing_four_keeps_guaranteed_points():
    def compute_min_show(keep, view):
        return min(total(count_hand(keep, starter)) for starter in DECK if starter not in view.hand)

    rng, changed_count = Random(4), 0
    for _ in range(200):
        cards = " ".join(rng.sample(DECK, 6))
        view = build_discard_view(cards, is_dealer=False, scores=(117, 90))
        if max(compute_min_show(keep, view) for keep, _ in list_splits(view)) >= 4:
            assert compute_min_show(choose_keep(view), view) >= 4, cards
            changed_count += (
                compute_min_show(choose_keep(build_discard_view(cards, is_dealer=False)), view) < 4
            )
    assert changed_count > 3


def test_choose_dealer_needing_two_keeps_pegging_cards():
    """At 117 the pone will almost surely count out first, so the dealer's show has no value."""
    view = build_discard_view("AC 3D 6H TS JS QS", is_dealer=True)
    assert set("TJQ") <= set(format_ranks(choose_keep(view)))
    assert set("A36") <= set(format_ranks(choose_keep(replace(view, scores=(119, 117)))))


def test_choose_discards_fives_only_to_own_crib():
    assert format_ranks(choose(build_discard_view("5C 5D 7H 8S 8C 9D", is_dealer=True), Level.HARD)) == "55"
    assert "5" not in format_ranks(
        choose(build_discard_view("5C 2D 7H 8S 9C KD", is_dealer=False), Level.HARD)
    )


@pytest.mark.parametrize("scores", [(0, 0), (100, 5), (5, 100)])
def test_choose_in_decided_game_maximizes_points(scores):
    discard_view = build_discard_view("4C 5D 5H 6S 9C KD", is_dealer=False, scores=scores)
    assert format_ranks(choose_keep(discard_view)) == "4556"
    assert choose(build_play_view("5C 6D 7H 8S", "7D 7C", "3S", "KH", scores=scores), Level.HARD) == ("5C",)
    assert choose(build_play_view("5C 4D KH QS", "7D 7C", "8S", scores=scores), Level.HARD) != ("5C",)


def test_choose_discards_five_to_partner_but_not_opponent():
    view = build_discard_view("5C 2D 3H 4S 9C", is_dealer=False, seat_count=4)
    assert format_ranks(choose(view, Level.HARD)) == "9"
    assert format_ranks(choose(replace(view, dealer=2), Level.HARD)) == "5"


@pytest.mark.parametrize("seat_count", [3, 4])
def test_rank_throws_multiplayer_endgame_keeps_pegging_cards(seat_count):
    """The seat on the dealer's left will count out, so the dealer's keep has only pegging value."""
    cards, side_count = "AC 3D TS JS QS", Options(seat_count).side_count
    opening, endgame = (
        engine.rank_throws(
            build_discard_view(cards, is_dealer=True, scores=scores[:side_count], seat_count=seat_count)
        )
        for scores in ((0, 0, 0), (118, 116, 116))
    )
    assert format_ranks(opening[0].cards) in "A3"
    assert format_ranks(endgame[0].cards) in "TJQ"


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_evaluations_depend_on_points_needed_not_target(seat_count):
    for _, view in iterate_turns(1, seat_count, start=(70,) * Options(seat_count).side_count):
        scores = tuple(score - 60 for score in view.scores)
        assert rank_moves(replace(view, options=Options(seat_count, 61), scores=scores)) == rank_moves(view)
    assert engine.get_win_probability(Options(target=61), (9, 30), 0, 1) == (
        engine.get_win_probability(Options(), (69, 90), 0, 1)
    )


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_choose_is_invariant_to_hidden_cards(seat_count):
    rng = Random(seat_count)
    for game, view in iterate_turns(2, seat_count, start=(85,) * Options(seat_count).side_count):
        seen = {*view.hand, *view.discarded, view.starter, *(card for _, card in view.plays)}
        unseen = [card for card in DECK if card not in seen]
        permutation = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
        permuted_fields = {
            name: tuple(
                tuple(permutation.get(card, card) for card in cards) for cards in getattr(game.hand, name)
            )
            for name in ("dealt", "held", "discards")
        }
        hand = game.hand._replace(
            **permuted_fields, to_crib=tuple(permutation[card] for card in game.hand.to_crib)
        )
        permuted_view = View.of(game._replace(hands=(*game.hands[:-1], hand)), view.seat)
        for level in Level:
            assert choose(permuted_view, level) == choose(view, level)


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_rankings_are_legal_and_independent_of_order_and_thread(seat_count):
    views = [view for _, view in iterate_turns(3, seat_count, start=(70,) * Options(seat_count).side_count)]
    rankings = [rank_moves(view) for view in views]
    with ThreadPoolExecutor(4) as executor:
        reordered_views = [replace(view, hand=view.hand[::-1]) for view in reversed(views)]
        assert list(executor.map(rank_moves, reordered_views)) == rankings[::-1]
    for view, ranking in zip(views, rankings, strict=True):
        moves = [entry.cards if view.phase is Phase.DISCARD else (entry.card,) for entry in ranking]
        assert sorted(moves) == sorted(tuple(sorted(move.cards)) for move in view.legal)
        assert choose(view, Level.HARD) == moves[0]
        assert all(0 <= entry.win <= 1 if seat_count == 2 else entry.win is None for entry in ranking)


@pytest.mark.parametrize("start", [(0, 0), (100, 104)])
def test_calibration_preserves_order_and_never_widens_range(start):
    narrowed_count = 0
    for _, view in iterate_turns(4, start=start):
        if view.phase is Phase.PLAY:
            calibrated, raw = engine.rank_plays(view), two_player.rank_plays(load_tables(), view)
            assert [play.card for play in calibrated] == [play.card for play in raw]
            assert [play.win for play in calibrated] == sorted(
                (play.win for play in calibrated), reverse=True
            )
            calibrated_range, raw_range = (plays[0].win - plays[-1].win for plays in (calibrated, raw))
            assert 0 <= calibrated_range <= raw_range
            narrowed_count += calibrated_range < 0.9 * raw_range
    assert narrowed_count


def test_engine_view_without_legal_move_raises():
    with pytest.raises(IllegalMoveError, match="6 cards"):
        engine.rank_throws(build_discard_view("5C 5D 7H", is_dealer=True))
    view = build_play_view("9C 9D KH", "2D 7C", "8S", "KS QS JS")
    assert not get_legal_cards(view)
    with pytest.raises(IllegalMoveError, match="no card"):
        choose(view, Level.HARD)
