"""Runs the JavaScript unit tests in this directory with Node's test runner."""

import subprocess
from pathlib import Path

import pytest

TIMEOUT_SECONDS = 60


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_javascript_unit_tests_pass(path):
    result = subprocess.run(
        ["node", "--test", path], capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
