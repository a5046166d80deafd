"""The consequences of playing a card that its player can deduce from their view."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from fifteentwo.coach.board_position import get_points_needed
from fifteentwo.coach.play_facts import ScoredCard, ScorePart
from fifteentwo.rules import DECK, Card, Cards, View, peg, sum_pips
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.pegging import compute_min_pips, derive_history, get_playable_cards, score_go
from fifteentwo.rules.scoring import GO_POINTS, MAX_COUNT, is_playable


class Reply(NamedTuple):
    """A rank that an opponent could play next."""

    play: ScoredCard
    unseen_count: int
    """The number of unseen cards of the rank."""
    response: ScoredCard | None
    """With two seats, this seat's highest-scoring card after the reply, if any scores."""
    winning_seats: tuple[int, ...]
    """The opponents who could play the reply next and would win the game with its points."""

    @property
    def response_points(self) -> int:
        """The points of `response`, or 0 if they are fewer than those of the reply."""
        return self.response.points if self.response and self.response.points >= self.play.points else 0


class PlayFeatures(NamedTuple):
    play: ScoredCard
    pile_count: int
    """The count after the card."""
    remaining_cards: Cards
    """This seat's hand after the card."""
    can_be_followed: bool
    """Whether another seat might be able to play on this count."""
    replies: tuple[Reply, ...]
    follow_up: ScoredCard | None
    """This seat's highest-scoring next card if no other seat plays, if any scores."""

    @property
    def card(self) -> Card:
        return self.play.card

    @property
    def points(self) -> int:
        return self.play.points

    @property
    def scoring_replies(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.play.score]

    @property
    def total_reply_points(self) -> int:
        """The sum, over the unseen cards, of the points that each would score as a reply."""
        return sum(reply.play.points * reply.unseen_count for reply in self.replies)

    @property
    def total_response_points(self) -> int:
        """The sum, over the unseen cards, of this seat's `response_points` to each."""
        return sum(reply.response_points * reply.unseen_count for reply in self.replies)

    def get_winning_replies(self, *seats: int) -> list[Reply]:
        """Return the replies with which any of `seats` would win the game."""
        return [reply for reply in self.replies if not set(seats).isdisjoint(reply.winning_seats)]


def compute_play_features(view: View, card: Card) -> PlayFeatures:
    """Return the features of playing `card`, which must be legal in `view`."""
    options, pile = view.options, (*view.pile, card)
    remaining_cards = tuple(other for other in view.hand if other != card)
    seen = {*view.hand, *view.discarded, view.starter, *(played for _, played in view.plays)}
    unseen = [other for other in DECK if other not in seen]
    min_pips = _find_next_players(view, pile, unseen)
    opponents = [seat for seat in min_pips if options.get_side(seat) != options.get_side(view.seat)]
    replies = []
    for _, (reply, *same_rank) in groupby(unseen, lambda reply: reply.rank):
        seats = [seat for seat in opponents if reply.pips >= min_pips[seat]]
        if seats and is_playable(reply, pile):
            scored = _score_card(reply, pile)
            winning_seats = tuple(seat for seat in seats if scored.points >= get_points_needed(view, seat))
            can_respond = options.seats == 2 and not winning_seats
            response = _find_highest_scoring_card(remaining_cards, (*pile, reply)) if can_respond else None
            replies.append(Reply(scored, 1 + len(same_rank), response, winning_seats))
    return PlayFeatures(
        play=_score_card(card, view.pile),
        pile_count=sum_pips(pile),
        remaining_cards=remaining_cards,
        can_be_followed=bool(min_pips),
        replies=tuple(replies),
        follow_up=_find_highest_scoring_card(remaining_cards, pile),
    )


def is_winning_play(view: View, card: Card) -> bool:
    """Whether `card` wins the game of `view` immediately, by its own points or with a certain go."""
    shortfall = get_points_needed(view, view.seat) - _score_card(card, view.pile).points
    if shortfall != GO_POINTS:
        return shortfall <= 0
    features, pile = compute_play_features(view, card), (*view.pile, card)
    can_continue = features.can_be_followed or get_playable_cards(features.remaining_cards, pile)
    return not can_continue and score_go(pile) == shortfall


def _find_next_players(view: View, pile: Cards, unseen: list[Card]) -> dict[int, int]:
    """Map each other seat that could be the next to play on `pile` to the minimum pips of its cards."""
    seat_count = view.options.seats
    history = derive_history(view.plays, seat_count, pile=view.pile, next_seat=view.seat)
    min_pips, played_counts = compute_min_pips(history, seat_count), Counter(seat for seat, _ in view.plays)
    max_pips, next_players = MAX_COUNT - sum_pips(pile), {}
    for seat in view.options.list_seats_after(view.seat)[:-1]:
        held_count = HAND_SIZE - played_counts[seat]
        if held_count and any(min_pips[seat] <= card.pips <= max_pips for card in unseen):
            next_players[seat] = min_pips[seat]
            # Too few unseen cards are unplayable for this seat to say go, so no later seat can be next.
            if sum(card.pips > max_pips for card in unseen) < held_count:
                break
    return next_players


def _score_card(card: Card, pile: Cards) -> ScoredCard:
    return ScoredCard(card, tuple(ScorePart(part.kind, part.points) for part in peg((*pile, card))))


def _find_highest_scoring_card(cards: Cards, pile: Cards) -> ScoredCard | None:
    """Return the one of `cards` that pegs most on `pile`, or None if none pegs."""
    plays = (_score_card(card, pile) for card in get_playable_cards(cards, pile))
    return max((play for play in plays if play.score), key=lambda play: play.points, default=None)
