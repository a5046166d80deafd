import pytest

from fifteentwo.rules import Card, EventKind, Options, Phase, parse_cards
from fifteentwo.rules.pegging import (
    Transition,
    advance_pile,
    compute_min_pips,
    derive_history,
    get_playable_cards,
    resolve_turn,
    split_counts,
)
from tests.rules.factories import iter_game_states

PLAY_KINDS = (EventKind.PLAY, EventKind.GO, EventKind.LAST, EventKind.RESTART)


def iter_play_states(seat_count):
    """Yield each unfinished state, of some seeded games, whose current hand has a played card."""
    for seed in range(6):
        for game in iter_game_states(seed, Options(seat_count)):
            if game.hands and game.hand.plays and not game.outcome:
                yield game


def derive_game_history(game):
    next_seat = game.waiting[0] if game.phase is Phase.PLAY else None
    return derive_history(game.hand.plays, game.options.seats, pile=game.hand.pile, next_seat=next_seat)


def summarize_event(event):
    return event.kind, None if event.kind is EventKind.RESTART else event.seat, event.points


@pytest.mark.parametrize(
    ("held", "pile", "said_go", "expected"),
    [
        (["2C", "3C"], "KH QH", (), Transition((), 0, False, 1)),
        (["2C", "9C"], "KH QH 5H", (), Transition((1,), 0, False, 0)),
        (["2C", "9C"], "KH QH 5H", (1,), Transition((), 0, False, 0)),
        (["2C", ""], "KH QH 5H", (), Transition((), 0, False, 0)),
        (["8C", "9C"], "KH QH 5H", (), Transition((1,), 1, True, 1)),
        (["8C", "9C"], "KH QH 5H 6H", (), Transition((), 0, True, 1)),
        (["", ""], "KH", (), Transition((), 1, True, None)),
        (["", ""], "KH QH 5H 6H", (), Transition((), 0, True, None)),
        (["8C", "", "9C", "TC"], "KH QH 5H", (), Transition((2, 3), 1, True, 2)),
    ],
)
def test_resolve_turn_cases(held, pile, said_go, expected):
    assert resolve_turn(0, [parse_cards(text) for text in held], parse_cards(pile), said_go) == expected


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_derive_history_matches_game_events(seat_count):
    for game in iter_play_states(seat_count):
        hand_index = len(game.hands) - 1
        expected = [event for event in game.events if event.hand == hand_index and event.kind in PLAY_KINDS]
        assert [*map(summarize_event, derive_game_history(game))] == [*map(summarize_event, expected)]


def test_derive_history_without_next_seat_omits_pending_go():
    pile = parse_cards("KH QH 5H")
    plays = list(zip((0, 1, 0), pile, strict=True))
    assert derive_history(plays, 2, pile=pile)[-1] == (EventKind.PLAY, 0, pile)
    assert derive_history(plays, 2, pile=pile, next_seat=0)[-1] == (EventKind.GO, 1, pile)


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_compute_min_pips_bounds_held_cards(seat_count):
    for game in iter_play_states(seat_count):
        min_pips = compute_min_pips(derive_game_history(game), seat_count)
        assert all(card.pips >= min_pips[seat] for seat, cards in enumerate(game.hand.held) for card in cards)


def test_compute_min_pips_after_go():
    plays = list(zip((0, 1, 0, 0), parse_cards("KH QH 5H 2H"), strict=True))
    assert compute_min_pips(derive_history(plays, 2, pile=()), 2) == [5, 7]


def test_split_counts_restarts_past_31():
    assert list(split_counts(parse_cards("KH QH JH AH 2C KC QC JC"))) == [range(4), range(4, 7), range(7, 8)]
    assert list(split_counts(())) == []


def test_advance_pile_restarts_past_31():
    pile = parse_cards("KH QH JH")
    assert advance_pile(pile, Card("AC")) == (*pile, "AC")
    assert advance_pile(pile, Card("2C")) == ("2C",)


def test_get_playable_cards_keeps_order():
    assert get_playable_cards(parse_cards("6C 7C AC"), parse_cards("KH QH 5H")) == ("6C", "AC")
