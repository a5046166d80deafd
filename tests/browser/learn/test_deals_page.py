import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import INSECURE_HOST
from tests.browser.game.sockets import block_socket
from tests.browser.game_page import GamePage, set_preferences
from tests.browser.learn.helpers import check_page_once, parametrize_viewport
from tests.support.client import play_random_moves

PASSED_HEADING, FAILED_HEADING = "These deals were fair", "This record fails the check"


def add_client_cookies(page, client, url):
    cookies = [{"name": name, "value": value, "url": url} for name, value in client.cookies.items()]
    page.context.add_cookies(cookies)
    return page


def play_to_end(client, view, *friends):
    """Play `view` to the end through the API, and return the deal log that the game page would store."""
    rng = random.Random(view["id"])
    deal_log = {"fingerprint": view["deals"]["fingerprint"], "salt": rng.randbytes(16).hex(), "cuts": []}
    deal_log["cutForDeal"] = view["dealer"] is None
    while view["phase"] != "over":
        if not view["legal"]:
            view = play_random_moves(view, client, *friends, until=lambda current_view: current_view["legal"])
            continue
        move = rng.choice(view["legal"])
        if move["move"] == "cut":
            move = move | {
                "at": rng.randrange(view["pack"]),
                "salt": "" if deal_log["cuts"] else deal_log["salt"],
            }
            deal_log["cuts"].append(move["at"])
        view = client.make_move(view, move)
    return deal_log


def open_audit_page(page, url, view, deal_log):
    page.goto(f"{url}/healthz")
    page.evaluate(
        "([key, log]) => localStorage.setItem(key, log)", [f"deals:{view['id']}", json.dumps(deal_log)]
    )
    page.goto(f"{url}/games/{view['id']}/deals")
    return page.locator("#outcome")


@parametrize_viewport
def test_audit_game_and_rematch_played_in_browser_pass(server, make_client, new_page, size):
    guest = make_client(server)
    view = guest.start_game(start=[119, 119])
    page = add_client_cookies(new_page(size), guest, server.url)
    set_preferences(page, pace="fast", oneTap=True)
    page.goto(f"{server.url}/games/{view['id']}")
    player = GamePage(page)
    player.play_to_end()
    if size[0] > 1000:
        player.request_rematch()
        page.wait_for_url(lambda url: view["id"] not in url)
        player.play_to_end()
    page.get_by_role("link", name="Check the deals").first.click()
    expect(page.locator("#outcome")).to_have_text(PASSED_HEADING)
    expect(page.locator("#checks")).to_contain_text("went into the shuffle")
    page.get_by_text("Every deal, as this browser shuffled it").click()
    check_page_once(page)
    page.get_by_role("link", name="How you can tell that the deals are fair").click()
    expect(page.get_by_role("link", name="Check", exact=True).first).to_be_visible()
    check_page_once(page)


def test_audit_every_variant_passes(server, make_client, new_page):
    guest = make_client(server)
    games = [
        guest.start_game("easy", target=61, muggins=True, start=[20, 0]),
        guest.start_game("easy", "easy", target=61, start=[25, 25, 25]),
        guest.start_game("easy", "easy", "easy", start=[70, 70]),
        guest.start_game("easy", start=[100, 100], match={"games": 2}),
    ]
    page = add_client_cookies(new_page(), guest, server.url)
    for view in games:
        expect(open_audit_page(page, server.url, view, play_to_end(guest, view))).to_have_text(PASSED_HEADING)
    second_view = guest.post_action(games[-1], "rematch")
    expect(open_audit_page(page, server.url, second_view, play_to_end(guest, second_view))).to_have_text(
        PASSED_HEADING
    )


def test_audit_from_guest_seat_passes(server, make_client, new_page):
    ann, bo = make_client(server).sign_up(), make_client(server)
    view = bo.join_game(ann.start_game("easy", "friend", start=[90, 90, 90]))
    deal_log = play_to_end(bo, view, ann)
    expect(
        open_audit_page(add_client_cookies(new_page(), bo, server.url), server.url, view, deal_log)
    ).to_have_text(PASSED_HEADING)


