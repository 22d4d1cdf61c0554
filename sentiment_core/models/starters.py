"""The models that come with the product, and what each is for."""

from dataclasses import dataclass

from sentiment_core.models import (
    BASE_ENCODER,
    DEFAULT_ENCODER,
    LARGE_ENCODER,
    MANY_LANGUAGES_ENCODER,
)
from sentiment_core.models.catalog import CATALOG

DEFAULT_MODEL = "sentiment"
ACCURATE_MODEL = "sentiment-accurate"
MULTILINGUAL_MODEL = "sentiment-multilingual"
OFFLINE_MODEL = "sentiment-offline"
EMOTION_MODEL, SARCASM_MODEL = "emotion", "sarcasm"
PAPERS_NETWORKS = {
    f"sentiment-{kind}": kind for kind in ("bilstm", "gnn", "capsnet", "attention-lstm")
}


@dataclass(frozen=True)
class Starter:
    purpose: str
    cost: float  # of scoring, against the default's
    encoder: str = ""
    download: str = ""

    @property
    def description(self) -> str:
        needs = f"Downloads {self.download} on first use" if self.download else "Needs no download"
        return f"{self.purpose}. {needs}."


STARTERS = {
    DEFAULT_MODEL: Starter("Quick sentiment, in English", 1, DEFAULT_ENCODER, "90 MB"),
    ACCURATE_MODEL: Starter("Most accurate sentiment, in English", 17, LARGE_ENCODER, "1.4 GB"),
    MULTILINGUAL_MODEL: Starter(
        "Sentiment in other languages", 6, MANY_LANGUAGES_ENCODER, "1.1 GB"
    ),
    OFFLINE_MODEL: Starter("Simpler sentiment, in English, with no internet", 0.05),
    EMOTION_MODEL: Starter("Emotions, such as anger, joy and fear", 6, BASE_ENCODER, "500 MB"),
    SARCASM_MODEL: Starter("Possible sarcasm", 6, BASE_ENCODER, "500 MB"),
    **{
        name: Starter(f"A small {CATALOG[kind].title}, for teaching", 0.1)
        for name, kind in PAPERS_NETWORKS.items()
    },
}
