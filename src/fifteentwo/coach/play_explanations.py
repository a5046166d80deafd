"""Selects the facts that explain why one card is better to play than another."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from fifteentwo.coach import play_facts as facts
from fifteentwo.coach.board_position import get_board_position, has_hidden_win_probability, is_endgame
from fifteentwo.coach.play_facts import PlayFact
from fifteentwo.coach.play_features import PlayFeatures, Reply, compute_play_features, is_winning_play
from fifteentwo.coach.thresholds import DECISIVE_PROBABILITY, NEGLIGIBLE_PROBABILITY
from fifteentwo.engine import PlayEvaluation
from fifteentwo.rules import CombinationKind, View
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.scoring import GO_POINTS, MAX_COUNT

MIN_REPLY_POINTS_DIFFERENCE = 6
"""The smallest difference in total reply or response points to report: 3 unseen cards × 2 points."""
MIN_POINTS_DIFFERENCE = 0.15
"""The smallest difference in average points to report."""
MIN_PROBABILITY_DIFFERENCE = 0.001
"""The smallest difference in win probability to report in the endgame."""

_MAX_REPLY_GROUPS = 2
_MIN_COUNT_BLOCKING_TENS = 22


def explain_best_play(view: View, plays: Sequence[PlayEvaluation]) -> list[PlayFact]:
    """Explain `plays[0]`, compared with the highest-scoring alternative in `plays`, or else the worst."""
    best = compute_play_features(view, plays[0].card)
    alternatives = {
        play: compute_play_features(view, play.card) for play in plays if play.card.rank != best.card.rank
    }
    if not alternatives:
        return [facts.ForcedPlay(best.play, len(plays))]
    if win := _find_win(view, best):
        return [win]
    highest_scoring = max(alternatives, key=lambda play: alternatives[play].points)
    if alternatives[highest_scoring].points > best.points:
        return compare_plays(view, plays[0], highest_scoring)
    if all(
        other.points + GO_POINTS * _is_go_possible(other) < best.points for other in alternatives.values()
    ):
        return [facts.HighestScore(best.play)]
    highest_average = max(alternatives, key=lambda play: play.points)
    is_sacrifice = highest_average.points - plays[0].points > MIN_POINTS_DIFFERENCE
    return compare_plays(view, plays[0], highest_average if is_sacrifice else [*alternatives][-1])


def compare_plays(view: View, best_play: PlayEvaluation, other_play: PlayEvaluation) -> list[PlayFact]:
    """Return the first applicable reason, in order of importance, to prefer `best_play` to `other_play`."""
    best, other = compute_play_features(view, best_play.card), compute_play_features(view, other_play.card)
    if win := _find_win(view, best):
        return [win]
    sacrificed_points = other_play.points - best_play.points
    is_sacrifice = sacrificed_points > MIN_POINTS_DIFFERENCE
    finders: list[Callable[[View, PlayFeatures, PlayFeatures], PlayFact | None]] = [
        _find_higher_score,
        _find_avoided_loss,
        _find_safer_play,
        _find_trap,
        _find_follow_up,
        *(() if is_sacrifice else (_find_long_term_reason,)),
    ]
    reason = next(filter(None, (find(view, best, other) for find in finders)), None)
    explanation = [reason or _compare_evaluations(view, best_play, other_play, best, other)]
    if reason and is_sacrifice:
        explanation.append(facts.PointsSacrifice(best.card, other.card, sacrificed_points))
    if best.points and not isinstance(
        reason, facts.HigherScore | facts.AvoidsLoss | facts.SaferPlay | facts.Trap
    ):
        explanation.insert(0, facts.ScoringPlay(best.play))
    return explanation


def _compare_evaluations(
    view: View, best_play: PlayEvaluation, other_play: PlayEvaluation, best: PlayFeatures, other: PlayFeatures
) -> PlayFact:
    """Report Hard's evaluation, for when no tactical reason distinguishes `best` from `other`."""
    points_gain = best_play.points - other_play.points
    probability_gain = (best_play.win or 0) - (other_play.win or 0)
    has_similar_points = points_gain < MIN_POINTS_DIFFERENCE
    if is_endgame(view):
        is_better_for_board = probability_gain > (
            MIN_PROBABILITY_DIFFERENCE if has_similar_points else DECISIVE_PROBABILITY
        )
    else:
        is_better_for_board = has_similar_points and probability_gain >= NEGLIGIBLE_PROBABILITY
    if is_better_for_board or points_gain < -MIN_POINTS_DIFFERENCE:
        return facts.BetterForBoard(best.card, other.card, _is_safer(best, other), get_board_position(view))
    if has_similar_points:
        return facts.SimilarPlays(best.card, other.card, has_hidden_win_probability(view))
    if other.points > best.points:
        return facts.DelayedGain(best.card, other.play)
    return facts.AverageGain(best.card, other.card, points_gain)


def _find_win(view: View, best: PlayFeatures) -> facts.WinningPlay | None:
    if not is_winning_play(view, best.card):
        return None
    return facts.WinningPlay(best.play, needs_go=best.points < get_board_position(view).points_needed)


def _find_higher_score(_: View, best: PlayFeatures, other: PlayFeatures) -> PlayFact | None:
    if best.points <= other.points:
        return None
    return facts.HigherScore(best.play, other.play, _is_go_possible(other))


