"""The loss of a claim under muggins. `claim_sentences.py` formats it."""

from typing import NamedTuple

from fifteentwo.coach.win_probability import HandState, compute_win_probability, estimate_crib_distribution
from fifteentwo.rules import Combination, View, count_hand, total


class ClaimEvaluation(NamedTuple):
    claimed_points: int
    combinations: tuple[Combination, ...]
    probability_loss: float | None
    """None with three or four seats."""
    points_loss: float
    """The loss in lead: the missed points, plus the mean of what the opponents gain from them."""
    side_count: int

    @property
    def actual_points(self) -> int:
        return total(self.combinations)

    @property
    def is_costly(self) -> bool:
        return self.points_loss > 0


def evaluate_claim(view: View, claimed_points: int, crib_average: float) -> ClaimEvaluation:
    """Evaluate claiming `claimed_points` in `view`. `crib_average` is its estimate of a hidden crib."""
    options, showing = view.options, view.showing
    assert showing
    assert view.starter
    combinations = count_hand(showing.cards, view.starter, crib=showing.crib)
    actual_points = total(combinations)
    is_win = view.scores[options.get_side(view.seat)] + claimed_points >= options.target
    missed_points = 0 if is_win else max(actual_points - claimed_points, 0)
    points_loss = missed_points + missed_points / (options.side_count - 1)
    probability_loss = None
    if options.seats == 2:
        best = _compute_probability_after_claim(view, actual_points, 0, crib_average)
        chosen = _compute_probability_after_claim(
            view, actual_points - missed_points, missed_points, crib_average
        )
        probability_loss = max(best - chosen, 0.0)
    return ClaimEvaluation(claimed_points, combinations, probability_loss, points_loss, options.side_count)


def _compute_probability_after_claim(
    view: View, points: int, opponent_points: int, crib_average: float
) -> float:
    """Return this seat's win probability after it scores `points`, and the opponent `opponent_points`."""
    assert view.showing
    assert view.starter
    target = view.options.target
    score, opponent_score = view.scores[view.seat] + points, view.scores[1 - view.seat] + opponent_points
    if max(score, opponent_score) >= target:
        return float(score >= target)
    crib_distribution = {0: 1.0} if view.showing.crib else estimate_crib_distribution(crib_average)
    if view.seat == view.dealer:
        return 1 - compute_win_probability(HandState(target, opponent_score, score), 0, 0, crib_distribution)
    # The dealer's hand is public, because all four cards have been played.
    dealer_hand = [card for seat, card in view.plays if seat != view.seat]
    dealer_points = total(count_hand(dealer_hand, view.starter))
    return compute_win_probability(
        HandState(target, score, opponent_score), 0, dealer_points, crib_distribution
    )
