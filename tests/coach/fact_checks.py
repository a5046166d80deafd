"""One check for each type of fact, against the oracles and Hard's own evaluations."""

from statistics import fmean

import pytest

from fifteentwo.coach import discard_facts as discards
from fifteentwo.coach import move_facts
from fifteentwo.coach import play_facts as plays
from fifteentwo.coach.discard_facts import CribFeature, CribOwner
from fifteentwo.coach.move_evaluation import get_cards
from fifteentwo.rules import Move
from tests.coach.oracles import apply_play, count_by_starter, count_held_combinations


class FactChecker:
    """`check(fact)` calls the method named after the type of `fact`, so a type without one fails."""

    def __init__(self, view, ranking, best, chosen, seen_types):
        self.view, self.best, self.chosen, self.seen_types = view, best, chosen, seen_types
        self.moves = {get_cards(move): move for move in ranking}
        options = view.options
        points_needed_by_side = [options.target - score for score in view.scores]
        self.points_needed = points_needed_by_side.pop(options.get_side(view.seat))
        self.opponent_points_needed = min(points_needed_by_side)

    def check(self, fact, *arguments):
        self.seen_types.add(type(fact))
        name = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in type(fact).__name__)
        getattr(self, f"check{name}")(fact, *arguments)

    def assert_board_position(self, board_position):
        assert board_position == (self.points_needed, self.opponent_points_needed, self.view.options.seats)

    def assert_ranked_above(self, cards, other_cards):
        move, other = self.moves[cards], self.moves[other_cards]
        if move.win is not None:
            assert move.win >= other.win - 1e-6
        elif sorted(card.rank for card in cards) != sorted(card.rank for card in next(iter(self.moves))):
            assert [*self.moves].index(cards) < [*self.moves].index(other_cards)

    def check_nearly_best(self, fact: move_facts.NearlyBest):
        best = self.moves[fact.best]
        assert fact.best == next(iter(self.moves))
        assert best.points - self.chosen.points < 0.25
        if best.win is None:
            # Within 30 of the target, Hard ranks by a win probability that it does not report.
            assert min(self.points_needed, self.opponent_points_needed) > 30
        else:
            assert best.win - self.chosen.win < 0.005

    def check_points_loss(self, fact: move_facts.PointsLoss):
        assert fact.points == pytest.approx(self.best.points - self.chosen.points)
        assert fact.points > 0.05

    def check_probability_loss(self, fact: move_facts.ProbabilityLoss):
        assert (fact.best, fact.chosen) == (self.best.win, self.chosen.win)
        assert 0 <= round(fact.chosen, 3) < round(fact.best, 3) <= 1


