from tests.support.client import PIN, can_move_in, play_random_moves, receive_view
from tests.support.server import wait_until

MESSAGE = "Meet me at the old mill"


def delete_player(client):
    client.request_json("DELETE", "/api/me", {"secret": PIN}, 204)


def share_game(client, view):
    return "/api/shared/" + client.post_action(view, "share")["url"].rpartition("/")[2]


def read_all_responses(client, view):
    """The text of every page and route that shows `view`'s game to `client`."""
    game = f"/games/{view['id']}"
    paths = ["/", game, "/api/games", "/api/me/games", "/api/me/statistics", f"/api{game}?since=0"]
    return "".join(client.get(path).text for path in (*paths, f"/api{game}/record", f"/api{game}/review"))


def test_deletion_erases_the_name_and_messages_from_every_response(two_player_game):
    ann, bo, view = two_player_game
    view = play_random_moves(view, ann, bo, until=can_move_in("discard"))
    (
        ann.post_action(view, "talk", {"text": MESSAGE}),
        ann.post_action(view, "hint"),
        bo.post_action(view, "talk", {"text": "Hello"}),
    )
    ann.post_action(view, "resign"), ann.post_action(view, "rematch")
    assert ann.name in read_all_responses(bo, view)
    with bo.open_socket(view) as socket:
        receive_view(socket)
        delete_player(ann)
        assert ann.name not in str(
            receive_view(socket, lambda view: view["seats"][0]["name"] == "Deleted player")
        )
    responses = read_all_responses(bo, view)
    assert (ann.name in responses, MESSAGE in responses) == (False, False)
    assert [entry["text"] for entry in bo.get_view(view)["talk"]] == [
        "Message deleted.",
        "Deleted player took a hint.",
        "Hello",
    ]


def test_deletion_withdraws_the_next_game(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    final_view = bo.post_action(bo.join_game(ann.start_game("friend", match={"games": 3})), "resign")
    bo.post_action(final_view, "watched", {"watched": final_view["events"][-1]["n"]})
    ann.post_action(final_view, "rematch")
    delete_player(ann)
    assert (bo.get_view(final_view)["rematch"]["offered"], bo.request_json("GET", "/api/games")) == ([], [])


def test_deletion_closes_only_the_players_own_shared_links(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    links = [
        share_game(sharer, bo.post_action(bo.join_game(ann.start_game("friend")), "resign"))
        for sharer in (ann, bo)
    ]
    delete_player(ann)
    make_proxied_client().request_json("GET", f"{links[0]}/record", status=404)
    assert make_proxied_client().request_json("GET", f"{links[1]}/record")["players"] == [
        "Deleted player",
        "Bo",
    ]


def test_deletion_reaches_every_kind_of_seat_and_leaves_no_bytes(start_server, make_client):
    server = start_server()
    ann, host = make_client(server).sign_up("Annabel Quist"), make_client(server).sign_up("Host")
    resigned_view, playing, waiting = (
        host.start_game("friend", third) for third in ("easy", "easy", "friend")
    )
    hosted = ann.start_game("friend", "friend")
    host.join_game(hosted)
    for view in (resigned_view, playing, waiting, hosted):
        ann.post_action(ann.join_game(view), "talk", {"text": MESSAGE})
    host.post_action(waiting, "seats", {"swap": [0, 1]})
    ann.post_action(resigned_view, "resign")
    ann.post_action(ann.post_action(ann.start_game(), "talk", {"text": MESSAGE}), "resign")
    wait_until(lambda: not ann.request_json("GET", "/api/me/statistics")["pending"])
    delete_player(ann)
    views = [host.get_view(view) for view in (resigned_view, playing, waiting, hosted)]
    assert [view["phase"] for view in views] == ["opening", "opening", "waiting", "cancelled"]
    assert [seat["name"] for seat in views[0]["seats"]] == ["Host", "Deleted player", "Easy"]
    stored = b"".join(path.read_bytes() for path in server.data_directory.glob("fifteentwo.sqlite3*")).lower()
    assert [text for text in ("annabel", MESSAGE.lower()) if text.encode() in stored] == []
    server.restart()
    assert [host.get_view(view) for view in views] == views
