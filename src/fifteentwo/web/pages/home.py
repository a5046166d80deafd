"""The home page, and setting up a game."""

from fastapi import APIRouter, Request, Response

from fifteentwo.config import LONG_GAME_SECONDS
from fifteentwo.service.game_lists import PUT_AWAY_PAGE_SIZE
from fifteentwo.web.api.requests import PageNumber
from fifteentwo.web.pages.game_list import build_list_item
from fifteentwo.web.pages.players import redirect_through, redirect_to
from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context

router = APIRouter()

_VISIBLE_GAME_COUNT = 3


@router.get("/")
async def show_home(context: Context) -> Response:
    games, now = await context.services.game_lists.list_games(context.client), context.services.clock()
    items = [build_list_item(game, now) for game in games.active]
    # The computer will wait for ever, so a friend who is waiting comes first.
    items.sort(key=lambda item: not item.friend_waiting)
    friend_turn_count = sum(item.friend_waiting for item in items)
    return render_page(
        context.request,
        "site/home.html",
        games=items,
        visible_game_count=max(_VISIBLE_GAME_COUNT, friend_turn_count),
        friend_turn_count=friend_turn_count,
        finished_games=[build_list_item(game, now, is_finished_list=True) for game in games.finished],
        archived_count=await context.services.game_lists.count_put_away(context.client),
        has_long_game=any(now - game.created_at > LONG_GAME_SECONDS for game in games.active),
    )


@router.get("/put-away")
async def show_put_away_games(context: Context, page: PageNumber = 1) -> Response:
    games, now = (
        await context.services.game_lists.list_put_away(context.client, page),
        context.services.clock(),
    )
    return render_page(
        context.request,
        "site/archived_games.html",
        games=[build_list_item(game, now) for game in games],
        page=page,
        has_next_page=page * PUT_AWAY_PAGE_SIZE
        < await context.services.game_lists.count_put_away(context.client),
    )


@router.get("/favicon.ico")
async def redirect_to_icon(request: Request) -> Response:
    """Requested by Safari, which shows no SVG in a tab."""
    return redirect_to(request.app.state.static.get_url("icons/icon-180.png"))


@router.get("/new")
async def show_new_game(context: Context) -> Response:
    return render_page(context.request, "site/new_game.html", is_invitation=False)


@router.get("/invite")
async def show_invite_form(context: Context) -> Response:
    if not context.client.is_member:
        return redirect_through("/sign-up", context)
    return render_page(context.request, "site/new_game.html", is_invitation=True)
