"""The state of a game after each event, with all cards visible."""

from collections.abc import Iterator, Sequence
from typing import cast

from fifteentwo.coach.calculator import build_count_lines
from fifteentwo.coach.schemas.common import ShowCombinationKind
from fifteentwo.coach.schemas.review import ReviewShow, ReviewStep, ReviewStepType
from fifteentwo.coach.serialization import serialize_cards
from fifteentwo.rules import Card, Cards, Event, EventKind, Game, Narrator, sum_pips, total

_SKIPPED_EVENT_KINDS = (EventKind.DRAW, EventKind.RESTART, EventKind.REVEAL)


def iter_frames(game: Game, player_names: Sequence[str]) -> Iterator[tuple[int, ReviewStep]]:
    """Yield (event index, frame) for each displayed event of `game`. Each frame's `chance` is None."""
    narrator = Narrator(game.options, player_names)
    held: list[Cards] = [()] * game.options.seats
    crib: Cards = ()
    starter: Card | None = None
    plays: list[tuple[int, Card]] = []
    pile_start = 0
    for event_index, event in enumerate(game.events):
        hand, seat, cards = game.hands[event.hand] if game.hands else None, event.seat, event.cards
        if hand and event.kind is EventKind.DEAL:
            held, crib, starter, plays, pile_start = list(hand.dealt), hand.to_crib, None, [], 0
        elif event.kind is EventKind.STARTER:
            (starter,) = cards
        elif event.kind is EventKind.RESTART:
            pile_start = len(plays)
        elif seat is not None and event.kind in (EventKind.DISCARD, EventKind.PLAY):
            cards = cards or event.face_down[seat]
            held[seat] = tuple(card for card in held[seat] if card not in cards)
            if event.kind is EventKind.PLAY:
                plays.append((seat, cards[0]))
            else:
                crib += cards
        elif hand and event.starter:
            held, plays, pile_start = [hand.get_kept_cards(holder) for holder in range(len(held))], [], 0
        if event.kind in _SKIPPED_EVENT_KINDS:
            continue
        event = event._replace(cards=cards)
        narration = narrator.tell(event)
        frame: ReviewStep = {
            "type": cast(ReviewStepType, event.kind.value),
            "hand": event.hand,
            "dealer": hand.dealer if hand else game.dealer,
            "seat": seat,
            "text": narration.text,
            "to_seat": [
                Narrator(game.options, player_names, viewer).tell(event).text
                if viewer == seat or event.outcome
                else None
                for viewer in range(len(player_names))
            ],
            "cards": serialize_cards(cards),
            "points": event.points,
            "scores": list(event.scores),
            "back": list(event.back),
            "held": [serialize_cards(seat_cards) for seat_cards in held],
            "crib": serialize_cards(crib),
            "starter": starter and str(starter),
            "plays": [{"seat": player, "card": str(card)} for player, card in plays],
            "spent": pile_start,
            "count": sum_pips(card for _, card in plays[pile_start:]),
            "show": _serialize_show(event, narration.title, narration.notes),
            "chance": None,
        }
        yield event_index, frame


def _serialize_show(event: Event, title: str, notes: Sequence[str]) -> ReviewShow | None:
    if event.kind is not EventKind.SHOW:
        return None
    return {
        "title": title,
        "crib": event.crib,
        "cards": serialize_cards(event.cards),
        "starter": str(event.starter),
        "lines": [
            {
                **line,
                "kind": cast(ShowCombinationKind, line["kind"].value),
                "cards": serialize_cards(line["cards"]),
            }
            for line in build_count_lines(event.scored)
        ],
        "total": total(event.scored),
        "notes": list(notes),
    }
