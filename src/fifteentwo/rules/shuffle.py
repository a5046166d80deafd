"""The verifiable shuffle of docs/players/fair-deals.md. The hashed labels are part of that format."""

from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from fifteentwo.rules.cards import DECK, Cards, sort_cards
from fifteentwo.rules.game import Game, Phase
from fifteentwo.rules.steps import ChanceStep, Deal, Draw, Starter, Step

SECRET_BYTES = 32


@dataclass(frozen=True, slots=True)
class Pack:
    """The source of every card in a game, determined by `secret` and the seats' salts."""

    secret: bytes = field(repr=False)

    @property
    def fingerprint(self) -> str:
        """The commitment to `secret`: its SHA-256 digest, in hexadecimal."""
        return sha256(self.secret).hexdigest()

    def apply(self, game: Game, step: Step) -> Game:
        """Return `game` after `step` and any chance steps that follow it."""
        game = game.apply(step)
        while not game.waiting and not game.outcome:
            game = game.apply(self.get_chance_step(game))
        return game

    def get_chance_step(self, game: Game) -> ChanceStep:
        """Return the next chance step of `game`, which must not be waiting for a seat."""
        key = sha256(self.secret + b"".join(sha256(salt.encode()).digest() for salt in game.salts)).digest()
        if game.phase is Phase.OPENING:
            return _build_draw(key, game)
        if game.phase is Phase.DEAL:
            return _build_deal(_shuffle_deck(key, f"hand {len(game.hands)}"), game)
        label = f"hand {len(game.hands) - 1}"
        undealt_cards = _shuffle_deck(key, label)[-game.pack_size :]
        index = _resolve_cut_index(key, f"{label} cut", game.hand.cut, len(undealt_cards))
        return Starter(undealt_cards[index])


def _hash_label(key: bytes, label: str) -> bytes:
    return sha256(key + label.encode()).digest()


@lru_cache(maxsize=1)  # Each hand's deck is used twice: for the deal, then the starter.
def _shuffle_deck(key: bytes, label: str) -> Cards:
    """Return the deck sorted by the hash of `key`, `label` and each card."""
    return tuple(sorted(DECK, key=lambda card: _hash_label(key, label + " " + card)))


def _resolve_cut_index(key: bytes, label: str, chosen_index: int | None, card_count: int) -> int:
    """Return `chosen_index` or, if it is None, an index below `card_count` from `key` and `label`."""
    return int.from_bytes(_hash_label(key, label)) % card_count if chosen_index is None else chosen_index


def _build_draw(key: bytes, game: Game) -> Draw:
    """Return the cards of the current cut for deal. A cut at a taken index gets the next free one."""
    label = f"draw {len(game.opening) - 1}"
    deck = _shuffle_deck(key, label)
    taken_indexes: list[int] = []
    for cut in game.opening[-1]:
        index = _resolve_cut_index(key, f"{label} cut {cut.seat}", cut.at, len(deck))
        while index in taken_indexes:
            index = (index + 1) % len(deck)
        taken_indexes.append(index)
    return Draw(tuple(deck[index] for index in taken_indexes))


def _build_deal(deck: Cards, game: Game) -> Deal:
    options = game.options
    assert game.dealer is not None
    turn_order, dealt_count = options.list_seats_after(game.dealer), options.seats * options.deal_size
    hands = tuple(
        sort_cards(deck[turn_order.index(seat) : dealt_count : options.seats])
        for seat in range(options.seats)
    )
    return Deal(hands, deck[dealt_count : dealt_count + options.crib_deal_size])
