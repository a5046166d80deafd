"""The messages of the engine protocol: one self-contained JSON request a line, and one response to each."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Literal, TypedDict

from fifteentwo.rules import DECK, Card, Cards, CribbageError, Options, Phase, View, parse_cards
from fifteentwo.rules.cards import require_distinct
from fifteentwo.rules.options import HAND_SIZE
from fifteentwo.rules.pegging import resolve_turn
from fifteentwo.rules.scoring import add_to_pile

_OPTIONS = Options()
_YOU, _OPPONENT, _UNKNOWN_SEAT = 0, 1, 2
_SEATS = {"you": _YOU, "opponent": _OPPONENT}
_JSON_TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number", list: "a list"}


class ProtocolError(CribbageError):
    """A request that describes no reachable position, or an engine that sent no legal response."""


class PlayedCard(TypedDict):
    by: Literal["you", "opponent"]
    card: Card


class _CommonFields(TypedDict):
    dealer: bool
    you: int
    opponent: int
    hand: Cards


class DiscardRequest(_CommonFields):
    ask: Literal["discard"]


class PlayRequest(_CommonFields):
    ask: Literal["play"]
    discarded: Cards
    starter: Card
    plays: list[PlayedCard]
    pile: Cards


class MoveResponse(TypedDict):
    cards: Cards
    """The two cards to discard, or the one to play."""


def build_request(view: View) -> DiscardRequest | PlayRequest:
    """Return the request for a move in `view`, a two-player view in the discard or the play."""
    common: _CommonFields = {
        "dealer": view.dealer == view.seat,
        "you": view.scores[view.seat],
        "opponent": view.scores[1 - view.seat],
        "hand": view.hand,
    }
    if view.phase is Phase.DISCARD:
        return {"ask": "discard", **common}
    assert view.starter
    return {
        "ask": "play",
        **common,
        "discarded": view.discarded,
        "starter": view.starter,
        "plays": [
            PlayedCard(by="you" if seat == view.seat else "opponent", card=card) for seat, card in view.plays
        ],
        "pile": view.pile,
    }


def parse_request(line: str | bytes) -> View:
    """Parse and validate the request in `line`. The view's `legal` is empty, because no level reads it."""
    try:
        request = json.loads(line)
    except ValueError, RecursionError:
        raise ProtocolError("This is not JSON.") from None
    request_type = _get_field(request, "ask", str)
    dealer = _YOU if _get_field(request, "dealer", bool) else _OPPONENT
    scores = _get_field(request, "you", int), _get_field(request, "opponent", int)
    if not 0 <= min(scores) <= max(scores) < _OPTIONS.target:
        raise ProtocolError(f"Scores run from 0 to {_OPTIONS.target - 1}.")
    if request_type == "discard":
        return View(_OPTIONS, _YOU, dealer, Phase.DISCARD, scores, _get_cards(request, "hand"))
    if request_type == "play":
        return _parse_play_request(request, dealer, scores)
    raise ProtocolError('"ask" must be "discard" or "play".')


def parse_response(line: str | bytes) -> MoveResponse:
    """Parse the response in `line`. Raises `ValueError` or `RecursionError` if it is malformed."""
    return {"cards": _get_cards(json.loads(line), "cards")}


def _get_field[Value](message: object, name: str, expected_type: type[Value]) -> Value:
    """Return `message[name]`, whose type must be exactly `expected_type`: a `bool` is not an `int`."""
    value = message.get(name) if isinstance(message, dict) else None
    if type(value) is not expected_type:
        raise ProtocolError(f'"{name}" must be given, as {_JSON_TYPE_NAMES[expected_type]}.')
    return value


@lru_cache(maxsize=256)
def _parse_card(code: str) -> Card:
    cards = parse_cards(code)
    return cards[0] if len(cards) == 1 else Card(code)


def _get_cards(message: object, name: str) -> Cards:
    return require_distinct([_parse_card(str(code)) for code in _get_field(message, name, list)])


def _parse_play_request(request: object, dealer: int, scores: tuple[int, int]) -> View:
    """Return the view that `request` describes, or raise `CribbageError` if no legal game reaches it."""
    hand, discarded = _get_cards(request, "hand"), _get_cards(request, "discarded")
    starter = _parse_card(_get_field(request, "starter", str))
    plays = tuple(
        (_SEATS.get(_get_field(play, "by", str), _UNKNOWN_SEAT), _parse_card(_get_field(play, "card", str)))
        for play in _get_field(request, "plays", list)
    )
    own_keep = (*hand, *(card for seat, card in plays if seat == _YOU))
    opponent_cards = tuple(card for seat, card in plays if seat == _OPPONENT)
    seen_cards = require_distinct((*own_keep, *opponent_cards, *discarded, starter))
    if (
        len(own_keep) != HAND_SIZE
        or len(opponent_cards) > HAND_SIZE
        or len(discarded) != _OPTIONS.discard_count
    ):
        raise ProtocolError("Each player keeps four cards and lays away two.")
    # Substitute the highest unseen cards for the hidden ones, because they are consistent with any go.
    unseen_cards = (card for card in reversed(DECK) if card not in seen_cards)
    opponent_keep = [*opponent_cards, *islice(unseen_cards, HAND_SIZE - len(opponent_cards))]
    pile = _replay_plays(plays, [[*own_keep], opponent_keep], dealer)
    if pile != _get_cards(request, "pile"):
        raise ProtocolError('"pile" is not what these plays leave.')
    return View(_OPTIONS, _YOU, dealer, Phase.PLAY, scores, hand, discarded, starter, plays, pile)


def _replay_plays(plays: Iterable[tuple[int, Card]], hands: list[list[Card]], dealer: int) -> Cards:
    """Validate the turn order of `plays`, removing them from `hands`, and return the resulting pile.

    Replaying a whole `Game` would validate it too, but would add a tenth to Hard's response time.
    """
    pile: Cards = ()
    next_seat: int | None = 1 - dealer
    for seat, card in plays:
        if seat != next_seat:
            raise ProtocolError(f'{card.symbol} is played out of turn, or not by "you" or "opponent".')
        hands[seat].remove(card)
        pile = add_to_pile(card, pile)
        transition = resolve_turn(seat, hands, pile)
        next_seat, pile = transition.next_seat, () if transition.is_count_over else pile
    if next_seat != _YOU:
        raise ProtocolError("After these plays it is not your turn.")
    return pile
