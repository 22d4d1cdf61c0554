"""A study is data: a corpus, the models to train on it, and the paper's figures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

GLOVE = "glove"  # stands for the vector file, wherever the study's data is
BASELINE = "SVM"


@dataclass(frozen=True)
class Entry:
    title: str
    kind: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    paper: float | None = None  # the accuracy that the paper gives, in percent
    seeds: int = 1
    members: tuple[str, ...] = ()  # an ensemble's, by title
    varies: str = ""  # the title of the entry that this one differs from in one thing
    lacks: str = ""  # in an ablation, the part that is taken out


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    paper: str
    question: str
    corpus: str
    entries: tuple[Entry, ...]
    differences: tuple[str, ...]  # between our data or method and the paper's
    quick_rows: int = 2_000
