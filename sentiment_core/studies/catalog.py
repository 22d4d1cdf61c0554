"""The five studies. Their settings were chosen on validation rows."""

from typing import Any

from sentiment_core.errors import LensError
from sentiment_core.studies.study import BASELINE, GLOVE, Entry, Study

_BERT, _ROBERTA = "google-bert/bert-base-uncased", "FacebookAI/roberta-base"
_ALL = "Ensemble of all"
_SVM = Entry(BASELINE, "svm", {"class_weights": "none"})


def _entry(title: str, kind: str, settings: dict[str, Any], **about: Any) -> Entry:
    """The papers judge by accuracy, so no label is given extra weight."""
    return Entry(title, kind, {"class_weights": "none", **settings}, **about)


def _ensemble(title: str, *members: str) -> Entry:
    return Entry(title, "ensemble", members=members)


def _adapted(title: str, encoder: str, epochs: int, paper: float | None = None) -> Entry:
    settings = {"encoder": encoder, "epochs": epochs, "learning_rate": 6e-4}
    return _entry(title, "transformer", settings, paper=paper)


_DISASTER = Study(
    "disaster",
    "Disaster tweets",
    "Sawa and others, “Enhancing Sentiment Analysis with Explainable AI: A Comparative Study of "
    "LSTM, GNN, and Capsule Networks”",
    "Is a tweet about a real disaster? Three kinds of network are compared.",
    "disaster",
    (
        _entry("BiLSTM", "bilstm", {}, paper=77.54),
        _entry("GNN", "gnn", {}, paper=77.36),
        _entry("CapsNet", "capsnet", {"dropout": 0.5}, paper=76.30),
        _ensemble("Ensemble of the three", "BiLSTM", "GNN", "CapsNet"),
        _adapted("RoBERTa", _ROBERTA, 3),
        _SVM,
        _ensemble(_ALL, "BiLSTM", "GNN", "CapsNet", "RoBERTa", BASELINE),
    ),
    (
        "The paper does not give its split. Ours is a stratified 80/20 split of the same 7,613 "
        "tweets, so the test rows are not the same.",
        "The paper's GNN, as it was run, is a dense network on TF-IDF. Ours is the word graph "
        "that its text describes.",
        "Our networks start from word vectors taken from MiniLM, and keep stop words and word "
        "endings, which the paper removes.",
    ),
)

_IMDB_LSTM = {"epochs": 3, "learning_rate": 0.003}
_IMDB = Study(
    "imdb",
    "Film reviews",
    "Kalla, “How and Why Does AI Classify Different Emotions: A Study into Sentiment Analysis”",
    "Is a film review positive or negative? A stacked LSTM is set against simpler models.",
    "imdb",
    (
        _entry("Stacked LSTM", "lstm", _IMDB_LSTM, paper=83.9),
        _entry("Word list", "lexicon", {}),
        _entry("Naive Bayes", "naive-bayes", {}),
        _SVM,
        _entry("Random forest", "random-forest", {}),
        _entry("MiniLM", "transformer", {"epochs": 1, "batch_size": 16}),
        _ensemble("Ensemble", "Stacked LSTM", "Naive Bayes", BASELINE, "MiniLM"),
    ),
    (
        "The paper's 83.9% is validation accuracy after its last epoch. At its best epoch it had "
        "about 87%. Ours is on the corpus's own 25,000 test reviews.",
        "Our LSTM starts from word vectors taken from MiniLM, and pools each unit's highest value. "
        "The paper's learns its vectors from nothing.",
    ),
    quick_rows=1_200,
)

_FULL = "Attention LSTM"
_PARTS = {
    "tfidf_gate": "the TF-IDF gate",
    "history_attention": "attention over earlier states",
    "output_attention": "attention after the LSTM",
    "fusion": "adaptive fusion",
}
_EMOTION = Study(
    "emotion",
    "Emotions",
    "Yi, Yu, Huang and Xu, “Advancing Sentiment Analysis: A Novel LSTM Framework with Multi-head "
    "Attention”",
    "Which emotion does a message show? Each part of an LSTM with attention is taken out in turn.",
    "emotion",
    (
        _entry(_FULL, "attention-lstm", {"epochs": 5}, paper=80.28, seeds=3),
        *(
            _entry(
                f"Without {part}",
                "attention-lstm",
                {"epochs": 5, switch: False},
                seeds=3,
                varies=_FULL,
                lacks=part,
            )
            for switch, part in _PARTS.items()
        ),
        _entry(
            "Plain LSTM",
            "attention-lstm",
            {"epochs": 5, **dict.fromkeys(_PARTS, False)},
            seeds=3,
            varies=_FULL,
            lacks="all four parts",
        ),
        _adapted("BERT", _BERT, 2, paper=74.16),
        _adapted("RoBERTa", _ROBERTA, 2, paper=76.49),
        _SVM,
        _ensemble(_ALL, _FULL, "BERT", "RoBERTa", BASELINE),
    ),
    (
        "The paper uses five of the corpus's six emotions and a random 70/30 split. We use all "
        "six, and the corpus's own split.",
        "Our LSTMs start from word vectors taken from MiniLM. BERT and RoBERTa are tuned through "
        "LoRA adapters.",
    ),
)

