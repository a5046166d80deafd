"""Builds seeded games between computer players, and views from card codes."""

import json
from random import Random

from fifteentwo import engine
from fifteentwo.rules import (
    Game,
    Move,
    MoveKind,
    Options,
    Pack,
    Phase,
    Record,
    View,
    count_hand,
    parse_cards,
    read_record,
    total,
)

PLAYER_NAMES = ("Ann", "Bo", "Cy", "Di")


def choose_move(game, seat, level):
    """Return the move that `level` makes for `seat` in `game`. Claims are exact."""
    if game.phase in (Phase.OPENING, Phase.CUT):
        return Move.cut(seat)
    if showing := game.showing:
        return Move.claim(seat, total(count_hand(showing.cards, game.hand.starter, crib=showing.crib)))
    cards = engine.choose(View.of(game, seat), engine.Level(level))
    return Move(seat, MoveKind.DISCARD if game.phase is Phase.DISCARD else MoveKind.PLAY, cards)


def play_game(seed, levels=("easy", "normal"), override_move=lambda game, move: move, **options):
    """Return the record of a game between `levels`. Each move is replaced by `override_move(game, move)`."""
    pack = Pack(Random(seed).randbytes(32))
    game = Game.start(Options(seats=len(levels), **options))
    while not game.outcome:
        seat = game.waiting[0]
        game = pack.apply(game, override_move(game, choose_move(game, seat, levels[seat])))
    return Record(game, PLAYER_NAMES[: len(levels)], pack)


def iter_card_moves(record):
    """Yield (view, cards) for each discard and play in `record`."""
    game = Game.start(record.game.options)
    for step in record.game.log:
        if isinstance(step, Move) and step.cards:
            yield View.of(game, step.seat), step.cards
        game = game.apply(step)


def adjust_claim(game, move):
    """An `override_move` with which seat 0 claims 2 points too few, and seat 1 claims 1 too many."""
    if move.points is None or move.seat > 1:
        return move
    return move._replace(points=max(move.points + (-2, 1)[move.seat], 0))


def make_discard_view(cards, *, dealer=False, scores=(0, 0)):
    """Return the view of seat 0, which must discard from the codes in `cards`."""
    return View(Options(), 0, 0 if dealer else 1, Phase.DISCARD, scores, tuple(sorted(parse_cards(cards))))


def make_play_view(dealt, opponent_dealt, play="", *, dealer=False, starter="9D", scores=(0, 0)):
    """Return seat 0's view after `play`. The last two of `dealt` and of `opponent_dealt` are discarded."""
    hand = {
        "dealt": [dealt, opponent_dealt],
        "discards": [" ".join(codes.split()[4:]) for codes in (dealt, opponent_dealt)],
        "starter": starter,
        "play": play,
    }
    fields = {
        "format": 1,
        "players": PLAYER_NAMES[:2],
        "dealer": int(not dealer),
        "start": scores,
        "hands": [hand],
    }
    return View.of(read_record(json.dumps(fields)).game, 0)
