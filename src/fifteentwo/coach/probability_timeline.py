"""Seat 0's win probability after each event of a two-player game, given all the cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from fifteentwo import engine
from fifteentwo.coach.decisions import DiscardComparison, GameEvaluation
from fifteentwo.coach.starter_scores import score_by_starter
from fifteentwo.coach.win_probability import (
    Distribution,
    HandState,
    compute_win_probability,
    estimate_crib_distribution,
    list_remaining_plays,
)
from fifteentwo.rules import Card, Cards, Event, EventKind, Hand, Phase, View
from fifteentwo.rules.cards import JACK
from fifteentwo.rules.scoring import HEELS_POINTS

type Stage = Literal["deals", "starters", "cribs", "play"]
type _IndexedEvents = Sequence[tuple[int, Event]]

AVERAGE_CRIB_POINTS = 4.7
"""The mean when both players discard well."""

_ALL_PLAYS = list_remaining_plays((0, 0), is_pone_next=True)


class ProbabilityUpdate(NamedTuple):
    """Seat 0's win probability after the event at `event_index`, and the cause of the change."""

    event_index: int
    cause: Stage | Literal["resignation"]
    probability: float


class _ShowPoints(NamedTuple):
    """The points that depend on the starter."""

    heels: int
    pone_hand: int
    dealer_hand: int
    crib: int


def compute_initial_probability(evaluation: GameEvaluation) -> float:
    """Return seat 0's win probability before the first deal of the game in `evaluation`."""
    game = evaluation.game
    first_dealer = game.hands[0].dealer if game.hands else game.dealer
    dealers = (0, 1) if first_dealer is None else (first_dealer,)
    probabilities = [
        engine.get_win_probability(game.options, game.options.start, dealer, 0) for dealer in dealers
    ]
    return sum(probabilities) / len(probabilities)


def iter_probability_updates(evaluation: GameEvaluation) -> Iterator[ProbabilityUpdate]:
    """Yield the updates of the game in `evaluation`, in event order. One event may have several."""
    game = evaluation.game
    for hand_index, group in groupby(enumerate(game.events), lambda indexed: indexed[1].hand):
        events = [(index, event) for index, event in group if event.kind is not EventKind.DRAW]
        if events and game.hands:
            yield from _HandTimeline(evaluation, hand_index, events[0][1].scores).iter_updates(events)
    if game.outcome and game.outcome.resigned is not None:
        yield ProbabilityUpdate(len(game.events) - 2, "resignation", float(game.outcome.winner == 0))


