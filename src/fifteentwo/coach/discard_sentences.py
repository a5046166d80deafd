"""Formats the facts of `discard_facts.py`. A sentence states only what its fact holds."""

from fifteentwo.coach import discard_facts as facts
from fifteentwo.coach.discard_facts import CribFeature, CribOwner
from fifteentwo.coach.formatting import format_board_position, format_list, format_points
from fifteentwo.rules import CombinationKind, format_cards
from fifteentwo.rules.calls import format_number

_PLURALS = {CombinationKind.FIFTEEN: "fifteens", CombinationKind.PAIR: "pairs", CombinationKind.RUN: "runs"}
_CRIB_NAMES = {
    CribOwner.PLAYER: "your own crib",
    CribOwner.PARTNER: "your partner’s crib",
    CribOwner.ONLY_OPPONENT: "your opponent’s crib",
    CribOwner.ONE_OF_OPPONENTS: "an opponent’s crib",
}
_FEATURE_NAMES = {
    CribFeature.PAIR_OF_FIVES: "a pair of fives",
    CribFeature.PAIR: "a pair",
    CribFeature.FIFTEEN: "a fifteen",
    CribFeature.FIVE: "a five (fifteen with any ten or court card)",
    CribFeature.SUM_OF_FIVE: "two cards adding to five (fifteen with any ten or court card)",
    CribFeature.ADJACENT_RANKS: "two touching cards (the start of a run)",
}
_OWN_SIDE = (CribOwner.PLAYER, CribOwner.PARTNER)


def format_discard_fact(fact: facts.DiscardFact) -> str:
    """Return `fact` as one or more complete sentences."""
    match fact:
        case facts.KeptHand(kept, held, average):
            score = f"holds {_format_held_score(held)} and" if held.points else "scores nothing yet, but"
            text = f"Keep {format_cards(kept)}, which {score} averages {average:.1f} with the starter"
        case facts.PointsSacrifice(other, difference, preference):
            text = (
                f"Laying away {format_cards(other)} would average {format_points(difference)} more in all, "
                f"but {_format_preference(preference)}"
            )
        case facts.HandSacrifice(discard, other, difference, gains):
            text = (
                f"Laying away {format_cards(other)} would leave {format_points(difference)} more in hand, "
                f"but laying away {format_cards(discard)} {_format_gains(gains)}"
            )
        case facts.BetterForBoard(discard, _, preference):
            text = f"Laying away {format_cards(discard)} is better here: {_format_preference(preference)}"
        case facts.BetterDiscard(discard, _, gains, exceeds_hand_loss):
            balance = ". That is more than it costs your hand" if exceeds_hand_loss else ""
            text = f"Laying away {format_cards(discard)} instead {_format_gains(gains)}{balance}"
        case facts.CribContribution(discard, owner, feature):
            verb = "gives" if owner in _OWN_SIDE else "hands"
            text = (
                f"Laying away {format_cards(discard)} {verb} {_CRIB_NAMES[owner]} {_FEATURE_NAMES[feature]}"
            )
        case facts.AcceptedCribRisk(discard, owner):
            text = (
                f"Laying away {format_cards(discard)} helps {_CRIB_NAMES[owner]}, "
                "but the safest throw would cost your hand more"
            )
        case facts.SafestDiscard(discard, owner):
            cards = format_cards(discard)
            text = f"Laying away {cards} also gives {_CRIB_NAMES[owner]} about as little as you can"
        case facts.HighestHandAverage(discard, is_exact):
            degree = "more" if is_exact else "much more"
            text = f"No other four cards average {degree}, so lay away {format_cards(discard)}"
        case facts.CribAverage(discard, owner, average):
            text = (
                f"Laying away {format_cards(discard)} leaves {_CRIB_NAMES[owner]} "
                f"an average of {format_points(average)}"
            )
    return f"{text}."


def _format_held_score(held: facts.HeldScore) -> str:
    """Return `held` as, for example, ``6 points (two fifteens and a pair)``."""
    names = [
        f"a {kind}" if count == 1 else f"{format_number(count)} {_PLURALS[kind]}"
        for kind, count in held.combination_counts
    ]
    return f"{format_points(held.points)} ({format_list(names)})"


def _format_gains(gains: tuple[facts.Gain, ...]) -> str:
    first, *others = map(_format_gain, gains)
    return f"{first}. It also {format_list(others)}" if others else first


def _format_gain(gain: facts.Gain) -> str:
    """Return `gain` as a predicate whose subject is the discard."""
    match gain:
        case facts.MoreHeldPoints(held, other_points, averages):
            text = f"keeps {_format_held_score(held)} rather than {other_points or 'none'}"
            if averages:
                text += (
                    f", for an average with the starter of {averages[0]:.1f} rather than {averages[1]:.1f}"
                )
            return text
        case facts.HigherStarterGain(average, other_average):
            return (
                "leaves a hand that the starter helps more, "
                f"averaging {average:.1f} rather than {other_average:.1f}"
            )
        case facts.CribGain(owner, difference, feature):
            contribution = f"{_FEATURE_NAMES[feature]}, worth " if feature else ""
            direction = "more" if owner in _OWN_SIDE else "less"
            return (
                f"gives {_CRIB_NAMES[owner]} {contribution}{format_points(difference)} {direction} on average"
            )
        case facts.PeggingGain(difference):
            return f"gains {format_points(difference)} in the pegging"


def _format_preference(preference: facts.BoardPreference) -> str:
    """Return `preference` as a clause that starts with the points needed."""
    kept, position = format_cards(preference.kept), format_board_position(preference.position)
    points_needed = preference.position.points_needed
    choice = f"{position}, and at that score Hard would rather keep {kept}"
    match preference.reason:
        case facts.ReachesTarget(starter_count, other_starter_count, unseen_count):
            starters = (
                "whatever the starter"
                if starter_count == unseen_count
                else f"with {starter_count} of the {unseen_count} starters"
            )
            text = (
                f"you need {points_needed}, and {kept} reaches that {starters}, "
                f"rather than with {other_starter_count or 'none'}"
            )
        case facts.PeggingEndgame(nets_more):
            conclusion = f"{kept} pegs better on average" if nets_more else f"Hard would rather keep {kept}"
            text = f"{position}, so the pegging may decide the game, and {conclusion}"
        case facts.BothReachTarget():
            text = (
                f"{position}. Either hand is sure to count {points_needed}, "
                f"which leaves only the pegging, and Hard would rather keep {kept}"
            )
        case facts.CribMayNotCount():
            text = f"{position}, so the game may be over before the crib is counted"
        case facts.HigherHandAverage():
            text = f"{position}, so go for the bigger hand: it is counted before the crib"
        case facts.UnlikelyWin():
            text = f"{position}, so only a long shot can win, and {kept} is the best of them"
        case facts.CribGain() | facts.PeggingGain() as gain:
            text = f"{choice}, which {_format_gain(gain)}"
        case None:
            text = choice
    return text
