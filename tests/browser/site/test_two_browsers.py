"""End-to-end tests with two players in separate browser contexts."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE, TABLET
from tests.browser.game.sockets import SocketProxy, wait_for_page
from tests.browser.game_page import GamePage, play_together, set_preferences
from tests.browser.site.steps import (
    click_and_navigate,
    copy_cookies_to_client,
    copy_cookies_to_page,
    expect_heading,
    get_game_from_url,
    join_game,
    sign_up,
    wait_for_game_page,
)
from tests.support.client import play_random_moves
from tests.support.server import wait_until


@pytest.fixture
def players(new_page):
    """Two players: Ann uses a keyboard on a tablet, and Bo uses touch on a phone."""
    ann, bo = (
        new_page(TABLET, allow_request_errors=True),
        new_page(PHONE, touch=True, allow_request_errors=True),
    )
    for page in (ann, bo):
        set_preferences(page, pace="fast", oneTap=True, cutForMe=True)
    return GamePage(ann, "keys"), GamePage(bo, "touch")


def play_until_state(players, state):
    """Step each of `players` that is not in `state`, until all are."""

    def is_state_reached():
        pending_players = [player for player in players if player.state != state]
        for player in pending_players:
            player.play_step(skip_waiting=False)
        return not pending_players

    wait_until(is_state_reached)


def test_two_players_sign_up_play_and_rematch_over_plain_http(insecure_server, players, make_client):
    ann, bo = players
    ann.page.goto(insecure_server.public_url)
    click_and_navigate(ann.page, "Invite a friend", "link")
    sign_up(ann.page, "Ann")
    ann.page.get_by_role("switch", name="Muggins").check()
    click_and_navigate(ann.page, "Make the invitation")
    link = ann.page.locator("#link").inner_text()

    bo.page.goto(link)
    assert not bo.page.evaluate("isSecureContext")
    expect_heading(bo.page).to_have_text("Ann invites you to cribbage")
    expect(bo.page.get_by_text("Muggins: you count your own hands")).to_be_visible()
    join_game(bo.page, "Bo")
    wait_for_game_page(ann.page, bo.page)
    first_game = get_game_from_url(ann.page)
    play_together(ann, bo)

    client = copy_cookies_to_client(ann.page, make_client(insecure_server))
    final_view = client.get_view(first_game)
    assert ann.scores == bo.scores[::-1] == final_view["scores"]
    assert max(ann.scores) == 121
    assert len(client.request_json("GET", f"/api/games/{first_game['id']}/record")["hands"][0]["claims"]) == 3

    ann.request_rematch()
    expect(bo.page.locator("#main-button")).to_have_text("Accept the rematch")
    bo.request_rematch()
    for player in players:
        player.page.wait_for_url(lambda url: first_game["id"] not in url)
    play_until_state(players, "discard")
    second_view = client.get_view(get_game_from_url(bo.page))
    assert (second_view["dealer"], second_view["tally"][final_view["winner"]]) == (
        1 - final_view["winner"],
        1,
    )
    bo.page.goto(link)
    assert bo.page.url == ann.page.url


def test_game_survives_concurrent_discards_crash_and_offline_hand(start_server, players, make_client):
    server, (ann, bo) = start_server(), players
    proxies = [SocketProxy(player.page) for player in players]
    host = make_client(server).sign_up()
    game = host.start_game("friend")
    copy_cookies_to_page(ann.page, host).goto(f"{server.url}/games/{game['id']}")
    bo.page.goto(server.url)
    click_and_navigate(bo.page, "I have a code", "link")
    bo.page.get_by_label("Invitation code").fill(" - ".join(ann.page.locator("#code").inner_text().lower()))
    click_and_navigate(bo.page, "Find the game")
    join_game(bo.page, "Bo")
    wait_for_game_page(ann.page, bo.page)

    play_until_state(players, "discard")
    discard_concurrently(players, proxies)
    play_together(ann, bo, until=lambda: "play" in (ann.state, bo.state) and host.get_view(game)["pile"])
    play_card_during_outage(server, players, host, game)
    play_until_state(players, "discard")
    play_hand_while_offline(ann, bo, host, copy_cookies_to_client(bo.page, make_client(server)), game)

    play_until_state(players, "discard")
    assert ann.scores == bo.scores[::-1] == host.get_view(game)["scores"]


def discard_concurrently(players, proxies):
    """Hold both discards in `proxies` until both have been sent, then forward them together."""
    held_messages = []
    for player, proxy in zip(players, proxies, strict=True):
        proxy.wait_until_connected()
        proxy.on_move = held_messages.append
        while player.state == "discard":
            player.play_step()
    wait_for_page(players[0].page, lambda: len(held_messages) == 2)
    assert [message["move"]["move"] for message in held_messages] == ["discard"] * 2
    for proxy, message in zip(proxies, held_messages, strict=True):
        proxy.on_move = None
        proxy.forward_message(message)
    for proxy, message in zip(proxies, held_messages, strict=True):
        assert "status" not in proxy.wait_for_reply(message)


def play_card_during_outage(server, players, host, game):
    """Play a card while `server` is down, and assert that it is applied exactly once after the restart."""
    view_before = host.request_json("GET", f"/api/games/{game['id']}?since=0")
    player = players[view_before["waiting"][0]]
    server.kill()
    for observer in players:
        expect(observer.page.locator("#notice")).to_have_text(
            "Connection lost: trying again. Your game is safe."
        )
    player.play_until("waiting")
    with player.page.expect_response(lambda response: response.url.endswith("/moves") and response.ok):
        server.start()
    events_after = host.request_json("GET", f"/api/games/{game['id']}?since=0")["events"]
    assert events_after[: len(view_before["events"])] == view_before["events"]
    assert [event["type"] for event in events_after[len(view_before["events"]) :]].count("play") == 1
    for observer in players:
        expect(observer.page.locator("#notice")).to_be_empty()


def play_hand_while_offline(ann, bo, host, bo_client, game):
    """Play a hand through `bo_client` while Bo's page is offline. On reconnect it must show the count."""
    bo.page.context.set_offline(True)
    expect(bo.page.locator("#notice")).to_contain_text("Connection lost")
    dealer, scores = host.get_view(game)["dealer"], bo.scores
    play_random_moves(game, host, bo_client, until=lambda view: view["dealer"] != dealer)
    assert bo.scores == scores
    bo.page.context.set_offline(False)
    for player in (ann, bo):
        expect(player.page.locator("#table")).not_to_have_attribute("data-state", "discard")
        player.play_until("paused")


