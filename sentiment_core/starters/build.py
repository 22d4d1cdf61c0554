"""Train `sentiment` and `sentiment-offline`, and save them as model folders."""

import logging
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import vstack
from sklearn.linear_model import LogisticRegression

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.evaluation.calibration import fit_calibration
from sentiment_core.models.catalog import restore
from sentiment_core.models.classifier import Classifier, ModelInfo
from sentiment_core.models.library import DEFAULT_MODEL, OFFLINE_MODEL
from sentiment_core.models.store import Parts, save_model
from sentiment_core.models.tfidf import learn_tfidf, tfidf_parts
from sentiment_core.starters import distillation
from sentiment_core.starters.distillation import as_starter
from sentiment_core.starters.material import LABELS, Material, gather
from sentiment_core.text import fingerprints
from sentiment_core.training.loop import Examples

log = logging.getLogger(__name__)


def build_starters(corpora: Path, out: Path, work: Path) -> None:
    """`work` keeps checkpoints, so that an interrupted run carries on."""
    work.mkdir(parents=True, exist_ok=True)
    material = gather(corpora)
    rows = distillation.taught_rows(material, work)
    student = as_starter(DEFAULT_MODEL, "transformer", distillation.train_student(rows, work))
    seen = np.array(fingerprints(rows["text"]))
    for saved in (
        student,
        as_starter(OFFLINE_MODEL, "logistic", _linear(distillation.broad_lessons(rows))),
    ):
        folder = out / saved.info.name
        shutil.rmtree(folder, ignore_errors=True)
        save_model(replace(saved, info=_calibrated(restore(saved), material), seen=seen), folder)
        log.info("Saved %s.", folder)


def _linear(lessons: Examples) -> Parts:
    tfidf, features = learn_tfidf(clean(lessons.texts, DEFAULT_STEPS), 80_000)
    # scikit-learn takes no soft targets: each row stands once for each label, weighted.
    model = LogisticRegression(C=5, max_iter=300).fit(
        vstack([features] * len(LABELS)),
        np.repeat(range(len(LABELS)), features.shape[0]),
        sample_weight=lessons.targets.T.ravel(),
    )
    return tfidf_parts(
        tfidf, coefficients=model.coef_.T.astype(np.float16), intercepts=model.intercept_
    )


def _calibrated(model: Classifier, material: Material) -> ModelInfo:
    """On validation rows labelled by people; reviews count three times as much as tweets."""
    rows = material.validation[material.validation["source"] != "written"]
    shares = rows["source"].map({"dynasent": 3, "tweets": 1}).to_numpy(float)
    weights = shares / rows.groupby(["source", "label"])["text"].transform("size").to_numpy(float)
    truth = distillation.one_hot(rows).argmax(axis=1)
    return replace(
        model.info, calibration=fit_calibration(model.scores(rows["text"]), truth, weights)
    )
