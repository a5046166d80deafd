"""The database and the backup that release 0.1.0 wrote, opened by the current code through the HTTP API."""

from functools import cache
from itertools import permutations

import pytest

from tests.release.fixtures import MANIFEST, copy_fixture, get_game_path, load_into_postgresql, run_server
from tests.support.server import run_fifteentwo, wait_until

ACCOUNTS, CLIENTS, GAMES = MANIFEST["accounts"], MANIFEST["clients"], MANIFEST["games"]
RUNNING_GAMES = [label for label in GAMES if label.endswith("_running")]
NEW_SECRET = "one for his nobs"


def serve_release_data(request, source, dialect):
    """Serve `source` ("database" or "backup") from a new `dialect` database. Yield a client factory."""
    directory = request.getfixturevalue("tmp_path_factory").mktemp("release")
    sqlite_path = copy_fixture(f"{source}.sqlite3", directory / f"{source}.sqlite3")
    url = f"sqlite:///{directory / 'database.sqlite3'}"
    if dialect == "postgresql":
        url = request.getfixturevalue("postgres").create_database()
    if source == "backup":
        result = run_fifteentwo("restore", sqlite_path, "--database", url)
        assert result.stdout.startswith(f"Restored {len(GAMES)} games"), result.stderr
    elif dialect == "postgresql":
        load_into_postgresql(sqlite_path, url)
    with run_server(directory, "--database", url) as (_, create_client):
        yield create_client


@pytest.fixture(
    scope="module",
    params=["database-sqlite", "database-postgresql", "backup-sqlite", "backup-postgresql"],
)
def create_reader(request):
    """A client factory for tests that change no game and end no session."""
    yield from serve_release_data(request, *request.param.split("-"))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def create_writer(request):
    """A client factory for tests that change data. No two of them change the same game."""
    yield from serve_release_data(request, "database", request.param)


@pytest.fixture(scope="module")
def get_player(create_writer):
    """Return a function from a client label to its client. An account is first recovered with its code.

    Recovery ends the account's other sessions and uses up the code, so it happens once for each server.
    """

    @cache
    def get_client(label):
        if label not in ACCOUNTS:
            return create_writer(label)
        account, client = ACCOUNTS[label], create_writer()
        body = {"username": account["username"], "code": account["recovery_code"], "secret": NEW_SECRET}
        assert client.request_json("POST", "/api/recovery", body)["username"] == account["username"]
        return client

    return get_client


def assert_games_unchanged(client, label):
    """Assert that `client` has exactly the games that the client `label` had in 0.1.0."""
    expected = CLIENTS[label]
    for game_label, seat in expected["games"].items():
        view = client.request_json("GET", get_game_path(game_label))
        assert {"seat": view["seat"], "hand": " ".join(view["hand"])} == seat, game_label
        assert {key: view[key] for key in GAMES[game_label]} == GAMES[game_label], game_label
    listed_ids = [entry["id"] for entry in client.request_json("GET", "/api/games")]
    assert listed_ids == [GAMES[game_label]["id"] for game_label in expected["listed_games"]]
    assert len(client.request_json("GET", "/api/me/games")) == expected["record_count"]


def assert_account_identity(client, label):
    """Assert that `client` reaches the first game of the account `label`, which no other account has."""
    game_label, seat = next(iter(CLIENTS[label]["games"].items()))
    assert client.request_json("GET", get_game_path(game_label))["seat"] == seat["seat"]


def play_to_end(game_path, clients):
    """Make the first legal moves of `clients`, a dict by seat, to the game's end. Return the last view."""

    def make_due_moves():
        """Return the last view once the game is over, or None while it waits for the computer."""
        view = next(iter(clients.values())).request_json("GET", game_path)
        while due_seats := clients.keys() & view["waiting"]:
            seat = min(due_seats)
            view = clients[seat].make_move(view if view["seat"] == seat else clients[seat].get_view(view))
        return view if view["phase"] == "over" else None

    return wait_until(make_due_moves)


@pytest.mark.parametrize("label", CLIENTS)
def test_stored_session_reaches_its_games(create_reader, label):
    assert_games_unchanged(create_reader(label), label)


@pytest.mark.parametrize("label", ACCOUNTS)
def test_sign_in_selects_the_right_account(create_reader, label):
    account = ACCOUNTS[label]
    for spelling in [account["username"], *account["spellings"]]:
        client = create_reader()
        assert client.sign_in(spelling, account["secret"])["username"] == account["username"]
        assert_account_identity(client, label)


