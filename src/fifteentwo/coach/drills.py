"""The discard and pegging drills. Each position is regenerated from its number, so nothing is stored."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import count, islice
from random import Random

from fifteentwo import engine
from fifteentwo.coach.move_evaluation import MoveEvaluation, evaluate_move, get_cards, get_ranks
from fifteentwo.coach.schemas.advice import Verdict
from fifteentwo.coach.schemas.drills import DrillQuestion
from fifteentwo.coach.verdict import build_verdict
from fifteentwo.engine import Level
from fifteentwo.engine.evaluation import get_legal_cards
from fifteentwo.rules import Game, Move, Options, Pack, Phase, View, peg, sum_pips, total

POSITION_COUNT = 1_000_000
"""The exclusive upper bound of a position's number."""
MAX_CANDIDATE_POSITIONS = 8
"""The maximum number of positions evaluated to choose one."""
MIN_CLEAR_MARGIN = 0.3
"""The points by which the best move must beat the second, for a position to have one correct answer."""
OBVIOUS_POSITION_PROBABILITY = 0.3
"""The probability that a search accepts positions in which a beginner's move is the best."""


class Drill(StrEnum):
    DISCARD = "discard"
    PEGGING = "pegging"


def generate_position(drill: Drill, number: int) -> View:
    """Return the view of seat 0 at the decision that `drill` and `number` seed."""
    rng = Random(f"{drill} {number}")
    views = (View.of(game, 0) for _ in count() for game in _simulate_hand(rng) if 0 in game.waiting)
    if drill is Drill.DISCARD:
        return next(view for view in views if view.phase is Phase.DISCARD)
    # A seat has an alternative for at most three of its four plays.
    skip_count = rng.randrange(3)
    decision_views = (
        view for view in views if view.phase is Phase.PLAY and len(set(get_ranks(get_legal_cards(view)))) > 1
    )
    return next(islice(decision_views, skip_count, None))


def find_position_number(drill: Drill, rng: Random) -> int:
    """Return the number of a position of `drill` with a clear best move, else the largest margin sampled."""
    should_skip_obvious = rng.random() > OBVIOUS_POSITION_PROBABILITY
    candidates = []
    for number in rng.sample(range(POSITION_COUNT), MAX_CANDIDATE_POSITIONS):
        view = generate_position(drill, number)
        beginner_evaluation = evaluate_move(view, engine.choose(view, Level.EASY))
        margin = compute_margin(beginner_evaluation)
        if margin >= MIN_CLEAR_MARGIN and not (should_skip_obvious and _is_obvious(beginner_evaluation)):
            return number
        candidates.append((margin, number))
    return max(candidates)[1]


def compute_margin(evaluation: MoveEvaluation) -> float:
    """Return the points by which the first move of `evaluation.ranking` beats all those of other ranks."""
    best = evaluation.ranking[0]
    best_ranks = get_ranks(get_cards(best))
    alternatives = (move for move in evaluation.ranking if get_ranks(get_cards(move)) != best_ranks)
    return best.points - max(move.points for move in alternatives)


def build_question(drill: Drill, number: int) -> DrillQuestion:
    """Return the position that `drill` and `number` seed, with its public keys."""
    view = generate_position(drill, number)
    return {
        "number": number,
        "scores": view.scores,
        "dealer": view.dealer == view.seat,
        "hand": view.hand,
        "choose": view.options.discard_count if drill is Drill.DISCARD else 1,
        "legal": get_legal_cards(view),
        "laid_away": view.discarded,
        "starter": view.starter,
        "plays": [{"seat": seat, "card": card} for seat, card in view.plays],
        "spent": len(view.plays) - len(view.pile),
        "count": sum_pips(view.pile),
    }


def grade_move(drill: Drill, number: int, cards: Sequence[str]) -> Verdict:
    """Grade discarding or playing `cards` in the position that `drill` and `number` seed."""
    return build_verdict(generate_position(drill, number), cards)


def _simulate_hand(rng: Random) -> Iterator[Game]:
    """Yield the game before each move of one hand between two Normal players with close scores."""
    # The endgame is excluded, because there the score matters more than the cards.
    base_score = rng.randrange(8, 76)
    start = tuple(base_score + rng.randint(-8, 8) for _ in range(2))
    pack, game = Pack(rng.randbytes(32)), Game.start(Options(start=start, dealer=rng.randrange(2)))
    while len(game.hands) < 2 and not game.outcome:
        yield game
        seat = game.waiting[0]
        move = game.legal_moves(seat)[0]
        if move.cards:
            move = Move(seat, move.kind, engine.choose(View.of(game, seat), Level.NORMAL))
        game = pack.apply(game, move)


def _is_obvious(beginner_evaluation: MoveEvaluation) -> bool:
    """Whether the discard of `beginner_evaluation` is nearly best, or the best play pegs immediately."""
    view = beginner_evaluation.view
    if view.phase is Phase.DISCARD:
        return beginner_evaluation.is_negligible_loss
    return total(peg((*view.pile, *get_cards(beginner_evaluation.best)))) > 0
