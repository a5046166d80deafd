"""Backups, restores and stale write-ahead logs."""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import psycopg
import pytest

from fifteentwo.store import failed_attempts, games, migrate
from fifteentwo.store.backup import create_backup, restore_backup
from fifteentwo.store.connect import build_sqlite_url, open_engine, parse_url
from fifteentwo.store.database import Database
from fifteentwo.store.errors import StoreError
from fifteentwo.store.game_commits import write_commits
from fifteentwo.store.wal import has_own_wal
from tests.store.test_database import run_coroutine
from tests.support.game_factory import build_chat_commit


def create_games(database, game_ids, text="start"):
    for game_id in game_ids:
        run_coroutine(database.write_row(write_commits, build_chat_commit(game_id, 1, text)))


def create_file(file, game_ids, text="start"):
    with closing(Database(build_sqlite_url(file))) as database:
        create_games(database, game_ids, text)
    return file


def query_file(file, statement):
    with closing(sqlite3.connect(file, autocommit=True)) as connection:
        return connection.execute(statement).fetchall()


def get_game_ids(file):
    """Open `file` as a server does, and return its one-letter game IDs."""
    Database(build_sqlite_url(file)).close()
    assert query_file(file, "PRAGMA integrity_check") == [("ok",)]
    return "".join(game_id for (game_id,) in query_file(file, "SELECT id FROM games ORDER BY id"))


def copy_as_killed(file, directory):
    """Copy the open `file` and its WAL to `directory`, in a process that holds none of their locks."""
    directory.mkdir()
    script = "import shutil, sys; [shutil.copy(sys.argv[1] + end, sys.argv[2]) for end in ('', '-wal')]"
    subprocess.run([sys.executable, "-c", script, file, directory], check=True)
    return directory / file.name


@pytest.fixture
def killed_file(tmp_path):
    """A database with the games a and b in the file, and c and d only in its WAL. `backup` has a to c."""
    file = create_file(tmp_path / "games", "ab")
    shutil.copy(file, tmp_path / "closed-copy")
    with closing(Database(build_sqlite_url(file))) as database:
        create_games(database, "c")
        create_backup(build_sqlite_url(file), tmp_path / "backup")
        create_games(database, "d")
        return copy_as_killed(file, tmp_path / "killed")


def test_database_recovers_own_wal(killed_file):
    assert get_game_ids(killed_file) == "abcd"
    assert not list(killed_file.parent.glob("*stale*"))


@pytest.mark.parametrize("checkpoint_mode", ["PASSIVE", "RESTART", "TRUNCATE"])
def test_database_recovers_own_wal_after_checkpoint(tmp_path, checkpoint_mode):
    file = tmp_path / "games"
    with closing(Database(build_sqlite_url(file))) as database:
        create_games(database, "abc")
        query_file(file, f"PRAGMA wal_checkpoint({checkpoint_mode})")
        checkpointed = copy_as_killed(file, tmp_path / "checkpointed")
        create_games(database, "d")
        continued = copy_as_killed(file, tmp_path / "continued")
    assert (get_game_ids(checkpointed), get_game_ids(continued)) == ("abc", "abcd")
    assert not list(tmp_path.glob("*/*stale*"))


