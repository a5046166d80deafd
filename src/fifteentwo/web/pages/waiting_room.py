"""The waiting room: a game's page until every seat is taken."""

from typing import NamedTuple

import segno
from fastapi import Response

from fifteentwo.games.state import GameState
from fifteentwo.service.text import format_code
from fifteentwo.web.pages.formatting import to_phonetic_alphabet
from fifteentwo.web.pages.game_settings import describe_position, describe_settings, get_display_name
from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import RequestContext


class SeatItem(NamedTuple):
    number: int
    side: int
    name: str
    position_label: str
    open: bool
    can_change: bool
    """Whether the host can switch it between the computer and a friend."""
    can_partner: bool


def render_waiting_room(context: RequestContext, state: GameState, seat: int) -> Response:
    assert state.header.invite_code
    is_host, link = seat == state.host_seat, context.build_url(f"/join/{state.header.invite_code}")
    count = len(state.occupants)
    partner = (seat + 2) % count if is_host and count == 4 else None
    return render_page(
        context.request,
        "site/waiting_room.html",
        game_id=state.id,
        is_host=is_host,
        local_only=is_host and context.server_address.is_local_only,
        link=link,
        code_page=context.build_url("/join").removeprefix("https://"),
        code=state.header.invite_code,
        grouped_code=format_code(state.header.invite_code),
        phonetic_code=to_phonetic_alphabet(state.header.invite_code),
        qr=segno.make_qr(link, error="m").svg_inline(omitsize=True, dark="#21201c"),
        message=f"{state.names[state.host_seat]} invites you to a game of cribbage:",
        game_settings=describe_settings(state, seat),
        partner=partner,
        seats=[_build_seat_item(state, seat, (seat + step) % count, partner) for step in range(count)],
    )


def _build_seat_item(state: GameState, seat: int, number: int, partner: int | None) -> SeatItem:
    occupant = state.occupants[number]
    return SeatItem(
        number,
        side=state.game.options.get_side(number),
        name="Empty seat" if occupant.is_open else get_display_name(state, number),
        position_label=describe_position(state, seat, number),
        open=occupant.is_open,
        can_change=seat == state.host_seat and number not in state.human_seats,
        can_partner=partner is not None
        and number not in (seat, partner)
        and occupant != state.occupants[partner],
    )
