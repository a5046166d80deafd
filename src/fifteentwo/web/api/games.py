"""Starting and playing games."""

from typing import Annotated

from fastapi import Query

from fifteentwo.coach.schemas.advice import Hint, Verdict
from fifteentwo.games import commands
from fifteentwo.games.log_entries import GameCreated
from fifteentwo.games.schemas import GameView
from fifteentwo.games.views import serialize_chat
from fifteentwo.rules import Match, Options
from fifteentwo.service.game_lists import is_players_turn, is_unseen
from fifteentwo.service.rate_limits import CHAT_MESSAGES
from fifteentwo.service.text import clean_message
from fifteentwo.store.game_lists import ListedGame
from fifteentwo.web.api.requests import (
    MoveRequest,
    NewGameRequest,
    PageNumber,
    TalkRequest,
    WatchedRequest,
    to_level,
)
from fifteentwo.web.api.responses import GameListEntry, TalkPage
from fifteentwo.web.api.router import create_router
from fifteentwo.web.request_context import Context

router = create_router("games")

Since = Annotated[
    int | None,
    Query(
        ge=0, description="Begin `events` at the deal of the hand that holds this event. 0 gives them all."
    ),
]


@router.post("/games", status_code=201)
async def create_game(context: Context, body: NewGameRequest | None = None) -> GameView:
    """Start a game. A visitor with no session becomes a guest."""
    body = body or NewGameRequest.model_validate({})
    options = Options(len(body.opponents) + 1, body.target, body.muggins, tuple(body.start or ()))
    match = Match(body.match.games, body.match.skunks, (0,) * options.side_count) if body.match else None
    settings, opponents = GameCreated(options, body.hints, match), list(map(to_level, body.opponents))
    return context.build_view(
        await context.services.game_creation.create_game(context.client, settings, opponents)
    )


@router.get("/games")
async def list_games(context: Context) -> list[GameListEntry]:
    """Your games to carry on, those waiting on you first."""
    return list(map(_serialize_entry, (await context.services.game_lists.list_games(context.client)).active))


@router.get("/games/{game_id}")
async def get_game(context: Context, game_id: str, since: Since = None) -> GameView:
    """What your seat can see."""
    game, _ = await context.load_game(game_id)
    if since is None:
        return context.build_view(game)
    return await context.services.views.build_since(game, context.client.player_id, since)


@router.post("/games/{game_id}/moves")
async def make_move(context: Context, game_id: str, body: MoveRequest) -> GameView:
    """Make one of the view's `legal` moves. Sent twice, it is made once."""
    return await context.execute_command(game_id, commands.MakeMove(body.turn, body.to_move()))


@router.post("/games/{game_id}/watched", status_code=204)
async def record_watched(context: Context, game_id: str, body: WatchedRequest) -> None:
    """Note the last event that your seat has been shown."""
    context.services.watch_tracker.record(*await context.load_game(game_id), body.watched)


@router.post("/games/{game_id}/hint")
async def take_hint(context: Context, game_id: str) -> Hint:
    """What Hard would do from your seat. Other people at the table are told."""
    return await context.services.advice.take_hint(context.client, *await context.load_game(game_id))


@router.post("/games/{game_id}/verdict")
async def evaluate_move(context: Context, game_id: str, body: MoveRequest) -> Verdict:
    """The coach's verdict on a move against the computer. The move is not made."""
    game, seat = await context.load_game(game_id)
    return await context.services.advice.evaluate_move(context.client, game.state, body.to_move(seat))


@router.get("/games/{game_id}/talk")
async def list_talk(
    context: Context, game_id: str, before: Annotated[int | None, Query(ge=1)] = None
) -> TalkPage:
    """The latest fifty entries of the table talk, or the fifty before entry number `before`."""
    game, _ = await context.load_game(game_id)
    return {"talk": serialize_chat(game.state, before)}


@router.post("/games/{game_id}/talk")
async def send_message(context: Context, game_id: str, body: TalkRequest) -> GameView:
    """Add a message to the table talk."""
    await context.load_game(game_id, allow_lag=True)
    command = commands.SendChatMessage(clean_message(body.text))
    context.services.rate_limiter.consume(CHAT_MESSAGES, context.client.player_id or "")
    return await context.execute_command(game_id, command)


@router.post("/games/{game_id}/resign")
async def resign_game(context: Context, game_id: str) -> GameView:
    """Lose the game or, where other people can play on, hand your seat to the computer."""
    game, seat = await context.load_game(game_id)
    last_view = context.build_view(game)
    await context.services.executor.execute(game, commands.LeaveGame(), context.client.player_id)
    # Whoever has given up a seat may not see what it has been dealt since.
    return context.build_view(game) if seat in game.state.human_seats else {**last_view, "legal": []}


@router.post("/games/{game_id}/rematch")
async def offer_rematch(context: Context, game_id: str) -> GameView:
    """Offer or accept a rematch, or a match's next game. The new game's view once every person has asked."""
    return context.build_view(await context.services.game_creation.offer_rematch(context.client, game_id))


@router.post("/games/{game_id}/put-away", status_code=204)
async def put_game_away(context: Context, game_id: str) -> None:
    """Take the game off your list, with no result, until someone moves in it."""
    await context.services.game_lists.set_put_away(context.client, game_id, is_put_away=True)


@router.delete("/games/{game_id}/put-away", status_code=204)
async def restore_game(context: Context, game_id: str) -> None:
    """Return a game that was put away to your list."""
    await context.services.game_lists.set_put_away(context.client, game_id, is_put_away=False)


@router.get("/me/put-away")
async def list_put_away_games(context: Context, page: PageNumber = 1) -> list[GameListEntry]:
    """The games that you have put away, the latest first, fifty to a page."""
    return list(map(_serialize_entry, await context.services.game_lists.list_put_away(context.client, page)))


def _serialize_entry(game: ListedGame) -> GameListEntry:
    snapshot = game.snapshot
    return {
        "id": game.game_id,
        "seat": game.seat,
        "phase": snapshot["phase"],
        "seats": snapshot["seats"],
        "scores": snapshot["scores"],
        "target": snapshot["target"],
        "waiting": snapshot["waiting"],
        "winner": snapshot["winner"],
        "skunks": snapshot["skunks"],
        "updated": game.updated_at,
        "unseen": is_unseen(game),
        "your_turn": is_players_turn(game),
    }
