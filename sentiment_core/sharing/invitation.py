"""What a room needs in order to join: an address, a code, and both as a QR code."""

import io
import ipaddress
import os
import secrets
import socket
import time
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from sentiment_core.errors import LensError
from sentiment_core.files import record_to_change
from sentiment_core.workspace import FORMAT, Workspace

CODE_PARAMETER, _CODE_VARIABLE = "code", "SENTIMENT_LENS_JOIN_CODE"
_LETTERS, _LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6  # none that looks like another
_CODE_SECONDS = 12 * 3600
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def bare_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def join_code(host: Workspace) -> str:
    """It holds for a day's teaching, so that a restart does not put the room out."""
    if _CODE_VARIABLE in os.environ:
        if len(code := bare_code(os.environ[_CODE_VARIABLE])) < _LENGTH:
            raise LensError(f"{_CODE_VARIABLE} must have at least {_LENGTH} letters or digits.")
        return code
    with record_to_change(host.folder(".") / "room.json", FORMAT, expendable=True) as room:
        if time.time() - room.get("made", 0) > _CODE_SECONDS:
            room["code"] = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
            room["made"] = time.time()
        return str(room["code"])


def network_addresses() -> list[str]:
    """This computer's, the likeliest first. Nothing is sent to find them."""
    import psutil

    running = {name for name, about in psutil.net_if_stats().items() if about.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in running
    ]
    ranked = sorted(found, key=lambda pair: (pair[0], pair[1].is_link_local))
    return [str(address) for _, address in ranked if not address.is_loopback]


@dataclass(frozen=True)
class Invitation:
    addresses: list[str]  # as http://host:port
    code: str
    current: ClassVar[Invitation | None] = None  # set while this process shares

    @property
    def link(self) -> str:
        return f"{self.addresses[0]}/?{CODE_PARAMETER}={self.code}"

    @cached_property
    def picture(self) -> str:
        import segno

        return segno.make_qr(self.link).png_data_uri(scale=8, border=3)

    def in_text(self) -> str:
        import segno

        segno.make_qr(self.link).terminal(text := io.StringIO(), compact=True)
        return text.getvalue()
