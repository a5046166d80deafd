"""The kernels against reference implementations that use only the rules, with a simplified opponent model."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from math import comb, prod
from random import Random
from statistics import fmean, pstdev

import numpy as np
import pytest

from fifteentwo import engine
from fifteentwo.engine import two_player
from fifteentwo.engine.evaluation import get_kept_cards, get_legal_cards
from fifteentwo.engine.kernels import opponent_inference, opponent_policies
from fifteentwo.engine.kernels.discard_evaluation import DEALER_PEG_BINS
from fifteentwo.engine.kernels.pegging_search import evaluate_plays
from fifteentwo.engine.kernels.rank_multisets import DISCARD_COUNT, KEEP_COUNT
from fifteentwo.engine.tables import Tables, load_tables
from fifteentwo.engine.two_player import build_search_input
from fifteentwo.rules import DECK, Move, Phase, View, count_hand, peg, sum_pips, total
from fifteentwo.rules.events import EventKind
from fifteentwo.rules.pegging import derive_history, get_playable_cards
from fifteentwo.rules.scoring import count_ranks, count_suits
from tests.engine.view_factory import build_discard_view, iterate_turns

FIXED_PONE_PEGGING, FIXED_DEALER_PEGGING = 2, 3
GREEDY_PROBABILITY = 0.25


@pytest.fixture(scope="module")
def uniform_tables():
    """Tables with constant pegging, and an opponent who keeps uniformly and plays uniformly or greedily."""
    engine.warm_up()
    arrays = load_tables().arrays
    components = np.zeros_like(arrays["pegging_components"])
    components[..., 0, FIXED_PONE_PEGGING * DEALER_PEG_BINS + FIXED_DEALER_PEGGING] = 1
    corrections = np.zeros_like(arrays["pegging_corrections"])
    tables = Tables(arrays | {"pegging_components": components, "pegging_corrections": corrections})
    tables.policy_weights[:] = 1
    probabilities = np.zeros((KEEP_COUNT, opponent_inference.PADDED_DISCARD_COUNT), np.uint8)
    probabilities[:, :DISCARD_COUNT] = np.where(np.equal(*opponent_inference.DISCARD_RANKS), 1, 2)[
        :DISCARD_COUNT
    ]
    prior = opponent_inference.DiscardPrior(probabilities, np.zeros(KEEP_COUNT, np.float32))
    tables.get_discard_prior = lambda role, points_needed: prior
    tables.get_policy_prior = lambda points_needed: (0.25, 0.75 - GREEDY_PROBABILITY, GREEDY_PROBABILITY)
    return tables


def get_dealer_win_probability(pone_score, dealer_score):
    """Return the dealer's win probability, given the scores after the show."""
    if pone_score >= 121:
        return 0
    if dealer_score >= 121:
        return 1
    return 1 - float(load_tables().win_probabilities[121 - dealer_score, 121 - pone_score])


@cache
def score_ranks(cards):
    return total(count_ranks(cards))


def normalize_suits(cards):
    """Return `cards` sorted and all in one suit, so that equal ranks compare equal."""
    return tuple(sorted(DECK[4 * card.rank - 4] for card in cards))


def compute_card_probabilities(hand, pile, is_greedy):
    def compute_priority(card):
        return total(peg((*pile, card))), sum_pips((*pile, card)) not in (5, 21), card.pips

    cards = set(get_playable_cards(hand, pile))
    weights = {
        card: opponent_policies._GREEDY_EPSILON
        if is_greedy and compute_priority(card) < max(map(compute_priority, cards))
        else 1
        for card in cards
    }
    return {card: weight / sum(weights.values()) for card, weight in weights.items()}


def remove_card(hand, card):
    return hand[: hand.index(card)] + hand[hand.index(card) + 1 :]


