"""Messages between processes: other servers on PostgreSQL, and the operator's commands on either database."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import batched
from secrets import token_hex
from threading import Event, Thread

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, delete, insert, select, text

from fifteentwo.store.connect import POSTGRES_ARGUMENTS
from fifteentwo.store.database import Database
from fifteentwo.store.errors import UnavailableError
from fifteentwo.store.messages import MESSAGE_TAGS, Message, MessagesMissed
from fifteentwo.store.raw_columns import RawBytes
from fifteentwo.store.schema import pubsub_messages

type MessageHandler = Callable[[Message], None]

SERVER_ID = token_hex(6)
"""Identifies this process, which does not receive its own messages."""

_CHANNEL = "fifteentwo"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', :payload)")
_MESSAGES_PER_PAYLOAD = 80  # PostgreSQL accepts 8,000 bytes.
_POLL_SECONDS = 0.5

logger = logging.getLogger(__name__)


def publish_messages(connection: Connection, messages: Sequence[Message]) -> None:
    """Send `messages` to the other servers, if and when this transaction commits."""
    if connection.dialect.name != "sqlite":
        for batch in batched(map(_encode_message, messages), _MESSAGES_PER_PAYLOAD, strict=False):
            connection.execute(_NOTIFY, {"payload": to_json([SERVER_ID, batch]).decode()})


def publish_as_operator(connection: Connection, message: Message) -> None:
    """As `publish_messages`, from a command, which must also reach the one server of a SQLite file."""
    publish_messages(connection, [message])
    if connection.dialect.name == "sqlite":
        connection.execute(insert(pubsub_messages), {"payload": _encode_message(message)})


async def listen_for_messages(database: Database, handler: MessageHandler) -> None:
    """Pass every message to `handler` until cancelled, keeping `database.listener_connected` up to date."""

    def deliver_message(message: Message) -> None:
        try:
            handler(message)
        except Exception as error:
            logger.warning("Ignored a message whose handler raised %s", type(error).__name__)

    # No message describes a commit that this process made but could not confirm.
    database.on_unknown_outcome = lambda: deliver_message(MessagesMissed())
    try:
        await (_listen_to_channel if database.is_shared else _poll_table)(database, deliver_message)
    finally:
        database.listener_connected.clear()
        database.on_unknown_outcome = lambda: None


async def check_listener(database: Database) -> None:
    """Raise `UnavailableError` unless `listen_for_messages` is connected or about to be."""
    try:
        async with asyncio.timeout(2 * _POLL_SECONDS):
            await database.listener_connected.wait()
    except TimeoutError:
        raise UnavailableError("the message listener is not connected") from None


async def _poll_table(database: Database, handler: MessageHandler) -> None:
    database.listener_connected.set()
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        with suppress(UnavailableError):
            if await database.read(
                lambda connection: connection.scalar(select(pubsub_messages.c.id).limit(1))
            ):
                for payload in await database.write(_pop_payloads):
                    with _skip_malformed_payload():
                        handler(_decode_message(from_json(payload)))


def _pop_payloads(connection: Connection) -> list[bytes]:
    return list(connection.scalars(delete(pubsub_messages).returning(RawBytes(pubsub_messages.c.payload))))


async def _listen_to_channel(database: Database, handler: MessageHandler) -> None:
    loop, stop = asyncio.get_running_loop(), Event()

    def handle_event(event: bool | str) -> None:
        if isinstance(event, str):
            _deliver_payload(event, handler)
        elif event:
            database.listener_connected.set()
            handler(MessagesMissed())
        else:
            database.listener_connected.clear()

    def forward_events() -> None:
        for event in _receive_events(database.url, stop):
            if not stop.is_set():
                loop.call_soon_threadsafe(handle_event, event)

    # A thread, because psycopg's own async connection does not run on Windows' event loop.
    Thread(target=forward_events, name="listener", daemon=True).start()
    try:
        await asyncio.Future()
    finally:
        stop.set()


def _receive_events(url: URL, stop: Event) -> Iterator[bool | str]:
    """Until `stop` is set, yield True on connecting to `url`, each payload, and False on disconnecting."""
    import psycopg

    _, arguments = url.get_dialect()().create_connect_args(url)
    is_error_logged = False
    while not stop.is_set():
        try:
            with psycopg.connect(**{**arguments, **POSTGRES_ARGUMENTS}, autocommit=True) as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                is_error_logged = False
                yield True
                while not stop.is_set():
                    yield from (message.payload for message in connection.notifies(timeout=_POLL_SECONDS))
        except Exception as error:
            yield False
            if not is_error_logged:
                logger.error(
                    "The listener for other servers' messages disconnected: %s", str(error).partition("\n")[0]
                )
            is_error_logged = True
            stop.wait(_POLL_SECONDS)


def _deliver_payload(payload: str, handler: MessageHandler) -> None:
    with _skip_malformed_payload():
        match from_json(payload):
            case [str(sender), list(values)]:
                if sender != SERVER_ID:
                    for value in values:
                        with _skip_malformed_payload():
                            handler(_decode_message(value))
            case _:
                raise ValueError("expected [sender, messages]")


def _encode_message(message: Message) -> list[object]:
    return [MESSAGE_TAGS[type(message)], *message]


@cache
def _get_adapters() -> dict[str, TypeAdapter[Message]]:
    return {tag: TypeAdapter(message_type) for message_type, tag in MESSAGE_TAGS.items()}


def _decode_message(value: object) -> Message:
    match value:
        case [str(tag), *fields] if tag in _get_adapters():
            return _get_adapters()[tag].validate_python(fields)
    raise ValueError("expected [tag, ...] with a known tag")


@contextmanager
def _skip_malformed_payload() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        logger.warning("Ignored a malformed message (%s)", type(error).__name__)