def _find_avoided_loss(view: View, best: PlayFeatures, other: PlayFeatures) -> PlayFact | None:
    if _has_more_winning_replies(best, other):
        return None
    options = view.options
    # Opponents are considered separately only where each has its own score.
    seats_by_name: dict[Literal["left", "right"] | None, Sequence[int]] = {None: range(options.seats)}
    if options.side_count == 3:
        left, right, _ = options.list_seats_after(view.seat)
        seats_by_name = {"left": [left], "right": [right]}
    for name, seats in seats_by_name.items():
        remaining, avoided = best.get_winning_replies(*seats), other.get_winning_replies(*seats)
        if _count_cards(remaining) < _count_cards(avoided):
            return facts.AvoidsLoss(best.play, _build_exposure(other, avoided), name, bool(remaining))
    return None


def _find_safer_play(view: View, best: PlayFeatures, other: PlayFeatures) -> PlayFact | None:
    if not _is_safer(best, other):
        return None
    allows_fifteen = any(
        part.kind is CombinationKind.FIFTEEN for reply in other.replies for part in reply.play.score
    )
    if not view.pile and best.pile_count < 5 < other.pile_count and allows_fifteen:
        return facts.SafeLead(best.card, other.card)
    # Scoring fewer points needs an explanation, however small the difference in reply points.
    if (
        other.total_reply_points - best.total_reply_points >= MIN_REPLY_POINTS_DIFFERENCE
        or other.points > best.points
    ):
        return facts.SaferPlay(best.play, _build_exposure(other, other.scoring_replies))
    return None


def _find_trap(_: View, best: PlayFeatures, other: PlayFeatures) -> PlayFact | None:
    if best.total_response_points - other.total_response_points < MIN_REPLY_POINTS_DIFFERENCE:
        return None
    groups: dict[tuple[facts.Score, facts.ScoredCard], list[Reply]] = {}
    for reply in best.replies:
        if reply.response and reply.response_points:
            groups.setdefault((reply.play.score, reply.response), []).append(reply)
    # Weighted by the reply's own points, because an opponent is likelier to play a card that scores.
    (_score, response), replies = max(
        groups.items(),
        key=lambda group: sum(
            reply.unseen_count * reply.response_points * (1 + reply.play.points) for reply in group[1]
        ),
    )
    return facts.Trap(best.play, _build_reply_group(replies), response)


def _find_follow_up(_: View, best: PlayFeatures, other: PlayFeatures) -> PlayFact | None:
    if not best.follow_up or best.follow_up.points <= (other.follow_up.points if other.follow_up else 0):
        return None
    if not _is_go_possible(best):
        return None
    return facts.FollowUp(best.card, best.pile_count, best.follow_up, is_certain=not best.can_be_followed)


def _find_long_term_reason(view: View, best: PlayFeatures, other: PlayFeatures) -> PlayFact | None:
    """Find a reason to prefer `best` to `other` that applies after the next two cards."""
    if other.points > best.points:
        return None
    is_high_count = best.pile_count >= _MIN_COUNT_BLOCKING_TENS
    if (
        is_high_count
        and best.pile_count > other.pile_count
        and _count_cards(best.replies) < _count_cards(other.replies)
    ):
        return facts.FewerReplies(best.card, best.pile_count, other.card, other.pile_count)
    others_hold_cards = len(view.plays) + len(view.hand) < HAND_SIZE * view.options.seats
    # With more seats another player may come between, and in the endgame there may be no next count.
    expects_opponent_lead = view.options.seats == 2 and others_hold_cards and not is_endgame(view)
    if other.card.pips == 5 and best.pile_count + 5 > MAX_COUNT and expects_opponent_lead:
        return facts.KeepsFive(best.card, other.card)
    pair = tuple(card for card in best.remaining_cards if card.rank == other.card.rank)
    if len(pair) == 2 and all(card.rank != best.card.rank for card in best.remaining_cards):
        return facts.KeepsPair(best.card, pair)
    if other.card.pips <= 4 < best.card.pips and others_hold_cards:
        return facts.KeepsLowCard(best.card, other.card, MAX_COUNT - other.card.pips)
    if _is_safer(best, other):
        return facts.SaferPlay(best.play, _build_exposure(other, other.scoring_replies))
    return None


def _is_go_possible(candidate: PlayFeatures) -> bool:
    """Whether every other seat might be unable to follow `candidate`, at a count below 31."""
    return candidate.pile_count < MAX_COUNT and (
        not candidate.can_be_followed or candidate.pile_count >= _MIN_COUNT_BLOCKING_TENS
    )


def _is_safer(best: PlayFeatures, other: PlayFeatures) -> bool:
    return best.total_reply_points < other.total_reply_points and not _has_more_winning_replies(best, other)


def _has_more_winning_replies(best: PlayFeatures, other: PlayFeatures) -> bool:
    """Whether any opponent has more game-winning replies to `best` than to `other`."""
    return any(
        _count_cards(best.get_winning_replies(seat)) > _count_cards(other.get_winning_replies(seat))
        for reply in best.replies
        for seat in reply.winning_seats
    )


def _build_exposure(other: PlayFeatures, replies: Iterable[Reply]) -> facts.Exposure:
    """Group `replies` by score, and keep the groups with the most points over their unseen cards."""
    groups: dict[facts.Score, list[Reply]] = {}
    for reply in replies:
        groups.setdefault(reply.play.score, []).append(reply)
    ranked = sorted(groups.values(), key=lambda group: -_count_cards(group) * group[0].play.points)
    return facts.Exposure(
        other.play, other.pile_count, tuple(map(_build_reply_group, ranked[:_MAX_REPLY_GROUPS]))
    )


def _build_reply_group(replies: Sequence[Reply]) -> facts.ReplyGroup:
    return facts.ReplyGroup(tuple(reply.play.card.rank for reply in replies), replies[0].play.score)


def _count_cards(replies: Iterable[Reply]) -> int:
    return sum(reply.unseen_count for reply in replies)
