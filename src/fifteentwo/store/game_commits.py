"""Writing a decision in one transaction: its log entries, effects, list snapshot, result and jobs."""

from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Insert, Update, insert, select, update

from fifteentwo.games import commands
from fifteentwo.games.commands import Effect
from fifteentwo.games.log_entries import SeatsSwapped, encode_entry
from fifteentwo.games.state import GameState, Participant
from fifteentwo.games.views import build_list_snapshot
from fifteentwo.store import anonymization, game_lists, participants
from fifteentwo.store.connect import select_parameter_rows
from fifteentwo.store.jobs import Job, JobKind, schedule_jobs
from fifteentwo.store.messages import GameChanged
from fifteentwo.store.pubsub import publish_messages
from fifteentwo.store.schema import game_log, game_participants, game_results, games


class GameCommit(NamedTuple):
    state: GameState
    """Its `pending_entries` become version `state.version + 1`. At version 0, the game is inserted first."""
    player_id: str | None
    now: float
    ends_game: bool = False
    effects: tuple[Effect, ...] = ()

    def list_jobs(self) -> list[Job]:
        """Return the jobs that this commit makes due."""
        if self.state.waiting_computer_seat is not None:
            return [Job(self.state.id, JobKind.RESUME_COMPUTER, self.now)]
        return [Job(self.state.id, JobKind.SUMMARIZE_FINISHED_GAME, self.now)] if self.ends_game else []


def write_commits(connection: Connection, commits: list[GameCommit]) -> list[tuple[Participant, ...]]:
    """Write `commits`, and return the participants of each game afterwards.

    The log's primary key raises `WriteConflictError` if any of their versions exists already.
    """
    # In the same order on every server, so that two transactions cannot deadlock.
    sorted_commits = sorted(commits, key=lambda commit: commit.state.id)
    for commit in sorted_commits:
        if not commit.state.version:
            _insert_game(connection, commit.state)
    rows = [
        (
            state.id,
            state.version + 1,
            list(map(encode_entry, state.pending_entries)),
            now,
            player_id,
            build_list_snapshot(state),
        )
        for state, player_id, now, *_ in sorted_commits
    ]
    insert_log_rows, update_games = _build_statements(connection.dialect.name)
    connection.execute(insert_log_rows, {"rows": [row[:-1] for row in rows]})
    connection.execute(update_games, {"rows": [(*row[:2], row[5], row[3]) for row in rows]})
    for commit, (*_, snapshot) in zip(sorted_commits, rows, strict=True):
        for effect in commit.effects:
            _write_effect(connection, commit, effect)
        if commit.ends_game:
            _write_result(connection, commit.state, commit.now)
        if commit.state.game.outcome:
            holders = update(game_participants).filter_by(game_id=commit.state.id)
            connection.execute(holders.values(awaits_next_game=snapshot["more"]))
    schedule_jobs(connection, [job for commit in sorted_commits for job in commit.list_jobs()])
    publish_messages(connection, [GameChanged(game_id, version) for game_id, version, *_ in rows])
    return [
        participants.list_participants(connection, commit.state.id)
        if commit.effects
        else commit.state.participants
        for commit in commits
    ]


@cache
def _build_statements(dialect: str) -> tuple[Insert, Update]:
    """Both take rows of a game id, a version, JSON and a time. The log's also have a player id."""
    row = select_parameter_rows(dialect)
    game_id, version, document, now = row[0].as_string(), row[1].as_integer(), row[2], row[3].as_float()
    log_values = select(game_id, version, document, now, row[4].as_string())
    return (
        insert(game_log).from_select(game_log.c.keys(), log_values),
        update(games)
        .where(games.c.id == game_id)
        .values(version=version, list_snapshot=document, updated_at=now),
    )


def _insert_game(connection: Connection, state: GameState) -> None:
    header = state.header
    series_id = header.previous_id and connection.scalar(
        select(games.c.series_id).filter_by(id=header.previous_id)
    )
    row = {
        "id": state.id,
        "secret": header.secret.hex(),
        "invite_code": header.invite_code,
        "previous_id": header.previous_id,
        "series_id": series_id or state.id,
        "created_at": header.created_at,
    }
    connection.execute(
        insert(games), row | {"version": 0, "list_snapshot": {}, "updated_at": header.created_at}
    )


def _write_effect(connection: Connection, commit: GameCommit, effect: Effect) -> None:
    game_id = commit.state.id
    match effect:
        case commands.AddOwner(player_id, seat):
            participants.add_owner(connection, game_id, player_id, seat)
        case SeatsSwapped(first_seat, second_seat):
            participants.swap_seats(connection, game_id, first_seat, second_seat)
        case commands.RecordDeparture(seat):
            participants.record_departure(connection, game_id, seat)
        case commands.EraseSeat(seat):
            anonymization.redact_log(connection, game_id, seat, commit.state.version)
            anonymization.detach_seat(connection, game_id, seat)
        case commands.CreateRematch(state):
            write_commits(connection, [GameCommit(state, commit.player_id, commit.now)])
            participants.copy_participants(connection, game_id, state.id)
        case commands.CheckGameLimit(player_id, added_count):
            game_lists.check_game_limit(connection, player_id, added_count)


def _write_result(connection: Connection, state: GameState, now: float) -> None:
    """A cancelled game ends with no result."""
    connection.execute(update(game_participants).filter_by(game_id=state.id).values(ended_at=now))
    if outcome := state.game.outcome:
        row = {
            "game_id": state.id,
            "ended_at": now,
            "end_reason": state.end_reason,
            "seat_count": len(state.occupants),
            "winner_side": outcome.winner,
            "scores": state.game.scores,
            "skunks": outcome.skunks,
        }
        connection.execute(insert(game_results), row)
