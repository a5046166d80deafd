"""Factories for games and records."""

import copy
import json
import random
from pathlib import Path

from hypothesis import HealthCheck, settings

from fifteentwo.rules import Game, MoveKind, Options, Pack, Record, read_record, write_record

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
DETERMINISTIC_SETTINGS = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
"""Hypothesis settings that generate the same examples on every run, with no time limits."""
PLAYER_NAMES = ["Ann", "Bo", "Cy", "Di"]
VARIANTS = [
    Options(seats, target, muggins) for seats in (2, 3, 4) for target, muggins in ((121, False), (61, True))
]
SAMPLE_HAND = {
    "dealt": ["2C 4D 4H 5S KD QD", "KH 9H 8C QS 3C 6H"],
    "discards": ["KD QD", "3C 6H"],
    "starter": "TC",
    "play": "2C KH 4D 9H 4H 8C 5S QS",
}
"""Each seat pegs 1. Seat 0's hand scores 6, seat 1's hand 3 and the crib 0."""


def format_variant_id(options):
    return f"{options.seats} seats to {options.target}{' with muggins' * options.muggins}"


def build_sample_record(hand=None, **fields):
    """Return a record of `SAMPLE_HAND`, dealt by seat 1, with the overrides in `hand` and `fields`."""
    hands = [{**copy.deepcopy(SAMPLE_HAND), **(hand or {})}]
    return {"format": 1, "players": PLAYER_NAMES[:2], "dealer": 1, "hands": hands, **fields}


def replay_record(fields):
    return read_record(json.dumps(fields)).game


def create_pack(seed):
    return Pack(random.Random(f"secret {seed}").randbytes(32))


def iter_game_states(seed, options=None):
    """Yield every state of a game of random moves from `seed`, from before the first cut to the win."""
    rng, pack, game = random.Random(seed), create_pack(seed), Game.start(options)
    yield game
    while not game.outcome:
        move = rng.choice(game.legal_moves(rng.choice(game.waiting)))
        if move.kind is MoveKind.CUT and rng.random() < 0.5:
            move = move._replace(at=rng.randrange(game.pack_size), salt=f"sél {rng.random()}")
        elif move.kind is MoveKind.CLAIM:
            move = move._replace(points=rng.randrange(12))
        game = pack.apply(game, move)
        yield game


def play_random_game(seed, options=None):
    *_, game = iter_game_states(seed, options)
    return game


def build_verifiable_record(seed, options=None):
    """Return the record, including its secret, of the random game for `seed`."""
    game = play_random_game(seed, options)
    return write_record(Record(game, PLAYER_NAMES[: game.options.seats], create_pack(seed)))
