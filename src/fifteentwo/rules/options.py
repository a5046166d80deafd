"""The settings of a game, and the values derived from them."""

from dataclasses import dataclass

from fifteentwo.rules.errors import OptionsError

HAND_SIZE = 4
"""The number of cards in a hand after the discard, and in a crib."""

_SKUNK_MARGIN = 30


def get_turn_order(last_seat: int, seat_count: int) -> tuple[int, ...]:
    """Return every seat, starting on the left of `last_seat` and ending with `last_seat`."""
    return (*range(last_seat + 1, seat_count), *range(last_seat + 1))


@dataclass(frozen=True, slots=True)
class Options:
    """The settings of a game, validated on construction. The field order is part of the stored log format."""

    seats: int = 2
    target: int = 121
    muggins: bool = False
    start: tuple[int, ...] = ()
    """The initial scores, by side. Empty means all 0."""
    dealer: int | None = None
    """The seat that deals first, or None to cut for deal."""

    def __post_init__(self) -> None:
        if self.seats not in (2, 3, 4):
            raise OptionsError(f"Cribbage is for two, three or four players, not {self.seats}.")
        if self.target not in (61, 121):
            raise OptionsError(f"A game is to 121 or 61, not {self.target}.")
        object.__setattr__(self, "start", tuple(self.start) or (0,) * self.side_count)
        if len(self.start) != self.side_count or not all(0 <= score < self.target for score in self.start):
            raise OptionsError(f"The start needs {self.side_count} scores, each from 0 to {self.target - 1}.")
        if self.dealer is not None and not 0 <= self.dealer < self.seats:
            raise OptionsError(f"The dealer must be a seat from 0 to {self.seats - 1}.")

    @property
    def side_count(self) -> int:
        """The number of scores. Four seats form two partnerships."""
        return 3 if self.seats == 3 else 2

    @property
    def discard_count(self) -> int:
        """The number of cards that each seat discards."""
        return 2 if self.seats == 2 else 1

    @property
    def deal_size(self) -> int:
        """The number of cards dealt to each seat."""
        return HAND_SIZE + self.discard_count

    @property
    def crib_deal_size(self) -> int:
        """The number of cards dealt directly to the crib: 1 with three seats, otherwise 0."""
        return HAND_SIZE - self.seats * self.discard_count

    @property
    def skunk_lines(self) -> tuple[int, ...]:
        """The scores below which a loser is skunked and, if there is a second, double skunked."""
        return tuple(range(self.target - _SKUNK_MARGIN, 1, -_SKUNK_MARGIN))[:2]

    def get_side(self, seat: int) -> int:
        """Return the side that `seat` scores for. Partners sit opposite."""
        return seat % self.side_count

    def get_next_seat(self, seat: int) -> int:
        """Return the seat after `seat` in turn order."""
        return (seat + 1) % self.seats

    def list_seats_after(self, seat: int) -> tuple[int, ...]:
        """Return every seat in turn order, starting after `seat` and ending with `seat`."""
        return get_turn_order(seat, self.seats)
