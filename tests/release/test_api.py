"""Every HTTP route's responses, against the golden files."""

import re
from types import SimpleNamespace

import pytest

from tests.release.api_recorder import ApiRecorder, mask_tokens
from tests.release.api_scenarios import SCENARIOS
from tests.release.fixtures import copy_fixture, run_server
from tests.release.golden_files import assert_matches_golden


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """The cases of every scenario, the OpenAPI paths, and what `serve` printed at startup."""
    directory = tmp_path_factory.mktemp("release")
    copy_fixture("database.sqlite3", directory / "fifteentwo.sqlite3")
    with run_server(directory) as (server, create_client):
        banner = mask_tokens(server.log.replace(str(directory), "<directory>")).splitlines()
        cases = {}
        for name, run_scenario in SCENARIOS.items():
            recorder = ApiRecorder(create_client)
            run_scenario(recorder)
            cases[name] = recorder.cases
        paths = create_client().request_json("GET", "/api/openapi.json")["paths"]
    return SimpleNamespace(cases=cases, paths=paths, banner=banner)


@pytest.mark.parametrize("name", SCENARIOS)
def test_api_responses_match_golden(recording, name):
    assert_matches_golden(name, recording.cases[name])


def test_serve_output_matches_golden(recording):
    assert_matches_golden("serve", {"output": recording.banner})


def test_every_route_has_a_successful_golden_case(recording):
    routes = [f"{method.upper()} {path}" for path, methods in recording.paths.items() for method in methods]
    patterns = {route: re.compile(re.sub(r"{\w+}", "[^/]+", route)) for route in routes}
    # As in the router, a request belongs to the first route that matches it.
    covered = {
        next(route for route in routes if patterns[route].fullmatch(case["request"].partition("?")[0]))
        for cases in recording.cases.values()
        for case in cases.values()
        if isinstance(case, dict) and "request" in case and case["status"] < 300
    }
    assert set(routes) - covered == set(), "Add a request for each of these routes to api_scenarios.py."
