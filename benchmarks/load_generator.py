"""Many people playing at once by the game page's protocol: moves on a socket, or by POST while it is down."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from itertools import starmap
from random import Random
from time import perf_counter

import aiohttp
from pydantic_core import from_json, to_json

from benchmarks.http_connection import HttpConnection
from benchmarks.seed_active_games import PIN, SeededPlayer, seed_games
from fifteentwo.games.schemas import GameView, LegalMove

PROXY_OPTION = "--proxy=127.0.0.1"
"""For the servers, so that each person has an address and rate limits of their own."""
_RETRY_DELAY_SECONDS = 0.3


@dataclass
class LoadGenerator:
    ports: Sequence[int]
    session: aiohttp.ClientSession
    rng: Random
    move_interval_seconds: float
    people: list[Person] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    """For each move, the seconds until it was answered and had reached every socket at its table."""
    errors: Counter[str] = field(default_factory=Counter)
    acknowledged_moves: list[tuple[str, int, LegalMove]] = field(default_factory=list)
    """The game's id, the seat and the move."""


class Person:
    view: GameView
    """The latest, without its events. Set by `open_game`."""

    def __init__(self, generator: LoadGenerator, player: SeededPlayer) -> None:
        self.generator, self.name, self.is_member = generator, player.name, player.is_member
        self._headers = {
            "X-Forwarded-For": str(ip_address("10.0.0.0") + len(generator.people)),
            "Cookie": f"fifteentwo_session={player.token}",
        }
        self._connections: dict[int, HttpConnection] = {}
        self._pushed_version, self._view_received = 0, asyncio.Event()
        self._last_event_number = 0
        self._receiver: asyncio.Task[None] | None = None
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._reply: asyncio.Future[bool] | None = None
        """Whether the move sent on the socket was made."""
        generator.people.append(self)

    async def send_request(self, path: str, body: object = None, method: str = "POST") -> bytes:
        """Send a request to any server, and repeat it after a 503 or a connection error."""
        while True:
            try:
                connection = await self._get_connection(self.generator.rng.choice(self.generator.ports))
                status, content = await connection.send_request(method, path, self._headers, to_json(body))
                if status < 300:
                    return content
                assert status == 503, f"{path}: {status} {content!r}"
                self.generator.errors["503"] += 1
            except OSError as error:
                self.generator.errors[type(error).__name__] += 1
            await asyncio.sleep(_RETRY_DELAY_SECONDS)

    async def sign_in(self) -> None:
        """From another device, so that this one's session continues."""
        other_device = Person(self.generator, SeededPlayer(self.name, "", is_member=False))
        await other_device.send_request("/api/session", {"username": self.name, "secret": PIN})

    async def open_game(self, game_id: str) -> None:
        await self._close_socket()
        self.view = from_json(await self.send_request(f"/api/games/{game_id}", method="GET"))
        self._pushed_version, self._last_event_number = 0, self.view["watched"]
        self._receiver = asyncio.create_task(self._receive_views(game_id))
        await self.wait_for_version(self.view["version"])

    async def make_move(self, move: LegalMove) -> int:
        """Return a version of the game that includes `move`."""
        if self._socket:
            self._reply = asyncio.Future()
            with suppress(aiohttp.ClientError, ConnectionError):
                message = {"id": move["turn"], "move": move, "watched": self._last_event_number}
                await self._socket.send_str(to_json(message).decode())
                if await self._reply:
                    return self._pushed_version
        view: GameView = from_json(await self.send_request(f"/api/games/{self.view['id']}/moves", move))
        return view["version"]

    async def wait_for_version(self, version: int) -> None:
        while self._pushed_version < version:
            self._view_received.clear()
            await self._view_received.wait()

    async def close(self) -> None:
        await self._close_socket()
        for connection in self._connections.values():
            connection.transport.close()

    async def _get_connection(self, port: int) -> HttpConnection:
        if port not in self._connections or self._connections[port].transport.is_closing():
            loop = asyncio.get_running_loop()
            _, self._connections[port] = await loop.create_connection(HttpConnection, "127.0.0.1", port)
        return self._connections[port]

    async def _close_socket(self) -> None:
        if self._receiver:
            self._receiver.cancel()
            await asyncio.wait([self._receiver])

    async def _receive_views(self, game_id: str) -> None:
        while True:
            port = self.generator.rng.choice(self.generator.ports)
            url = f"http://127.0.0.1:{port}/api/games/{game_id}/live?since={self._last_event_number}"
            try:
                with suppress(aiohttp.ClientError, ConnectionError, TimeoutError):
                    async with self.generator.session.ws_connect(url, headers=self._headers) as self._socket:
                        async for message in self._socket:
                            await self._handle_message(self._socket, from_json(message.data))
            finally:
                self._socket = None
                self._resolve_reply(is_made=False)
            self.generator.errors["socket lost"] += 1
            await asyncio.sleep(_RETRY_DELAY_SECONDS)

    async def _handle_message(self, socket: aiohttp.ClientWebSocketResponse, view: GameView) -> None:
        if "status" in view:
            self.generator.errors["move rejected on the socket"] += 1
            self._resolve_reply(is_made=False)
            return
        if view["events"] and view["events"][-1]["n"] > view["watched"]:
            self._last_event_number = view["events"][-1]["n"]
            await socket.send_str(f'{{"watched":{self._last_event_number}}}')
        # The generator must not be the one that runs out of memory.
        view["events"] = []
        if view["version"] >= self.view["version"]:
            self.view = view
        self._pushed_version = view["version"]
        self._view_received.set()
        if "reply_to" in view:
            self._resolve_reply(is_made=True)

    def _resolve_reply(self, *, is_made: bool) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(is_made)