@pytest.mark.parametrize(
    ("name", "journal_mode", "expected"),
    [("backup", "DELETE", "abc"), ("backup", "WAL", "abc"), ("closed-copy", "WAL", "ab")],
)
def test_database_sets_aside_stale_wal(killed_file, tmp_path, name, journal_mode, expected):
    # Release 0.1.0 wrote its backups in WAL mode.
    query_file(tmp_path / name, f"PRAGMA journal_mode={journal_mode}")
    wal_bytes = killed_file.with_name("games-wal").read_bytes()
    shutil.copy(tmp_path / name, killed_file)
    assert get_game_ids(killed_file) == expected
    assert killed_file.with_name("games-wal.stale-1").read_bytes() == wal_bytes
    assert query_file(killed_file, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("is_replaced", [False, True])
@pytest.mark.parametrize("text_length", [1, 3000])
def test_database_checks_wal_without_commit_numbers(tmp_path, is_replaced, text_length):
    file, backup = tmp_path / "games", tmp_path / "backup"
    with open_engine(build_sqlite_url(file)) as engine:
        migrate.migrate_database(engine)
        for game_id in "abcd":
            with engine.begin() as connection:
                write_commits(connection, [build_chat_commit(game_id, 1, "x" * text_length)])
            if game_id == "b":
                with engine.begin() as connection:
                    write_commits(connection, [build_chat_commit("a", 2, "x")._replace(now=1)])
                create_backup(build_sqlite_url(copy_as_killed(file, tmp_path / "earlier")), backup)
        killed_file = copy_as_killed(file, tmp_path / "killed")
    if is_replaced:
        query_file(backup, "PRAGMA journal_mode=WAL")
        shutil.copy(backup, killed_file)
    assert get_game_ids(killed_file) == ("ab" if is_replaced else "abcd")


@pytest.mark.parametrize("seed", range(4))
def test_has_own_wal_accepts_partly_checkpointed_wal_without_commit_numbers(tmp_path, seed):
    rng, file, versions = random.Random(seed), tmp_path / "games", {}
    with (
        open_engine(build_sqlite_url(file)) as engine,
        closing(sqlite3.connect(file, autocommit=True)) as reader,
    ):
        migrate.migrate_database(engine)
        for step in range(60):
            game_id = rng.choice("abcdefgh")
            versions[game_id] = versions.get(game_id, 0) + 1
            append = build_chat_commit(game_id, versions[game_id], "x" * rng.randrange(3000))
            with engine.begin() as connection:
                if append.state.version == 0:
                    write_commits(connection, [append])
                else:
                    write_commits(connection, [append])
            if rng.random() < 0.2:
                # A reader stops checkpoints at its snapshot.
                reader.executescript("COMMIT" if reader.in_transaction else "BEGIN; SELECT * FROM games")
            if rng.random() < 0.2:
                query_file(file, "PRAGMA wal_checkpoint(PASSIVE)")
            if step % 6 == 0:
                assert has_own_wal(copy_as_killed(file, tmp_path / str(step)))


def test_back_up_ignores_stale_wal(killed_file, tmp_path):
    shutil.copy(tmp_path / "backup", killed_file)
    assert create_backup(build_sqlite_url(killed_file), tmp_path / "second").game_count == 3


def test_restore_includes_wal_of_killed_server(killed_file, tmp_path):
    paths = [killed_file, killed_file.with_name("games-wal")]
    before = [path.read_bytes() for path in paths]
    restore_backup(killed_file, build_sqlite_url(tmp_path / "restored"))
    assert get_game_ids(tmp_path / "restored") == "abcd"
    assert [path.read_bytes() for path in paths] == before


def test_restore_rejects_truncated_backup(tmp_path):
    file = create_file(tmp_path / "games", "abc", "x" * 20_000)
    file.write_bytes(file.read_bytes()[:-8192])
    with pytest.raises(StoreError, match="not a backup that can be restored"):
        restore_backup(file, build_sqlite_url(tmp_path / "restored"))
    assert not (tmp_path / "restored").exists()


def test_restore_accepts_database_that_only_answered_health_checks(tmp_path, database_url):
    for url in (build_sqlite_url(create_file(tmp_path / "source", "a")), parse_url(database_url)):
        with closing(Database(url)) as database:
            run_coroutine(database.write(failed_attempts.write_health_check_row, 0))
    assert restore_backup(tmp_path / "source", parse_url(database_url)).game_count == 1


@contextmanager
def limit_file_size(byte_count):
    resource = pytest.importorskip("resource", reason="File size limits need Unix.")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fraction", [0.1, 0.6, 0.9, 0.96, 0.98, 1.2])
@pytest.mark.parametrize("operation", ["back_up", "restore"])
def test_copy_under_file_size_limit_is_complete_or_absent(tmp_path, operation, fraction):
    source, target = create_file(tmp_path / "games", "abcdefgh", "x" * 200_000), tmp_path / "output/copy"
    target.parent.mkdir()
    try:
        with limit_file_size(int(source.stat().st_size * fraction)):
            create_backup(build_sqlite_url(source), target) if operation == "back_up" else restore_backup(
                source, build_sqlite_url(target)
            )
    except StoreError:
        assert fraction < 1
        assert [path for path in target.parent.iterdir() if path.suffix != ".lock"] == []
    else:
        assert get_game_ids(target) == "abcdefgh"


def test_migrate_stops_if_its_copy_cannot_be_written(tmp_path, monkeypatch):
    file = create_file(tmp_path / "games", "ab", "x" * 200_000)
    revisions = migrate._list_revisions()
    monkeypatch.setattr(migrate, "_list_revisions", lambda: [*revisions, "0999"])
    with (
        limit_file_size(file.stat().st_size // 2),
        pytest.raises(StoreError, match=r"Cannot write .*schema-"),
    ):
        Database(build_sqlite_url(file))
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".lock"] == ["games"]


def test_database_opens_if_vacuum_fails(tmp_path, caplog):
    file = create_file(tmp_path / "games", "ab", "x" * 200_000)
    query_file(file, "PRAGMA application_id=0")
    with limit_file_size(file.stat().st_size // 2):
        Database(build_sqlite_url(file)).close()
    assert "VACUUM" in caplog.text
    assert query_file(file, "PRAGMA application_id") == [(0,)]
    assert get_game_ids(file) == "ab"


@pytest.fixture
def damaged_file(tmp_path):
    file = create_file(tmp_path / "games", "abcde")
    query_file(file, "UPDATE game_log SET entries = '[[1,' WHERE game_id = 'a'")
    query_file(file, "UPDATE games SET secret = CAST(x'41ff' AS TEXT) WHERE id = 'b'")
    query_file(file, "UPDATE games SET updated_at = CAST(x'ff' AS TEXT) WHERE id = 'c'")
    query_file(file, "DELETE FROM games WHERE id = 'd'")
    return file


def get_reported_games(report):
    return sorted(warning.split()[1] for warning in report.warnings)


def test_back_up_and_restore_keep_damaged_bytes(damaged_file, tmp_path):
    backup, restored = tmp_path / "backup", tmp_path / "restored"
    for report in (
        create_backup(build_sqlite_url(damaged_file), backup),
        restore_backup(backup, build_sqlite_url(restored)),
    ):
        assert (report.game_count, get_reported_games(report)) == (4, ["a", "b", "c"])
    for statement in (
        "SELECT game_id, hex(entries), typeof(entries) FROM game_log ORDER BY 1",
        "SELECT id, hex(secret), hex(updated_at), list_snapshot FROM games ORDER BY 1",
    ):
        assert query_file(restored, statement) == query_file(damaged_file, statement)


def test_restore_escapes_damaged_values_for_postgresql(damaged_file, postgres):
    url = postgres.create_database()
    report = restore_backup(damaged_file, parse_url(url))
    assert (report.game_count, get_reported_games(report)) == (4, ["a", "b", "c", "d"])
    with psycopg.connect(url) as connection:
        entries = dict(connection.execute("SELECT game_id, entries FROM game_log").fetchall())
        assert connection.execute("SELECT secret FROM games WHERE id = 'b'").fetchone() == (r"A\xff",)
    assert entries["a"] == {"damaged_bytes_hex": b"[[1,".hex()}
    assert "start" in str(entries["e"])


def test_back_up_keeps_invalid_utf8_from_sql_ascii(postgres, tmp_path):
    url = postgres.create_database("SQL_ASCII")
    with closing(Database(parse_url(url))) as database:
        create_games(database, "ab", "Zoë ♠")
        assert run_coroutine(database.read_row(games.read_changes, ("b", 0))).versions == [
            list(build_chat_commit("b", 1, "Zoë ♠").state.pending_entries)
        ]
    with psycopg.connect(url) as connection:
        connection.execute(r"UPDATE games SET secret = E'A\xff' WHERE id = 'a'")
    assert get_reported_games(create_backup(parse_url(url), tmp_path / "backup")) == ["a"]
    assert query_file(tmp_path / "backup", "SELECT hex(secret) FROM games WHERE id = 'a'") == [("41FF",)]


def test_latin1_database_is_rejected_and_migrates_by_backup(postgres, tmp_path):
    old_url, new_url = postgres.create_database("LATIN1"), postgres.create_database()
    with open_engine(parse_url(old_url)) as engine, engine.connect() as connection:
        migrate.upgrade_schema(connection, "0001")
    with psycopg.connect(old_url) as connection:
        connection.execute("INSERT INTO players (id, name, created) VALUES ('p', 'Zoë', 0)")
        connection.execute("""INSERT INTO games VALUES ('a', '', NULL, NULL, 0, '{"name": "Zoë"}', 0)""")
    with pytest.raises(StoreError, match=r"encoding LATIN1.*fifteentwo backup"):
        Database(parse_url(old_url))
    assert create_backup(parse_url(old_url), tmp_path / "backup").warnings == []
    restore_backup(tmp_path / "backup", parse_url(new_url))
    with psycopg.connect(new_url) as connection:
        names = connection.execute("SELECT name, list_snapshot ->> 'name' FROM players, games").fetchall()
    assert names == [("Zoë", "Zoë")]