class ReferenceSearch:
    """Exhaustive expectimax. `particles` maps (opponent's remaining cards, keep, is_greedy) to a weight."""

    def __init__(self, view):
        self.view = view
        own_keep = get_kept_cards(view)
        self.show = total(count_hand(own_keep, view.starter))
        self.opponent_cards = tuple(card for seat, card in view.plays if seat != view.seat)
        seen = (*own_keep, *self.opponent_cards, *view.discarded, view.starter)
        unseen = [card for card in DECK if card not in seen]
        self.history = derive_history(view.plays, 2, pile=view.pile, next_seat=view.seat)
        self.particles, self.crib_weights = {}, Counter()
        hidden_hands = {
            normalize_suits(cards): cards for cards in combinations(unseen, 4 - len(self.opponent_cards))
        }
        available_counts = Counter(normalize_suits((*unseen, *self.opponent_cards)))
        for hand, hidden_cards in hidden_hands.items():
            keep, keep_weight = normalize_suits((*self.opponent_cards, *hand)), 0
            combination_count = prod(
                comb(available_counts[card], count) for card, count in Counter(keep).items()
            )
            for is_greedy, prior in (False, 1 - GREEDY_PROBABILITY), (True, GREEDY_PROBABILITY):
                weight = combination_count * prior * self.compute_likelihood(keep, is_greedy)
                self.particles[hand, keep, is_greedy] = weight
                keep_weight += weight
            counts = Counter(normalize_suits(card for card in unseen if card not in hidden_cards))
            for first in counts:
                for second in counts:
                    points = score_ranks(normalize_suits((*view.discarded, first, second, view.starter)))
                    self.crib_weights[points] += (
                        keep_weight * counts[first] * (counts[second] - (first == second))
                    )

    def compute_likelihood(self, hand, is_greedy):
        """Return the probability of the opponent's actions so far, given their keep `hand`."""
        likelihood, smoothing = 1, opponent_inference._ACTION_SMOOTHING
        for kind, seat, pile in self.history:
            if seat != self.view.seat and kind is EventKind.PLAY:
                probabilities = compute_card_probabilities(hand, pile[:-1], is_greedy)
                (card,) = normalize_suits(pile[-1:])
                likelihood *= (1 - smoothing) * probabilities[card] + smoothing / len(probabilities)
                hand = remove_card(hand, card)
            elif seat != self.view.seat and kind in (EventKind.GO, EventKind.LAST):
                likelihood *= not get_playable_cards(hand, pile)
        return likelihood

    @cache  # noqa: B019
    def evaluate_show(self, own_score, opponent_score):
        """Return the win probability. `opponent_score` already includes the opponent's show."""
        is_dealer, weighted_sum = self.view.dealer == self.view.seat, 0
        nobs = total(count_suits(self.view.discarded, self.view.starter))
        scores = own_score + self.show, opponent_score
        pone_score, dealer_score = scores[::-1] if is_dealer else scores
        for crib_points, weight in self.crib_weights.items():
            dealer_win = get_dealer_win_probability(pone_score, dealer_score + crib_points + nobs)
            weighted_sum += weight * (dealer_win if is_dealer else 1 - dealer_win)
        return weighted_sum / self.crib_weights.total()

    def evaluate_play(self, particles, hand, pile, scores, player, card):
        scores = list(scores)
        scores[player] += total(peg((*pile, card)))
        pile = (*pile, card) if sum_pips((*pile, card)) < 31 else ()
        return self.evaluate_node(particles, hand, pile, scores, 1 - player, player, False)

    def evaluate_node(self, particles, hand, pile, scores, turn, last_player, after_go):
        """Return the win probability of player 0, who holds `hand`, times the total weight of `particles`."""
        if max(scores) >= 121:
            return sum(particles.values()) * (scores[0] >= 121)
        if not pile and not hand and not next(iter(particles))[0]:
            nobs = f"J{self.view.starter.suit}" in self.opponent_cards
            return sum(
                weight
                * self.evaluate_show(scores[0], scores[1] + nobs + score_ranks((*keep, self.view.starter)))
                for (_, keep, _), weight in particles.items()
            )

        def evaluate_go(go_particles):
            if not after_go:
                return self.evaluate_node(go_particles, hand, pile, scores, 1 - turn, last_player, True)
            next_scores = [scores[0] + 1 - last_player, scores[1] + last_player]
            return self.evaluate_node(
                go_particles, hand, (), next_scores, 1 - last_player, last_player, False
            )

        if turn == 0:
            values = [
                self.evaluate_play(particles, remove_card(hand, card), pile, scores, 0, card)
                for card in get_playable_cards(hand, pile)
            ]
            return max(values) if values else evaluate_go(particles)
        particles_by_card = defaultdict(dict)
        for (opponent_hand, keep, is_greedy), weight in particles.items():
            probabilities = compute_card_probabilities(opponent_hand, pile, is_greedy) or {None: 1}
            for card, probability in probabilities.items():
                next_hand = remove_card(opponent_hand, card) if card else opponent_hand
                particles_by_card[card][next_hand, keep, is_greedy] = weight * probability
        return sum(
            self.evaluate_play(subset, hand, pile, scores, 1, card) if card else evaluate_go(subset)
            for card, subset in particles_by_card.items()
        )

    def compute_win_probability(self, card):
        view = self.view
        scores = view.scores[view.seat], view.scores[1 - view.seat]
        weighted_sum = self.evaluate_play(
            self.particles, remove_card(view.hand, card), view.pile, scores, 0, card
        )
        return weighted_sum / sum(self.particles.values())


