"""Fetch a Hugging Face model once, then load it from this computer without the network."""

import logging
import os
import threading
from pathlib import Path
from typing import Any

import torch

from sentiment_core.errors import DownloadError, LensError
from sentiment_core.models.hardware import best_hardware

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# Otherwise transformers asks the hub to convert older weight files, in a background thread.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")

log = logging.getLogger(__name__)
_building = threading.Lock()  # transformers changes torch's global settings while it builds a model


def load_pretrained(source: str, **options: Any) -> tuple[Any, Any, set[str]]:
    """The model with a classification head, its tokenizer, and the weights that its files lack."""
    try:
        return _load(source, True, options)
    except Exception as error:  # transformers and its parsers raise many kinds for bad files
        if Path(source).is_dir():
            raise _unusable(source, error) from error
    log.info("Downloading %s. This happens once.", source)
    try:
        return _load(source, False, options)
    except OSError as error:
        raise DownloadError(
            f"Could not download {source} from Hugging Face. Check the name and your internet "
            "connection, or choose sentiment-offline, a simpler model that needs no download."
        ) from error
    except Exception as error:
        raise _unusable(source, error) from error


def _load(source: str, local: bool, options: dict[str, Any]) -> tuple[Any, Any, set[str]]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer
    from transformers.utils import logging as transformers_logging

    library_log: Any = transformers_logging
    library_log.set_verbosity_error()
    library_log.disable_progress_bar()
    if best_hardware().device.type == "cpu":
        # On short texts the fused kernel is slower here, most of all in its backward pass.
        options = {**options, "attn_implementation": "eager"}
    shared = {"local_files_only": local, "trust_remote_code": False}
    with _building:
        model, report = AutoModelForSequenceClassification.from_pretrained(
            source, dtype=torch.float32, output_loading_info=True, **shared, **options
        )
    tokenizer = AutoTokenizer.from_pretrained(source, **shared)
    # With its files missing, transformers builds a tokenizer that knows no words.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise OSError("its tokenizer files are missing")
    return model, tokenizer, set(report["missing_keys"])


def _unusable(source: str, error: Exception) -> LensError:
    reason = str(error).strip().partition("\n")[0].rstrip(".")
    return LensError(f"{source} cannot be used as a text classifier ({reason}). Choose another.")
