"""The dependency that every route takes: the services, and the client's identity."""

from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from typing import Annotated

from fastapi import Depends, Header, Request
from starlette.requests import HTTPConnection

from fifteentwo.config import SESSION_LIFETIME_SECONDS
from fifteentwo.games.commands import Command
from fifteentwo.games.schemas import GameView
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.container import Services
from fifteentwo.service.credentials import is_hex
from fifteentwo.service.idempotency import RequestSecrets
from fifteentwo.service.identity import ClientIdentity
from fifteentwo.web.address import ServerAddress
from fifteentwo.web.session_cookie import CookieEntry, format_cookie, list_token_groups, parse_cookie

SESSION_COOKIE, DEVICE_COOKIE = "fifteentwo_session", "fifteentwo_device"
SCOPE_KEY = "request_context"
"""Where the middleware and the templates find the context in the ASGI scope."""


@dataclass(slots=True)
class RequestContext:
    request: HTTPConnection
    services: Services
    client: ClientIdentity

    @property
    def server_address(self) -> ServerAddress:
        address: ServerAddress = self.request.app.state.address
        return address

    def build_url(self, path: str) -> str:
        """Return an absolute URL for `path` that someone else can open."""
        return self.server_address.get_shareable_origin(str(self.request.base_url).rstrip("/")) + path

    async def load_game(self, game_id: str, *, allow_lag: bool = False) -> tuple[CachedGame, int]:
        """Return the game and the client's seat. Raises `GameNotFoundError` if they have none."""
        return await self.services.repository.load_for_player(
            game_id, self.client.player_id, allow_lag=allow_lag
        )

    def build_view(self, game: CachedGame) -> GameView:
        return self.services.views.build(game, game.state.get_seat(self.client.player_id))

    async def execute_command(self, game_id: str, command: Command) -> GameView:
        """Send `command` to the client's game `game_id`, and return their view of the result."""
        game, _ = await self.load_game(game_id, allow_lag=True)
        await self.services.executor.execute(game, command, self.client.player_id)
        return self.build_view(game)

    def iter_set_cookie_headers(self) -> Iterator[str]:
        client = self.client
        if not client.has_new_cookies:
            return
        entries = parse_cookie(self.request.cookies.get(SESSION_COOKIE, ""))
        value = format_cookie(
            entries, CookieEntry(self.services.database_id, client.tokens), client.recognized_token
        )
        attributes = "; Path=/; HttpOnly; SameSite=Lax" + "; Secure" * self._is_https()
        yield f"{SESSION_COOKIE}={value}; Max-Age={SESSION_LIFETIME_SECONDS if value else 0}{attributes}"
        if client.device_token:
            yield f"{DEVICE_COOKIE}={client.device_token}; Max-Age={SESSION_LIFETIME_SECONDS}{attributes}"

    def _is_https(self) -> bool:
        headers, public_origin = self.request.headers, self.server_address.public_origin or ""
        uses_public_origin = public_origin in (headers.get("origin"), f"https://{headers.get('host')}")
        return self.request.scope["scheme"] == "https" or (
            uses_public_origin and public_origin.startswith("https")
        )


async def create_context(request: HTTPConnection) -> RequestContext:
    cookies, services = request.cookies, request.app.state.services
    device_token = cookies.get(DEVICE_COOKIE, "")
    # The device token is echoed in Set-Cookie, so it must be well formed.
    client = ClientIdentity(_get_client_network(request), device_token if is_hex(device_token) else None)
    token_groups = list_token_groups(parse_cookie(cookies.get(SESSION_COOKIE, "")), services.database_id)
    await services.sessions.authenticate(client, token_groups, renew=request.scope["type"] == "http")
    context = request.scope[SCOPE_KEY] = RequestContext(request, services, client)
    return context


def _get_client_network(request: HTTPConnection) -> str:
    """Return the client's address or, for IPv6, its /64, which one household shares."""
    host = request.client.host if request.client else ""
    if ":" not in host:
        return host
    try:
        mapped_address = getattr(ip_address(host), "ipv4_mapped", None)
        return str(mapped_address or ip_network((host, 64), strict=False))
    except ValueError:
        return host


Context = Annotated[RequestContext, Depends(create_context)]


async def create_idempotent_context(
    context: Context,
    request: Request,
    idempotency_key: Annotated[
        str | None, Header(description="128 random bits. With the same key, the request is safe to repeat.")
    ] = None,
) -> RequestContext:
    """For a route that issues a session or a recovery code, which a lost response would lose."""
    if idempotency_key is not None:
        fingerprint = request.url.path.encode() + b"\n" + await request.body()
        context.client.secrets = RequestSecrets.from_key(idempotency_key, fingerprint)
    return context


IdempotentContext = Annotated[RequestContext, Depends(create_idempotent_context)]
