"""What the API's routers share: how a body is parsed, and the schema of an error."""

from collections.abc import Callable, Coroutine
from json import JSONDecodeError
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json

from fifteentwo.web.api.responses import ErrorResponse


class _StrictJsonRequest(Request):
    async def json(self) -> Any:
        # Unlike `json`, this limits nesting, and rejects lone surrogates, which could not be stored.
        try:
            return from_json(await self.body(), allow_inf_nan=False)
        except ValueError as error:
            raise JSONDecodeError(str(error), "", 0) from None


class _StrictJsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        default_handler = super().get_route_handler()

        async def handle_request(request: Request) -> Response:
            return await default_handler(_StrictJsonRequest(request.scope, request.receive))

        return handle_request


def create_router(tag: str, prefix: str = "/api") -> APIRouter:
    error_response = {"model": ErrorResponse, "description": "An error, with its cause."}
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=_StrictJsonRoute,
        responses={"4XX": error_response, "5XX": error_response},
    )
