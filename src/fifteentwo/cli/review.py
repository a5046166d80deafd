"""The `review` command: a game's key decisions, and the attribution of its result to luck and skill."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from fifteentwo.cli.output import (
    JsonOption,
    format_card_codes,
    print_json,
    print_lines,
    print_table,
    wrap_paragraph,
)
from fifteentwo.cli.replay import format_result, load_record
from fifteentwo.coach.schemas.review import ResultAttribution, ReviewAttributions, ReviewDecision
from fifteentwo.rules import Narrator, Record

_MOVE_VERBS = {"discard": "laid away", "play": "played", "claim": "claimed"}


def run_review(
    file: Annotated[str, typer.Argument(metavar="FILE", hidden=True)],
    show_all: Annotated[
        bool, typer.Option("--all", help="Explain every move that was not Hard’s choice.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Review the game in a record.

    Prices each decision on what its player could see, explains those that mattered, and splits the result
    into luck and skill. FILE#2 is the second record in a list, and the file - is standard input.

    Example: fifteentwo review game.json
    """
    record = load_record(file)
    from fifteentwo.coach.review import review

    result = review(record)
    if as_json:
        print_json(result)
        return
    print_lines(format_result(record), "", bold=True)
    decisions = result["decisions"]
    shown_decisions = (
        [decision for decision in decisions if decision["why"]]
        if show_all
        else [decisions[index] for index in result["mattered"]]
    )
    for decision in shown_decisions:
        print_lines(_format_heading(decision, record.players), bold=True)
        print_lines(*wrap_paragraph(decision["why"] or "", "  "), "")
    if not shown_decisions:
        print_lines(f"None of the {len(decisions)} decisions was costly.", "")
    _print_attribution(record, result["accounts"])


def _format_heading(decision: ReviewDecision, players: Sequence[str]) -> str:
    kind, chosen = decision["kind"], decision["chosen"]
    choice = chosen[0] if kind == "claim" else format_card_codes(map(str, chosen))
    action = f"{players[decision['seat']]} {_MOVE_VERBS[kind]} {choice}"
    cost = decision["cost"]
    loss_text = f"{decision['points']:.1f} points" if cost is None else f"{cost:.1%} in chance of winning"
    return f"Hand {decision['hand'] + 1}: {action}, which cost {loss_text}."


def _print_attribution(record: Record, attributions: ReviewAttributions) -> None:
    """Print the additive components of the first side's result. With three sides, each has a column."""
    narrator = Narrator(record.game.options, record.players)
    sides = range(3 if record.game.options.side_count == 3 else 1)
    columns = [
        (f"Lead of {narrator.format_side_name(side)}", attributions["points"][side], "+z.1f")
        for side in sides
    ]
    if attributions["chance"]:
        columns.append((f"Chance for {narrator.format_side_name(0)}", attributions["chance"][0], "+z.1%"))
    labels = [label for label, _ in _iter_components(record, attributions["points"][0])]
    cells = [
        [format(component, format_spec) for _, component in _iter_components(record, attribution)]
        for _, attribution, format_spec in columns
    ]
    header = ["Luck and skill", *(title for title, _, _ in columns)]
    print_table(header, zip(labels, *cells, strict=True), "<" + ">" * len(columns))


def _iter_components(record: Record, attribution: ResultAttribution) -> Iterator[tuple[str, float]]:
    """Yield (label, value) for each component of `attribution`, and then their sum."""
    yield "At the start", attribution["start"]
    for stage in ("deals", "starters", "cribs", "play"):
        yield f"Luck of the {stage}", attribution["luck"][stage]
    for name, skill in zip(record.players, attribution["skill"], strict=True):
        yield f"{name}’s decisions", skill
    if record.game.outcome and record.game.outcome.resigned is not None:
        yield "The resignation", attribution["resignation"]
    yield "At the end", attribution["result"]
