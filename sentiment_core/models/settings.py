"""Typed settings. The Train page and the command are both drawn from these fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from sentiment_core.errors import LensError

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Setting:
    title: str
    help: str = ""
    between: tuple[float, float] | None = None
    among: Sequence[str] = ()
    suggestions: Sequence[str] = ()  # for text that may also be typed
    names_models: bool = False  # text that lists saved models


def setting[Value: (bool, int, float, str)](
    default: Value, title: str, help: str = "", **limits: Any
) -> Value:
    return field(default=default, metadata={"about": Setting(title, help, **limits)})


@dataclass(frozen=True)
class Settings:
    class_weights: str = setting(
        "mild",
        "Class weights",
        "How much more a row of a rare label counts: its square root, in full, or not at all.",
        among=("mild", "balanced", "none"),
    )

    @classmethod
    def described(cls) -> dict[str, Setting]:
        """A subclass may give a field a new default and keep its description."""
        about = {
            each.name: each.metadata["about"]
            for base in reversed(cls.__mro__[:-1])
            for each in fields(base)
            if each.metadata
        }
        return dict(about)

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """From values that were typed or stored, each checked."""
        described, defaults, checked = cls.described(), cls(), {}
        for given, value in values.items():
            name = given.strip().lower().replace("-", "_")
            if name not in described:
                raise LensError(f'There is no setting "{given}". Use: {", ".join(described)}.')
            checked[name] = _checked(name, value, type(getattr(defaults, name)), described[name])
        return cls(**checked)

    def check_for_visitor(self) -> None:
        """Typed text could name a path or a hub model, so only the suggestions will do."""
        for name, about in self.described().items():
            if about.suggestions and getattr(self, name) not in about.suggestions:
                offered = ", ".join(about.suggestions)
                raise LensError(f"For {about.title}, a visitor can choose from: {offered}.")


def _checked(name: str, value: Any, kind: type, about: Setting) -> Any:
    text = str(value).strip()
    if kind is bool or about.among:
        options: Mapping[str, Any] = _SWITCH if kind is bool else {a: a for a in about.among}
        if text.lower() not in options:
            raise LensError(f"The setting {name} must be one of: {', '.join(options)}.")
        return options[text.lower()]
    if about.between is None:
        return text
    low, high = about.between
    try:
        if low <= kind(text) <= high:
            return kind(text)
    except ValueError:
        pass
    number = "whole number" if kind is int else "number"
    raise LensError(f"The setting {name} must be a {number} from {low:g} to {high:g}.")


@dataclass(frozen=True)
class LoopSettings(Settings):
    epochs: int = setting(
        0, "Epochs", "Passes over the training rows. 0 picks by the file's size.", between=(0, 500)
    )
    patience: int = setting(
        3,
        "Early stopping",
        "Stop after this many epochs with no better validation score. 0 never stops early.",
        between=(0, 100),
    )
    optimizer: str = setting(
        "adamw", "Optimizer", among=("sgd", "rmsprop", "adagrad", "adam", "adamw")
    )
    learning_rate: float = setting(
        0.0, "Learning rate", "0 picks one for the model and optimizer.", between=(0, 1e6)
    )
    schedule: str = setting(
        "linear",
        "Schedule",
        "How the learning rate falls, after a short warm-up.",
        among=("linear", "cosine", "step", "constant"),
    )
    batch_size: int = setting(32, "Batch size", between=(1, 4096))
    clip: float = setting(1.0, "Gradient clipping", "0 turns it off.", between=(0, 1000))
