import json
from functools import reduce
from itertools import pairwise

import pytest

from fifteentwo.rules import (
    DECK,
    Card,
    CribbageError,
    Deal,
    Draw,
    EventKind,
    Game,
    IllegalMoveError,
    Move,
    Options,
    OptionsError,
    Phase,
    Resign,
    Starter,
    parse_cards,
    read_record,
    sum_pips,
    total,
)
from tests.rules.factories import (
    CASES,
    VARIANTS,
    build_sample_record,
    format_variant_id,
    iter_game_states,
    play_random_game,
    replay_record,
)


def apply_steps(game, *steps):
    return reduce(Game.apply, steps, game)


def summarize_events(game, start_index=0):
    return [(event.kind, event.seat, event.points) for event in game.events[start_index:]]


@pytest.mark.parametrize("case", CASES["games"], ids=lambda case: case["why"])
def test_game_reference_cases(case):
    game = read_record(json.dumps(case["record"])).game
    winner, skunks = game.outcome[:2] if game.outcome else (None, [0] * len(game.scores))
    assert {"scores": list(game.scores), "winner": winner, "skunks": list(skunks)} == case["result"]


def test_draw_tie_repeats_for_lowest_seats():
    game = apply_steps(Game.start(Options(3)), *map(Move.cut, (2, 0, 1)), Draw(parse_cards("3C 9D 3H")))
    assert (game.dealer, game.waiting) == (None, (0, 2))
    game = apply_steps(game, Move.cut(0), Move.cut(2), Draw(parse_cards("KC AD")))
    assert (game.dealer, game.phase) == (2, Phase.DEAL)


def test_discard_order_is_irrelevant():
    dealt = replay_record(build_sample_record({"discards": None, "starter": None, "play": None}))
    discards = Move.lay_away(0, ["QD", "KD"]), Move.lay_away(1, ["3C", "6H"])
    assert apply_steps(dealt, *discards).hand == apply_steps(dealt, *reversed(discards)).hand
    assert apply_steps(dealt, *discards).hand.crib == ("3C", "6H", "QD", "KD")


def test_play_emits_go_and_show_automatically():
    assert summarize_events(replay_record(build_sample_record()), start_index=4) == [
        *[("play", 0, 0), ("play", 1, 0), ("play", 0, 0), ("play", 1, 0), ("play", 0, 0)],
        *[("go", 1, 0), ("last", 0, 1), ("restart", None, 0)],
        *[("play", 1, 0), ("play", 0, 0), ("play", 1, 0), ("last", 1, 1)],
        *[("show", 0, 6), ("show", 1, 3), ("show", 1, 0)],
    ]


def test_play_no_pair_across_restart():
    hand = {"dealt": ["KC 9H 8S 7S 2D 3D", "QD 9C 6C 5C 2H 3H"], "discards": ["2D 3D", "2H 3H"]}
    assert replay_record(build_sample_record({**hand, "play": "KC QD 9H 9C"})).scores == (1, 0)


def test_back_pegs_hold_previous_scores():
    game = replay_record(build_sample_record(start=[10, 20]))
    assert (game.scores, game.back) == ((17, 24), (11, 21))


def test_win_emits_uncounted_showings():
    game = replay_record(build_sample_record(start=[114, 119]))
    assert summarize_events(game, -4) == [
        ("show", 0, 6),
        ("uncounted", 1, 0),
        ("uncounted", 1, 0),
        ("over", None, 0),
    ]


def test_muggins_offers_all_claims_and_awards_shortfall():
    game = replay_record(build_sample_record(muggins=True))
    assert [move.points for move in game.legal_moves(0)] == list(range(30))
    claimed = apply_steps(game, Move.claim(0, 4))
    assert summarize_events(claimed, len(game.events)) == [
        ("show", 0, 4),
        ("muggins", 1, 2),
        ("reveal", 1, 0),
    ]


@pytest.mark.parametrize("seats", [3, 4])
def test_muggins_awards_next_seat(seats):
    events = play_random_game(0, Options(seats, muggins=True)).events
    muggins_pairs = [
        (show, muggins) for show, muggins in pairwise(events) if muggins.kind is EventKind.MUGGINS
    ]
    assert muggins_pairs
    for show, muggins in muggins_pairs:
        assert (muggins.seat, muggins.points) == ((show.seat + 1) % seats, total(show.scored) - show.claim)


def test_resign_loses_without_skunk():
    for seat in (0, 1):
        outcome = apply_steps(replay_record(build_sample_record(start=[0, 100])), Resign(seat)).outcome
        assert outcome == (1 - seat, (0, 0), seat, seat)


