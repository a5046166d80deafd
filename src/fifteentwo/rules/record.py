"""Serialization and validation of JSON game records, in the format of docs/programmers/records.md."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import Final, Literal, NamedTuple, NotRequired, TypedDict

from fifteentwo.rules.cards import Card, Cards, sort_cards
from fifteentwo.rules.errors import CribbageError, RecordError
from fifteentwo.rules.game import Game, Phase
from fifteentwo.rules.hand import Hand
from fifteentwo.rules.notation import parse_cards
from fifteentwo.rules.options import Options
from fifteentwo.rules.shuffle import SECRET_BYTES, Pack
from fifteentwo.rules.steps import ChanceStep, Deal, Move, Resign, Starter

FORMAT: Final = 1
MAX_RECORD_BYTES = 256 * 1024

type _JsonObject = dict[str, object]

_TYPE_DESCRIPTIONS: dict[type, str] = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
# By current phase: why a field that belongs to another phase is invalid.
_PHASE_ERRORS = {
    Phase.OPENING: "the cut for deal is not finished",
    Phase.DISCARD: "a discard is missing before it",
    Phase.CUT: "the starter is missing before it",
    Phase.PLAY: "a card of the play is missing before it",
    Phase.CLAIM: "a claim is due",
    Phase.DEAL: "the hand is over",
}


class Record(NamedTuple):
    """A game with the names of its `players`, by seat."""

    game: Game
    players: Sequence[str]
    pack: Pack | None = None
    """The pack that produced every deal, or None if the deals cannot be verified."""


class HandJson(TypedDict):
    """One hand of a record. Several cards are one string of space-separated codes: ``"5H TC"``.

    The last hand of a game may stop at any point, and then omits the later keys.
    """

    dealt: list[str]
    """The cards dealt, by seat."""
    crib_card: NotRequired[str]
    """With three players, the card dealt to the crib."""
    discards: list[str | None]
    """The cards discarded, by seat. Null for a seat that has not discarded."""
    cut: NotRequired[int]
    """The index of the starter in the undealt cards, if a player chose it."""
    starter: NotRequired[str]
    play: NotRequired[str]
    """Every card in the order played, without goes."""
    claims: NotRequired[list[int]]
    """Under muggins, the totals claimed, in the order of the show."""


class DealsJson(TypedDict):
    """The inputs of the verifiable shuffle."""

    fingerprint: str
    """The SHA-256 digest of the secret, in hexadecimal."""
    secret: str
    """32 bytes, in hexadecimal."""
    salts: list[str]
    """By seat. Empty for a seat that supplied none."""
    draws: list[list[int | None]]
    """For each round of the cut for deal, the deck index that each cutting seat chose, or null."""


class RecordJson(TypedDict):
    """A game's deals and moves. Scores are omitted, because they follow from the rules."""

    format: Literal[1]
    players: list[str]
    """Names, by seat."""
    dealer: int | None
    """The seat that deals the first hand. Null if the game ended before the cut for deal did."""
    target: int
    """The winning score: 121 or 61."""
    muggins: bool
    start: list[int]
    """The initial scores, by side."""
    hands: list[HandJson]
    resigned: NotRequired[int]
    """The seat that resigned."""
    deals: NotRequired[DealsJson]
    """Present if the deals can be verified."""


# Makes the attribute docstrings field descriptions in JSON Schema, without importing `pydantic.with_config`.
# The nested TypedDicts inherit it.
RecordJson.__pydantic_config__ = {"use_attribute_docstrings": True}  # type: ignore[attr-defined]


def write_record(record: Record) -> RecordJson:
    """Return `record` in the form that `json.dumps` accepts."""
    game, options = record.game, record.game.options
    record_json: RecordJson = {
        "format": FORMAT,
        "players": list(record.players),
        "dealer": game.hands[0].dealer if game.hands else game.dealer,
        "target": options.target,
        "muggins": options.muggins,
        "start": list(options.start),
        "hands": [_write_hand(hand) for hand in game.hands],
    }
    if game.outcome and game.outcome.resigned is not None:
        record_json["resigned"] = game.outcome.resigned
    if record.pack:
        draw_rounds = game.opening if options.dealer is None and game.dealer is not None else ()
        record_json["deals"] = {
            "fingerprint": record.pack.fingerprint,
            "secret": record.pack.secret.hex(),
            "salts": list(game.salts),
            "draws": [[cut.at for cut in cuts] for cuts in draw_rounds],
        }
    return record_json


