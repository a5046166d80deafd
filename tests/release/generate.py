"""Write a database, a backup, records and a manifest, using only a checkout's own server and commands.

Usage: python -m tests.release.generate CHECKOUT OUTPUT_DIRECTORY
"""

import argparse
import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.client import Client, can_move_in, play_random_moves
from tests.support.server import Server, run_fifteentwo, wait_until

# Label: (username, secret, other spellings that sign in to the same account).
ACCOUNTS = {
    "ann": ("Ann", "482916", ["ANN", " ann "]),
    "bo": ("Bo", "a crib of twelve", ["bo"]),
    "cy": ("Cy", "730518", []),
    "ann_cyrillic": ("\u0410nn", "591073", ["\u0430nn"]),
    # These two have the same PIN, so only the username can select the account.
    "jo_emoji_heart": ("Jo\u2764\ufe0f", "604827", ["jo\u2764\ufe0f"]),
    "jo_text_heart": ("Jo\u2764", "604827", ["jo\u2764"]),
    "you": ("You", "815394", ["you"]),
    "hard": ("Hard", "926405", ["hard"]),
    "hangul_filler": ("\u3164", "370958", []),
    "strasse": ("Stra\u00dfe", "148269", ["STRASSE"]),
    "oneil": ("O\u2019Neil", "259731", ["o'neil"]),
}
# Label: (opponents, options). Each variant gets one running game and one finished game.
COMPUTER_VARIANTS = {
    "easy": (["easy"], {}),
    "normal": (["normal"], {"hints": False}),
    "hard": (["hard"], {}),
    "three_players": (["normal", "hard"], {}),
    "four_players": (["easy", "hard", "normal"], {}),
    "muggins": (["normal"], {"muggins": True, "target": 61}),
    "to_61": (["hard"], {"target": 61}),
    "head_start": (["normal"], {"start": [30, 0]}),
}


def is_late_in(phase):
    """Return a predicate: a move is due in `phase`, and some side has a third of the target score."""
    return lambda view: can_move_in(phase)(view) and 3 * max(view["scores"]) >= view["options"]["target"]


def get_link_key(response):
    return response["url"].rpartition("/")[2]


