import json
import shlex
import sys
from collections import Counter
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from random import Random

import pytest

from fifteentwo.engine.external_engine import ExternalEngine
from fifteentwo.engine.protocol import ProtocolError, build_request, parse_request
from fifteentwo.rules import CribbageError, Move, Phase
from tests.engine.view_factory import iterate_turns

PLAY_REQUEST = {
    "ask": "play",
    "dealer": True,
    "you": 37,
    "opponent": 52,
    "hand": ["5H", "5S", "JD", "4C"],
    "discarded": ["2D", "9C"],
    "starter": "4S",
    "plays": [{"by": "opponent", "card": "KH"}],
    "pile": ["KH"],
}


def test_request_round_trips_view():
    for seed in range(15):
        for _, view in iterate_turns(seed):
            if view.seat == 0:
                parsed = parse_request(json.dumps(build_request(view)))
                assert parsed == replace(view, options=parsed.options, legal=parsed.legal)


def test_request_with_reordered_plays_is_accepted_only_if_legal():
    rng, case_counts = Random(0), Counter()
    for seed in range(30):
        for game, view in iterate_turns(seed):
            if view.phase is Phase.PLAY and not view.plays:
                initial_game = game
            # Once the opponent has no hidden card, the request has the same information as the game.
            if view.seat == 0 and view.phase is Phase.PLAY and not game.hand.held[1]:
                for _ in range(20):
                    order = sorted(enumerate(view.plays), key=lambda play: play[0] + rng.uniform(0, 2.5))
                    plays, replayed = tuple(play for _, play in order), initial_game._replace(scores=(0, 0))
                    with suppress(CribbageError):
                        for seat, card in plays:
                            replayed = replayed.apply(Move.play(seat, card))
                    is_legal = replayed.hand.plays == plays and replayed.waiting == (0,)
                    line = json.dumps(build_request(replace(view, plays=plays, pile=replayed.hand.pile)))
                    with nullcontext() if is_legal else pytest.raises(CribbageError):
                        assert parse_request(line).pile == replayed.hand.pile
                    case_counts[is_legal] += 1
    assert min(case_counts[True], case_counts[False]) > 200


def test_request_accepts_alternative_card_notation():
    request = PLAY_REQUEST | {"hand": ["5h", "5♠", " jd", "4C"]}
    assert parse_request(json.dumps(request)) == parse_request(json.dumps(PLAY_REQUEST))


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [
        ({"ask": "cut"}, '"discard" or "play"'),
        ({"dealer": 1}, "true or false"),
        ({"you": 121}, "0 to 120"),
        ({"opponent": -1}, "0 to 120"),
        ({"hand": "5H"}, "a list"),
        ({"hand": ["5H", "5S", "JD", "1C"]}, "not a card"),
        ({"starter": "5H"}, "twice"),
        ({"discarded": ["2D"]}, "lays away two"),
        ({"dealer": False}, "out of turn"),
        ({"plays": [], "pile": []}, "not your turn"),
        ({"plays": ["KH"]}, '"by"'),
        ({"pile": []}, '"pile"'),
    ],
)
def test_request_invalid_position_reports_cause(overrides, expected_message):
    with pytest.raises(CribbageError, match=expected_message):
        parse_request(json.dumps(PLAY_REQUEST | overrides))


@pytest.mark.parametrize("line", [b"discard", b"\xff\xfe{", b"[" * 100_000], ids=["text", "binary", "nested"])
def test_request_malformed_json_raises(line):
    with pytest.raises(ProtocolError, match="not JSON"):
        parse_request(line)


@pytest.mark.parametrize(
    ("script", "expected_message"),
    [
        ("pass", "answered nothing"),
        ("input(); print('hello')", "answered 'hello'"),
        ("""input(); print('{"cards": ["2D"]}')""", "2D"),
    ],
)
def test_external_engine_invalid_response_raises(script, expected_message):
    external_engine = ExternalEngine(shlex.join([sys.executable, "-c", script]))
    with closing(external_engine), pytest.raises(ProtocolError, match=expected_message):
        external_engine(parse_request(json.dumps(PLAY_REQUEST)))


def test_external_engine_without_response_times_out():
    external_engine = ExternalEngine(
        shlex.join([sys.executable, "-c", "import sys; sys.stdin.read()"]), timeout=0.1
    )
    with closing(external_engine), pytest.raises(ProtocolError, match="flush"):
        external_engine(parse_request(json.dumps(PLAY_REQUEST)))
