"""An API client with its own cookie jar, and helpers that play games with it."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier
from uuid import uuid4

import httpx
from websockets import ConnectionClosed
from websockets.sync.client import connect

from tests.support.server import TIMEOUT_SECONDS, wait_until

PIN = "482916"


def generate_username():
    return f"Ann {uuid4().hex[:8]}"


def generate_ip_address():
    return "10.{}.{}.{}".format(*uuid4().bytes[:3])


def run_concurrently(*actions):
    """Call `actions` on threads that a barrier releases together, and return their results in order."""
    barrier = Barrier(len(actions))

    def run_after_barrier(action):
        barrier.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as executor:
        return list(executor.map(run_after_barrier, actions))


def receive_close_code(socket):
    """Receive from `socket` until the server closes it, and return the close code."""
    with suppress(ConnectionClosed):
        receive_view(socket, lambda view: False)
    return socket.close_code


class Client(httpx.Client):
    def __init__(self, server, **options):
        super().__init__(
            base_url=server.url, timeout=TIMEOUT_SECONDS, trust_env=False, verify=False, **options
        )

    def request_json(self, method, path, body=None, status=None):
        """Send `body` and return the response's JSON, asserting `status`, or any 2xx if that is None."""
        response = self.request(method, path, json=body)
        assert response.status_code == status if status else response.is_success, response.text
        return response.json() if response.content else None

    def sign_up(self, name=None, secret=PIN):
        self.name = name or generate_username()
        response_body = self.request_json(
            "POST", "/api/players", {"username": self.name, "secret": secret}, 201
        )
        self.recovery_code = response_body["recovery_code"]
        return self

    def sign_in(self, name, secret=PIN, status=200, **options):
        return self.request_json(
            "POST", "/api/session", {"username": name, "secret": secret, **options}, status
        )

    def start_game(self, *opponents, **options):
        return self.request_json("POST", "/api/games", {"opponents": opponents or ["easy"], **options}, 201)

    def join_game(self, view, name="Bo"):
        return self.request_json("POST", f"/api/invites/{view['invite']}", {"name": name})

    def create_seat_link(self, view, **options):
        """Create a seat link for `view`'s game, and return the API path that redeems it."""
        return "/api/seats/" + self.post_action(view, "seat-link", options or None)["url"].rpartition("/")[2]

    def has_access(self, view):
        status = self.get(f"/api/games/{view['id']}").status_code
        assert status in (200, 404)
        return status == 200

    def get_view(self, view):
        return self.request_json("GET", f"/api/games/{view['id']}")

    def post_action(self, view, action, body=None, status=None):
        return self.request_json("POST", f"/api/games/{view['id']}/{action}", body, status)

    def make_move(self, view, move=None):
        return self.post_action(view, "moves", move or view["legal"][0])

    def open_socket(self, view, since=None, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        url = self.base_url.copy_with(scheme="ws", path=f"/api/games/{view['id']}/live")
        if since is not None:
            url = url.copy_set_param("since", since)
        return connect(str(url), additional_headers={"Cookie": cookie}, proxy=None, max_queue=None, **options)


def receive_view(socket, predicate=lambda view: True):
    """Return the next message on `socket` that satisfies `predicate`."""
    while not predicate(view := json.loads(socket.recv(TIMEOUT_SECONDS))):
        pass
    return view


def can_move_in(phase):
    """Return a predicate that is true of a view in `phase` with a legal move."""
    return lambda view: view["phase"] == phase and view["legal"]


def play_random_moves(view, *clients, until=lambda view: False, seed=0):
    """Move for `clients` until the game ends or `until` accepts the first client's view. Return that view."""
    rng = random.Random(seed)

    def find_next_mover():
        for client in clients:
            current_view = client.get_view(view)
            if client is clients[0] and (current_view["phase"] == "over" or until(current_view)):
                return None, current_view
            if current_view["legal"]:
                return client, current_view
        return None

    while True:
        client, current_view = wait_until(find_next_mover)
        if not client:
            return current_view
        client.make_move(current_view, rng.choice(current_view["legal"]))
