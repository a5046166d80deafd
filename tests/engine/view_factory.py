"""Views for the engine's tests, built from card codes or by seeded play."""

from random import Random

from fifteentwo.engine import baselines
from fifteentwo.rules import Card, Game, Move, MoveKind, Options, Pack, Phase, View, parse_cards


def build_discard_view(cards, *, is_dealer, scores=(0, 0), seat_count=2):
    """Return seat 0's view after it is dealt `cards`."""
    return View(Options(seat_count), 0, 0 if is_dealer else 1, Phase.DISCARD, scores, parse_cards(cards))


def build_play_view(hand, discard, starter, pile="", *, scores=(0, 0), seat_count=2):
    """Return seat 0's view in the first count, after the cards of `pile` were played with no go."""
    pile_cards = parse_cards(pile)
    plays = tuple(((index - len(pile_cards)) % seat_count, card) for index, card in enumerate(pile_cards))
    public_fields = (Options(seat_count), 0, (-len(pile_cards) - 1) % seat_count, Phase.PLAY, scores)
    return View(*public_fields, parse_cards(hand), parse_cards(discard), Card(starter), plays, pile_cards)


def iterate_turns(seed, seat_count=2, start=()):
    """Yield (game, view) for every discard and play of a random game from the scores `start`."""
    pack = Pack(Random(seed).randbytes(32))
    game = Game.start(Options(seat_count, start=start, dealer=seed % seat_count))
    while not game.outcome:
        view = View.of(game, game.waiting[0])
        move = view.legal[0]
        if game.phase in (Phase.DISCARD, Phase.PLAY):
            yield game, view
            move = Move(view.seat, MoveKind(game.phase), baselines.choose_random(view))
        game = pack.apply(game, move)


def format_ranks(cards):
    """Return the rank symbols of `cards` in ascending order, such as "A5J"."""
    return "".join(card[0] for card in sorted(cards))
