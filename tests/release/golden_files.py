"""Comparing results with the files in `golden/`, and rewriting those files on request."""

import json
import os
from hashlib import sha256
from itertools import islice
from pathlib import Path

GOLDEN_DIRECTORY = Path(__file__).with_name("golden")
UPDATE_VARIABLE = "FIFTEENTWO_UPDATE_GOLDEN"
# The engine uses float32 and fastmath, so its last digits depend on the CPU. A review rounds its win
# probabilities to 4 decimals, which can turn such a difference into 1e-4.
FLOAT_TOLERANCE = 2e-4
FLOAT_DECIMALS = 6
MAX_LINE_LENGTH = 400
MAX_REPORTED_DIFFERENCES = 30


def compute_digest(value):
    """Return a short stand-in for `value`, a long list that contains no floats."""
    digest = sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
    return f"<{len(value)} items, SHA-256 {digest[:16]}>"


def find_differences(expected, actual, path=""):
    """Yield a message for each difference. Floats may differ by `FLOAT_TOLERANCE`; all else is exact."""
    match expected, actual:
        case dict(), dict():
            yield from (f"{path}/{key}: missing" for key in expected if key not in actual)
            yield from (f"{path}/{key}: not in the golden file" for key in actual if key not in expected)
            for key in filter(actual.__contains__, expected):
                yield from find_differences(expected[key], actual[key], f"{path}/{key}")
        case list(), list():
            if len(expected) != len(actual):
                yield f"{path}: expected {len(expected)} items, got {len(actual)}"
            for index, pair in enumerate(zip(expected, actual, strict=False)):
                yield from find_differences(*pair, f"{path}/{index}")
        case (float(), float()) if abs(expected - actual) <= FLOAT_TOLERANCE:
            pass
        case _ if type(expected) is not type(actual) or expected != actual:
            yield f"{path}: expected {expected!r:.300}, got {actual!r:.300}"


def format_json(value, indent=""):
    """Format `value` with each container on one line if it fits in `MAX_LINE_LENGTH`."""
    text = json.dumps(value, ensure_ascii=False)
    if len(text) <= MAX_LINE_LENGTH or not isinstance(value, dict | list):
        return text
    inner = indent + " "
    if isinstance(value, list):
        items = [format_json(item, inner) for item in value]
    else:
        items = [f"{format_json(key)}: {format_json(item, inner)}" for key, item in value.items()]
    return f"{text[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{text[-1]}"


def read_golden(name):
    return json.loads((GOLDEN_DIRECTORY / f"{name}.json").read_text(encoding="utf-8"))


def write_golden(name, cases):
    """Rewrite the file `name`. A case that still matches keeps its digits, so that the diff is minimal."""
    path = GOLDEN_DIRECTORY / f"{name}.json"
    previous = read_golden(name) if path.exists() else {}
    unchanged = {
        key: previous[key]
        for key in cases.keys() & previous.keys()
        if not any(find_differences(previous[key], cases[key]))
    }
    path.write_text(format_json(cases | unchanged) + "\n", encoding="utf-8", newline="\n")


def assert_matches_golden(name, cases):
    """Assert that `cases`, a dict of JSON values by case name, matches `golden/{name}.json`."""
    # Adding 0.0 turns -0.0 into 0.0.
    cases = json.loads(json.dumps(cases), parse_float=lambda text: round(float(text), FLOAT_DECIMALS) + 0.0)
    if os.environ.get(UPDATE_VARIABLE) == "1":
        write_golden(name, cases)
    if differences := list(islice(find_differences(read_golden(name), cases), MAX_REPORTED_DIFFERENCES)):
        advice = f"If that is intended, run `{UPDATE_VARIABLE}=1 pytest tests/release` and review the diff."
        raise AssertionError("\n".join([f"Results differ from golden/{name}.json:", *differences, advice]))
