"""The additions to FastAPI's OpenAPI document: the socket's messages, and inherited field descriptions."""

from collections.abc import Iterable
from typing import Any, TypeAliasType, get_args, get_type_hints, is_typeddict

from fastapi import FastAPI
from fastapi.routing import APIRoute
from pydantic import TypeAdapter

from fifteentwo.web.api import ROUTERS
from fifteentwo.web.api.requests import SocketRequest
from fifteentwo.web.api.responses import MoveReply, SocketError

type JsonSchema = dict[str, Any]

_SOCKET_MESSAGE_TYPES = (SocketRequest, MoveReply, SocketError)


def extend_openapi(app: FastAPI) -> None:
    """Make `app.openapi` include these additions. The document is built on first use, and cached."""
    build_document = app.openapi

    def get_document() -> dict[str, Any]:
        if app.openapi_schema:
            return app.openapi_schema
        document = build_document()
        _add_message_schemas(document["components"]["schemas"])
        _add_inherited_descriptions(document["components"]["schemas"])
        return document

    app.openapi = get_document  # type: ignore[method-assign]


def _add_message_schemas(schemas: dict[str, JsonSchema]) -> None:
    """Add the socket's messages to `schemas`, since OpenAPI cannot describe a WebSocket route."""
    for message_type in _SOCKET_MESSAGE_TYPES:
        message_schema = TypeAdapter(message_type).json_schema(ref_template="#/components/schemas/{model}")
        definitions = message_schema.pop("$defs", {}) | {message_type.__name__: message_schema}
        for name, schema in definitions.items():
            schemas.setdefault(name, schema)


def _add_inherited_descriptions(schemas: dict[str, JsonSchema]) -> None:
    """Describe the inherited fields in `schemas`. Pydantic reads only a TypedDict's own docstrings."""
    response_types = [
        route.response_model for router in ROUTERS for route in router.routes if isinstance(route, APIRoute)
    ]
    for typed_dict in _collect_typed_dicts([*response_types, *_SOCKET_MESSAGE_TYPES]):
        properties = schemas[typed_dict.__name__]["properties"]
        for base in _list_bases(typed_dict):
            for name, field in TypeAdapter(base).json_schema()["properties"].items():
                if "description" in field:
                    properties[name].setdefault("description", field["description"])


def _collect_typed_dicts(annotations: Iterable[Any]) -> set[Any]:
    """Return every TypedDict that is reachable from `annotations`."""
    pending, typed_dicts = list(annotations), set()
    while pending:
        annotation = pending.pop()
        if isinstance(annotation, TypeAliasType):
            pending.append(annotation.__value__)
        elif not is_typeddict(annotation):
            pending += get_args(annotation)
        elif annotation not in typed_dicts:
            typed_dicts.add(annotation)
            pending += get_type_hints(annotation).values()
    return typed_dicts


def _list_bases(typed_dict: Any) -> list[Any]:
    """Return the ancestors of `typed_dict`, nearest first. Its `__mro__` omits them."""
    parents = filter(is_typeddict, typed_dict.__orig_bases__)
    return [base for parent in parents for base in (parent, *_list_bases(parent))]
