"""A player's statistics. The page fetches its own figures."""

from fastapi import APIRouter, Response

from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context

router = APIRouter()


@router.get("/statistics")
async def show_statistics(context: Context) -> Response:
    return render_page(context.request, "statistics.html")
