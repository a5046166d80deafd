import json

import pytest

from fifteentwo.cli import main
from fifteentwo.service import rate_limits

PAGES = ("/learn", "/practice", "/practice/counting", "/practice/discard", "/practice/pegging", "/calculator")


@pytest.fixture
def anonymous_client(server, make_client):
    client = make_client(server)
    yield client
    assert not client.cookies


@pytest.mark.parametrize("path", [*PAGES, "/fair-deals"])
def test_practice_page_needs_no_session(anonymous_client, path):
    assert anonymous_client.get(path).status_code == 200


def test_counting_drill_hides_count_and_grades_calls(anonymous_client):
    hand = anonymous_client.request_json("GET", "/api/practice/counting?number=3")
    assert set(hand) == {"number", "cards", "starter", "crib"}
    count, found_indexes = anonymous_client.request_json("POST", "/api/practice/counting/3", {}), []
    assert count["missed"] == list(range(len(count["lines"]))) != []
    for line in count["lines"]:
        call = {"kind": f" {line['kind'].upper()}", "cards": [card.lower() for card in line["cards"]]}
        found_indexes = anonymous_client.request_json(
            "POST", "/api/practice/counting/3/calls", call | {"found": found_indexes}
        )["found"]
    assert anonymous_client.request_json("POST", "/api/practice/counting/3", {"found": found_indexes})[
        "right"
    ]
    assert anonymous_client.request_json("POST", "/api/practice/counting/3", {"total": count["total"]})[
        "right"
    ]


@pytest.mark.parametrize("drill", ["discard", "pegging"])
def test_choice_drill_is_reproducible_by_number_and_graded(anonymous_client, drill):
    question = anonymous_client.request_json("GET", f"/api/practice/{drill}")
    assert (
        anonymous_client.request_json("GET", f"/api/practice/{drill}?number={question['number']}") == question
    )
    path = f"/api/practice/{drill}/{question['number']}"
    best_cards = anonymous_client.request_json(
        "POST", path, {"cards": question["legal"][: question["choose"]]}
    )["best"]
    assert anonymous_client.request_json("POST", path, {"cards": best_cards})["grade"] == "best"
    assert "from your hand" in anonymous_client.request_json("POST", path, {"cards": []}, 422)["detail"]


def test_calculator_matches_cli(anonymous_client, capsys):
    def run_json_command(line):
        assert main([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    count_result = anonymous_client.request_json(
        "GET", "/api/calculator/count?cards=2h+4h+6h+9h+js&crib=true"
    )["count"]
    assert count_result["lines"] == run_json_command("count 2H 4H 6H 9H JS --crib")["lines"]
    (count,) = anonymous_client.request_json("GET", "/api/calculator/peg?cards=4+6+5")["counts"]
    assert (
        [play["points"] for play in count["plays"]] == run_json_command("peg 4C 6D 5H")["points"] == [0, 0, 5]
    )
    discard_result = anonymous_client.request_json(
        "GET", "/api/calculator/throw?cards=5H5SJD4C2D9C&dealer=true&you=98&opponent=104"
    )
    assert discard_result["hint"] == run_json_command("hint 5H 5S JD 4C 2D 9C --dealer --score 98 104")


def test_calculator_returns_suitless_cards_as_ranks(anonymous_client):
    count_result = anonymous_client.request_json("GET", "/api/calculator/count?cards=cut+10,+7-8-8h-9")
    assert count_result["cards"] == ["7", "8", "8H", "9", "T"]
    assert ["7", "8"] in [line["cards"] for line in count_result["count"]["lines"]]
    pegging_result = anonymous_client.request_json("GET", "/api/calculator/peg?cards=X+5h")
    assert (pegging_result["cards"], pegging_result["unsuited"]) == (["X", "5H"], ["X"])
    assert anonymous_client.request_json("GET", "/api/calculator/throw?cards=A234QK&dealer=true")["hint"][
        "cards"
    ] == [
        "2",
        "3",
    ]


def test_calculator_echoes_partial_hand_without_result(anonymous_client):
    assert anonymous_client.request_json("GET", "/api/calculator/count?cards=10h") == {
        "cards": ["TH"],
        "size": 5,
        "count": None,
    }
    assert anonymous_client.request_json("GET", "/api/calculator/throw?players=4") == {
        "cards": [],
        "size": 5,
        "hint": None,
    }
    assert anonymous_client.request_json("GET", "/api/calculator/peg")["counts"] == []


@pytest.mark.parametrize(
    ("path", "expected_message"),
    [
        ("calculator/count?cards=5H+5H", "5♥ is given twice"),
        ("calculator/count?cards=AH+2H+3H+4H+5H+6H", "five cards"),
        (f"calculator/peg?cards={'A' * 1001}", "at most 1000"),
        ("calculator/throw?cards=AH2H3H4H5H6H&you=121", "from 0 to 120"),
        ("calculator/throw?players=5", "two, three or four"),
        ("practice/discard?number=-1", "number"),
    ],
    ids=range(6),
)
def test_invalid_query_returns_422_with_cause(anonymous_client, path, expected_message):
    assert expected_message in anonymous_client.request_json("GET", f"/api/{path}", status=422)["detail"]


def test_engine_rate_limit_is_per_address_and_exempts_counting(make_proxied_client):
    limited_client, other_client = make_proxied_client(), make_proxied_client()
    limited_client.start_game()
    for _ in range(rate_limits.ENGINE_WORK.limit.amount // (20 * rate_limits.REVIEW_COST)):
        limited_client.get("/api/me/games")
    for path in ("/api/practice/pegging", "/api/calculator/throw?cards=AH2H3H4H5H6H"):
        assert (limited_client.get(path).status_code, other_client.get(path).status_code) == (429, 200)
    limited_client.request_json("POST", "/api/practice/discard/1", {"cards": []}, 429)
    limited_client.request_json("GET", "/api/practice/counting")


def test_deals_page_returns_409_until_game_ends(server, make_client):
    guest = make_client(server)
    view = guest.start_game()
    deals_path = f"/games/{view['id']}/deals"
    assert (guest.get(deals_path).status_code, deals_path in guest.get("/fair-deals").text) == (409, False)
    guest.post_action(view, "resign")
    assert (guest.get(deals_path).status_code, deals_path in guest.get("/fair-deals").text) == (200, True)
