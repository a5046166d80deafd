"""The `replay` command: validate records and narrate their games with every card visible."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from errno import ENOENT
from functools import partial
from os.path import lexists
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from typing import Annotated, NamedTuple

import typer

from fifteentwo.cli.output import EXIT_INVALID_INPUT, JsonOption, escape_unprintable, print_error, print_json
from fifteentwo.cli.schemas import ReplayErrorJson, ReplayJson
from fifteentwo.rules import EventKind, Narrator, Record, RecordError, format_cards, read_record, seen_by
from fifteentwo.rules.record import MAX_RECORD_BYTES

MAX_FILE_BYTES = 64 * 1024 * 1024
"""The maximum number of bytes read from a file: enough for a list of about 25,000 records."""
_POOL_THRESHOLD = 100
"""The record count above which a process pool is used. Fewer do not justify its startup time."""
_RECORD_REFERENCE = re.compile(r"(?P<file>.+)#(?P<number>[0-9]{1,9})", re.DOTALL)


class _RecordSource(NamedTuple):
    """The unparsed `data` of one record, or the error from reading it, and its `name` for messages."""

    name: str
    data: bytes | str | OSError

    def read(self) -> Record:
        name = "standard input" if self.name == "-" else self.name
        if isinstance(self.data, OSError):
            raise RecordError(f"{name}: {self.data.strerror}.")
        try:
            return read_record(self.data)
        except RecordError as error:
            raise RecordError(f"{name}: {error}") from None


def _find_records(name: str) -> list[_RecordSource]:
    """Return the records in the file `name` or, if there is no such file, the one that ``FILE#2`` selects."""
    reference = _RECORD_REFERENCE.fullmatch(name)
    if not reference or lexists(name):
        return _read_records(name)
    records, number = _read_records(reference["file"]), int(reference["number"])
    if isinstance(records[0].data, OSError):
        return [_RecordSource(name, records[0].data)]
    if not 1 <= number <= len(records):
        cause = f"There is no record {number}: the file holds {len(records)}, numbered from 1"
        return [_RecordSource(name, OSError(ENOENT, cause))]
    return [_RecordSource(name, records[number - 1].data)]


def _read_records(file: str) -> list[_RecordSource]:
    """Return the record in `file` or, if it holds a JSON list of records, each of them."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES)
    except OSError as error:
        return [_RecordSource(file, error)]
    with suppress(ValueError, RecursionError):  # `read_record` reports the error later.
        games = json.loads(data) if b"[" in data[:1024].partition(b"{")[0] else None
        if isinstance(games, list) and games and all(map(_is_record_like, games)):
            return [
                _RecordSource(f"{file}#{number}", json.dumps(game)) for number, game in enumerate(games, 1)
            ]
    return [_RecordSource(file, data[: MAX_RECORD_BYTES + 1])]


def _is_record_like(value: object) -> bool:
    return isinstance(value, dict) and "hands" in value


def load_record(file: str) -> Record:
    """Return the single record in `file`, which may be ``FILE#2``, or ``-`` for standard input."""
    first, *others = _find_records(file)
    if others:
        raise RecordError(
            f"{file}: This holds {len(others) + 1} records. "
            f"Choose one, from {first.name} to {others[-1].name}."
        )
    return first.read()


