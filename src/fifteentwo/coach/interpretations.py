"""The real cards that typed cards may represent, when they lack a suit or have X for a rank."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations_with_replacement, product

from fifteentwo.rules import DECK, Card, CardError, Cards
from fifteentwo.rules.card_tokens import TEN_CARD
from fifteentwo.rules.notation import TypedCard

type TypedCards = tuple[TypedCard, ...]

_TEN_RANKS = "KQJT"
_CARDS_BY_RANK = {card[0]: DECK[index : index + 4] for index, card in enumerate(DECK) if index % 4 == 0}


def list_candidates(card: TypedCard) -> list[Card]:
    """Return the cards of the deck that `card` may represent."""
    ranks = _TEN_RANKS if card.rank == TEN_CARD else card.rank
    return [
        candidate for rank in ranks for candidate in _CARDS_BY_RANK[rank] if card.suit in ("", candidate.suit)
    ]


def match_cards(cards: Sequence[TypedCard]) -> Cards | None:
    """Return a distinct real card for each of `cards`, or None if one deck cannot hold them all.

    This is maximum bipartite matching by Kuhn's algorithm.
    """
    candidates = [list_candidates(card) for card in cards]
    matched_indexes: dict[Card, int] = {}

    def find_augmenting_path(index: int, visited: set[Card]) -> bool:
        for candidate in sorted(candidates[index], key=matched_indexes.__contains__):
            if candidate not in visited:
                visited.add(candidate)
                if candidate not in matched_indexes or find_augmenting_path(
                    matched_indexes[candidate], visited
                ):
                    matched_indexes[candidate] = index
                    return True
        return False

    if not all(find_augmenting_path(index, set()) for index in range(len(cards))):
        return None
    return tuple(sorted(matched_indexes, key=matched_indexes.__getitem__))


def require_match(cards: Sequence[TypedCard]) -> Cards:
    """Return `match_cards(cards)`, or raise `CardError` if there is no match."""
    if (matched := match_cards(cards)) is None:
        raise CardError("Too many ten-cards are given: a pack has one 10, J, Q and K in each suit.")
    return matched


def expand_ten_cards(cards: TypedCards, indexes: range | None = None) -> Iterator[TypedCards]:
    """Yield `cards` with each possible rank for every X at `indexes`.

    Without `indexes`, `cards` is a hand: every X is expanded, and X's that were typed alike are not permuted.
    """
    require_match(cards)
    groups: dict[TypedCard | int, list[int]] = {}
    for index in range(len(cards)) if indexes is None else indexes:
        if cards[index].rank == TEN_CARD:
            groups.setdefault(cards[index] if indexes is None else index, []).append(index)
    choices = (combinations_with_replacement(_TEN_RANKS, len(group)) for group in groups.values())
    for ranks in product(*choices):
        chosen = dict(zip(chain(*groups.values()), chain(*ranks), strict=True))
        expanded = tuple(TypedCard(chosen.get(index, rank), suit) for index, (rank, suit) in enumerate(cards))
        if match_cards(expanded) is not None:
            yield expanded
