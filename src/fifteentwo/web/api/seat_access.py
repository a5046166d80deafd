"""Private links to a seat, and the access that its owner has granted."""

from fifteentwo.errors import ConflictError, NotFoundError, NotSignedInError
from fifteentwo.games.schemas import GameView
from fifteentwo.service.credentials import is_hex
from fifteentwo.service.seat_access import NOT_OWNER_MESSAGE, Access
from fifteentwo.web.api.requests import SeatLinkRequest
from fifteentwo.web.api.responses import GrantList, Link, PlayerAccess, SeriesAccess
from fifteentwo.web.api.router import create_router
from fifteentwo.web.request_context import Context, IdempotentContext, RequestContext

router = create_router("seats")


@router.post("/games/{game_id}/seat-link")
async def create_seat_link(context: Context, game_id: str, body: SeatLinkRequest | None = None) -> Link:
    """For a guest who owns their seat, a private link to it. Revokes the series' links and grants."""
    game, seat = await context.load_game(game_id)
    is_transfer = body is not None and body.transfer
    key = await context.services.seat_access.create_link(context.client, game, seat, is_transfer=is_transfer)
    return {"url": context.build_url(f"/seat/{key}")}


@router.post("/seats/{key}")
async def redeem_seat_link(context: IdempotentContext, key: str) -> GameView:
    """Get a grant to the linked seat or, by a transfer link, become its owner."""
    return context.build_view(await context.services.seat_access.redeem_link(context.client, key))


@router.get("/games/{game_id}/access")
async def get_series_access(context: Context, game_id: str) -> SeriesAccess:
    """Whether you own your seat, and who else can use it in this series."""
    game, seat = await context.load_game(game_id)
    player_id, seat_access = _require_player_id(context), context.services.seat_access
    return {
        **_serialize_access(await seat_access.get_access(player_id, game_id)),
        "owner": game.state.owner_ids.get(seat) == player_id,
        "other_game_count": await seat_access.count_other_games(player_id, game_id),
    }


@router.delete("/games/{game_id}/access", status_code=204)
async def revoke_series_access(context: Context, game_id: str) -> None:
    """Cancel the links and grants to your seat in this series."""
    await context.services.seat_access.revoke(await _require_owner_id(context, game_id), game_id)


@router.delete("/games/{game_id}/access/{grant_id}", status_code=204)
async def revoke_series_grant(context: Context, game_id: str, grant_id: str) -> None:
    """Take your seat in this series from one holder, and cancel its links so that they cannot return."""
    owner_id = await _require_owner_id(context, game_id)
    await context.services.seat_access.revoke(owner_id, game_id, _check_grant_id(grant_id))


@router.get("/me/access")
async def get_player_access(context: Context) -> PlayerAccess:
    """Who else can use any seat that you own."""
    player_id, seat_access = _require_player_id(context), context.services.seat_access
    return {
        **_serialize_access(await seat_access.get_access(player_id)),
        "granted_game_count": await seat_access.count_granted_games(player_id),
    }


@router.delete("/me/access", status_code=204)
async def revoke_player_access(context: Context) -> None:
    """Cancel every link and grant to the seats that you own."""
    await context.services.seat_access.revoke(_require_player_id(context))


@router.delete("/me/access/{grant_id}", status_code=204)
async def revoke_player_grant(context: Context, grant_id: str) -> None:
    """Take all your seats from one holder, and cancel all your links so that they cannot return."""
    await context.services.seat_access.revoke(
        _require_player_id(context), grantee_id=_check_grant_id(grant_id)
    )


def _serialize_access(access: Access) -> GrantList:
    return {
        "link": access.has_link,
        "grants": [
            {
                "id": grant.player_id,
                "name": grant.name,
                "guest": grant.is_guest,
                "granted_at": grant.granted_at,
                "game_count": grant.game_count,
            }
            for grant in access.grants
        ],
    }


def _require_player_id(context: RequestContext) -> str:
    if not context.client.player_id:
        raise NotSignedInError("This browser has no games. Sign in to see who can use your seats.")
    return context.client.player_id


async def _require_owner_id(context: RequestContext, game_id: str) -> str:
    game, seat = await context.load_game(game_id)
    if game.state.owner_ids.get(seat) != (player_id := _require_player_id(context)):
        raise ConflictError(NOT_OWNER_MESSAGE)
    return player_id


def _check_grant_id(grant_id: str) -> str:
    if not is_hex(grant_id):
        raise NotFoundError("There is no such grant.")
    return grant_id