def test_partnership_match_against_computer_completes(server, players, make_client):
    ann, bo = players
    host = make_client(server).sign_up()
    copy_cookies_to_page(ann.page, host).goto(f"{server.url}/invite")
    ann.page.get_by_text("House rules").click()
    ann.page.get_by_role("radio", name="Four").check()
    ann.page.get_by_role("group", name="Games to win").get_by_role("radio", name="2").check()
    ann.page.get_by_role("switch", name="Skunks count extra").check()
    ann.page.get_by_label("Your side").fill("110")
    click_and_navigate(ann.page, "Make the invitation")
    bo.page.goto(ann.page.locator("#link").inner_text())
    join_game(bo.page, "Bo")

    ann.page.locator("#seats li", has_text="Bo").get_by_role("button", name="Make my partner").click()
    expect(bo.page.locator("#waiting-status")).to_contain_text(f"{host.name} is your partner.")
    for seat, level in ((1, "Easy"), (3, "Normal")):
        # Use the keyboard: a second click at the same point is cancelled as a double tap.
        ann.page.locator(f"#change-{seat}").press("Enter")
        ann.page.get_by_role("button", name=level).press("Enter")
        expect(ann.page.locator("#level-dialog")).to_be_hidden()
    wait_for_game_page(ann.page, bo.page)
    play_together(ann, bo)

    view = host.get_view(get_game_from_url(ann.page))
    assert [seat["name"] for seat in view["seats"]] == [host.name, "Easy", "Bo", "Normal"]
    assert ann.scores == bo.scores == view["scores"]
    assert (view["match"]["games"], view["match"]["winner"]) == (2, 0)
