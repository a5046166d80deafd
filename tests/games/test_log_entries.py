from typing import get_args

import pytest
from pydantic_core import from_json, to_json

from fifteentwo.engine import Level
from fifteentwo.games.log_entries import (
    ChatMessageSent,
    GameCancelled,
    GameCreated,
    HintTaken,
    LogEntry,
    RematchOffered,
    RematchStarted,
    SeatAnonymized,
    SeatAssigned,
    SeatsSwapped,
    TallyUpdated,
    decode_entry,
    encode_entry,
)
from fifteentwo.rules import Card, Deal, Draw, Match, Move, Options, Resign, Starter, parse_cards

# Databases hold these, so a line here may be added but never changed.
STORED = [
    ('["move",0,"cut",[],null,7,"salt"]', Move.cut(0, 7, "salt")),
    ('["move",1,"discard",["2D","9C"],null,null,""]', Move.lay_away(1, parse_cards("9C 2D"))),
    ('["move",1,"claim",[],8,null,""]', Move.claim(1, 8)),
    ('["resign",1]', Resign(1)),
    ('["draw",["5H","KD"]]', Draw(parse_cards("5H KD"))),
    ('["deal",[["AC"],["2C"]],["3C"]]', Deal((parse_cards("AC"), parse_cards("2C")), parse_cards("3C"))),
    ('["starter","JS"]', Starter(Card("JS"))),
    ('["terms",[2,121,false,[0,0],null],true,null,0]', GameCreated(Options())),
    (
        '["terms",[3,61,true,[5,0,0],2],false,[2,true,[1,0,0]],1]',
        GameCreated(Options(3, 61, True, (5, 0, 0), 2), False, Match(2, True, (1, 0, 0)), 1),
    ),
    ('["sit",1,"Bo","hard"]', SeatAssigned(1, "Bo", Level.HARD)),
    ('["sit",1,null,null]', SeatAssigned(1)),
    ('["swap",1,2]', SeatsSwapped(1, 2)),
    ('["cancel"]', GameCancelled()),
    ('["tally",[3,1]]', TallyUpdated((3, 1))),
    ('["say",0,"Très bien"]', ChatMessageSent(0, "Très bien")),
    ('["hint",0]', HintTaken(0)),
    ('["offer",1]', RematchOffered(1)),
    ('["rematch","ab12"]', RematchStarted("ab12")),
    ('["anonymize",1]', SeatAnonymized(1)),
]


@pytest.mark.parametrize(("stored", "entry"), STORED)
def test_an_entry_is_stored_as_it_always_has_been(stored, entry):
    assert to_json(encode_entry(entry)).decode() == stored
    assert repr(decode_entry(from_json(stored))) == repr(entry)


def test_every_kind_of_entry_is_pinned():
    assert {type(entry) for _, entry in STORED} == set(get_args(LogEntry))
