"""The model and text on the Explain page, with every answer about them worked out once."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import streamlit as st

from sentiment_core.explainers.explanation import Explanation
from sentiment_core.explainers.faithfulness import Faithfulness, faithfulness
from sentiment_core.explainers.methods import explain
from sentiment_core.explainers.perturbation import LONG_TEXT
from sentiment_core.explainers.reasons import reason
from sentiment_core.models.library import load_model, locate
from sentiment_core.text import split_words
from sentiment_core.workflows.scoring import warning_for
from sentiment_core.workspace import Workspace

if TYPE_CHECKING:
    from sentiment_core.models.classifier import Classifier


@st.cache_data(max_entries=200, show_spinner=False)
def _chances(source: str, version: str, text: str) -> dict[str, float]:
    model = load_model(source)
    return dict(zip(model.labels, model.predict_proba([text])[0].tolist(), strict=True))


@st.cache_data(max_entries=400, show_spinner=False)
def _explanation(source: str, version: str, text: str, method: str, label: str) -> Explanation:
    long = len(split_words(text)) > LONG_TEXT
    return explain(load_model(source), text, method, label, by_sentence=long)


@st.cache_data(max_entries=400, show_spinner=False)
def _check(source: str, version: str, text: str, method: str, label: str) -> Faithfulness:
    return faithfulness(load_model(source), _explanation(source, version, text, method, label))


@dataclass(frozen=True)
class Subject:
    workspace: Workspace
    name: str
    source: str
    version: str
    text: str

    @classmethod
    def of(cls, workspace: Workspace, name: str, text: str) -> Subject:
        return cls(workspace, name, *locate(name, workspace), text)

    @property
    def model(self) -> Classifier:
        return load_model(self.source)

    @property
    def chances(self) -> dict[str, float]:
        return _chances(self.source, self.version, self.text)

    @property
    def answer(self) -> str:
        chances = self.chances
        return max(chances, key=chances.__getitem__)

    @property
    def warning(self) -> str:
        return warning_for(self.text, self.model)

    def in_a_sentence(self, method: str) -> str:
        return self.warning or reason(self.explained(method, self.answer))

    def explained(self, method: str, label: str) -> Explanation:
        """By sentence, where the text is long."""
        return _explanation(self.source, self.version, self.text, method, label)

    def checked(self, method: str, label: str) -> Faithfulness:
        return _check(self.source, self.version, self.text, method, label)
