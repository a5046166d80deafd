"""The game state machine: `Game.apply` maps an immutable state and a step to the next state."""

from enum import StrEnum
from itertools import combinations
from typing import Any, NamedTuple

from fifteentwo.rules.cards import DECK, JACK, Card, Cards, require_distinct, sort_cards
from fifteentwo.rules.errors import IllegalMoveError
from fifteentwo.rules.events import Event, EventKind
from fifteentwo.rules.hand import Hand, Showing
from fifteentwo.rules.options import Options
from fifteentwo.rules.outcome import Outcome
from fifteentwo.rules.pegging import get_playable_cards, resolve_turn
from fifteentwo.rules.scoring import HEELS_POINTS, MAX_HAND_POINTS, add_to_pile, count_hand, peg, total
from fifteentwo.rules.steps import Deal, Draw, Move, MoveKind, Resign, Starter, Step

MAX_SALT_LENGTH = 128


class Phase(StrEnum):
    OPENING = "opening"
    """The cut for deal or, where the dealer is known, a plain cut by each seat."""
    DEAL = "deal"
    DISCARD = "discard"
    CUT = "cut"
    PLAY = "play"
    CLAIM = "claim"
    OVER = "over"


# By phase: the kind of move that it accepts, and its description for error messages.
_EXPECTED_MOVES = {
    Phase.OPENING: (MoveKind.CUT, "cut the cards"),
    Phase.DISCARD: (MoveKind.DISCARD, "lay away to the crib"),
    Phase.CUT: (MoveKind.CUT, "cut for the starter"),
    Phase.PLAY: (MoveKind.PLAY, "play a card"),
    Phase.CLAIM: (MoveKind.CLAIM, "claim a total"),
}


class Game(NamedTuple):
    """The complete state of a game, including hidden cards. Show a player only a `View` of it."""

    options: Options
    phase: Phase
    waiting: tuple[int, ...]
    """The seats that have a move to make. Empty if the game is over or the next step is a chance step."""
    dealer: int | None
    scores: tuple[int, ...]
    back: tuple[int, ...]
    """The back pegs: each side's score before it last pegged."""
    salts: tuple[str, ...]
    move_counts: tuple[int, ...]
    """The number of moves made, by seat."""
    opening: tuple[tuple[Move, ...], ...] = ((),)
    """The cuts of each round of the opening, in seat order."""
    hands: tuple[Hand, ...] = ()
    log: tuple[Step, ...] = ()
    events: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    @classmethod
    def start(cls, options: Options | None = None) -> Game:
        """Return a new game in the opening phase. `options` defaults to `Options()`."""
        options = options or Options()
        seat_count, scores = options.seats, options.start
        all_seats = tuple(range(seat_count))
        return cls(
            options,
            Phase.OPENING,
            all_seats,
            options.dealer,
            scores,
            scores,
            ("",) * seat_count,
            (0,) * seat_count,
        )

    def __repr__(self) -> str:
        return f"<Game {self.phase}, scores {self.scores}, waiting for {self.waiting}>"

    @property
    def hand(self) -> Hand:
        """The most recently dealt hand."""
        return self.hands[-1]

    @property
    def showing(self) -> Showing | None:
        """Under muggins, the cards awaiting a claim."""
        return (
            self.hand.list_showings()[self.hand.scored_showing_count] if self.phase is Phase.CLAIM else None
        )

    @property
    def pack_size(self) -> int:
        """The number of cards that a cut chooses from: the exclusive upper bound of `Move.at`."""
        dealt_count = self.options.seats * self.options.deal_size + self.options.crib_deal_size
        return len(DECK) - (0 if self.phase is Phase.OPENING else dealt_count)

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """Return the moves that `seat` may make now. A cut is listed once, with no index or salt."""
        if seat not in self.waiting:
            return ()
        match self.phase:
            case Phase.DISCARD:
                discards = combinations(self.hand.held[seat], self.options.discard_count)
                return tuple(Move.lay_away(seat, cards) for cards in discards)
            case Phase.PLAY:
                playable = get_playable_cards(self.hand.held[seat], self.hand.pile)
                return tuple(Move.play(seat, card) for card in playable)
            case Phase.CLAIM:
                # Every total is offered, so that the list does not reveal the correct one.
                return tuple(Move.claim(seat, points) for points in range(MAX_HAND_POINTS + 1))
            case _:
                return (Move.cut(seat),)

    def apply(self, step: Step) -> Game:
        """Return the game after `step` and its automatic consequences, such as a go or the show.

        Raises `IllegalMoveError` if `step` is not legal, or `CardError` if it duplicates a card.
        """
        if self.outcome:
            raise IllegalMoveError("The game is over.")
        game = self._replace(log=(*self.log, step))
        try:
            match step:
                case Move():
                    return _apply_move(game, step)
                case Resign(seat) if 0 <= seat < self.options.seats:
                    return _finish_game(_emit_event(game, EventKind.RESIGN, seat), resigned=seat)
                case Resign(seat):
                    raise IllegalMoveError(f"There is no seat {seat} to resign.")
                case Draw(cards) if self.phase is Phase.OPENING and not self.waiting:
                    return _apply_draw(game, cards)
                case Deal() if self.phase is Phase.DEAL:
                    return _apply_deal(game, step)
                case Starter(card) if self.phase is Phase.CUT and not self.waiting:
                    return _apply_starter(game, card)
        except _TargetReached as reached:
            return _finish_game(_emit_uncounted_showings(reached.game))
        raise IllegalMoveError(f"It is not the time for the {type(step).__name__.lower()}.")


