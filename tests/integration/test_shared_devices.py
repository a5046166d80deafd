"""Several people, or several servers, behind one browser's cookies."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifteentwo.web.session_cookie import MAX_DATABASES, CookieEntry, format_cookie, parse_cookie
from tests.support.client import PIN, generate_username

NEW_SECRET = "a skunk in the crib"


def test_sign_in_leaves_the_guests_games_until_sign_out(two_player_game):
    ann, tablet, view = two_player_game
    solo = tablet.start_game()
    tablet.sign_in(ann.name)
    assert (tablet.get_view(view)["seat"], tablet.has_access(solo), ann.has_access(solo)) == (0, False, False)
    tablet.request_json("DELETE", "/api/session")
    assert (tablet.get_view(view)["seat"], tablet.has_access(solo)) == (1, True)


def test_adoption_keeps_the_guests_seat_against_the_member(two_player_game):
    ann, tablet, view = two_player_game
    tablet.sign_in(ann.name, adopt_guest_games=True)
    tablet.request_json("DELETE", "/api/session")
    assert tablet.get_view(view)["seat"] == 1


def test_guest_returns_after_several_members_and_a_remote_sign_out(two_player_game, make_proxied_client):
    ann, tablet, view = two_player_game
    tablet.sign_in(make_proxied_client().sign_up().name)
    tablet.sign_in(ann.name)
    ann.request_json("POST", "/api/me/secret", {"secret": PIN, "new_secret": NEW_SECRET})
    assert tablet.get_view(view)["seat"] == 1


@pytest.mark.parametrize("route", ["players", "recovery"])
def test_sign_up_and_recovery_can_leave_the_guests_games(make_proxied_client, route):
    tablet, member = make_proxied_client(), make_proxied_client().sign_up()
    solo = tablet.start_game()
    bodies = {
        "players": {"username": generate_username(), "secret": PIN, "adopt_guest_games": False},
        "recovery": {"username": member.name, "code": member.recovery_code, "secret": NEW_SECRET},
    }
    tablet.request_json("POST", f"/api/{route}", bodies[route])
    assert not tablet.has_access(solo)
    tablet.request_json("DELETE", "/api/session")
    assert tablet.has_access(solo)


def test_second_server_on_one_host_keeps_the_first_ones_guest(server, proxied_server, make_client):
    first, second = make_client(server), make_client(proxied_server)
    second.cookies = first.cookies.jar
    first_game, second_game = first.start_game(), second.start_game()
    assert (first.has_access(first_game), second.has_access(second_game)) == (True, True)
    second.sign_up()
    for _ in range(MAX_DATABASES):
        second.sign_in(second.name)
    second.request_json("DELETE", "/api/session")
    assert first.has_access(first_game)


@given(st.lists(st.integers(0, 11), min_size=1, max_size=40))
def test_cookie_keeps_the_latest_token_of_the_latest_databases(database_numbers):
    value, expected = "", {}
    for index, number in enumerate(database_numbers):
        entry = CookieEntry(f"{number:08x}", (f"{index:040x}",))
        value = format_cookie(parse_cookie(value), entry, None)
        expected.pop(number, None)
        expected[number] = entry
    assert parse_cookie(value) == list(reversed(expected.values()))[:MAX_DATABASES]


@given(st.text())
def test_cookie_never_echoes_foreign_text(value):
    assert set(format_cookie(parse_cookie(value), CookieEntry("0a", ("1b",)), None)) <= set(
        "0123456789abcdef:|"
    )
