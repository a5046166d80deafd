"""The review's pages and requests, on a real server."""

import json

import pytest

from fifteentwo.coach.review import review
from fifteentwo.rules import read_record
from tests.support.client import play_random_moves
from tests.support.server import wait_until


@pytest.fixture
def ann(server, make_client):
    return make_client(server)


@pytest.fixture
def finished_view(ann):
    return play_random_moves(ann.start_game("easy", target=61, start=[30, 30]), ann)


def test_review_matches_review_of_downloaded_record(ann, finished_view):
    record = ann.get(f"/api/games/{finished_view['id']}/record").content
    assert ann.request_json("GET", f"/api/games/{finished_view['id']}/review") == json.loads(
        json.dumps(review(read_record(record)))
    )


def test_review_requires_participant_and_finished_game(server, make_client, ann, finished_view):
    active_view = ann.start_game()
    for prefix in ("", "/api"):
        assert ann.get(f"{prefix}/games/{finished_view['id']}/review").status_code == 200
        assert ann.get(f"{prefix}/games/{active_view['id']}/review").status_code == 409
        assert (
            make_client(server).sign_up().get(f"{prefix}/games/{finished_view['id']}/review").status_code
            == 404
        )


def test_retry_accepts_only_legal_move(ann, finished_view):
    first_decision = ann.request_json("GET", f"/api/games/{finished_view['id']}/review")["decisions"][0]
    assert (
        ann.post_action(finished_view, "retry", {"decision": 0, "cards": first_decision["best"]})["cost"] == 0
    )
    assert (
        "two different cards"
        in ann.post_action(finished_view, "retry", {"decision": 0, "cards": first_decision["best"][:1]}, 422)[
            "detail"
        ]
    )
    assert (
        "decisions"
        in ann.post_action(finished_view, "retry", {"decision": 999, "cards": first_decision["best"]}, 422)[
            "detail"
        ]
    )


def test_shared_review_omits_chat_and_game_id(server, make_client, ann, finished_view):
    ann.post_action(finished_view, "talk", {"text": "between ourselves"})
    path = "/shared/" + ann.post_action(finished_view, "share")["url"].rpartition("/")[2]
    other_client, paths = make_client(server), (path, f"/api{path}/review", f"/api{path}/record")
    for response in map(other_client.get, paths):
        assert response.status_code == 200
        assert "between ourselves" not in response.text
        assert finished_view["id"] not in response.text
    ann.request_json("DELETE", f"/api/games/{finished_view['id']}/share")
    assert [other_client.get(shared_path).status_code for shared_path in paths] == [404] * 3


def test_statistics_count_only_finished_games(ann, finished_view):
    ann.start_game("hard")
    ann.post_action(ann.start_game("normal"), "resign")
    wait_until(lambda: not ann.request_json("GET", "/api/me/statistics")["pending"])
    statistics = ann.request_json("GET", "/api/me/statistics")
    wins = {level["name"]: level["wins"] for level in statistics["levels"]}
    assert wins == {"easy": int(finished_view["winner"] == 0), "normal": 0}
