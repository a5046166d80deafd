from functools import partial

from fifteentwo.service.attempt_throttle import ADDRESS, PLAYER
from fifteentwo.store.failed_attempts import AttemptCounter
from tests.support.client import PIN, generate_ip_address, generate_username, run_concurrently


def post_sign_in(client, name, secret="000001"):
    return client.post("/api/session", json={"username": name, "secret": secret})


def test_compute_delay_starts_at_fifth_failure_and_is_capped():
    delays = [
        PLAYER.compute_delay(AttemptCounter(failure_count, 0), now=0)
        for failure_count in (4, 5, 6, 7, 18, 10_000)
    ]
    assert delays == [0, 15, 30, 60, 86400, 86400]
    assert ADDRESS.compute_delay(AttemptCounter(10_000, 0), now=0) == 900


def test_sign_in_allows_five_failures_per_player_across_addresses(make_proxied_client):
    name = make_proxied_client().sign_up().name
    responses = run_concurrently(
        *[partial(post_sign_in, make_proxied_client(), name.upper()) for _ in range(12)]
    )
    assert sorted(response.status_code for response in responses) == [401] * 5 + [429] * 7
    correct_secret_response = post_sign_in(make_proxied_client(), name, PIN)
    assert correct_secret_response.status_code == 429
    assert 0 < int(correct_secret_response.headers["Retry-After"]) <= 15


def test_sign_in_response_is_identical_for_unknown_username(make_proxied_client):
    known_name, unknown_name = make_proxied_client().sign_up().name, generate_username()
    assert (
        post_sign_in(make_proxied_client(), known_name).json()
        == post_sign_in(make_proxied_client(), unknown_name).json()
    )
    assert [post_sign_in(make_proxied_client(), unknown_name).status_code for _ in range(5)] == [401] * 4 + [
        429
    ]


def test_sign_in_allows_five_failures_per_address_despite_successes(make_proxied_client):
    own_name, address = make_proxied_client().sign_up().name, generate_ip_address()
    for _ in range(4):
        assert post_sign_in(make_proxied_client(address), generate_username()).status_code == 401
    make_proxied_client(address).sign_in(own_name)
    assert [
        post_sign_in(make_proxied_client(address), generate_username()).status_code for _ in range(2)
    ] == [401, 429]


def test_sign_in_throttles_ipv6_network_as_one_address(make_proxied_client):
    network = "fd00:{:x}:{:x}:{:x}".format(*map(int, generate_ip_address().split(".")[1:]))
    statuses = [
        post_sign_in(make_proxied_client(f"{network}::{host_number}"), generate_username()).status_code
        for host_number in range(6)
    ]
    assert statuses == [401] * 5 + [429]


def test_lockout_exempts_known_device_and_recovery_code(make_proxied_client):
    address = generate_ip_address()
    ann = make_proxied_client(address).sign_up()
    ann.request_json("DELETE", "/api/session")
    assert [post_sign_in(make_proxied_client(address), ann.name).status_code for _ in range(6)][-1] == 429
    ann.sign_in(ann.name)
    assert post_sign_in(make_proxied_client(), ann.name, PIN).status_code == 429
    make_proxied_client().request_json(
        "POST", "/api/recovery", {"username": ann.name, "code": ann.recovery_code, "secret": "730194"}
    )
    make_proxied_client().sign_in(ann.name, "730194")


def test_known_device_has_own_limit_for_its_player_only(make_proxied_client):
    ann, bo = make_proxied_client().sign_up(), make_proxied_client().sign_up()
    assert [post_sign_in(ann, ann.name).status_code for _ in range(6)] == [401] * 5 + [429]
    for _ in range(5):
        post_sign_in(make_proxied_client(), bo.name)
    assert post_sign_in(ann, bo.name, PIN).status_code == 429


def test_invite_code_attempts_are_rate_limited(make_proxied_client):
    code, client = make_proxied_client().sign_up().start_game("friend")["invite"], make_proxied_client()
    assert {client.get("/api/invites/AAAAAAAA").status_code for _ in range(20)} == {404}
    client.request_json("POST", f"/api/invites/{code}", {"name": "Bo"}, 429)
    make_proxied_client().request_json("POST", f"/api/invites/{code}", {"name": "Bo"})


def test_forty_players_behind_one_address_are_not_throttled(server, make_client):
    names = [player.name for player in run_concurrently(*[make_client(server).sign_up for _ in range(40)])]
    tablets = [make_client(server) for _ in names]
    run_concurrently(*[partial(tablet.sign_in, name) for tablet, name in zip(tablets, names, strict=True)])
    views = [
        guest.join_game(host.start_game("friend"))
        for host, guest in zip(tablets[:20], tablets[20:], strict=True)
    ]
    assert {view["phase"] for view in views} == {"opening"}
