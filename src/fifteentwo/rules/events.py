"""The events that `Game.apply` emits."""

from enum import StrEnum
from typing import NamedTuple

from fifteentwo.rules.cards import Card, Cards
from fifteentwo.rules.outcome import Outcome
from fifteentwo.rules.scoring import Combination


class EventKind(StrEnum):
    DRAW = "draw"
    DEAL = "deal"
    DISCARD = "discard"
    STARTER = "starter"
    HEELS = "heels"
    PLAY = "play"
    GO = "go"
    LAST = "last"
    """The point for the go or for the last card."""
    RESTART = "restart"
    REVEAL = "reveal"
    """Under muggins, cards are turned face up before their claim."""
    SHOW = "show"
    MUGGINS = "muggins"
    UNCOUNTED = "uncounted"
    """Cards are turned face up without scoring, because the game is already won."""
    RESIGN = "resign"
    OVER = "over"


class Event(NamedTuple):
    """One change of game state. It may hold hidden cards, so filter it with `seen_by` for a player."""

    kind: EventKind
    hand: int
    """The index in `Game.hands`; 0 before the first deal."""
    seat: int | None
    points: int
    scores: tuple[int, ...]
    """By side, after this event."""
    back: tuple[int, ...]
    """The back pegs: each side's score before it last pegged."""
    cards: Cards = ()
    """The cards visible to every seat."""
    face_down: tuple[Cards, ...] = ()
    """By seat, the cards visible only to that seat."""
    scored: tuple[Combination, ...] = ()
    pile: Cards = ()
    starter: Card | None = None
    crib: bool = False
    claim: int | None = None
    last_card: bool = False
    """For `LAST`, whether no cards remain to be played."""
    cutters: tuple[int, ...] = ()
    """For `DRAW`, the seat that cut each of `cards`."""
    outcome: Outcome | None = None