def iterate_late_plays(start):
    """Yield views in which the opponent holds at most two cards, and cannot hold nobs."""
    for seed in range(1000):
        for _, view in islice(iterate_turns(seed, start=start), 10):
            if view.phase is Phase.PLAY and len(get_legal_cards(view)) > 1:
                seen = (*view.hand, *view.discarded, view.starter, *(card for _, card in view.plays))
                if sum(seat != view.seat for seat, _ in view.plays) >= 2 and f"J{view.starter.suit}" in seen:
                    yield view


@pytest.mark.parametrize("start", [(40, 44), (104, 106), (112, 113), (117, 117)])
def test_evaluate_plays_matches_exhaustive_expectimax(uniform_tables, start):
    for view in islice(iterate_late_plays(start), 10):
        reference, cards = ReferenceSearch(view), get_legal_cards(view)
        values = evaluate_plays(build_search_input(uniform_tables, view, view.seat, cards[0]), 100_000, False)
        for card in cards:
            assert values[card.rank - 1, 0] == pytest.approx(
                reference.compute_win_probability(card), abs=0.001
            ), view


def test_rank_plays_has_low_regret_against_high_resolution():
    regrets = []
    for seed in range(5):
        for _, view in iterate_turns(seed):
            if view.phase is Phase.PLAY and len(cards := get_legal_cards(view)) > 1:
                search_input = build_search_input(load_tables(), view, view.seat, cards[0])
                utilities = evaluate_plays(search_input, 10_000, False)[:, 0]
                regrets.append(utilities.max() - utilities[engine.rank_plays(view)[0].card.rank - 1])
    assert len(regrets) > 150
    assert fmean(regrets) < 0.0003


def search_discard(view, discard):
    """Return the utility of `discard` by searching the play, averaged over a few non-jack starters."""
    keep = tuple(card for card in view.hand if card not in discard)
    starters = [card for card in DECK if card not in view.hand and card[0] != "J"][3::14]
    utilities = []
    for starter in starters:
        play_view = replace(view, phase=Phase.PLAY, hand=keep, discarded=discard, starter=starter)
        search_input = build_search_input(load_tables(), play_view, 1 - view.dealer, keep[0])
        lead_utilities = evaluate_plays(search_input, 2000, True)[:, 0]
        utilities.append(lead_utilities.sum() if view.dealer == view.seat else lead_utilities.max())
    return fmean(utilities)


