import sqlite3
import sys
from contextlib import closing

import psutil
import psycopg
import pytest

from tests.support.client import (
    can_move_in,
    play_random_moves,
    receive_close_code,
    receive_view,
    run_concurrently,
)
from tests.support.postgres import Postgres
from tests.support.server import wait_until


def test_restart_after_kill_restores_every_phase(start_server, make_client, database_url):
    server = start_server("--database", database_url)
    guest = make_client(server)
    phases = ("opening", "discard", "play", "claim")
    views = [
        play_random_moves(guest.start_game("normal", muggins=True), guest, until=can_move_in(phase))
        for phase in phases
    ]
    server.restart()
    assert [guest.get_view(view) for view in views] == views


def test_restart_resumes_pending_computer_move(start_server, make_client, tmp_path):
    # With an empty JIT cache, Hard cannot move before the kill.
    server = start_server(env={"FIFTEENTWO_CACHE": str(tmp_path / "cache")})
    guest = make_client(server)
    view = play_random_moves(guest.start_game("hard"), guest, until=can_move_in("discard"))
    pending_view = guest.make_move(view)
    server.kill()
    assert (pending_view["warming"], pending_view["waiting"]) == (True, [1])
    server.env = {}
    server.start()
    with guest.open_socket(view) as socket:
        assert receive_view(socket, lambda view: view["legal"])["phase"] in ("cut", "play")


def test_sigterm_closes_sockets_and_saves_last_seen_event(start_server, make_client):
    server = start_server()
    guest = make_client(server)
    view = play_random_moves(guest.start_game(), guest, until=can_move_in("discard"))
    with guest.open_socket(view) as socket:
        guest.post_action(view, "watched", {"watched": 2})
        server.stop()
        assert receive_close_code(socket) == 1012
    assert make_client(server.start(), cookies=guest.cookies).get_view(view)["watched"] == 2


def assert_move_survives_fault(guest, view, inject_fault, clear_fault):
    """Assert that a move returns 503 after `inject_fault`, and applies once if resent after `clear_fault`."""
    with guest.open_socket(view) as socket:
        receive_view(socket)
        inject_fault()
        response = guest.post(f"/api/games/{view['id']}/moves", json=view["legal"][0])
        assert (response.status_code, response.headers["Retry-After"]) == (503, "1")
        assert guest.get("/healthz").status_code == 503
        clear_fault()
        wait_until(lambda: guest.get("/healthz").is_success)
        assert guest.get_view(view)["version"] == view["version"]
        assert guest.make_move(view)["version"] == view["version"] + 1
        receive_view(socket, lambda message: message["version"] > view["version"])


def test_move_retry_succeeds_after_sqlite_lock(start_server, make_client):
    server = start_server()
    guest = make_client(server)
    with closing(
        sqlite3.connect(server.data_directory / "fifteentwo.sqlite3", isolation_level=None)
    ) as connection:
        assert_move_survives_fault(
            guest, guest.start_game(), lambda: connection.execute("BEGIN IMMEDIATE"), connection.rollback
        )


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
def test_move_retry_succeeds_after_full_disk(start_server, make_client):
    server = start_server()
    guest, process = make_client(server), psutil.Process(server.process.pid)

    def make_file_size_limiter(max_bytes):
        return lambda: process.rlimit(psutil.RLIMIT_FSIZE, (max_bytes, psutil.RLIM_INFINITY))

    assert_move_survives_fault(
        guest, guest.start_game(), make_file_size_limiter(4096), make_file_size_limiter(psutil.RLIM_INFINITY)
    )
    assert server.log.count("cannot be written") == 1


def test_move_retry_succeeds_after_postgresql_crash(start_server, make_client):
    with closing(Postgres().start()) as postgres:
        guest = make_client(start_server("--database", postgres.create_database()))
        assert_move_survives_fault(guest, guest.start_game(), postgres.crash, postgres.start)


def test_frozen_postgresql_returns_503_and_allows_shutdown(start_server, make_client):
    with closing(Postgres().start()) as postgres:
        server = start_server("--database", postgres.create_database())
        guest = make_client(server)
        view = guest.start_game()
        with postgres.freeze():
            move, health = run_concurrently(
                lambda: guest.post(f"/api/games/{view['id']}/moves", json=view["legal"][0]),
                lambda: guest.get("/healthz"),
            )
            assert (move.status_code, health.status_code) == (503, 503)
        wait_until(lambda: guest.get("/healthz").is_success)
        assert guest.make_move(view)["version"] == view["version"] + 1
        with postgres.freeze():
            server.stop()
        assert "cannot be written" in server.log


def test_healthz_returns_503_while_listener_is_disconnected(start_server, make_client, postgres):
    url = postgres.create_database()
    server_url, _, name = url.rpartition("/")
    client = make_client(start_server("--database", url))
    with psycopg.connect(f"{server_url}/postgres", autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s AND query ^@ 'LISTEN'",
            [name],
        )
        wait_until(lambda: client.get("/healthz").status_code == 503)
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    wait_until(lambda: client.get("/healthz").is_success)


def test_locked_game_row_returns_503_for_that_game_only(start_server, make_client, postgres):
    url = postgres.create_database()
    guest = make_client(start_server("--database", url))
    locked_view, other_view = guest.start_game(), guest.start_game()
    with psycopg.connect(url) as admin:
        admin.execute("SELECT 1 FROM games WHERE id = %s FOR UPDATE", [locked_view["id"]])
        run_concurrently(
            lambda: guest.post_action(locked_view, "moves", locked_view["legal"][0], 503),
            lambda: guest.make_move(other_view),
        )
        assert guest.get("/healthz").status_code == 200
    assert guest.get_view(locked_view)["version"] == locked_view["version"]
    assert guest.make_move(locked_view)["version"] == locked_view["version"] + 1
