"""Random games as benchmark inputs, regenerated on each run."""

import gc
import json
import random
from functools import cache

from fifteentwo.rules import Game, Options, Pack, Record, write_record


def play_random_game(seat_count: int = 2) -> Record:
    pack, game = Pack(random.randbytes(32)), Game.start(Options(seat_count))
    while not game.outcome:
        game = pack.apply(game, random.choice(game.legal_moves(game.waiting[0])))
    return Record(game, ["Ann", "Bo", "Cy", "Di"][:seat_count], pack)


@cache
def get_sample_records() -> list[Record]:
    """Return 1,000 records, shortest first. Random play scores little, so they are longer than real games."""
    records = sorted((play_random_game() for _ in range(1000)), key=lambda record: len(record.game.events))
    # Keep the garbage collector's traversal of these records out of the measurements.
    gc.freeze()
    return records


def serialize_record(record: Record) -> str:
    return json.dumps(write_record(record))