def run_replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE", hidden=True)],
    brief: Annotated[bool, typer.Option("--brief", help="Give only each result, on one line.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Check records and narrate their games.

    Every move is held against the rules and, in a downloaded record, every deal against the game's secret.
    A file that fails is named, the rest are still replayed, and the exit status is 2. A file may hold a
    list of records, of which FILE#2 is the second. The file - is standard input.

    Example: fifteentwo replay game.json
    """
    sources = [source for file in files for source in _find_records(file)]
    formatter = _format_json if as_json else _format_brief if brief else _format_transcript
    reports = _map_reports(partial(_build_report, formatter), sources)
    has_failure = False
    for (name, _), report in zip(sources, reports, strict=True):
        if isinstance(report, RecordError):
            has_failure = True
            print_error(str(report))
            if as_json and len(sources) > 1:
                print_json(ReplayErrorJson(file=name, error=str(report)))
        else:
            typer.echo(report)
    if has_failure:
        raise typer.Exit(EXIT_INVALID_INPUT)


def _map_reports(
    build_report: Callable[[_RecordSource], str | RecordError], sources: list[_RecordSource]
) -> Iterator[str | RecordError]:
    """Yield `build_report` of each of `sources` in order, using a process pool if there are many."""
    if len(sources) <= _POOL_THRESHOLD:
        yield from map(build_report, sources)
        return
    from multiprocessing import get_context

    # Workers ignore SIGINT, so that only the parent process handles Ctrl+C.
    with get_context("spawn").Pool(initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
        yield from pool.imap(build_report, sources, chunksize=_POOL_THRESHOLD // 2)


def _build_report(formatter: Callable[[str, Record], str], source: _RecordSource) -> str | RecordError:
    """Return `formatter`'s text for `source`. An error is returned, so that later records still run."""
    try:
        return formatter(source.name, source.read())
    except RecordError as error:
        return error


def _format_json(file: str, record: Record) -> str:
    game, outcome = record.game, record.game.outcome
    result: ReplayJson = {
        "scores": game.scores,
        "winner": outcome.winner if outcome else None,
        "skunks": outcome.skunks if outcome else (0,) * game.options.side_count,
        "resigned": outcome.resigned if outcome else None,
        "players": record.players,
        "hands": len(game.hands),
        "checked": record.pack is not None,
        "fingerprint": record.pack.fingerprint if record.pack else None,
        "file": file,
    }
    return json.dumps(result)


def format_result(record: Record) -> str:
    """Return the winner of the game in `record` or, if it is unfinished, the scores."""
    game, narrator = record.game, Narrator(record.game.options, record.players)
    if game.outcome:
        return narrator.tell(game.events[-1]).text
    scores = ", ".join(f"{narrator.format_side_name(side)} {score}" for side, score in enumerate(game.scores))
    return f"Unfinished: {scores}."


def _format_brief(file: str, record: Record) -> str:
    return escape_unprintable(
        f"{file}: {format_result(record)} Deals {'checked' if record.pack else 'unchecked'}."
    )


def _format_transcript(file: str, record: Record) -> str:
    options, narrator = record.game.options, Narrator(record.game.options, record.players)
    sides = " v ".join(map(narrator.format_side_name, range(options.side_count)))
    heading = f"{file}: {sides}, to {options.target}{', with muggins' if options.muggins else ''}"
    lines = [
        heading,
        *_iter_event_lines(record, narrator),
        "",
        format_result(record),
        *_iter_verification_lines(record),
        "",
    ]
    return "\n".join(map(escape_unprintable, lines))


def _iter_event_lines(record: Record, narrator: Narrator) -> Iterator[str]:
    """Yield a line per event of `record`, with the scores in the margin when they change."""
    margin = " " * (4 * record.game.options.side_count + 3)
    for event in record.game.events:
        if event.kind is EventKind.DEAL:
            yield ""
            yield f"Hand {event.hand + 1}, at {_format_scores(event.scores)}. {narrator.tell(event).text}"
            for name, cards in zip(record.players, event.face_down, strict=True):
                yield f"{margin}{name} holds {format_cards(cards)}."
            if to_crib := record.game.hands[event.hand].to_crib:
                yield f"{margin}{format_cards(to_crib)} is dealt to the crib."
        elif event.kind is not EventKind.REVEAL and not event.outcome:
            narration = narrator.tell(event if event.seat is None else seen_by(event.seat, event))
            prefix = f"{_format_scores(event.scores)}  ".rjust(len(margin)) if event.points else margin
            yield prefix + narration.text
            if event.claim is not None:
                yield margin + narration.notes[0]


def _format_scores(scores: Sequence[int]) -> str:
    return "–".join(map(str, scores))


def _iter_verification_lines(record: Record) -> Iterator[str]:
    """Yield the fingerprint, salts and cuts, for a player to compare with what their browser showed."""
    if not record.pack:
        yield "Deals unchecked: this record does not carry the game’s secret."
        return
    yield "Deals checked: every card follows from the game’s secret, the salts and the cuts."
    yield f"  Fingerprint: {record.pack.fingerprint}"
    game = record.game
    for seat, name in enumerate(record.players):
        if game.salts[seat]:
            yield f"  {name}’s salt: {game.salts[seat]}"
        draw_indexes = [cut.at for cuts in game.opening for cut in cuts if cut.seat == seat]
        starter_indexes = [hand.cut for hand in game.hands if game.options.get_next_seat(hand.dealer) == seat]
        if cut_indexes := [str(index) for index in (*draw_indexes, *starter_indexes) if index is not None]:
            yield f"  {name} cut at: {', '.join(cut_indexes)}"
