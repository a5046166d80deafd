"""The OpenAPI document is complete, real messages match it, and the files generated from it are current."""

import json
from random import Random

import jsonschema_rs
import pytest
import schemathesis
from schemathesis.checks import CHECKS, load_all_checks

from fifteentwo.rules import EventKind
from fifteentwo.web.app import create_api
from scripts.codegen import RENDERERS, ROOT
from tests.release.api_recorder import ApiRecorder
from tests.release.api_scenarios import SCENARIOS
from tests.release.fixtures import copy_fixture, run_server
from tests.support.client import receive_view

CONFORMANCE_CHECKS = ["status_code_conformance", "content_type_conformance", "response_schema_conformance"]


@pytest.fixture(scope="module")
def document():
    return create_api().openapi()


@pytest.fixture(scope="module")
def operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def create_validator(document, schema_name):
    """Return a validator for `schema_name` that also rejects undeclared fields, at any depth."""
    schemas = {
        name: {"additionalProperties": False, **schema} if "properties" in schema else schema
        for name, schema in document["components"]["schemas"].items()
    }
    return jsonschema_rs.Draft202012Validator(
        {"$ref": f"#/components/schemas/{schema_name}", "components": {"schemas": schemas}}
    )


@pytest.mark.parametrize("path", RENDERERS)
def test_generated_file_is_current(document, path):
    is_current = (ROOT / path).read_text(encoding="utf-8") == RENDERERS[path](document)
    assert is_current, f"{path} is stale: run scripts/generate."


def test_openapi_has_a_schema_for_every_response(operations):
    for route, operation in operations.items():
        assert sorted(status[0] for status in operation["responses"]) == ["2", "4", "5"], route
        for status, response in operation["responses"].items():
            if status != "204":
                schema = response["content"]["application/json"]["schema"]
                assert "$ref" in schema.get("items", schema), f"{route} has no model for {status}"


@pytest.mark.parametrize(
    ("base", "derived"),
    [("SeatInfo", "SeatStatus"), ("GameView", "MoveReply")],
)
def test_openapi_describes_inherited_fields(document, base, derived):
    base_fields, derived_fields = (
        document["components"]["schemas"][name]["properties"] for name in (base, derived)
    )
    descriptions = {
        name: field["description"] for name, field in base_fields.items() if "description" in field
    }
    assert descriptions
    assert {name: derived_fields[name].get("description") for name in descriptions} == descriptions


def test_every_operation_succeeds_with_a_matching_response(document, operations, tmp_path):
    """The release scenarios have the valid secrets, turns and cards that the fuzzer cannot generate."""
    responses = []
    copy_fixture("database.sqlite3", tmp_path / "fifteentwo.sqlite3")
    with run_server(tmp_path) as (server, create_client):

        def create_recording_client(label=None):
            client = create_client(label)
            client.event_hooks["response"].append(responses.append)
            return client

        for run_scenario in SCENARIOS.values():
            run_scenario(ApiRecorder(create_recording_client))

    load_all_checks()
    schema, checks = schemathesis.openapi.from_dict(document), CHECKS.get_by_names(CONFORMANCE_CHECKS)
    schema.config.update(base_url=server.url)
    successful_routes = set()
    for response in responses:
        if operation := schema.find_operation_by_path(response.request.method, response.url.path):
            path_parameters = {parameter.name: "0" for parameter in operation.path_parameters}
            operation.Case(path_parameters=path_parameters).validate_response(response, checks=checks)
            if response.is_success:
                successful_routes.add(operation.label)
    assert successful_routes == operations.keys()


@pytest.mark.parametrize("opponents", [["easy"], ["easy", "normal"]])
def test_socket_messages_match_openapi(document, server, make_client, opponents):
    validators = {
        name: create_validator(document, name)
        for name in ("SocketRequest", "MoveRequest", "GameView", "MoveReply", "SocketError")
    }
    guest, rng, event_types = make_client(server), Random(0), set()

    def send_move(socket, move):
        request = {"id": rng.randrange(1000), "move": move, "watched": 0}
        validators["SocketRequest"].validate(request)
        validators["MoveRequest"].validate(move)
        socket.send(json.dumps(request))
        while "reply_to" not in (message := receive_view(socket)):
            validators["GameView"].validate(message)
        return message

    with guest.open_socket(guest.start_game(*opponents, muggins=True, target=61), since=0) as socket:
        validators["GameView"].validate(view := receive_view(socket))
        validators["SocketError"].validate(send_move(socket, {"turn": 99, "move": "cut"}))
        while view["phase"] != "over":
            validators["MoveReply"].validate(view := send_move(socket, rng.choice(view["legal"])))
            event_types |= {event["type"] for event in view["events"]}
    assert event_types >= {EventKind.DEAL, EventKind.PLAY, EventKind.REVEAL, EventKind.SHOW, EventKind.OVER}