@pytest.mark.parametrize("is_dealer", [False, True])
def test_pegging_corrections_reduce_endgame_error(is_dealer):
    corrected = load_tables()
    uncorrected = Tables(
        corrected.arrays | {"pegging_corrections": 0 * corrected.arrays["pegging_corrections"]}
    )
    rng, errors = Random(0), defaultdict(list)
    for _ in range(12):
        view = build_discard_view(" ".join(rng.sample(DECK, 6)), is_dealer=is_dealer, scores=(118, 118))
        expected = {
            discard.cards: search_discard(view, discard.cards) for discard in engine.rank_throws(view)[:9:2]
        }
        for tables in corrected, uncorrected:
            actual = {discard.cards: discard.win for discard in two_player.rank_discards(tables, view)}
            errors[tables].append(pstdev(actual[cards] - expected[cards] for cards in expected))
    assert fmean(errors[corrected]) < 0.8 * fmean(errors[uncorrected])


def test_rank_discards_means_match_enumeration(uniform_tables):
    view = build_discard_view("5H JH 7H 2H 8S 8C", is_dealer=True)
    unseen = [card for card in DECK if card not in view.hand]
    for discard in two_player.rank_discards(uniform_tables, view):
        keep = [card for card in view.hand if card not in discard.cards]
        assert discard.hand == pytest.approx(fmean(total(count_hand(keep, card)) for card in unseen))
        assert discard.play == pytest.approx(FIXED_DEALER_PEGGING - FIXED_PONE_PEGGING, abs=1e-4)
        if discard.cards in (("8C", "8S"), ("5H", "JH")):
            crib_points = [
                total(count_hand((*discard.cards, *remove_card(cards, starter)), starter, crib=True))
                for cards in combinations(unseen, 3)
                for starter in cards
            ]
            assert discard.crib == pytest.approx(fmean(crib_points), abs=0.03)


@pytest.mark.parametrize(
    ("is_dealer", "scores"), [(True, (104, 112)), (False, (109, 108)), (False, (60, 50))]
)
def test_rank_discards_win_probability_matches_monte_carlo(uniform_tables, is_dealer, scores):
    view, rng = build_discard_view("5H 6S JD 7C 2D 9C", is_dealer=is_dealer, scores=scores), Random(1)
    discard = two_player.rank_discards(uniform_tables, view)[0]
    keep = [card for card in view.hand if card not in discard.cards]
    unseen = [card for card in DECK if card not in view.hand]
    dealer_wins = []
    for index in range(150 * len(unseen)):
        starter = unseen[index % len(unseen)]
        opponent_cards = rng.sample(remove_card(unseen, starter), 6)
        final_scores = (
            scores[0] + total(count_hand(keep, starter)),
            scores[1] + total(count_hand(opponent_cards[:4], starter)),
        )
        pone_score, dealer_score = final_scores[::-1] if is_dealer else final_scores
        crib = (*discard.cards, *opponent_cards[4:])
        dealer_score += total(count_hand(crib, starter, crib=True)) + 2 * (starter[0] == "J")
        dealer_wins.append(
            get_dealer_win_probability(pone_score + FIXED_PONE_PEGGING, dealer_score + FIXED_DEALER_PEGGING)
        )
    assert discard.win == pytest.approx(
        fmean(dealer_wins) if is_dealer else 1 - fmean(dealer_wins), abs=0.012
    )


@pytest.mark.parametrize("seat_count", [3, 4])
def test_rollouts_match_rules_when_other_hands_are_empty(seat_count):
    case_count = 0
    for seed in range(15):
        for game, view in iterate_turns(seed, seat_count):
            is_deterministic = len(view.plays) + len(view.hand) == 4 * seat_count and len(view.hand) <= 2
            if view.phase is Phase.PLAY and is_deterministic and max(view.scores) < 100:
                play = engine.rank_plays(view)[-1]
                game = game.apply(Move.play(view.seat, play.card))
                while game.phase is Phase.PLAY:
                    game = game.apply(View.of(game, view.seat).legal[0])
                events = [event for event in game.events if event.kind in ("play", "last")]
                first_index = max(
                    index
                    for index, event in enumerate(events)
                    if event.kind == "play" and event.cards[0] == play.card
                )
                assert play.points == sum(event.points for event in events[first_index:])
                case_count += 1
    assert case_count > 50
