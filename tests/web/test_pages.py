"""The server-rendered pages other than the game page."""

import re
from html import unescape
from importlib.resources import files
from urllib.parse import quote

import pytest

from fifteentwo.web.pages.formatting import format_age, to_phonetic_alphabet
from tests.support.client import generate_username, play_random_moves


def extract_main_text(response):
    """Return the text of `response` from `<main>` on, without tags and with whitespace collapsed."""
    body = re.sub(r"</?(bdi|b|wbr)>", "", response.text.partition("<main")[2])
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())


def list_home_page_games(client):
    """Return the URL, title and status label of each game on the home page of `client`."""
    return re.findall(
        r'<h3><a [^>]*href="(.*?)".*?>(.*?)</a></h3>\s*<span .*?>(.*?)</span>', client.get("/").text
    )


@pytest.fixture
def ann(server, make_client):
    return make_client(server).sign_up()


@pytest.fixture
def bo(server, make_client):
    return make_client(server)


@pytest.mark.parametrize("path", ["/", "/new", "/join", "/sign-in", "/sign-up", "/recover"])
def test_public_page_sets_no_cookie(bo, path):
    assert (bo.get(path).status_code, dict(bo.cookies)) == (200, {})


def test_home_page_orders_games_by_turn_and_opponent(ann, bo):
    own_turn_view, opponent_turn_view = ann.start_game("friend"), ann.start_game("friend")
    bo.join_game(own_turn_view)
    bo.join_game(opponent_turn_view)
    ann.make_move(ann.get_view(opponent_turn_view))
    ann.start_game("hard", "normal", "easy")
    ann.start_game("friend", "friend")
    assert [game[1:] for game in list_home_page_games(ann)] == [
        ("Against Bo", "Your turn"),
        ("With Normal against Hard and Easy", "Your turn"),
        ("An invitation", "Waiting for 2 players"),
        ("Against Bo", "Waiting for Bo"),
    ]


def test_home_page_shows_own_score_first(ann, bo):
    bo.join_game(ann.start_game("friend", start=[30, 7]))
    assert "You 30 Bo 7" in extract_main_text(ann.get("/"))
    assert f"You 7 {ann.name} 30" in extract_main_text(bo.get("/"))


@pytest.mark.parametrize(
    ("start", "expected_status"),
    [([120, 0], "You won, with a double skunk"), ([0, 120], "You lost, double skunked")],
)
def test_home_page_links_finished_game_to_review(bo, start, expected_status):
    view = play_random_moves(bo.start_game(start=start), bo)
    bo.post_action(view, "watched", {"watched": view["events"][-1]["n"]})
    assert list_home_page_games(bo) == [(f"/games/{view['id']}/review", "Against Easy", expected_status)]


def test_home_page_hides_unseen_result(ann, bo):
    view = ann.start_game("friend", start=[77, 88])
    bo.post_action(bo.join_game(view), "resign")
    assert list_home_page_games(ann) == [(f"/games/{view['id']}", "Against Bo", "Finished")]
    assert "resigned" not in extract_main_text(ann.get("/"))


@pytest.mark.parametrize(
    ("seconds", "expected_text"),
    [
        (-3, "Just now"),
        (59, "Just now"),
        (60, "1 minute ago"),
        (7200, "2 hours ago"),
        (86400 * 20, "2 weeks ago"),
    ],
)
def test_format_age_uses_largest_unit(seconds, expected_text):
    assert format_age(seconds) == expected_text


def test_spell_phonetically_uses_nato_alphabet():
    assert to_phonetic_alphabet("AQ7XZ") == "Alpha, Quebec, 7, X-ray, Zulu"


@pytest.mark.parametrize(
    "next_url",
    [
        "https://example.org",
        "//example.org",
        "/\\example.org",
        "/\t/example.org",
        "javascript:alert(1)",
        " //a",
        "",
    ],
)
def test_sign_in_rejects_external_next_url(ann, bo, next_url):
    assert ann.get("/sign-in", params={"next": next_url}).headers["location"] == "/"
    assert 'data-next-path="/"' in bo.get("/sign-in", params={"next": next_url}).text


def test_sign_in_redirects_to_next_path_with_query(ann, bo):
    [link] = re.findall(r'class="account-link" href="(.*?)"', bo.get("/new?a=1&b=2").text)
    assert ann.get(unescape(link)).headers["location"] == "/new?a=1&b=2"


def test_game_page_does_not_reveal_whether_game_exists(server, make_client, ann, bo):
    other = make_client(server).sign_up()
    for path in (f"/games/{ann.start_game()['id']}", "/games/none"):
        assert bo.get(path).headers["location"] == f"/sign-in?next={path}"
        assert other.get(path).status_code == 404