def test_audit_tied_cut_for_deal_passes(server, make_client, new_page):
    guest = make_client(server)
    draws = []
    while len(draws) < 2:  # About one game in seven.
        view = guest.start_game("easy", "easy", "easy", start=[120, 120])
        deal_log = play_to_end(guest, view)
        draws = guest.request_json("GET", f"/api/games/{view['id']}/record")["deals"]["draws"]
    expect(
        open_audit_page(add_client_cookies(new_page(), guest, server.url), server.url, view, deal_log)
    ).to_have_text(PASSED_HEADING)


def test_audit_tampered_record_fails_and_missing_log_is_unverified(server, make_client, new_page):
    guest = make_client(server)
    view, other_view = (guest.start_game("easy", "easy", target=61) for _ in range(2))
    deal_log, _ = play_to_end(guest, view), play_to_end(guest, other_view)
    record, other_record = (
        guest.request_json("GET", f"/api/games/{game['id']}/record") for game in (view, other_view)
    )
    page = add_client_cookies(new_page(), guest, server.url)

    def replace_first_hand(**changes):
        return record | {"hands": [record["hands"][0] | changes, *record["hands"][1:]]}

    first_hand, altered_cuts = record["hands"][0], [*deal_log["cuts"][:-1], deal_log["cuts"][-1] + 1]
    for served_record, stored_log, expected_finding in [
        (replace_first_hand(dealt=first_hand["dealt"][::-1]), deal_log, "The cards differ in hand 1."),
        (replace_first_hand(starter=first_hand["crib_card"]), deal_log, "The cards differ in hand 1."),
        (replace_first_hand(crib_card=first_hand["starter"]), deal_log, "The cards differ in hand 1."),
        (record | {"dealer": (record["dealer"] + 1) % 3}, deal_log, "gives another dealer"),
        (record | {"deals": record["deals"] | {"secret": "00" * 32}}, None, "does not fit its fingerprint"),
        (
            record | {"deals": record["deals"] | {"salts": [deal_log["salt"], "x", ""]}},
            deal_log,
            "from the computer",
        ),
        (record | {"deals": record["deals"] | {"draws": []}}, deal_log, "leaves out the cut for deal"),
        (record, deal_log | {"cutForDeal": False}, "has a cut for deal"),
        (other_record, deal_log, "does not fit the fingerprint that this browser was shown"),
        (record, deal_log | {"salt": "pepper"}, "not the one that this browser sent"),
        (record, deal_log | {"cuts": altered_cuts}, "not cut where you cut it"),
    ]:
        page.route(
            "**/record",
            lambda route, _, served_record=served_record: route.fulfill(json=served_record),
            times=1,
        )
        expect(open_audit_page(page, server.url, view, stored_log)).to_have_text(FAILED_HEADING)
        expect(page.locator("#checks .failed", has_text=expected_finding)).to_be_visible()
    check_page_once(page)

    for stored_log in (None, deal_log | {"salt": None, "cuts": deal_log["cuts"][1:]}):
        expect(open_audit_page(page, server.url, view, stored_log)).to_have_text("The cards match the secret")


def cut_and_resign(page, client, view):
    """Makes the remaining moves of the cut for deal through the API, resigns, and returns the record."""
    client.post_action(
        play_random_moves(view, client, until=lambda current_view: current_view["phase"] == "discard"),
        "resign",
    )
    page.goto(page.url + "/deals")
    return client.request_json("GET", f"/api/games/{view['id']}/record")


