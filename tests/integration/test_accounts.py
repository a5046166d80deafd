import json

import pytest

from fifteentwo.errors import BadInputError
from fifteentwo.rules import read_record
from fifteentwo.service.credentials import check_strength, clean_secret, hash_secret
from fifteentwo.service.names import to_username
from fifteentwo.service.text import clean_name
from tests.support.client import PIN, generate_username, receive_close_code, receive_view, run_concurrently

NEW_SECRET = "a skunk in the crib"


@pytest.mark.parametrize(
    ("first_spelling", "second_spelling"),
    [
        ("Ann Lee", "  ann\u00a0 LEE\n"),
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("Ａnn", "an\u200dn"),
        ("O'Neil", "o’neil"),
    ],
)
def test_to_username_normalizes_case_spacing_and_unicode(first_spelling, second_spelling):
    assert to_username(first_spelling) == to_username(second_spelling) != to_username("Bo")


def test_clean_name_accepts_any_script_and_strips_control_characters():
    assert [clean_name(name) for name in ("李小龙", "مریم", "B\u202eo\x1b")] == ["李小龙", "مریم", "Bo"]
    for name in ("", " \u200b\u200d ", "x" * 25):
        with pytest.raises(BadInputError):
            clean_name(name)


@pytest.mark.parametrize(
    ("secret", "reason"),
    [
        ("48291", "6 digits"),
        ("pegging", "8 characters"),
        ("123 456", "in order"),
        ("987654", "in order"),
        ("QwertyUI", "in order"),
        ("000000", "repeats"),
        ("121212", "repeats"),
        ("Password1!", "first that people try"),
        ("Fifteen Two", "first that people try"),
        ("AnnLee1950", "your username"),
    ],
)
def test_check_strength_rejects_weak_secret_with_reason(secret, reason):
    with pytest.raises(BadInputError, match=reason):
        check_strength(clean_secret(secret), "ann lee")


def test_hash_secret_uses_argon2id():
    assert hash_secret(PIN).startswith("$argon2id$v=19$m=19456,t=2,p=1$")


def test_sign_in_normalizes_credentials_and_restores_games(make_proxied_client):
    ann, tablet = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game()
    assert tablet.sign_in(f" {ann.name.upper()} ", "482 916 ") == {"username": ann.name}
    assert tablet.get_view(view) == view
    duplicate_body = {"username": ann.name.lower(), "secret": NEW_SECRET}
    assert (
        "is taken"
        in make_proxied_client().request_json("POST", "/api/players", duplicate_body, 409)["detail"]
    )


@pytest.mark.parametrize("method", ["sign_up", "sign_in"])
def test_authentication_adopts_guest_games_and_revokes_guest_cookie(make_proxied_client, method):
    guest, stale_client = make_proxied_client(), make_proxied_client()
    view = guest.start_game()
    stale_client.cookies = guest.cookies
    if method == "sign_up":
        guest.sign_up()
    else:
        guest.sign_in(make_proxied_client().sign_up().name, adopt_guest_games=True)
    assert guest.make_move(view)["version"] > view["version"]
    stale_client.request_json("GET", f"/api/games/{view['id']}", status=404)


def test_sign_in_never_grants_two_seats_in_one_game(two_player_game):
    ann, bo, view = two_player_game
    solo_view = bo.start_game()
    bo.sign_in(ann.name, adopt_guest_games=True)
    assert (bo.get_view(view)["seat"], ann.get_view(view)["seat"], ann.get_view(solo_view)["seat"]) == (
        0,
        0,
        0,
    )


