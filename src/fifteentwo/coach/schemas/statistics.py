"""A player's statistics, and the rows that they are computed from."""

from typing import Literal

from fifteentwo.coach.schemas.common import CardCode, Schema, SkunkLevel
from fifteentwo.coach.schemas.summaries import LevelName, SeatDescriptions, Summary

AverageName = Literal["hand", "crib", "their_crib", "pegging"]
"""The order is that of the stored `Summary.averages`."""
LuckMeasure = Literal["dealt", "fives", "starters", "heels"]
"""The order is that of the stored `Summary.cards`."""


class StatisticsRow(Schema):
    """One finished game of a player: an input of `statistics`."""

    game: str
    """The game's id."""
    finished: float
    """When the game ended, as a Unix time."""
    seat: int
    """The player's seat."""
    seats: SeatDescriptions
    summary: Summary
    """The summary for `seat`."""


class ResultCounts(Schema):
    """Numbers of games by result. A double skunk counts as one skunk."""

    games: int
    wins: int
    losses: int
    skunks_given: int
    skunks_taken: int


class LevelResultCounts(ResultCounts):
    """Results against one level of the computer."""

    name: LevelName


class FriendResultCounts(ResultCounts):
    """Results against one person."""

    name: str | None
    """Null for a seat without a name."""


class ScoreAverage(Schema):
    """The player's average points, and Hard's with the same cards."""

    count: int
    """The number of hands or cribs averaged."""
    you: float
    hard: float


class ResigningPlayer(Schema):
    """The player who resigned a game."""

    name: str | None
    you: bool
    """Whether it is the player whom the statistics describe."""


class GameStatistics(Schema):
    """One finished game in a player's statistics."""

    game: str
    """The game's id."""
    finished: float
    """When the game ended, as a Unix time."""
    opponents: list[str | None]
    """The opponents' names."""
    won: bool
    skunk: SkunkLevel
    """1 for a skunk and 2 for a double skunk, given if `won` and otherwise taken."""
    scores: list[int]
    """The final score of the player's side, then the highest opposing one."""
    start: list[int]
    """The initial score of the player's side, then the highest opposing one."""
    error: float
    """The points lost by the player's decisions."""
    error_rate: float | None
    """The points lost per 100 decisions. Null if the player made none."""
    resigned: ResigningPlayer | None


class BestHand(GameStatistics):
    """The player's highest-scoring hand or crib, and its game."""

    points: int
    cards: list[CardCode]
    """The four cards, without the starter."""
    starter: CardCode
    crib: bool


class ErrorPeriod(Schema):
    """The points lost by the player's decisions in consecutive games."""

    first: int
    """The number of the period's first game, where the player's oldest game is 1."""
    last: int
    """The number of the period's last game."""
    finished: float
    """When the last game ended, as a Unix time."""
    points: float
    """The points lost per game."""
    game_count: int
    """The number of games, excluding those in which the player made no decision."""
    decision_count: int
    error_rate: float
    """The points lost per 100 decisions."""


class LuckEstimate(Schema):
    """An observed mean, and its expected value under a fair shuffle."""

    count: int
    """The number of trials."""
    got: float
    """The observed mean per trial."""
    expected: float
    """The expected mean per trial."""
    margin: float
    """The half-width of the interval around `expected` that contains `got` with 95% probability."""


class LuckComparison(Schema):
    """One measure of the cards, for the player and for the opponents."""

    you: LuckEstimate
    opponents: LuckEstimate | None
    """Null if the opponents had no trials."""


class PlayerStatistics(Schema):
    """A player's statistics over their finished games."""

    results: ResultCounts
    levels: list[LevelResultCounts]
    """Each level that was an opponent, easiest first."""
    friends: list[FriendResultCounts]
    """Each person who was an opponent, most games first."""
    averages: dict[AverageName, ScoreAverage]
    """A key is absent if it has no samples."""
    best: BestHand | None
    """Null if the player has shown no hand."""
    errors: list[ErrorPeriod]
    """Up to 40 periods, oldest first."""
    cards: dict[LuckMeasure, LuckComparison]
    """Measures that skill cannot change. A key is absent if the player had no trials."""
    recent: list[GameStatistics]
    """The last 10 games, newest first."""
