"""The requests behind `golden/api_*.json`. The scenarios run in the order of `SCENARIOS`, on one server."""

import json

from tests.release.api_recorder import mask_json
from tests.release.fixtures import MANIFEST, get_game_path
from tests.release.golden_files import compute_digest
from tests.support.client import receive_close_code, receive_view

ACCOUNTS, INVITATIONS = MANIFEST["accounts"], MANIFEST["invitations"]
NEW_SECRET = "one for his nobs"


def build_credentials(label):
    return {key: ACCOUNTS[label][key] for key in ("username", "secret")}


def record_practice(api):
    """The first request also waits for the engine, so no later view has `warming` set."""
    for query in (
        "throw?cards=5H+5S+JD+4C+2D+9C&dealer=true&you=98&opponent=104",
        "throw?cards=5H+6S+JD+4C+9C&players=3&target=61",
        "throw?cards=5H",
        "count?cards=7C+8D+8H+9S+KC",
        "count?cards=2H+4H+6H+JH+QS&crib=true",
        "count?cards=five+of+hearts",
        "count?cards=5H+5H",
        "peg?cards=K+5+5+J+4C+6D+5H&ended=true",
    ):
        api.record(f"calculator {query}", None, f"GET /api/calculator/{query}")
    counting = api.record("counting", None, "GET /api/practice/counting?number=1234")
    path = "/api/practice/counting/1234"
    count = api.record("counting total", None, f"POST {path}", {"total": 8})
    api.record("counting found", None, f"POST {path}", {"found": [0]})
    call = {key: count["lines"][0][key] for key in ("kind", "cards")}
    api.record("right call", None, f"POST {path}/calls", call)
    api.record("wrong call", None, f"POST {path}/calls", {"kind": "flush", "cards": counting["cards"][:2]})
    for drill in ("discard", "pegging"):
        position = api.record(drill, None, f"GET /api/practice/{drill}?number=1234")
        choice = {"cards": position["legal"][-position["choose"] :]}
        api.record(f"{drill} grade", None, f"POST /api/practice/{drill}/1234", choice)
    api.record("number out of range", None, "GET /api/practice/counting?number=1000000")


def record_lists(api):
    for label in ("ann", "bo", "guest_unnamed", None):
        api.record(f"statistics of {label}", label, "GET /api/me/statistics")
        api.record(f"games of {label}", label, "GET /api/games")
    for label in ("guest_di", None):
        api.record(f"records of {label}", label, "GET /api/me/games")


def record_views(api):
    """Every game's whole history from its first holder's seat, and a digest from each other seat."""
    for game_label in MANIFEST["games"]:
        holders = {}
        for label, client in MANIFEST["clients"].items():
            if game_label in client["games"]:
                holders.setdefault(client["games"][game_label]["seat"], label)
        path, (first_label, *other_labels) = f"{get_game_path(game_label)}?since=0", holders.values()
        api.record(game_label, first_label, f"GET {path}", full=game_label == "muggins_finished")
        for label in other_labels:
            view = mask_json(api.get_client(label).request_json("GET", path))
            api.add_case(f"{game_label} for {label}", compute_digest(sorted(view.items())))
    api.record("default since", "ann", f"GET {get_game_path('friends_running')}", full=True)
    api.record("resignation", "cy", f"GET {get_game_path('cy_resigned')}", full=True)


def record_socket(api):
    game = MANIFEST["games"]["friends_running"]
    with api.get_client("ann").open_socket(game) as socket:
        api.add_case("first message", mask_json(receive_view(socket)))
        socket.send("{}")
        api.add_case("heartbeat response", receive_view(socket, lambda message: "id" not in message))
        socket.send(json.dumps({"watched": "all"}))
        api.add_case("close code after an invalid message", receive_close_code(socket))


