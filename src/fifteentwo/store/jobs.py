"""Durable jobs: at most one of each kind for a game, run once its `due_at` has passed."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from fifteentwo.store.connect import build_upsert
from fifteentwo.store.schema import jobs


class JobKind(StrEnum):
    RESUME_COMPUTER = "resume_computer"
    SUMMARIZE_FINISHED_GAME = "summarize_finished_game"
    SUMMARIZE_REQUESTED_GAME = "summarize_requested_game"


class Job(NamedTuple):
    game_id: str
    kind: JobKind
    due_at: float


def schedule_jobs(connection: Connection, new_jobs: Sequence[Job], *, reschedule: bool = True) -> None:
    """Store `new_jobs`. If `reschedule`, one that exists takes the new `due_at`, even if it is running."""
    if not new_jobs:
        return
    statement = build_upsert(connection, jobs)
    if reschedule:
        statement = statement.on_conflict_do_update(
            index_elements=[jobs.c.game_id, jobs.c.kind], set_={"due_at": statement.excluded.due_at}
        )
    else:
        statement = statement.on_conflict_do_nothing()
    connection.execute(
        statement, [{"game_id": job.game_id, "kind": job.kind, "due_at": job.due_at} for job in new_jobs]
    )


def find_due_job(connection: Connection, kind: JobKind, now: float) -> Job | None:
    """Return the earliest job of `kind` that is due at `now`."""
    query = select(jobs.c.game_id, jobs.c.due_at).where(jobs.c.kind == kind, jobs.c.due_at <= now)
    row = connection.execute(query.order_by(jobs.c.due_at).limit(1)).first()
    return Job(row.game_id, kind, row.due_at) if row else None


def update_due_time(connection: Connection, job: Job, due_at: float) -> Job | None:
    """Move `job` to `due_at`, and return it. Return None if another transaction has moved or deleted it."""
    query = update(jobs).filter_by(game_id=job.game_id, kind=job.kind, due_at=job.due_at)
    return job._replace(due_at=due_at) if connection.execute(query.values(due_at=due_at)).rowcount else None


def delete_job(connection: Connection, job: Job) -> None:
    """Does nothing if `job` has been rescheduled."""
    connection.execute(delete(jobs).filter_by(game_id=job.game_id, kind=job.kind, due_at=job.due_at))