class _TargetReached(Exception):  # noqa: N818
    """Unwinds `Game.apply` when a side reaches the target, which ends the game even during a count."""

    def __init__(self, game: Game) -> None:
        self.game = game


def _replace_item[Item](items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _update_hand(game: Game, **changes: Any) -> Game:
    """Return `game` with the fields in `changes` replaced in its current hand."""
    return game._replace(hands=(*game.hands[:-1], game.hand._replace(**changes)))


def _emit_event(game: Game, kind: EventKind, seat: int | None, points: int = 0, **details: Any) -> Game:
    """Append an event with the extra fields in `details`, and add `points` to the score of `seat`'s side.

    Raises `_TargetReached` if those points win the game.
    """
    scores, back = game.scores, game.back
    if points and seat is not None:
        side = game.options.get_side(seat)
        back = _replace_item(back, side, scores[side])
        scores = _replace_item(scores, side, min(scores[side] + points, game.options.target))
    event = Event(kind, max(len(game.hands) - 1, 0), seat, points, scores, back, **details)
    game = game._replace(scores=scores, back=back, events=(*game.events, event))
    if points and game.options.target in scores:
        raise _TargetReached(game)
    return game


def _apply_move(game: Game, move: Move) -> Game:
    seat = move.seat
    if seat not in game.waiting:
        raise IllegalMoveError("It is not your turn.")
    kind, description = _EXPECTED_MOVES[game.phase]
    if move.kind != kind:
        raise IllegalMoveError(f"It is time to {description}, not to {move.kind}.")
    other_seats = tuple([other for other in game.waiting if other != seat])
    game = game._replace(
        waiting=other_seats, move_counts=_replace_item(game.move_counts, seat, game.move_counts[seat] + 1)
    )
    match kind:
        case MoveKind.CUT:
            return _apply_cut(game, move)
        case MoveKind.DISCARD:
            return _apply_discard(game, seat, move.cards)
        case MoveKind.PLAY:
            return _apply_play(game, seat, move.cards)
        case MoveKind.CLAIM:
            return _apply_claim(game, move.points)


def _apply_cut(game: Game, cut: Move) -> Game:
    if cut.at is not None and not 0 <= cut.at < game.pack_size:
        raise IllegalMoveError(f"Cut at a place from 0 to {game.pack_size - 1}, not {cut.at}.")
    if len(cut.salt) > MAX_SALT_LENGTH or not cut.salt.isprintable():
        raise IllegalMoveError(f"Salt is at most {MAX_SALT_LENGTH} printable characters.")
    if game.phase is Phase.CUT:
        return _update_hand(game, cut=cut.at)
    if len(game.opening) == 1:
        game = game._replace(salts=_replace_item(game.salts, cut.seat, cut.salt))
    cuts = tuple(sorted((*game.opening[-1], cut), key=lambda move: move.seat))
    game = game._replace(opening=(*game.opening[:-1], cuts))
    return game if game.waiting or game.dealer is None else game._replace(phase=Phase.DEAL)


def _apply_draw(game: Game, cards: Cards) -> Game:
    cutters = tuple(cut.seat for cut in game.opening[-1])
    if len(require_distinct(cards)) != len(cutters):
        raise IllegalMoveError(f"This cut for deal turns up {len(cutters)} cards, not {len(cards)}.")
    min_rank = min(card.rank for card in cards)
    lowest_seats = tuple(seat for seat, card in zip(cutters, cards, strict=True) if card.rank == min_rank)
    dealer = lowest_seats[0] if len(lowest_seats) == 1 else None
    game = _emit_event(game, EventKind.DRAW, dealer, cards=cards, cutters=cutters)
    if dealer is None:
        return game._replace(waiting=lowest_seats, opening=(*game.opening, ()))
    return game._replace(phase=Phase.DEAL, dealer=dealer)


def _apply_deal(game: Game, deal: Deal) -> Game:
    options, dealer = game.options, game.dealer
    assert dealer is not None
    if [len(cards) for cards in deal.hands] != [options.deal_size] * options.seats:
        raise IllegalMoveError(f"Each of the {options.seats} players is dealt {options.deal_size} cards.")
    if len(deal.to_crib) != options.crib_deal_size:
        raise IllegalMoveError("One card is dealt to the crib with three players, and none otherwise.")
    require_distinct(sum(deal.hands, deal.to_crib))
    dealt = tuple(map(sort_cards, deal.hands))
    hand = Hand(dealer, dealt, deal.to_crib, held=dealt, discards=((),) * options.seats)
    game = game._replace(phase=Phase.DISCARD, waiting=tuple(range(options.seats)), hands=(*game.hands, hand))
    return _emit_event(game, EventKind.DEAL, dealer, face_down=dealt)


def _remove_held_cards(
    hand: Hand, seat: int, cards: Cards, expected_count: int, verb: str
) -> tuple[Cards, ...]:
    """Return `hand.held` without `cards`, which must be `expected_count` distinct cards that `seat` holds.

    `verb` begins the error message for a wrong number of cards.
    """
    if len(require_distinct(cards)) != expected_count:
        raise IllegalMoveError(
            f"{verb} {'one card' if expected_count == 1 else 'two cards'}, not {len(cards)}."
        )
    for card in cards:
        if card not in hand.held[seat]:
            raise IllegalMoveError(f"{card.symbol} is not in your hand.")
    return _replace_item(hand.held, seat, tuple([card for card in hand.held[seat] if card not in cards]))


def _apply_discard(game: Game, seat: int, cards: Cards) -> Game:
    hand, cards = game.hand, sort_cards(cards)
    held = _remove_held_cards(hand, seat, cards, game.options.discard_count, "Lay away")
    game = _update_hand(game, held=held, discards=_replace_item(hand.discards, seat, cards))
    game = _emit_event(game, EventKind.DISCARD, seat, face_down=_replace_item(((),) * len(held), seat, cards))
    if game.waiting:
        return game
    return game._replace(phase=Phase.CUT, waiting=(game.options.get_next_seat(hand.dealer),))


def _apply_starter(game: Game, starter: Card) -> Game:
    hand = game.hand
    require_distinct((*sum(hand.dealt, hand.to_crib), starter))
    pone = game.options.get_next_seat(hand.dealer)
    game = _emit_event(_update_hand(game, starter=starter), EventKind.STARTER, pone, cards=(starter,))
    if starter.rank == JACK:
        game = _emit_event(game, EventKind.HEELS, hand.dealer, HEELS_POINTS, cards=(starter,))
    return game._replace(phase=Phase.PLAY, waiting=(pone,))


def _apply_play(game: Game, seat: int, cards: Cards) -> Game:
    hand = game.hand
    held = _remove_held_cards(hand, seat, cards, 1, "Play")
    (card,) = cards
    pile = add_to_pile(card, hand.pile)
    scored = peg(pile)
    game = _update_hand(game, held=held, pile=pile, plays=(*hand.plays, (seat, card)))
    game = _emit_event(game, EventKind.PLAY, seat, total(scored), cards=cards, scored=scored, pile=pile)
    return _advance_turn(game, seat)


def _advance_turn(game: Game, last_seat: int) -> Game:
    """Emit the goes that follow `last_seat`'s card, then pass the turn or end the count."""
    hand = game.hand
    go_seats, go_points, is_count_over, next_seat = resolve_turn(
        last_seat, hand.held, hand.pile, hand.said_go
    )
    if go_seats:
        game = _update_hand(game, said_go=(*hand.said_go, *go_seats))
        for seat in go_seats:
            game = _emit_event(game, EventKind.GO, seat)
    if go_points:
        game = _emit_event(
            game, EventKind.LAST, last_seat, go_points, cards=hand.pile[-1:], last_card=next_seat is None
        )
    if is_count_over:
        game = _update_hand(game, pile=(), said_go=())
    if next_seat is None:
        return _advance_show(game)
    if is_count_over:
        game = _emit_event(game, EventKind.RESTART, None)
    return game._replace(waiting=(next_seat,))


def _emit_showing(game: Game, kind: EventKind, showing: Showing, points: int = 0, **details: Any) -> Game:
    seat, cards, crib = showing
    return _emit_event(game, kind, seat, points, cards=cards, crib=crib, starter=game.hand.starter, **details)


def _advance_show(game: Game) -> Game:
    """Score the remaining showings and end the hand. Under muggins, stop at the next one for its claim."""
    for showing in game.hand.list_showings()[game.hand.scored_showing_count :]:
        if game.options.muggins:
            return _emit_showing(game, EventKind.REVEAL, showing)._replace(
                phase=Phase.CLAIM, waiting=(showing.seat,)
            )
        game = _score_showing(game, showing)
    return game._replace(phase=Phase.DEAL, dealer=game.options.get_next_seat(game.hand.dealer))


def _apply_claim(game: Game, claim: int | None) -> Game:
    if claim is None or not 0 <= claim <= MAX_HAND_POINTS:
        raise IllegalMoveError(f"Claim a total from 0 to {MAX_HAND_POINTS}.")
    showing = game.showing
    assert showing
    return _advance_show(
        _score_showing(_update_hand(game, claims=(*game.hand.claims, claim)), showing, claim)
    )


def _score_showing(game: Game, showing: Showing, claim: int | None = None) -> Game:
    """Peg `showing`, up to `claim` if there is one. The next seat pegs any points left unclaimed."""
    hand = game.hand
    assert hand.starter
    scored = count_hand(showing.cards, hand.starter, crib=showing.crib)
    actual_points = total(scored)
    pegged_points = actual_points if claim is None else min(claim, actual_points)
    game = _update_hand(game, scored_showing_count=hand.scored_showing_count + 1)
    game = _emit_showing(game, EventKind.SHOW, showing, pegged_points, scored=scored, claim=claim)
    if pegged_points < actual_points:
        game = _emit_event(
            game, EventKind.MUGGINS, game.options.get_next_seat(showing.seat), actual_points - pegged_points
        )
    return game


def _emit_uncounted_showings(game: Game) -> Game:
    for showing in game.hand.list_showings()[game.hand.scored_showing_count :]:
        game = _emit_showing(game, EventKind.UNCOUNTED, showing)
    return game


def _finish_game(game: Game, resigned: int | None = None) -> Game:
    outcome = Outcome.from_scores(game.options, game.scores, game.dealer or 0, resigned)
    game = _emit_event(game, EventKind.OVER, None, outcome=outcome)
    return game._replace(phase=Phase.OVER, waiting=(), outcome=outcome)
