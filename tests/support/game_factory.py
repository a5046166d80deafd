"""Games written straight into a database, in any position."""

from hashlib import sha256
from time import time
from uuid import uuid4

from fifteentwo.games.commands import AddOwner
from fifteentwo.games.log_entries import ChatMessageSent, GameCreated
from fifteentwo.games.state import GameHeader, GameState
from fifteentwo.rules import Options
from fifteentwo.store.game_commits import GameCommit, write_commits
from fifteentwo.store.participants import WatchProgress, save_watch_progress


def create_state(settings, secret=None):
    """Return a new game whose only pending entry is `settings`."""
    header = GameHeader(uuid4().hex, secret or sha256(b"staged").digest(), time())
    return GameState.create(header, settings).append(settings)


def store_game(connection, state, player_ids, unseen_event_count=0):
    """Store `state` with `player_ids` in its first human seats, having seen all but the last events."""
    owners = tuple(map(AddOwner, player_ids, state.human_seats, strict=False))
    write_commits(connection, [GameCommit(state, None, time(), state.has_ended, owners)])
    if (event_number := state.last_event_number - unseen_event_count) > 0:
        scores = state.get_event(event_number).scores
        save_watch_progress(
            connection, [WatchProgress(state.id, owner.seat, event_number, scores) for owner in owners]
        )


def build_chat_commit(game_id, version, text):
    """Return a commit of one message, which becomes `version` of `game_id`. Version 1 inserts the game."""
    state = GameState.create(GameHeader(game_id, game_id.encode(), 0), GameCreated(Options()))
    return GameCommit(state.append(ChatMessageSent(0, text))._replace(version=version - 1), None, 0)
