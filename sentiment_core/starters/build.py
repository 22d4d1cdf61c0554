"""Train the starters, and save them as model folders."""

import logging
import shutil
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import vstack
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from sentiment_core.data.cleaning import DEFAULT_STEPS, clean
from sentiment_core.evaluation.calibration import fit_calibration
from sentiment_core.models.catalog import restore
from sentiment_core.models.classifier import Calibration, Floats, ModelInfo
from sentiment_core.models.starters import ACCURATE_MODEL, DEFAULT_MODEL, PAPERS_NETWORKS
from sentiment_core.models.store import Parts, SavedModel, save_model
from sentiment_core.models.tfidf import learn_tfidf, tfidf_parts
from sentiment_core.starters import distillation
from sentiment_core.starters.adapters import balancing_weights, one_hot, train_adapter
from sentiment_core.starters.distillation import as_starter
from sentiment_core.starters.material import LABELS, Material, gather
from sentiment_core.starters.networks import train_network
from sentiment_core.starters.specialists import COURSES, Course
from sentiment_core.text import fingerprints
from sentiment_core.training.loop import Examples

log = logging.getLogger(__name__)


def build_starters(names: Sequence[str], corpora: Path, out: Path, work: Path) -> None:
    """`work` keeps checkpoints, so that an interrupted run carries on."""
    work.mkdir(parents=True, exist_ok=True)
    for name in names:
        began = time.monotonic()
        if name in COURSES:
            saved = _specialist(name, COURSES[name](corpora), work)
        else:
            saved = _for_english_sentiment(name, gather(corpora), work)
        if saved.report:
            saved.report["seconds"] = time.monotonic() - began
        shutil.rmtree(out / name, ignore_errors=True)
        save_model(saved, out / name)
        log.info("Saved %s.", out / name)


def _specialist(name: str, course: Course, work: Path) -> SavedModel:
    rows, checked = course.rows, course.validation
    # Rare labels count for more, so that they are learnt at all.
    weights = np.sqrt(balancing_weights(rows))
    examples = Examples(
        rows["text"].tolist(), one_hot(rows, course.labels), weights / weights.mean()
    )
    parts = train_adapter(course.shape, examples, course.settings, work / f"{name} starter.pt")
    info = ModelInfo(name, "transformer", course.labels, course.languages, DEFAULT_STEPS)
    saved = SavedModel(info, parts, np.array(fingerprints([*rows["text"], *checked["text"]])))
    shifts = np.zeros(len(course.labels))
    if course.usual_counts is not None:  # back from the shares that it learnt, to the real ones
        shifts = np.log(
            course.usual_counts[course.labels].to_numpy() / (weights @ examples.targets)
        )
    return _calibrated(saved, checked, np.ones(len(checked)), shifts - shifts.mean())


def _for_english_sentiment(name: str, material: Material, work: Path) -> SavedModel:
    """Calibrated on rows labelled by people; reviews count three times as much as tweets."""
    rows = material.validation[material.validation["source"] != "written"]
    shares = rows["source"].map({"dynasent": 3, "tweets": 1}).to_numpy(float)
    weights = shares / rows.groupby(["source", "label"])["text"].transform("size").to_numpy(float)
    return _calibrated(_trained(name, material, work), rows, weights, np.zeros(len(LABELS)))


def _trained(name: str, material: Material, work: Path) -> SavedModel:
    if name in PAPERS_NETWORKS:
        return train_network(PAPERS_NETWORKS[name], material, work)
    met = [material.labelled, material.validation]
    if name == ACCURATE_MODEL:
        saved = as_starter(name, "transformer", distillation.TEACHER.trained(material, work))
    elif name == DEFAULT_MODEL:
        saved = as_starter(name, "transformer", distillation.train_student(material, work))
        met += [material.unlabelled, material.invented]
    else:
        saved = as_starter(name, "logistic", _linear(distillation.broad_lessons(material, work)))
        met += [material.unlabelled]
    return replace(saved, seen=np.array(fingerprints(pd.concat(met)["text"])))


def _linear(lessons: Examples) -> Parts:
    tfidf, features = learn_tfidf(clean(lessons.texts, DEFAULT_STEPS), 80_000)
    # scikit-learn takes no soft targets: each row stands once for each label, weighted.
    model = LogisticRegression(alpha=1 / 5, max_iter=300).fit(
        vstack([features] * len(LABELS)),
        np.repeat(range(len(LABELS)), features.shape[0]),
        sample_weight=lessons.targets.T.ravel(),
    )
    return tfidf_parts(
        tfidf, coefficients=model.coef_.T.astype(np.float16), intercepts=model.intercept_
    )


def _calibrated(
    saved: SavedModel, rows: pd.DataFrame, weights: Floats, shifts: Floats
) -> SavedModel:
    truth = one_hot(rows, saved.info.labels).argmax(axis=1)
    scores = restore(saved).scores(rows["text"]) + shifts
    for source, chosen in rows.reset_index().groupby("source").indices.items():
        macro_f1 = f1_score(truth[chosen], scores[chosen].argmax(axis=1), average="macro")
        log.info("Macro F1 on the validation rows of %s: %.1f", source, 100 * macro_f1)
    scale = fit_calibration(scores, truth, weights).scale
    calibration = Calibration(scale, (scale * shifts).tolist())
    return replace(saved, info=replace(saved.info, calibration=calibration))
