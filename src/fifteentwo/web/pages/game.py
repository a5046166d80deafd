"""A game's page: the table, or the waiting room before it."""

from fastapi import APIRouter, Response

from fifteentwo.config import LONG_GAME_SECONDS
from fifteentwo.errors import NotFoundError
from fifteentwo.web.pages.invitations import render_cancelled_page, render_departed_page
from fifteentwo.web.pages.players import redirect_through
from fifteentwo.web.pages.waiting_room import render_waiting_room
from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context

router = APIRouter()


@router.get("/games/{game_id}")
async def show_game(context: Context, game_id: str) -> Response:
    client, services = context.client, context.services
    try:
        game, seat = await context.load_game(game_id)
    except NotFoundError:
        if await services.invitations.has_departed(client, game_id):
            return render_departed_page(context)
        if client.is_member:
            raise
        return redirect_through("/sign-in", context)
    if game.state.is_cancelled:
        return render_cancelled_page(context, game.state, seat)
    if not game.state.has_started:
        return render_waiting_room(context, game.state, seat)
    is_long_game = services.clock() - game.state.header.created_at > LONG_GAME_SECONDS
    view = await services.views.build_since(game, client.player_id, 0)
    return render_page(
        context.request, "table.html", view=view, suggest_pin=is_long_game and not client.is_member
    )
