"""The JSON that describes a game. These keys are public: the API reference is generated from them."""

from typing import Literal, NotRequired

from fifteentwo.coach.schemas.calculator import CountLine
from fifteentwo.coach.schemas.common import Schema
from fifteentwo.engine import Level
from fifteentwo.games.state import SetupPhase
from fifteentwo.rules import Card, Cards, EventKind, MoveKind, Phase


class SeatInfo(Schema):
    name: str
    side: int
    level: Level | None
    """Null for a person."""
    open: bool


class SeatStatus(SeatInfo):
    here: bool
    """Whether it has a socket open. Always true for the computer."""


class GameOptions(Schema):
    target: int
    muggins: bool
    hints: bool
    start: tuple[int, ...]
    """The starting scores, by side."""
    skunk_lines: tuple[int, ...]
    """Such as `[91, 61]`."""
    laid_away: int
    """How many cards each seat discards."""


class MatchStatus(Schema):
    games: int
    """How many games win the match."""
    skunks: bool
    """Whether skunks count extra."""
    score: tuple[int, ...]
    """By side, including this game if it is over."""
    before: tuple[int, ...]
    """By side, before this game."""
    winner: int | None


class LegalMove(Schema):
    turn: int
    """How many moves this seat has made before this one."""
    move: MoveKind
    cards: NotRequired[Cards]
    points: NotRequired[int]


class TalkEntry(Schema):
    n: int
    """From 1."""
    seat: int
    kind: Literal["said", "note"]
    """A note is a hint taken, a seat taken over or a deleted message."""
    text: str


class EventLine(CountLine):
    scores: tuple[int, ...]
    """By side, once this line is pegged."""


class GameEvent(Schema):
    n: int
    """From 1."""
    type: EventKind
    hand: int
    """From 0."""
    seat: int | None
    cards: tuple[Card | None, ...]
    """Only a `draw` has nulls, for the seats that did not cut."""
    points: int
    """Pegged by this event."""
    scores: tuple[int, ...]
    """The front pegs by side, after this event."""
    back: tuple[int, ...]
    """The back pegs."""
    text: str
    """A sentence for this seat."""
    call: str
    """What is said aloud, or empty."""
    crib: NotRequired[bool]
    starter: NotRequired[Card]
    title: NotRequired[str]
    size: NotRequired[int]
    """How many cards were dealt to each seat, or discarded."""
    to_crib: NotRequired[int]
    """How many cards were dealt straight to the crib."""
    count: NotRequired[int]
    lines: NotRequired[list[EventLine]]
    total: NotRequired[int]
    claim: NotRequired[int | None]
    notes: NotRequired[tuple[str, ...]]
    """Sentences on zeros, near misses, shortcuts and claims."""
    winner: NotRequired[int]
    skunks: NotRequired[tuple[int, ...]]


class RematchStatus(Schema):
    offered: tuple[int, ...]
    """The seats that have asked for it."""
    game: str | None
    """Its id, once it has started."""


class DealCommitment(Schema):
    fingerprint: str
    secret: str | None
    """Null until the game is over."""


class GameProgress(Schema):
    phase: Phase | SetupPhase
    """`waiting` while a seat is open. `opening` is the cut for deal, or a plain cut if `dealer` is known."""
    scores: tuple[int, ...]
    """By side."""
    waiting: tuple[int, ...]
    """The seats that have a move to make."""
    winner: int | None
    """A side."""
    skunks: tuple[int, ...]
    """By side: 1 for a skunk, and 2 for a double skunk."""


class ListSnapshot(GameProgress):
    """What lists of games need, stored so that they need not replay any log."""

    seats: list[SeatInfo]
    target: int
    start: NotRequired[tuple[int, ...]]
    events: int
    """The number of the last event."""
    offered: tuple[int, ...]
    more: bool
    """Whether another game is on offer, or due in a match."""


class PublicView(GameProgress):
    """What anyone may see of a game."""

    id: str
    version: int
    """Only grows. Views with one version can differ in `seats[].here`, `watched` and `warming`."""
    seats: list[SeatStatus]
    host: int
    """The seat of whoever made the game."""
    options: GameOptions
    match: MatchStatus | None
    dealer: int | None
    starter: Card | None
    pile: Cards
    count: int
    pack: int | None
    """When a cut is due, how many positions it may have."""
    events: list[GameEvent]
    """From the deal of the hand that you are watching, unless `since` was given."""
    rematch: RematchStatus
    previous_game: str | None
    """The id of the game that this is a rematch of."""
    tally: tuple[int, ...]
    """By side, games won before this one. Between two people it counts all their games, as of this game's
    start and then of its end. Otherwise it counts this chain of rematches."""
    deals: DealCommitment
    warming: bool
    """True while the computer's move waits for the engine to compile."""
    release: str
    """Changes when an upgrade brings new scripts, so that an open page can reload."""


class GameView(PublicView):
    """What one seat may see of a game."""

    seat: int
    side: int
    hand: Cards
    """The cards that you still hold."""
    legal: list[LegalMove]
    makes: dict[str, int]
    """In the play, the count that each card in `hand` would make, such as `{"5H": 27}`."""
    watched: int
    """The last event that this seat has been shown."""
    talk: list[TalkEntry]
    """The latest 50."""
    invite: str | None
    """The invitation's code, while a seat is open."""
