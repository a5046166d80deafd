from random import Random

import pytest

from fifteentwo import engine
from fifteentwo.coach import calculator, drills
from fifteentwo.coach.drills import Drill
from fifteentwo.coach.guide import build_examples
from fifteentwo.coach.move_evaluation import evaluate_move
from fifteentwo.engine import Level
from fifteentwo.rules import Options


@pytest.mark.parametrize("drill", Drill)
def test_drill_grades_hard_move_best_and_worst_move_lower(drill):
    clear_margin_count = 0
    for seed in range(25):
        number = drills.find_position_number(drill, Random(seed))
        view = drills.generate_position(drill, number)
        best = engine.choose(view, Level.HARD)
        result = drills.grade_move(drill, number, best)
        assert (result["grade"], result["cost"]) == ("best", 0)
        assert drills.grade_move(drill, number, result["options"][-1]["cards"])["grade"] != "best"
        clear_margin_count += drills.compute_margin(evaluate_move(view, best)) >= drills.MIN_CLEAR_MARGIN
    assert clear_margin_count >= 22


def test_pegging_question_is_deterministic_and_consistent():
    for number in range(60):
        position = drills.build_question(Drill.PEGGING, number)
        assert position == drills.build_question(Drill.PEGGING, number)
        assert len({card.rank for card in position["legal"]}) > 1
        assert position["legal"] == tuple(
            card for card in position["hand"] if position["count"] + card.pips <= 31
        )
        assert len(position["hand"]) + sum(play["seat"] == 0 for play in position["plays"]) == 4
        assert position["count"] == sum(play["card"].pips for play in position["plays"][position["spent"] :])


@pytest.mark.parametrize("crib_owner", ["own", "theirs"])
def test_guide_discards_have_negligible_loss(crib_owner):
    example = build_examples()["discard_examples"][crib_owner]
    view = calculator.build_discard_view(example["dealt"], Options(), (0, 0), dealer=crib_owner == "own")
    assert evaluate_move(view, example["discards"]).is_negligible_loss


def test_guide_examples_match_guide_text():
    context = build_examples()
    assert [example["points"] for example in context["shortcuts"].values()] == [8, 10, 15, 16]
    assert [example["points"] for example in context["pegging_examples"].values()] == [2, 2, 2, 6, 12, 3]
    assert {kind: combination.points for kind, combination in context["kinds"].items()} == {
        "fifteen": 2,
        "pair": 2,
        "run": 3,
        "flush": 4,
        "nobs": 1,
    }
    assert (context["counts"]["best"]["total"], context["counts"]["nineteen"]["total"]) == (29, 0)
    assert context["play"][-1]["text"] == "Your opponent pegs one for last card."
