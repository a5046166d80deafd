"""Game logic in process: no server, database or clock."""

from random import Random

import pytest
from pydantic_core import from_json, to_json

from fifteentwo.engine import Level
from fifteentwo.errors import ConflictError, GameNotFoundError, GoneError
from fifteentwo.games import commands
from fifteentwo.games.handlers import handle_command
from fifteentwo.games.log_entries import GameCreated, SeatAssigned, decode_entry, encode_entry
from fifteentwo.games.state import EndReason, GameState, Participant
from fifteentwo.games.views import ViewContext, build_public_view, build_view
from fifteentwo.rules import Move, Options, Phase
from tests.support.game_factory import create_state

NOW = 1_800_000_000.0


def create_game(seat_count=2, occupied_count=None, seed=0, **options):
    """Return a game whose seat N is held by the player with id `str(N)`."""
    seats = range(occupied_count or seat_count)
    state = create_state(GameCreated(Options(seat_count, **options)), Random(seed).randbytes(32))
    state = state.append(*(SeatAssigned(seat, f"Player {seat}") for seat in seats))
    return state._replace(participants=tuple(Participant(str(seat), seat, True) for seat in seats))


def iter_random_game(state, rng):
    while not state.has_ended:
        yield state
        seat = rng.choice(state.waiting_seats)
        command = commands.MakeMove(state.game.move_counts[seat], rng.choice(state.game.legal_moves(seat)))
        state = handle_command(state, command, str(seat), NOW).state
    yield state


@pytest.mark.parametrize("seed", range(6))
def test_stored_entries_replay_to_the_same_state(seed):
    *_, state = iter_random_game(
        create_game(2 + seed % 3, seed=seed, target=61, muggins=seed > 2), Random(seed)
    )
    replayed = GameState.create(state.header, state.settings)
    for encoded in from_json(to_json(list(map(encode_entry, state.pending_entries)))):
        replayed = replayed.apply(decode_entry(encoded))
    assert replayed == state._replace(pending_entries=(), participants=())
    assert state.end_reason is EndReason.SCORE


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_public_view_shows_no_hidden_card(seat_count):
    checked_count = 0
    for state in iter_random_game(create_game(seat_count, target=61), Random(seat_count)):
        if state.phase in (Phase.DISCARD, Phase.CUT, Phase.PLAY):
            hand = state.game.hand
            context = ViewContext(state.find_deal_number(state.last_event_number))
            text = to_json(build_public_view(state, context)).decode()
            hidden_cards = sum((*hand.held, *hand.discards), hand.to_crib)
            assert [card for card in hidden_cards if f'"{card}"' in text or card.symbol in text] == []
            assert all(
                f'"{card}"' in to_json(build_view(state, 0, context)).decode() for card in hand.held[0]
            )
            checked_count += 1
    assert checked_count > 20


def test_truncate_events_keeps_the_watched_hand():
    *_, state = iter_random_game(create_game(target=61), Random(0))
    for event_number in range(state.last_event_number + 1):
        context = ViewContext(state.find_deal_number(event_number))
        assert build_view(state.truncate_events(event_number), 0, context) == build_view(state, 0, context)
    assert state.truncate_events(state.last_event_number).truncated_event_count > 0


def test_make_move_uses_the_players_own_seat_and_is_idempotent():
    command = commands.MakeMove(0, Move.cut(0, 3))
    state = handle_command(create_game(), command, "1", NOW).state
    assert state.waiting_seats == (0,)
    assert handle_command(state, command, "1", NOW).state is state
    with pytest.raises(ConflictError):
        handle_command(state, commands.MakeMove(0, Move.cut(0, 4)), "1", NOW)
    with pytest.raises(GameNotFoundError):
        handle_command(state, command, "stranger", NOW)


def test_join_game_takes_the_first_open_seat_until_full():
    state, effects = handle_command(create_game(occupied_count=1), commands.JoinGame("Bo", (2, 1)), "bo", NOW)
    assert (state.names[1], state.tally, effects[0]) == ("Bo", (2, 1), commands.AddOwner("bo", 1))
    with pytest.raises(GoneError):
        handle_command(state, commands.JoinGame("Cy", None), "cy", NOW)


def test_leave_game_resigns_or_hands_over_the_seat():
    assert (
        handle_command(create_game(), commands.LeaveGame(), "0", NOW).state.end_reason
        is EndReason.RESIGNATION
    )
    state, effects = handle_command(create_game(3), commands.LeaveGame(), "1", NOW)
    assert (state.occupants[1].level, state.has_ended, effects) == (
        Level.NORMAL,
        False,
        (commands.RecordDeparture(1),),
    )


def test_offer_rematch_starts_the_next_game_at_the_given_time():
    state = handle_command(create_game(), commands.LeaveGame(), "0", NOW).state
    command = commands.OfferRematch("next", bytes(32), {}, None)
    state = handle_command(state, command, "0", NOW).state
    assert state.rematch_id is None
    state, (creation, _) = handle_command(state, command, "1", NOW + 5)
    assert (state.rematch_id, creation.state.header.created_at, creation.state.tally) == (
        "next",
        NOW + 5,
        (0, 1),
    )
