"""The pages for an invitation code, an invitation link and a seat link. Opening one takes no seat."""

from contextlib import suppress

from fastapi import APIRouter, Response

from fifteentwo.errors import NotFoundError
from fifteentwo.games.state import GameState
from fifteentwo.service.text import clean_code
from fifteentwo.web.pages.formatting import format_list
from fifteentwo.web.pages.game_settings import describe_seated_players, describe_settings
from fifteentwo.web.pages.players import redirect_to
from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context, RequestContext

router = APIRouter()


@router.get("/join")
async def join_by_code(context: Context, code: str = "") -> Response:
    # People paste the whole link, too.
    if cleaned := clean_code(code.partition("?")[0].rstrip("/ ").rpartition("/join/")[2]):
        return redirect_to(f"/join/{cleaned}")
    return render_page(context.request, "site/join.html")


@router.get("/join/{code}")
async def show_invitation(context: Context, code: str) -> Response:
    try:
        game, seat = await context.services.invitations.find_game(context.client, code)
    except NotFoundError:
        return render_page(context.request, "site/join.html", 404, submitted_code=code[:40])
    state = game.state
    if state.is_cancelled:
        return render_cancelled_page(context, state, seat)
    if seat is not None:
        return redirect_to(f"/games/{await _find_latest_rematch_id(context, state)}")
    if await context.services.invitations.has_departed(context.client, state.id):
        return render_departed_page(context)
    if state.has_started:
        return render_page(context.request, "site/invitation_used.html", 410, code=state.header.invite_code)
    next_seat = [occupant.is_open for occupant in state.occupants].index(True)
    game_settings = [*describe_settings(state, next_seat)]
    if len(state.occupants) > 2:
        game_settings.insert(1, describe_seated_players(state, next_seat))
    return render_page(
        context.request,
        "site/invitation.html",
        host=state.names[state.host_seat],
        code=state.header.invite_code,
        game_settings=game_settings,
    )


async def _find_latest_rematch_id(context: RequestContext, state: GameState) -> str:
    """Follow the rematches of `state`, since many people return to a series only by its invitation."""
    with suppress(NotFoundError):
        while state.rematch_id:
            state = (await context.load_game(state.rematch_id))[0].state
    return state.id


def render_departed_page(context: RequestContext) -> Response:
    return render_page(context.request, "site/game_left.html", 410)


def render_cancelled_page(context: RequestContext, state: GameState, seat: int | None) -> Response:
    is_host = seat == state.host_seat
    status = 200 if is_host else 410
    return render_page(
        context.request,
        "site/invitation_cancelled.html",
        status,
        host=state.names[state.host_seat],
        is_host=is_host,
    )


@router.get("/seat/{key}")
async def show_private_link(context: Context, key: str) -> Response:
    try:
        game, link = await context.services.seat_access.find_link(context.client, key)
    except NotFoundError:
        return render_page(context.request, "site/seat_link_invalid.html", 404, key=key)
    state, seat = game.state, link.seat
    other_names = format_list(
        "a friend" if state.occupants[other].is_open else state.names[other]
        for other in state.game.options.list_seats_after(seat)[:-1]
    )
    return render_page(
        context.request,
        "site/seat_link.html",
        key=key,
        seat_name=state.names[seat],
        other_names=other_names,
        is_transfer=link.is_transfer,
    )
