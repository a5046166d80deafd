from tests.support.client import play_random_moves
from tests.support.server import wait_until


def test_share_link_exposes_review_and_record_without_chat_until_revoked(make_proxied_client):
    guest, other_client = make_proxied_client(), make_proxied_client()
    view = guest.start_game(start=[105, 105])
    guest.post_action(view, "talk", {"text": "between ourselves"})
    guest.post_action(view, "share", status=409)
    play_random_moves(view, guest)
    link = guest.post_action(view, "share")["url"]
    assert guest.post_action(view, "share")["url"] == link
    shared_path = "/api/shared/" + link.rpartition("/")[2]
    for resource in ("review", "record"):
        response = other_client.get(f"{shared_path}/{resource}")
        assert response.json() == guest.request_json("GET", f"/api/games/{view['id']}/{resource}")
        assert "ourselves" not in response.text
    best_cards = other_client.request_json("GET", f"{shared_path}/review")["decisions"][0]["best"]
    assert (
        other_client.request_json("POST", f"{shared_path}/retry", {"decision": 0, "cards": best_cards})[
            "cost"
        ]
        == 0
    )
    other_client.request_json("POST", f"{shared_path}/retry", {"decision": 999, "cards": best_cards}, 422)
    guest.request_json("DELETE", f"/api/games/{view['id']}/share", status=204)
    other_client.request_json("GET", f"{shared_path}/review", status=404)


def test_statistics_count_finished_games_once_and_exclude_cancelled(make_proxied_client):
    ann = make_proxied_client().sign_up()
    assert ann.request_json("GET", "/api/me/statistics")["results"]["games"] == 0
    ann.post_action(ann.start_game("friend"), "resign")
    ann.post_action(ann.start_game(), "resign")
    has_won = play_random_moves(ann.start_game(start=[115, 115]), ann)["winner"] == 0
    ann.start_game()
    wait_until(lambda: ann.request_json("GET", "/api/me/statistics")["pending"] == 0)
    results = ann.request_json("GET", "/api/me/statistics")["results"]
    assert (results["games"], results["wins"], results["losses"]) == (2, has_won, 2 - has_won)
