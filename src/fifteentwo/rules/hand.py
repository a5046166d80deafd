"""The state of one hand of cribbage, from the deal to the show."""

from typing import NamedTuple

from fifteentwo.rules.cards import Card, Cards, sort_cards
from fifteentwo.rules.options import get_turn_order


class Showing(NamedTuple):
    """The four cards of a hand or crib that `seat` counts in the show."""

    seat: int
    cards: Cards
    crib: bool


class Hand(NamedTuple):
    """Every card of one hand, including hidden ones. `dealt`, `held` and `discards` are by seat."""

    dealer: int
    dealt: tuple[Cards, ...]
    to_crib: Cards
    """The card dealt directly to the crib, with three seats."""
    held: tuple[Cards, ...]
    """By seat, the cards neither discarded nor played."""
    discards: tuple[Cards, ...]
    cut: int | None = None
    """The index of the starter in the undealt cards, if a player chose it."""
    starter: Card | None = None
    plays: tuple[tuple[int, Card], ...] = ()
    pile: Cards = ()
    """The cards played since the count last restarted."""
    said_go: tuple[int, ...] = ()
    """The seats that have said go since the count last restarted."""
    claims: tuple[int, ...] = ()
    scored_showing_count: int = 0
    """The number of showings already scored."""

    @property
    def crib(self) -> Cards:
        return sort_cards(sum(self.discards, self.to_crib))

    def get_kept_cards(self, seat: int) -> Cards:
        """Return the cards dealt to `seat` that it did not discard."""
        return tuple([card for card in self.dealt[seat] if card not in self.discards[seat]])

    def list_showings(self) -> tuple[Showing, ...]:
        """Return the showings in counting order: from the dealer's left, with the crib last."""
        order = get_turn_order(self.dealer, len(self.dealt))
        return (
            *(Showing(seat, self.get_kept_cards(seat), False) for seat in order),
            Showing(self.dealer, self.crib, True),
        )