class FixtureBuilder:
    """Creates players and games on `server`, and records their credentials and ids by label."""

    def __init__(self, server):
        self.server = server
        self.clients, self.accounts, self.games = {}, {}, {}
        self.seat_links, self.revoked_seat_links, self.shares, self.invitations = {}, {}, {}, {}

    def add_client(self, label):
        # One address for each client, so that no rate limit is reached.
        headers = {"X-Forwarded-For": f"10.0.0.{len(self.clients) + 1}"}
        self.clients[label] = Client(self.server, headers=headers)
        return self.clients[label]

    def sign_up(self, label, username, secret, spellings=()):
        client = (self.clients.get(label) or self.add_client(label)).sign_up(username, secret)
        self.accounts[label] = {
            "username": username,
            "spellings": spellings,
            "secret": secret,
            "recovery_code": client.recovery_code,
        }

    def add_game(self, label, view):
        self.games[label] = view
        return view

    def start_friend_game(self, label, host, *joiners, computers=(), **options):
        """Start a game. Each of `joiners` is a client label, which also gives a guest's name."""
        game = self.add_game(label, host.start_game(*["friend"] * len(joiners), *computers, **options))
        for joiner in joiners:
            self.clients[joiner].join_game(game, joiner.removeprefix("guest_").title())
        return game

    def create_accounts(self):
        """Give each account a game of its own, which tells it apart from accounts with similar names."""
        for label, account in ACCOUNTS.items():
            self.sign_up(label, *account)
            client = self.clients[label]
            game = self.add_game(
                f"{label}_resigned", client.start_game("hard" if label == "hard" else "easy")
            )
            play_random_moves(game, client, until=can_move_in("play"))
            client.post_action(game, "resign")
        self.add_client("ann_second_device").sign_in(*ACCOUNTS["ann"][:2])
        with closing(Client(self.server)) as client:
            client.sign_in("Cy", "000111", status=401)
        game = self.start_friend_game(
            "similar_names_running", self.clients["jo_emoji_heart"], "jo_text_heart"
        )
        play_random_moves(
            game, self.clients["jo_emoji_heart"], self.clients["jo_text_heart"], until=is_late_in("play")
        )

    def create_computer_games(self):
        ann = self.clients["ann"]
        phases = {"easy": "cut", "hard": "discard", "three_players": "discard", "muggins": "claim"}
        for label, (opponents, options) in COMPUTER_VARIANTS.items():
            game = self.add_game(f"{label}_finished", ann.start_game(*opponents, **options))
            ann.make_move(game, game["legal"][0] | {"at": 7, "salt": "sel marin é"})
            play_random_moves(game, ann)
            game = self.add_game(f"{label}_running", ann.start_game(*opponents, **options))
            play_random_moves(game, ann, until=is_late_in(phases.get(label, "play")))
        self.shares["to_61_finished"] = get_link_key(ann.post_action(self.games["to_61_finished"], "share"))
        self.add_game("opening_running", ann.start_game("easy", target=61))

        game = self.add_game("put_away_running", ann.start_game("easy", target=61))
        play_random_moves(game, ann, until=can_move_in("play"))
        ann.post_action(game, "put-away")

        game = self.add_game(
            "match_finished", ann.start_game("easy", target=61, match={"games": 3, "skunks": True})
        )
        play_random_moves(game, ann)
        play_random_moves(
            self.add_game("match_running", ann.post_action(game, "rematch")), ann, until=can_move_in("play")
        )

        guest = self.add_client("guest_unnamed")
        play_random_moves(self.add_game("guest_finished", guest.start_game("easy", target=61)), guest)
        play_random_moves(
            self.add_game("guest_running", guest.start_game("normal", target=61)),
            guest,
            until=can_move_in("play"),
        )

    def create_friend_games(self):
        ann, bo, cy = (self.clients[label] for label in ("ann", "bo", "cy"))
        guest = self.add_client("guest_di")

        game = self.start_friend_game("friends_finished", ann, "bo")
        ann.post_action(game, "talk", {"text": "Good luck!"})
        final_view = play_random_moves(game, ann, bo)
        ann.post_action(game, "watched", {"watched": final_view["events"][-1]["n"]})

        game = self.start_friend_game("friends_running", ann, "bo")
        ann.post_action(game, "talk", {"text": 'Fifteen two, <b>&amp;</b> "a pair" 🃏'})
        bo.post_action(game, "talk", {"text": "שלום, Straße"})
        view = play_random_moves(game, ann, bo, until=is_late_in("discard"))
        ann.post_action(game, "hint")
        ann.post_action(game, "watched", {"watched": view["events"][-1]["n"]})
        bo.make_move(bo.get_view(game))

        game = self.start_friend_game("rematch_offered", bo, "cy", target=61, match={"games": 2})
        play_random_moves(game, bo, cy)
        bo.post_action(game, "rematch")

        game = self.start_friend_game("friends_resigned", cy, "bo")
        play_random_moves(game, cy, bo, until=is_late_in("play"))
        bo.post_action(game, "resign")

        game = self.start_friend_game("four_friends_running", ann, "bo", "cy", "guest_di", target=61)
        play_random_moves(game, ann, bo, cy, guest, until=is_late_in("play"))

        game = self.add_game(
            "swapped_seats_running", bo.start_game("friend", "friend", muggins=True, target=61)
        )
        cy.join_game(game)
        bo.post_action(game, "seats", {"swap": [0, 1]})
        bo.post_action(game, "seats", {"seat": 2, "level": "easy"})
        play_random_moves(game, bo, cy, until=can_move_in("claim"))

        for label in ("takeover_running", "takeover_finished"):
            game = self.start_friend_game(label, bo, "cy", "guest_di", target=61)
            play_random_moves(game, bo, cy, guest, until=can_move_in("play"))
            cy.post_action(game, "resign")
        play_random_moves(self.games["takeover_finished"], bo, guest)

    def create_invitations(self):
        ann = self.clients["ann"]
        for label, opponent_count in (("invitation_open", 1), ("invitation_cancelled", 1), ("half_full", 2)):
            game = self.add_game(label, ann.start_game(*["friend"] * opponent_count, target=61))
            self.invitations[label] = game["invite"]
        self.invitations["friends_running"] = self.games["friends_running"]["invite"]
        ann.request_json("DELETE", f"/api/games/{self.games['invitation_cancelled']['id']}/invite")
        self.clients["guest_di"].join_game(self.games["half_full"], "Di")

    def create_deleted_player(self):
        bo, deleted = self.clients["bo"], self.add_client("deleted").sign_up("Gone", "861432")
        play_random_moves(
            self.start_friend_game("opponent_deleted_finished", bo, "deleted", target=61), bo, deleted
        )
        play_random_moves(
            self.start_friend_game("opponent_deleted_resigned", bo, "deleted"),
            bo,
            deleted,
            until=can_move_in("play"),
        )
        deleted.request_json("DELETE", "/api/me", {"secret": "861432"})
        self.clients.pop("deleted").close()

    def create_followed_link(self, game_label, guest_label, follower):
        """Start a game of Bo against a new guest, whose seat link `follower` follows. Return its key."""
        bo, guest = self.clients["bo"], self.add_client(guest_label)
        game = self.start_friend_game(game_label, bo, guest_label, target=61)
        play_random_moves(game, bo, guest, until=can_move_in("play"))
        key = get_link_key(guest.post_action(game, "seat-link"))
        follower.request_json("POST", f"/api/seats/{key}")
        return key

    def create_seat_links(self):
        bo, follower = self.clients["bo"], self.add_client("guest_eve_second_browser")
        key = self.create_followed_link("linked_finished", "guest_eve", follower)
        game = self.games["linked_finished"]
        play_random_moves(game, bo, follower)
        bo.post_action(game, "rematch")
        rematch = self.add_game(
            "linked_rematch_running", self.clients["guest_eve"].post_action(game, "rematch")
        )
        play_random_moves(rematch, bo, follower, until=can_move_in("play"))
        self.seat_links["guest_eve"] = {"key": key, "game": "linked_rematch_running", "seat": 1}

        key = self.create_followed_link("linked_by_account_running", "guest_fay", self.clients["cy"])
        self.seat_links["guest_fay"] = {"key": key, "game": "linked_by_account_running", "seat": 1}

        follower = self.add_client("guest_gus_follower")
        key = self.create_followed_link("linked_before_sign_up_running", "gus", follower)
        self.sign_up("gus", "Gus", "703692")
        self.revoked_seat_links["gus"] = key

    def store_summaries(self):
        for client in self.clients.values():
            wait_until(lambda client=client: client.request_json("GET", "/api/me/statistics")["pending"] == 0)

    def build_manifest(self):
        """Describe every game, and which of them each client can reach, as the server reports it."""
        labels = {view["id"]: label for label, view in self.games.items()}
        clients, games = {}, {}
        for client_label, client in self.clients.items():
            seats = {}
            for game_id, label in labels.items():
                response = client.get(f"/api/games/{game_id}")
                if response.status_code != 404:
                    view = response.raise_for_status().json()
                    assert label.endswith("_running") == bool(view["waiting"]), (label, view["phase"])
                    seats[label] = {"seat": view["seat"], "hand": " ".join(view["hand"])}
                    games[label] = {key: view[key] for key in ("id", "phase", "scores", "winner", "deals")}
            clients[client_label] = {
                "cookies": dict(client.cookies),
                "games": seats,
                "listed_games": [labels[entry["id"]] for entry in client.request_json("GET", "/api/games")],
                "record_count": len(client.request_json("GET", "/api/me/games")),
            }
        return {
            "created_at": time.time(),
            "accounts": self.accounts,
            "clients": clients,
            "games": {label: games[label] for label in self.games},
            "seat_links": self.seat_links,
            "revoked_seat_links": self.revoked_seat_links,
            "shares": self.shares,
            "invitations": self.invitations,
        }


