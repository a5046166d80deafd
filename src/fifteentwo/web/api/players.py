"""Signing up, in and out, and a player's own account, games and statistics."""

from collections.abc import AsyncIterator

from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from fifteentwo.rules.record import RecordJson
from fifteentwo.web.api.requests import (
    RecoveryRequest,
    SecretChangeRequest,
    SecretRequest,
    SignInRequest,
    SignUpRequest,
)
from fifteentwo.web.api.responses import PlayerWithRecoveryCode, SignedInPlayer, StatisticsResponse
from fifteentwo.web.api.router import create_router
from fifteentwo.web.request_context import Context, IdempotentContext, RequestContext

router = create_router("players")


@router.post("/players", status_code=201)
async def sign_up(context: IdempotentContext, body: SignUpRequest) -> PlayerWithRecoveryCode:
    """Sign up, and sign in."""
    code = await context.services.accounts.sign_up(
        context.client, body.username, body.secret, adopt_guest_games=body.adopt_guest_games
    )
    return {"username": _get_username(context), "recovery_code": code}


@router.post("/session")
async def sign_in(context: Context, body: SignInRequest) -> SignedInPlayer:
    """Sign in. A guest who keeps any game returns at sign-out."""
    await context.services.accounts.sign_in(
        context.client, body.username, body.secret, adopt_guest_games=body.adopt_guest_games
    )
    return {"username": _get_username(context)}


@router.delete("/session", status_code=204)
async def sign_out(context: Context) -> None:
    """End this session."""
    await context.services.accounts.sign_out(context.client)


@router.post("/recovery")
async def recover_account(context: IdempotentContext, body: RecoveryRequest) -> PlayerWithRecoveryCode:
    """Set a new secret with the recovery code, and sign in."""
    code = await context.services.accounts.recover(
        context.client, body.username, body.code, body.secret, adopt_guest_games=body.adopt_guest_games
    )
    return {"username": _get_username(context), "recovery_code": code}


@router.post("/me/secret", status_code=204)
async def update_secret(context: IdempotentContext, body: SecretChangeRequest) -> None:
    """Change your secret. This signs out your other devices, and revokes every grant to your seats."""
    await context.services.accounts.update_secret(context.client, body.secret, body.new_secret)


@router.post("/me/recovery-code")
async def replace_recovery_code(context: Context, body: SecretRequest) -> PlayerWithRecoveryCode:
    """A new recovery code, which cancels the old one."""
    code = await context.services.accounts.replace_recovery_code(context.client, body.secret)
    return {"username": _get_username(context), "recovery_code": code}


@router.delete("/me", status_code=204)
async def delete_player(context: Context, body: SecretRequest) -> None:
    """Delete your player, resigning any game in progress. Opponents keep the games."""
    await context.services.player_deletion.delete_player(context.client, body.secret)


@router.get("/me/games", response_model=list[RecordJson])
async def download_records(context: Context) -> StreamingResponse:
    """The records of all your finished games, the oldest first."""
    records = await context.services.reviews.stream_records(context.client)

    async def stream_array() -> AsyncIterator[bytes]:
        separator = b"\n"
        yield b"["
        async for record in records:
            yield separator + to_json(record)
            separator = b",\n"
        yield b"\n]\n"

    headers = {"Content-Disposition": 'attachment; filename="fifteentwo-games.json"'}
    return StreamingResponse(stream_array(), headers=headers, media_type="application/json")


@router.get("/me/statistics")
async def get_statistics(context: Context, skip_unwatched: bool = False) -> StatisticsResponse:
    """Your statistics. `skip_unwatched` leaves out the games whose results the home page hides."""
    services = context.services
    skipped_ids = (
        await services.game_lists.list_hidden_result_ids(context.client) if skip_unwatched else set()
    )
    statistics, pending_count, damaged_count = await services.statistics.compute(
        context.client.player_id, skipped_ids
    )
    return {**statistics, "pending": pending_count, "damaged": damaged_count, "unwatched": len(skipped_ids)}


def _get_username(context: RequestContext) -> str:
    return context.client.require_member("go on").name or ""
