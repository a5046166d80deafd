"""Finished games, for their players and for whoever has a shared link."""

from typing import Annotated

from fastapi import Depends, Response
from pydantic_core import to_json

from fifteentwo.coach.schemas.advice import Verdict
from fifteentwo.coach.schemas.review import Review
from fifteentwo.games.state import GameState
from fifteentwo.rules import write_record
from fifteentwo.rules.record import RecordJson
from fifteentwo.web.api.requests import RetryRequest, parse_card_codes
from fifteentwo.web.api.responses import Link
from fifteentwo.web.api.router import create_router
from fifteentwo.web.request_context import Context

router = create_router("reviews")


async def _load_own_game(context: Context, game_id: str) -> GameState:
    state, _ = await context.services.reviews.load_finished_game(context.client, game_id)
    return state


async def _load_shared_game(context: Context, key: str) -> GameState:
    return await context.services.reviews.load_shared_game(key)


OwnGame = Annotated[GameState, Depends(_load_own_game)]
SharedGame = Annotated[GameState, Depends(_load_shared_game)]


@router.get("/games/{game_id}/record", response_model=RecordJson)
async def download_record(state: OwnGame) -> Response:
    """The record, once the game is over."""
    headers = {"Content-Disposition": f'attachment; filename="cribbage-{state.pack.fingerprint[:8]}.json"'}
    return Response(
        to_json(write_record(state.record), indent=2) + b"\n", headers=headers, media_type="application/json"
    )


@router.get("/games/{game_id}/review")
async def get_review(context: Context, state: OwnGame) -> Review:
    """The review, once the game is over."""
    return await context.services.reviews.get_review(context.client, state)


@router.post("/games/{game_id}/retry")
async def retry_decision(context: Context, state: OwnGame, body: RetryRequest) -> Verdict:
    """The verdict on other cards at one of the review's decisions."""
    cards = parse_card_codes(body.cards)
    return await context.services.reviews.evaluate_alternative(context.client, state, body.decision, cards)


@router.post("/games/{game_id}/share")
async def share_game(context: Context, game_id: str) -> Link:
    """An unlisted link to the review and the record, without the table talk."""
    _, seat = await context.services.reviews.load_finished_game(context.client, game_id)
    return {"url": context.build_url(f"/shared/{await context.services.reviews.share_game(game_id, seat)}")}


@router.delete("/games/{game_id}/share", status_code=204)
async def stop_sharing(context: Context, state: OwnGame) -> None:
    """Withdraw the shared link."""
    await context.services.reviews.stop_sharing(state.id)


@router.get("/shared/{key}/record", response_model=RecordJson)
async def download_shared_record(state: SharedGame) -> Response:
    """The record of a shared game. It needs no session."""
    return await download_record(state)


@router.get("/shared/{key}/review")
async def get_shared_review(context: Context, state: SharedGame) -> Review:
    """The review of a shared game. It needs no session."""
    return await get_review(context, state)


@router.post("/shared/{key}/retry")
async def retry_shared_decision(context: Context, state: SharedGame, body: RetryRequest) -> Verdict:
    """The verdict on other cards at one of a shared review's decisions."""
    return await retry_decision(context, state, body)
