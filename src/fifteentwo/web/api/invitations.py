"""Invitations and the waiting room."""

from fifteentwo.errors import BadInputError
from fifteentwo.games import commands
from fifteentwo.games.schemas import GameView
from fifteentwo.games.views import serialize_match, serialize_options, serialize_seats
from fifteentwo.web.api.requests import JoinRequest, SeatingRequest, to_level
from fifteentwo.web.api.responses import Invitation
from fifteentwo.web.api.router import create_router
from fifteentwo.web.request_context import Context, IdempotentContext

router = create_router("invitations")


@router.get("/invites/{code}")
async def get_invitation(context: Context, code: str) -> Invitation:
    """Who is inviting, and under which rules. Takes no seat."""
    game, seat = await context.services.invitations.find_game(context.client, code)
    state = game.state
    if seat is None or state.is_cancelled:
        await context.services.invitations.check_joinable(context.client, state)
    return {
        "host": state.host_seat,
        "seats": serialize_seats(state),
        "options": serialize_options(state),
        "match": serialize_match(state),
        "game": None if seat is None else state.id,
    }


@router.post("/invites/{code}")
async def join_game(context: IdempotentContext, code: str, body: JoinRequest | None = None) -> GameView:
    """Take a seat."""
    game = await context.services.invitations.join_game(context.client, code, body.name if body else None)
    return context.build_view(game)


@router.delete("/games/{game_id}/invite")
async def cancel_invitation(context: Context, game_id: str) -> GameView:
    """The host cancels a game that has not started."""
    return await context.execute_command(game_id, commands.CancelGame())


@router.post("/games/{game_id}/seats")
async def update_seats(context: Context, game_id: str, body: SeatingRequest) -> GameView:
    """The host swaps two seats, or gives one to the computer or back to a friend."""
    if body.swap and body.seat is None and not body.level:
        return await context.execute_command(game_id, commands.SwapSeats(*body.swap))
    if body.seat is not None and body.level and not body.swap:
        return await context.execute_command(game_id, commands.AssignSeat(body.seat, to_level(body.level)))
    raise BadInputError("Send either swap, or seat and level.")
