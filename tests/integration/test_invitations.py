from functools import partial

from tests.support.client import play_random_moves, receive_view, run_concurrently


def test_invite_requires_sign_in(make_proxied_client):
    assert (
        "Sign in"
        in make_proxied_client().request_json("POST", "/api/games", {"opponents": ["friend"]}, 401)["detail"]
    )


def test_invite_preview_takes_no_seat_and_normalizes_code(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game("friend", muggins=True)
    assert (view["phase"], view["legal"]) == ("waiting", [])
    ann.post_action(view, "moves", {"turn": 0, "move": "cut"}, 409)
    path = f"/api/invites/ {view['invite'][:4].lower()} - {view['invite'][4:]}"
    preview = bo.request_json("GET", path)
    assert (preview["seats"][preview["host"]]["name"], preview["options"]["muggins"]) == (ann.name, True)
    assert "name" in bo.request_json("POST", path, status=422)["detail"]
    assert ann.request_json("POST", path) == view
    with ann.open_socket(view) as socket:
        assert bo.request_json("POST", path, {"name": " Bo "})["seat"] == 1
        started_view = receive_view(socket, lambda view: view["legal"])
    assert (started_view["seats"][1]["name"], started_view["invite"]) == ("Bo", None)
    assert bo.request_json("POST", path)["seat"] == 1


def test_concurrent_joins_for_last_seat_admit_one_player(make_proxied_client):
    view = make_proxied_client().sign_up().start_game("friend")
    path = f"/api/invites/{view['invite']}"
    responses = run_concurrently(
        *[partial(make_proxied_client().post, path, json={"name": "Bo"}) for _ in range(5)]
    )
    assert sorted(response.status_code for response in responses) == [200, 410, 410, 410, 410]


def test_concurrent_joins_by_one_player_take_one_seat(make_proxied_client):
    view, bo = make_proxied_client().sign_up().start_game("friend", "friend"), make_proxied_client().sign_up()
    assert [joined["seat"] for joined in run_concurrently(*[lambda: bo.join_game(view)] * 2)] == [1, 1]
    assert bo.get_view(view)["seats"][2]["open"]


def test_join_reports_used_cancelled_or_unknown_code(make_proxied_client):
    ann, client = make_proxied_client().sign_up(), make_proxied_client()
    used, cancelled = ann.start_game("friend"), ann.start_game("friend")
    make_proxied_client().join_game(used)
    assert ann.request_json("DELETE", f"/api/games/{cancelled['id']}/invite")["phase"] == "cancelled"
    ann.request_json("DELETE", f"/api/games/{used['id']}/invite", status=409)
    for code, status, expected_message in [
        (used["invite"], 410, "already been used"),
        (cancelled["invite"], 410, "cancelled"),
        ("ABC%00", 404, "No invitation"),
    ]:
        assert (
            expected_message
            in client.request_json("POST", f"/api/invites/{code}", {"name": "Cy"}, status)["detail"]
        )
    assert [game["id"] for game in ann.request_json("GET", "/api/games")] == [used["id"]]


def test_host_swaps_seats_and_assigns_computers(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game("friend", "friend", "friend", start=[110, 110])
    bo.join_game(view)
    assert "Only the host" in bo.post_action(view, "seats", {"swap": [1, 2]}, 409)["detail"]
    ann.post_action(view, "seats", {"seat": 1, "level": "hard"}, 409)
    ann.post_action(view, "seats", {"swap": [1, 4]}, 422)
    ann.post_action(view, "seats", {"swap": [1, 2]})
    assert ann.post_action(view, "seats", {"swap": [0, 2]})["host"] == 2
    ann.post_action(view, "seats", {"seat": 1, "level": "easy"})
    started_view = ann.post_action(view, "seats", {"seat": 3, "level": "easy"})
    assert [seat["name"] for seat in started_view["seats"]] == ["Bo", "Easy 1", ann.name, "Easy 2"]
    assert (
        started_view["seat"],
        bo.get_view(view)["seat"],
        started_view["side"],
        bo.get_view(view)["side"],
    ) == (
        2,
        0,
        0,
        0,
    )
    ann.post_action(view, "seats", {"swap": [0, 1]}, 409)
    assert max(play_random_moves(view, ann, bo)["scores"]) == 121


def test_resign_in_waiting_room_reopens_seat(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game("friend", "friend")
    bo.post_action(bo.join_game(view), "resign")
    assert make_proxied_client().join_game(view, "Cy")["seat"] == 1
    bo.request_json("GET", f"/api/games/{view['id']}", status=404)


def test_tally_carries_over_to_new_invitation(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client().sign_up()
    for loser in (bo, bo, ann):
        loser.post_action(bo.join_game(ann.start_game("friend")), "resign")
    assert ann.join_game(bo.start_game("friend"))["tally"] == [1, 2]
    assert make_proxied_client().join_game(bo.start_game("friend"))["tally"] == [0, 0]


def test_tally_counts_games_played_at_the_same_time(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client().sign_up()
    first, second = bo.join_game(ann.start_game("friend")), ann.join_game(bo.start_game("friend"))
    bo.post_action(first, "resign")
    assert bo.post_action(second, "resign")["tally"] == [0, 1]
    ann.post_action(first, "rematch")
    assert bo.post_action(first, "rematch")["tally"] == [2, 0]


def test_invitation_returns_410_to_resigned_player(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game("friend", "easy", "easy")
    bo.post_action(bo.join_game(view), "resign")
    for path in (f"/join/{view['invite']}", f"/games/{view['id']}", f"/api/invites/{view['invite']}"):
        response = bo.get(path)
        assert (response.status_code, "You resigned" in response.text) == (410, True)
    assert "is safe" not in make_proxied_client().get(f"/join/{view['invite']}").text


def test_waiting_room_messages_stay_with_their_author(make_proxied_client):
    ann, bo, cy = make_proxied_client().sign_up(), make_proxied_client(), make_proxied_client()
    view = ann.start_game("friend", "friend", "friend")
    bo.post_action(bo.join_game(view), "talk", {"text": "From Bo"})
    assert ann.post_action(view, "seats", {"swap": [1, 2]})["talk"][0]["seat"] == 2
    bo.post_action(view, "resign")
    assert [entry["text"] for entry in cy.join_game(view, "Cy")["talk"]] == ["Message deleted."]