class SimulatedTable:
    """One person against Hard, or two friends, playing game after game."""

    def __init__(self, generator: LoadGenerator, players: list[SeededPlayer]) -> None:
        self.generator, self.people = generator, [Person(generator, player) for player in players]

    async def open_game(self, game_id: str) -> None:
        for person in self.people:
            await person.open_game(game_id)

    async def make_move(self) -> None:
        """Make one move or, at the end of a game, start the rematch."""
        view, rng = self.people[0].view, self.generator.rng
        if view["phase"] == "over":
            for person in self.people:
                rematch = await person.send_request(f"/api/games/{view['id']}/rematch")
            await self.open_game(from_json(rematch)["id"])
        elif movers := [person for person in self.people if person.view["legal"]]:
            mover = rng.choice(movers)
            move, start_time = rng.choice(mover.view["legal"]), perf_counter()
            version = await mover.make_move(move)
            self.generator.acknowledged_moves.append((view["id"], mover.view["seat"], move))
            for person in self.people:
                await person.wait_for_version(version)
            self.generator.latencies.append(perf_counter() - start_time)
        else:
            await self.people[0].wait_for_version(view["version"] + 1)

    async def play_until(self, stop: asyncio.Event) -> None:
        loop, rng, interval = (
            asyncio.get_running_loop(),
            self.generator.rng,
            self.generator.move_interval_seconds,
        )
        next_move_time = loop.time() + rng.uniform(0, interval)
        while not stop.is_set():
            await asyncio.sleep(next_move_time - loop.time())
            await self.make_move()
            next_move_time = max(next_move_time + interval * rng.uniform(0.5, 1.5), loop.time())


async def create_tables(generator: LoadGenerator, database_url: str, game_count: int) -> list[SimulatedTable]:
    """Seed `game_count` games, and connect their players."""
    semaphore = asyncio.Semaphore(20)

    async def create_table(game_id: str, players: list[SeededPlayer]) -> SimulatedTable:
        async with semaphore:
            await (table := SimulatedTable(generator, players)).open_game(game_id)
        return table

    return await asyncio.gather(
        *starmap(create_table, seed_games(database_url, game_count, generator.rng).items())
    )


@asynccontextmanager
async def open_generator(ports: Sequence[int], move_interval_seconds: float) -> AsyncIterator[LoadGenerator]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        generator = LoadGenerator(ports, session, Random(2027), move_interval_seconds)
        try:
            yield generator
        finally:
            await asyncio.gather(*(person.close() for person in generator.people))


@asynccontextmanager
async def run_tables(tables: Sequence[SimulatedTable]) -> AsyncIterator[None]:
    """Play `tables` for the duration. Each must then finish its move within 60 s."""
    stop = asyncio.Event()
    async with asyncio.timeout(None) as timeout, asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(table.play_until(stop))
        yield
        stop.set()
        timeout.reschedule(asyncio.get_running_loop().time() + 60)
