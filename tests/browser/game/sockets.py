"""Interception of the game page's WebSocket."""

import json
import re

from tests.support.server import wait_until

LIVE_URL = re.compile(r"/live(\?|$)")


def wait_for_page(page, predicate):
    """Return the first truthy result of `predicate`, running the route handlers of `page` between calls."""
    return wait_until(lambda: page.evaluate("null") or predicate())


def block_socket(page):
    """Close every socket that `page` opens, so that it polls for views and posts its moves."""
    page.route_web_socket(LIVE_URL, lambda socket: socket.close())


class SocketProxy:
    """Relays the sockets that `page` opens after its next navigation, and records the messages that it sends.

    If `on_move` is given, a message with a move is passed to it and is not forwarded.
    """

    def __init__(self, page, on_move=None):
        self.page = page
        self.page_socket = None
        self.messages = []
        self.is_dropping_replies = False
        self.on_move = on_move
        self._server_socket = None
        self._received_messages = []
        page.route_web_socket(LIVE_URL, self._connect)

    @property
    def moves(self):
        return [message for message in self.messages if "move" in message]

    def wait_until_connected(self):
        wait_for_page(self.page, lambda: self._received_messages)
        # The view has been relayed. This round trip follows its delivery.
        self.page.evaluate("null")

    def wait_for_reply(self, message):
        """Return the server's reply to the move in `message`."""

        def find_replies():
            return [reply for reply in self._received_messages if reply.get("reply_to") == message["id"]]

        return wait_for_page(self.page, find_replies)[0]

    def forward_message(self, message):
        self._server_socket.send(json.dumps(message))

    def send_error(self, message, status, detail):
        """Reply to the move in `message` with an error, as the server would."""
        self.page_socket.send(json.dumps({"reply_to": message["id"], "status": status, "detail": detail}))

    def _connect(self, page_socket):
        self.page_socket, self._server_socket = page_socket, page_socket.connect_to_server()
        page_socket.on_message(self._handle_page_message)
        self._server_socket.on_message(self._handle_server_message)

    def _handle_page_message(self, text):
        message = json.loads(text)
        self.messages.append(message)
        if "move" in message and self.on_move:
            self.on_move(message)
        else:
            self.forward_message(message)

    def _handle_server_message(self, text):
        if not self.is_dropping_replies:
            self.page_socket.send(text)
            self._received_messages.append(json.loads(text))
