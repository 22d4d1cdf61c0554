"""Open the app."""

import argparse
import logging
import os
import socket
import subprocess
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from sentiment_core.errors import LensError
from sentiment_core.files import APP_ROOT
from sentiment_core.sharing.invitation import Invitation, join_code, network_addresses
from sentiment_core.sharing.owner import owner_link
from sentiment_core.workspace import Workspace

if TYPE_CHECKING:
    from starlette.middleware import Middleware

log = logging.getLogger(__name__)

_THIS_COMPUTER, _EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_USUAL_PORTS = range(8501, 8601)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    add("--no-browser", action="store_true", help="do not open a browser tab")
    add("--share", action="store_true", help="let people on your network in, with a join code")
    add("--address", metavar="IP", help="with --share, listen on this address only")


def run(options: argparse.Namespace) -> None:
    import streamlit as st

    if options.address and not options.share:
        raise LensError("--address goes with --share. Add that, or leave it out.")
    address = options.address or (_EVERY_ADDRESS if options.share else _THIS_COMPUTER)
    host, port = Workspace.default(), _free_port(address, options.port)
    link = owner_link(f"http://{options.address or _THIS_COMPUTER}:{port}", host)
    config = {"server.address": address, "server.port": port, "logger.hideWelcomeMessage": True}
    # Visitors come by any name or number, and the gate decides who gets in.
    config |= {"server.allowedHosts": ["*"]} if options.share else {}
    middleware = [_share(host, options.address, port)] if options.share else []

    @asynccontextmanager
    async def announce(_: Any) -> AsyncIterator[None]:
        log.info("Open Sentiment Lens with this link, and keep it to yourself:\n\n  %s\n", link)
        if invitation := Invitation.current:
            others = "".join(f"\n  or {each}" for each in invitation.addresses[1:])
            said = f"Visitors go to {invitation.addresses[0]} and type the code {invitation.code}"
            log.info("%s%s\n%s  %s\n", said, others, invitation.in_text(), invitation.link)
        log.info("Press Ctrl+C to stop it.")
        if not options.no_browser:
            threading.Timer(0.2, webbrowser.open, [link]).start()
        yield

    # Streamlit reads its other settings from the .streamlit/ beside the program that it was run as.
    sys.argv = [str(APP_ROOT / "app.py")]
    with suppress(KeyboardInterrupt):
        st.App(sys.argv[0], lifespan=announce, middleware=middleware).run(config=config)


def _share(host: Workspace, address: str | None, port: int) -> Middleware:
    from starlette.middleware import Middleware

    from sentiment_core.sharing.gate import Gate

    # Threads that spin while they wait would take the processor from other visitors.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    addresses, code = [address] if address else network_addresses(), join_code(host)
    if not addresses:
        log.info("This computer is on no network yet, so only it can join.")
    log.info("Getting the sample ready for the room…")
    # In a process of its own, which takes its memory with it. The app works even if it fails.
    subprocess.run([sys.executable, "-m", "sentiment_core", "prepare", "--small"], check=False)
    Invitation.current = Invitation(
        [f"http://{a}:{port}" for a in addresses or [_THIS_COMPUTER]], code
    )
    return Middleware(Gate, host=host, code=code)


def _free_port(address: str, wanted: int | None) -> int:
    for port in _USUAL_PORTS if wanted is None else [wanted] * (wanted > 0):
        with suppress(OSError, OverflowError):
            socket.create_server((address, port)).close()
            return port
    raise LensError(
        f"Port {wanted or 8501} of {address} cannot be used. Choose another with --port."
    )
