"""The library as the manual of 0.1.0 shows it, and Hard's evaluations, against the golden files."""

import doctest
from random import Random

from fifteentwo import engine
from fifteentwo.rules import CribbageError, Game, Options, Pack, View
from tests.release.fixtures import DATA_DIRECTORY
from tests.release.golden_files import assert_matches_golden

# What the manual names in its prose and tables. These continue the session of its examples.
PROSE_EXAMPLES = """
>>> from fifteentwo.coach.hint import hint
>>> from fifteentwo.coach.review import review
>>> from fifteentwo.rules import Card, CribbageError, Deal, Draw, Starter
>>> card = Card("JH")
>>> card == "JH", card.rank, str(card.suit), card.pips, card.symbol, card.name
>>> [(str(item.kind), item.cards, item.points) for item in count_hand(hand, starter, crib=True)]
>>> parse_cards("1X")
>>> manual = Game.start(Options(seats=2, muggins=True, start=(10, 20)))
>>> manual = manual.apply(Move.cut(0, at=None, salt="")).apply(Move.cut(1, at=3, salt="pepper"))
>>> str(manual.phase), manual.waiting
>>> manual = manual.apply(Draw(cards=parse_cards("2C KD")))
>>> str(manual.phase), manual.waiting
>>> hands = parse_cards("AC 2C 3C 4C 5C 6C"), parse_cards("AD 2D 3D 4D 5D 6D")
>>> manual = manual.apply(Deal(hands=hands, to_crib=()))
>>> for seat in (0, 1): manual = manual.apply(Move.lay_away(seat=seat, cards=hands[seat][4:]))
>>> str(manual.phase), manual.waiting
>>> manual = manual.apply(Move.cut(seat=1, at=None)).apply(Starter(card=card))
>>> manual = manual.apply(Move.play(seat=1, card=hands[1][0]))
>>> len(engine.rank_plays(View.of(manual, 0))), len(engine.rank_throws(View.of(dealt, 0)))
>>> while manual.phase == "play": manual = manual.apply(manual.legal_moves(manual.waiting[0])[0])
>>> str(manual.phase), manual.waiting
>>> engine.choose(View.of(manual, 1), engine.Level.NORMAL)
>>> manual = manual.apply(Move.claim(seat=1, points=4))
>>> manual.scores, len(manual.log), len(manual.events)
>>> sorted(hint(View.of(dealt, 0)))
>>> sorted(review(read_record(json.dumps(write_record(Record(game, ["Ann", "Bo"], pack))).encode())))
>>> read_record("{}")
"""
# (seat count, target, scores by side)
START_POSITIONS = [
    (2, 121, (0, 0)),
    (2, 121, (64, 47)),
    (2, 121, (96, 103)),
    (2, 121, (113, 111)),
    (2, 61, (38, 41)),
    (3, 121, (0, 0, 0)),
    (3, 121, (108, 112, 104)),
    (4, 121, (0, 0)),
    (4, 121, (111, 108)),
]


def test_manual_examples_match_golden(capsys):
    manual = (DATA_DIRECTORY / "library.txt").read_text(encoding="utf-8").replace("```", "\n")
    namespace, transcript = {}, []
    for example in doctest.DocTestParser().get_examples(manual + PROSE_EXAMPLES):
        try:
            exec(compile(example.source, "<manual>", "single"), namespace)
        except CribbageError as error:
            print(f"{type(error).__name__}: {error}")
        transcript.append([example.source.strip(), capsys.readouterr().out.strip()])
    assert_matches_golden("library", {"transcript": transcript})


def iterate_decisions(options, seed):
    """Yield each view that has a choice of cards in the first hand of a game of seeded random moves."""
    pack, game, rng = Pack(bytes([seed]) * 32), Game.start(options), Random(seed)
    discard_count = 0
    while not game.outcome:
        view = View.of(game, game.waiting[0])
        discard_count += game.phase == "discard"
        if discard_count > options.seats:
            return
        if len(view.legal) > 1:
            yield view
        # Only `random()` is guaranteed to give the same sequence in every Python version.
        game = pack.apply(game, view.legal[int(rng.random() * len(view.legal))])


def evaluate_view(view):
    """Return Hard's choice in `view`, and its values by cards, so that the order of ties does not matter."""
    if view.phase == "discard":
        fields = ("hand", "crib", "play", "points", "win")
        choices = {" ".join(choice.cards): choice for choice in engine.rank_throws(view)}
    else:
        fields = ("points", "win")
        choices = {choice.card: choice for choice in engine.rank_plays(view)}
    return {
        "view": {key: getattr(view, key) for key in ("seat", "dealer", "scores", "hand", "starter", "plays")},
        "choice": engine.choose(view, engine.Level.HARD),
        "values": {
            cards: {field: getattr(choice, field) for field in fields}
            for cards, choice in sorted(choices.items())
        },
    }


def test_hard_evaluations_match_golden():
    cases = {}
    for seed, (seat_count, target, scores) in enumerate(START_POSITIONS):
        options = Options(seats=seat_count, target=target, start=scores, dealer=seed % seat_count)
        for index, view in enumerate(iterate_decisions(options, seed)):
            cases[f"{seat_count} seats, from {scores} to {target}, decision {index}"] = evaluate_view(view)
    assert_matches_golden("hard", cases)
