"""Turn order in the play: the next seat, goes, the point for the go or last card, and count restarts.

A *pile* is the cards played since the count last restarted. `resolve_turn` needs every seat's cards.
The other functions need only the cards played, so they also work on a `View`.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from fifteentwo.rules.cards import Card, Cards, sum_pips
from fifteentwo.rules.events import EventKind
from fifteentwo.rules.options import HAND_SIZE, get_turn_order
from fifteentwo.rules.scoring import GO_POINTS, MAX_COUNT, is_playable, peg, total


class Transition(NamedTuple):
    """What follows a played card, in field order."""

    go_seats: tuple[int, ...]
    """The seats that now say go, in turn order."""
    go_points: int
    """What the seat that played the card pegs for the go or last card: 0 or 1."""
    is_count_over: bool
    """Whether the pile is cleared."""
    next_seat: int | None
    """The seat to play next, or None if every card has been played."""


class PlayEvent(NamedTuple):
    """One entry of a play history."""

    kind: EventKind
    """`PLAY`, `GO`, `LAST` or `RESTART`. For `GO` and `LAST`, `seat` has no card that fits on `pile`."""
    seat: int
    """For `RESTART`, the seat that played the last card of the previous count."""
    pile: Cards
    """The pile after the event. For `PLAY`, its last card is the card played."""

    @property
    def points(self) -> int:
        """What `seat` pegs for the event."""
        if self.kind is EventKind.PLAY:
            return total(peg(self.pile))
        return GO_POINTS if self.kind is EventKind.LAST else 0


def get_playable_cards(cards: Iterable[Card], pile: Iterable[Card]) -> Cards:
    """Return those of `cards` that keep the count of `pile` at most 31, in the same order."""
    max_pips = MAX_COUNT - sum_pips(pile)
    return tuple([card for card in cards if card.pips <= max_pips])


def score_go(pile: Iterable[Card]) -> int:
    """Return the points for the go or last card when a count ends with `pile`: 1, or 0 at 31."""
    return GO_POINTS if sum_pips(pile) < MAX_COUNT else 0


def advance_pile(pile: Cards, card: Card) -> Cards:
    """Return the pile after `card`, which starts a new count if it does not fit on `pile`."""
    return (*pile, card) if is_playable(card, pile) else (card,)


def split_counts(cards: Sequence[Card]) -> Iterator[range]:
    """Yield the indexes of each count in `cards`, which are in the order played.

    A seat that can play must, so a count ends exactly where the next card would pass 31.
    """
    start = 0
    for index, card in enumerate(cards):
        if not is_playable(card, cards[start:index]):
            yield range(start, index)
            start = index
    if cards:
        yield range(start, len(cards))


def resolve_turn(
    last_seat: int, held: Sequence[Collection[Card]], pile: Cards, said_go: Collection[int] = ()
) -> Transition:
    """Return what follows when `last_seat` has played the last card of `pile`.

    `held` has each seat's unplayed cards. `said_go` has the seats that have already said go in this count,
    and affects only `go_seats`.
    """
    holding_seats = [seat for seat in get_turn_order(last_seat, len(held)) if held[seat]]
    max_pips = MAX_COUNT - sum_pips(pile)
    for index, seat in enumerate(holding_seats):
        for card in held[seat]:
            if card.pips <= max_pips:
                return Transition(_filter_go_seats(holding_seats[:index], last_seat, said_go), 0, False, seat)
    go_points = score_go(pile)
    go_seats = _filter_go_seats(holding_seats, last_seat, said_go) if go_points else ()
    return Transition(go_seats, go_points, True, holding_seats[0] if holding_seats else None)


def derive_history(
    plays: Sequence[tuple[int, Card]], seat_count: int, *, pile: Cards, next_seat: int | None = None
) -> tuple[PlayEvent, ...]:
    """Return the legal `plays`, each a (seat, card), with the goes, go points and restarts that they imply.

    `pile` is the current pile, which is empty if the last card ended a count. `next_seat`, if known, is the
    seat to play on it, which implies a go from each seat before it. Until the game is won, the result
    matches the `Game`'s events of the same kinds. For a view's turn, call
    ``derive_history(view.plays, view.options.seats, pile=view.pile, next_seat=view.seat)``.
    """
    history: list[PlayEvent] = []
    held_counts = [HAND_SIZE] * seat_count
    said_go: list[int] = []
    current_pile: Cards = ()
    for next_index, (seat, card) in enumerate(plays, 1):
        current_pile = (*current_pile, card)
        held_counts[seat] -= 1
        history.append(PlayEvent(EventKind.PLAY, seat, current_pile))
        if next_index < len(plays):
            following_seat, following_card = plays[next_index]
            is_count_over = not is_playable(following_card, current_pile)
        elif pile and next_seat is None:
            break
        else:
            following_seat, is_count_over = seat if next_seat is None else next_seat, not pile

        order = get_turn_order(seat, seat_count)
        go_points = score_go(current_pile) if is_count_over else 0
        if go_points or not is_count_over:
            skipped = order if is_count_over else order[: order.index(following_seat)]
            go_seats = _filter_go_seats([other for other in skipped if held_counts[other]], seat, said_go)
            history += [PlayEvent(EventKind.GO, other, current_pile) for other in go_seats]
            said_go += go_seats
        if go_points:
            history.append(PlayEvent(EventKind.LAST, seat, current_pile))
        if is_count_over:
            current_pile, said_go = (), []
            if any(held_counts):
                history.append(PlayEvent(EventKind.RESTART, seat, ()))
    return tuple(history)


def compute_min_pips(history: Iterable[PlayEvent], seat_count: int) -> list[int]:
    """Return, by seat, the minimum pips of any card that it still holds, given its goes in `history`."""
    min_pips = [1] * seat_count
    for kind, seat, pile in history:
        if kind in (EventKind.GO, EventKind.LAST):
            min_pips[seat] = max(min_pips[seat], MAX_COUNT - sum_pips(pile) + 1)
    return min_pips


def _filter_go_seats(
    blocked_seats: Iterable[int], last_seat: int, said_go: Collection[int]
) -> tuple[int, ...]:
    """Return the `blocked_seats` that say go: each does once per count, and never after its own card."""
    return tuple([seat for seat in blocked_seats if seat != last_seat and seat not in said_go])
