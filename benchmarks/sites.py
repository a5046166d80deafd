"""Servers to measure: one on SQLite, or several on PostgreSQL."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load_generator import PROXY_OPTION
from fifteentwo import engine
from tests.support.postgres import Postgres
from tests.support.server import Server


class Site(NamedTuple):
    """Running servers that share the database at the URL `database`."""

    servers: list[Server]
    database: str
    directory: Path
    postgres: Postgres | None

    @property
    def ports(self) -> list[int]:
        return [server.port for server in self.servers]


@contextmanager
def start_site(servers: int = 1) -> Iterator[Site]:
    """Run `servers` servers on a temporary database, and fail if any logs a traceback."""
    engine.warm_up()
    with ExitStack() as stack:
        directory = Path(stack.enter_context(TemporaryDirectory()))
        postgres = stack.enter_context(closing(Postgres().start())) if servers > 1 else None
        database = postgres.create_database() if postgres else f"sqlite:///{directory / 'games.sqlite3'}"
        processes = [Server(directory, PROXY_OPTION, "--database", database).launch() for _ in range(servers)]
        for server in processes:
            stack.callback(server.kill)
        yield Site([server.wait_until_ready() for server in processes], database, directory, postgres)
        for server in processes:
            assert "Traceback" not in server.log, server.log
