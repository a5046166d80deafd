import pytest

from fifteentwo.rules import Card, Event, EventKind, Narrator, Options, Resign, parse_cards, seen_by
from tests.rules.factories import PLAYER_NAMES, build_sample_record, play_random_game, replay_record


def describe_events(game, you):
    narrator = Narrator(game.options, PLAYER_NAMES, you)
    return [narrator.tell(seen_by(you, event)) for event in game.events]


def test_narrator_hand_in_second_person():
    assert [
        narration.text
        for narration in describe_events(replay_record(build_sample_record(start=[114, 80])), 0)
    ] == [
        "Bo deals. You hold 2♣ 4♦ 4♥ 5♠ Q♦ K♦.",
        "You lay away Q♦ K♦.",
        "Bo lays away two cards.",
        "You cut. The starter is 10♣.",
        "You play 2♣: two.",
        "Bo plays K♥: twelve.",
        "You play 4♦: sixteen.",
        "Bo plays 9♥: twenty-five.",
        "You play 4♥: twenty-nine.",
        "Bo says go.",
        "You peg one for the go.",
        "The count starts again.",
        "Bo plays 8♣: eight.",
        "You play 5♠: thirteen.",
        "Bo plays Q♠: twenty-three.",
        "Bo pegs one for last card.",
        "Your hand, 2♣ 4♦ 4♥ 5♠ with 10♣: fifteen two, fifteen four, a pair is six.",
        "Bo’s hand, 8♣ 9♥ Q♠ K♥ with 10♣, is not counted: the game was already won.",
        "Bo’s crib, 3♣ 6♥ Q♦ K♦ with 10♣, is not counted: the game was already won.",
        "You win, 121 to 81. Bo is skunked.",
    ]


@pytest.mark.parametrize(
    ("claim", "note"),
    [
        (4, "You claimed 4 of 6, and missed 2."),
        (6, "You claimed 6, which is right."),
        (12, "You claimed 12, but it counts 6. That is corrected, with no penalty."),
    ],
)
def test_narrator_claim_notes(claim, note):
    narrations = describe_events(replay_record(build_sample_record({"claims": [claim]}, muggins=True)), 0)
    assert note in [note for narration in narrations for note in narration.notes]


def test_narrator_claim_of_nineteen_for_zero():
    cards, starter = parse_cards("2C 4D 6H 8S"), Card("QC")
    event = Event(EventKind.SHOW, 0, 0, 0, (0, 0), (0, 0), cards, starter=starter, claim=19)
    assert (
        Narrator(Options(), PLAYER_NAMES, 0).tell(event).notes[0].startswith("You claimed 19, which is right")
    )


def test_narrator_resignation():
    narrations = describe_events(replay_record(build_sample_record()).apply(Resign(0)), 0)
    assert [narration.text for narration in narrations[-2:]] == ["You resign.", "Bo wins by resignation."]


def test_narrator_partnership_win():
    game = play_random_game(0, Options(4, start=(120, 0)))
    assert [describe_events(game, you)[-1].title for you in (2, 1)] == ["You and Ann win", "Ann and Cy win"]
