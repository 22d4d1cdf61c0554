"""Train `sentiment` and `sentiment-offline`, and save them as model folders."""

import logging
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from scipy.sparse import vstack
from sklearn.linear_model import LogisticRegression

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.evaluation.calibration import fit_calibration
from sentiment_core.models.classifier import Classifier, ModelInfo, Weights
from sentiment_core.models.library import DEFAULT_MODEL, OFFLINE_MODEL
from sentiment_core.models.linear import LinearClassifier
from sentiment_core.models.store import SavedModel, save_model
from sentiment_core.models.tfidf import new_tfidf
from sentiment_core.models.transformer import restore
from sentiment_core.starters import distillation
from sentiment_core.starters.material import LABELS, Material, gather
from sentiment_core.text import fingerprints
from sentiment_core.training.loop import Examples

log = logging.getLogger(__name__)


def build_starters(corpora: Path, out: Path, work: Path) -> None:
    """`work` keeps checkpoints, so that an interrupted run carries on."""
    work.mkdir(parents=True, exist_ok=True)
    material = gather(corpora)
    lessons = distillation.lessons(material, work)
    student, linear = _student(lessons, work), _linear(lessons)
    seen = fingerprints(set(lessons.texts))
    for saved, model in ((student, restore(student)), (linear, LinearClassifier(linear))):
        folder = out / saved.info.name
        shutil.rmtree(folder, ignore_errors=True)
        save_model(replace(saved, info=_calibrated(model, material), seen=seen), folder)
        log.info("Saved %s.", folder)


def _student(lessons: Examples, work: Path) -> SavedModel:
    learned = distillation.train_student(lessons, work)
    weights: Weights = {name: weight.half().numpy() for name, weight in learned.items()}
    info = ModelInfo(DEFAULT_MODEL, "transformer", LABELS, ["en"], DEFAULT_STEPS)
    return SavedModel(info, asdict(distillation.STUDENT), weights)


def _linear(lessons: Examples) -> SavedModel:
    tfidf = new_tfidf(min_df=3, max_features=80_000, dtype=np.float32)
    features = tfidf.fit_transform(clean(lessons.texts, DEFAULT_STEPS))
    # scikit-learn takes no soft targets: each row stands once for each label, weighted.
    model = LogisticRegression(C=5, max_iter=300).fit(
        vstack([features] * len(LABELS)),
        np.repeat(range(len(LABELS)), features.shape[0]),
        sample_weight=lessons.targets.T.ravel(),
    )
    arrays = {"idf": tfidf.idf_, "coefficients": model.coef_.T, "intercepts": model.intercept_}
    weights: Weights = {name: array.astype(np.float16) for name, array in arrays.items()}
    info = ModelInfo(OFFLINE_MODEL, "logistic", LABELS, ["en"], DEFAULT_STEPS)
    return SavedModel(info, {}, weights, tfidf.get_feature_names_out().tolist())


def _calibrated(model: Classifier, material: Material) -> ModelInfo:
    """On validation rows labelled by people, with each corpus and label counting the same."""
    rows = material.validation[material.validation["source"] != "written"]
    weights = 1 / rows.groupby(["source", "label"])["text"].transform("size").to_numpy(float)
    truth = distillation.one_hot(rows).argmax(axis=1)
    return replace(
        model.info, calibration=fit_calibration(model.scores(rows["text"]), truth, weights)
    )
