"""`fifteentwo serve`."""

import errno
import os
import signal
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from ipaddress import ip_network
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from fifteentwo.cli.output import EXIT_INVALID_INPUT, print_error, print_lines
from fifteentwo.cli.storage import DatabaseUrl, DataDirectory, resolve_database_url

if TYPE_CHECKING:
    from fifteentwo.web.address import ServerAddress


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            envvar="FIFTEENTWO_HOST", metavar="H", help="Listen on this address, not only on this computer."
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(envvar="FIFTEENTWO_PORT", min=0, max=65535, metavar="N", help="0 picks a free one.")
    ] = 8121,
    data: DataDirectory = None,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="FIFTEENTWO_PUBLIC_URL", metavar="URL", help="The address of your proxy or tunnel."
        ),
    ] = None,
    proxy: Annotated[
        str,
        typer.Option(
            envvar="FIFTEENTWO_PROXY",
            metavar="ADDRESSES",
            help="Believe X-Forwarded-For and -Proto from these addresses or networks.",
        ),
    ] = "",
    lan: Annotated[
        bool,
        typer.Option("--lan", envvar="FIFTEENTWO_LAN", help="Serve your home network, and show its address."),
    ] = False,
    open_browser: Annotated[
        bool, typer.Option("--open", envvar="FIFTEENTWO_OPEN", help="Open the game in your browser.")
    ] = False,
    log_requests: Annotated[
        bool,
        typer.Option("--log-requests", envvar="FIFTEENTWO_LOG_REQUESTS", help="Log a line for each request."),
    ] = False,
) -> None:
    """Serve the game to browsers, until Ctrl+C."""
    from fifteentwo.web.address import ServerAddress, parse_origin

    try:
        public_origin = parse_origin(public_url) if public_url else None
    except ValueError as error:
        raise typer.BadParameter(f"{error}.", param_hint="--public-url") from None
    try:
        proxies = [str(ip_network(network, strict=False)) for network in proxy.replace(",", " ").split()]
    except ValueError as error:
        raise typer.BadParameter(f"{error}.", param_hint="--proxy") from None
    host = (host or "").strip().strip("[]") or ("0.0.0.0" if lan else "127.0.0.1")

    with _create_listener(host, port) as listener, resolve_database_url(data, database) as url:
        from fifteentwo.store.connect import describe_url
        from fifteentwo.store.database import Database
        from fifteentwo.web import server

        server.log_to_stderr(requests=log_requests)
        with _raise_on_sigterm(), suppress(KeyboardInterrupt), closing(Database(url)) as opened:
            address = ServerAddress(host, listener.getsockname()[1], public_origin)
            _print_addresses(address, describe_url(url), show_qr_code=lan)
            if open_browser:
                Thread(target=typer.launch, args=[address.local_origin], daemon=True).start()
            server.run_server(listener, opened, address, proxies)


@contextmanager
def _raise_on_sigterm() -> Iterator[None]:
    """Handle SIGTERM as Ctrl+C. uvicorn re-raises it, and the default action would skip `Database.close`."""
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous_handler)


def _create_listener(host: str, port: int) -> socket.socket:
    try:
        family, *_, socket_address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(socket_address, family=family, dualstack_ipv6=host == "::")
    except socket.gaierror, UnicodeError:
        print_error(f"Cannot listen on {host}: no address has that name.")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            print_error(
                f"Port {port} is in use. If Fifteen Two is not running already, choose another with --port."
            )
        else:
            print_error(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.")
    raise typer.Exit(EXIT_INVALID_INPUT)


def _print_addresses(address: ServerAddress, database_location: str, *, show_qr_code: bool) -> None:
    print_lines(f"Fifteen Two is at {address.local_origin}", bold=True)
    if address.is_local_only:
        print_lines("Only this computer can reach it. For your home network, add --lan.")
    else:
        print_lines(f"Friends can reach it at {address.get_shareable_origin()}")
    if show_qr_code:
        import segno

        segno.make_qr(address.get_shareable_origin()).terminal(compact=True, border=2)
    print_lines(f"Games are kept in {database_location}. Press Ctrl+C to stop.")