def record_reviews(api):
    path, shared_path = get_game_path("to_61_finished"), f"/api/shared/{MANIFEST['shares']['to_61_finished']}"
    api.record("record", "ann", f"GET {path}/record")
    api.record("record of a takeover", "bo", f"GET {get_game_path('takeover_finished')}/record")
    review = api.record("review", "ann", f"GET {path}/review", full=True)
    api.record("review with muggins", "ann", f"GET {get_game_path('muggins_finished')}/review")
    api.record("review with three seats", "bo", f"GET {get_game_path('takeover_finished')}/review")
    api.record("review of a resignation", "cy", f"GET {get_game_path('cy_resigned')}/review")
    retry = {"decision": 0, "cards": review["decisions"][0]["legal"][:2]}
    api.record("retry", "ann", f"POST {path}/retry", retry)
    api.record("retry out of range", "ann", f"POST {path}/retry", retry | {"decision": 999})
    api.record("shared record", None, f"GET {shared_path}/record")
    api.record("shared review", None, f"GET {shared_path}/review")
    api.record("shared retry", None, f"POST {shared_path}/retry", retry)
    api.record("share again", "ann", f"POST {path}/share")
    api.record("share", "ann", f"POST {get_game_path('easy_finished')}/share")
    api.record("stop sharing", "ann", f"DELETE {path}/share")
    api.record("withdrawn share", None, f"GET {shared_path}/record")
    for resource in ("record", "review"):
        api.record(f"{resource} before the end", "ann", f"GET {get_game_path('easy_running')}/{resource}")


def record_gameplay(api):
    def get_last_legal_move(game_label):
        return api.get_client("ann").request_json("GET", get_game_path(game_label))["legal"][-1]

    def record_action(name, label, game_label, action, body=None):
        api.record(name, label, f"POST {get_game_path(game_label)}/{action}", body)

    api.record("new game as a guest", None, "POST /api/games")
    options = {"muggins": True, "hints": False, "target": 61, "start": [20, 0], "match": {"games": 2}}
    api.record("new game", "you", "POST /api/games", {"opponents": ["friend", "hard", "easy"], **options})
    for game_label in ("hard_running", "to_61_running", "four_players_running"):
        record_action(f"hint in {game_label}", "ann", game_label, "hint")
        record_action(
            f"verdict in {game_label}", "ann", game_label, "verdict", get_last_legal_move(game_label)
        )
    record_action("hints off", "ann", "normal_running", "hint")
    record_action("hint against a friend", "ann", "friends_running", "hint")
    move = get_last_legal_move("hard_running")
    record_action("illegal move", "ann", "hard_running", "moves", move | {"cards": move["cards"][:1]})
    record_action("future turn", "ann", "hard_running", "moves", move | {"turn": 999})
    record_action("past turn", "ann", "hard_running", "moves", move | {"turn": 0})
    record_action("discard", "ann", "hard_running", "moves", move)
    record_action("repeated move", "ann", "hard_running", "moves", move)
    cut = get_last_legal_move("opening_running") | {"at": 3, "salt": "pepper"}
    record_action("cut for deal", "ann", "opening_running", "moves", cut)
    for name, game_label in (
        ("cut", "easy_running"),
        ("play", "to_61_running"),
        ("claim", "muggins_running"),
    ):
        record_action(name, "ann", game_label, "moves", get_last_legal_move(game_label))
    record_action("watched", "ann", "head_start_running", "watched", {"watched": 12})
    record_action("talk", "bo", "friends_running", "talk", {"text": " Good  hand! "})
    record_action("empty talk", "bo", "friends_running", "talk", {"text": " "})
    record_action("put away", "ann", "normal_running", "put-away")
    api.record("list talk", "bo", f"GET {get_game_path('friends_running')}/talk?before=3")
    api.record("list put away", "ann", "GET /api/me/put-away")
    api.record("bring back", "ann", f"DELETE {get_game_path('normal_running')}/put-away")
    record_action("resign", "ann", "head_start_running", "resign")
    record_action("resign with a takeover", "cy", "four_friends_running", "resign")
    record_action("resign after the end", "ann", "easy_finished", "resign")
    record_action("offer a rematch", "ann", "friends_finished", "rematch")
    record_action("accept a rematch", "cy", "rematch_offered", "rematch")
    record_action("rematch before the end", "ann", "easy_running", "rematch")
    record_action("rematch with a deleted player", "bo", "opponent_deleted_finished", "rematch")