def _write_hand(hand: Hand) -> HandJson:
    dealt = [" ".join(cards) for cards in hand.dealt]
    discards = [" ".join(cards) or None for cards in hand.discards]
    hand_json: HandJson = (
        {"dealt": dealt, "crib_card": " ".join(hand.to_crib), "discards": discards}
        if hand.to_crib
        else {"dealt": dealt, "discards": discards}
    )
    if hand.cut is not None:
        hand_json["cut"] = hand.cut
    if hand.starter:
        hand_json["starter"] = str(hand.starter)
    if hand.plays:
        hand_json["play"] = " ".join(card for _, card in hand.plays)
    if hand.claims:
        hand_json["claims"] = list(hand.claims)
    return hand_json


def read_record(data: bytes | str) -> Record:
    """Parse and replay the record in `data`, validating every move and, if it has the secret, every deal.

    Raises `RecordError` with the location and cause of the first error.
    """
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"A record is at most {MAX_RECORD_BYTES // 1024} KB.")
    if not data.strip():
        raise RecordError("The record is empty.")
    try:
        fields = json.loads(data, parse_float=_parse_number, object_pairs_hook=_build_object)
    except RecordError:
        raise
    except RecursionError:
        raise RecordError("This is nested too deeply to be a record.") from None
    except ValueError as error:
        raise RecordError(f"This is not JSON: {error}.") from None
    with _wrap_errors(""):
        return _replay_record(_require_type(fields, dict, "A record"))


