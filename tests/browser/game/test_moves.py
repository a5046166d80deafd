"""Moves, hints, the coach, the guide, preferences and page load."""

import re

from playwright.sync_api import expect

from tests.browser.checks import SMALL_PHONE
from tests.browser.game import positions
from tests.browser.game.game_setup import get_card_codes, open_game_page, request_json, seed_game, start_game
from tests.browser.game.layout import find_layout_errors
from tests.browser.game.sockets import SocketProxy, wait_for_page
from tests.browser.game_page import GamePage, set_preferences

COMPUTER = {"players": ("Ann", "Easy")}


def test_second_tap_plays_card_optimistically(new_page, server):
    page = new_page(touch=True)
    proxy = SocketProxy(page, on_move=lambda _: None)
    seed_game(server, [page], positions.RUN)
    proxy.wait_until_connected()
    expect(page.locator("#call")).to_have_text("Bo Fifteen two and a run is five +5")
    assert get_card_codes(page, "#pile .highlighted") == ["4C", "6D", "5H"]

    page.get_by_role("button", name="eight of clubs").tap()
    page.get_by_role("button", name="seven of spades").tap()
    assert (get_card_codes(page, "#hand .selected"), proxy.moves) == (["7S"], [])
    expect(page.locator("#main-button")).to_have_accessible_name(
        re.compile(r"Play seven of spades ?, making.22")
    )
    page.locator("#hand .selected").tap()

    assert get_card_codes(page, "#pile .card") == ["4C", "6D", "5H", "7S"]
    assert page.locator("#count").inner_text() == "22"
    proxy.forward_message(wait_for_page(page, lambda: proxy.moves)[0])
    expect(page.locator("#call")).to_contain_text("+4")


def test_disabled_card_shows_reason(new_page, server):
    page = new_page()
    set_preferences(page, oneTap=True)
    seed_game(server, [page], positions.PAST_31)
    assert get_card_codes(page, "#hand .dimmed") == ["9C", "KD"]

    page.get_by_role("button", name="king of diamonds, cannot be played: it would make 36").click()

    expect(page.locator("#prompt")).to_have_text("That would make 36, past 31")
    assert get_card_codes(page, "#hand .card") == ["4H", "9C", "KD"]


def test_play_forced_plays_only_forced_cards(new_page, server):
    page = new_page()
    page.clock.install()
    set_preferences(page, playForced=True, pace="fast")
    seed_game(server, [page], positions.PAST_31, **COMPUTER)

    page.wait_for_selector("#previous-cards [data-card='4H']")

    page.wait_for_selector("#table[data-state=play]")
    page.clock.run_for(2000)
    assert get_card_codes(page, "#hand .card") == ["9C", "KD"]


def test_repeated_rank_key_cycles_cards(new_page, server):
    page = new_page()
    seed_game(server, [page], positions.DEALT)
    for keys, expected_cards in (
        ("7", ["7H"]),
        ("7", ["7H", "7S"]),
        ("7", ["7S"]),
        ("2", ["2S", "7S"]),
        ("3", ["2S", "3C"]),
    ):
        page.keyboard.type(keys)
        assert get_card_codes(page, "#hand .selected") == expected_cards


def test_arrow_keys_work_without_shortcuts(new_page, server):
    page = new_page()
    set_preferences(page, shortcuts=False)
    seed_game(server, [page], positions.DEALT)
    for key in ("8", "ArrowRight", "Space", "ArrowRight", "Space", "Enter"):
        page.keyboard.press(key)
    assert get_card_codes(page, "#hand .card") == ["6D", "7H", "7S", "8C"]
    expect(page.locator("#main-button")).to_be_focused()


def test_hint_selects_cards_and_ranks_all_discards(new_page, server):
    page = new_page()
    seed_game(server, [page], positions.DEALT, **COMPUTER)
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="All 15 choices").click()
    assert get_card_codes(page, "#hand .selected") == ["2S", "3C"]
    expect(page.locator("#note")).to_contain_text("12 points")
    expect(page.locator("#hint-table th[scope=col]")).to_have_text(
        ["Lay away", "Hand", "Crib", "Play", "Win"]
    )
    expect(page.locator("#hint-table tbody tr")).to_have_count(15)

    page.get_by_role("button", name="six of diamonds eight of clubs").click()

    assert get_card_codes(page, "#hand .selected") == ["6D", "8C"]


def test_coach_intercepts_only_costly_discard(new_page, server):
    page = new_page()
    set_preferences(page, coach=True)
    for keys, is_costly in (("78", True), ("23", False)):
        game = seed_game(server, [page], positions.DEALT, **COMPUTER)
        page.keyboard.type(keys + "\n")
        if is_costly:
            expect(page.locator("#note")).to_contain_text("Coach:")
            assert len(request_json(page, f"/api/games/{game}")["hand"]) == 6
            page.get_by_role("button", name="Show me").click()
            assert get_card_codes(page, "#hand .selected") == ["2S", "3C"]
            page.keyboard.type(keys)
            page.get_by_role("button", name="Lay away anyway").click()
        page.wait_for_selector("#starter [data-card]")
        assert not {card[0] for card in get_card_codes(page, "#hand .card")} & (set(keys) - {"7"})


