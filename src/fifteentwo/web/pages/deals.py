"""Why the deals are fair, and the check of one game's. The browser does the checking, not the server."""

from fastapi import APIRouter, Response

from fifteentwo.web.pages.game_list import build_list_item
from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context

router = APIRouter()

_VISIBLE_GAME_COUNT = 5


@router.get("/fair-deals")
async def show_fair_deals(context: Context) -> Response:
    finished = (await context.services.game_lists.list_games(context.client)).finished[:_VISIBLE_GAME_COUNT]
    games = [build_list_item(game, context.services.clock(), is_finished_list=True) for game in finished]
    return render_page(context.request, "learn/fair_deals.html", games=games)


@router.get("/games/{game_id}/deals")
async def show_deals(context: Context, game_id: str) -> Response:
    state, seat = await context.services.reviews.load_finished_game(context.client, game_id)
    # A seat that the computer took over keeps its name, and the salt of the person who left.
    computers = [number for number, occupant in enumerate(state.occupants) if not occupant.name]
    return render_page(context.request, "learn/deals.html", game=state.id, seat=seat, computers=computers)
