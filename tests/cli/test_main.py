import os
import socket
import subprocess
import sys

import pytest
from typer.main import get_command

from fifteentwo.cli import app, main


def run_python(*args, **environment):
    return subprocess.run(
        [sys.executable, *args], capture_output=True, check=True, env=os.environ | environment
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [("cuont", "No such command"), ("count", "Missing argument"), ("peg 5H --crib", "No such option")],
)
def test_main_usage_error_is_one_line(run_cli, command, cause):
    assert cause in run_cli(command).error_line


@pytest.mark.parametrize("command", get_command(app).commands)
def test_command_help_has_summary(run_cli, command):
    status, out, _ = run_cli(f"{command} --help")
    usage, summary, *_ = out.split("\n\n")
    assert status == 0
    assert usage.startswith(f"Usage: fifteentwo {command}")
    assert summary.endswith(".")


def test_main_defaults_to_serve(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setattr("sys.argv", ["fifteentwo"])
        monkeypatch.setenv("FIFTEENTWO_PORT", str(listener.getsockname()[1]))
        assert main() == 2
    assert "is in use" in capsys.readouterr().err


def test_main_passes_options_to_serve(run_cli):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert "is in use" in run_cli(f"--lan --host 127.0.0.1 --port {listener.getsockname()[1]}").error_line


def test_main_version(run_cli):
    assert run_cli("--version").out.startswith("Fifteen Two 0.")


def test_count_loads_no_engine_or_server_libraries():
    imports = run_python("-X", "importtime", "-m", "fifteentwo", "count", "5C 5D 5H JS 5S").stderr.decode()
    loaded_modules = {line.rsplit("|")[-1].strip() for line in imports.splitlines()}
    assert "typer" in loaded_modules
    assert not loaded_modules & {"numpy", "numba", "fastapi", "uvicorn", "sqlalchemy", "rich"}


def test_main_writes_utf8_under_cp1252():
    assert "5♥" in run_python("-m", "fifteentwo", "peg", "5H", PYTHONIOENCODING="cp1252").stdout.decode()
