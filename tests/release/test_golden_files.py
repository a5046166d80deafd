"""The comparison that every golden test relies on."""

import json

import pytest

from tests.release.golden_files import FLOAT_TOLERANCE, find_differences, format_json, read_golden


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ({"a": 1}, {}),
        ({}, {"a": None}),
        ([1], [1, 2]),
        ([1, 2], [2, 1]),
        (1, True),
        (1, 1.0),
        ([], {}),
        ({"a": ["x"]}, {"a": ["y"]}),
        (0.5, 0.5 + 2 * FLOAT_TOLERANCE),
        (0.5, float("nan")),
    ],
)
def test_find_differences_reports_a_change(expected, actual):
    assert list(find_differences(expected, actual))


def test_find_differences_ignores_key_order_and_float_noise():
    assert not list(find_differences({"a": [0.5], "b": 1}, {"b": 1, "a": [0.5 + FLOAT_TOLERANCE / 2]}))


def test_format_json_round_trips():
    cases = read_golden("api_reviews")
    assert json.loads(format_json(cases)) == cases