def test_sign_out_ends_only_its_own_session_and_socket(make_proxied_client):
    ann, tablet, stale_client = make_proxied_client().sign_up(), make_proxied_client(), make_proxied_client()
    tablet.sign_in(ann.name)
    view, stale_client.cookies = ann.start_game(), ann.cookies
    with ann.open_socket(view) as socket, tablet.open_socket(view) as tablet_socket:
        receive_view(socket)
        ann.request_json("DELETE", "/api/session", status=204)
        assert receive_close_code(socket) == 4401
        updated_view = tablet.make_move(view)
        assert receive_view(tablet_socket, lambda message: message["version"] == updated_view["version"])
    stale_client.request_json("GET", f"/api/games/{view['id']}", status=404)


def test_secret_change_revokes_other_sessions(make_proxied_client):
    ann, tablet = make_proxied_client().sign_up(), make_proxied_client()
    tablet.sign_in(ann.name)
    view = ann.start_game()
    ann.request_json("POST", "/api/me/secret", {"secret": "000001", "new_secret": NEW_SECRET}, 401)
    with tablet.open_socket(view) as socket:
        receive_view(socket)
        ann.request_json("POST", "/api/me/secret", {"secret": PIN, "new_secret": NEW_SECRET}, 204)
        assert receive_close_code(socket) == 4401
    assert ann.get_view(view)["id"] == view["id"]
    tablet.sign_in(ann.name, PIN, 401)
    tablet.sign_in(ann.name, NEW_SECRET)


def test_recovery_code_is_single_use_and_ignores_case_and_spacing(make_proxied_client):
    ann, new_device = make_proxied_client().sign_up(), make_proxied_client()
    view = ann.start_game()
    recovery_body = {
        "username": ann.name,
        "code": ann.recovery_code.lower().replace(" ", "-"),
        "secret": NEW_SECRET,
    }
    new_device.request_json("POST", "/api/recovery", recovery_body | {"secret": "111111"}, 422)
    assert (
        new_device.request_json("POST", "/api/recovery", recovery_body)["recovery_code"] != ann.recovery_code
    )
    assert new_device.get_view(view)["id"] == view["id"]
    ann.request_json("GET", f"/api/games/{view['id']}", status=404)
    make_proxied_client().request_json("POST", "/api/recovery", recovery_body, 401)


def test_export_contains_only_finished_games(make_proxied_client):
    ann = make_proxied_client().sign_up()
    assert ann.request_json("GET", "/api/me/games") == []
    finished_views = [ann.post_action(ann.start_game(level), "resign") for level in ("easy", "normal")]
    ann.post_action(ann.start_game("friend"), "resign")
    ann.make_move(ann.start_game())
    records = [read_record(json.dumps(record)) for record in ann.request_json("GET", "/api/me/games")]
    assert [record.pack.fingerprint for record in records] == [
        final_view["deals"]["fingerprint"] for final_view in finished_views
    ]


def test_deletion_frees_username_and_keeps_opponents_games(two_player_game, make_proxied_client):
    ann, bo, view = two_player_game
    invitation_view, solo_view = ann.start_game("friend"), ann.post_action(ann.start_game(), "resign")
    share_token = ann.post_action(solo_view, "share")["url"].rpartition("/")[2]
    ann.request_json("DELETE", "/api/me", {"secret": "000001"}, 401)
    ann.request_json("DELETE", "/api/me", {"secret": PIN}, 204)
    assert bo.get_view(view)["winner"] == 1
    assert bo.request_json("GET", f"/api/games/{view['id']}/record")["resigned"] == 0
    assert "has left" in bo.post_action(view, "rematch", status=409)["detail"]
    bo.request_json("GET", f"/api/invites/{invitation_view['invite']}", status=404)
    bo.request_json("GET", f"/api/shared/{share_token}/record", status=404)
    assert make_proxied_client().sign_up(ann.name).request_json("GET", "/api/games") == []


def test_concurrent_sign_ups_with_one_username_create_one_player(make_proxied_client):
    body = {"username": generate_username(), "secret": PIN}
    responses = run_concurrently(*[lambda: make_proxied_client().post("/api/players", json=body)] * 2)
    assert sorted(response.status_code for response in responses) == [201, 409]
