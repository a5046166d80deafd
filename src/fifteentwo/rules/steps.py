"""The entries of a game's log: moves, resignations and chance steps.

The field order of each class is part of the stored log format.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from fifteentwo.rules.cards import Card, Cards, sort_cards


class MoveKind(StrEnum):
    CUT = "cut"
    DISCARD = "discard"
    PLAY = "play"
    CLAIM = "claim"


class Move(NamedTuple):
    """A seat's decision. Go is not a move: `Game.apply` emits it automatically."""

    seat: int
    kind: MoveKind
    cards: Cards = ()
    points: int | None = None
    at: int | None = None
    """For a cut, the index in the pack, or None to derive it from the shuffle key."""
    salt: str = ""
    """The seat's contribution to the shuffle key. Only that of its first cut is used."""

    @classmethod
    def cut(cls, seat: int, at: int | None = None, salt: str = "") -> Move:
        """Return a cut by `seat` at index `at`."""
        return cls(seat, MoveKind.CUT, at=at, salt=salt)

    @classmethod
    def lay_away(cls, seat: int, cards: Iterable[str]) -> Move:
        """Return the discard of `cards` by `seat`."""
        return cls(seat, MoveKind.DISCARD, sort_cards(map(Card, cards)))

    @classmethod
    def play(cls, seat: int, card: str) -> Move:
        """Return the play of `card` by `seat`."""
        return cls(seat, MoveKind.PLAY, (Card(card),))

    @classmethod
    def claim(cls, seat: int, points: int) -> Move:
        """Return a muggins claim of `points` by `seat`."""
        return cls(seat, MoveKind.CLAIM, points=points)


class Resign(NamedTuple):
    """A resignation, which is legal in any phase before the game is over."""

    seat: int


class Draw(NamedTuple):
    """The cards turned up in a cut for deal, one for each seat that cut, in seat order."""

    cards: Cards


class Deal(NamedTuple):
    """The cards dealt to each seat and, with three seats, to the crib."""

    hands: tuple[Cards, ...]
    to_crib: Cards = ()


class Starter(NamedTuple):
    card: Card


ChanceStep = Draw | Deal | Starter
Step = Move | Resign | ChanceStep
