"""Formats the facts of `play_facts.py`. A sentence states only what its fact holds."""

from fifteentwo.coach import play_facts as facts
from fifteentwo.coach.formatting import format_board_position, format_list, format_points
from fifteentwo.rules import CombinationKind, format_cards
from fifteentwo.rules.calls import format_number
from fifteentwo.rules.cards import RANK_NAMES

_TEN_CARD_RANKS = {10, 11, 12, 13}
_PAIR_NAMES_BY_POINTS = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}


def format_play_fact(fact: facts.PlayFact) -> str:
    """Return `fact` as one or two complete sentences."""
    match fact:
        case facts.ForcedPlay(play, 1):
            score = f": it {_format_score(play.score)}" if play.score else ""
            text = f"{play.card.symbol} is the only card that you can play{score}"
        case facts.ForcedPlay(play):
            score = f": each {_format_score(play.score)}" if play.score else ""
            text = f"The cards that you can play are all of one rank, so any will do{score}"
        case facts.WinningPlay(play, True):
            text = f"{_format_subject(play)} is sure of the go, and that wins the game"
        case facts.WinningPlay(play):
            text = f"{_format_play(play)}, and that wins the game"
        case facts.ScoringPlay(play):
            text = _format_play(play)
        case facts.HighestScore(play):
            text = f"{_format_play(play)}, and no other card scores as much"
        case facts.HigherScore(play, other, is_go_possible):
            score = f"only {other.points}" if other.points else "nothing"
            if is_go_possible:
                score = f"at most {other.points} and a go" if other.points else "at most a go"
            text = f"{_format_play(play)}, where {other.card.symbol} scores {score}"
        case facts.SaferPlay(play, exposure):
            text = _format_exposure(play, exposure)
        case facts.AvoidsLoss(play, exposure, opponent, is_loss_possible):
            subject = f"From the player on your {opponent}, that" if opponent else "That"
            fewer = f", and fewer cards score enough after {play.card.symbol}" if is_loss_possible else ""
            text = f"{_format_exposure(play, exposure)}. {subject} would lose you the game{fewer}"
        case facts.SafeLead(card, other):
            text = f"Lead {card.symbol} rather than {other.symbol}: no card can make fifteen from under five"
        case facts.Trap(play, reply, response):
            action = _format_score(reply.score) if reply.score else "follows"
            text = (
                f"{_format_subject(play)} has an answer ready: "
                f"if {_format_ranks(reply.ranks)} {action}, your {_format_play(response)}"
            )
        case facts.FollowUp(card, count, follow_up, is_certain):
            condition = (
                f"Nobody else can play on after {card.symbol}, and"
                if is_certain
                else f"{card.symbol} makes {count}. If nobody else can play,"
            )
            text = f"{condition} your {follow_up.card.symbol} then {_format_score(follow_up.score)}"
        case facts.FewerReplies(card, count, _, other_count):
            text = f"{card.symbol} makes {count} rather than {other_count}, so fewer cards can answer it"
        case facts.KeepsFive(card, five):
            text = (
                f"Playing {card.symbol} keeps {five.symbol} for the next count, "
                "to make fifteen if your opponent leads a ten or court card"
            )
        case facts.KeepsPair(card, pair):
            text = f"Playing {card.symbol} keeps your pair, {format_cards(pair)}, together"
        case facts.KeepsLowCard(card, other, max_count):
            text = (
                f"Playing {card.symbol} saves {other.symbol}, "
                f"a low card that fits on any count up to {max_count}"
            )
        case facts.PointsSacrifice(card, other, difference):
            text = (
                f"At this score Hard prefers {card.symbol}, "
                f"though {other.symbol} averages {format_points(difference)} more"
            )
        case facts.BetterForBoard(card, other, is_safer, position):
            safety = ", and gives less away" if is_safer else ""
            text = (
                f"{card.symbol} suits the score better than {other.symbol}{safety}: "
                f"{format_board_position(position)}"
            )
        case facts.SimilarPlays(card, other, is_points_only):
            opening = "In average points, there" if is_points_only else "There"
            text = f"{opening} is little to choose between {card.symbol} and {other.symbol}"
        case facts.DelayedGain(card, other):
            text = (
                f"{_format_play(other)} now, but on average {card.symbol} comes out ahead "
                "by the end of the play"
            )
        case facts.AverageGain(card, other, difference):
            text = (
                f"Against the cards that are likely to be left, {card.symbol} ends the play "
                f"{format_points(difference)} better off than {other.symbol}, on average"
            )
    return f"{text}."


def _format_exposure(play: facts.ScoredCard, exposure: facts.Exposure) -> str:
    other = exposure.other
    scoring_replies = (
        f"{_format_ranks(group.ranks)} {_format_score(group.score)}" for group in exposure.scoring_replies
    )
    action = f"pegs {other.points} but leaves" if other.score else "leaves"
    return (
        f"{_format_subject(play)} is safer than {other.card.symbol}, "
        f"which {action} the count at {exposure.count}, where {', and '.join(scoring_replies)}"
    )


def _format_subject(play: facts.ScoredCard) -> str:
    """Return ``7♥``, or ``7♥ makes fifteen for 2 and`` if `play` scores, for a verb to follow."""
    return f"{_format_play(play)} and" if play.score else play.card.symbol


def _format_play(play: facts.ScoredCard) -> str:
    return f"{play.card.symbol} {_format_score(play.score)}"


def _format_score(score: facts.Score) -> str:
    """Return a non-empty `score` as, for example, ``makes fifteen and a run of three for 5``."""
    return f"makes {format_list([*map(_format_score_part, score)])} for {sum(part.points for part in score)}"


def _format_score_part(part: facts.ScorePart) -> str:
    if part.kind is CombinationKind.PAIR:
        return _PAIR_NAMES_BY_POINTS[part.points]
    if part.kind is CombinationKind.RUN:
        return f"a run of {format_number(part.points)}"
    return "31" if part.kind is CombinationKind.THIRTY_ONE else "fifteen"


def _format_ranks(ranks: tuple[int, ...]) -> str:
    """Return `ranks` as, for example, ``a six or a nine`` or ``any ten or court card``."""
    has_all_tens = set(ranks) >= _TEN_CARD_RANKS
    names = [RANK_NAMES[rank - 1] for rank in ranks if not (has_all_tens and rank in _TEN_CARD_RANKS)]
    phrases = [f"{'an' if name[0] in 'ae' else 'a'} {name}" for name in names]
    return format_list(phrases + ["any ten or court card"] * has_all_tens, "or")