class PlayChecker(FactChecker):
    def __init__(self, oracle, *arguments):
        super().__init__(oracle.view, *arguments)
        self.oracle = oracle

    def assert_score(self, play):
        result = self.oracle.play(play.card)
        assert result.score == play.score
        return result

    def sum_reply_points(self, card):
        return self.oracle.sum_replies(card, lambda result: result.points)

    def count_winning_replies(self, card, seats=None):
        return self.oracle.sum_replies(card, lambda result: result.wins_by_card, seats)

    def get_points_gain(self, card, other):
        return self.moves[card,].points - self.moves[other,].points

    def get_reply_results(self, card, group, seats=None):
        """Assert that `seats` can reply to `card` with every rank of `group`, for its score."""
        replies, seats = self.oracle.get_replies(card), seats or self.oracle.opponents
        results = [
            result for (seat, rank), result in replies.items() if seat in seats and rank in group.ranks
        ]
        assert {result.game.hand.plays[-1][1].rank for result in results} == set(group.ranks)
        assert {result.score for result in results} == {group.score}
        return results

    def assert_exposure(self, exposure, seats=None):
        assert self.assert_score(exposure.other).count == exposure.count
        assert exposure.scoring_replies
        assert all(group.score for group in exposure.scoring_replies)
        card = exposure.other.card
        return [
            result
            for group in exposure.scoring_replies
            for result in self.get_reply_results(card, group, seats)
        ]

    def assert_no_more_losses(self, card, other):
        for seat in self.oracle.opponents:
            assert self.count_winning_replies(card, [seat]) <= self.count_winning_replies(other, [seat])

    def check_forced_play(self, fact: plays.ForcedPlay):
        self.assert_score(fact.play)
        assert [move.cards[0].rank for move in self.view.legal] == [fact.play.card.rank] * fact.card_count

    def check_winning_play(self, fact: plays.WinningPlay):
        result = self.assert_score(fact.play)
        assert result.game.outcome.winner == self.view.options.get_side(self.view.seat)
        assert result.wins_by_card != fact.needs_go
        assert result.takes_go == fact.needs_go
        assert not self.oracle.get_replies(fact.play.card)

    def check_scoring_play(self, fact: plays.ScoringPlay):
        assert self.assert_score(fact.play).points

    def check_highest_score(self, fact: plays.HighestScore):
        points = self.assert_score(fact.play).points
        for (card,) in self.moves:
            result = self.oracle.play(card)
            assert card.rank == fact.play.card.rank or result.points + result.takes_go < points

    def check_higher_score(self, fact: plays.HigherScore):
        other = self.assert_score(fact.other)
        assert self.assert_score(fact.play).points > other.points
        assert fact.is_go_possible or not other.takes_go

    def check_safer_play(self, fact: plays.SaferPlay):
        self.assert_score(fact.play)
        self.assert_exposure(fact.exposure)
        assert self.sum_reply_points(fact.play.card) < self.sum_reply_points(fact.exposure.other.card)
        self.assert_no_more_losses(fact.play.card, fact.exposure.other.card)

    def check_avoids_loss(self, fact: plays.AvoidsLoss):
        self.assert_score(fact.play)
        offset = {"left": 1, "right": -1}.get(fact.opponent)
        seats = [(self.view.seat + offset) % self.view.options.seats] if offset else None
        assert all(result.wins_by_card for result in self.assert_exposure(fact.exposure, seats))
        remaining_count = self.count_winning_replies(fact.play.card, seats)
        assert remaining_count < self.count_winning_replies(fact.exposure.other.card, seats)
        assert fact.is_loss_possible == (remaining_count > 0)
        self.assert_no_more_losses(fact.play.card, fact.exposure.other.card)

    def check_safe_lead(self, fact: plays.SafeLead):
        assert self.oracle.play(fact.card).count == fact.card.pips < 5
        assert not self.oracle.sum_replies(fact.card, lambda result: result.count == 15)
        assert self.oracle.sum_replies(fact.other, lambda result: result.count == 15)

    def check_trap(self, fact: plays.Trap):
        self.assert_score(fact.play)
        assert fact.response.score
        for result in self.get_reply_results(fact.play.card, fact.reply):
            assert apply_play(result.game, self.view.seat, fact.response.card).score == fact.response.score

    def check_follow_up(self, fact: plays.FollowUp):
        result = self.oracle.play(fact.card)
        assert result.count == fact.count
        assert apply_play(result.game, self.view.seat, fact.follow_up.card).score == fact.follow_up.score
        assert fact.is_certain == (not self.oracle.get_replies(fact.card))

    def check_fewer_replies(self, fact: plays.FewerReplies):
        cards = fact.card, fact.other
        assert [self.oracle.play(card).count for card in cards] == [fact.count, fact.other_count]
        reply_count, other_count = (self.oracle.sum_replies(card, lambda _: 1) for card in cards)
        assert reply_count < other_count

    def check_keeps_five(self, fact: plays.KeepsFive):
        game = self.oracle.play(fact.card).game
        while game.hand.pile:
            game = game.apply(game.legal_moves(self.view.seat)[0])
        (opponent,) = self.oracle.opponents
        lead = max(game.hand.held[opponent])
        assert lead.pips == 10
        assert apply_play(game.apply(Move.play(opponent, lead)), self.view.seat, fact.five).count == 15

    def check_keeps_pair(self, fact: plays.KeepsPair):
        first, second = fact.pair
        assert first.rank == second.rank
        assert {first, second} <= set(self.oracle.play(fact.card).game.hand.held[self.view.seat])

    def check_keeps_low_card(self, fact: plays.KeepsLowCard):
        assert fact.other in self.oracle.play(fact.card).game.hand.held[self.view.seat]
        assert fact.max_count + fact.other.pips == 31
        assert fact.other.pips < min(5, fact.card.pips)

    def check_points_sacrifice(self, fact: plays.PointsSacrifice):
        self.assert_ranked_above((fact.card,), (fact.other,))
        assert 0.05 < fact.points == pytest.approx(self.get_points_gain(fact.other, fact.card))

    def check_better_for_board(self, fact: plays.BetterForBoard):
        self.assert_ranked_above((fact.card,), (fact.other,))
        self.assert_board_position(fact.position)
        assert not fact.is_safer or self.sum_reply_points(fact.card) < self.sum_reply_points(fact.other)

    def check_similar_plays(self, fact: plays.SimilarPlays):
        assert abs(self.get_points_gain(fact.card, fact.other)) < 0.25
        move, other = self.moves[fact.card,], self.moves[fact.other,]
        if move.win is not None:
            assert abs(move.win - other.win) < 0.005
        elif not fact.is_points_only:
            assert min(self.points_needed, self.opponent_points_needed) > 30

    def check_delayed_gain(self, fact: plays.DelayedGain):
        assert self.assert_score(fact.other).points > self.oracle.play(fact.card).points
        assert self.get_points_gain(fact.card, fact.other.card) > 0

    def check_average_gain(self, fact: plays.AverageGain):
        assert 0.05 < fact.points == pytest.approx(self.get_points_gain(fact.card, fact.other))


