"""Each result matches its declared type, from which the server generates OpenAPI."""

import json
import pkgutil
import subprocess
import sys
from enum import Enum
from functools import cache
from importlib import import_module
from random import Random
from typing import is_typeddict

import pytest
from pydantic import TypeAdapter
from pydantic_core import to_json

from fifteentwo.coach import counting, drills, schemas
from fifteentwo.coach.discard_calculator import build_query, compute_hint
from fifteentwo.coach.guide import build_examples
from fifteentwo.coach.hint import hint
from fifteentwo.coach.play_calculator import score_play
from fifteentwo.coach.review import review
from fifteentwo.coach.schemas.advice import Hint, Verdict
from fifteentwo.coach.schemas.calculator import PeggingScore, TypedDiscardHint, TypedHandCount
from fifteentwo.coach.schemas.drills import CountingCallResult, CountingGrade, CountingQuestion, DrillQuestion
from fifteentwo.coach.schemas.guide import GuideExamples
from fifteentwo.coach.schemas.review import Review
from fifteentwo.coach.schemas.statistics import PlayerStatistics, StatisticsRow
from fifteentwo.coach.show_calculator import count_show
from fifteentwo.coach.statistics import compute_statistics
from fifteentwo.coach.summary import summarize_game
from fifteentwo.coach.verdict import build_verdict
from fifteentwo.rules import Card, CombinationKind, Game, Options, Record, Resign
from fifteentwo.rules.notation import parse_typed_cards
from tests.coach.game_factory import PLAYER_NAMES, adjust_claim, iter_card_moves, play_game

MODULE_NAMES = [module.name for module in pkgutil.iter_modules(schemas.__path__, f"{schemas.__name__}.")]
RESULT_TYPES = [
    value
    for name in MODULE_NAMES
    for value in vars(import_module(name)).values()
    if is_typeddict(value) and value.__module__ == name
]

get_adapter = cache(TypeAdapter)


def iter_scalars(value):
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from iter_scalars(item)
    else:
        yield value


def assert_matches(result_type, result):
    """Assert that `result` is JSON of `result_type`, with no extra keys and no NumPy scalars."""
    adapter, document = get_adapter(result_type), to_json(result)
    adapter.validate_json(document, strict=True, extra="forbid")
    assert json.loads(adapter.dump_json(result, warnings="error")) == json.loads(document)
    scalar_types = {type(value) for value in iter_scalars(result) if not isinstance(value, Card | Enum)}
    assert scalar_types <= {str, int, float, bool, type(None)}


@cache
def get_records():
    """Return finished games for two, three and four seats, and two that were resigned early."""
    records = [
        play_game(1, ("easy",) * seat_count, adjust_claim, target=61, muggins=True)
        for seat_count in (2, 3, 4)
    ]
    game = Game.start(records[0].game.options)
    records.append(Record(game.apply(Resign(0)), PLAYER_NAMES[:2]))
    for step in records[0].game.log[:10]:
        game = game.apply(step)
    return [*records, Record(game.apply(Resign(1)), PLAYER_NAMES[:2])]


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_schemas_generate_json_schema_with_descriptions(mode):
    for result_type in RESULT_TYPES:
        assert get_adapter(result_type).json_schema(mode=mode)["description"]
    assert (
        "win probability" in get_adapter(Verdict).json_schema(mode=mode)["properties"]["cost"]["description"]
    )


def test_schemas_have_unique_names():
    assert len({result_type.__name__ for result_type in RESULT_TYPES}) == len(RESULT_TYPES)


def test_schemas_import_no_numeric_library():
    script = f"import sys, {', '.join(MODULE_NAMES)}; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert {"numpy", "numba", "fifteentwo.engine"}.isdisjoint(imported.stdout.split())


def test_hint_and_verdict_match_schemas():
    for record in get_records():
        for view, cards in list(iter_card_moves(record))[:12]:
            assert_matches(Hint, hint(view))
            assert_matches(Verdict, build_verdict(view, cards))


def test_review_matches_schema():
    for record in (*get_records(), Record(Game.start(), PLAYER_NAMES[:2])):
        assert_matches(Review, review(record))


def test_statistics_and_rows_match_schemas():
    rows = []
    for index, record in enumerate(get_records()):
        seats = [
            {"name": name, "level": "easy" if seat == 1 else None, "side": record.game.options.get_side(seat)}
            for seat, name in enumerate(record.players)
        ]
        for seat, summary in enumerate(summarize_game(record)):
            row = {"game": f"g{index}", "finished": 1.5, "seat": seat, "seats": seats, "summary": summary}
            assert_matches(StatisticsRow, row)
            assert_matches(PlayerStatistics, compute_statistics([row]))
            rows.append(row)
    assert_matches(PlayerStatistics, compute_statistics(rows))
    assert_matches(PlayerStatistics, compute_statistics([]))


def test_counting_results_match_schemas():
    rng = Random(1)
    for number in range(20):
        hand = counting.generate_hand(number)
        assert_matches(CountingQuestion, counting.build_question(number))
        for kind, cards, *_ in (*hand.combinations, (CombinationKind.RUN, tuple(rng.sample(hand.cards, 3)))):
            assert_matches(CountingCallResult, counting.grade_call(hand, [], kind, cards))
        assert_matches(CountingGrade, counting.grade_count(hand, [], rng.choice([None, 4])))


@pytest.mark.parametrize("drill", drills.Drill)
def test_drill_question_matches_schema(drill):
    for number in range(5):
        assert_matches(DrillQuestion, drills.build_question(drill, number))


@pytest.mark.parametrize("text", ["5H 5S JD 4C 2D 9C", "5 5 J 4 2 9", "5 5H X 4 2 9"])
def test_calculator_results_match_schemas(text):
    five_cards = parse_typed_cards(text.rpartition(" ")[0], expected_count=5)
    assert_matches(TypedHandCount, count_show(five_cards))
    assert_matches(PeggingScore, score_play(parse_typed_cards(text, is_play=True)))
    query = build_query(parse_typed_cards(text, expected_count=6), Options(), (0, 0), dealer=True)
    assert_matches(TypedDiscardHint, compute_hint(query))


def test_guide_examples_match_schema():
    assert (
        get_adapter(GuideExamples).validate_python(build_examples(), extra="forbid").keys()
        == build_examples().keys()
    )
