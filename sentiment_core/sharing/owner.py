"""The owner is whoever holds the token. An address proves nothing, as a proxy is local too."""

import hmac
import secrets

from sentiment_core.errors import LensError
from sentiment_core.files import digest_of, read_record, record_to_change
from sentiment_core.workspace import FORMAT, Workspace

LINK_PARAMETER = "owner"
_RECORD = "owner.json"


def owner_token(host: Workspace) -> str:
    """Made on first use. Deleting its file signs every browser out."""
    path = host.folder(".") / _RECORD
    try:
        return str(read_record(path, FORMAT)["token"])
    except LensError, KeyError:
        with record_to_change(path, FORMAT, expendable=True) as record:
            token = str(record.setdefault("token", secrets.token_urlsafe(24)))
        path.chmod(0o600)
        return token


def matches(given: str | None, secret: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), secret.encode())


def cookie_name(host: Workspace, kind: str) -> str:
    """A browser shares its cookies between ports, so each workspace has its own."""
    return f"lens_{kind}_{digest_of(str(host.root))[:8]}"


def owner_link(address: str, host: Workspace) -> str:
    return f"{address}/?{LINK_PARAMETER}={owner_token(host)}"
