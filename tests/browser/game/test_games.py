"""Complete games, played through the page."""

import json
import re

from playwright.sync_api import expect

from tests.browser.checks import DESKTOP
from tests.browser.game.game_setup import open_game_page, request_json, start_game
from tests.browser.game.layout import find_layout_errors
from tests.browser.game_page import GamePage, play_together, set_preferences

GET_SNAPSHOT = """() => ({
    state: table.dataset.state,
    texts: ["scores", "status", "pile-total", "show-count", "result", "history-list"].map((id) => {
        const element = document.getElementById(id);
        return element.getClientRects().length ? element.innerText : "";
    }),
    cards: [...table.querySelectorAll(".card")]
        .filter((card) => card.getClientRects().length)
        .map((card) => [card.parentElement.closest("[id]").id, card.dataset.card]),
    pegs: [...table.querySelectorAll(".board-peg")].map((peg) => peg.style.transform).sort(),
})"""


def test_full_game_by_touch_over_plain_http(new_page, insecure_server):
    page = new_page(touch=True, reduced_motion="no-preference")
    page.goto(f"{insecure_server.public_url}/healthz")
    game = start_game(page, insecure_server, "normal")
    assert not page.evaluate("isSecureContext")
    expect(page.locator("#fingerprint")).to_contain_text(game["deals"]["fingerprint"][:4])
    player = GamePage(page, device="touch")

    scores = player.play_to_end()

    final_view = request_json(page, f"/api/games/{game['id']}")
    assert (scores, max(scores)) == (final_view["scores"], 121)
    expect(page.locator("#result-summary h2")).to_have_text(["You win", "Normal wins"][final_view["winner"]])
    expect(page.locator("#history-list"), "every card is a chip").not_to_contain_text(re.compile("[♣♦♥♠]"))
    for name, path in (("Review the game", "review"), ("Check the deals", "deals")):
        expect(page.get_by_role("link", name=name)).to_have_attribute("href", f"/games/{game['id']}/{path}")

    record = request_json(page, f"/api/games/{game['id']}/record")
    audit_log = json.loads(page.evaluate(f"localStorage['deals:{game['id']}']"))
    starter_cuts = [
        hand["cut"] for index, hand in enumerate(record["hands"]) if (record["dealer"] + index) % 2
    ]
    assert audit_log["fingerprint"] == record["deals"]["fingerprint"]
    assert audit_log["salt"] == record["deals"]["salts"][0] != ""
    assert audit_log["cuts"] == [cuts[0] for cuts in record["deals"]["draws"]] + starter_cuts

    player.request_rematch()
    page.wait_for_url(lambda url: game["id"] not in url)
    player.play_until("discard")
    expect(page.locator("#crib-label")).to_have_text(["Normal’s crib", "Your crib"][final_view["winner"]])


def test_full_muggins_game_by_keyboard_survives_reloads(new_page, server):
    page = new_page(DESKTOP)
    game = start_game(page, server, "easy", muggins=True)
    player, reloaded_phases = GamePage(page, device="keys"), set()

    while "over" not in reloaded_phases:
        state = player.play_until("cut", "discard", "play", "claim", "paused", "over")
        phase = f"{state} {page.locator('#table').get_attribute('data-scene')}" if state == "cut" else state
        if phase not in reloaded_phases and (state != "play" or page.locator("#pile .card").count() > 1):
            reloaded_phases.add(phase)
            page.wait_for_selector("#history-list .game-settings")
            assert find_layout_errors(page) == []
            snapshot = page.evaluate(GET_SNAPSHOT)
            page.reload()
            page.wait_for_selector("#history-list .game-settings")
            player.play_until(state)
            assert find_layout_errors(page) == []
            assert page.evaluate(GET_SNAPSHOT) == snapshot
        player.play_step()

    assert reloaded_phases == {"cut opening", "cut cut", "discard", "play", "claim", "paused", "over"}
    assert player.scores == request_json(page, f"/api/games/{game['id']}")["scores"]
    claims = request_json(page, f"/api/games/{game['id']}/record")["hands"][0]["claims"]
    assert player.claim in claims


def test_three_player_game_to_61_with_head_start(new_page, server):
    page = new_page()
    set_preferences(page, oneTap=True, cutForMe=True)
    game = start_game(page, server, "easy", "normal", target=61, start=[30, 20, 20])
    player = GamePage(page)
    player.play_until("discard")
    assert player.scores == [30, 20, 20]
    expect(page.locator("#hand .card")).to_have_count(5)
    expect(page.locator(".board-peg")).to_have_count(6)

    scores = player.play_to_end()

    assert (scores, max(scores)) == (request_json(page, f"/api/games/{game['id']}")["scores"], 61)


def test_partnership_match_with_two_people(new_page, server):
    host, guest = new_page(), new_page()
    for page in (host, guest):
        set_preferences(page, oneTap=True, cutForMe=True)
    match = {"games": 2, "skunks": False}
    game = start_game(
        host, server, "easy", "friend", "easy", guests=[guest], target=61, start=[52, 0], match=match
    )
    open_game_page(guest, server, game["id"])
    players = GamePage(host), GamePage(guest)
    expect(host.locator("#scores .name")).to_have_text(["You & Bo", "Easy 1 & Easy 2"])

    play_together(*players)
    expect(guest.locator(".series-score")).to_contain_text("First to 2 games: You and Ann")
    expect(guest.locator("#scores .tag-won")).to_have_text(["won 1", "won 0"])
    players[0].request_rematch()
    expect(host.locator("#prompt")).to_have_text("Waiting for Bo to accept")
    expect(guest.locator("#prompt")).to_contain_text("would like the next game")
    players[1].request_rematch()
    for page in (host, guest):
        page.wait_for_url(lambda url: game["id"] not in url)
    play_together(*players)

    expect(guest.locator("#seat-recovery"), "a guest is asked to keep their seat only once").to_be_empty()
    expect(host.locator(".series-score")).to_have_text(
        "The match is yours: You and Bo 2, Easy 1 and Easy 2 0"
    )
    assert players[0].scores == players[1].scores
