"""Train the starters, and save them as model folders."""

import logging
import shutil
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import vstack
from sklearn.linear_model import LogisticRegression

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.evaluation.calibration import fit_calibration
from sentiment_core.models.catalog import restore
from sentiment_core.models.classifier import Classifier, ModelInfo
from sentiment_core.models.library import DEFAULT_MODEL, PAPERS_NETWORKS
from sentiment_core.models.store import Parts, SavedModel, save_model
from sentiment_core.models.tfidf import learn_tfidf, tfidf_parts
from sentiment_core.starters import distillation
from sentiment_core.starters.distillation import as_starter
from sentiment_core.starters.material import LABELS, Material, gather
from sentiment_core.starters.networks import train_network
from sentiment_core.text import fingerprints
from sentiment_core.training.loop import Examples

log = logging.getLogger(__name__)


def build_starters(names: Sequence[str], corpora: Path, out: Path, work: Path) -> None:
    """`work` keeps checkpoints, so that an interrupted run carries on."""
    work.mkdir(parents=True, exist_ok=True)
    material = gather(corpora)
    for name in names:
        began = time.monotonic()
        saved = _trained(name, material, work)
        if saved.report:
            saved.report["seconds"] = time.monotonic() - began
        shutil.rmtree(out / name, ignore_errors=True)
        save_model(replace(saved, info=_calibrated(restore(saved), material)), out / name)
        log.info("Saved %s.", out / name)


def _trained(name: str, material: Material, work: Path) -> SavedModel:
    if name in PAPERS_NETWORKS:
        return train_network(PAPERS_NETWORKS[name], material, work)
    rows = distillation.taught_rows(material, work)
    if name == DEFAULT_MODEL:
        saved = as_starter(name, "transformer", distillation.train_student(rows, work))
    else:
        saved = as_starter(name, "logistic", _linear(distillation.broad_lessons(rows)))
    return replace(
        saved, seen=np.array(fingerprints([*rows["text"], *material.validation["text"]]))
    )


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
