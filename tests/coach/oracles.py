"""Brute-force results for a position, which use `rules.Game` and no code of the coach."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from fifteentwo.rules import DECK, EventKind, Game, IllegalMoveError, Move, View, count_hand, total


class PlayResult(NamedTuple):
    game: Game
    score: tuple
    points: int
    count: int
    wins_by_card: bool
    takes_go: bool


def apply_play(game, seat, card):
    after = game.apply(Move.play(seat, card))
    event, *later = after.events[len(game.events) :]
    return PlayResult(
        after,
        tuple((combination.kind, combination.points) for combination in event.scored),
        event.points,
        sum(played.pips for played in event.pile),
        event.scores[game.options.get_side(seat)] == game.options.target,
        any(other.kind is EventKind.LAST for other in later),
    )


class PlayOracle:
    """Deals the hidden cards again, and keeps the deals in which the rules allow the play so far.

    Seats hold the highest unseen cards, because those are consistent with every go that any cards are.
    """

    def __init__(self, first_lead_game, view):
        self.view, self._first_lead_game = view, first_lead_game
        seen = {*view.hand, *view.discarded, view.starter, *(card for _, card in view.plays)}
        self.unseen = [card for card in DECK if card not in seen]
        self.other_seats = [seat for seat in range(view.options.seats) if seat != view.seat]
        self.opponents = [
            seat
            for seat in self.other_seats
            if view.options.get_side(seat) != view.options.get_side(view.seat)
        ]
        self.deal = cache(self._deal_hidden_cards)
        self.get_replies = cache(self._get_replies)

    def _deal_hidden_cards(self, holder=None, card=None):
        """Return the game at `view` in which seat `holder` has `card`, or None if it cannot have."""
        game, view = self._first_lead_game, self.view
        available, held = [other for other in self.unseen if other != card], list(game.hand.held)
        for seat in self.other_seats:
            cards = [played for player, played in view.plays if player == seat] + [card] * (seat == holder)
            if len(cards) > 4:
                return None
            held[seat] = (*cards, *(available.pop() for _ in range(4 - len(cards))))
        game = game._replace(hands=(*game.hands[:-1], game.hand._replace(held=tuple(held))))
        try:
            for seat, played in view.plays:
                game = game.apply(Move.play(seat, played))
        except IllegalMoveError:
            return None
        return game if (game.waiting, game.hand.pile) == ((view.seat,), view.pile) else None

    def play(self, card):
        """Return the result of `card` when the other seats are least able to follow it."""
        return apply_play(self.deal(), self.view.seat, card)

    def _get_replies(self, card):
        """Map each (seat, rank) that could be played next on `card` to its result."""
        replies = {}
        for seat in self.other_seats:
            for rank, reply in {other.rank: other for other in self.unseen}.items():
                if game := self.deal(seat, reply):
                    game = game.apply(Move.play(self.view.seat, card))
                    if game.hand.pile and Move.play(seat, reply) in game.legal_moves(seat):
                        replies[seat, rank] = apply_play(game, seat, reply)
        return replies

    def sum_replies(self, card, get_value, seats=None):
        """Sum `get_value(result)` over the unseen cards with which any of `seats` could reply to `card`."""
        replies, seats = self.get_replies(card), seats or self.opponents
        return sum(
            max(
                (get_value(replies[key]) for seat in seats if (key := (seat, reply.rank)) in replies),
                default=0,
            )
            for reply in self.unseen
        )


def count_by_starter(view: View, discard):
    """Return the total of the cards that `discard` leaves, with each unseen starter."""
    return _count_by_starter(view.hand, tuple(discard))


@cache
def _count_by_starter(hand, discard):
    kept = [card for card in hand if card not in discard]
    return [total(count_hand(kept, starter)) for starter in DECK if starter not in hand]


def count_held_combinations(kept):
    """Return the points of four cards without a starter, and the number of combinations by kind."""
    subsets = [subset for size in (2, 3, 4) for subset in combinations(kept, size)]
    ranks = [sorted(card.rank for card in subset) for subset in subsets]
    runs = [
        len(subset_ranks)
        for subset_ranks in ranks
        if len(subset_ranks) > 2
        and subset_ranks == [*range(subset_ranks[0], subset_ranks[0] + len(subset_ranks))]
    ]
    run_length = max(runs, default=0)
    counts = {
        "fifteen": sum(sum(min(rank, 10) for rank in subset_ranks) == 15 for subset_ranks in ranks),
        "pair": sum(len(subset_ranks) == 2 and subset_ranks[0] == subset_ranks[1] for subset_ranks in ranks),
        "run": runs.count(run_length),
        "flush": int(len({card.suit for card in kept}) == 1),
    }
    points = 2 * counts["fifteen"] + 2 * counts["pair"] + run_length * counts["run"] + 4 * counts["flush"]
    return points, {kind: count for kind, count in counts.items() if count}
