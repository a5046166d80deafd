"""Deciding each command: check it against the state, and return the log entries and effects that follow."""

from fifteentwo.config import MAX_CHAT_ENTRIES
from fifteentwo.engine import Level
from fifteentwo.errors import ConflictError
from fifteentwo.games import commands, setup
from fifteentwo.games.commands import Command, Decision, EraseSeat, RecordDeparture
from fifteentwo.games.log_entries import (
    ChatMessageSent,
    GameCancelled,
    HintTaken,
    SeatAnonymized,
    SeatAssigned,
)
from fifteentwo.games.state import GameState
from fifteentwo.rules import Move, Resign

TAKEOVER_LEVEL = Level.NORMAL
"""Plays on for a person who leaves, so that leaving neither helps nor ruins their partner."""


def handle_command(state: GameState, command: Command, player_id: str | None, now: float) -> Decision:
    """Decide `command`, sent by `player_id` (None for the server) at Unix time `now`.

    Raises `ServiceError` or `CribbageError` to reject it. It is called again after a write conflict.
    """
    match command:
        case commands.MakeMove(turn, move):
            return Decision(_make_move(state, turn, move._replace(seat=state.get_seat(player_id))))
        case commands.ResumeComputer():
            return Decision(state)
        case commands.SendChatMessage(text):
            return Decision(_send_chat_message(state, state.get_seat(player_id), text))
        case commands.RecordHint(turn):
            return Decision(_record_hint(state, state.get_seat(player_id), turn))
        case commands.LeaveGame():
            return _leave_game(state, state.get_seat(player_id))
        case commands.RedactPlayer(departed_seat):
            return _redact_player(state, player_id, departed_seat)
        case commands.JoinGame():
            assert player_id
            return setup.join_game(state, command, player_id)
        case commands.CancelGame():
            return setup.cancel_game(state, state.get_seat(player_id))
        case commands.SwapSeats():
            return setup.swap_seats(state, command, state.get_seat(player_id))
        case commands.AssignSeat():
            return setup.assign_seat(state, command, state.get_seat(player_id))
        case commands.OfferRematch():
            assert player_id
            return setup.offer_rematch(state, command, player_id, now)


def check_started(state: GameState) -> None:
    if not state.has_started:
        raise ConflictError("This game was cancelled." if state.is_cancelled else "A seat is still open.")


def _make_move(state: GameState, turn: int, move: Move) -> GameState:
    expected_turn = state.game.move_counts[move.seat]
    if turn < expected_turn:
        earlier_move = [step for step in state.game.log if isinstance(step, Move) and step.seat == move.seat][
            turn
        ]
        # A page takes success as proof that its salt was used, so a different salt is a different move.
        if earlier_move == move._replace(salt=move.salt or earlier_move.salt):
            return state
        raise ConflictError("You have already made another move for that turn.")
    check_started(state)
    if turn > expected_turn:
        raise ConflictError(f"This is your turn {expected_turn}, not {turn}.")
    return state.append(move)


def _send_chat_message(state: GameState, seat: int, text: str) -> GameState:
    if len(state.chat) >= MAX_CHAT_ENTRIES:
        raise ConflictError(f"A game holds at most {MAX_CHAT_ENTRIES} messages.")
    return state.append(ChatMessageSent(seat, text))


def _record_hint(state: GameState, seat: int, turn: int) -> GameState:
    """Tell the other people, if there are any, once for each `turn`."""
    if len(state.human_seats) == 1 or (seat, turn) in state.hinted_turns:
        return state
    return state.append(HintTaken(seat))


def _leave_game(state: GameState, seat: int) -> Decision:
    if state.game.outcome and state.game.outcome.resigned == seat:
        return Decision(state)
    if state.has_ended:
        raise ConflictError("The game is already over.")
    entry = _build_leaving_entry(state, seat)
    if not isinstance(entry, SeatAssigned):
        return Decision(state.append(entry))
    if state.has_started:
        return Decision(state.append(entry), (RecordDeparture(seat),))
    # Their messages must not be attributed to the next person in this seat.
    return Decision(state.append(SeatAnonymized(seat), entry), (EraseSeat(seat),))


def _redact_player(state: GameState, player_id: str | None, departed_seat: int | None) -> Decision:
    seat = state.find_seat(player_id) if departed_seat is None else departed_seat
    if seat is None:
        return Decision(state)
    state = state.append(SeatAnonymized(seat))
    if departed_seat is None and not state.has_ended:
        state = state.append(_build_leaving_entry(state, seat))
    return Decision(state, (EraseSeat(seat),))


def _build_leaving_entry(state: GameState, seat: int) -> GameCancelled | SeatAssigned | Resign:
    if not state.has_started:
        return GameCancelled() if seat == state.host_seat else SeatAssigned(seat)
    if len(state.occupants) > 2 and len(state.human_seats) > 1:
        return SeatAssigned(seat, state.occupants[seat].name, TAKEOVER_LEVEL)
    return Resign(seat)
