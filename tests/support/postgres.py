"""A private PostgreSQL instance in a temporary directory."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from tests.support.server import find_free_port


class Postgres:
    def __init__(self) -> None:
        debian_directories = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *debian_directories]))
        assert initdb, "PostgreSQL is not installed; scripts/test installs it."
        self._bin_directory = Path(initdb).resolve().parent
        self._directory, self._database_numbers = Path(tempfile.mkdtemp()), count()
        self.port = find_free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._directory, self._user)
        self._run("initdb", "--username=fifteentwo", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def _run(self, program: str, *args: str) -> None:
        command = [str(self._bin_directory / program), "-D", "data", *args]
        subprocess.run(command, cwd=self._directory, user=self._user, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> Postgres:
        settings = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "--log=log", "--options", settings)
        return self

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def close(self) -> None:
        self.crash()
        shutil.rmtree(self._directory)

    @contextmanager
    def freeze(self) -> Iterator[None]:
        """Suspend this instance's processes (SIGSTOP) for the duration of the block."""
        postmaster = psutil.Process(int((self._directory / "data/postmaster.pid").read_text().split()[0]))
        postmaster.suspend()
        processes = [postmaster, *postmaster.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def create_database(self, encoding: str = "UTF8") -> str:
        """Create an empty database with `encoding`, and return its URL."""
        server_url, name = (
            f"postgresql://fifteentwo@127.0.0.1:{self.port}",
            f"games{next(self._database_numbers)}",
        )
        with psycopg.connect(f"{server_url}/postgres", autocommit=True) as connection:
            options = "" if encoding == "UTF8" else f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0"
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{server_url}/{name}"
