"""Turning each exception into a status and a message: JSON for the API, and a page for anything else."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from fifteentwo import errors
from fifteentwo.engine import EngineUnavailableError
from fifteentwo.rules import CribbageError
from fifteentwo.store.errors import DamagedGameError, UnavailableError, WriteConflictError
from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import SCOPE_KEY, create_context

EXPECTED_ERRORS = (
    *(errors.ServiceError, CribbageError, RequestValidationError, HTTPException),
    *(UnavailableError, WriteConflictError, DamagedGameError, EngineUnavailableError),
)
"""Any other exception is a bug, and is logged with its traceback."""

_STATUSES: dict[type[Exception], int] = {
    errors.NotSignedInError: 401,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.GoneError: 410,
    errors.BadInputError: 422,
    CribbageError: 422,
    DamagedGameError: 500,
}
_ROUTING_MESSAGES = {404: "There is nothing at this address.", 405: "This address does not take that method."}
DATABASE_UNAVAILABLE = "The server cannot reach its games just now. Nothing is lost: try again in a moment."
ENGINE_UNAVAILABLE = (
    "The server cannot load its engine, so Hard, hints and reviews are unavailable. Its log gives the cause."
)


class ErrorDescription(NamedTuple):
    status: int
    detail: str
    headers: Mapping[str, str] = {}


def install_error_handlers(app: FastAPI) -> None:
    for error_type in (*EXPECTED_ERRORS, Exception):
        app.add_exception_handler(error_type, _handle_error)


def describe_error(error: Exception) -> ErrorDescription:
    for error_type, status in _STATUSES.items():
        if isinstance(error, error_type):
            return ErrorDescription(status, str(error))
    match error:
        case errors.RateLimitError():
            return ErrorDescription(429, str(error), {"Retry-After": str(error.retry_after)})
        case RequestValidationError():
            return ErrorDescription(422, format_validation_errors(error.errors()))
        case HTTPException():
            detail = _ROUTING_MESSAGES.get(error.status_code, error.detail)
            return ErrorDescription(error.status_code, detail, error.headers or {})
        case UnavailableError():
            return ErrorDescription(503, DATABASE_UNAVAILABLE, {"Retry-After": "1"})
        case EngineUnavailableError():
            # Its own message contains the server's paths.
            return ErrorDescription(503, ENGINE_UNAVAILABLE, {"Retry-After": "10"})
        case WriteConflictError():
            return ErrorDescription(409, "Something else changed at the same moment. Try again.")
    return ErrorDescription(500, "Something went wrong on the server. Your games are safe.")


def format_validation_errors(details: Sequence[Mapping[str, Any]]) -> str:
    """Describe the first of Pydantic's error `details`, whose `loc` starts with the part of the request."""
    detail = details[0]
    if detail["type"] == "json_invalid":
        return f"The body is not JSON that can be read: {detail['ctx']['error']}."
    if len(detail["loc"]) == 1:
        return "The body must be a JSON object, sent as application/json."
    field = ".".join(str(part)[:40] for part in detail["loc"][1:])
    return f"{field}: {detail['msg'].removeprefix('Value error, ').rstrip('.')}."


async def _handle_error(request: Request, error: Exception) -> Response:
    status, detail, headers = describe_error(error)
    if request.url.path.startswith(("/api/", "/static/", "/healthz")):
        return JSONResponse({"detail": detail}, status, headers)
    if SCOPE_KEY not in request.scope and status < 500:
        with suppress(UnavailableError):
            await create_context(request)
    page = render_page(request, "error.html", status, status=status, detail=detail)
    page.headers.update(headers)
    return page
