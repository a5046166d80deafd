from collections import Counter
from hashlib import sha256

import pytest

from fifteentwo.rules import DECK, Game, Move, Options, Pack
from tests.rules.factories import build_verifiable_record, create_pack, play_random_game


def recompute_deals(record):
    """Return the first dealer and each hand's cards for `record`, using only docs/players/fair-deals.md."""
    deals, seats = record["deals"], len(record["players"])
    secret = bytes.fromhex(deals["secret"])
    assert sha256(secret).hexdigest() == deals["fingerprint"]
    key = sha256(secret + b"".join(sha256(salt.encode("utf-8")).digest() for salt in deals["salts"])).digest()

    def hash_label(label):
        return int(sha256(key + label.encode("utf-8")).hexdigest(), 16)

    def shuffle_deck(name):
        cards = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
        return [card for _, card in sorted((hash_label(f"{name} {card}"), card) for card in cards)]

    cutters = list(range(seats))
    for round_index, cut_indexes in enumerate(deals["draws"]):
        cards, ranks = shuffle_deck(f"draw {round_index}"), {}
        for seat, chosen_index in zip(cutters, cut_indexes, strict=True):
            index = (
                hash_label(f"draw {round_index} cut {seat}") % 52 if chosen_index is None else chosen_index
            )
            while cards[index] is None:
                index = (index + 1) % 52
            ranks[seat], cards[index] = "A23456789TJQK".index(cards[index][0]), None
        cutters = [seat for seat in cutters if ranks[seat] == min(ranks.values())]
    (dealer,) = cutters

    hands = []
    for hand_index, hand in enumerate(record["hands"]):
        pack, dealt = shuffle_deck(f"hand {hand_index}"), [set() for _ in range(seats)]
        for card in range(seats * (6 if seats == 2 else 5)):
            dealt[(dealer + hand_index + 1 + card) % seats].add(pack.pop(0))
        crib_card = pack.pop(0) if seats == 3 else None
        hands.append(
            (dealt, crib_card, pack[hand.get("cut", hash_label(f"hand {hand_index} cut") % len(pack))])
        )
    return dealer, hands


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_pack_matches_independent_implementation(seats):
    records = [build_verifiable_record(seed, Options(seats, 61)) for seed in range(40)]
    assert any(len(record["deals"]["draws"]) > 1 for record in records), (
        "no seed produced a tied cut for deal"
    )
    for record in records:
        hands = [
            ([set(cards.split()) for cards in hand["dealt"]], hand.get("crib_card"), hand["starter"])
            for hand in record["hands"]
        ]
        assert recompute_deals(record) == (record["dealer"], hands)


def apply_opening_cuts(pack, *cuts, options=None):
    game = Game.start(options)
    for cut in cuts:
        game = pack.apply(game, cut)
    return game


def test_draw_same_index_takes_next_card():
    collision = apply_opening_cuts(create_pack(0), Move.cut(1, 51), Move.cut(0, 51))
    assert (
        collision.events[0].cards
        == apply_opening_cuts(create_pack(0), Move.cut(0, 51), Move.cut(1, 0)).events[0].cards
    )


def test_deal_depends_on_each_salt():
    deals = {
        apply_opening_cuts(
            create_pack(0), Move.cut(0, salt=first), Move.cut(1, salt=second), options=Options(dealer=0)
        ).hand
        for first, second in [("", ""), ("ab", ""), ("", "ab"), ("a", "b")]
    }
    assert len(deals) == 4


def test_deal_is_independent_of_score():
    equal_start, head_start = (
        play_random_game(1, Options(start=start, dealer=0)) for start in [(0, 0), (0, 60)]
    )
    assert len(head_start.hands) > 3
    assert [hand.dealt for hand in head_start.hands] == [
        hand.dealt for hand in equal_start.hands[: len(head_start.hands)]
    ]


def test_pack_repr_omits_secret():
    assert "secret" not in repr(Pack(b"secret")).lower()


def test_deal_distribution_is_uniform():
    deal_count, card_counters, dealer_counts = 5200, [Counter(), Counter(), Counter()], Counter()
    for seed in range(deal_count):
        pack, game = create_pack(seed), Game.start()
        while not (game.hands and game.hand.starter):
            game = pack.apply(game, game.legal_moves(game.waiting[0])[0])
        dealer_counts[game.dealer] += 1
        for counts, cards in zip(card_counters, (*game.hand.dealt, [game.hand.starter]), strict=True):
            counts.update(cards)
    for counts in card_counters:
        probability = counts.total() / deal_count / 52
        # Chi-squared on 51 degrees of freedom, corrected for sampling without replacement.
        chi_squared = sum((counts[card] - deal_count * probability) ** 2 for card in DECK) / (
            deal_count * probability * (1 - probability)
        )
        assert 25.4 < chi_squared * 51 / 52 < 88.0, "chi-squared is outside its 0.1% and 99.9% quantiles"
    assert abs(dealer_counts[0] - deal_count / 2) < 3.3 * (deal_count / 4) ** 0.5