def record_invitations(api):
    for label, code in (INVITATIONS | {"unknown": "AAAAAAAA"}).items():
        api.record(f"read {label}", None, f"GET /api/invites/{code}")
    open_path, seats_path = f"/api/invites/{INVITATIONS['invitation_open']}", get_game_path("half_full")
    api.record("read as the host", "ann", f"GET {open_path}")
    api.record("join without a name", None, f"POST {open_path}")
    api.record("join", None, f"POST {open_path}", {"name": "Hal"})
    api.record("join a full game", None, f"POST {open_path}", {"name": "Ivy"})
    api.record("swap seats", "ann", f"POST {seats_path}/seats", {"swap": [1, 2]})
    api.record("reopen a seat", "ann", f"POST {seats_path}/seats", {"seat": 1, "level": "friend"})
    api.record("empty arrangement", "ann", f"POST {seats_path}/seats", {})
    api.record("cancel as a guest", "guest_di", f"DELETE {seats_path}/invite")
    api.record("cancel", "ann", f"DELETE {seats_path}/invite")
    api.record("seat link", "guest_di", f"POST {get_game_path('takeover_running')}/seat-link")
    api.record("seat link for an account", "bo", f"POST {get_game_path('takeover_running')}/seat-link")
    seat_link_path = f"/api/seats/{MANIFEST['seat_links']['guest_eve']['key']}"
    api.record("follow a seat link", None, f"POST {seat_link_path}")
    api.record("follow the opponent's seat link", "bo", f"POST {seat_link_path}")
    api.record("follow a revoked seat link", None, f"POST /api/seats/{MANIFEST['revoked_seat_links']['gus']}")
    takeover_path = get_game_path("takeover_running")
    api.record("seat access", "guest_di", f"GET {takeover_path}/access")
    api.record("revoke an unknown grant", "guest_di", f"DELETE {takeover_path}/access/0")
    api.record("revoke seat access", "guest_di", f"DELETE {takeover_path}/access")
    (grant,) = api.record("player access", "gus", "GET /api/me/access")["grants"]
    api.record("revoke a grant", "gus", f"DELETE /api/me/access/{grant['id']}")
    api.record("revoke all access", "guest_eve", "DELETE /api/me/access")


def record_players(api):
    api.record("sign up", None, "POST /api/players", {"username": "Kit", "secret": NEW_SECRET})
    api.record("username taken", None, "POST /api/players", {"username": "bo", "secret": NEW_SECRET})
    api.record("weak secret", None, "POST /api/players", {"username": "Lee", "secret": "123456"})
    api.record("sign in", None, "POST /api/session", build_credentials("oneil"))
    api.record("wrong secret", None, "POST /api/session", build_credentials("oneil") | {"secret": "999000"})
    api.record("sign out", "oneil", "DELETE /api/session")
    recovery = {"username": "STRASSE", "code": ACCOUNTS["strasse"]["recovery_code"], "secret": NEW_SECRET}
    api.record("recover", None, "POST /api/recovery", recovery)
    api.record("used recovery code", None, "POST /api/recovery", recovery)
    api.record("new recovery code", "cy", "POST /api/me/recovery-code", {"secret": ACCOUNTS["cy"]["secret"]})
    change = {"secret": ACCOUNTS["hard"]["secret"], "new_secret": NEW_SECRET}
    api.record("change secret", "hard", "POST /api/me/secret", change)
    api.record("change secret as a guest", "guest_unnamed", "POST /api/me/secret", change)
    api.record("delete with a wrong secret", "hard", "DELETE /api/me", {"secret": change["secret"]})
    api.record("delete", "hard", "DELETE /api/me", {"secret": NEW_SECRET})


def record_server(api):
    path = get_game_path("guest_running")
    api.record("health", None, "GET /healthz")
    api.record("no session", None, f"GET {path}")
    api.record("another player's game", "bo", f"GET {path}")
    api.record("invite as a guest", "guest_unnamed", "POST /api/games", {"opponents": ["friend"]})
    api.record("foreign origin", None, "POST /api/games", headers={"Origin": "https://example.com"})
    api.record("unknown route", None, "GET /api/unknown")
    api.record("unknown method", None, "PUT /api/recovery")
    api.record("unknown field", None, "POST /api/games", {"mugins": True})
    api.record("invalid field", None, "POST /api/games", {"target": 100})
    json_header = {"Content-Type": "application/json"}
    api.record("invalid JSON", None, "POST /api/games", content="{", headers=json_header)
    api.record("body too large", None, "POST /api/games", content=" " * 20_000, headers=json_header)
    for _ in range(40):
        api.get_client("guest_unnamed").request_json("POST", f"{path}/talk", {"text": "Go"})
    api.record("rate limit", "guest_unnamed", f"POST {path}/talk", {"text": "Go"})


# Those that only read the fixture come first.
SCENARIOS = {
    "api_practice": record_practice,
    "api_lists": record_lists,
    "api_views": record_views,
    "api_socket": record_socket,
    "api_reviews": record_reviews,
    "api_gameplay": record_gameplay,
    "api_invitations": record_invitations,
    "api_players": record_players,
    "api_server": record_server,
}
