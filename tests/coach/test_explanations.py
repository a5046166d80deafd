"""Property tests: every fact that the coach states is true, and its heading agrees with it."""

import re
from dataclasses import is_dataclass
from functools import cache
from random import Random

import pytest

from fifteentwo import engine
from fifteentwo.coach import discard_facts, drills, move_facts, play_facts
from fifteentwo.coach.move_evaluation import MoveEvaluation
from fifteentwo.coach.move_explanations import describe_loss, explain_chosen_move
from fifteentwo.coach.move_sentences import format_explanation, format_heading
from fifteentwo.coach.verdict import build_verdict
from fifteentwo.rules import Game, Options, Pack, Phase, View, parse_cards
from tests.coach.fact_checks import DiscardChecker, PlayChecker
from tests.coach.game_factory import make_discard_view, make_play_view
from tests.coach.oracles import PlayOracle

HAND_COUNTS = {2: 120, 3: 30, 4: 25}
POINTS_NEEDED = {
    "early": [range(60, 122)],
    "finish": [range(1, 4), range(1, 8), range(5, 16), range(10, 45)],
}


def generate_positions(seat_count, stage, rng):
    """Yield each view in one hand of random moves, and the game at that hand's first lead."""
    points_needed = [
        rng.choice(rng.choice(POINTS_NEEDED[stage])) for _ in range(Options(seat_count).side_count)
    ]
    options = Options(
        seat_count, start=[121 - points for points in points_needed], dealer=rng.randrange(seat_count)
    )
    pack, game, first_lead_game = Pack(rng.randbytes(32)), Game.start(options), None
    while len(game.hands) < 2 and not game.outcome:
        view = View.of(game, game.waiting[0])
        if game.phase is Phase.PLAY and not view.plays:
            first_lead_game = game
        if game.phase in (Phase.DISCARD, Phase.PLAY):
            yield view, first_lead_game
        game = pack.apply(game, rng.choice(view.legal))


def check_position(view, first_lead_game, seen_types):
    """Check the explanation of every legal move. That of the first is also the hint."""
    oracle = first_lead_game and PlayOracle(first_lead_game, view)
    ranking = engine.rank_plays(view) if oracle else engine.rank_throws(view)
    for chosen in ranking:
        evaluation = MoveEvaluation(view, ranking, chosen)
        arguments = ranking, evaluation.best, chosen, seen_types
        checker = PlayChecker(oracle, *arguments) if oracle else DiscardChecker(view, *arguments)
        facts = [*explain_chosen_move(evaluation), *describe_loss(evaluation)]
        text = format_explanation(facts)
        try:
            for fact in facts:
                checker.check(fact)
            assert not re.search(r"-\d|\b0\.0 points", text)
            is_corrected = evaluation.best is not chosen and not isinstance(facts[0], move_facts.NearlyBest)
            assert is_corrected == (format_heading(evaluation) not in ("Well chosen!", "Close."))
            assert not (is_corrected and evaluation.grade == "best")
            assert not (evaluation.is_costly and text.startswith("There is little to choose"))
            if oracle and oracle.play(chosen.card).wins_by_card:
                assert evaluation.grade == "best"
        except Exception as error:
            error.add_note(f"text={text!r}\nchosen={chosen}\nview={view}")
            raise


@cache
def check_hands(seat_count, stage):
    """Check seeded hands, and return the types of fact that they produced."""
    rng, seen_types = Random(f"{seat_count} {stage}"), set()
    for _ in range(HAND_COUNTS[seat_count]):
        for view, first_lead_game in generate_positions(seat_count, stage, rng):
            check_position(view, first_lead_game, seen_types)
    return seen_types


@pytest.mark.parametrize("stage", POINTS_NEEDED)
@pytest.mark.parametrize("seat_count", HAND_COUNTS)
def test_explanation_facts_match_brute_force(seat_count, stage):
    assert len(check_hands(seat_count, stage)) > 15


def test_explanation_samples_cover_every_fact_type():
    modules = play_facts, discard_facts, move_facts
    fact_types = {value for module in modules for value in vars(module).values() if is_dataclass(value)}
    seen_types = set().union(*(check_hands(count, stage) for count in HAND_COUNTS for stage in POINTS_NEEDED))
    # Random deals produce `CribAverage` about once in thousands of hands.
    check_position(make_discard_view("AD 3C 3D 7H 9S JD", dealer=True, scores=(115, 109)), None, seen_types)
    assert fact_types - seen_types == {play_facts.Exposure}  # Checked with the facts that contain it.


@pytest.mark.parametrize("drill", drills.Drill)
def test_drill_best_grade_has_no_correction(drill):
    for number in range(30, 45):
        for move in drills.generate_position(drill, number).legal:
            result = drills.grade_move(drill, number, move.cards)
            is_corrected = result["best"] != [*move.cards] and "about as good" not in result["why"]
            assert not (is_corrected and result["grade"] == "best"), (number, result["why"])


def test_verdict_either_winning_card_is_best():
    view = make_play_view(
        "7H 8S 2D 3C QC KD", "8H 9H TC QS 3D 6H", "8H", dealer=True, starter="AD", scores=(119, 90)
    )
    for card in ("7H", "8S"):
        result = build_verdict(view, [card])
        assert (result["best"], result["grade"]) == ([card], "best")
        assert result["why"].endswith("and that wins the game.")


@pytest.mark.parametrize(("scores", "is_loss"), [((80, 119, 90), True), ((80, 90, 119), False)])
def test_verdict_three_players_warns_only_of_next_players_win(scores, is_loss):
    *hand, discard, starter = parse_cards("4S 4D 5H 9C KD 8H")
    view = View(Options(3), 0, 2, Phase.PLAY, scores, tuple(hand), (discard,), starter)
    why = build_verdict(view, ["5H"])["why"]
    assert "any ten or court card makes fifteen for 2" in why
    assert ("would lose you the game" in why) == is_loss
