"""The rules of cribbage for two to four players. Pure: no clock, I/O or implicit randomness."""

from fifteentwo.rules.calls import CallLine, build_call_lines, call_play, call_show, explain_count
from fifteentwo.rules.cards import DECK, Card, Cards, format_cards, sum_pips
from fifteentwo.rules.errors import CardError, CribbageError, IllegalMoveError, OptionsError, RecordError
from fifteentwo.rules.events import Event, EventKind
from fifteentwo.rules.game import Game, Phase
from fifteentwo.rules.hand import Hand, Showing
from fifteentwo.rules.narration import Narration, Narrator
from fifteentwo.rules.notation import parse_cards
from fifteentwo.rules.options import Options
from fifteentwo.rules.outcome import Match, Outcome
from fifteentwo.rules.record import Record, RecordJson, read_record, write_record
from fifteentwo.rules.scoring import Combination, CombinationKind, count_hand, peg, total
from fifteentwo.rules.shuffle import Pack
from fifteentwo.rules.steps import Deal, Draw, Move, MoveKind, Resign, Starter, Step
from fifteentwo.rules.view import View, seen_by

__all__ = [
    "DECK",
    "CallLine",
    "Card",
    "CardError",
    "Cards",
    "Combination",
    "CombinationKind",
    "CribbageError",
    "Deal",
    "Draw",
    "Event",
    "EventKind",
    "Game",
    "Hand",
    "IllegalMoveError",
    "Match",
    "Move",
    "MoveKind",
    "Narration",
    "Narrator",
    "Options",
    "OptionsError",
    "Outcome",
    "Pack",
    "Phase",
    "Record",
    "RecordError",
    "RecordJson",
    "Resign",
    "Showing",
    "Starter",
    "Step",
    "View",
    "build_call_lines",
    "call_play",
    "call_show",
    "count_hand",
    "explain_count",
    "format_cards",
    "parse_cards",
    "peg",
    "read_record",
    "seen_by",
    "sum_pips",
    "total",
    "write_record",
]
