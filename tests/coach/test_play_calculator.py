from random import Random

import pytest

from fifteentwo.coach.play_calculator import score_play
from fifteentwo.rules import DECK, CardError, EventKind
from fifteentwo.rules.notation import parse_typed_cards
from tests.coach.game_factory import play_game
from tests.rules.typing_styles import drop_suits, render_card, render_cards


def score_text(text, ended=False):
    return score_play(parse_typed_cards(text, is_play=True), ended=ended)


@pytest.mark.parametrize("seat_count", [2, 3, 4])
def test_score_play_matches_game_events(seat_count):
    game = play_game(seat_count, ("easy",) * seat_count).game
    assert len(game.hands) > 4
    for hand_index, hand in enumerate(game.hands[:-1]):
        expected = [
            event.points
            for event in game.events
            if event.hand == hand_index and event.kind in (EventKind.PLAY, EventKind.LAST)
        ]
        for code_slice in (slice(2), slice(1)):  # With suits and without.
            result = score_text(" ".join(card[code_slice] for _, card in hand.plays), ended=True)
            points = [
                points
                for count in result["counts"]
                for points in [play["points"] for play in count["plays"]] + [1] * count["go"]
            ]
            assert points == expected
            assert not any("too soon" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("7 2 7", "The 7 that makes 16 is no pair"),
        ("4 5 K 6", "The 6 that makes 25 is no run"),
        ("K Q J A", "Thirty-one pegs 2, with nothing more"),
        ("K Q 8 9 2", "The 2 played later would have fitted on 28"),
        ("K Q 8 go 2", "Saying “go” does not end a count"),
    ],
)
def test_score_play_explains_disputes(text, note):
    assert any(note in actual for actual in score_text(text)["notes"])


@pytest.mark.parametrize(
    ("text", "go"), [("K Q 8", 0), ("K Q 8 go", 1), ("K Q 8 last card", 1), ("K Q J A go", 0)]
)
def test_score_play_scores_go_only_after_count_ends(text, go):
    assert [count["go"] for count in score_text(text)["counts"]] == [go]


@pytest.mark.parametrize(
    ("text", "message"), [("5 5H 5 5 5", "five times"), ("A 2 3 4 5 6 " * 3, "at most 16")]
)
def test_score_play_impossible_play_raises(text, message):
    with pytest.raises(CardError, match=message):
        score_text(text)


def test_score_play_random_styles_match_clean_input():
    rng = Random(7)
    for _ in range(200):
        codes = drop_suits(rng, rng.sample(DECK, 8))
        expected, text = score_text(" ".join(codes)), render_cards(rng, codes)
        assert score_text(text) == expected, text

        template = rng.choice(["{} ({makes}-{points})", "{} [{makes}]", "{} ({makes} for {points}),"])
        text = " go ".join(
            " ".join(
                template.format(render_card(rng, play["card"], "codes"), **play) for play in count["plays"]
            )
            for count in expected["counts"]
        )
        assert score_text(text) == expected, text


def test_score_play_omits_notes_that_depend_on_x():
    result = score_text("X 5 X")
    assert (result["cards"], result["notes"]) == (["X", "5", "X"], [])


def test_score_play_excludes_exhausted_ranks_for_x():
    (*_, count) = score_text("K 9 K 9 K 9 9 K X")["counts"]
    assert [play["points"] for play in count["plays"]] == [0, 0, 0]


@pytest.mark.parametrize(
    ("text", "cause"), [("X X", "a pair"), ("8 9 X", "a run"), ("9 X J", "a pair or a run")]
)
def test_score_play_ambiguous_x(text, cause):
    with pytest.raises(CardError, match=f"may or may not make {cause}\\."):
        score_text(text)
