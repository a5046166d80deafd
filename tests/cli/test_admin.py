from tests.store.test_backup import create_file, query_file
from tests.support.client import PIN, can_move_in, play_random_moves, receive_close_code, receive_view
from tests.support.server import run_fifteentwo


def test_reset_player_revokes_sessions_and_issues_recovery_code(start_server, make_client, database_url):
    server = start_server("--database", database_url)
    ann = make_client(server).sign_up("Ann")
    view = ann.start_game()
    with ann.open_socket(view) as socket:
        receive_view(socket)
        code = run_fifteentwo("reset-player", " ANN", "--database", database_url).stdout.splitlines()[-1]
        assert receive_close_code(socket) == 4401
    ann.sign_in("Ann", PIN, 401)
    ann.request_json("POST", "/api/recovery", {"username": "Ann", "code": code, "secret": "730194"})
    assert ann.get_view(view)["id"] == view["id"]
    unknown_player_result = run_fifteentwo("reset-player", "Bo", "--database", database_url)
    assert (unknown_player_result.returncode, unknown_player_result.stderr) == (
        2,
        "fifteentwo: There is no player called Bo.\n",
    )


def test_backup_of_running_server_restores_into_other_backend(
    start_server, make_client, database_url, database_backend, postgres, tmp_path
):
    server, file = start_server("--database", database_url), tmp_path / "backup"
    ann = make_client(server).sign_up()
    views = [
        play_random_moves(ann.start_game(start=[110, 110]), ann),
        play_random_moves(ann.start_game(), ann, until=can_move_in("play")),
        ann.start_game("friend"),
    ]
    assert run_fifteentwo("backup", file, "--database", database_url).stdout == f"Copied 3 games to {file}.\n"
    backup_bytes = file.read_bytes()
    assert "exists already" in run_fifteentwo("backup", file, "--database", database_url).stderr
    rejected_restore = run_fifteentwo("restore", file, "--database", database_url)
    assert rejected_restore.returncode == 2
    assert (
        "Stop that one" if database_backend == "sqlite" else "already has players"
    ) in rejected_restore.stderr

    target_url = (
        postgres.create_database() if database_backend == "sqlite" else f"sqlite:///{tmp_path / 'new/games'}"
    )
    assert run_fifteentwo("restore", file, "--database", target_url).stdout.startswith("Restored 3 games")
    restored_server = start_server("--database", target_url)
    restored_client = make_client(restored_server)
    restored_client.sign_in(ann.name)
    assert [restored_client.get_view(view) for view in views] == views
    assert make_client(restored_server).join_game(views[2])["seat"] == 1
    assert file.read_bytes() == backup_bytes


def test_backup_and_restore_reject_invalid_paths_and_create_nothing(tmp_path):
    (tmp_path / "notes").write_text("Shopping list\n" * 100)
    (tmp_path / "empty").touch()
    for args, cause in [
        (("backup", tmp_path / "copy"), "There is no database"),
        (("backup", tmp_path / "no/copy"), "Cannot write in"),
        (("restore", tmp_path / "notes"), "not a backup"),
        (("restore", tmp_path / "empty"), "not a backup"),
    ]:
        result = run_fifteentwo(*args, "--data", tmp_path / "data")
        assert result.returncode == 2
        assert cause in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty", "notes"]


def test_restore_includes_wal_of_running_server(start_server, make_client, tmp_path, run_cli):
    server = start_server()
    make_client(server).start_game()
    result = run_cli("restore", server.data_directory / "fifteentwo.sqlite3", "--data", tmp_path / "restored")
    assert result.out.startswith("Restored 1 game ")


def test_backup_reports_damaged_game(tmp_path, run_cli):
    file = create_file(tmp_path / "fifteentwo.sqlite3", "ab")
    query_file(file, "UPDATE game_log SET entries = '{' WHERE game_id = 'b'")
    result = run_cli("backup", tmp_path / "backup", "--data", tmp_path)
    assert (result.status, result.out) == (0, f"Copied 2 games to {tmp_path / 'backup'}.\n")
    assert "Game b has a damaged row in table game_log: entries is not valid JSON" in result.err
