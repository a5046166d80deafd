"""The information visible to one seat. Human and computer players get game state only through this module."""

from dataclasses import dataclass

from fifteentwo.rules.cards import Card, Cards
from fifteentwo.rules.events import Event
from fifteentwo.rules.game import Game, Phase
from fifteentwo.rules.hand import Showing
from fifteentwo.rules.options import Options
from fifteentwo.rules.steps import Move


@dataclass(frozen=True, slots=True)
class View:
    """The part of a `Game` that `seat` may see."""

    options: Options
    seat: int
    dealer: int | None
    phase: Phase
    scores: tuple[int, ...]
    """The scores, by side."""
    hand: Cards = ()
    """The cards that `seat` has neither discarded nor played."""
    discarded: Cards = ()
    starter: Card | None = None
    plays: tuple[tuple[int, Card], ...] = ()
    """(seat, card) for every card played in this hand, in order."""
    pile: Cards = ()
    showing: Showing | None = None
    """Under muggins, the cards awaiting a claim."""
    legal: tuple[Move, ...] = ()

    @classmethod
    def of(cls, game: Game, seat: int) -> View:
        """Return the view of `game` for `seat`."""
        public_fields = (game.options, seat, game.dealer, game.phase, game.scores)
        if not game.hands:
            return cls(*public_fields, legal=game.legal_moves(seat))
        hand = game.hand
        return cls(
            *public_fields,
            hand=hand.held[seat],
            discarded=hand.discards[seat],
            starter=hand.starter,
            plays=hand.plays,
            pile=hand.pile,
            showing=game.showing,
            legal=game.legal_moves(seat),
        )


def seen_by(seat: int, event: Event) -> Event:
    """Return `event` with `seat`'s face-down cards in `cards`, and those of other seats removed."""
    return event._replace(cards=event.face_down[seat], face_down=()) if event.face_down else event
