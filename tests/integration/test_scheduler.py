"""Durable jobs, in process on a real database, with a clock that the test advances."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from fifteentwo.service.event_bus import EventBus
from fifteentwo.service.scheduler import LEASE_SECONDS, Scheduler
from fifteentwo.store.connect import parse_url
from fifteentwo.store.database import Database
from fifteentwo.store.game_commits import write_commits
from fifteentwo.store.jobs import Job, JobKind, schedule_jobs
from tests.store.test_database import run_coroutine
from tests.support.database import execute_sql
from tests.support.game_factory import build_chat_commit
from tests.support.server import wait_until

KIND = JobKind.RESUME_COMPUTER


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def database(database_url):
    """Holds game "a", with a job due at time 100."""
    with closing(Database(parse_url(database_url))) as database:
        run_coroutine(database.write_row(write_commits, build_chat_commit("a", 1, "start")))
        run_coroutine(database.write(schedule_jobs, [Job("a", KIND, 100)]))
        yield database


@pytest.fixture
def count_runs(database, clock):
    """Return a function that offers the job to two schedulers at time `now`, and counts its runs."""

    async def offer_job(handler):
        game_ids = []

        async def record_run(game_id):
            game_ids.append(game_id)
            await handler()

        schedulers = [Scheduler(database, EventBus(), lambda: clock.now) for _ in range(2)]
        await asyncio.gather(*(scheduler.run_next_job(KIND, record_run) for scheduler in schedulers))
        return len(game_ids)

    def count_runs_at(now, handler=lambda: asyncio.sleep(0)):
        clock.now = now
        return run_coroutine(offer_job(handler))

    return count_runs_at


def test_job_runs_once_when_due(count_runs):
    assert [count_runs(now) for now in (99, 100, 1000)] == [0, 1, 0]


def test_failed_job_runs_again_after_its_lease(count_runs):
    async def raise_error():
        raise ValueError

    assert count_runs(100, raise_error) == 1
    assert [count_runs(now) for now in (99 + LEASE_SECONDS, 100 + LEASE_SECONDS, 1000)] == [0, 1, 0]


def test_job_rescheduled_while_running_is_kept(database, count_runs):
    assert count_runs(100, lambda: database.write(schedule_jobs, [Job("a", KIND, 500)])) == 1
    assert [count_runs(now) for now in (499, 500)] == [0, 1]


def test_finished_game_stores_its_result_and_is_summarized_after_a_crash(
    start_server, make_client, database_url, tmp_path
):
    # With nothing compiled yet, this server cannot run the job before it is killed.
    server = start_server("--database", database_url, env={"FIFTEENTWO_CACHE": str(tmp_path / "cache")})
    guest = make_client(server)
    view = guest.start_game()
    guest.post_action(guest.make_move(view), "resign")
    server.kill()
    assert execute_sql(database_url, "SELECT end_reason, winner_side FROM game_results") == [
        ("resignation", 1)
    ]
    assert execute_sql(database_url, "SELECT kind FROM jobs") == [(JobKind.SUMMARIZE_FINISHED_GAME,)]
    log_query = "SELECT count(*) FROM game_log JOIN players ON player_id = id WHERE game_log.created_at > 0"
    assert execute_sql(database_url, log_query) == [(3,)]
    server.env = {}
    server.start()
    wait_until(lambda: not execute_sql(database_url, "SELECT kind FROM jobs"))
    assert execute_sql(database_url, "SELECT count(*) FROM summaries") == [(2,)]