def test_sign_in_rejects_the_secret_of_a_similar_username(create_reader):
    create_reader().sign_in(ACCOUNTS["ann_cyrillic"]["username"], ACCOUNTS["ann"]["secret"], status=401)


@pytest.mark.parametrize("labels", [("ann", "ann_cyrillic"), ("jo_emoji_heart", "jo_text_heart")])
def test_accounts_with_similar_usernames_stay_separate(create_reader, labels):
    for label, other_label in permutations(labels):
        create_reader(label).request_json("GET", get_game_path(f"{other_label}_resigned"), status=404)


def test_share_link_serves_the_record_without_a_session(create_reader):
    for label, key in MANIFEST["shares"].items():
        expected = create_reader("ann").request_json("GET", f"{get_game_path(label)}/record")
        assert create_reader().request_json("GET", f"/api/shared/{key}/record") == expected


def test_invitation_keeps_its_status(create_reader):
    client = create_reader()
    statuses = {
        label: client.get(f"/api/invites/{code}").status_code
        for label, code in MANIFEST["invitations"].items()
    }
    assert statuses == {
        "invitation_open": 200,
        "half_full": 200,
        "invitation_cancelled": 410,
        "friends_running": 410,
    }


def test_seat_link_revoked_by_sign_up_returns_404(create_reader):
    create_reader().request_json("POST", f"/api/seats/{MANIFEST['revoked_seat_links']['gus']}", status=404)


@pytest.mark.parametrize(
    ("game_label", "owner_label", "grantee_label"),
    [
        ("linked_finished", "guest_eve", "guest_eve_second_browser"),
        ("linked_rematch_running", "guest_eve", "guest_eve_second_browser"),
        ("linked_by_account_running", "guest_fay", "cy"),
        ("linked_before_sign_up_running", "gus", "guest_gus_follower"),
    ],
)
def test_seat_belongs_to_whoever_took_it(create_reader, game_label, owner_label, grantee_label):
    path = f"{get_game_path(game_label)}/access"
    assert [
        create_reader(label).request_json("GET", path)["owner"] for label in (owner_label, grantee_label)
    ] == [
        True,
        False,
    ]


def test_statistics_use_the_stored_summaries(create_reader):
    statistics = create_reader("bo").request_json("GET", "/api/me/statistics")
    finished_ids = {GAMES[label]["id"] for label in CLIENTS["bo"]["games"] if GAMES[label]["phase"] == "over"}
    assert statistics["pending"] == 0
    assert {entry["game"] for entry in statistics["recent"]} == finished_ids


@pytest.mark.parametrize("label", MANIFEST["seat_links"])
def test_seat_link_opens_the_latest_game(create_writer, label):
    link = MANIFEST["seat_links"][label]
    view = create_writer().request_json("POST", f"/api/seats/{link['key']}")
    assert (view["id"], view["seat"]) == (GAMES[link["game"]]["id"], link["seat"])


@pytest.mark.parametrize("label", ACCOUNTS)
def test_recovery_code_recovers_the_right_account(create_writer, get_player, label):
    assert_account_identity(get_player(label), label)
    client = create_writer()
    client.sign_in(ACCOUNTS[label]["username"], NEW_SECRET)
    assert_account_identity(client, label)


@pytest.mark.parametrize(("label", "seat"), [("invitation_open", 1), ("half_full", 2)])
def test_open_invitation_starts_its_game(create_writer, label, seat):
    view = create_writer().request_json(
        "POST", f"/api/invites/{MANIFEST['invitations'][label]}", {"name": "Hal"}
    )
    assert (view["id"], view["seat"], view["phase"]) == (GAMES[label]["id"], seat, "opening")


def test_pending_rematch_offer_can_be_accepted(get_player):
    previous = GAMES["rematch_offered"]
    view = get_player("cy").post_action(previous, "rematch")
    assert view["id"] != previous["id"]
    assert view["match"]["before"] == [int(side == previous["winner"]) for side in range(2)]


@pytest.mark.parametrize("label", RUNNING_GAMES)
def test_running_game_plays_to_its_end(get_player, label):
    # Where several clients hold one seat, the last one plays it: that is the follower of a seat link.
    holders = {
        client["games"][label]["seat"]: client_label
        for client_label, client in CLIENTS.items()
        if label in client["games"] and client_label != "ann_second_device"
    }
    clients = {seat: get_player(client_label) for seat, client_label in holders.items()}
    view = play_to_end(get_game_path(label), clients)
    assert view["scores"][view["winner"]] == view["options"]["target"]
    assert view["deals"]["fingerprint"] == GAMES[label]["deals"]["fingerprint"]
