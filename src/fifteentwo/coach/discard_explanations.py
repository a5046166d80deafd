"""Selects the facts that explain why one discard is better than another."""

from collections import Counter
from collections.abc import Sequence

from fifteentwo.coach import discard_facts as facts
from fifteentwo.coach.board_position import ENDGAME_POINTS, get_board_position, get_points_needed, is_endgame
from fifteentwo.coach.discard_facts import CribFeature, CribOwner, DiscardFact
from fifteentwo.coach.starter_scores import score_by_starter
from fifteentwo.coach.thresholds import DECISIVE_PROBABILITY
from fifteentwo.engine import DiscardEvaluation
from fifteentwo.engine.evaluation import is_own_crib
from fifteentwo.rules import DECK, Cards, CombinationKind, View, sum_pips, total
from fifteentwo.rules.scoring import count_ranks, count_suits

MIN_POINTS_DIFFERENCE = 0.25
"""The smallest difference in average points to report."""
PEGGING_RANGE = 6
"""A side that needs at most this many points may peg out before any hand is counted."""
UNLIKELY_WIN_PROBABILITY = 0.05

_MIN_PROBABILITY_DIFFERENCE = 0.001
"""Above the difference that points alone make to Hard's win probability in a decided game."""


def explain_best_discard(view: View, discards: Sequence[DiscardEvaluation]) -> list[DiscardFact]:
    """Describe the hand that `discards[0]` keeps, then compare it with the most plausible alternative."""
    best = discards[0]
    kept = _get_kept_cards(view, best)
    highest_net = max(discards, key=lambda discard: discard.points)
    highest_hand = max(discards, key=lambda discard: discard.hand)
    net_loss, hand_loss = highest_net.points - best.points, highest_hand.hand - best.hand
    comparison: DiscardFact
    if net_loss >= MIN_POINTS_DIFFERENCE:
        comparison = facts.PointsSacrifice(
            highest_net.cards, net_loss, _build_preference(view, best, highest_net)
        )
    elif hand_loss >= MIN_POINTS_DIFFERENCE and (gains := _find_gains(view, best, highest_hand)):
        comparison = facts.HandSacrifice(best.cards, highest_hand.cards, hand_loss, tuple(gains))
    else:
        comparison = _describe_crib(view, best, discards, hand_loss)
    return [facts.KeptHand(kept, _score_held_cards(kept), best.hand), comparison]


def compare_discards(view: View, best: DiscardEvaluation, other: DiscardEvaluation) -> list[DiscardFact]:
    """Return the reasons to prefer `best` to `other`."""
    gains = _find_gains(view, best, other)
    if not gains or _is_decided_by_board(view, best, other):
        return [facts.BetterForBoard(best.cards, other.cards, _build_preference(view, best, other))]
    hand_loss = other.hand - best.hand
    exceeds_hand_loss = sum(gains.values()) > hand_loss > 2 * MIN_POINTS_DIFFERENCE
    comparison = facts.BetterDiscard(best.cards, other.cards, tuple(gains), exceeds_hand_loss)
    feature = _find_crib_feature(other.cards)
    if feature and not is_own_crib(view) and other.crib - best.crib > max(-hand_loss, MIN_POINTS_DIFFERENCE):
        return [facts.CribContribution(other.cards, _get_crib_owner(view), feature), comparison]
    return [comparison]


def _get_kept_cards(view: View, discard: DiscardEvaluation) -> Cards:
    return tuple(sorted(card for card in view.hand if card not in discard.cards))


def _score_held_cards(kept: Cards) -> facts.HeldScore:
    off_suit = next(card for card in DECK if card.suit != kept[0].suit)
    flush = (
        combination
        for combination in count_suits(kept, off_suit)
        if combination.kind is CombinationKind.FLUSH
    )
    combinations = (*count_ranks(kept), *flush)
    counts = Counter(combination.kind for combination in combinations)
    return facts.HeldScore(total(combinations), tuple(counts.items()))


def _get_crib_owner(view: View) -> CribOwner:
    if is_own_crib(view):
        return CribOwner.PLAYER if view.dealer == view.seat else CribOwner.PARTNER
    return CribOwner.ONLY_OPPONENT if view.options.seats == 2 else CribOwner.ONE_OF_OPPONENTS


def _find_crib_feature(cards: Cards) -> CribFeature | None:
    has_five = any(card.pips == 5 for card in cards)
    rank_gap = abs(cards[0].rank - cards[1].rank) if len(cards) == 2 else None
    if rank_gap == 0:
        return CribFeature.PAIR_OF_FIVES if has_five else CribFeature.PAIR
    if sum_pips(cards) == 15:
        return CribFeature.FIFTEEN
    if has_five:
        return CribFeature.FIVE
    if sum_pips(cards) == 5:
        return CribFeature.SUM_OF_FIVE
    return CribFeature.ADJACENT_RANKS if rank_gap == 1 else None


def _describe_crib(
    view: View, best: DiscardEvaluation, discards: Sequence[DiscardEvaluation], hand_loss: float
) -> DiscardFact:
    """`hand_loss` is the highest hand average in `discards`, less that of `best`."""
    owner, feature = _get_crib_owner(view), _find_crib_feature(best.cards)
    if feature and is_own_crib(view):
        return facts.CribContribution(best.cards, owner, feature)
    safest = min(discards, key=lambda discard: discard.crib)
    if feature and best.hand - safest.hand > best.crib - safest.crib >= MIN_POINTS_DIFFERENCE:
        return facts.AcceptedCribRisk(best.cards, owner)
    if not is_own_crib(view) and best.crib - safest.crib < MIN_POINTS_DIFFERENCE:
        return facts.SafestDiscard(best.cards, owner)
    if hand_loss < MIN_POINTS_DIFFERENCE:
        return facts.HighestHandAverage(best.cards, is_exact=hand_loss <= 0)
    return facts.CribAverage(best.cards, owner, best.crib)


