"""The bodies of requests, and the messages that a client sends on a socket. These keys are public."""

from typing import Annotated, Literal

from fastapi import Query
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue

from fifteentwo.engine import Level
from fifteentwo.rules import Cards, Move, MoveKind, parse_cards
from fifteentwo.rules.scoring import MAX_HAND_POINTS

IgnoreCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

WholeNumber = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Flag = Annotated[bool, Field(strict=True)]
CardCodes = Annotated[list[str], Field(max_length=6, examples=[["2D", "9C"]])]
Opponent = Annotated[Literal["easy", "normal", "hard", "friend"], IgnoreCase]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000, description="From 1.")]


def parse_card_codes(codes: list[str]) -> Cards:
    return parse_cards(", ".join(codes))


def to_level(opponent: Opponent) -> Level | None:
    return None if opponent == "friend" else Level(opponent)


class RequestBody(BaseModel):
    # A misspelt option must not pass for the default.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class MatchRequest(RequestBody):
    games: Literal[2, 3, 4]
    """How many games win the match."""
    skunks: Flag = False
    """Whether skunks count extra."""


class NewGameRequest(RequestBody):
    opponents: list[Opponent] = Field(["normal"], min_length=1, max_length=3)
    """The other seats in order. Only a signed-in player can ask for a friend."""
    muggins: Flag = False
    """Whether each person claims their own totals."""
    hints: Flag = True
    target: Literal[61, 121] = 121
    start: Annotated[list[WholeNumber], Field(max_length=3)] | None = None
    """The scores to begin from, by side, such as `[20, 0]`."""
    match: MatchRequest | None = None


class MoveRequest(RequestBody):
    """An entry of a view's `legal`."""

    turn: WholeNumber
    move: Annotated[MoveKind, IgnoreCase]
    cards: CardCodes = Field(default_factory=list)
    points: WholeNumber | None = None
    at: WholeNumber | None = None
    """For a cut, a position from 0 to the view's `pack` less one."""
    salt: str = ""
    """For a seat's first cut, up to 128 characters of its own choosing."""

    def to_move(self, seat: int = 0) -> Move:
        match self.move:
            case MoveKind.CUT:
                return Move.cut(seat, self.at, self.salt)
            case MoveKind.CLAIM:
                return Move(seat, self.move, points=self.points)
            case _:
                return Move(seat, self.move, tuple(sorted(parse_card_codes(self.cards))))


class WatchedRequest(RequestBody):
    watched: WholeNumber
    """The number of an event."""


class TalkRequest(RequestBody):
    text: str


class SocketRequest(BaseModel):
    """What a client sends on a game's socket. An empty one is a heartbeat, and is answered with `{}`."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    watched: WholeNumber | None = None
    """The last event that this seat has been shown."""
    id: Annotated[int, Field(strict=True, ge=-(2**53), le=2**53)] | None = None
    """Required with `move`, and returned as `reply_to`."""
    move: JsonValue = None
    """A `MoveRequest`. An invalid one gets a `SocketError`, and leaves the socket open."""


class JoinRequest(RequestBody):
    name: str | None = None
    """Only a guest needs one."""


class SeatingRequest(RequestBody):
    """Either `swap`, or `seat` and `level`."""

    swap: tuple[WholeNumber, WholeNumber] | None = None
    seat: WholeNumber | None = None
    level: Opponent | None = None
    """`friend` opens the seat again."""


class SeatLinkRequest(RequestBody):
    transfer: Flag = False
    """Whether the link works once, within a day, and makes its follower the seat's owner."""


class SecretRequest(RequestBody):
    secret: str
    """The PIN or password."""


class SignInRequest(SecretRequest):
    username: str
    adopt_guest_games: Flag = False
    """Whether the browser's guest games move to the player."""


class SignUpRequest(SecretRequest):
    username: str
    adopt_guest_games: Flag = True
    """Whether the browser's guest games move to the player."""


class RecoveryRequest(SignInRequest):
    """`secret` is the new one."""

    code: str


class SecretChangeRequest(SecretRequest):
    new_secret: str


class CardChoiceRequest(RequestBody):
    cards: CardCodes


class RetryRequest(RequestBody):
    decision: WholeNumber
    """An index into the review's `decisions`."""
    cards: CardCodes


class CountingProgress(RequestBody):
    found: list[WholeNumber] = Field(default_factory=list, max_length=20)
    """As the last call returned it."""


class CountingCallRequest(CountingProgress):
    kind: Annotated[Literal["fifteen", "pair", "run", "flush", "nobs"], IgnoreCase]
    cards: CardCodes


class CountingTotalRequest(CountingProgress):
    total: Annotated[int, Field(strict=True, ge=0, le=MAX_HAND_POINTS)] | None = None
