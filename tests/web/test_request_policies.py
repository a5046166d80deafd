import json
import sqlite3
import time
from contextlib import closing

import pytest
from websockets import InvalidStatus

from fifteentwo import config
from fifteentwo.service import rate_limits
from fifteentwo.web.address import ServerAddress, parse_origin
from tests.support.client import PIN, can_move_in, play_random_moves

JSON_HEADERS = {"Content-Type": "application/json"}


@pytest.fixture
def guest(server, make_client):
    return make_client(server)


@pytest.mark.parametrize(
    "origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1", "http://localhost"]
)
def test_cross_origin_writes_and_sockets_return_403(guest, server, origin):
    view = guest.start_game()
    path, move = f"/api/games/{view['id']}/moves", view["legal"][0]
    assert guest.post(path, json=move, headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), guest.open_socket(view, origin=origin):
        pass
    assert guest.get_view(view) == view
    assert guest.post(path, json=move, headers={"Origin": server.url}).status_code == 200


def test_unknown_host_returns_400(guest):
    assert guest.get("/healthz", headers={"Host": "elsewhere.example"}).status_code == 400
    assert guest.get("/healthz", headers={"Host": "LOCALHOST:8121"}).status_code == 200


@pytest.mark.parametrize(
    ("address", "host", "is_allowed"),
    [
        (ServerAddress("127.0.0.1", 1), "[::1]:1", True),
        (ServerAddress("127.0.0.1", 1), "192.168.1.5:1", False),
        (ServerAddress("127.0.0.1", 1), "localhost.elsewhere.example", False),
        (ServerAddress("127.0.0.1", 1), "[", False),
        (ServerAddress("0.0.0.0", 1), "192.168.1.5:1", True),
        (ServerAddress("0.0.0.0", 1), "elsewhere.example:1", False),
        (ServerAddress("127.0.0.1", 1, "https://crib.example"), "Crib.Example", True),
    ],
)
def test_is_allowed_host_accepts_only_own_names(address, host, is_allowed):
    assert address.is_allowed_host(host) is is_allowed


def test_get_shareable_origin_prefers_reachable_address():
    assert parse_origin(" HTTPS://Crib.Example:443/ ") == "https://crib.example"
    assert (
        ServerAddress("127.0.0.1", 1, "https://crib.example").get_shareable_origin("http://localhost:1")
        == "https://crib.example"
    )
    assert ServerAddress("0.0.0.0", 1).get_shareable_origin("http://192.168.1.5:1") == "http://192.168.1.5:1"
    assert (
        ServerAddress("192.168.1.5", 1).get_shareable_origin("http://localhost:1") == "http://192.168.1.5:1"
    )


def test_pages_have_strict_csp_and_no_store(guest):
    for path in ("/", f"/games/{guest.start_game()['id']}", "/nowhere"):
        headers = guest.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Cache-Control"] == "no-store"


def test_static_files_are_immutable_only_for_current_release(guest):
    release = guest.start_game()["release"]
    assert "immutable" in guest.get(f"/static/{release}/lib/api.js").headers["Cache-Control"]
    assert guest.get("/static/0123456789/lib/api.js").headers["Cache-Control"] == "no-store"
    assert guest.get(f"/static/{release}/%2e%2e/app.py").status_code == 404


def test_guest_cookie_is_http_only_and_lasts_one_year(guest):
    cookie = guest.post("/api/games").headers["Set-Cookie"]
    assert cookie.endswith("; Max-Age=31622400; Path=/; HttpOnly; SameSite=Lax")


def test_session_renews_on_use_and_expires_after_one_year(start_server, make_client):
    server = start_server()
    active_guest, inactive_guest = make_client(server), make_client(server)
    for guest, days in ((inactive_guest, 65), (active_guest, 302)):
        guest.start_game()
        with closing(sqlite3.connect(server.data_directory / "fifteentwo.sqlite3")) as database, database:
            database.execute("UPDATE sessions SET renewed_at = renewed_at - ?", [days * 86400])
    assert "Max-Age=31622400" in active_guest.get("/api/games").headers["Set-Cookie"]
    assert "Set-Cookie" not in active_guest.get("/api/games").headers
    assert (
        len(active_guest.request_json("GET", "/api/games")),
        len(inactive_guest.request_json("GET", "/api/games")),
    ) == (
        1,
        0,
    )


def test_forwarded_headers_are_trusted_only_from_configured_proxy(guest, make_proxied_client):
    https_headers = {"X-Forwarded-Proto": "https"}
    assert "Secure" not in guest.post("/api/games", headers=https_headers).headers["Set-Cookie"]
    assert (
        make_proxied_client()
        .post("/api/games", headers=https_headers)
        .headers["Set-Cookie"]
        .endswith("; Secure")
    )