def _find_gains(view: View, best: DiscardEvaluation, other: DiscardEvaluation) -> dict[facts.Gain, float]:
    """Map each notable advantage of `best` over `other` to its average points, largest first."""
    hand_gain, pegging_gain = best.hand - other.hand, best.play - other.play
    crib_gain = (best.crib - other.crib) * (1 if is_own_crib(view) else -1)

    held, other_held = (_score_held_cards(_get_kept_cards(view, discard)) for discard in (best, other))
    hand_fact: facts.Gain = facts.HigherStarterGain(best.hand, other.hand)
    if held.points > other_held.points:
        # A small margin in points held can be a large one with the starter.
        averages = (best.hand, other.hand) if hand_gain > held.points - other_held.points + 1 else None
        hand_fact = facts.MoreHeldPoints(held, other_held.points, averages)

    feature = _find_crib_feature(best.cards)
    should_name_feature = is_own_crib(view) and feature != _find_crib_feature(other.cards)
    gains: dict[facts.Gain, float] = {
        hand_fact: hand_gain,
        facts.CribGain(_get_crib_owner(view), crib_gain, feature if should_name_feature else None): crib_gain,
        facts.PeggingGain(pegging_gain): pegging_gain,
    }
    largest, *others = sorted(gains, key=gains.__getitem__, reverse=True)
    if gains[largest] < MIN_POINTS_DIFFERENCE / 2:
        return {}
    min_gain = max(MIN_POINTS_DIFFERENCE, gains[largest] / 4)
    return {gain: gains[gain] for gain in (largest, *others) if gain is largest or gains[gain] >= min_gain}


def _is_dealer_about_to_peg_out(view: View) -> bool:
    """Whether this seat is the dealer, who counts last but nearly always pegs 1 or 2, and needs no more."""
    return view.dealer == view.seat and get_points_needed(view, view.seat) <= 2


def _is_preferred_for_pegging(view: View, best: DiscardEvaluation, other: DiscardEvaluation) -> bool:
    """Compare average pegging or, for a dealer about to peg out, win probability."""
    if _is_dealer_about_to_peg_out(view) and best.win is not None and other.win is not None:
        return best.win - other.win > _MIN_PROBABILITY_DIFFERENCE
    return best.play > other.play


def _is_decided_by_board(view: View, best: DiscardEvaluation, other: DiscardEvaluation) -> bool:
    """Whether the win probabilities differ by far more than the average points account for."""
    points_gain = best.points - other.points
    if best.win is None or other.win is None or not is_endgame(view):
        return points_gain <= 0
    if _is_dealer_about_to_peg_out(view) and _is_preferred_for_pegging(view, best, other):
        return True
    if (
        get_points_needed(view, view.seat) <= PEGGING_RANGE
        and best.play - other.play >= MIN_POINTS_DIFFERENCE
    ):
        return True
    return points_gain < MIN_POINTS_DIFFERENCE or (
        points_gain < 1 and best.win - other.win > DECISIVE_PROBABILITY
    )


def _build_preference(view: View, best: DiscardEvaluation, other: DiscardEvaluation) -> facts.BoardPreference:
    reason = _find_board_reason(view, best, other)
    return facts.BoardPreference(_get_kept_cards(view, best), get_board_position(view), reason)


def _find_board_reason(
    view: View, best: DiscardEvaluation, other: DiscardEvaluation
) -> facts.BoardReason | None:
    """Find why the score favours `best` over `other`, when the averages do not."""
    points_needed, opponent_points_needed, seat_count = get_board_position(view)
    totals, other_totals = (
        score_by_starter(_get_kept_cards(view, discard), view.hand).values() for discard in (best, other)
    )
    starter_count, other_count = (
        sum(points >= points_needed for points in scores) for scores in (totals, other_totals)
    )
    pegging_gain, crib_reduction = best.play - other.play, other.crib - best.crib
    is_hand_too_late = _is_dealer_about_to_peg_out(view) or (
        view.dealer == view.seat and opponent_points_needed <= PEGGING_RANGE
    )
    if starter_count > other_count and not is_hand_too_late:
        return facts.ReachesTarget(starter_count, other_count, len(totals))
    if min(points_needed, opponent_points_needed) <= PEGGING_RANGE and (
        _is_preferred_for_pegging(view, best, other)
        or max(points_needed, opponent_points_needed) <= PEGGING_RANGE
    ):
        return facts.PeggingEndgame(nets_more=pegging_gain >= MIN_POINTS_DIFFERENCE / 2)
    if starter_count == other_count == len(totals) and seat_count == 2:
        return facts.BothReachTarget()
    if crib_reduction >= MIN_POINTS_DIFFERENCE:
        if not is_own_crib(view) and best.hand <= other.hand:
            return facts.CribGain(_get_crib_owner(view), crib_reduction, None)
        if is_own_crib(view) and (
            opponent_points_needed <= ENDGAME_POINTS or points_needed <= max(totals) + PEGGING_RANGE
        ):
            return facts.CribMayNotCount()
    if (
        best.hand - other.hand >= MIN_POINTS_DIFFERENCE / 2
        and not is_own_crib(view)
        and points_needed <= ENDGAME_POINTS
    ):
        return facts.HigherHandAverage()
    if is_endgame(view) and pegging_gain >= MIN_POINTS_DIFFERENCE:
        return facts.PeggingGain(pegging_gain)
    if best.win is not None and best.win < UNLIKELY_WIN_PROBABILITY:
        return facts.UnlikelyWin()
    return None
