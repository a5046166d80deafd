"""Signing up and in, recovery, and a player's own page."""

import re
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import RedirectResponse

from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context, RequestContext

router = APIRouter()

# Browsers read "//" and "/\" as the start of another site's name, and drop tabs and line ends first.
_LOCAL_PATH_PATTERN = re.compile(r"/(?!/)[^\\\x00-\x1f\x7f]*")


async def _parse_next_path(path: Annotated[str, Query(alias="next")] = "/") -> str:
    """Return where to go once signed in: `path` if it is on this site, and otherwise the home page."""
    return path if _LOCAL_PATH_PATTERN.fullmatch(path) else "/"


NextPath = Annotated[str, Depends(_parse_next_path)]


def redirect_to(path: str) -> Response:
    return RedirectResponse(path, 303)


def redirect_through(form_path: str, context: RequestContext) -> Response:
    """Redirect to `form_path`, which then returns to the requested page."""
    return redirect_to(f"{form_path}?next={quote(context.request.url.path)}")


async def _render_account_form(context: RequestContext, template: str, next_path: str) -> Response:
    """A form that signs in, and so must ask a guest whether this browser's games are theirs."""
    guest_game_count = (
        0 if context.client.is_member else await context.services.game_lists.count_games(context.client)
    )
    return render_page(context.request, template, next_path=next_path, guest_game_count=guest_game_count)


@router.get("/sign-in")
async def show_sign_in_form(context: Context, next_path: NextPath) -> Response:
    return (
        redirect_to(next_path)
        if context.client.is_member
        else await _render_account_form(context, "site/sign_in.html", next_path)
    )


@router.get("/sign-up")
async def show_sign_up_form(context: Context, next_path: NextPath) -> Response:
    return (
        redirect_to(next_path)
        if context.client.is_member
        else await _render_account_form(context, "site/sign_up.html", next_path)
    )


@router.get("/recover")
async def show_recover_form(context: Context, next_path: NextPath) -> Response:
    return await _render_account_form(context, "site/recover.html", next_path)


@router.get("/account")
async def show_account(context: Context) -> Response:
    return (
        render_page(context.request, "site/account.html")
        if context.client.is_member
        else redirect_through("/sign-in", context)
    )


@router.get("/.well-known/change-password")
async def redirect_to_account() -> Response:
    """Where password managers send a player to change theirs."""
    return redirect_to("/account")


@router.get("/goodbye")
async def show_goodbye(context: Context) -> Response:
    return (
        redirect_to("/")
        if context.client.is_member
        else render_page(context.request, "site/account_deleted.html", next_path="/")
    )