def test_audit_lost_cut_repeated_on_another_device_does_not_fail(server, make_client, new_page):
    guest = make_client(server)
    view = guest.start_game()
    page = add_client_cookies(new_page(allow_request_errors=True), guest, server.url)
    block_socket(page)
    page.route("**/moves", lambda route: route.abort())
    page.goto(f"{server.url}/games/{view['id']}")
    with page.expect_request("**/moves") as aborted_request:
        page.get_by_role("button", name="Cut for deal").click()
    other_index = (aborted_request.value.post_data_json["at"] + 1) % view["pack"]
    guest.make_move(view, view["legal"][0] | {"at": other_index, "salt": "from another device"})

    cut_and_resign(page, guest, view)

    expect(page.locator("#outcome")).to_have_text("The cards match the secret")
    expect(page.locator("#checks .unverified", has_text="never confirmed")).to_have_count(2)
    expect(page.locator("#audit-values")).to_contain_text("(not confirmed)")


def test_audit_changed_cut_or_salt_fails_once_acknowledged(server, make_client, new_page):
    guest = make_client(server)
    view = guest.start_game()
    page = add_client_cookies(new_page(allow_request_errors=True), guest, server.url)
    block_socket(page)
    page.route("**/moves", lambda route: route.abort(), times=1)
    page.goto(f"{server.url}/games/{view['id']}")
    page.get_by_role("button", name="Cut for deal").click()
    page.wait_for_function(
        "(key) => JSON.parse(localStorage[key]).unacknowledged?.length === 0", arg=f"deals:{view['id']}"
    )
    record = cut_and_resign(page, guest, view)
    (cut, computer_cut), *later_draws = record["deals"]["draws"]

    for changes, finding in [
        ({"draws": [[(cut + 1) % 52, computer_cut], *later_draws]}, "not cut where you cut it"),
        ({"salts": ["pepper", ""]}, "not the one that this browser sent"),
    ]:
        changed = record | {"deals": record["deals"] | changes}
        page.route("**/record", lambda route, _, changed=changed: route.fulfill(json=changed))
        page.reload()
        expect(page.locator("#checks .failed", has_text=finding)).to_be_visible()


def test_audit_unacknowledged_cuts_are_optional_at_any_index(server, make_client, new_page):
    guest = make_client(server)
    view = guest.start_game()
    deal_log = play_to_end(guest, view)
    page = add_client_cookies(new_page(), guest, server.url)
    first_cut, second_cut, *rest = deal_log["cuts"]
    unused_index = min(set(range(52)) - set(deal_log["cuts"]))

    for cuts, unacknowledged, outcome in [
        (deal_log["cuts"], [0, 1], PASSED_HEADING),
        ([first_cut, unused_index, *rest], [1], "The cards match the secret"),
        ([first_cut, unused_index, *rest], [0, 2], FAILED_HEADING),
        ([first_cut, rest[-1], second_cut, *rest], [1], PASSED_HEADING),
    ]:
        changed = deal_log | {"cuts": cuts, "unacknowledged": unacknowledged}
        expect(open_audit_page(page, server.url, view, changed)).to_have_text(outcome)


@pytest.mark.parametrize(
    ("moves", "outcome"), [(0, "No cards were dealt"), (1, "The cards match the secret")]
)
def test_audit_early_resignation_outcome(server, make_client, new_page, moves, outcome):
    guest = make_client(server)
    view = guest.start_game()
    while moves and view["phase"] == "opening":
        view = guest.make_move(view)
    guest.post_action(view, "resign")
    expect(
        open_audit_page(add_client_cookies(new_page(), guest, server.url), server.url, view, None)
    ).to_have_text(outcome)


def test_audit_on_plain_http_shows_cli_instructions(start_server, make_client, new_page):
    server = start_server(f"--public-url=http://{INSECURE_HOST}:{{port}}")
    guest, url = make_client(server), f"http://{INSECURE_HOST}:{server.port}"
    view = guest.start_game(start=[119, 119])
    deal_log = play_to_end(guest, view)
    page = add_client_cookies(new_page(), guest, url)
    expect(open_audit_page(page, url, view, deal_log)).to_have_text("This page cannot do the check here")
    expect(page.get_by_text("fifteentwo replay FILE")).to_be_visible()
    expect(page.locator("#audit-values code")).to_contain_text([deal_log["fingerprint"], deal_log["salt"]])
    check_page_once(page)