def test_guide_shows_each_lesson_once_per_game(new_page, server):
    page = new_page(SMALL_PHONE)
    game = start_game(page, server, query="?guided")
    player, lessons = GamePage(page), []
    expect(page.locator("#note")).to_contain_text("The first to 121 points wins")
    assert page.url.endswith(game["id"])
    page.reload()
    expect(page.locator("#note")).to_contain_text("Welcome.")

    while "That is a whole hand." not in lessons:
        player.play_step()
        page.wait_for_selector("#table:not([data-state=waiting])")
        title = page.locator("#note:not([hidden]) b").all_text_contents()
        lessons += title if title != lessons[-1:] else []
        assert find_layout_errors(page) == [], title
        assert page.locator("#note-text").evaluate("(note) => note.scrollHeight <= note.clientHeight"), title

    assert {"The dealer", "The starter", "The play.", "The show.", "The crib"} <= set(lessons)
    assert lessons.index("The show.") < lessons.index("The dealer counts last,")
    assert all(lessons.count(title) == 1 for title in lessons if title != "The play.")
    start_game(page, server)
    page.wait_for_selector("#history-list .game-settings", state="attached")
    expect(page.locator("#note")).to_be_hidden()


def test_preferences_apply_at_once_and_persist(new_page, server):
    page = new_page()
    page.add_init_script(
        "speechSynthesis.speak = ({ text }) => text && (window.spokenTexts ??= []).push(text)"
    )
    seed_game(server, [page], positions.RUN)
    diamond = page.locator("#pile [data-card='6D'] .rank")
    page.get_by_role("button", name="Menu").click()
    for name in ("Four-colour suits", "One-tap play", "Speak the count", "Sounds"):
        page.get_by_role("switch", name=name).check()
    expect(diamond).to_have_css("stroke", "rgb(17, 86, 196)")

    page.reload()
    page.wait_for_selector("#history-list .game-settings", state="attached")
    expect(diamond).to_have_css("stroke", "rgb(17, 86, 196)")
    page.get_by_role("button", name="seven of spades").click()
    expect(page.locator("#call")).to_contain_text("+4")
    assert page.evaluate("spokenTexts") == ["twenty-two, and a run is four"]


def test_archive_leaves_no_result_and_resign_needs_confirmation(new_page, server):
    page = new_page()
    game = seed_game(server, [page], positions.RUN, **COMPUTER)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Put this game away").click()
    page.wait_for_url(f"{server.url}/")
    assert game not in [listed["id"] for listed in request_json(page, "/api/games")]

    page.get_by_role("link", name="Open it again").click()
    page.wait_for_selector("#history-list .game-settings", state="attached")
    for name in ("Menu", "Resign", "Keep playing", "Menu", "Resign"):
        page.get_by_role("button", name=name).click()
    assert request_json(page, f"/api/games/{game}")["winner"] is None
    page.locator("#resign-confirm").click()
    expect(page.locator("#result-summary")).to_contain_text(re.compile("Easy wins.*You resign"))


def test_slow_load_shows_message_and_queues_menu_tap(new_page, server):
    page, pending_routes = new_page(allow_request_errors=True), []
    page.route("**/views/play-area.js", lambda route: route.abort())
    page.route("**/deferred.css", lambda route: pending_routes.append(route))
    start_game(page, server)
    expect(page.get_by_text("Setting out the table")).to_be_visible()
    page.unroute("**/views/play-area.js")
    page.get_by_role("link", name="Load it again").click()

    page.get_by_role("button", name="Menu").click()
    expect(page.locator("#loading")).to_be_hidden()
    wait_for_page(page, lambda: pending_routes)[0].continue_()

    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()


def test_first_load_is_within_100_000_bytes_from_one_host(new_page, server):
    page, requests = new_page(), []
    page.goto(f"{server.url}/healthz")
    game = request_json(page, "/api/games", {})["id"]
    page.on("request", lambda request: requests.append(request))

    open_game_page(page, server, game, "?guided")

    # Every module but the lessons has its own script tag, so none waits for its importer, even in Safari 16.
    script_urls = page.evaluate("[...document.scripts].map((script) => script.src)")
    late_urls = [
        request.url for request in requests if request.url.endswith(".js") and request.url not in script_urls
    ]
    assert [url.rpartition("/")[2] for url in late_urls] == ["lessons.js"]
    assert all(request.url.startswith(server.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert 20_000 < sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) <= 100_000
