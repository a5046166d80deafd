"""The decisions that set a game up: creating it, filling its seats, and starting its rematch."""

from collections.abc import Sequence
from dataclasses import replace

from fifteentwo.config import MAX_WAITING_ROOM_VERSIONS
from fifteentwo.engine import Level
from fifteentwo.errors import BadInputError, ConflictError, GoneError
from fifteentwo.games.commands import (
    AddOwner,
    AssignSeat,
    CheckGameLimit,
    CreateRematch,
    Decision,
    JoinGame,
    OfferRematch,
    SwapSeats,
)
from fifteentwo.games.log_entries import (
    GameCancelled,
    GameCreated,
    RematchOffered,
    RematchStarted,
    SeatAssigned,
    SeatsSwapped,
    TallyUpdated,
)
from fifteentwo.games.state import GameHeader, GameState


def create_game(
    header: GameHeader, settings: GameCreated, player_id: str, name: str, opponents: Sequence[Level | None]
) -> Decision:
    """Seat `player_id` as `name` in seat 0. Each None in `opponents` leaves a seat open for a friend."""
    computers = [SeatAssigned(seat, level=level) for seat, level in enumerate(opponents, 1) if level]
    state = GameState.create(header, settings).append(settings, SeatAssigned(0, name), *computers)
    return Decision(state, (AddOwner(player_id, 0), CheckGameLimit(player_id)))


def check_joinable(state: GameState) -> None:
    if state.is_cancelled:
        raise GoneError(f"{state.names[state.host_seat]} cancelled this invitation. Ask them for a new one.")
    if state.has_started:
        raise GoneError(
            "This invitation has already been used. If it was you who used it, go back to the browser or "
            "app where you joined. There, “Keep your seat” in the table’s menu gives you a PIN or a "
            "link for another browser."
        )


def get_first_open_seat(state: GameState) -> int:
    return [occupant.is_open for occupant in state.occupants].index(True)


def join_game(state: GameState, command: JoinGame, player_id: str) -> Decision:
    if state.find_seat(player_id) is not None:
        return Decision(state)
    check_joinable(state)
    seat = get_first_open_seat(state)
    state = state.append(SeatAssigned(seat, command.name))
    if command.win_counts:
        state = state.append(TallyUpdated(command.win_counts if seat else command.win_counts[::-1]))
    return Decision(state, (AddOwner(player_id, seat), CheckGameLimit(player_id)))


def cancel_game(state: GameState, own_seat: int) -> Decision:
    if state.is_cancelled:
        return Decision(state)
    _check_host(state, own_seat)
    return Decision(state.append(GameCancelled()))


def swap_seats(state: GameState, command: SwapSeats, own_seat: int) -> Decision:
    _check_arrangement(state, own_seat, *command)
    entry = SeatsSwapped(*command)
    return Decision(state.append(entry), (entry,))


def assign_seat(state: GameState, command: AssignSeat, own_seat: int) -> Decision:
    _check_arrangement(state, own_seat, command.seat)
    if command.seat in state.human_seats:
        raise ConflictError(f"{state.names[command.seat]} has that seat.")
    return Decision(state.append(SeatAssigned(command.seat, level=command.level)))


def _check_host(state: GameState, own_seat: int) -> None:
    if own_seat != state.host_seat:
        raise ConflictError(f"Only the host, {state.names[state.host_seat]}, can do that.")
    if state.is_cancelled:
        raise ConflictError("This game was cancelled.")
    if state.has_started:
        raise ConflictError("The game has already started.")


def _check_arrangement(state: GameState, own_seat: int, *changed_seats: int) -> None:
    _check_host(state, own_seat)
    if not all(0 <= seat < len(state.occupants) for seat in changed_seats):
        raise BadInputError(f"The seats are numbered from 0 to {len(state.occupants) - 1}.")
    if state.version >= MAX_WAITING_ROOM_VERSIONS:
        raise ConflictError("These seats have been changed too often. Start a new game.")


def offer_rematch(state: GameState, command: OfferRematch, player_id: str, now: float) -> Decision:
    seat, human_seats = state.get_seat(player_id), set(state.human_seats)
    if not state.game.outcome:
        raise ConflictError("A rematch has to wait until this game is over.")
    if state.rematch_id:
        return Decision(state)
    if vacant_seats := human_seats - state.owner_ids.keys():
        name = "One of the players" if state.has_deleted_player else state.names[min(vacant_seats)]
        raise ConflictError(f"{name} has left Fifteen Two.")
    if seat not in state.rematch_offers:
        state = state.append(RematchOffered(seat))
    if human_seats - set(state.rematch_offers):
        return Decision(state, (CheckGameLimit(player_id, added_count=1),))
    effects = CreateRematch(_build_rematch(state, command, now)), CheckGameLimit(player_id)
    return Decision(state.append(RematchStarted(command.game_id)), effects)


def _build_rematch(state: GameState, command: OfferRematch, now: float) -> GameState:
    outcome, match, options = state.game.outcome, state.match, state.game.options
    assert outcome
    if match and match.winner is not None:
        match = match._replace(score=(0,) * options.side_count)
    next_options = replace(options, dealer=outcome.next_dealer)
    settings = GameCreated(next_options, state.settings.allows_hints, match, state.host_seat)
    assignments = [
        SeatAssigned(seat, None if level else command.member_names.get(seat, name), level)
        for seat, (name, level) in enumerate(state.occupants)
    ]
    tally = command.tally or tuple(count + (side == outcome.winner) for side, count in enumerate(state.tally))
    header = GameHeader(command.game_id, command.secret, now, previous_id=state.id)
    return GameState.create(header, settings).append(settings, *assignments, TallyUpdated(tally))
