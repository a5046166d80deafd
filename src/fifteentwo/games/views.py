"""Everything that leaves the server about a game in progress.

Cards come only from the rules' `View` and `seen_by`, which list what a seat may see.
"""

from collections.abc import Container
from typing import NamedTuple

from fifteentwo.games.event_serializer import serialize_event
from fifteentwo.games.schemas import (
    GameOptions,
    GameProgress,
    GameView,
    LegalMove,
    ListSnapshot,
    MatchStatus,
    PublicView,
    SeatInfo,
    TalkEntry,
)
from fifteentwo.games.state import GameState, SetupPhase
from fifteentwo.rules import Move, Phase, View, sum_pips

CHAT_PAGE_SIZE = 50
_CHAT_NOTES = {
    "message": "Message deleted.",
    "hint": "{name} took a hint.",
    "takeover": "{name} left. The computer plays on for them.",
}


class ViewContext(NamedTuple):
    """The inputs to a view that are not in the game's log."""

    first_event_number: int
    present_seats: Container[int] = ()
    last_seen_event: int = 0
    is_engine_loaded: bool = True
    release: str = ""


def build_public_view(state: GameState, context: ViewContext) -> PublicView:
    """For a viewer with no seat."""
    return _build_common_fields(state, View.of(state.game, 0), None, context)


def build_view(state: GameState, seat: int, context: ViewContext) -> GameView:
    rules_view, turn = View.of(state.game, seat), state.game.move_counts[seat]
    common_fields = _build_common_fields(state, rules_view, seat, context)
    count, phase = common_fields["count"], common_fields["phase"]
    return {
        **common_fields,
        "seat": seat,
        "side": state.game.options.get_side(seat),
        "hand": rules_view.hand,
        "legal": [_serialize_move(move, turn) for move in rules_view.legal] if state.has_started else [],
        "makes": {card: count + card.pips for card in rules_view.hand} if phase is Phase.PLAY else {},
        "watched": context.last_seen_event,
        "talk": serialize_chat(state),
        "invite": state.header.invite_code if phase is SetupPhase.WAITING else None,
    }


def _build_common_fields(
    state: GameState, rules_view: View, seat: int | None, context: ViewContext
) -> PublicView:
    """Only the face-up fields of `rules_view` are used, so it may be any seat's."""
    game, event_numbers = state.game, range(context.first_event_number, state.last_event_number + 1)
    return {
        **_serialize_progress(state),
        "id": state.id,
        "version": state.version,
        "seats": [
            {**info, "here": index in context.present_seats or info["level"] is not None}
            for index, info in enumerate(serialize_seats(state))
        ],
        "host": state.host_seat,
        "options": serialize_options(state),
        "match": serialize_match(state),
        "dealer": rules_view.dealer,
        "starter": rules_view.starter,
        "pile": rules_view.pile,
        "count": sum_pips(rules_view.pile),
        "pack": game.pack_size if game.phase in (Phase.OPENING, Phase.CUT) else None,
        "events": [serialize_event(state, seat, event_number) for event_number in event_numbers],
        "rematch": {"offered": state.rematch_offers, "game": state.rematch_id},
        "previous_game": state.header.previous_id,
        "tally": state.tally,
        "deals": {
            "fingerprint": state.pack.fingerprint,
            "secret": state.pack.secret.hex() if game.outcome else None,
        },
        "warming": not context.is_engine_loaded and state.waiting_computer_seat is not None,
        "release": context.release,
    }


def build_list_snapshot(state: GameState) -> ListSnapshot:
    match = state.match
    is_next_game_due = bool(state.rematch_offers or (match and match.winner is None))
    return {
        **_serialize_progress(state),
        "seats": serialize_seats(state),
        "target": state.game.options.target,
        "start": state.game.options.start,
        "events": state.last_event_number,
        "offered": state.rematch_offers,
        "more": is_next_game_due and not state.rematch_id and not state.has_deleted_player,
    }


def _serialize_progress(state: GameState) -> GameProgress:
    outcome = state.game.outcome
    return {
        "phase": state.phase,
        "scores": state.game.scores,
        "waiting": state.waiting_seats,
        "winner": outcome.winner if outcome else None,
        "skunks": outcome.skunks if outcome else (0,) * len(state.game.scores),
    }


def serialize_seats(state: GameState) -> list[SeatInfo]:
    options = state.game.options
    return [
        {
            "name": state.names[seat],
            "side": options.get_side(seat),
            "level": occupant.level,
            "open": occupant.is_open,
        }
        for seat, occupant in enumerate(state.occupants)
    ]


def serialize_options(state: GameState) -> GameOptions:
    options = state.game.options
    return {
        "target": options.target,
        "muggins": options.muggins,
        "hints": state.settings.allows_hints,
        "start": options.start,
        "skunk_lines": options.skunk_lines,
        "laid_away": options.discard_count,
    }


def serialize_match(state: GameState) -> MatchStatus | None:
    if not (initial_match := state.settings.match) or not (match := state.match):
        return None
    return {
        "games": match.games,
        "skunks": match.skunks,
        "score": match.score,
        "before": initial_match.score,
        "winner": match.winner,
    }


def serialize_chat(state: GameState, before: int | None = None) -> list[TalkEntry]:
    """Return the last `CHAT_PAGE_SIZE` entries numbered below `before`, or of all if it is None."""
    end_index = len(state.chat) if before is None else min(before - 1, len(state.chat))
    return [
        _serialize_chat_entry(state, index) for index in range(max(end_index - CHAT_PAGE_SIZE, 0), end_index)
    ]


def _serialize_chat_entry(state: GameState, index: int) -> TalkEntry:
    seat, kind, text = state.chat[index]
    if text:
        return {"n": index + 1, "seat": seat, "kind": "said", "text": text}
    return {
        "n": index + 1,
        "seat": seat,
        "kind": "note",
        "text": _CHAT_NOTES[kind].format(name=state.names[seat]),
    }


def _serialize_move(move: Move, turn: int) -> LegalMove:
    if move.cards:
        return {"turn": turn, "move": move.kind, "cards": move.cards}
    if move.points is not None:
        return {"turn": turn, "move": move.kind, "points": move.points}
    return {"turn": turn, "move": move.kind}
