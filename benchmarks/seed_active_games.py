"""Games in progress, written straight into the database, since playing them would take minutes."""

from random import Random
from time import time
from typing import NamedTuple

from sqlalchemy import Connection

from fifteentwo.engine import Level
from fifteentwo.games.log_entries import GameCreated, SeatAssigned
from fifteentwo.games.state import GameState
from fifteentwo.rules import Options
from fifteentwo.service.credentials import generate_id, generate_token, hash_secret, hash_token
from fifteentwo.service.names import compute_skeleton, to_username
from fifteentwo.store import players
from fifteentwo.store.connect import open_engine, parse_url
from fifteentwo.store.players import Account, Player
from tests.support.game_factory import create_state, store_game

PIN = "482916"
_MOVES_PER_GAME = 110


class SeededPlayer(NamedTuple):
    name: str
    token: str
    is_member: bool


def seed_games(database_url: str, game_count: int, rng: Random) -> dict[str, list[SeededPlayer]]:
    """Return the people in each game, by id. Half are a guest against Hard, and half a guest and a member."""
    secret_hash, players_by_game = hash_secret(PIN), {}
    with open_engine(parse_url(database_url)) as engine, engine.begin() as connection:
        for index in range(game_count):
            people = [SeededPlayer(f"Guest {index}", generate_token(), is_member=False)]
            if index % 2:
                people.append(SeededPlayer(f"Player {index}", generate_token(), is_member=True))
            state = _play_random_moves(people, rng)
            store_game(connection, state, [_add_player(connection, person, secret_hash) for person in people])
            players_by_game[state.id] = people
    return players_by_game


def _play_random_moves(people: list[SeededPlayer], rng: Random) -> GameState:
    """Return a game of `people`, stopped at a random point before its end."""
    assignments = [SeatAssigned(seat, person.name) for seat, person in enumerate(people)]
    state: GameState = create_state(GameCreated(Options()), rng.randbytes(32))
    state = state.append(*[*assignments, SeatAssigned(1, level=Level.HARD)][:2])
    for _ in range(rng.randrange(_MOVES_PER_GAME)):
        next_state = state.append(rng.choice(state.game.legal_moves(state.waiting_seats[0])))
        if next_state.has_ended:
            break
        state = next_state
    return state


def _add_player(connection: Connection, person: SeededPlayer, secret_hash: str) -> str:
    player_id = generate_id()
    if person.is_member:
        account = Account(player_id, person.name, to_username(person.name), secret_hash, "")
        players.add_account(connection, account, compute_skeleton(account.username), time())
    else:
        players.add_guest(connection, Player(player_id, person.name, guest=True), time())
    players.add_session(connection, player_id, hash_token(person.token), time())
    return player_id