class DiscardChecker(FactChecker):
    def get_kept_cards(self, discard):
        return tuple(sorted(set(self.view.hand) - set(discard)))

    def get_average(self, discard):
        return fmean(count_by_starter(self.view, discard))

    def get_hand_gain(self, other):
        return self.get_average(self.best.cards) - self.get_average(other.cards)

    def count_reaching_starters(self, discard):
        return sum(points >= self.points_needed for points in count_by_starter(self.view, discard))

    def is_own_crib(self):
        return self.view.options.get_side(self.view.dealer) == self.view.options.get_side(self.view.seat)

    def assert_owner(self, owner):
        seats = self.view.options.seats
        expected = CribOwner.ONLY_OPPONENT if seats == 2 else CribOwner.ONE_OF_OPPONENTS
        if self.is_own_crib():
            expected = CribOwner.PLAYER if self.view.dealer == self.view.seat else CribOwner.PARTNER
        assert owner is expected

    def assert_held(self, held):
        expected = count_held_combinations(self.get_kept_cards(self.best.cards))
        assert (held.points, dict(held.combination_counts)) == expected

    def assert_feature(self, discard, feature):
        ranks, pips = sorted(card.rank for card in discard), sum(card.pips for card in discard)
        assert {
            CribFeature.PAIR_OF_FIVES: ranks == [5, 5],
            CribFeature.PAIR: ranks == [ranks[0]] * 2,
            CribFeature.FIFTEEN: pips == 15,
            CribFeature.FIVE: 5 in ranks,
            CribFeature.SUM_OF_FIVE: (len(ranks), pips) == (2, 5),
            CribFeature.ADJACENT_RANKS: ranks == [ranks[0], ranks[0] + 1],
        }[feature]

    def check_kept_hand(self, fact: discards.KeptHand):
        assert fact.kept == self.get_kept_cards(self.best.cards)
        assert fact.average == pytest.approx(self.get_average(self.best.cards), abs=0.005)
        self.assert_held(fact.held)

    def check_points_sacrifice(self, fact: discards.PointsSacrifice):
        assert 0.05 < fact.points == pytest.approx(self.moves[fact.other].points - self.best.points)
        self.check(fact.preference, self.moves[fact.other])

    def check_hand_sacrifice(self, fact: discards.HandSacrifice):
        assert fact.discard == self.best.cards
        assert 0.05 < fact.points == pytest.approx(-self.get_hand_gain(self.moves[fact.other]), abs=0.005)
        for gain in fact.gains:
            self.check(gain, self.moves[fact.other])

    def check_better_for_board(self, fact: discards.BetterForBoard):
        assert (fact.discard, fact.other) == (self.best.cards, self.chosen.cards)
        self.check(fact.preference, self.chosen)

    def check_better_discard(self, fact: discards.BetterDiscard):
        assert (fact.discard, fact.other) == (self.best.cards, self.chosen.cards)
        for gain in fact.gains:
            self.check(gain, self.chosen)
        if fact.exceeds_hand_loss:
            assert sum(gain.points for gain in fact.gains) > -self.get_hand_gain(self.chosen) > 0

    def check_crib_contribution(self, fact: discards.CribContribution):
        assert fact.discard == self.chosen.cards
        self.assert_owner(fact.owner)
        self.assert_feature(fact.discard, fact.feature)

    def check_accepted_crib_risk(self, fact: discards.AcceptedCribRisk):
        self.assert_owner(fact.owner)
        safest = min(self.moves.values(), key=lambda move: move.crib)
        assert not self.is_own_crib()
        assert self.get_hand_gain(safest) > self.moves[fact.discard].crib - safest.crib > 0

    def check_safest_discard(self, fact: discards.SafestDiscard):
        self.assert_owner(fact.owner)
        assert all(self.moves[fact.discard].crib - move.crib < 0.25 for move in self.moves.values())

    def check_highest_hand_average(self, fact: discards.HighestHandAverage):
        loss = max(map(self.get_average, self.moves)) - self.get_average(fact.discard)
        assert loss < (0.005 if fact.is_exact else 0.255)

    def check_crib_average(self, fact: discards.CribAverage):
        self.assert_owner(fact.owner)
        assert fact.points == self.moves[fact.discard].crib

    def check_more_held_points(self, fact: discards.MoreHeldPoints, other):
        self.assert_held(fact.held)
        assert (
            fact.held.points
            > fact.other_points
            == count_held_combinations(self.get_kept_cards(other.cards))[0]
        )
        averages = self.get_average(self.best.cards), self.get_average(other.cards)
        assert not fact.averages or fact.averages == pytest.approx(averages, abs=0.005)

    def check_higher_starter_gain(self, fact: discards.HigherStarterGain, other):
        pair = self.best.cards, other.cards
        assert (fact.average, fact.other_average) == pytest.approx([*map(self.get_average, pair)], abs=0.005)
        held, other_held = (count_held_combinations(self.get_kept_cards(discard))[0] for discard in pair)
        assert round(fact.average, 1) > round(fact.other_average, 1)
        assert fact.average - held > fact.other_average - other_held

    def check_crib_gain(self, fact: discards.CribGain, other):
        self.assert_owner(fact.owner)
        assert (
            0.05
            < fact.points
            == pytest.approx((self.best.crib - other.crib) * (1 if self.is_own_crib() else -1))
        )
        if fact.feature:
            self.assert_feature(self.best.cards, fact.feature)

    def check_pegging_gain(self, fact: discards.PeggingGain, other):
        assert 0.05 < fact.points == pytest.approx(self.best.play - other.play)

    def check_board_preference(self, fact: discards.BoardPreference, other):
        assert fact.kept == self.get_kept_cards(self.best.cards)
        self.assert_board_position(fact.position)
        self.assert_ranked_above(self.best.cards, other.cards)
        if fact.reason:
            self.check(fact.reason, other)

    def check_reaches_target(self, fact: discards.ReachesTarget, other):
        assert fact.unseen_count == 52 - len(self.view.hand)
        assert fact.starter_count == self.count_reaching_starters(self.best.cards)
        assert fact.starter_count > fact.other_starter_count == self.count_reaching_starters(other.cards)

    def check_pegging_endgame(self, fact: discards.PeggingEndgame, other):
        assert min(self.points_needed, self.opponent_points_needed) <= 6
        assert not fact.nets_more or self.best.play > other.play

    def check_both_reach_target(self, _: discards.BothReachTarget, other):
        assert self.view.options.seats == 2
        assert (
            self.count_reaching_starters(self.best.cards) == self.count_reaching_starters(other.cards) == 46
        )

    def check_crib_may_not_count(self, _: discards.CribMayNotCount, other):
        assert self.is_own_crib()
        assert self.best.crib < other.crib
        max_hand = max(count_by_starter(self.view, self.best.cards))
        assert self.opponent_points_needed <= 29 or self.points_needed - max_hand <= 6

    def check_higher_hand_average(self, _: discards.HigherHandAverage, other):
        assert self.get_hand_gain(other) > 0.05
        assert not self.is_own_crib()

    def check_unlikely_win(self, _: discards.UnlikelyWin, _other):
        assert max(move.win for move in self.moves.values()) == pytest.approx(self.best.win, abs=1e-6)
        assert self.best.win < 0.05
