"""Every kind of model. A new one is a file in kinds/, and a line here."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sentiment_core.errors import LensError, in_plain_words, is_lack_of_memory
from sentiment_core.models.settings import Settings, setting

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier
    from sentiment_core.models.store import SavedModel

AUTO = "auto"


@dataclass(frozen=True)
class AutoOptions(Settings):
    minutes: float = setting(
        0.0, "Time budget in minutes", "0 picks about 2 or 6 by the file's size.", between=(0, 1440)
    )


@dataclass(frozen=True)
class Architecture:
    kind: str
    title: str
    description: str
    cost: float = 0  # seconds for one pass over 100,000 words, on two processor cores with bf16

    @property
    def module(self) -> Any:
        return import_module(f"{__package__}.kinds.{self.kind.replace('-', '_')}")

    @property
    def options(self) -> type[Settings]:
        options: type[Settings] = AutoOptions if self.kind == AUTO else self.module.Options
        return options


_ARCHITECTURES = [
    Architecture(AUTO, "Automatic", "Tries what suits your file, and keeps the best."),
    Architecture(
        "lexicon", "Word list", "VADER's list of opinion words, fitted to your labels.", 0.2
    ),
    Architecture("naive-bayes", "Naive Bayes", "Counts how often each label uses each word.", 0.4),
    Architecture("logistic", "Logistic regression", "Learns a weight for each word and pair.", 1),
    Architecture("svm", "SVM", "Word weights with a wide margin. Quick, and hard to beat.", 0.5),
    Architecture("random-forest", "Random forest", "Many decision trees vote on the words.", 8),
    Architecture("fasttext", "fastText", "Averages the vectors of words and word pairs.", 0.7),
    Architecture("lstm", "LSTM", "Stacked layers that read the words in order.", 1.3),
    Architecture("bilstm", "BiLSTM", "Reads the words forwards and backwards.", 1.3),
    Architecture("attention-lstm", "Attention LSTM", "An LSTM that weighs each word's worth.", 1.8),
    Architecture("capsnet", "Capsule network", "Phrases vote, and votes that agree win.", 1.4),
    Architecture("gnn", "Graph network", "Words pass messages to their neighbours.", 1.5),
    Architecture("transformer", "Transformer", "Adapts a model that already knows English.", 20),
    Architecture("ensemble", "Ensemble", "Combines several models into one."),
]
CATALOG = {architecture.kind: architecture for architecture in _ARCHITECTURES}


def architecture(kind: str) -> Architecture:
    wanted = kind.strip().lower().replace("_", "-")
    if wanted not in CATALOG:
        raise LensError(f'There is no kind of model called "{kind}". Use: {", ".join(CATALOG)}.')
    return CATALOG[wanted]


def restore(saved: SavedModel) -> Classifier:
    from sentiment_core.models.store import damaged_model

    try:
        model: Classifier = architecture(saved.info.kind).module.restore(saved)
        chances = model.predict_proba(["a test", ""])
        answered = chances.shape == (2, len(saved.info.labels)) and abs(chances.sum() - 2) < 0.01
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        if is_lack_of_memory(error):
            raise LensError(in_plain_words(error)) from error
        raise damaged_model(saved.info.name) from error
    if not answered:
        raise damaged_model(saved.info.name)
    return model
