"""Schemathesis sends generated requests, and checks each response against the OpenAPI document."""

import os
import subprocess
import sys

from tests.support.client import can_move_in, play_random_moves

MAX_EXAMPLES = os.environ.get("FIFTEENTWO_FUZZ", "10")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_fuzzed_responses_match_openapi(start_server, make_client, database_url, tmp_path):
    server = start_server("--database", database_url, "--log-requests")
    ann = make_client(server).sign_up()
    finished, waiting = (
        play_random_moves(ann.start_game(start=[110, 110]), ann),
        ann.start_game("friend", "friend"),
    )
    game_ids = [
        finished["id"],
        waiting["id"],
        play_random_moves(ann.start_game(), ann, until=can_move_in("discard"))["id"],
    ]
    share_key = ann.post_action(finished, "share")["url"].rpartition("/")[2]
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [dictionaries]
        games.values = {game_ids}
        codes.values = ['{waiting["invite"]}']
        keys.values = ['{share_key}']
        [parameters]
        "path.game_id" = {{ dictionary = "games", probability = 0.9 }}
        "path.code" = {{ dictionary = "codes", probability = 0.7 }}
        "path.key" = {{ dictionary = "keys", probability = 0.7 }}
        """
    )
    result = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/openapi.json"),
            *(f"--checks={CHECKS}", "--phases=fuzzing", f"--max-examples={MAX_EXAMPLES}", "--seed=1"),
            f"--header=Cookie: fifteentwo_session={ann.cookies['fifteentwo_session']}",
            # These would end the session that the other operations need.
            *("--exclude-name=DELETE /api/session", "--exclude-name=POST /api/players"),
        ],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "POST /api/games/{game_id}/talk 200" in server.log
