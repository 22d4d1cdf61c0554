"""Fetch a Hugging Face model once, then load it from this computer without the network."""

import logging
import os
import threading
from contextlib import suppress
from typing import Any

import torch

from sentiment_core.errors import DownloadError, LensError

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# Otherwise transformers asks the hub to convert older weight files, in a background thread.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")

log = logging.getLogger(__name__)
# transformers changes torch's global settings while it builds a model, and its lazy imports fail
# when two threads make them at once.
_building = threading.Lock()


def load_pretrained(source: str, **options: Any) -> tuple[Any, Any, set[str]]:
    """The model with a classification head, its tokenizer, and the weights that its files lack."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    if os.path.isdir(source):
        return _load(source, source, options)
    # By its folder: given a name, transformers asks the hub about adapters even when told not to.
    with suppress(LensError, ValueError):  # a download that broke off is completed below
        if isinstance(config := try_to_load_from_cache(source, "config.json"), str):
            return _load(os.path.dirname(config), source, options)
    try:
        # One quick try, as transformers would keep retrying a dead network for minutes.
        get_hf_file_metadata(hf_hub_url(source, "config.json"), timeout=15)
    except Exception as error:
        raise _not_downloaded(source) from error
    log.info("Downloading %s. This happens once.", source)
    return _load(source, source, options)


def _not_downloaded(name: str) -> DownloadError:
    return DownloadError(
        f"Could not download {name} from Hugging Face. Check the name and your internet "
        "connection, or choose sentiment-offline, a simpler model that needs no download."
    )


def _load(source: str, name: str, options: dict[str, Any]) -> tuple[Any, Any, set[str]]:
    try:
        with _building:
            return _from_pretrained(source, options)
    except Exception as error:  # transformers and its parsers raise many kinds for bad files
        if isinstance(error, OSError) and not os.path.isdir(source):
            raise _not_downloaded(name) from error
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise LensError(
            f"{name} cannot be used as a text classifier ({reason}). Choose another."
        ) from error


def _from_pretrained(source: str, options: dict[str, Any]) -> tuple[Any, Any, set[str]]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer
    from transformers.utils import logging as transformers_logging

    library_log: Any = transformers_logging
    library_log.set_verbosity_error()
    library_log.disable_progress_bar()
    model, report = AutoModelForSequenceClassification.from_pretrained(
        source,
        dtype=torch.float32,
        # The fused kernel hides the attention weights, and on a processor is no faster.
        attn_implementation="eager",
        output_loading_info=True,
        trust_remote_code=False,
        **options,
    )
    tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    # With its files missing, transformers builds a tokenizer that knows no words.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise OSError("its tokenizer files are missing")
    return model, tokenizer, set(report["missing_keys"])
