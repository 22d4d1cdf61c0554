"""How a trained model was made and how it did. It is saved with the model, and holds no text."""

from dataclasses import dataclass, field
from typing import Any, TypedDict

from sentiment_core.evaluation.metrics import LabelScore
from sentiment_core.files import checked_record
from sentiment_core.wording import counted, percent


class Rows(TypedDict):
    train: int
    validation: int
    test: int


class Member(TypedDict):
    name: str
    weight: float


class Tried(TypedDict):
    name: str
    accuracy: float
    macro_f1: float
    loss: float
    kept: bool


@dataclass(frozen=True)
class Report:
    requested: str  # the kind that was asked for, which may be auto
    seed: int
    accuracy: float
    accuracy_interval: tuple[float, float]
    macro_f1: float
    commonest_share: float
    rows: Rows
    by_label: list[LabelScore]
    notes: list[str]
    seconds: float = 0
    versions: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    history: dict[str, Any] | None = None
    members: list[Member] = field(default_factory=list)
    tried: list[Tried] = field(default_factory=list)

    @classmethod
    def of(cls, stored: dict[str, Any]) -> Report:
        return checked_record(cls, stored, "This model has no readable record of its training.")

    @property
    def headline(self) -> str:
        return f"Right on {percent(self.accuracy)} of {counted(self.rows['test'], 'test row')}."

    @property
    def context(self) -> str:
        low, high = self.accuracy_interval
        lead = "" if low > self.commonest_share else ", so this model is not clearly any better"
        return (
            f"On more rows like these, expect {low:.0%} to {high:.0%}. Always giving the commonest "
            f"label would get {percent(self.commonest_share)}{lead}."
        )


def settings_in_words(chosen: dict[str, Any], history: dict[str, Any] | None) -> str:
    """A setting that was left to be picked is given as it was picked."""
    settings = dict(chosen)
    if settings.get("tuning") == "frozen":
        settings = {key: settings[key] for key in ("encoder", "tuning", "layers", "class_weights")}
    elif history and "epochs" in settings:
        settings["learning_rate"] = history.get("learning_rate") or "automatic"
        settings["epochs"] = f"{len(history['training'])}, keeping epoch {history['best_epoch']}"
    if settings.get("layers") == 0:
        settings["layers"] = "all"
    return "; ".join(
        f"{key.replace('_', ' ')} = {f'{value:.3g}' if isinstance(value, float) else value}"
        for key, value in settings.items()
    )
