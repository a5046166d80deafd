"""Converts cards and evaluated moves to the built-in types that hints, verdicts and reviews contain."""

from collections.abc import Iterable

from fifteentwo.coach.schemas.advice import DiscardOption, MoveOption, PlayOption
from fifteentwo.coach.schemas.common import CardCode
from fifteentwo.engine import DiscardEvaluation, PlayEvaluation
from fifteentwo.rules import Card


def serialize_cards(cards: Iterable[Card]) -> list[CardCode]:
    """Return the codes of `cards` as plain strings, which any serializer accepts."""
    return [str(card) for card in cards]


def serialize_discard(discard: DiscardEvaluation) -> DiscardOption:
    """Return `discard` with its public keys."""
    return {
        "cards": serialize_cards(discard.cards),
        "hand": discard.hand,
        "crib": discard.crib,
        "play": discard.play,
        "win": discard.win,
        "points": discard.points,
    }


def serialize_move(move: DiscardEvaluation | PlayEvaluation) -> MoveOption:
    """Return `move` with its public keys."""
    if isinstance(move, DiscardEvaluation):
        return serialize_discard(move)
    return PlayOption(cards=[str(move.card)], play=move.points, win=move.win, points=move.points)