def test_https_public_url_allows_its_origin_and_sets_secure_cookie(start_server, make_client):
    guest = make_client(start_server("--public-url=https://crib.example"))
    response = guest.post("/api/games", headers={"Origin": "https://crib.example"})
    assert response.headers["Set-Cookie"].endswith("; Secure")


@pytest.mark.parametrize(
    ("body", "status", "expected_message"),
    [
        (b" " * config.MAX_BODY_BYTES + b"{}", 413, "16 KB"),
        ([b" " * 1000] * 20, 413, "16 KB"),
        (b"[" * 8000 + b"]" * 8000, 422, "recursion limit"),
        (b'{"target": ', 422, "not JSON"),
        (b'{"opponents": ["\\ud800"]}', 422, "not JSON"),
        (b"\xff\xfe", 422, "not JSON"),
        (b"[]", 422, "JSON object"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("path", ["/api/games", "/api/games/any/moves"])
def test_invalid_body_returns_error_with_cause(guest, path, body, status, expected_message):
    response = guest.post(path, content=body, headers=JSON_HEADERS)
    assert response.status_code == status
    assert expected_message in response.json()["detail"]


@pytest.mark.parametrize(
    ("media_type", "chunk_count", "status"),
    [
        ("application/json", 1, 200),
        ("application/json", 2, 200),
        ("application/json; charset=utf-8", 1, 200),
        ("text/plain", 1, 422),
    ],
)
def test_move_accepts_chunked_json_and_rejects_other_media_types(guest, media_type, chunk_count, status):
    view = guest.start_game()
    body = json.dumps(view["legal"][0]).encode()

    def generate_delayed_chunks():
        yield body[:9]
        time.sleep(0.1)
        yield body[9:]

    content, headers = body if chunk_count == 1 else generate_delayed_chunks(), {"Content-Type": media_type}
    response = guest.post(f"/api/games/{view['id']}/moves", content=content, headers=headers)
    assert (response.status_code, response.headers["Cache-Control"]) == (status, "no-store")
    assert (guest.get_view(view)["version"] > view["version"]) is (status == 200)


def test_chat_rate_limit_is_per_player(two_player_game):
    ann, bo, view = two_player_game
    for _ in range(rate_limits.CHAT_MESSAGES.limit.amount):
        bo.post_action(view, "talk", {"text": "Go"})
    response = bo.post(f"/api/games/{view['id']}/talk", json={"text": "Go"})
    assert response.status_code == 429
    assert 0 < int(response.headers["Retry-After"]) <= 60
    ann.post_action(view, "talk", {"text": "Hush"})
    bo.make_move(bo.get_view(view))


def test_engine_rate_limit_is_per_address(make_proxied_client):
    guest, other_guest = make_proxied_client(), make_proxied_client()
    view = play_random_moves(guest.start_game(), guest, until=can_move_in("discard"))
    assert [guest.get("/api/me/games").status_code for _ in range(7)] == [200] * 6 + [429]
    guest.post_action(view, "hint", status=429)
    guest.make_move(view)
    other_guest.post_action(
        play_random_moves(other_guest.start_game(), other_guest, until=can_move_in("discard")), "hint"
    )


def test_open_game_limit_excludes_archived_games(guest):
    views = [guest.start_game() for _ in range(config.MAX_OPEN_GAMES)]
    assert "put them away" in guest.request_json("POST", "/api/games", status=429)["detail"]
    guest.post_action(views[0], "put-away")
    guest.start_game()


def test_secrets_are_absent_from_log_and_database(start_server, make_client):
    server = start_server("--log-requests")
    ann, bo = make_client(server).sign_up(), make_client(server)
    view = ann.start_game("friend")
    bo.get(f"/join/{view['invite']}"), bo.get(f"/no/{view['invite']}")
    seat_token = bo.post_action(bo.make_move(bo.join_game(view)), "seat-link")["url"].rpartition("/")[2]
    bo.get(f"/seat/{seat_token}"), bo.post(f"/api/seats/{seat_token}")
    with bo.open_socket(view) as socket:
        assert json.loads(socket.recv())["id"] == view["id"]
    secret_values = [
        seat_token,
        ann.recovery_code.replace(" ", ""),
        *ann.cookies.values(),
        *bo.cookies.values(),
    ]
    database_bytes = b"".join(file.read_bytes() for file in server.data_directory.glob("*.sqlite3*"))
    assert "POST /api/invites/{code} 200" in server.log
    assert "POST /api/games/{game_id}/moves 200" in server.log
    assert ann.name.encode() in database_bytes
    assert [secret for secret in [*secret_values, PIN, view["invite"]] if secret in server.log] == []
    assert [secret for secret in secret_values if secret.encode() in database_bytes] == []
