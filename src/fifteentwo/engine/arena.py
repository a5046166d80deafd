"""Paired matches. Each sequence of deals is played once from every side, which reduces the variance."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from functools import cache, partial
from hashlib import sha256
from math import sqrt
from multiprocessing import get_context, util
from statistics import fmean, stdev
from time import perf_counter
from typing import NamedTuple, TypedDict

from fifteentwo.engine import Level, baselines, choose, warm_up
from fifteentwo.engine.external_engine import ExternalEngine
from fifteentwo.rules import Cards, Game, Move, Options, Pack, Phase, View

type Player = Callable[[View], Cards]

BUILT_IN_PLAYERS: dict[str, Player] = {level.value: partial(choose, level=level) for level in Level} | {
    "greedy": baselines.choose_greedy,
    "random": baselines.choose_random,
}
"""The built-in players, by name."""


class EstimateJson(TypedDict):
    mean: float
    within: float


class LatencyJson(TypedDict):
    per_game: float
    p99: float


class MatchResultJson(TypedDict):
    """The output of `fifteentwo arena --json`."""

    games: int
    wins: EstimateJson
    margin: EstimateJson
    milliseconds: list[LatencyJson]


class Rotation(NamedTuple):
    """One sequence of deals, played with the challenger on each side in turn."""

    game_count: int
    win_rate: float
    """The fraction of the games that the challenger won."""
    margin: float
    """The mean of the challenger's score minus the highest other score."""
    durations: tuple[list[float], list[float]]
    """The seconds taken by each decision of the challenger, and of the opponents."""


class Estimate(NamedTuple):
    mean: float
    within: float
    """The half-width of the 95% confidence interval."""

    @classmethod
    def from_samples(cls, samples: Sequence[float]) -> Estimate:
        return cls(fmean(samples), 1.96 * stdev(samples) / sqrt(len(samples)))

    def to_json(self) -> EstimateJson:
        return {"mean": self.mean, "within": self.within}


class Latency(NamedTuple):
    """A player's decision time, in milliseconds."""

    per_game: float
    p99: float

    @classmethod
    def from_durations(cls, durations: Sequence[float], game_count: int) -> Latency:
        """Summarize `durations`, in seconds, omitting the longest because it may include process start-up."""
        samples = sorted(durations)[:-1] or [0.0]
        return cls(1000 * sum(samples) / game_count, 1000 * samples[int(0.99 * len(samples))])

    def to_json(self) -> LatencyJson:
        return {"per_game": self.per_game, "p99": self.p99}


class MatchResult(NamedTuple):
    """A match's statistics. `wins` and `margin` are the challenger's."""

    games: int
    wins: Estimate
    margin: Estimate
    latencies: tuple[Latency, Latency]
    """The latency of the challenger, and of the opponent."""

    @classmethod
    def from_rotations(cls, rotations: Sequence[Rotation]) -> MatchResult:
        """Aggregate `rotations`, each of which is one sample for the confidence intervals."""
        game_count = sum(rotation.game_count for rotation in rotations)
        challenger_latency, opponent_latency = (
            Latency.from_durations(
                [duration for rotation in rotations for duration in rotation.durations[index]], game_count
            )
            for index in (0, 1)
        )
        wins = Estimate.from_samples([rotation.win_rate for rotation in rotations])
        margin = Estimate.from_samples([rotation.margin for rotation in rotations])
        return cls(game_count, wins, margin, (challenger_latency, opponent_latency))

    def to_json(self) -> MatchResultJson:
        return {
            "games": self.games,
            "wins": self.wins.to_json(),
            "margin": self.margin.to_json(),
            "milliseconds": [latency.to_json() for latency in self.latencies],
        }


def play_game(options: Options, seed: str, players: Sequence[Player]) -> Game:
    """Play a game without muggins, with `players[side]` called only when there are several legal moves."""
    pack, game = Pack(sha256(seed.encode()).digest()), Game.start(options)
    while not game.outcome:
        view = View.of(game, game.waiting[0])
        move = view.legal[0]
        if len(view.legal) > 1:
            cards = players[options.get_side(view.seat)](view)
            move = (
                Move.lay_away(view.seat, cards)
                if game.phase is Phase.DISCARD
                else Move.play(view.seat, *cards)
            )
        game = pack.apply(game, move)
    return game


def play_rotation(challenger: Player, opponent: Player, options: Options, seed: str) -> Rotation:
    """Play the deals of `seed` once for each side, with `challenger` on it and `opponent` on the others."""
    durations: tuple[list[float], list[float]] = ([], [])
    challenger, opponent = _with_timing(challenger, durations[0]), _with_timing(opponent, durations[1])
    margins = []
    for challenger_side in range(options.side_count):
        players = [challenger if side == challenger_side else opponent for side in range(options.side_count)]
        scores = list(play_game(options, seed, players).scores)
        margins.append(scores.pop(challenger_side) - max(scores))
    return Rotation(len(margins), fmean(margin > 0 for margin in margins), fmean(margins), durations)


def play_rotations(
    names: tuple[str, str], options: Options, seed: str, rotation_count: int, job_count: int
) -> Iterator[Rotation]:
    """Yield `rotation_count` rotations between `names`, which are built-in players or commands.

    The games do not depend on `job_count`, the number of processes.
    """
    seeds = [f"{seed}/{index}" for index in range(rotation_count)]
    if job_count == 1:
        with ExitStack() as exit_stack:
            yield from map(partial(play_rotation, *_create_players(names, exit_stack), options), seeds)
        return
    pool = ProcessPoolExecutor(job_count, get_context("spawn"))
    try:
        yield from pool.map(partial(_play_rotation_in_worker, names, options), seeds, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def _create_players(names: tuple[str, str], exit_stack: ExitStack) -> tuple[Player, Player]:
    """Return the players for `names`. Any subprocess is closed by `exit_stack`."""
    if Level.HARD in names:
        warm_up()
    challenger, opponent = (
        BUILT_IN_PLAYERS.get(name) or exit_stack.enter_context(closing(ExternalEngine(name)))
        for name in names
    )
    return challenger, opponent


@cache
def _get_worker_players(names: tuple[str, str]) -> tuple[Player, Player]:
    exit_stack = ExitStack()
    util.Finalize(None, exit_stack.close, exitpriority=0)
    return _create_players(names, exit_stack)


def _play_rotation_in_worker(names: tuple[str, str], options: Options, seed: str) -> Rotation:
    return play_rotation(*_get_worker_players(names), options, seed)


def _with_timing(player: Player, durations: list[float]) -> Player:
    """Wrap `player` so that each call appends its seconds to `durations`."""

    def call_player(view: View) -> Cards:
        start_time = perf_counter()
        cards = player(view)
        durations.append(perf_counter() - start_time)
        return cards

    return call_player
