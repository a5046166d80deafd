"""Tests of the built wheel, installed outside the checkout."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

ROOT = Path(__file__).parents[1]
TIMEOUT_SECONDS = 90
LATEST_PYTHON = "3.15"


def run_uv(*args):
    subprocess.run(["uv", "--quiet", *args], check=True, cwd=ROOT)


def wait_until(predicate):
    """Poll `predicate` until it returns a truthy value, and return that value."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"{predicate.__name__} was still false after {TIMEOUT_SECONDS} s"
        time.sleep(0.01)
    return result


def build_wheel(output_directory):
    run_uv("build", "--python", sys.executable, "--out-dir", output_directory)
    return next(output_directory.glob("*.whl"))


def install_wheel(wheel, venv):
    """Install `wheel` in a new `venv` and return its executable. A .pth file supplies the dependencies."""
    run_uv("venv", "--python", sys.executable, venv)
    run_uv("pip", "install", "--python", venv, "--no-deps", wheel)
    paths = sysconfig.get_paths("venv", {"base": venv})
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return shutil.which("fifteentwo", path=paths["scripts"])


def build_environment(directory):
    """Return environment variables that do not refer to the checkout, with a cache in `directory`."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("FIFTEENTWO_", "PYTHONPATH"))
    }
    return environment | {"FIFTEENTWO_CACHE": str(directory / "cache")}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("dist"))


@pytest.fixture
def executable(wheel, tmp_path):
    return install_wheel(wheel, tmp_path / "venv")


@pytest.fixture
def client(executable, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [executable, "serve", "--port", str(port), "--data", tmp_path / "data"]
    with (
        psutil.Popen(command, cwd=tmp_path, env=build_environment(tmp_path)) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=TIMEOUT_SECONDS, trust_env=False) as client,
    ):

        def is_healthy():
            assert server.poll() is None
            try:
                return client.get("/healthz").is_success
            except httpx.ConnectError:
                return False

        try:
            wait_until(is_healthy)
            yield client
        finally:
            # A new installation is still compiling its engine, in a child process.
            with suppress(psutil.NoSuchProcess):
                for process in (server, *server.children()):
                    process.kill()


def test_wheel_contains_all_source_files(wheel):
    source = ROOT / "src"
    files = {file.relative_to(source).as_posix() for file in source.rglob("*") if file.is_file()}
    with zipfile.ZipFile(wheel) as archive:
        assert {file for file in files if "__pycache__" not in file and "/." not in file} <= set(
            archive.namelist()
        )


def test_wheel_installs_on_latest_python_without_building(wheel, tmp_path):
    """Resolve the dependencies as a user's installation does, without the pins in requirements.txt."""
    venv = tmp_path / "venv"
    run_uv("venv", "--python", LATEST_PYTHON, venv)
    run_uv("pip", "install", "--python", venv, "--only-binary", ":all:", f"{wheel}[postgres]")
    executable = shutil.which("fifteentwo", path=sysconfig.get_path("scripts", "venv", {"base": venv}))
    output = subprocess.check_output(
        [executable, "count", "--json", "5C 5D 5H JS 5S"], cwd=tmp_path, env=build_environment(tmp_path)
    )
    assert json.loads(output)["total"] == 29


def test_installed_package_serves_and_plays_game(executable, client, tmp_path):
    assert "Fifteen Two" in client.get("/").raise_for_status().text
    game_id = (
        client.post("/api/games", json={"opponents": ["normal"], "target": 61})
        .raise_for_status()
        .json()["id"]
    )
    page = client.get(f"/games/{game_id}").raise_for_status().text
    for asset in re.findall(r'(?:src|href)="(/[^"]+\.(?:js|css))"', page):
        client.get(asset).raise_for_status()

    def get_actionable_view():
        view = client.get(f"/api/games/{game_id}").raise_for_status().json()
        return view if view["legal"] or view["winner"] is not None else None

    while (view := wait_until(get_actionable_view))["winner"] is None:
        client.post(f"/api/games/{game_id}/moves", json=view["legal"][0]).raise_for_status()

    record = client.get(f"/api/games/{game_id}/record").raise_for_status().content
    replay = subprocess.check_output([executable, "replay", "--json", "-"], input=record, cwd=tmp_path)
    assert json.loads(replay).items() >= {"scores": view["scores"], "checked": True}.items()
    assert max(view["scores"]) == 61
