"""The review of a finished game, for its players and for whoever has its shared link."""

from fastapi import APIRouter, Response

from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context

router = APIRouter()


@router.get("/games/{game_id}/review")
async def show_review(context: Context, game_id: str) -> Response:
    state, seat = await context.services.reviews.load_finished_game(context.client, game_id)
    key = await context.services.reviews.get_share_key(state.id)
    shared = key and context.build_url(f"/shared/{key}")
    return render_page(
        context.request, "review.html", api=f"/api/games/{state.id}", game=state.id, seat=seat, shared=shared
    )


@router.get("/shared/{key}")
async def show_shared_review(context: Context, key: str) -> Response:
    await context.services.reviews.load_shared_game(key)
    return render_page(context.request, "review.html", api=f"/api/shared/{key}")
