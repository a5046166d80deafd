import json
from random import Random

import pytest

from fifteentwo import engine
from fifteentwo.coach.review import get_decision_view, review
from fifteentwo.coach.verdict import build_verdict
from fifteentwo.rules import (
    DECK,
    Game,
    IllegalMoveError,
    Move,
    Options,
    Phase,
    Record,
    Resign,
    View,
    read_record,
    write_record,
)
from tests.coach.game_factory import PLAYER_NAMES, adjust_claim, play_game

VARIANTS = {
    "standard": {},
    "short": {"target": 61},
    "head start": {"start": (100, 30)},
    "muggins": {"muggins": True, "override_move": adjust_claim},
    "three": {
        "levels": ("easy", "normal", "easy"),
        "target": 61,
        "muggins": True,
        "override_move": adjust_claim,
    },
    "four": {"levels": ("easy", "normal", "normal", "easy"), "target": 61, "start": (0, 9)},
}


def review_hands(hands, **fields):
    record = {"format": 1, "players": PLAYER_NAMES[:2], "dealer": 1, "hands": hands, **fields}
    return review(read_record(json.dumps(record)))


def assert_attribution_sums(result):
    for attribution in (
        attribution for by_side in result["accounts"].values() for attribution in by_side or ()
    ):
        parts = (
            attribution["start"],
            *attribution["luck"].values(),
            *attribution["skill"],
            attribution["resignation"],
        )
        assert sum(parts) == pytest.approx(attribution["result"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_review_attribution_sums_to_result(review_game, variant):
    record, result = review_game(1, **VARIANTS[variant])
    assert_attribution_sums(result)
    scores, winner = record.game.scores, record.game.outcome.winner
    opponent_mean = (sum(scores) - scores[0]) / (len(scores) - 1)
    assert result["accounts"]["points"][0]["result"] == pytest.approx(scores[0] - opponent_mean)
    if len(record.players) == 2:
        assert result["accounts"]["chance"][winner]["result"] == result["steps"][-1]["chance"][winner] == 1
        for seat, attribution in enumerate(result["accounts"]["chance"]):
            costs = [decision["cost"] for decision in result["decisions"] if decision["seat"] == seat]
            assert attribution["skill"][seat] == pytest.approx(-sum(costs))
    else:
        assert result["accounts"]["chance"] is None
        assert {decision["cost"] for decision in result["decisions"]} == {None}


@pytest.mark.parametrize("variant", VARIANTS)
def test_review_decision_references_its_step(review_game, variant):
    _, result = review_game(1, **VARIANTS[variant])
    for decision in result["decisions"]:
        before, step = result["steps"][decision["step"] - 1 : decision["step"] + 1]
        assert (step["seat"], step["hand"]) == (decision["seat"], decision["hand"])
        if decision["kind"] == "claim":
            assert [step["show"]["total"]] == decision["best"]
        else:
            assert step["cards"] == decision["chosen"]
            assert {*decision["best"]} <= {*decision["legal"]} <= {*before["held"][decision["seat"]]}


@pytest.mark.parametrize("variant", VARIANTS)
def test_review_steps_show_every_dealt_card(review_game, variant):
    record, result = review_game(1, **VARIANTS[variant])
    for step in result["steps"]:
        hand = record.game.hands[step["hand"]]
        visible_cards = [*sum(step["held"], step["crib"]), *(play["card"] for play in step["plays"])]
        assert sorted(visible_cards) == sorted(map(str, sum(hand.dealt, hand.to_crib)))
        assert step["count"] <= 31


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_review_hard_has_no_loss(review_game, seat_count):
    _, result = review_game(2, ("hard",) * seat_count, target=61)
    assert result["decisions"]
    for decision in result["decisions"]:
        assert decision["chosen"] == decision["best"]
        assert (decision["cost"] or 0, decision["points"], decision["costly"]) == (0, 0, False)
    assert result["mattered"] == []


@pytest.mark.parametrize("seed", range(3))
def test_review_injected_blunder_is_only_key_decision(seed):
    def choose_worst_discard(game, move):
        if game.phase is Phase.DISCARD and (len(game.hands), move.seat) == (2, 1):
            return Move.lay_away(1, engine.rank_throws(View.of(game, 1))[-1].cards)
        return move

    result = review(play_game(seed, ("hard", "hard"), choose_worst_discard, target=61))
    (worst,) = (result["decisions"][index] for index in result["mattered"])
    assert (worst["hand"], worst["seat"], worst["kind"]) == (1, 1, "discard")
    assert worst["points"] > 2
    assert result["accounts"]["chance"][1]["skill"] == [0, -worst["cost"]]


def test_review_detects_missed_winning_card():
    hand = {"dealt": ["5C 2D 3H 9S KD QD", "KH 9H 8C QS 3C 6H"], "discards": ["KD QD", "3C 6H"]}
    result = review_hands([{**hand, "starter": "AC", "play": "KH 2D"}], dealer=0, start=[119, 119])
    blunder = result["decisions"][-1]
    assert (blunder["chosen"], blunder["best"], blunder["costly"]) == (["2D"], ["5C"], True)
    assert "wins the game" in blunder["why"]


@pytest.mark.parametrize("seed", range(5))
def test_review_decisions_are_independent_of_unseen_cards(review_game, seed):
    record, _ = review_game(seed, start=(20 * seed, 22 * seed))
    hand, play_count = record.game.hands[0], 5
    seen = {*hand.dealt[0], hand.starter, *(card for _, card in hand.plays[:play_count])}
    document = write_record(record._replace(pack=None))
    original_hand = {**document["hands"][0], "play": " ".join(card for _, card in hand.plays[:play_count])}

    # The opponent discards other cards and holds other suits. Ranks are kept, so its goes stay legal.
    available = [card for card in DECK if card not in {*seen, *hand.dealt[1]}]
    Random(seed).shuffle(available)
    discard = [available.pop(), available.pop()]
    kept = []
    for card in hand.get_kept_cards(1):
        same_rank = [other for other in available if other.rank == card.rank and other not in kept]
        kept.append(same_rank[0] if same_rank and card not in seen else card)
    modified_hand = {
        **original_hand,
        "dealt": [original_hand["dealt"][0], " ".join(kept + discard)],
        "discards": [original_hand["discards"][0], " ".join(discard)],
    }

    original_review, modified_review = (
        review(read_record(json.dumps({**document, "hands": [hand_fields]})))
        for hand_fields in (original_hand, modified_hand)
    )
    seat_decisions = [
        [decision for decision in result["decisions"] if decision["seat"] == 0]
        for result in (original_review, modified_review)
    ]
    assert len(seat_decisions[0]) >= 2
    assert seat_decisions[0] == seat_decisions[1]
    assert original_review["steps"] != modified_review["steps"]


def test_review_short_claim_costs_double_and_overclaim_nothing(review_game):
    _, result = review_game(1, **VARIANTS["muggins"])
    claims = [decision for decision in result["decisions"] if decision["kind"] == "claim"][:-3]
    for claim in claims:
        missed = max(claim["best"][0] - claim["chosen"][0], 0)
        assert claim["points"] == 2 * missed
        assert claim["costly"] == (missed > 0)
    assert {claim["costly"] for claim in claims} == {True, False}
    assert next(claim for claim in claims if claim["costly"])["cost"] > 0.01


def test_review_claim_is_independent_of_hidden_crib():
    def evaluate_claim(discard):
        hand = {
            "dealt": ["2C 4D 4H 5S KD QD", f"KH 9H 8C QS {discard}"],
            "discards": ["KD QD", discard],
            "starter": "TC",
            "play": "2C KH 4D 9H 4H 8C 5S QS",
            "claims": [2],
        }
        return review_hands([hand], muggins=True, start=[108, 108])["decisions"][-1]

    assert evaluate_claim("3C 6H") == evaluate_claim("5C 5H")
    assert evaluate_claim("3C 6H")["cost"] > 0


def test_review_accepts_every_unfinished_or_resigned_prefix(review_game):
    record, _ = review_game(3, muggins=True, start=(112, 108))
    game = Game.start(record.game.options)
    for step in record.game.log:
        unfinished = review(Record(game, record.players))
        assert unfinished["winner"] is None
        assert_attribution_sums(unfinished)
        resigned = review(Record(game.apply(Resign(0)), record.players))
        assert (resigned["winner"], resigned["steps"][-1]["chance"]) == (1, [0, 1])
        assert_attribution_sums(resigned)
        resignation_effect = resigned["accounts"]["chance"][0]["resignation"]
        assert resignation_effect == pytest.approx(-unfinished["accounts"]["chance"][0]["result"])
        game = game.apply(step)


def test_review_is_independent_of_discard_order():
    def discard_seat_1_first(game, move):
        are_both_waiting = game.phase is Phase.DISCARD and len(game.waiting) == 2
        return Move.lay_away(1, game.hand.held[1][:2]) if are_both_waiting else move

    record = play_game(4, override_move=discard_seat_1_first, target=61)
    assert review(record) == json.loads(json.dumps(review(read_record(json.dumps(write_record(record))))))


def test_verdict_of_chosen_move_matches_review(review_game):
    record, result = review_game(1)
    assert result["mattered"]
    for index in result["mattered"]:
        decision = result["decisions"][index]
        retried = build_verdict(get_decision_view(record, index), decision["chosen"])
        assert all(retried[name] == decision[name] for name in ("best", "cost", "points"))
        assert retried["why"].startswith(decision["why"])
    for index in (-1, len(result["decisions"])):
        with pytest.raises(IllegalMoveError, match="decisions"):
            get_decision_view(record, index)


def test_review_probability_counts_pone_hand_first():
    hand = {"dealt": ["5C 5D 5H JS KD QD", "KH 9H 8C QS 3C 6H"], "discards": ["KD QD", "3C 6H"]}
    before, after = review_hands([{**hand, "starter": "5S"}], start=[95, 108])["steps"][-2:]
    assert before["chance"][0] < 0.6 < 0.95 < after["chance"][0]


def test_review_initial_probability_favors_dealer():
    result = review(Record(Game.start(Options(dealer=1)), PLAYER_NAMES[:2]))
    assert 0.53 < result["accounts"]["chance"][1]["start"] < 0.59


@pytest.mark.parametrize("variant", ["muggins", "three"])
def test_review_short_claim_explanation_reconciles_points(review_game, variant):
    _, result = review_game(1, **VARIANTS[variant])
    claims = [
        decision for decision in result["decisions"] if decision["kind"] == "claim" and decision["costly"]
    ]
    assert claims
    for claim in claims:
        missed = claim["best"][0] - claim["chosen"][0]
        assert f"{missed} fewer for you and {missed} more for an opponent" in claim["why"]
        assert f"{claim['points']:g} points of lead" in claim["why"]
