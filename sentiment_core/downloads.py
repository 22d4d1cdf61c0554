"""Fetch a public file. Nothing of the user's is ever sent."""

import logging
from pathlib import Path
from urllib.parse import urlsplit

import requests

from sentiment_core.errors import DownloadError
from sentiment_core.files import written_whole

log = logging.getLogger(__name__)


def download(address: str, path: Path) -> Path:
    """`path` appears only once the whole file has come."""
    if path.exists():
        return path
    log.info("Downloading %s. This happens once.", address)
    with written_whole(path) as draft, draft.open("wb") as file:
        try:
            with requests.get(address, stream=True, timeout=30) as response:
                response.raise_for_status()
                file.writelines(response.iter_content(1 << 20))
        except requests.RequestException as error:
            parts = urlsplit(address)
            raise DownloadError(
                f"Could not download {Path(parts.path).name} from {parts.hostname}. Check your "
                "internet connection, or fetch the file yourself and name its folder."
            ) from error
    return path
