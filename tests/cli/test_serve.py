import shutil
import sqlite3
import stat
from contextlib import closing

import psutil
import pytest

from tests.support.server import run_fifteentwo


def get_error_line(*args):
    result = run_fifteentwo(*args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), result.stderr
    return result.stderr


def test_serve_defaults_to_loopback_and_private_file(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert [connection.laddr.ip for connection in connections if connection.status == psutil.CONN_LISTEN] == [
        "127.0.0.1"
    ]
    assert stat.S_IMODE((server.data_directory / "fifteentwo.sqlite3").stat().st_mode) == 0o600


def test_serve_rejects_port_in_use_and_creates_nothing(server, tmp_path):
    assert f"Port {server.port} is in use" in get_error_line(
        "serve", "--port", server.port, "--data", tmp_path / "new"
    )
    assert not (tmp_path / "new").exists()


def test_serve_rejects_second_server_on_same_file(server):
    assert "Another Fifteen Two server" in get_error_line(
        "serve", "--port=0", "--data", server.data_directory
    )


def test_serve_rejects_unwritable_data_directory(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write in the data directory" in get_error_line(
        "serve", "--port=0", "--data", tmp_path / "file/data"
    )


def test_serve_rejects_non_database_file_unchanged(tmp_path):
    (tmp_path / "fifteentwo.sqlite3").write_text("Shopping list\n" * 100)
    assert "not a database" in get_error_line("serve", "--port=0", "--data", tmp_path)
    assert (tmp_path / "fifteentwo.sqlite3").read_text() == "Shopping list\n" * 100


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--database=mysql://here/games", "postgresql://USER@HOST/NAME"),
        ("--public-url=crib.example", "written like"),
        ("--public-url=https://crib.example/games", "path"),
        ("--proxy=nginx", "--proxy"),
    ],
)
def test_serve_rejects_invalid_option_with_cause(option, cause, tmp_path):
    assert cause in get_error_line("serve", "--port=0", "--data", tmp_path, option)


def test_serve_reports_missing_database_without_password(postgres):
    error_line = get_error_line(
        "serve", "--port=0", f"--database=postgres://fifteentwo:hush@127.0.0.1:{postgres.port}/absent"
    )
    assert "does not exist" in error_line
    assert "hush" not in error_line


def test_serve_reads_environment_and_prints_lan_url_and_qr_code(start_server):
    environment = {
        "FIFTEENTWO_LAN": "1",
        "FIFTEENTWO_HOST": "127.0.0.1",
        "FIFTEENTWO_PUBLIC_URL": "https://crib.example/",
    }
    output = start_server(env=environment).log
    assert "Friends can reach it at https://crib.example\n" in output
    assert "▀" in output


def test_serve_checkpoints_on_sigterm(start_server, make_client, tmp_path):
    server = start_server()
    make_client(server).start_game()
    server.stop()
    copy = shutil.copy(server.data_directory / "fifteentwo.sqlite3", tmp_path / "copy")
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (1,)
    assert not list(server.data_directory.glob("*-wal"))
