"""Formats the calculator's notes and its errors for an ambiguous X."""

from collections.abc import Iterable, Sequence

from fifteentwo.coach.calculator_facts import Dispute, DisputeKind
from fifteentwo.coach.interpretations import TypedCards
from fifteentwo.rules import CardError, CombinationKind
from fifteentwo.rules.card_tokens import TEN_CARD
from fifteentwo.rules.notation import TypedCard, format_symbols

EXTRA_GO_NOTE = "Saying “go” does not end a count: it runs on while anyone has a card that fits."
UNAVOIDABLE_NOBS_NOTE = "His nobs counts even so, because every possible suit gives it."
AMBIGUOUS_SHOW_PHRASES = {
    CombinationKind.PAIR: "make a pair",
    CombinationKind.RUN: "make a run",
    CombinationKind.NOBS: "be his nobs",
}
"""The kinds of score in the show that the rank of an X can change."""


def format_dispute(dispute: Dispute) -> str:
    """Return `dispute` as a note."""
    symbol, pile_count = dispute.card.symbol, dispute.pile_count
    match dispute.kind:
        case DisputeKind.BROKEN_PAIR:
            return f"The {symbol} that makes {pile_count} is no pair: another rank came between."
        case DisputeKind.BROKEN_RUN:
            return f"The {symbol} that makes {pile_count} is no run: another card breaks it."
        case DisputeKind.THIRTY_ONE:
            return "Thirty-one pegs 2, with nothing more for the go or the last card."
        case DisputeKind.PREMATURE_GO:
            return (
                f"The {symbol} played later would have fitted on {pile_count}. "
                "A player who can play must, so that go came too soon."
            )


def format_default_starter_note(starter: TypedCard, other: TypedCard, other_total: int) -> str:
    """Return a note that `starter` was assumed, and that cutting `other` would score `other_total`."""
    return (
        f"The last card, {starter.symbol}, is read as the starter. "
        f"With {other.symbol} cut, it counts {other_total}."
    )


def format_show_suit_note(unsuited: Iterable[TypedCard]) -> str:
    """Return a note that the `unsuited` cards of a show score nothing for their suits."""
    return f"Assumed no flush or nobs from cards without a suit: {format_symbols(unsuited)}."


def format_discard_suit_note(unsuited: Iterable[TypedCard]) -> str:
    """Return a note that the `unsuited` cards of a dealt hand make no flush."""
    return f"Assumed no flush from cards without a suit: {format_symbols(unsuited)}."


def format_show_rank_note(cards: TypedCards, expanded: TypedCards) -> str:
    """Return a note that the count of `cards` uses the ranks in `expanded`."""
    ranks = _format_ten_card_ranks(cards, expanded)
    return f"The lines read X as {ranks}. Every other ten-card gives the same total."


def format_discard_rank_note(cards: TypedCards, expanded: TypedCards) -> str:
    """Return a note that the hint for `cards` uses the ranks in `expanded`."""
    ranks = _format_ten_card_ranks(cards, expanded)
    return f"This advice reads X as {ranks}. Any other ten-card gives the same discard."


def build_ambiguous_show_error(kinds: Iterable[CombinationKind], totals: Sequence[int]) -> CardError:
    """Return the error for a show whose `kinds` of score depend on an X, and give different `totals`."""
    phrases = " or ".join(AMBIGUOUS_SHOW_PHRASES[kind] for kind in kinds)
    return _build_ambiguity_error(
        f"it may or may not {phrases}, so {min(totals)} and {max(totals)} are both possible"
    )


def build_ambiguous_play_error(
    card: TypedCard, pile_count: int, kinds: Iterable[CombinationKind]
) -> CardError:
    """Return the error for a `card` that makes `pile_count`, and whose `kinds` of score depend on an X."""
    outcomes = " or ".join(f"a {kind}" for kind in kinds)
    return _build_ambiguity_error(f"the {card.symbol} that makes {pile_count} may or may not make {outcomes}")


def build_discarded_ten_card_error() -> CardError:
    """Return the error for a best discard that contains some, but not all, of several identical X's."""
    return _build_ambiguity_error("the best discard has an X in it, and which one depends on their ranks")


def build_ambiguous_discard_error(
    cards: TypedCards, discards_by_expansion: dict[TypedCards, list[TypedCard]]
) -> CardError:
    """Return the error for `cards` whose best discard differs between two `discards_by_expansion`."""
    first, second = (
        f"{format_symbols(discard)} if X is {_format_ten_card_ranks(cards, expanded)}"
        for expanded, discard in discards_by_expansion.items()
    )
    return _build_ambiguity_error(f"the best discard is {first}, but {second}")


def _build_ambiguity_error(cause: str) -> CardError:
    return CardError(f"X is ambiguous here: {cause}. Write 10, J, Q or K in its place.")


def _format_ten_card_ranks(cards: TypedCards, expanded: TypedCards) -> str:
    """Return the ranks that `expanded` gives to the X's in `cards`: ``K and Q``."""
    pairs = zip(cards, expanded, strict=True)
    return " and ".join(TypedCard(known.rank).symbol for card, known in pairs if card.rank == TEN_CARD)
