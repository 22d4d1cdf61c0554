"""Open the app."""

import argparse
import logging
import socket

from sentiment_core.errors import LensError
from sentiment_core.files import APP_ROOT

log = logging.getLogger(__name__)

_ADDRESS = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")


def run(options: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    port = next(filter(_is_free, _USUAL_PORTS if options.port is None else [options.port]), None)
    if port is None:
        raise LensError(f"Port {options.port or 8501} cannot be used. Choose another with --port.")
    log.info("Sentiment Lens is at http://%s:%d. Press Ctrl+C to stop it.", _ADDRESS, port)
    # Streamlit reads the other settings from .streamlit/ beside the script.
    flags = {
        "server.address": _ADDRESS,
        "server.port": port,
        "server.headless": options.no_browser,
        "logger.hideWelcomeMessage": True,
    }
    arguments = [f"--{name}={value}" for name, value in flags.items()]
    streamlit(["run", str(APP_ROOT / "app.py"), *arguments], standalone_mode=False)


def _is_free(port: int) -> bool:
    try:
        socket.create_server((_ADDRESS, port)).close()
    except (OSError, OverflowError):
        return False
    return port > 0
