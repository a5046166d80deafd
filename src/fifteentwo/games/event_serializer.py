"""The JSON of an event, as one viewer may see it."""

from fifteentwo.coach.calculator import build_count_lines
from fifteentwo.games.schemas import EventLine, GameEvent
from fifteentwo.games.state import GameState
from fifteentwo.rules import Event, EventKind, Narrator, seen_by, sum_pips, total


def serialize_event(state: GameState, seat: int | None, event_number: int) -> GameEvent:
    """Only `seat` sees its own face-down cards. A `seat` of None sees nobody's."""
    options, event = state.game.options, state.get_event(event_number)
    event = event._replace(face_down=()) if seat is None else seen_by(seat, event)
    narration = Narrator(options, state.names, seat).tell(event)
    result: GameEvent = {
        "n": event_number,
        "type": event.kind,
        "hand": event.hand,
        "seat": event.seat,
        "cards": event.cards,
        "points": event.points,
        "scores": event.scores,
        "back": event.back,
        "text": narration.text,
        "call": narration.call,
    }
    if event.starter:
        result["crib"], result["starter"], result["title"] = event.crib, event.starter, narration.title
    match event.kind:
        case EventKind.PLAY:
            result["count"], result["lines"] = sum_pips(event.pile), _serialize_lines(state, event)
        case EventKind.DRAW:
            cards_by_seat = dict(zip(event.cutters, event.cards, strict=True))
            result["cards"] = tuple(map(cards_by_seat.get, range(options.seats)))
        case EventKind.DEAL:
            result["size"], result["to_crib"] = options.deal_size, options.crib_deal_size
        case EventKind.DISCARD:
            result["size"] = options.discard_count
        case EventKind.SHOW:
            result["lines"], result["total"] = _serialize_lines(state, event), total(event.scored)
            result["claim"], result["notes"] = event.claim, narration.notes
        case EventKind.OVER if event.outcome:
            result["winner"], result["skunks"] = event.outcome.winner, event.outcome.skunks
            result["title"] = narration.title
    return result


def _serialize_lines(state: GameState, event: Event) -> list[EventLine]:
    """A short claim or a win stops the peg before the last line, so each line's score is capped."""
    assert event.seat is not None
    side = state.game.options.get_side(event.seat)
    final_score = event.scores[side]
    initial_score = event.back[side] if event.points else final_score
    return [
        {
            **line,
            "scores": (
                *event.scores[:side],
                min(initial_score + line["total"], final_score),
                *event.scores[side + 1 :],
            ),
        }
        for line in build_count_lines(event.scored)
    ]
