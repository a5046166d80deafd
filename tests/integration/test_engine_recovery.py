"""A damaged engine cache. Each test damages a copy of the smallest kernel, so none compiles the others."""

import os
import random
import subprocess
import sys

import psutil
import pytest

from fifteentwo import engine
from fifteentwo.engine import jit_cache
from fifteentwo.engine.cache_directory import get_cache_directory
from fifteentwo.engine.jit_cache import MANIFEST_NAME, REQUIRED_FREE_BYTES, is_cache_valid
from tests.support.client import can_move_in, play_random_moves, receive_view
from tests.support.server import Server, find_free_port, wait_until

HINT_ARGUMENTS = ["hint", "5H 5S JD 4C 10C KS", "--dealer", "--json"]
requires_rlimit = pytest.mark.skipif(sys.platform != "linux", reason="Limits another process's file size.")


@pytest.fixture
def cache(tmp_path):
    engine.warm_up()
    (tmp_path / "cache").mkdir()
    return get_cache_directory().copy_into(tmp_path / "cache")


def find_smallest_kernel(cache, suffix="nbc"):
    return min(cache.glob(f"*/*.{suffix}"), key=lambda path: path.stat().st_size)


def truncate_file(path):
    os.truncate(path, path.stat().st_size // 2)


def limit_file_size(pid, max_bytes):
    """Make writes by process `pid` fail past `max_bytes` of a file, as they do on a full disk."""
    psutil.Process(pid).rlimit(psutil.RLIMIT_FSIZE, (max_bytes, psutil.RLIM_INFINITY))


def run_hint(cache, setup=""):
    """Run `fifteentwo hint` on `cache`, after the Python statement `setup`."""
    script = f"{setup}\nimport sys; from fifteentwo.cli import main; sys.exit(main())"
    environment = os.environ | {"FIFTEENTWO_CACHE": str(cache.parent)}
    command = [sys.executable, "-c", script, *HINT_ARGUMENTS]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_is_cache_valid_detects_any_damaged_file(cache):
    rng = random.Random(0)
    for path in [cache / MANIFEST_NAME, *sorted(cache.glob("*/*"))]:
        content = path.read_bytes()
        index = rng.randrange(len(content))
        flipped = content[:index] + bytes([content[index] ^ 1]) + content[index + 1 :]
        for damaged in (b"", content[:index], flipped):
            path.write_bytes(damaged)
            assert not is_cache_valid(cache)
        path.unlink()
        assert not is_cache_valid(cache)
        path.write_bytes(content)
        assert is_cache_valid(cache)


def test_hint_repairs_truncated_file_once(cache):
    path = find_smallest_kernel(cache, "nbi")
    intact_times = {other: other.stat().st_mtime_ns for other in cache.glob("*/pegging_search.*")}
    truncate_file(path)
    repairing = run_hint(cache)
    assert repairing.returncode == 0
    assert repairing.stderr == f"The engine cache in {cache} was damaged, and has been repaired.\n"
    repaired = run_hint(cache)
    assert (repaired.stdout, repaired.stderr) == (repairing.stdout, "")
    assert {other: other.stat().st_mtime_ns for other in cache.glob("*/pegging_search.*")} == intact_times


@requires_rlimit
def test_hint_with_full_disk_prints_one_line(cache):
    truncate_file(find_smallest_kernel(cache))
    result = run_hint(cache, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))")
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert f"Cannot write 8 MB to the engine cache {cache}: File too large" in line


def test_prepare_cache_recreates_deleted_directory(tmp_path, monkeypatch):
    directory, compiled_into = tmp_path / "deleted" / "engine", []
    monkeypatch.setattr(jit_cache, "get_cache_directory", lambda: directory)
    monkeypatch.setattr(jit_cache, "_run_compiler", compiled_into.append)
    jit_cache.prepare_cache()
    assert compiled_into == [directory]
    assert directory.is_dir()


def test_hint_with_failing_compiler_prints_one_line(cache):
    path = find_smallest_kernel(cache)
    path.unlink()
    path.mkdir()
    result = run_hint(cache)
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert "Cannot compile the engine" in line
    assert path.name in line


def test_hint_with_unreadable_tables_prints_one_line(cache, tmp_path):
    (tmp_path / "tables.npz").touch()
    setup = f"from fifteentwo.engine import tables; tables.TABLES_PATH = {str(tmp_path / 'tables.npz')!r}"
    result = run_hint(cache, setup)
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert "Cannot load the engine: EOFError" in line


@requires_rlimit
def test_server_with_full_disk_returns_503_then_resumes_games(cache, tmp_path, make_client, request):
    truncate_file(find_smallest_kernel(cache))
    server = Server(
        tmp_path / "data", port=find_free_port(), env={"FIFTEENTWO_CACHE": str(cache.parent)}
    ).launch()
    request.addfinalizer(server.kill)
    limit_file_size(server.process.pid, REQUIRED_FREE_BYTES - 1)
    wait_until(lambda: "Cannot write 8 MB" in server.log)
    guest = make_client(server)
    view = play_random_moves(guest.start_game("hard"), guest, until=can_move_in("discard"))

    for response in (guest.get("/healthz"), guest.post(f"/api/games/{view['id']}/hint")):
        assert response.status_code == 503
        assert "cannot load its engine" in response.json()["detail"]
        assert str(cache) not in response.text
    assert play_random_moves(guest.start_game("easy"), guest, until=can_move_in("play"))["phase"] == "play"
    assert guest.make_move(view)["waiting"] == [1]

    with guest.open_socket(view) as websocket:
        limit_file_size(server.process.pid, psutil.RLIM_INFINITY)
        assert receive_view(websocket, lambda view: view["legal"])["phase"] in ("cut", "play")
    assert guest.get("/healthz").status_code == 200
    assert (server.log.count("are unavailable"), server.log.count("available again")) == (1, 1)
    assert "Traceback" not in server.log