def test_invitation_page_shows_host_and_settings_and_takes_no_seat(ann, bo):
    rules = {"muggins": True, "hints": False, "target": 61, "match": {"games": 3, "skunks": True}}
    view = ann.start_game("hard", "friend", start=[0, 1, 20], **rules)
    page = extract_main_text(bo.get(f"/join/{view['invite']}"))
    for sentence in (
        f"{ann.name} invites you to cribbage",
        "Three players, to 61: the short game.",
        f"At the table so far: {ann.name} and Computer (Hard).",
        "A match: first to 3 games, with skunks counting extra.",
        "A head start of 1 point for the player on your right.",
        "A head start of 20 points for you.",
        "Muggins",
        "No hints.",
    ):
        assert sentence in page
    assert (ann.get_view(view)["phase"], dict(bo.cookies)) == ("waiting", {})


def test_invitation_page_reports_used_cancelled_or_unknown_code(server, make_client, ann, bo):
    used, cancelled = ann.start_game("friend"), ann.start_game("friend")
    make_client(server).join_game(used)
    ann.request_json("DELETE", f"/api/games/{cancelled['id']}/invite")
    for code, status, expected_text in (
        (used["invite"], 410, "already been used"),
        (cancelled["invite"], 410, "was cancelled"),
        (used["invite"][:-1], 404, "No invitation has that code"),
    ):
        response = bo.get(f"/join/{code}")
        assert (response.status_code, expected_text in extract_main_text(response)) == (status, True)
        assert used["id"] not in response.text


def test_invitation_page_redirects_seated_player_to_game(ann, bo):
    view = ann.start_game("friend", "friend")
    bo.join_game(view)
    for client in (ann, bo):
        assert client.get(f"/join/{view['invite']}").headers["location"] == f"/games/{view['id']}"


@pytest.mark.parametrize(
    "input_code", ["acfh jkmq", " ACFH-JKMQ. ", "ａｃｆｈｊｋｍｑ", "http://a.test/join/ACFHJKMQ/?b=c"]
)
def test_join_form_normalizes_code(bo, input_code):
    assert bo.get("/join", params={"code": input_code}).headers["location"] == "/join/ACFHJKMQ"


def test_waiting_room_suggests_lan_only_if_server_is_local(start_server, make_client, ann):
    assert "fifteentwo --lan" in extract_main_text(ann.get(f"/games/{ann.start_game('friend')['id']}"))
    host = make_client(start_server("--public-url=https://cribbage.test")).sign_up()
    view = host.start_game("friend")
    page = extract_main_text(host.get(f"/games/{view['id']}"))
    assert f"https://cribbage.test/join/{view['invite']}" in page
    assert "--lan" not in page


def test_seat_link_preview_grants_no_access(server, make_client, ann, bo):
    view = bo.join_game(ann.start_game("friend"))
    replaced_link, link = (bo.post_action(view, "seat-link")["url"] for _ in range(2))
    preview = make_client(server)
    assert f"Bo’s seat, in a game with {ann.name}" in extract_main_text(preview.get(link))
    assert dict(preview.cookies) == {}
    assert "a newer link" in extract_main_text(preview.get(replaced_link))


def test_pages_escape_names_and_codes(server, make_client, bo):
    markup = '"><i>&amp;'
    host, other_client = make_client(server).sign_up(markup + generate_username()), make_client(server)
    waiting_view, started_view = host.start_game("friend", "friend"), host.start_game("friend")
    for view in (waiting_view, started_view):
        bo.join_game(view, markup)
    pages = [host.get(path) for path in ("/", "/account", f"/games/{waiting_view['id']}")]
    pages += [
        other_client.get(f"/join/{waiting_view['invite']}"),
        other_client.get(bo.post_action(started_view, "seat-link")["url"]),
    ]
    pages += [
        other_client.get(f"/join/{quote(markup)}"),
        other_client.get("/sign-up", params={"next": f"/{markup}"}),
    ]
    for page in pages:
        assert "<i>" not in page.text
        assert markup in unescape(page.text)


def test_unknown_path_returns_404_page_with_home_link(bo):
    response = bo.get("/no/such/page")
    assert response.status_code == 404
    assert "There is nothing at this address. Go to the home page" in extract_main_text(response)


def test_static_files_inline_css_imports_and_keep_js_line_numbers(bo):
    static_prefix = re.search(r'"(/static/\w+)/lib/base.css"', bo.get("/").text)[1]
    styles, script = (bo.get(f"{static_prefix}/lib/{name}").text for name in ("base.css", "dom.js"))
    assert ("@import" in styles, ".button.primary {" in styles, ".card {" in styles) == (False, True, True)

    source = (files("fifteentwo.web") / "static/lib/dom.js").read_text(encoding="utf-8")
    lines = list(zip(source.splitlines(), script.splitlines(), strict=True))
    assert all(
        served_line == ("" if line.lstrip().startswith(("/*", "*")) else line) for line, served_line in lines
    )