def populate_server(server):
    """Create all the fixture's data on `server`, and return the manifest."""
    builder = FixtureBuilder(server)
    builder.create_accounts()
    builder.create_computer_games()
    builder.create_friend_games()
    builder.create_invitations()
    builder.create_deleted_player()
    builder.create_seat_links()
    builder.store_summaries()
    return builder.build_manifest()


def download_records(server, manifest, output_directory):
    """Save one game's record, and the list of all Ann's records, byte for byte as `server` sends them."""
    record_path = f"/api/games/{manifest['games']['to_61_finished']['id']}/record"
    with closing(Client(server, cookies=manifest["clients"]["ann"]["cookies"])) as client:
        for filename, path in (("record.json", record_path), ("records.json", "/api/me/games")):
            (output_directory / filename).write_bytes(client.get(path).raise_for_status().content)


def write_fixtures(checkout, output_directory):
    """Run the code in `checkout`, and write its data to `output_directory`, which must not exist."""
    commit = subprocess.check_output(["git", "-C", checkout, "rev-parse", "HEAD"], text=True).strip()
    os.environ["PYTHONPATH"] = str((checkout / "src").resolve(strict=True))
    output_directory.mkdir()
    shutil.copyfile(checkout / "docs/library.md", output_directory / "library.txt")
    with TemporaryDirectory() as data_directory:
        server = Server(Path(data_directory), "--proxy=127.0.0.1").start()
        try:
            manifest = {"commit": commit} | populate_server(server)
            download_records(server, manifest, output_directory)
        finally:
            server.stop()
        assert "Traceback" not in server.log, server.log
        run_fifteentwo(
            "backup", output_directory / "backup.sqlite3", "--data", data_directory
        ).check_returncode()
        database_path = Path(data_directory, "fifteentwo.sqlite3")
        with closing(sqlite3.connect(database_path)) as connection:
            is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            assert not is_busy, f"wal_checkpoint was blocked on {database_path}"
        shutil.copyfile(database_path, output_directory / "database.sqlite3")
    (output_directory / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("output_directory", type=Path)
    write_fixtures(**vars(parser.parse_args()))
