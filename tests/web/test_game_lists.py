"""What the home page and the list of games put away say."""

import re

from fifteentwo.service.game_lists import PUT_AWAY_PAGE_SIZE
from tests.support.client import play_random_moves
from tests.support.database import execute_sql


def get_listed_scores(client):
    return [int(score) for score in re.findall(r"<b>(\d+)</b>", client.get("/").text)]


def get_tags(client, path="/"):
    return re.findall(r'class="tag[^>]*>([^<]*)', client.get(path).text)


def test_home_page_shows_scores_only_up_to_last_seen_event(make_proxied_client):
    guest = make_proxied_client()
    final_view = play_random_moves(guest.start_game(start=[100, 90]), guest)
    events = guest.request_json("GET", f"/api/games/{final_view['id']}?since=0")["events"]
    assert (get_listed_scores(guest), get_tags(guest)) == ([100, 90], ["Finished"])
    first_score = next(event for event in events if event["points"])
    guest.post_action(final_view, "watched", {"watched": first_score["n"]})
    assert (get_listed_scores(guest), get_tags(guest)) == (first_score["scores"], ["Finished"])
    assert not re.search("You (won|lost)", guest.get("/fair-deals").text)
    statistics = guest.request_json("GET", "/api/me/statistics?skip_unwatched=true")
    assert (statistics["results"]["games"], statistics["unwatched"]) == (0, 1)
    guest.post_action(final_view, "watched", {"watched": events[-1]["n"]})
    assert get_listed_scores(guest) == final_view["scores"]
    assert get_tags(guest)[0].startswith("You lost" if final_view["winner"] else "You won")


def test_home_page_gives_resignation_as_the_reason(two_player_game):
    ann, bo, view = two_player_game
    final_view = bo.post_action(view, "resign")
    for client in (ann, bo):
        client.post_action(final_view, "watched", {"watched": final_view["events"][-1]["n"]})
    assert (get_tags(bo), get_tags(ann)) == (["You resigned"], ["You won: they resigned"])


def test_archived_games_are_paginated_and_restorable(make_proxied_client):
    guest = make_proxied_client()
    views = [
        guest.post_action(guest.start_game(match={"games": 2}), "resign"),
        *(guest.start_game() for _ in range(PUT_AWAY_PAGE_SIZE)),
    ]
    for view in views:
        guest.post_action(view, "put-away")
    assert f"{len(views)} games put away" in guest.get("/").text
    pages = [guest.request_json("GET", f"/api/me/put-away?page={page}") for page in (1, 2)]
    assert [game["id"] for page in pages for game in page] == [view["id"] for view in reversed(views)]
    assert "?page=2" in guest.get("/put-away").text
    assert get_tags(guest, "/put-away?page=2") == ["Ready for the next game"]
    guest.request_json("DELETE", f"/api/games/{views[1]['id']}/put-away", status=204)
    assert [game["id"] for game in guest.request_json("GET", "/api/games")] == [views[1]["id"]]
    make_proxied_client().sign_up().request_json(
        "DELETE", f"/api/games/{views[1]['id']}/put-away", status=404
    )


def test_match_between_games_stays_listed_behind_many_finished_games(make_proxied_client):
    guest = make_proxied_client()
    match = guest.post_action(guest.start_game(match={"games": 2}), "resign")
    for _ in range(21):
        guest.post_action(guest.start_game(), "resign")
    assert [game["id"] for game in guest.request_json("GET", "/api/games")] == [match["id"]]


def test_home_page_prompts_guest_with_long_game_to_choose_pin(start_server, make_client, database_url):
    guest = make_client(start_server("--database", database_url))
    guest.start_game()
    assert "Choose a PIN" not in guest.get("/").text
    execute_sql(database_url, "UPDATE games SET created_at = created_at - 4 * 86400")
    assert "Choose a PIN" in guest.get("/").text
    assert "Choose a PIN" not in guest.sign_up().get("/").text