_ONE_LAYER = "1-layer BiLSTM"
_HEADLINES = {"vectors": GLOVE, "units": 128, "dropout": 0.35, "learning_rate": 0.004, "epochs": 7}
_SARCASM = Study(
    "sarcasm",
    "Sarcastic headlines",
    "Ding, “A Comparison of LSTM and BERT model for sarcasm prediction”",
    "Is a headline sarcastic? BiLSTMs of more and more layers are set against BERT.",
    "sarcasm",
    (
        _entry(_ONE_LAYER, "bilstm", _HEADLINES, paper=87.83),
        *(
            _entry(
                f"{layers}-layer BiLSTM",
                "bilstm",
                {**_HEADLINES, "layers": layers},
                paper=paper,
                varies=_ONE_LAYER,
            )
            for layers, paper in ((2, 87.62), (3, None), (6, None))
        ),
        _adapted("BERT", _BERT, 2, paper=91.84),
        _SVM,
        _ensemble(_ALL, _ONE_LAYER, "BERT", BASELINE),
    ),
    (
        "The paper does not give its split. Ours is an 80/20 split of the corpus's first version.",
        "We use GloVe's vectors of 50 numbers, where the paper has 200, and our networks read "
        "punctuation. BERT is tuned through a LoRA adapter.",
        "The label really says whether a headline is from The Onion or from HuffPost, so a model "
        "can score well by learning each site's style.",
    ),
)

_FASTTEXT = {
    "vectors": "random", "vector_size": 16, "buckets": 1_000_000, "dropout": 0.5,
    "epochs": 4, "batch_size": 128,
}  # fmt: skip
_RATES = {"fasttext": {"SGD": 3.0, "RMSprop": 0.01, "Adagrad": 0.3}, "lstm": {}}
_RUNS: dict[str, tuple[str, dict[str, Any], tuple[float, ...]]] = {
    "LSTM": ("lstm", {"epochs": 3, "layers": 1}, (56.37, 84.58, 81.71)),
    "fastText": ("fasttext", _FASTTEXT, (50.25, 88.92, 86.92)),
}
_OPTIMIZERS = Study(
    "optimizers",
    "Optimizers",
    "Ganesh, Gandhi and Balasubramanian, “Comparative Analysis of Optimization Algorithms for "
    "Sentiment Analysis”",
    "Does the optimizer matter? SGD, RMSprop and Adagrad each train two models on film reviews.",
    "imdb",
    (
        *(
            _entry(
                f"{model} with {optimizer}",
                kind,
                {
                    **settings,
                    "optimizer": optimizer.lower(),
                    "learning_rate": _RATES[kind].get(optimizer, 0),
                },
                paper=paper,
                varies="" if optimizer == "RMSprop" else f"{model} with RMSprop",
            )
            for model, (kind, settings, papers) in _RUNS.items()
            for optimizer, paper in zip(("SGD", "RMSprop", "Adagrad"), papers, strict=True)
        ),
        _SVM,
    ),
    (
        "The paper's figures here are its validation accuracies. The “test” accuracies of 90 to "
        "98% in its first table look like training accuracy.",
        "Each optimizer has a learning rate that suits it, and our SGD has momentum. The paper "
        "gives no rates, and its SGD did little better than guessing.",
        "Our LSTM starts from word vectors taken from MiniLM.",
    ),
    quick_rows=1_500,
)

STUDIES = {study.name: study for study in (_DISASTER, _IMDB, _EMOTION, _SARCASM, _OPTIMIZERS)}


def find_study(name: str) -> Study:
    if (wanted := name.strip().lower()) not in STUDIES:
        raise LensError(f'There is no study called "{name}". Choose from: {", ".join(STUDIES)}.')
    return STUDIES[wanted]
