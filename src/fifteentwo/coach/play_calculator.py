"""The scores of the play from typed cards, which may lack suits or have X for a ten-card."""

from collections.abc import Iterator, Sequence

from fifteentwo import rules
from fifteentwo.coach.calculator_facts import Dispute, DisputeKind
from fifteentwo.coach.calculator_sentences import EXTRA_GO_NOTE, build_ambiguous_play_error, format_dispute
from fifteentwo.coach.interpretations import TypedCards, expand_ten_cards, require_match
from fifteentwo.coach.schemas.calculator import PeggedCard, PeggingCount, PeggingScore
from fifteentwo.rules import CardError, Cards, CombinationKind, sum_pips
from fifteentwo.rules.notation import ParsedCards, TypedCard
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.pegging import score_go, split_counts
from fifteentwo.rules.scoring import MAX_COUNT, is_playable

MAX_PLAYED_CARDS = 4 * HAND_SIZE


def score_play(parsed: ParsedCards, *, ended: bool = False) -> PeggingScore:
    """Score the cards in `parsed` in order. `ended` is whether no player could follow the last of them.

    A count ends where the next card would pass 31, whether or not a go was typed there.
    Raises `CardError` if a score depends on the rank of an X.
    """
    cards = parsed.cards
    if len(cards) > MAX_PLAYED_CARDS:
        raise CardError(f"The play has at most {MAX_PLAYED_CARDS} cards, not {len(cards)}.")
    ended = ended or len(cards) in parsed.go_indexes
    assigned = require_match(cards)
    counts: list[PeggingCount] = []
    notes = list(parsed.notes)
    for indexes in split_counts(assigned):
        plays, disputes = _score_count(cards, indexes)
        is_count_over = ended or indexes.stop < len(cards)
        go_points = score_go(assigned[indexes.start : indexes.stop]) if is_count_over else 0
        counts.append({"plays": plays, "go": go_points})
        notes += map(format_dispute, disputes)
    if len(parsed.go_indexes) >= len(counts) + ended and parsed.go_indexes:
        notes.append(EXTRA_GO_NOTE)
    return {
        "cards": [card.code for card in cards],
        "unsuited": [card.code for card in cards if not card.suit],
        "ended": ended,
        "counts": counts,
        "notes": notes,
    }


def _score_count(cards: TypedCards, indexes: range) -> tuple[list[PeggedCard], list[Dispute]]:
    """Return the plays of the count at `indexes`, and the disputes that hold for every rank of each X."""
    assignments = [require_match(expanded) for expanded in expand_ten_cards(cards, indexes)]
    plays: list[PeggedCard] = []
    for index in indexes:
        piles = [assigned[indexes.start : index + 1] for assigned in assignments]
        _check_same_score(piles, cards[index])
        plays.append(
            {
                "card": cards[index].code,
                "makes": sum_pips(piles[0]),
                "points": rules.total(rules.peg(piles[0])),
                "call": rules.call_play(piles[0]),
                "name": cards[index].symbol,
            }
        )
    disputes, *others = (list(_iter_disputes(cards, assigned, indexes)) for assigned in assignments)
    return plays, [dispute for dispute in disputes if all(dispute in other for other in others)]


def _check_same_score(piles: Sequence[Cards], last_card: TypedCard) -> None:
    """Raise `CardError` unless `last_card` scores the same in all `piles`."""
    scores = [{(combination.kind, combination.points) for combination in rules.peg(pile)} for pile in piles]
    if kinds := sorted({kind for score in scores for kind, _ in score ^ scores[0]}):
        raise build_ambiguous_play_error(last_card, sum_pips(piles[0]), kinds)


def _iter_disputes(cards: TypedCards, assigned: Cards, indexes: range) -> Iterator[Dispute]:
    """Yield the disputes in the count at `indexes`, when `cards` stand for `assigned`."""
    for index in indexes[1:]:
        pile = assigned[indexes.start : index + 1]
        kinds = {combination.kind for combination in rules.peg(pile)}
        if CombinationKind.PAIR not in kinds and pile[-1].rank in {card.rank for card in pile[:-1]}:
            yield Dispute(DisputeKind.BROKEN_PAIR, cards[index], sum_pips(pile))
        if not kinds & {CombinationKind.PAIR, CombinationKind.RUN} and _has_broken_run(pile):
            yield Dispute(DisputeKind.BROKEN_RUN, cards[index], sum_pips(pile))
    pile = assigned[indexes.start : indexes.stop]
    if sum_pips(pile) == MAX_COUNT:
        yield Dispute(DisputeKind.THIRTY_ONE, cards[indexes[-1]], MAX_COUNT)
    for index in range(indexes.stop, len(assigned)):
        if is_playable(assigned[index], pile):
            yield Dispute(DisputeKind.PREMATURE_GO, cards[index], sum_pips(pile))
            break


def _has_broken_run(pile: Cards) -> bool:
    """Whether the last card of `pile` is one of three consecutive ranks that are all in `pile`."""
    ranks, last_rank = {card.rank for card in pile}, pile[-1].rank
    return any({low, low + 1, low + 2} <= ranks for low in range(last_rank - 2, last_rank + 1))
