"""Every fact that an explanation of a play can state, as data that can be checked against the rules.

`play_explanations.py` selects these and `play_sentences.py` formats them. In each, `play` or `card` is the
recommended card, and `other` is the card that it is compared with.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from fifteentwo.coach.board_position import BoardPosition
from fifteentwo.rules import Card, Cards, CombinationKind


class ScorePart(NamedTuple):
    kind: CombinationKind
    points: int


type Score = tuple[ScorePart, ...]


class ScoredCard(NamedTuple):
    """A card and what it pegs when played, excluding the go."""

    card: Card
    score: Score

    @property
    def points(self) -> int:
        return sum(part.points for part in self.score)


class ReplyGroup(NamedTuple):
    """An opponent could play any of `ranks` next, and each would peg `score`."""

    ranks: tuple[int, ...]
    score: Score


@dataclass(frozen=True)
class ForcedPlay:
    """There are `card_count` legal cards, all of the rank of `play`."""

    play: ScoredCard
    card_count: int


@dataclass(frozen=True)
class WinningPlay:
    """`play` wins the game immediately. If `needs_go`, the last point is a go that is certain."""

    play: ScoredCard
    needs_go: bool


@dataclass(frozen=True)
class ScoringPlay:
    """`play` pegs at least one point."""

    play: ScoredCard


@dataclass(frozen=True)
class HighestScore:
    """`play` pegs more than any legal card of another rank, even with that card's go."""

    play: ScoredCard


@dataclass(frozen=True)
class HigherScore:
    """`play` pegs more than `other`, which cannot also take a go unless `is_go_possible`."""

    play: ScoredCard
    other: ScoredCard
    is_go_possible: bool


@dataclass(frozen=True)
class Exposure:
    """`other` makes `count`, which allows `scoring_replies`."""

    other: ScoredCard
    count: int
    scoring_replies: tuple[ReplyGroup, ...]


@dataclass(frozen=True)
class SaferPlay:
    """Summed over the unseen cards, replies to `play` peg less, and no more of them win the game."""

    play: ScoredCard
    exposure: Exposure


@dataclass(frozen=True)
class AvoidsLoss:
    """Each reply in `exposure` wins the game for an opponent, and fewer replies to `play` do.

    `opponent` says which one, where opponents have separate scores. `is_loss_possible` is whether any
    reply to `play` pegs enough for that opponent.
    """

    play: ScoredCard
    exposure: Exposure
    opponent: Literal["left", "right"] | None
    is_loss_possible: bool


@dataclass(frozen=True)
class SafeLead:
    """A reply can make fifteen on a lead of `other`, but not on `card`, which is under five."""

    card: Card
    other: Card


@dataclass(frozen=True)
class Trap:
    """After `play` and any card of `reply`, the game continues and this seat can play `response`."""

    play: ScoredCard
    reply: ReplyGroup
    response: ScoredCard


@dataclass(frozen=True)
class FollowUp:
    """`card` makes `count`. If no other seat can play, which may be certain, `follow_up` scores."""

    card: Card
    count: int
    follow_up: ScoredCard
    is_certain: bool


@dataclass(frozen=True)
class FewerReplies:
    """Opponents can reply to `card` at `count` with fewer unseen cards than to `other` at `other_count`."""

    card: Card
    count: int
    other: Card
    other_count: int


@dataclass(frozen=True)
class KeepsFive:
    """After `card`, `five` stays in hand until the next count, which the opponent may lead with a ten."""

    card: Card
    five: Card


@dataclass(frozen=True)
class KeepsPair:
    """Both cards of `pair` are still in hand after `card`."""

    card: Card
    pair: Cards


@dataclass(frozen=True)
class KeepsLowCard:
    """`other` is still in hand after `card`, and is legal on counts up to `max_count`."""

    card: Card
    other: Card
    max_count: int


@dataclass(frozen=True)
class PointsSacrifice:
    """Hard ranks `card` above `other`, although `other` nets `points` more on average."""

    card: Card
    other: Card
    points: float


@dataclass(frozen=True)
class BetterForBoard:
    """Hard ranks `card` above `other` by win probability. If `is_safer`, its replies also peg less."""

    card: Card
    other: Card
    is_safer: bool
    position: BoardPosition


@dataclass(frozen=True)
class SimilarPlays:
    """`card` and `other` net about the same points and, unless `is_points_only`, win about as often."""

    card: Card
    other: Card
    is_points_only: bool


@dataclass(frozen=True)
class DelayedGain:
    """`other` pegs more immediately, but `card` nets more on average by the end of the play."""

    card: Card
    other: ScoredCard


@dataclass(frozen=True)
class AverageGain:
    """`card` nets `points` more than `other` on average by the end of the play."""

    card: Card
    other: Card
    points: float


PlayFact = (
    ForcedPlay
    | WinningPlay
    | ScoringPlay
    | HighestScore
    | HigherScore
    | SaferPlay
    | AvoidsLoss
    | SafeLead
    | Trap
    | FollowUp
    | FewerReplies
    | KeepsFive
    | KeepsPair
    | KeepsLowCard
    | PointsSacrifice
    | BetterForBoard
    | SimilarPlays
    | DelayedGain
    | AverageGain
)