BEFORE_DISCARD = {"discards": None, "starter": None, "play": None}


@pytest.mark.parametrize(
    ("hand", "step", "cause"),
    [
        (BEFORE_DISCARD, Move.lay_away(0, ["2C"]), "Lay away two cards, not 1"),
        (BEFORE_DISCARD, Move.lay_away(0, ["2C", "2C"]), "2♣ is given twice"),
        (BEFORE_DISCARD, Move.lay_away(0, ["2C", "KH"]), "K♥ is not in your hand"),
        (BEFORE_DISCARD, Move.play(0, "2C"), "It is time to lay away to the crib"),
        (BEFORE_DISCARD, Starter(Card("AS")), "not the time for the starter"),
        (BEFORE_DISCARD, Deal((DECK[:6], DECK[6:12])), "not the time for the deal"),
        (BEFORE_DISCARD, Resign(2), "no seat 2"),
        ({"starter": None, "play": None}, Move.cut(0, 40), "from 0 to 39"),
        ({"starter": None, "play": None}, Move.cut(0, -1), "from 0 to 39"),
        ({"starter": None, "play": None}, Move.cut(0, salt="x" * 129), "at most 128"),
        ({"play": None}, Move.play(1, "KH"), "not your turn"),
        ({"play": None}, Move.play(0, "KD"), "K♦ is not in your hand"),
        ({"play": "5S KH 4D QS"}, Move.play(0, "4H"), "4♥ would make 33"),
        ({}, Move.claim(0, 30), "from 0 to 29"),
    ],
)
def test_apply_illegal_step_names_cause(hand, step, cause):
    with pytest.raises(CribbageError, match=cause):
        replay_record(build_sample_record(hand, muggins=True)).apply(step)


def test_apply_after_win_raises():
    with pytest.raises(IllegalMoveError, match="over"):
        replay_record(build_sample_record(start=[114, 119])).apply(Resign(0))


@pytest.mark.parametrize(
    "options",
    [{"seats": 5}, {"target": 100}, {"start": (121, 0)}, {"start": (-1, 0)}, {"start": (0,)}, {"dealer": 2}],
)
def test_options_invalid_values_raise(options):
    with pytest.raises(OptionsError):
        Options(**options)


@pytest.mark.parametrize("options", VARIANTS, ids=format_variant_id)
def test_game_invariants_random_games(options):
    for seed in range(25):
        for game in iter_game_states(seed, options):
            assert bool(game.waiting) != bool(game.outcome)
            assert game.waiting == tuple(seat for seat in range(options.seats) if game.legal_moves(seat))
            assert not game.hands or sum_pips(game.hand.pile) <= 31
        assert apply_steps(Game.start(options), *game.log) == game
        assert game.scores.count(options.target) == 1
        assert game.scores[game.outcome.winner] == options.target
        assert_scores_match_events(game)
        for hand_index, hand in enumerate(game.hands[:-1]):
            assert game.hands[hand_index + 1].dealer == (hand.dealer + 1) % options.seats
            assert_all_cards_played_and_shown(game, hand_index)


def assert_scores_match_events(game):
    scores, target = list(game.options.start), game.options.target
    for event in game.events:
        if event.points:
            assert target not in scores
            side = event.seat % len(scores)
            assert event.back[side] == scores[side]
            scores[side] = min(scores[side] + event.points, target)
        assert list(event.scores) == scores


def assert_all_cards_played_and_shown(game, hand_index):
    hand, seats = game.hands[hand_index], game.options.seats
    shows = [event for event in game.events if event.hand == hand_index and event.kind is EventKind.SHOW]
    assert [(show.seat - hand.dealer - 1) % seats for show in shows] == [*range(seats), seats - 1]
    assert [(len(show.cards), show.crib) for show in shows] == [(4, False)] * seats + [(4, True)]
    assert sorted(hand.plays) == sorted((show.seat, card) for show in shows[:-1] for card in show.cards)
    assert len({hand.starter, *(card for show in shows for card in show.cards)}) == 4 * seats + 5


@pytest.mark.parametrize("options", VARIANTS, ids=format_variant_id)
def test_apply_accepts_exactly_legal_plays(options):
    def is_accepted(game, move):
        try:
            return bool(game.apply(move))
        except IllegalMoveError:
            return False

    for game in iter_game_states(0, options):
        for seat in range(options.seats) if game.phase is Phase.PLAY else ():
            moves = [Move.play(seat, card) for card in game.hand.dealt[seat]]
            assert tuple(move for move in moves if is_accepted(game, move)) == game.legal_moves(seat)
