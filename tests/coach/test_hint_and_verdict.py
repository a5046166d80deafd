"""Hints and verdicts."""

import re
from random import Random

import pytest

from fifteentwo import engine
from fifteentwo.coach.hint import hint
from fifteentwo.coach.play_features import compute_play_features
from fifteentwo.coach.verdict import build_verdict
from fifteentwo.rules import DECK, Card, CribbageError, EventKind, Game, Move, MoveKind, View, parse_cards
from tests.coach.game_factory import iter_card_moves, make_discard_view, make_play_view, play_game


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_hint_matches_hard_and_names_only_held_cards(seat_count):
    for view, chosen_cards in iter_card_moves(play_game(7, ("easy",) * seat_count, target=61)):
        hint_result, verdict_result = hint(view), build_verdict(view, chosen_cards)
        assert tuple(hint_result["cards"]) == engine.choose(view, engine.Level.HARD)
        assert len(hint_result["options"]) == len(view.legal)
        assert (hint_result["options"][0]["win"] is None) == (seat_count > 2)
        assert build_verdict(view, hint_result["cards"])["points"] == 0
        for explanation in (hint_result["why"], verdict_result["why"]):
            symbols = re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", explanation)
            assert {parse_cards(card)[0] for card in symbols} <= set(view.hand)
            assert explanation.endswith(".")
            assert not re.search(r"-\d|\b0\.0 points", explanation)


def test_hint_explains_held_points():
    hint_result = hint(make_discard_view("5H 5S JD QC 2D 9C"))
    assert hint_result["cards"] == ["2D", "9C"]
    assert hint_result["why"].startswith("Keep 5♥ 5♠ J♦ Q♣, which holds 10 points (four fifteens and a pair)")


def test_hint_explains_held_flush():
    assert "4 points (a flush)" in hint(make_discard_view("2H 6H TH QH 8C KS"))["why"]


def test_verdict_pair_of_fives_in_opponent_crib_is_costly():
    verdict_result = build_verdict(make_discard_view("5H 5S 7D 8C 9D KC"), ["5S", "5H"])
    assert verdict_result["costly"]
    assert "hands your opponent’s crib a pair of fives" in verdict_result["why"]


@pytest.mark.parametrize("kept", ["5H 4S 4D 2C", "5H 4S 7S 8D", "5H AS 4D 9C"])
def test_verdict_five_lead_is_costly(kept):
    verdict_result = build_verdict(make_play_view(f"{kept} QC 7D", "KH 9H 8C QS 3C 6H"), ["5H"])
    assert verdict_result["costly"]
    assert "any ten or court card makes fifteen" in verdict_result["why"]


def test_verdict_five_lead_with_king_loses_points():
    verdict_result = build_verdict(make_play_view("5H 4S 3D KC QC 7D", "KH 9H 8C QS 3C 6H"), ["5H"])
    assert verdict_result["points"] > 0.5
    assert "any ten or court card makes fifteen" in verdict_result["why"]


def test_verdict_same_rank_as_hard_is_best():
    view = make_play_view("4H 4S 5D 5C QC 7D", "KH 9H 8C QS 3C 6H")
    for card in ("4H", "4S"):
        verdict_result = build_verdict(view, [card])
        assert (verdict_result["best"], verdict_result["cost"], verdict_result["costly"]) == (
            [card],
            0,
            False,
        )


@pytest.mark.parametrize("cards", [[], ["KC"], ["5H", "2S"], ["AS"], ["five"]])
def test_verdict_illegal_move_raises(cards):
    view = make_play_view("5H 2S TD KC QC 7D", "KH 9H 8C QS 3C 6H", "KH TD 9H", dealer=True)
    with pytest.raises(CribbageError):
        build_verdict(view, cards)


def test_play_features_exclude_seat_that_said_go():
    view = make_play_view("KC 2S AD 3H QC 7D", "KH 9H 8C QS 3C 6H", "KC KH 3H 8C 2S QS", starter="9D")
    assert compute_play_features(view, Card("AD")).can_be_followed
    view = make_play_view("KC 2S AD 3H QC 7D", "KH 9H TC QS 3C 6H", "KC KH 3H", starter="9D")
    assert not compute_play_features(view, Card("2S")).can_be_followed


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_play_features_predict_every_scoring_reply(seat_count):
    scoring_reply_count = 0
    for seed in range(5):
        record = play_game(seed, ("easy",) * seat_count)
        game, features = Game.start(record.game.options), None
        for step in record.game.log:
            before, game = game, game.apply(step)
            if isinstance(step, Move) and step.kind is MoveKind.PLAY:
                event = game.events[len(before.events)]
                assert event.kind is EventKind.PLAY
                if (
                    features
                    and len(event.pile) > 1
                    and before.hand.plays[-1][0] == (step.seat - 1) % seat_count
                ):
                    points_by_rank = {
                        reply.play.card.rank: reply.play.points for reply in features.scoring_replies
                    }
                    assert points_by_rank.get(step.cards[0].rank, 0) == event.points
                    scoring_reply_count += event.points > 0
                features = compute_play_features(View.of(before, step.seat), step.cards[0])
    assert scoring_reply_count > 20


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_verdict_board_preference_is_antisymmetric(seat_count):
    start, comparison_count = (105,) * (3 if seat_count == 3 else 2), 0
    for seed in range(15):
        for view, _ in iter_card_moves(play_game(seed, ("easy",) * seat_count, start=start)):
            cards = [move.cards for move in view.legal if move.kind is MoveKind.PLAY]
            explanations = " ".join(build_verdict(view, card)["why"] for card in cards)
            preferences = set(re.findall(r"(\S+) suits the score better than (\S+?)[,:]", explanations))
            assert not preferences & {(worse, card) for card, worse in preferences}
            comparison_count += len(cards) > 1
    assert comparison_count > 50


def test_verdict_dealer_needing_two_cites_pegging():
    verdict_result = build_verdict(
        make_discard_view("AS 4S 6H 8S QH KD", dealer=True, scores=(119, 106)), ["AS", "4S"]
    )
    assert "the pegging may decide the game" in verdict_result["why"]


def test_verdict_dealer_needing_two_cites_pegging_for_random_hands():
    rng, verdict_count = Random(2), 0
    for _ in range(40):
        scores = rng.randint(119, 120), rng.randint(108, 118)
        view = make_discard_view(" ".join(rng.sample(DECK, 6)), dealer=True, scores=scores)
        best, *others = engine.rank_throws(view)
        for other in others:
            if best.win - other.win > 0.01:
                assert "the pegging may decide the game" in build_verdict(view, other.cards)["why"]
                verdict_count += 1
    assert verdict_count > 100
