"""Each player's lists of games, read from the games' snapshots without replaying them."""

from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Select, bindparam, func, select, update

from fifteentwo.config import MAX_OPEN_GAMES
from fifteentwo.errors import RateLimitError
from fifteentwo.games.schemas import ListSnapshot
from fifteentwo.store.raw_columns import RawBytes
from fifteentwo.store.schema import game_participants, game_results, games, players


class ListedGame(NamedTuple):
    game_id: str
    seat: int
    last_seen_event: int
    last_seen_scores: list[int] | None
    is_put_away: bool
    created_at: float
    updated_at: float
    snapshot: ListSnapshot


class GameList(NamedTuple):
    games: list[ListedGame]
    damaged_ids: list[str]
    """The games left out because their snapshots cannot be decoded."""


_SNAPSHOT_ADAPTER, _SCORES_ADAPTER = (
    TypeAdapter(ListSnapshot),
    TypeAdapter[list[int] | None](list[int] | None),
)
_IS_PUT_AWAY = game_participants.c.put_away_version >= games.c.version
_SELECT_LISTED = (
    select(
        game_participants.c.game_id,
        game_participants.c.seat,
        game_participants.c.last_seen_event,
        RawBytes(game_participants.c.last_seen_scores),
        _IS_PUT_AWAY,
    )
    .add_columns(games.c.created_at, games.c.updated_at, RawBytes(games.c.list_snapshot))
    .join_from(game_participants, games)
    .where(game_participants.c.player_id == bindparam("player_id"))
)
_SELECT_IN_PROGRESS = _SELECT_LISTED.where(game_participants.c.ended_at.is_(None), ~_IS_PUT_AWAY)


def _read_list(connection: Connection, query: Select[*tuple[Any, ...]], player_id: str) -> GameList:
    result = GameList([], [])
    for row in connection.execute(query, {"player_id": player_id}):
        (
            game_id,
            seat,
            last_seen_event,
            encoded_scores,
            is_put_away,
            created_at,
            updated_at,
            encoded_snapshot,
        ) = row
        scores = None
        with suppress(ValidationError):
            scores = _SCORES_ADAPTER.validate_json(encoded_scores or b"null")
        try:
            snapshot = _SNAPSHOT_ADAPTER.validate_json(encoded_snapshot)
        except ValidationError:
            result.damaged_ids.append(game_id)
        else:
            result.games.append(
                ListedGame(
                    game_id, seat, last_seen_event, scores, is_put_away, created_at, updated_at, snapshot
                )
            )
    return result


def list_in_progress(connection: Connection, player_id: str) -> GameList:
    """Unfinished games that are not put away."""
    return _read_list(connection, _SELECT_IN_PROGRESS, player_id)


def list_ended(connection: Connection, player_id: str, limit: int) -> GameList:
    """Finished and cancelled games, the latest first."""
    query = (
        _SELECT_LISTED.where(game_participants.c.ended_at.is_not(None))
        .order_by(game_participants.c.ended_at.desc())
        .limit(limit)
    )
    return _read_list(connection, query, player_id)


def list_awaiting_next_game(connection: Connection, player_id: str) -> GameList:
    """Finished games that are not put away, whose next game is on offer or due in a match."""
    return _read_list(
        connection, _SELECT_LISTED.where(game_participants.c.awaits_next_game, ~_IS_PUT_AWAY), player_id
    )


def list_put_away(connection: Connection, player_id: str, offset: int, limit: int) -> GameList:
    """The latest first."""
    query = _SELECT_LISTED.where(_IS_PUT_AWAY).order_by(games.c.updated_at.desc(), games.c.id)
    return _read_list(connection, query.offset(offset).limit(limit), player_id)


def count_wins(connection: Connection, player_id: str, opponent_id: str) -> tuple[int, int]:
    """Return how many of their two-handed games `player_id` has won, and how many `opponent_id` has."""
    own, opponent = game_participants, game_participants.alias()
    game_count, win_count = connection.execute(
        select(func.count(), func.count().filter(game_results.c.winner_side == own.c.seat))
        .join_from(own, opponent, (opponent.c.game_id == own.c.game_id) & (opponent.c.seat != own.c.seat))
        .join(game_results, game_results.c.game_id == own.c.game_id)
        .where(
            own.c.player_id == player_id, opponent.c.player_id == opponent_id, game_results.c.seat_count == 2
        )
    ).one()
    return win_count, game_count - win_count


def list_ended_ids(connection: Connection, player_id: str) -> list[str]:
    """The oldest first."""
    query = (
        select(game_participants.c.game_id)
        .filter_by(player_id=player_id)
        .where(game_participants.c.ended_at.is_not(None))
    )
    return list(connection.scalars(query.order_by(game_participants.c.ended_at)))


def count_games(connection: Connection, player_id: str) -> int:
    return connection.scalar(select(func.count()).where(game_participants.c.player_id == player_id)) or 0


def count_put_away(connection: Connection, player_id: str) -> int:
    query = _SELECT_LISTED.where(game_participants.c.put_away_version > 0, _IS_PUT_AWAY).with_only_columns(
        func.count()
    )
    return connection.scalar(query, {"player_id": player_id}) or 0


def check_game_limit(connection: Connection, player_id: str, added_count: int = 0) -> None:
    """Raise if the games in progress of `player_id`, with `added_count` more, pass `MAX_OPEN_GAMES`.

    The player's row stays locked until the commit, so concurrent transactions are counted in turn.
    """
    connection.execute(select(players.c.id).filter_by(id=player_id).with_for_update(key_share=True))
    game_count = connection.scalar(
        _SELECT_IN_PROGRESS.with_only_columns(func.count()), {"player_id": player_id}
    )
    if (game_count or 0) + added_count > MAX_OPEN_GAMES:
        raise RateLimitError(f"You have {MAX_OPEN_GAMES} games going. Finish some or put them away.", 60)


def set_put_away(connection: Connection, game_id: str, player_id: str, is_put_away: bool) -> bool:
    """Put the game away until its next version, or bring it back. Return whether `player_id` has a seat."""
    version = select(games.c.version).filter_by(id=game_id).scalar_subquery() if is_put_away else 0
    query = (
        update(game_participants)
        .filter_by(game_id=game_id, player_id=player_id)
        .values(put_away_version=version)
    )
    return connection.execute(query).rowcount > 0


def lock_snapshot(connection: Connection, game_id: str) -> ListSnapshot | None:
    """The snapshot of `game_id`, locked until the commit, or None if it is missing or damaged."""
    query = select(RawBytes(games.c.list_snapshot)).where(games.c.id == game_id).with_for_update(read=True)
    with suppress(ValidationError):
        return _SNAPSHOT_ADAPTER.validate_json(connection.scalar(query) or b"")
    return None


def replace_snapshot(connection: Connection, game_id: str, version: int, snapshot: ListSnapshot) -> None:
    """Store `snapshot`, unless the game has passed `version` and so has a newer one."""
    connection.execute(update(games).filter_by(id=game_id, version=version).values(list_snapshot=snapshot))
