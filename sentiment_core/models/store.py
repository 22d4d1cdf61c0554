"""A saved model is a folder of JSON and safetensors: opening one runs no code from it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from sentiment_core.errors import LensError
from sentiment_core.files import read_record, write_record, written_whole
from sentiment_core.models import MODEL_FORMAT, MODEL_RECORD
from sentiment_core.models.classifier import Calibration, ModelInfo, Weights

_WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class SavedModel:
    info: ModelInfo
    shape: dict[str, Any]  # the settings that its kind needs to build it again
    weights: Weights
    vocabulary: Sequence[str] = ()
    seen: Sequence[int] = field(default=(), repr=False)  # fingerprints of its training texts


def save_model(saved: SavedModel, folder: Path) -> None:
    with written_whole(folder) as draft:
        draft.mkdir(parents=True)
        about = {key: value for key, value in asdict(saved.info).items() if key != "name"}
        write_record(draft / MODEL_RECORD, {**about, "shape": saved.shape}, MODEL_FORMAT)
        vocabulary = "\n".join(saved.vocabulary).encode(errors="replace")
        arrays = {
            **{name: np.ascontiguousarray(array) for name, array in saved.weights.items()},
            "vocabulary": np.frombuffer(vocabulary, dtype=np.uint8),
            "seen": np.unique(np.array(saved.seen, dtype=np.int64)),
        }
        (draft / _WEIGHTS).write_bytes(save(arrays))


def open_model(folder: Path) -> SavedModel:
    record = read_record(folder / MODEL_RECORD, MODEL_FORMAT)
    try:
        shape, calibration = record.pop("shape"), Calibration(**record.pop("calibration"))
        info = ModelInfo(name=folder.name, calibration=calibration, **record)
        weights = load_file(folder / _WEIGHTS)
        vocabulary = weights.pop("vocabulary").tobytes().decode()
        seen = weights.pop("seen").tolist()
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise LensError(f"The model {folder.name} is damaged. Choose another.") from error
    return SavedModel(info, shape, weights, vocabulary.split("\n") if vocabulary else [], seen)
