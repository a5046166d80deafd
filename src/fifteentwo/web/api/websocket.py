"""A game's socket: it sends a view on connecting and after each change, and receives moves."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import Annotated

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from fifteentwo.config import COOKIE_GRACE_SECONDS, MAX_SOCKET_MESSAGES_PER_SECOND
from fifteentwo.errors import BadInputError, GameNotFoundError, NotSignedInError
from fifteentwo.games.commands import MakeMove
from fifteentwo.games.schemas import GameView
from fifteentwo.service.cached_game import CachedGame
from fifteentwo.service.subscriptions import Subscription
from fifteentwo.web.api.requests import MoveRequest, SocketRequest
from fifteentwo.web.api.responses import MoveReply, SocketError
from fifteentwo.web.errors import EXPECTED_ERRORS, describe_error, format_validation_errors
from fifteentwo.web.request_context import RequestContext, create_context

_CLOSE_CODE_OFFSET = 4000
"""A browser cannot read a handshake's status, so a socket closes with this plus the status."""
_SINCE_ADAPTER = TypeAdapter(Annotated[int | None, Field(ge=0)])

router = APIRouter()
logger = logging.getLogger(__name__)


@router.websocket("/api/games/{game_id}/live")
async def serve_game_socket(websocket: WebSocket, game_id: str) -> None:
    with suppress(WebSocketDisconnect):
        try:
            context = await create_context(websocket)
            game, _ = await context.load_game(game_id, allow_lag=True)
            await websocket.accept()
            since = _SINCE_ADAPTER.validate_python(websocket.query_params.get("since"))
            await GameSocket(websocket, context, game, since).run()
        except ValidationError:
            await websocket.close(_CLOSE_CODE_OFFSET + 422)
        except EXPECTED_ERRORS as error:
            await websocket.close(_CLOSE_CODE_OFFSET + describe_error(error).status)


class GameSocket:
    """One task receives messages, and another sends views, so that views leave in order."""

    def __init__(
        self, websocket: WebSocket, context: RequestContext, game: CachedGame, since: int | None
    ) -> None:
        """With `since`, the first view is as `GET …?since=` gives it, and later ones have only new events."""
        assert context.client.session
        self._websocket, self._services, self._game, self._since = websocket, context.services, game, since
        self._subscription = Subscription(game, context.client.session)
        self._player_id = context.client.session.player.id
        self._last_sent_event: int | None = None
        self._unanswered_move_ids = deque[int]()

    async def run(self) -> None:
        """Return when the client disconnects, or raise the error to close with."""
        wakeup = self._subscription.wakeup
        with self._services.presence.track_subscription(self._subscription):
            # Any change after this load will wake the subscription.
            await self._services.repository.load(self._game.id)
            receiver = asyncio.create_task(self._receive_messages())
            receiver.add_done_callback(lambda _: wakeup.set())
            try:
                while not receiver.done():
                    wakeup.clear()
                    await self._send_view()
                    if not self._unanswered_move_ids:
                        await wakeup.wait()
                receiver.result()
            finally:
                receiver.cancel()
                await asyncio.gather(receiver, return_exceptions=True)

    async def _send_view(self) -> None:
        if self._subscription.needs_session_check:
            self._subscription.needs_session_check = False
            await self._check_session()
        if self._subscription.seat is None:
            if self._subscription.session.player.guest:
                # The guest may be signing up. A page that polled with the old cookie would lose the seat.
                await asyncio.sleep(COOKIE_GRACE_SECONDS)
            await self._check_session()
            raise GameNotFoundError
        # Taken first, so that the view is no older than the move.
        move_id = self._unanswered_move_ids.popleft() if self._unanswered_move_ids else None
        view = await self._build_view()
        if move_id is not None:
            reply: MoveReply = {**view, "reply_to": move_id}
            view = reply
        await self._websocket.send_text(to_json(view).decode())

    async def _build_view(self) -> GameView:
        views, game = self._services.views, self._game
        if self._since is None:
            return views.build(game, game.state.get_seat(self._player_id))
        if self._last_sent_event is None:
            view = await views.build_since(game, self._player_id, self._since)
        else:
            view = await views.build_after(game, self._player_id, self._last_sent_event)
        self._last_sent_event = view["events"][-1]["n"] if view["events"] else self._last_sent_event or 0
        return view

    async def _check_session(self) -> None:
        if not await self._services.sessions.find_session(self._subscription.session.token_hash):
            raise NotSignedInError("This session has ended.")

    async def _receive_messages(self) -> None:
        while True:
            start_time = monotonic()
            for _ in range(MAX_SOCKET_MESSAGES_PER_SECOND):
                message = await self._websocket.receive()
                if message["type"] == "websocket.disconnect":
                    return
                await self._handle_message(SocketRequest.model_validate_json(message.get("text") or ""))
            await asyncio.sleep(start_time + 1 - monotonic())

    async def _handle_message(self, request: SocketRequest) -> None:
        if request.watched is not None and (seat := self._subscription.seat) is not None:
            self._services.watch_tracker.record(self._game, seat, request.watched, self._subscription)
        if request.id is not None:
            await self._make_move(request.id, request.move)
        elif request.move is not None:
            raise BadInputError("A move needs an id.")
        elif request.watched is None:
            await self._websocket.send_text("{}")

    async def _make_move(self, move_id: int, body: object) -> None:
        try:
            move = _parse_move(body)
            await self._check_session()
            await self._services.executor.execute(
                self._game, MakeMove(move.turn, move.to_move()), self._player_id
            )
        except Exception as error:
            if not isinstance(error, EXPECTED_ERRORS):
                logger.exception("A move in game %s failed", self._game.id)
            status, detail, _ = describe_error(error)
            reply: SocketError = {"reply_to": move_id, "status": status, "detail": detail}
            await self._websocket.send_text(to_json(reply).decode())
        else:
            self._unanswered_move_ids.append(move_id)
            self._subscription.wakeup.set()


def _parse_move(body: object) -> MoveRequest:
    if not isinstance(body, dict):
        raise BadInputError("move: Send one entry of the view's legal.")
    try:
        return MoveRequest.model_validate(body)
    except ValidationError as error:
        details = [{**detail, "loc": ("move", *detail["loc"])} for detail in error.errors()]
        raise BadInputError(format_validation_errors(details)) from None