class _HandTimeline:
    """The updates of the hand at `hand_index`, which starts at `scores`, from the deal to the show."""

    def __init__(self, evaluation: GameEvaluation, hand_index: int, scores: tuple[int, ...]) -> None:
        self.options, self.hand = evaluation.game.options, evaluation.game.hands[hand_index]
        self.scores, self.dealer, self.pone = scores, self.hand.dealer, 1 - self.hand.dealer
        self.comparisons = [
            evaluation.discards.get((hand_index, seat)) or self._predict_discard(seat) for seat in (0, 1)
        ]

    def iter_updates(self, events: _IndexedEvents) -> Iterator[ProbabilityUpdate]:
        # Until a seat discards, it is assumed to make Hard's discard.
        discards = [comparison.best.cards for comparison in self.comparisons]
        probability = 0.0
        for index, event in events:
            if event.kind in (EventKind.DEAL, EventKind.DISCARD):
                assert event.seat is not None
                chosen, best = self.comparisons[event.seat]
                if event.kind is EventKind.DISCARD:
                    discards[event.seat] = chosen.cards
                if event.kind is EventKind.DEAL or chosen is not best:
                    probability = self._evaluate_before_cut(discards)
                yield ProbabilityUpdate(index, "deals", probability)
            elif event.kind is EventKind.STARTER:
                yield from self._iter_cut_updates(index, discards)
                yield from self._iter_play_and_show_updates([later for later in events if later[0] > index])

    def _predict_discard(self, seat: int) -> DiscardComparison:
        """Return Hard's discard for `seat`, which the game ended without."""
        view = View(self.options, seat, self.dealer, Phase.DISCARD, self.scores, self.hand.dealt[seat])
        best = engine.rank_throws(view)[0]
        return DiscardComparison(best, best)

    def _score_shows(self, discards: Sequence[Cards]) -> dict[Card, _ShowPoints]:
        """Map each possible starter to the points that it gives after `discards`."""
        hand: Hand = self.hand._replace(discards=tuple(discards))
        dealt = sum(hand.dealt, ())
        pone, dealer, crib = (
            score_by_starter(cards, dealt, crib=crib) for _, cards, crib in hand.list_showings()
        )
        return {
            starter: _ShowPoints(
                HEELS_POINTS * (starter.rank == JACK), pone[starter], dealer[starter], crib[starter]
            )
            for starter in crib
        }

    def _evaluate_state(
        self,
        scores: Sequence[int],
        remaining_plays: tuple[int, ...],
        pone_points: int,
        dealer_points: int,
        crib_distribution: Distribution,
    ) -> float:
        target = self.options.target
        state = HandState(target, scores[self.pone], min(scores[self.dealer], target), remaining_plays)
        probability = compute_win_probability(state, pone_points, dealer_points, crib_distribution)
        return probability if self.pone == 0 else 1 - probability

    def _evaluate_after_cut(self, show: _ShowPoints, crib_distribution: Distribution | None = None) -> float:
        """`crib_distribution`, if given, replaces `show.crib`."""
        scores = [score + show.heels * (seat == self.dealer) for seat, score in enumerate(self.scores)]
        return self._evaluate_state(
            scores, _ALL_PLAYS, show.pone_hand, show.dealer_hand, crib_distribution or {show.crib: 1}
        )

    def _evaluate_before_cut(
        self, discards: Sequence[Cards], crib_distribution: Distribution | None = None
    ) -> float:
        """Return the mean of `_evaluate_after_cut` over the possible starters."""
        shows = self._score_shows(discards).values()
        starter_counts = Counter(show._replace(crib=0) if crib_distribution else show for show in shows)
        return sum(
            count * self._evaluate_after_cut(show, crib_distribution)
            for show, count in starter_counts.items()
        ) / len(shows)

    def _iter_cut_updates(self, event_index: int, discards: Sequence[Cards]) -> Iterator[ProbabilityUpdate]:
        """Separate the starter's effect on the hands from the crib's deviation from its expected value."""
        assert self.hand.starter
        show = self._score_shows(discards)[self.hand.starter]
        expected_crib = estimate_crib_distribution(
            sum(comparison.chosen.crib for comparison in self.comparisons) - AVERAGE_CRIB_POINTS
        )
        yield ProbabilityUpdate(event_index, "deals", self._evaluate_before_cut(discards, expected_crib))
        yield ProbabilityUpdate(event_index, "starters", self._evaluate_after_cut(show, expected_crib))
        yield ProbabilityUpdate(event_index, "cribs", self._evaluate_after_cut(show))

    def _iter_play_and_show_updates(self, events: _IndexedEvents) -> Iterator[ProbabilityUpdate]:
        assert self.hand.starter
        unshown_points = list(self._score_shows(self.hand.discards)[self.hand.starter][1:])
        seats = [seat for seat, _ in self.hand.plays]
        play_count = show_count = 0
        for (index, event), (_, next_event) in zip(events, [*events[1:], *events[-1:]], strict=True):
            scores = event.scores
            if event.kind is EventKind.PLAY:
                play_count += 1
                # `PEGGING_FREQUENCIES` includes the go with its card, so the go's point is added here.
                later_events = (
                    later
                    for later_index, later in events
                    if later_index > index and later.kind is not EventKind.GO
                )
                scores = go.scores if (go := next(later_events, event)).kind is EventKind.LAST else scores
            elif event.kind is EventKind.SHOW:
                unshown_points[show_count] = 0
                show_count += 1
                scores = next_event.scores if next_event.kind is EventKind.MUGGINS else scores
            else:
                continue
            played_counts = seats[:play_count].count(self.pone), seats[:play_count].count(self.dealer)
            next_seat = seats[play_count] if play_count < len(seats) else 1 - seats[-1]
            remaining_plays = list_remaining_plays(played_counts, next_seat == self.pone)
            pone_points, dealer_points, crib_points = unshown_points
            probability = self._evaluate_state(
                scores, remaining_plays, pone_points, dealer_points, {crib_points: 1}
            )
            yield ProbabilityUpdate(index, "cribs" if show_count else "play", probability)
