import subprocess
import sys

import pytest


@pytest.mark.parametrize("fault", ["kill", "one-of-two", "postgres", "backup"])
def test_fault_under_load_loses_no_move_or_game(fault, pytestconfig):
    command = [sys.executable, "-m", "benchmarks.faults", fault, "--times=3", "--tables=12"]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    assert " 0 lost" in result.stdout or " 0 moves missing" in result.stdout
