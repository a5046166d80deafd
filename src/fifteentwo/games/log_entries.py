"""The entries of a game's log, which are the rules' steps and those below, and their stored form."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

from fifteentwo.engine import Level
from fifteentwo.rules import Card, Cards, Deal, Draw, Match, Move, MoveKind, Options, Resign, Starter, Step

DELETED_NAME = "Deleted player"


class GameCreated(NamedTuple):
    """The game's settings. Always the first entry."""

    options: Options
    allows_hints: bool = True
    match: Match | None = None
    """With its score before this game."""
    host_seat: int = 0


class SeatAssigned(NamedTuple):
    """`seat` goes to the person `name` or to the computer at `level`. With neither, it is open.

    With both, the computer takes over from that person.
    """

    seat: int
    name: str | None = None
    level: Level | None = None


class SeatsSwapped(NamedTuple):
    first_seat: int
    second_seat: int

    def map_seat(self, seat: int) -> int:
        """Return the seat that the occupant of `seat` moves to."""
        return {self.first_seat: self.second_seat, self.second_seat: self.first_seat}.get(seat, seat)


class SeatAnonymized(NamedTuple):
    """The name and messages of the person in `seat` are erased, here and in the earlier entries."""

    seat: int


class GameCancelled(NamedTuple):
    pass


class TallyUpdated(NamedTuple):
    win_counts: tuple[int, ...]
    """By side, the games won before this one."""


class ChatMessageSent(NamedTuple):
    seat: int
    text: str
    """Empty once its author has been anonymized."""


class HintTaken(NamedTuple):
    seat: int


class RematchOffered(NamedTuple):
    seat: int


class RematchStarted(NamedTuple):
    game_id: str


LogEntry = (
    Step
    | GameCreated
    | SeatAssigned
    | SeatsSwapped
    | SeatAnonymized
    | GameCancelled
    | TallyUpdated
    | ChatMessageSent
    | HintTaken
    | RematchOffered
    | RematchStarted
)


def _decode_cards(codes: list[str]) -> Cards:
    return tuple(map(Card, codes))


def _decode_game_created(
    options: list[Any], allows_hints: bool, match: list[Any] | None, host_seat: int
) -> GameCreated:
    decoded_match = Match(match[0], match[1], tuple(match[2])) if match else None
    return GameCreated(Options(*options), allows_hints, decoded_match, host_seat)


# An entry is stored as its tag and then its fields in order. Both are part of the database's format.
_CODECS: dict[str, tuple[type, Callable[..., LogEntry]]] = {
    "move": (Move, lambda seat, kind, cards, *rest: Move(seat, MoveKind(kind), _decode_cards(cards), *rest)),
    "resign": (Resign, Resign),
    "draw": (Draw, lambda cards: Draw(_decode_cards(cards))),
    "deal": (Deal, lambda hands, to_crib: Deal(tuple(map(_decode_cards, hands)), _decode_cards(to_crib))),
    "starter": (Starter, lambda card: Starter(Card(card))),
    "terms": (GameCreated, _decode_game_created),
    "sit": (SeatAssigned, lambda seat, name, level: SeatAssigned(seat, name, level and Level(level))),
    "swap": (SeatsSwapped, SeatsSwapped),
    "anonymize": (SeatAnonymized, SeatAnonymized),
    "cancel": (GameCancelled, GameCancelled),
    "tally": (TallyUpdated, lambda win_counts: TallyUpdated(tuple(win_counts))),
    "say": (ChatMessageSent, ChatMessageSent),
    "hint": (HintTaken, HintTaken),
    "offer": (RematchOffered, RematchOffered),
    "rematch": (RematchStarted, RematchStarted),
}
_TAGS = {entry_type: tag for tag, (entry_type, _) in _CODECS.items()}


def encode_entry(entry: LogEntry) -> list[object]:
    """Return `entry` as a JSON array."""
    if isinstance(entry, GameCreated):
        return [_TAGS[GameCreated], astuple(entry.options), *entry[1:]]
    return [_TAGS[type(entry)], *entry]


def decode_entry(encoded: Sequence[Any]) -> LogEntry:
    tag, *fields = encoded
    return _CODECS[tag][1](*fields)
