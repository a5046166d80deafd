"""To lose a response, one client sends the request and another, without its cookies, repeats it."""

from functools import partial
from secrets import token_hex
from uuid import uuid4

import pytest

from tests.support.client import PIN, generate_username, run_concurrently
from tests.support.database import execute_sql

NEW_SECRET = "a skunk in the crib"


def post_with_key(client, path, body, key):
    return client.post(path, json=body, headers={"Idempotency-Key": key})


def test_join_repeats_only_for_the_same_key(make_proxied_client):
    view, key, retrying = (
        make_proxied_client().sign_up().start_game("friend"),
        token_hex(16),
        make_proxied_client(),
    )
    request = f"/api/invites/{view['invite']}", {"name": "Bo"}
    assert post_with_key(make_proxied_client(), *request, key).status_code == 200
    assert post_with_key(make_proxied_client(), *request, token_hex(16)).status_code == 410
    assert retrying.make_move(post_with_key(retrying, *request, key).json())["seat"] == 1


@pytest.mark.parametrize("opponent_count", [1, 3])
def test_concurrent_joins_with_one_key_take_one_seat(make_proxied_client, opponent_count):
    ann, key = make_proxied_client().sign_up(), str(uuid4())
    view = ann.start_game(*["friend"] * opponent_count)
    join = partial(post_with_key, path=f"/api/invites/{view['invite']}", body={"name": "Bo"}, key=key)
    responses = run_concurrently(*(partial(join, make_proxied_client()) for _ in range(4)))
    assert [response.json().get("seat") for response in responses] == [1] * 4
    assert sum(not seat["open"] for seat in ann.get_view(view)["seats"]) == 2


def test_repeated_join_keeps_games_started_meanwhile(make_proxied_client):
    view, key, retrying = (
        make_proxied_client().sign_up().start_game("friend"),
        token_hex(16),
        make_proxied_client(),
    )
    request = f"/api/invites/{view['invite']}", {"name": "Bo"}
    post_with_key(make_proxied_client(), *request, key)
    solo = retrying.start_game()
    assert post_with_key(retrying, *request, key).json()["seat"] == 1
    assert (retrying.has_access(view), retrying.has_access(solo)) == (True, True)


def test_transfer_link_repeats(two_player_game, make_proxied_client):
    _, bo, view = two_player_game
    link, key = bo.create_seat_link(view, transfer=True), token_hex(16)
    assert [post_with_key(make_proxied_client(), link, None, key).status_code for _ in range(2)] == [200, 200]


def test_sign_up_repeats_with_the_same_code_and_games(make_proxied_client):
    guest, key, body = make_proxied_client(), token_hex(16), {"username": generate_username(), "secret": PIN}
    view, copies = guest.start_game(), [make_proxied_client() for _ in range(3)]
    for copy in copies:
        copy.cookies = guest.cookies
    responses = run_concurrently(
        *(partial(post_with_key, copy, "/api/players", body, key) for copy in copies)
    )
    repeated = post_with_key(guest, "/api/players", body, key)
    assert {(response.status_code, response.text) for response in responses} == {(201, repeated.text)}
    assert guest.has_access(view)
    assert (
        post_with_key(make_proxied_client(), "/api/players", body | {"secret": NEW_SECRET}, key).status_code
        == 409
    )
    make_proxied_client().request_json(
        "POST", "/api/recovery", body | {"code": repeated.json()["recovery_code"]}
    )
    assert post_with_key(make_proxied_client(), "/api/players", body, key).status_code == 409


def test_recovery_repeats_only_for_the_same_key(make_proxied_client):
    ann, key, retrying = make_proxied_client().sign_up(), token_hex(16), make_proxied_client()
    view = ann.start_game()
    request = "/api/recovery", {"username": ann.name, "code": ann.recovery_code, "secret": NEW_SECRET}
    lost = post_with_key(make_proxied_client(), *request, key)
    assert post_with_key(make_proxied_client(), *request, token_hex(16)).status_code == 401
    assert post_with_key(retrying, *request, key).json() == lost.json()
    assert retrying.has_access(view)


def test_secret_change_repeats(make_proxied_client):
    ann, lost, key = make_proxied_client().sign_up(), make_proxied_client(), token_hex(16)
    view, lost.cookies = ann.start_game(), ann.cookies
    for client in (lost, ann):
        assert post_with_key(
            client, "/api/me/secret", {"secret": PIN, "new_secret": NEW_SECRET}, key
        ).is_success
    assert ann.has_access(view)


def test_key_survives_a_restart_and_expires_after_ten_minutes(start_server, make_client, database_url):
    server = start_server("--database", database_url)
    request = "/api/players", {"username": "Ann", "secret": PIN}, token_hex(16)
    code = post_with_key(make_client(server), *request).json()["recovery_code"]
    server.restart()
    execute_sql(database_url, "UPDATE idempotent_requests SET created_at = created_at - 500")
    assert post_with_key(make_client(server), *request).json()["recovery_code"] == code
    execute_sql(database_url, "UPDATE idempotent_requests SET created_at = created_at - 100")
    assert post_with_key(make_client(server), *request).status_code == 409


def test_short_key_is_rejected(make_proxied_client):
    response = post_with_key(
        make_proxied_client(), "/api/players", {"username": generate_username(), "secret": PIN}, "1"
    )
    assert (response.status_code, "128" in response.json()["detail"]) == (422, True)


def test_new_recovery_code_needs_the_secret_and_replaces_the_old(make_proxied_client):
    ann = make_proxied_client().sign_up()
    ann.request_json("POST", "/api/me/recovery-code", {"secret": "000001"}, 401)
    code = ann.request_json("POST", "/api/me/recovery-code", {"secret": PIN})["recovery_code"]
    body = {"username": ann.name, "secret": NEW_SECRET}
    make_proxied_client().request_json("POST", "/api/recovery", body | {"code": ann.recovery_code}, 401)
    make_proxied_client().request_json("POST", "/api/recovery", body | {"code": code}, 200)


def test_recovery_clears_the_browsers_failed_attempts(make_proxied_client):
    ann = make_proxied_client().sign_up()
    for _ in range(5):
        ann.sign_in(ann.name, "000001", 401)
    ann.sign_in(ann.name, PIN, 429)
    ann.request_json(
        "POST", "/api/recovery", {"username": ann.name, "code": ann.recovery_code, "secret": NEW_SECRET}
    )
    assert ann.sign_in(ann.name, NEW_SECRET) == {"username": ann.name}
