"""Middleware for every request: size, Host and Origin checks, response headers and compression."""

import logging
from itertools import chain
from time import perf_counter

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fifteentwo.config import MAX_BODY_BYTES, MAX_HEADER_BYTES
from fifteentwo.web.address import ServerAddress, parse_host_name
from fifteentwo.web.request_context import SCOPE_KEY

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_SECURITY_HEADERS = [
    (b"content-security-policy", _CONTENT_SECURITY_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_NO_STORE_HEADER = (b"cache-control", b"no-store")
_BODY_TOO_LARGE = f"A request is at most {MAX_BODY_BYTES // 1024} KB."

HEADERS_TOO_LARGE = (
    f"A request's URL and headers are at most {MAX_HEADER_BYTES // 1024} KB. Delete this host's cookies."
)

logger = logging.getLogger(__name__)


class BodyTooLargeError(BaseException):
    """Not an `Exception`, which FastAPI would report as invalid JSON."""


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, address: ServerAddress) -> None:
        self._app, self._address = app, address
        self._allowed_hosts: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif error := self._validate_request(scope):
            await _send_error(scope, receive, send, *error)
        else:
            await self._call_app(scope, receive, send)

    async def _call_app(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] == "websocket":
                await self._app(scope, receive, send)
            else:
                await self._app(scope, _limit_body(receive), _add_response_headers(scope, send))
        except BodyTooLargeError:
            await _send_error(scope, receive, send, 413, _BODY_TOO_LARGE)
        finally:
            # The context refers to its scope. Breaking that cycle frees the request without the collector.
            scope.pop(SCOPE_KEY, None)

    def _validate_request(self, scope: Scope) -> tuple[int, str] | None:
        fields = chain((scope["raw_path"], scope["query_string"]), *scope["headers"])
        if sum(map(len, fields)) > MAX_HEADER_BYTES:
            return 431, HEADERS_TOO_LARGE
        headers = dict(reversed(scope["headers"]))  # Of two with one name, the first counts.
        host, origin = headers.get(b"host", b"").decode("latin-1"), headers.get(b"origin")
        if not self._is_allowed_host(host):
            return (
                400,
                f"This server does not answer to the name {parse_host_name(host)[:80]}. See --public-url.",
            )
        own_origin = f"{scope['scheme'].replace('ws', 'http')}://{host.lower()}"
        is_cross_origin = origin is not None and origin.decode("latin-1") not in (
            own_origin,
            self._address.public_origin,
        )
        if is_cross_origin and scope.get("method") not in ("GET", "HEAD"):
            return (
                403,
                "That request came from another site. Behind a proxy, start the server with --public-url.",
            )
        if get_content_length(headers) > MAX_BODY_BYTES:
            return 413, _BODY_TOO_LARGE
        return None

    def _is_allowed_host(self, host: str) -> bool:
        if host in self._allowed_hosts:
            return True
        if (is_allowed := self._address.is_allowed_host(host)) and len(self._allowed_hosts) < 20:
            self._allowed_hosts.add(host)
        return is_allowed


def get_content_length(headers: dict[bytes, bytes]) -> int:
    """Return the body's declared length, or 0 if it is chunked, when `headers` can include its trailers."""
    if b"transfer-encoding" in headers:
        return 0
    # The parser allows any number of leading zeros, and `int` at most 4,300 digits.
    return int(headers.get(b"content-length", b"").lstrip(b"0") or 0)


async def _send_error(scope: Scope, receive: Receive, send: Send, status: int, detail: str) -> None:
    if scope["type"] == "websocket":
        # Before it is accepted, closing a socket answers 403.
        await send({"type": "websocket.close"})
    else:
        await JSONResponse({"detail": detail}, status)(scope, receive, _add_response_headers(scope, send))


def _limit_body(receive: Receive) -> Receive:
    """Wrap `receive` to enforce `MAX_BODY_BYTES` on a body that has no Content-Length."""
    remaining_bytes = MAX_BODY_BYTES

    async def receive_within_limit() -> Message:
        nonlocal remaining_bytes
        message = await receive()
        remaining_bytes -= len(message.get("body", b""))
        if remaining_bytes < 0:
            raise BodyTooLargeError
        return message

    return receive_within_limit


def _add_response_headers(scope: Scope, send: Send) -> Send:
    start_time = perf_counter()

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = message["headers"] = [*message["headers"], *_SECURITY_HEADERS]
            if not scope["path"].startswith("/static/") or message["status"] >= 400:
                headers.append(_NO_STORE_HEADER)
            if context := scope.get(SCOPE_KEY):
                headers += [(b"set-cookie", cookie.encode()) for cookie in context.iter_set_cookie_headers()]
            # The route's pattern and not its path, which may hold a code or a key.
            route = getattr(scope.get("route"), "path", "-")
            logger.debug(
                "%s %s %d %.1f ms",
                scope["method"],
                route,
                message["status"],
                1000 * (perf_counter() - start_time),
            )
        await send(message)

    return send_with_headers


def compress_get_responses(app: ASGIApp) -> ASGIApp:
    """Wrap `app` to gzip the responses to GET. Those to moves are small, and too frequent to be worth it."""
    compressing_app = GZipMiddleware(app, minimum_size=1400, compresslevel=4)

    async def dispatch_request(scope: Scope, receive: Receive, send: Send) -> None:
        await (compressing_app if scope.get("method") == "GET" else app)(scope, receive, send)

    return dispatch_request
