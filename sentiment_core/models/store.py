"""A saved model is a folder of JSON and safetensors: opening one runs no code from it."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from sentiment_core.errors import DamagedError, LensError
from sentiment_core.files import read_record, write_record, written_whole
from sentiment_core.models import MODEL_FORMAT, MODEL_RECORD, MODEL_WEIGHTS
from sentiment_core.models.classifier import Calibration, Floats, ModelInfo, Weights

Marks = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Parts:
    """What a kind of model needs to build itself again."""

    shape: dict[str, Any]
    weights: Weights
    vocabulary: Sequence[str] = ()
    members: Sequence[SavedModel] = ()


@dataclass(frozen=True, eq=False)
class HeldOut:
    """A model's probabilities for rows at a time when it had not learnt from them."""

    marks: Marks = field(default_factory=lambda: np.zeros(0, np.int64))
    probabilities: Floats = field(default_factory=lambda: np.zeros((0, 0)))


@dataclass(frozen=True, eq=False)
class SavedModel:
    info: ModelInfo
    parts: Parts
    seen: Marks = field(default_factory=lambda: np.zeros(0, np.int64))  # training fingerprints
    held_out: HeldOut = field(default_factory=HeldOut)
    report: dict[str, Any] = field(default_factory=dict)  # how it was trained, and how it did


def save_model(saved: SavedModel, folder: Path) -> None:
    with written_whole(folder) as draft:
        draft.mkdir(parents=True)
        parts = saved.parts
        vocabulary = "\n".join(parts.vocabulary).encode(errors="replace")
        arrays = {
            **parts.weights,
            "vocabulary": np.frombuffer(vocabulary, dtype=np.uint8),
            "seen": np.unique(saved.seen),
            "held_out.marks": saved.held_out.marks,
            "held_out.probabilities": saved.held_out.probabilities.astype(np.float32),
        }
        packed = save({name: np.asarray(array, order="C") for name, array in arrays.items()})
        (draft / MODEL_WEIGHTS).write_bytes(packed)
        about = {key: value for key, value in asdict(saved.info).items() if key != "name"}
        about |= {"checksum": _checksum(draft), "shape": parts.shape, "report": saved.report}
        write_record(draft / MODEL_RECORD, about, MODEL_FORMAT)
        for place, member in enumerate(parts.members):
            save_model(member, draft / f"member-{place:02}")


def _checksum(folder: Path) -> str:
    with (folder / MODEL_WEIGHTS).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def damaged_model(name: str) -> LensError:
    return LensError(f"The model {name} is damaged. Choose another.")


def open_model(folder: Path, name: str = "") -> SavedModel:
    name = name or folder.name
    try:
        record = read_record(folder / MODEL_RECORD, MODEL_FORMAT)
        if record.pop("checksum", None) not in (None, _checksum(folder)):
            raise ValueError("its weights have changed since it was saved")
        shape, report = dict(record.pop("shape")), dict(record.pop("report", {}))
        calibration = Calibration(**record.pop("calibration"))
        info = ModelInfo(name=name, calibration=calibration, **record)
        weights = load_file(folder / MODEL_WEIGHTS)
        vocabulary = weights.pop("vocabulary").tobytes().decode()
        seen = weights.pop("seen")
        held_out = HeldOut(*(weights.pop(key) for key in sorted(weights) if "held_out." in key))
        _check(info, weights)
    except (DamagedError, OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise damaged_model(name) from error
    members = [open_model(member, name) for member in sorted(folder.glob("member-*"))]
    parts = Parts(shape, weights, vocabulary.split("\n") if vocabulary else [], members)
    return SavedModel(info, parts, seen, held_out, report)


def _check(info: ModelInfo, weights: Weights) -> None:
    """Damage that would otherwise show only later, as a wrong answer or a crash."""
    for names in (info.labels, info.languages, info.cleaning):
        if not isinstance(names, list) or not all(isinstance(name, str) and name for name in names):
            raise TypeError("a list of names is something else")
    if len(set(info.labels)) < max(len(info.labels), 2) or not isinstance(info.kind, str):
        raise ValueError("its labels repeat, or it has no kind")
    scales = np.array([info.calibration.scale, *info.calibration.shifts], dtype=float)
    if not (abs(scales) < 1e6).all() or any(np.isnan(array).any() for array in weights.values()):
        raise ValueError("some of its numbers are not numbers")


def seen_by(folder: Path, tuning_rows: bool = True) -> Marks:
    """The fingerprints of a model's training texts; none for a model from elsewhere.

    The tuning rows only chose its epoch and its calibration, but flatter it a little too.
    """
    if not (folder / MODEL_WEIGHTS).is_file():
        return np.zeros(0, np.int64)
    try:
        with safe_open(folder / MODEL_WEIGHTS, "numpy") as file:
            names = ["seen", "held_out.marks"] if tuning_rows else ["seen"]
            return np.concatenate([file.get_tensor(name) for name in names])
    except SafetensorError as error:
        raise damaged_model(folder.name) from error
