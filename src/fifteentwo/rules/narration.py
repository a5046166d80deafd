"""English descriptions of events, for one seat or for a spectator."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fifteentwo.rules.calls import call_play, call_show, explain_count, format_number
from fifteentwo.rules.cards import format_cards
from fifteentwo.rules.events import Event, EventKind
from fifteentwo.rules.options import Options
from fifteentwo.rules.outcome import Outcome
from fifteentwo.rules.scoring import total

_SKUNK_NAMES = {1: "skunked", 2: "double skunked"}


class Narration(NamedTuple):
    """The text for one event."""

    text: str
    """A complete description of the event."""
    call: str = ""
    """The call that announces it, such as "fifteen two"."""
    title: str = ""
    notes: tuple[str, ...] = ()


class Narrator(NamedTuple):
    """Describes events with `names`, which are by seat. The seat `you`, if any, is in the second person."""

    options: Options
    names: Sequence[str]
    you: int | None = None

    def tell(self, event: Event) -> Narration:
        """Return the description of `event`."""
        if event.outcome:
            return self._describe_outcome(event, event.outcome)
        if event.kind is EventKind.DRAW:
            return self._describe_draw(event)
        if event.seat is None:
            return Narration("The count starts again.")
        if event.starter:
            return self._describe_showing(event, event.seat)
        return self._describe_action(event, event.seat)

    def format_side_name(self, side: int) -> str:
        """Return the names of the players on `side`: "you and Ann"."""
        return " and ".join(
            "you" if seat == self.you else self.names[seat] for seat in self._list_seats(side)
        )

    def _list_seats(self, side: int) -> list[int]:
        """Return the seats on `side`, with `you` first."""
        seats = [seat for seat in range(self.options.seats) if self.options.get_side(seat) == side]
        return sorted(seats, key=lambda seat: seat != self.you)

    def _format_seat_clause(self, seat: int, verb: str) -> str:
        """Return `seat` as the subject of the regular `verb`: "You deal" or "Ann deals"."""
        return f"You {verb}" if seat == self.you else f"{self.names[seat]} {verb}s"

    def _format_side_clause(self, side: int, singular: str, plural: str) -> str:
        """Return `side` as the subject of the verb form that agrees with it, `singular` or `plural`."""
        seats = self._list_seats(side)
        subject = " and ".join("You" if seat == self.you else self.names[seat] for seat in seats)
        return f"{subject} {plural if len(seats) > 1 or self.you in seats else singular}"

    def _describe_action(self, event: Event, seat: int) -> Narration:
        cards = format_cards(event.cards)
        match event.kind:
            case EventKind.DEAL:
                return Narration(
                    f"{self._format_seat_clause(seat, 'deal')}." + (f" You hold {cards}." if cards else "")
                )
            case EventKind.DISCARD:
                hidden_cards = "two cards" if self.options.discard_count == 2 else "a card"
                return Narration(f"{self._format_seat_clause(seat, 'lay')} away {cards or hidden_cards}.")
            case EventKind.STARTER:
                return Narration(f"{self._format_seat_clause(seat, 'cut')}. The starter is {cards}.")
            case EventKind.PLAY:
                call = call_play(event.pile)
                return Narration(f"{self._format_seat_clause(seat, 'play')} {cards}: {call}.", call)
            case EventKind.GO:
                return Narration(f"{self._format_seat_clause(seat, 'say')} go.", "go")
            case EventKind.RESIGN:
                return Narration(f"{self._format_seat_clause(seat, 'resign')}.")
            case EventKind.HEELS:
                call = "two for his heels"
            case EventKind.LAST:
                call = "one for last card" if event.last_card else "one for the go"
            case _:
                call = f"{format_number(event.points)} for muggins"
        return Narration(f"{self._format_seat_clause(seat, 'peg')} {call}.", call)

    def _describe_draw(self, event: Event) -> Narration:
        cuts = zip(event.cutters, event.cards, strict=True)
        cuts_text = " ".join(f"{self._format_seat_clause(seat, 'cut')} {card.symbol}." for seat, card in cuts)
        if event.seat is None:
            return Narration(f"{cuts_text} A tie for lowest, so cut again.")
        return Narration(
            f"{cuts_text} {self._format_seat_clause(event.seat, 'deal')} first, with the lowest card."
        )

    def _describe_showing(self, event: Event, seat: int) -> Narration:
        assert event.starter
        possessive = "Your" if seat == self.you else f"{self.names[seat]}’s"
        title = f"{possessive} {'crib' if event.crib else 'hand'}"
        subject = f"{title}, {format_cards(event.cards)} with {event.starter.symbol}"
        if event.kind is EventKind.REVEAL:
            return Narration(f"{subject}, is to be claimed.", title=title)
        if event.kind is EventKind.UNCOUNTED:
            return Narration(f"{subject}, is not counted: the game was already won.", title=title)
        call = call_show(event.scored)
        all_notes = (
            *self._describe_claim(event, seat),
            *explain_count(event.cards, event.starter, crib=event.crib),
        )
        return Narration(f"{subject}: {call if event.scored else 'nothing'}.", call, title, all_notes)

    def _describe_claim(self, event: Event, seat: int) -> Iterator[str]:
        if event.claim is None:
            return
        subject = f"{'You' if seat == self.you else self.names[seat]} claimed {event.claim}"
        actual_points = total(event.scored)
        if (event.claim, actual_points) == (19, 0):
            yield f"{subject}, which is right: no hand makes 19, so it means nothing."
        elif event.claim > actual_points:
            yield f"{subject}, but it counts {actual_points}. That is corrected, with no penalty."
        elif event.claim < actual_points:
            yield f"{subject} of {actual_points}, and missed {actual_points - event.claim}."
        else:
            yield f"{subject}, which is right."

    def _describe_outcome(self, event: Event, outcome: Outcome) -> Narration:
        title = self._format_side_clause(outcome.winner, "wins", "win")
        if outcome.resigned is not None:
            return Narration(f"{title} by resignation.", title=title)
        skunks_text = "".join(
            f" {self._format_side_clause(side, 'is', 'are')} {_SKUNK_NAMES[skunk]}."
            for side, skunk in enumerate(outcome.skunks)
            if skunk
        )
        return Narration(
            f"{title}, {' to '.join(map(str, sorted(event.scores, reverse=True)))}.{skunks_text}", title=title
        )