def _parse_number(text: str) -> float:
    """Parse `text`, returning an int if it is integral: JSON does not distinguish 121.0 from 121."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _build_object(pairs: list[tuple[str, object]]) -> _JsonObject:
    """Return `pairs` as a dict. Raises `RecordError` for a duplicate key."""
    fields: _JsonObject = {}
    for name, value in pairs:
        if name in fields:
            raise RecordError(f"{json.dumps(name[:40])} is given twice.")
        fields[name] = value
    return fields


@contextmanager
def _wrap_errors(prefix: str) -> Iterator[None]:
    """Re-raise any `CribbageError` as a `RecordError` whose message starts with `prefix`."""
    try:
        yield
    except CribbageError as error:
        raise _to_record_error(prefix, error) from None


def _to_record_error(prefix: str, error: CribbageError) -> RecordError:
    # The rules' messages address the player who moved, who is not the reader of a record.
    return RecordError(prefix + str(error).replace("not in your hand", "not in their hand"))


def _require_type[Value](value: object, expected_type: type[Value], subject: str) -> Value:
    """Return `value` if its type is exactly `expected_type`. `subject` names it in the error."""
    if type(value) is not expected_type:
        raise RecordError(
            f"{subject} is missing."
            if value is None
            else f"{subject} must be {_TYPE_DESCRIPTIONS[expected_type]}."
        )
    return value


def _require_field[Value](fields: _JsonObject, name: str, expected_type: type[Value]) -> Value:
    return _require_type(fields.get(name), expected_type, f'"{name}"')


def _get_optional_field[Value](fields: _JsonObject, name: str, expected_type: type[Value]) -> Value | None:
    return None if fields.get(name) is None else _require_field(fields, name, expected_type)


def _get_list_field[Value](fields: _JsonObject, name: str, expected_type: type[Value]) -> list[Value]:
    """Return the list `fields[name]`, whose items must be `expected_type`. Missing or null is empty."""
    return [
        _require_type(item, expected_type, f'An entry of "{name}"')
        for item in _get_optional_field(fields, name, list) or ()
    ]


def _reject_misspelled_fields(fields: _JsonObject, known_names: Iterable[str]) -> None:
    """Raise `RecordError` for a key of `fields` that nearly matches one of `known_names`, as "Mugins" does.

    Other unknown keys are allowed, since other programs may add their own.
    """
    for name in fields.keys() - known_names:
        if close_matches := get_close_matches(name.strip().lower(), known_names, 1, cutoff=0.85):
            raise RecordError(f'{json.dumps(name.strip())} must be written exactly "{close_matches[0]}".')


def _replay_record(fields: _JsonObject) -> Record:
    _reject_misspelled_fields(fields, RecordJson.__annotations__)
    if (version := _require_field(fields, "format", int)) != FORMAT:
        raise RecordError(f"This record has format {version}, and this version reads format {FORMAT}.")
    _require_field(fields, "players", list)
    _require_field(fields, "hands", list)
    players = [name.strip() for name in _get_list_field(fields, "players", str)]
    hands = _get_list_field(fields, "hands", dict)
    target = _get_optional_field(fields, "target", int)
    options = Options(
        seats=len(players),
        target=Options().target if target is None else target,
        muggins=bool(_get_optional_field(fields, "muggins", bool)),
        start=tuple(_get_list_field(fields, "start", int)),
        dealer=_require_field(fields, "dealer", int) if hands else _get_optional_field(fields, "dealer", int),
    )
    deals = _get_optional_field(fields, "deals", dict)
    pack = None if deals is None else _read_pack(deals)
    game = _replay_opening(options, pack, deals or {})
    for hand_number, hand in enumerate(hands, 1):
        with _wrap_errors(f"Hand {hand_number}: "):
            game = _replay_hand(game, hand, players, pack)
    if (resigned := _get_optional_field(fields, "resigned", int)) is not None:
        with _wrap_errors('"resigned": '):
            game = game.apply(Resign(resigned))
    return Record(game, players, pack)


def _read_pack(deals: _JsonObject) -> Pack:
    secret = _require_field(deals, "secret", str)
    try:
        pack = Pack(bytes.fromhex(secret))
    except ValueError:
        raise RecordError('"secret" must be hexadecimal digits.') from None
    if (
        len(pack.secret) != SECRET_BYTES
        or pack.fingerprint != _require_field(deals, "fingerprint", str).strip().lower()
    ):
        raise RecordError("The secret does not match the fingerprint.")
    return pack


def _replay_opening(options: Options, pack: Pack | None, deals: _JsonObject) -> Game:
    """Return the game after its opening, recomputing any cut for deal in `deals` from `pack`."""
    salts = _get_list_field(deals, "salts", str) if pack else [""] * options.seats
    if len(salts) != options.seats:
        raise RecordError('"salts" needs an entry for each player.')
    draws = _get_list_field(deals, "draws", list)
    if not (pack and draws):
        game = Game.start(options)
        for seat, salt in enumerate(salts):
            game = game.apply(Move.cut(seat, salt=salt))
        return game
    game = Game.start(replace(options, dealer=None))
    for indexes in draws:
        if game.phase is not Phase.OPENING or len(indexes) != len(game.waiting):
            raise RecordError('"draws" does not fit the cut for deal.')
        for seat, value in zip(game.waiting, indexes, strict=True):
            index = None if value is None else _require_type(value, int, 'An index in "draws"')
            game = game.apply(Move.cut(seat, index, salts[seat]))
        game = game.apply(pack.get_chance_step(game))
    if game.dealer != options.dealer:
        raise RecordError("The dealer is not the one that the secret and the cuts give.")
    return game


def _apply_chance_step(game: Game, step: ChanceStep, pack: Pack | None) -> Game:
    """Return `game` after `step`, which must be the step that `pack`, if any, produces."""
    next_game = game.apply(step)
    if pack and pack.get_chance_step(game) != step:
        raise RecordError(f"The {type(step).__name__.lower()} is not the one that the secret gives.")
    return next_game


def _parse_single_card(text: str, subject: str) -> Card:
    cards = parse_cards(text)
    if len(cards) != 1:
        raise RecordError(f"The {subject} must be one card.")
    return cards[0]


def _require_phase(game: Game, phase: Phase, subject: str) -> None:
    """Raise `RecordError` about `subject` unless `game` is in `phase`."""
    if game.outcome:
        raise RecordError(f"{subject} comes after the game was won.")
    if game.phase is not phase:
        raise RecordError(f"{subject} is out of place: {_PHASE_ERRORS[game.phase]}.")


def _replay_hand(game: Game, fields: _JsonObject, players: list[str], pack: Pack | None) -> Game:
    _reject_misspelled_fields(fields, HandJson.__annotations__)
    _require_phase(game, Phase.DEAL, "The deal")
    _require_field(fields, "dealt", list)
    dealt = tuple(sort_cards(parse_cards(text)) for text in _get_list_field(fields, "dealt", str))
    to_crib: Cards = parse_cards(_get_optional_field(fields, "crib_card", str) or "")
    game = _apply_chance_step(game, Deal(dealt, to_crib), pack)

    discards = _get_optional_field(fields, "discards", list)
    if discards and len(discards) != len(players):
        raise RecordError('"discards" needs an entry for each player.')
    for seat, text in enumerate(discards or ()):
        if text is not None:
            with _wrap_errors(f"{players[seat]}’s discard: "):
                game = game.apply(Move.lay_away(seat, parse_cards(_require_type(text, str, "It"))))

    if (starter := _get_optional_field(fields, "starter", str)) is not None:
        _require_phase(game, Phase.CUT, "The starter")
        game = game.apply(Move.cut(game.waiting[0], _get_optional_field(fields, "cut", int)))
        game = _apply_chance_step(game, Starter(_parse_single_card(starter, "starter")), pack)

    for card in parse_cards(_get_optional_field(fields, "play", str) or "", is_play=True):
        _require_phase(game, Phase.PLAY, f"Playing {card.symbol}")
        try:
            game = game.apply(Move.play(game.waiting[0], card))
        except CribbageError as error:
            raise _to_record_error(f"{players[game.waiting[0]]} is to play, but ", error) from None

    for points in _get_list_field(fields, "claims", int):
        if not game.options.muggins:
            raise RecordError('There are claims, but "muggins" is not true.')
        _require_phase(game, Phase.CLAIM, "A claim")
        game = game.apply(Move.claim(game.waiting[0], points))
    return game
