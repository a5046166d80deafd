"""The `count`, `peg` and `hint` commands."""

from collections.abc import Iterator
from typing import Annotated

import typer

from fifteentwo.cli.output import (
    JsonOption,
    format_card_codes,
    format_columns,
    print_json,
    print_lines,
    print_table,
    wrap_paragraph,
)
from fifteentwo.cli.schemas import CountJson, PegJson
from fifteentwo.coach.calculator import SHOW_CARD_COUNT
from fifteentwo.coach.play_calculator import score_play
from fifteentwo.coach.schemas.calculator import PeggedCard, PeggingCount
from fifteentwo.coach.show_calculator import count_show
from fifteentwo.rules import CardError, Options
from fifteentwo.rules.notation import parse_typed_cards
from fifteentwo.rules.scoring import MAX_COUNT

_CardsArgument = Annotated[list[str], typer.Argument(metavar="CARDS", hidden=True)]


def run_count(
    cards: _CardsArgument,
    crib: Annotated[bool, typer.Option("--crib", help="Count a crib, where a flush needs all five.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Count a hand, line by line.

    Give the four cards and then the starter, or mark the starter with "cut". A card is a rank and a suit, as
    in 5H, 10c or J♠. Suits may be left out, as in 7-8-8-9-K, and X is any ten-card.

    Example: fifteentwo count 5C 5D 5H JS 5S
    """
    show = count_show(parse_typed_cards(" ".join(cards), expected_count=SHOW_CARD_COUNT), crib=crib)
    if as_json:
        print_json(CountJson(total=show["total"], lines=show["lines"], notes=show["notes"]))
        return
    cards_text = f"{format_card_codes(show['cards'])} with {format_card_codes([show['starter']])}"
    print_lines(f"{cards_text} counts {show['total']}{' in the crib' if crib else ''}.", bold=True)
    rows = ((line["call"], format_card_codes(line["cards"]), line["total"]) for line in show["lines"])
    print_lines(*format_columns(rows, "<<>"), *show["notes"])


def run_peg(
    cards: _CardsArgument,
    whole_play: Annotated[
        bool, typer.Option("--whole-play", help="Take several counts, and score each go.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Score the play, card by card.

    Give the cards of one count, in the order played. Suits may be left out. The point for a go or for the
    last card is left out, since it depends on the cards still held.

    With --whole-play, a new count starts wherever a card would pass 31, and the card before it pegs the
    go. End with "last" if nobody can follow the last card.

    Example: fifteentwo peg 4C 6D 5H
    """
    parsed = parse_typed_cards(" ".join(cards), is_play=True)
    scored = score_play(parsed)
    counts = scored["counts"]
    if not counts:
        raise CardError("Pegging takes at least one card.")
    if len(counts) > 1 and not whole_play:
        raise _build_overflow_error(counts[0]["plays"][-1], counts[1]["plays"][0])
    plays = [play for count in counts for play in count["plays"]]
    notes = scored["notes"] if whole_play else parsed.notes
    if as_json:
        peg_json: PegJson = {
            "points": [play["points"] for play in plays],
            "cards": [play["card"] for play in plays],
            "counts": [play["makes"] for play in plays],
            "calls": [play["call"] for play in plays],
        }
        if whole_play:
            peg_json["go"] = [
                go for count in counts for go in (*[0] * (len(count["plays"]) - 1), count["go"])
            ]
        if whole_play or notes:
            peg_json["notes"] = list(notes)
        print_json(peg_json)
        return
    print_table(("Card", "Count", "Points", "Call"), _build_play_rows(counts, with_go=whole_play), ">>><")
    for note in dict.fromkeys(notes):
        print_lines(*wrap_paragraph(note))


def _build_overflow_error(last_play: PeggedCard, next_play: PeggedCard) -> CardError:
    """Return the error for `next_play`, which opens a new count because it cannot follow `last_play`."""
    return CardError(
        f"{next_play['name']} would make {last_play['makes'] + next_play['makes']}, and the count may not "
        f"pass {MAX_COUNT}. For several counts, add --whole-play."
    )


def _build_play_rows(counts: list[PeggingCount], *, with_go: bool) -> Iterator[tuple[object, ...]]:
    for index, count in enumerate(counts):
        if index:
            yield "", "", "", ""
        for play in count["plays"]:
            yield play["name"], play["makes"], play["points"], play["call"]
        if with_go and count["go"]:
            yield "", "", count["go"], "and one for the go, or last card"


def run_hint(
    cards: _CardsArgument,
    dealer: Annotated[bool, typer.Option("--dealer", help="The crib is yours.")] = False,
    score: Annotated[
        tuple[int, int],
        typer.Option(metavar="YOU OPPONENT", help="The scores, if not 0 and 0.", show_default=False),
    ] = (0, 0),
    target: Annotated[int, typer.Option(metavar="POINTS", help="What the game is to: 121 or 61.")] = 121,
    players: Annotated[int, typer.Option(metavar="N", help="How many are playing: 2, 3 or 4.")] = 2,
    as_json: JsonOption = False,
) -> None:
    """Rank the ways to lay away, as Hard would.

    Give the six cards dealt, or five with more than two players. Suits may be left out.

    Hand, Crib and Play are average points: of the cards kept, of the crib whoever owns it, and of your
    pegging less your opponent's. Net is all that you score in this hand less all that your opponent does.
    Win is your chance of winning the game.

    Example: fifteentwo hint 5H 5S JD 4C 2D 9C --dealer --score 98 104
    """
    from fifteentwo.coach.discard_calculator import build_query, compute_hint

    options = Options(players, target)
    parsed = parse_typed_cards(" ".join(cards), expected_count=options.deal_size)
    hint = compute_hint(build_query(parsed, options, score, dealer=dealer))
    if as_json:
        print_json(hint)
        return
    print_lines(f"Lay away {format_card_codes(hint['cards'])}.", bold=True)
    for text in (hint["why"], *hint.get("notes", ())):
        print_lines(*wrap_paragraph(text))
    print_lines("")
    rows = [
        (
            format_card_codes(option["cards"]),
            f"{option['hand']:.2f}",
            f"{option['crib']:.2f}",
            f"{option['play']:+.2f}",
            f"{option['points']:+.2f}",
            "" if option["win"] is None else f"{option['win']:.1%}",
        )
        for option in hint["options"]
    ]
    print_table(("Lay away", "Hand", "Crib", "Play", "Net", "Win" if players == 2 else ""), rows, "<>>>>>")
