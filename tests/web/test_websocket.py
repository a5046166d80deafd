import json
import socket as socket_module
from contextlib import ExitStack, suppress

import psutil
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets import ConnectionClosed

from fifteentwo import config
from tests.support.client import play_random_moves, receive_close_code, receive_view
from tests.support.server import wait_until


def test_socket_pushes_moves_and_presence(two_player_game):
    ann, bo, view = two_player_game
    with ann.open_socket(view) as ann_socket:
        assert [seat["here"] for seat in receive_view(ann_socket)["seats"]] == [True, False]
        with bo.open_socket(view):
            receive_view(ann_socket, lambda view: view["seats"][1]["here"])
            bo.make_move(bo.get_view(view))
            assert receive_view(ann_socket, lambda message: message["version"] > view["version"])[
                "waiting"
            ] == [0]
        receive_view(ann_socket, lambda view: not view["seats"][1]["here"])


def test_socket_count_and_message_size_are_limited(server, make_client):
    guest = make_client(server)
    view = guest.start_game()
    with ExitStack() as stack:
        for _ in range(config.MAX_SOCKETS_PER_PLAYER):
            receive_view(last_socket := stack.enter_context(guest.open_socket(view)))
        assert receive_close_code(stack.enter_context(guest.open_socket(view))) == 4429
        last_socket.send(" " * config.MAX_SOCKET_MESSAGE_BYTES + "{}")
        assert receive_close_code(last_socket) == 1009


def test_socket_that_stops_reading_is_dropped(server, make_client):
    ann, bo = make_client(server).sign_up(), make_client(server)
    view = play_random_moves(bo.join_game(ann.start_game("friend")), ann, bo)
    with socket_module.socket() as raw_socket:
        raw_socket.setsockopt(socket_module.SOL_SOCKET, socket_module.SO_RCVBUF, 1024)
        raw_socket.connect(("127.0.0.1", server.port))
        raw_socket.sendall(
            f"GET /api/games/{view['id']}/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Cookie: fifteentwo_session={bo.cookies['fifteentwo_session']}\r\n\r\n".encode()
        )
        wait_until(lambda: ann.get_view(view)["seats"][1]["here"])

        def is_dropped():
            # Each connection and disconnection pushes the whole game to the other seat.
            with ann.open_socket(view) as socket:
                return not receive_view(socket)["seats"][1]["here"]

        wait_until(is_dropped)
        process = psutil.Process(server.process.pid)
        wait_until(
            lambda: all(
                connection.raddr != raw_socket.getsockname() for connection in process.net_connections()
            ),
            30,
        )


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda children: (
        st.lists(children, max_size=3)
        | st.dictionaries(st.just("watched") | st.text(max_size=3), children, max_size=3)
    ),
    max_leaves=4,
)


@settings(
    max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(st.text(max_size=40) | st.binary(max_size=40) | JSON_VALUES.map(json.dumps) | st.just("[" * 1000))
def test_socket_accepts_any_message_or_closes_with_4422(server, make_client, message):
    guest = make_client(server)
    view = guest.start_game()
    with guest.open_socket(view) as socket:
        with suppress(ConnectionClosed):
            socket.send(message)
            socket.send("{}")
            receive_view(socket, lambda view: not view)
        assert socket.close_code in (None, 4422)
    assert guest.get_view(view)["version"] == view["version"]
