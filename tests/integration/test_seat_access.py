import pytest

from fifteentwo.config import MAX_HOLDERS_PER_SEAT
from tests.support.client import PIN, receive_close_code, receive_view

NEW_SECRET = "a skunk in the crib"


def start_rematch(view, loser, winner):
    loser.post_action(view, "resign")
    loser.post_action(view, "rematch")
    return winner.post_action(view, "rematch")


def get_access(client, view):
    return client.request_json("GET", f"/api/games/{view['id']}/access")


@pytest.fixture
def linked(two_player_game, make_proxied_client):
    """A host, a guest who owns a seat, a browser that followed their link, the link, and the game."""
    ann, bo, view = two_player_game
    link, grantee = bo.create_seat_link(view), make_proxied_client()
    grantee.request_json("POST", link)
    return ann, bo, grantee, link, view


def test_link_grants_the_seat_but_not_its_ownership(linked):
    ann, bo, grantee, link, view = linked
    assert grantee.request_json("POST", link) == bo.get_view(view)
    assert get_access(grantee, view) == {"owner": False, "link": False, "grants": [], "other_game_count": 0}
    assert grantee.request_json("GET", "/api/me/access")["granted_game_count"] == 1
    access = get_access(bo, view)
    assert (access["owner"], access["link"], [grant["guest"] for grant in access["grants"]]) == (
        True,
        True,
        [True],
    )
    assert "owns it" in grantee.post_action(view, "seat-link", status=409)["detail"]
    grantee.request_json("DELETE", f"/api/games/{view['id']}/access", status=409)
    ann.post_action(view, "seat-link", status=409)
    assert "another" in ann.request_json("POST", link, status=409)["detail"]


REVOCATIONS = {
    "new link": lambda owner, view: owner.create_seat_link(view),
    "cancellation": lambda owner, view: owner.request_json("DELETE", f"/api/games/{view['id']}/access"),
    "all cancelled": lambda owner, view: owner.request_json("DELETE", "/api/me/access"),
    "one removed": lambda owner, view: owner.request_json(
        "DELETE", f"/api/me/access/{get_access(owner, view)['grants'][0]['id']}"
    ),
    "sign-up": lambda owner, view: owner.sign_up(),
}


@pytest.mark.parametrize("revocation", REVOCATIONS)
def test_revocation_ends_access_to_the_whole_series(linked, make_proxied_client, revocation):
    ann, bo, grantee, link, first = linked
    second = start_rematch(first, bo, ann)
    assert grantee.has_access(second)
    REVOCATIONS[revocation](bo, second)
    grantee.post_action(second, "moves", bo.get_view(second)["legal"][0], 404)
    third = start_rematch(second, bo, ann)
    assert [grantee.has_access(view) for view in (first, second, third)] == [False] * 3
    assert [bo.has_access(view) for view in (first, second, third)] == [True] * 3
    make_proxied_client().request_json("POST", link, status=404)


def test_revocation_closes_the_socket(linked):
    _, bo, grantee, _, view = linked
    with grantee.open_socket(view) as socket:
        receive_view(socket)
        bo.request_json("DELETE", "/api/me/access")
        assert receive_close_code(socket) == 4404


def test_removing_one_grant_keeps_the_others(linked, make_proxied_client):
    _, bo, grantee, link, view = linked
    tablet = make_proxied_client()
    tablet.request_json("POST", link)
    bo.request_json("DELETE", f"/api/me/access/{get_access(bo, view)['grants'][0]['id']}")
    assert (grantee.has_access(view), tablet.has_access(view)) == (False, True)


def test_removing_a_grant_from_one_series_keeps_other_links(linked, make_proxied_client):
    _, bo, grantee, _, view = linked
    other_link = bo.create_seat_link(bo.start_game())
    bo.request_json("DELETE", f"/api/games/{view['id']}/access/{get_access(bo, view)['grants'][0]['id']}")
    assert (grantee.has_access(view), make_proxied_client().post(other_link).status_code) == (False, 200)


def test_link_opens_no_later_rematch(two_player_game, make_proxied_client):
    ann, bo, first = two_player_game
    link, late_client = bo.create_seat_link(first), make_proxied_client()
    second = start_rematch(first, bo, ann)
    assert late_client.request_json("POST", link)["id"] == first["id"]
    assert not late_client.has_access(second)
    late_client.post_action(first, "rematch", status=404)


def test_transfer_link_moves_the_series_once(two_player_game, make_proxied_client):
    ann, bo, first = two_player_game
    second = start_rematch(first, bo, ann)
    link, own_browser = bo.create_seat_link(second, transfer=True), make_proxied_client()
    assert (
        own_browser.request_json("POST", link)
        == own_browser.request_json("POST", link)
        == bo.get_view(second)
    )
    make_proxied_client().request_json("POST", link, status=404)
    for view in (first, second):
        assert (get_access(own_browser, view)["owner"], get_access(bo, view)["owner"]) == (True, False)
    own_browser.sign_up()
    assert [bo.has_access(first), bo.has_access(second), own_browser.has_access(second)] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("route", ["secret", "recovery"])
def test_new_secret_revokes_grants(two_player_game, make_proxied_client, route):
    _, bo, view = two_player_game
    member = make_proxied_client().sign_up()
    member.request_json("POST", bo.create_seat_link(view, transfer=True))
    assert len(member.request_json("GET", "/api/me/access")["grants"]) == 1
    if route == "secret":
        member.request_json("POST", "/api/me/secret", {"secret": PIN, "new_secret": NEW_SECRET})
    else:
        member.request_json(
            "POST",
            "/api/recovery",
            {"username": member.name, "code": member.recovery_code, "secret": NEW_SECRET},
        )
    assert (bo.has_access(view), member.has_access(view)) == (False, True)


def test_grantee_who_signs_up_and_leaves_changes_nothing_for_the_owner(linked):
    _, bo, grantee, _, view = linked
    grantee.sign_up()
    assert [grant["name"] for grant in get_access(bo, view)["grants"]] == [grantee.name]
    grantee.request_json("DELETE", "/api/me", {"secret": PIN})
    assert (bo.get_view(view)["phase"], bo.get_view(view)["seats"][1]["name"]) == ("opening", "Bo")


def test_link_follows_a_swapped_seat(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game("friend", "friend")
    link = bo.create_seat_link(bo.join_game(view))
    ann.post_action(view, "seats", {"swap": [0, 1]})
    assert make_proxied_client().request_json("POST", link)["seat"] == 0


def test_access_changes_keep_game_archived(two_player_game, make_proxied_client):
    ann, bo, view = two_player_game
    ann.post_action(view, "put-away")
    make_proxied_client().request_json("POST", bo.create_seat_link(view))
    assert ann.request_json("GET", "/api/games") == []


def test_following_links_is_limited(two_player_game, make_proxied_client):
    _, bo, view = two_player_game
    link, throttled_client = bo.create_seat_link(view), make_proxied_client()
    statuses = [make_proxied_client().post(link).status_code for _ in range(MAX_HOLDERS_PER_SEAT)]
    assert statuses == [200] * (MAX_HOLDERS_PER_SEAT - 1) + [409]
    assert {throttled_client.post(f"/api/seats/{number:040x}").status_code for number in range(22)} == {
        404,
        429,
    }
