"""The API reference: an OpenAPI document as Markdown."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

type JsonObject = dict[str, Any]

_INTRODUCTION = """\
<!-- Generated from the server's OpenAPI document by scripts/generate. Do not edit. -->

# API reference

Every route and [schema](#schemas) of `/api/openapi.json`. [The API](api.md) explains sessions, moves, the \
socket and errors. Any route can return a 4xx or 5xx status with an [ErrorResponse](#errorresponse). A name \
that ends in `?` is optional."""

_CONSTRAINT_FORMATS = {
    "minimum": "≥ {:,.0f}",
    "exclusiveMinimum": "> {:,.0f}",
    "maximum": "≤ {:,.0f}",
    "exclusiveMaximum": "< {:,.0f}",
    "minItems": "length ≥ {}",
    "maxItems": "length ≤ {}",
    "minLength": "length ≥ {}",
    "maxLength": "length ≤ {:,}",
}


def render_reference(document: JsonObject) -> str:
    blocks_by_tag = defaultdict[str, list[str]](list)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            blocks_by_tag[operation["tags"][0]] += _render_operation(f"{method.upper()} {path}", operation)
    blocks = [_INTRODUCTION]
    for tag, operation_blocks in blocks_by_tag.items():
        blocks += [f"## {tag.capitalize()}", *operation_blocks]
    blocks.append("## Schemas")
    for name, schema in sorted(document["components"]["schemas"].items()):
        blocks += _render_schema(name, schema)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _render_operation(route: str, operation: JsonObject) -> Iterator[str]:
    """Yield the Markdown blocks for `operation`. Some may be empty."""
    yield f"### `{route}`"
    yield operation.get("description", "")
    items = [
        f"- {parameter['in'].capitalize()} {_format_name(parameter['name'], parameter['required'])}: "
        f"{_format_type(parameter['schema'])}. {_format_description(parameter['schema'])}".rstrip()
        for parameter in operation.get("parameters", [])
    ]
    if body := operation.get("requestBody"):
        items.append(f"- {'Body' if body.get('required') else 'Optional body'}: {_format_content(body)}")
    items += [
        f"- Response {status}: {_format_content(response)}"
        for status, response in operation["responses"].items()
        if status.startswith("2")
    ]
    yield "\n".join(items)


def _render_schema(name: str, schema: JsonObject) -> Iterator[str]:
    """Yield the Markdown blocks for `schema`. Some may be empty."""
    yield f"### {name}"
    yield schema.get("description", "")
    if "properties" not in schema:
        yield f"Type: {_format_type(schema)}."
        return
    rows = [("Field", "Type", "Description"), ("---",) * 3] + [
        (
            _format_name(key, key in schema.get("required", ())),
            _format_type(field),
            _format_description(field),
        )
        for key, field in schema["properties"].items()
    ]
    yield "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows)


def _format_name(name: str, is_required: bool) -> str:
    return f"`{name}`" if is_required else f"`{name}?`"


def _format_content(body: JsonObject) -> str:
    """Format the type of a request's or response's `body`."""
    return _format_type(body["content"]["application/json"]["schema"]) if "content" in body else "no body"


def _format_description(schema: JsonObject) -> str:
    """Return the description and default value of `schema`, on one line."""
    default = "" if schema.get("default") is None else f"Default: `{json.dumps(schema['default'])}`."
    return " ".join(f"{schema.get('description', '')} {default}".split())


def _format_type(schema: JsonObject) -> str:
    match schema:
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            return f"[{name}](#{name.lower()})"
        case {"anyOf": alternatives}:
            return " or ".join(map(_format_type, alternatives))
        case {"const": value}:
            return f"`{json.dumps(value)}`"
        case {"enum": values}:
            return " or ".join(_format_type({"const": value}) for value in values)
        case {"prefixItems": items}:
            return f"tuple of ({', '.join(map(_format_type, items))})"
        case {"items": item}:
            return f"array{_format_constraints(schema)} of {_format_nested_type(item)}"
        case {"additionalProperties": dict(value)}:
            key = schema.get("propertyNames", {"type": "string"})
            return f"map from {_format_nested_type(key)} to {_format_nested_type(value)}"
    return f"{schema.get('type', 'any JSON value')}{_format_constraints(schema)}"


def _format_nested_type(schema: JsonObject) -> str:
    """Format `schema`, in parentheses if it is a union."""
    return f"({_format_type(schema)})" if schema.keys() & {"anyOf", "enum"} else _format_type(schema)


def _format_constraints(schema: JsonObject) -> str:
    constraints = [text.format(schema[key]) for key, text in _CONSTRAINT_FORMATS.items() if key in schema]
    return f" ({', '.join(constraints)})" if constraints else ""
