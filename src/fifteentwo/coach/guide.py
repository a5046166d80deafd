"""The guide's examples. Only their cards are listed here: `rules` computes their scores."""

import json
from functools import cache

from fifteentwo.coach.calculator import build_hand_count
from fifteentwo.coach.replay_frames import iter_frames
from fifteentwo.coach.schemas.guide import (
    GuideDiscardExample,
    GuideExamples,
    GuidePeggingExample,
    GuidePlayStep,
    GuideShortcutExample,
)
from fifteentwo.coach.schemas.review import ReviewStep
from fifteentwo.rules import Combination, CombinationKind, count_hand, parse_cards, peg, read_record, total
from fifteentwo.rules.scoring import count_ranks

# One hand from the deal to the show. Its play has a fifteen, runs, a go, a pair and a last card.
_EXAMPLE_RECORD = {
    "format": 1,
    "players": ["You", "Your opponent"],
    "dealer": 1,
    "hands": [
        {
            "dealt": ["AC 4H 5C 6D 9S KS", "2H 3D 6S 7C 8D KH"],
            "discards": ["AC 9S", "2H 3D"],
            "starter": "KD",
            "play": "4H 6S 5C 7C 6D KH KS 8D",
        }
    ],
}
_PIP_VALUE_CARDS = "AS 2H 7C TD JS QH KC"
_PEGGING_PILES = {
    "fifteen": "7H 8S",
    "thirty_one": "KC 9D 8H 4S",
    "pair": "9C 9H",
    "royal": "9C 9H 9S",
    "double_royal": "4C 4H 4S 4D",
    "run": "7D 9S 8H",
}
_SHOW_HANDS = {"suited": "2H 6H 9H JH KH", "best": "5C 5D 5H JS 5S", "nineteen": "2C 4D 8H QS KC"}
_SHORTCUT_HANDS = {
    "Double run": "3C 4D 4S 5H",
    "Double run of four": "9C TD JH JS QD",
    "Triple run": "6H 7C 7D 7S 8H",
    "Double double run": "2D 2S 3H 3C 4D",
}
_DISCARD_DEAL = "AH 4C 7D 8S JC KH"
_DISCARDS_BY_CRIB_OWNER = {"own": "7D 8S", "theirs": "8S KH"}


@cache
def build_examples() -> GuideExamples:
    """Return the template context of the guide. The result is cached, so callers must not mutate it."""
    game, player_names, _ = read_record(json.dumps(_EXAMPLE_RECORD))
    hand = game.hand
    assert hand.starter
    return {
        "options": game.options,
        "hand": hand,
        "play": [
            _build_play_step(frame)
            for _, frame in iter_frames(game, player_names)
            if frame["type"] in ("starter", "play", "go", "last")
        ],
        "values": parse_cards(_PIP_VALUE_CARDS),
        "pegging_examples": {name: _build_pegging_example(codes) for name, codes in _PEGGING_PILES.items()},
        "counts": {name: build_hand_count(parse_cards(codes)) for name, codes in _SHOW_HANDS.items()}
        | {"story": build_hand_count((*hand.get_kept_cards(0), hand.starter))},
        "kinds": _build_combination_examples(),
        "shortcuts": {name: _build_shortcut_example(codes) for name, codes in _SHORTCUT_HANDS.items()},
        "discard_examples": {
            name: _build_discard_example(codes) for name, codes in _DISCARDS_BY_CRIB_OWNER.items()
        },
    }


def _build_play_step(frame: ReviewStep) -> GuidePlayStep:
    return {
        "plays": frame["plays"],
        "spent": frame["spent"],
        "count": frame["count"],
        "points": frame["points"],
        "scores": frame["scores"],
        "back": frame["back"],
        "text": frame["to_seat"][0] or frame["text"],
        "held": frame["held"][0],
    }


def _build_pegging_example(codes: str) -> GuidePeggingExample:
    cards = parse_cards(codes)
    return {"cards": cards, "points": total(peg(cards))}


def _build_combination_examples() -> dict[CombinationKind, Combination]:
    """Return the first combination of each kind, from a hand with all but nobs and then one with nobs."""
    *hand, starter = parse_cards("6H 7H 8H QH QS")
    *nobs_hand, nobs_starter = parse_cards(_SHOW_HANDS["best"])
    combinations = (*count_hand(hand, starter), *count_hand(nobs_hand, nobs_starter))
    return {combination.kind: combination for combination in reversed(combinations)}


def _build_shortcut_example(codes: str) -> GuideShortcutExample:
    cards = parse_cards(codes)
    runs, pairs = (
        [combination for combination in count_ranks(cards) if combination.kind is kind]
        for kind in (CombinationKind.RUN, CombinationKind.PAIR)
    )
    return {"cards": cards, "runs": len(runs), "pairs": len(pairs), "points": total(runs + pairs)}


def _build_discard_example(codes: str) -> GuideDiscardExample:
    dealt, discard = parse_cards(_DISCARD_DEAL), parse_cards(codes)
    kept = tuple(card for card in dealt if card not in discard)
    return {
        "dealt": dealt,
        "kept": kept,
        "discards": discard,
        "in_hand": total(count_ranks(kept)),
        "in_crib": total(count_ranks(discard)),
    }
