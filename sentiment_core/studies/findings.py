"""Turn a study's trials into figures and sentences."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import numpy as np

from sentiment_core.data.dataset import Dataset
from sentiment_core.evaluation import provenance
from sentiment_core.evaluation.measures import confusion, measure
from sentiment_core.evaluation.metrics import interval
from sentiment_core.evaluation.significance import Pair, across_seeds, judge
from sentiment_core.models.classifier import Floats
from sentiment_core.studies.results import Results, Row
from sentiment_core.studies.running import Trial
from sentiment_core.studies.study import BASELINE, Entry, Study
from sentiment_core.wording import counted, listed


def summarise(
    study: Study, data: Dataset, trials: Mapping[str, list[Trial]], seed: int, quick: bool
) -> Results:
    truth = data.truth[data.test]
    new = ~np.isin(data.marks[data.test], np.delete(data.marks, data.test))
    right = {
        title: np.array([t.answers.probabilities.argmax(axis=1) == truth for t in runs], float)
        for title, runs in trials.items()
    }
    rows = [_row(e, trials[e.title][0], right[e.title], new, data) for e in study.entries]
    parts = {"train": data.train, "validation": data.validation, "test": data.test}
    return Results(
        study=study.name,
        quick=quick,
        command=f"sentiment-lens study {study.name} --data DIR --seed {seed}{' --quick' * quick}",
        seed=seed,
        hardware=provenance.computer(),
        versions=provenance.versions(),
        date=date.today().isoformat(),
        labels=data.labels,
        sizes={**{name: len(part) for name, part in parts.items()}, "repeats": int((~new).sum())},
        rows=rows,
        headline=_headline(rows),
        findings=findings(study, right),
    )


def _row(entry: Entry, first: Trial, right: Floats, new: np.ndarray, data: Dataset) -> Row:
    truth, chances, report = data.truth[data.test], first.answers.probabilities, first.saved.report
    measures, accuracy = measure(chances, truth), float(right.mean())
    return Row(
        title=entry.title,
        paper=entry.paper and round(entry.paper / 100, 4),
        accuracy=accuracy,
        interval=list(interval(accuracy, len(truth))),
        by_seed=right.mean(axis=1).tolist(),
        without_repeats=float(right[:, new].mean()),
        macro_f1=measures["macro_f1"].value,
        auc=measures["auc"].value,
        loss=measures["loss"].value,
        confusion=confusion(truth, chances.argmax(axis=1), len(data.labels)).tolist(),
        settings=report.get("settings") or {m["name"]: m["weight"] for m in report["members"]},
        seconds=report["seconds"],
        history=report.get("history") and _brief(report["history"]),
    )


def _brief(history: dict[str, Any]) -> dict[str, Any]:
    """Few enough points, with few enough digits, to ship."""
    brief = {**history, "batches": history["batches"][:: len(history["batches"]) // 60 + 1]}
    for curve in ("batches", "spot_checks", "training", "validation"):
        brief[curve] = [{key: round(n, 4) for key, n in point.items()} for point in brief[curve]]
    return brief


def _headline(rows: list[Row]) -> str:
    best, theirs = max(rows, key=lambda row: row.accuracy), max(row.paper or 0 for row in rows)
    ours = f"Our best accuracy is {best.accuracy:.1%} (“{best.title}”)."
    return f"{ours} The paper reports {theirs:.1%}."


def findings(study: Study, right: Mapping[str, Floats]) -> list[str]:
    """`right` has a row for each seed, saying which test rows that run got right."""
    papers = [entry for entry in study.entries if entry.paper]
    varied = [entry for entry in study.entries if entry.varies]
    against_baseline = judge(right, across_seeds, [(BASELINE, entry.title) for entry in papers])
    variations = judge(right, across_seeds, [(entry.title, entry.varies) for entry in varied])
    return [
        *_on_the_baseline(papers, float(right[BASELINE].mean()), against_baseline),
        *(_on_variation(e, pair) for e, pair in zip(varied, variations, strict=True)),
    ]


def _on_the_baseline(papers: list[Entry], accuracy: float, pairs: list[Pair]) -> list[str]:
    found = []
    if beaten := [entry.title for entry in papers if 100 * accuracy > (entry.paper or 0)]:
        found.append(
            f"A plain SVM, at {accuracy:.1%}, beats the paper's own figure for {listed(beaten)}."
        )
    outcomes = {
        "The SVM also beats our own {}.": [
            pair.behind for pair in pairs if pair.is_clear and pair.ahead == BASELINE
        ],
        "It is too close to call between the SVM and our {}.": [
            pair.behind if pair.ahead == BASELINE else pair.ahead
            for pair in pairs
            if not pair.is_clear
        ],
        "The SVM is clearly beaten by our {}.": [
            pair.ahead for pair in pairs if pair.is_clear and pair.behind == BASELINE
        ],
    }
    return found + [sentence.format(listed(names)) for sentence, names in outcomes.items() if names]


def _on_variation(entry: Entry, pair: Pair) -> str:
    gap = round(100 * pair.gap * (1 if pair.ahead == entry.title else -1), 1) or 0.0  # never -0.0
    if not entry.lacks:
        outcome = ("better" if gap > 0 else "worse") if pair.is_clear else "not clearly different"
        than = "than" if pair.is_clear else "from"
        return f"{entry.title} is {outcome} {than} {entry.varies} ({gap:+.1f} points)."
    outcome = "No gain can be measured from"
    if pair.is_clear:
        outcome = "Accuracy gains from" if gap < 0 else "Accuracy suffers from"
    return (
        f"{outcome} {entry.lacks} ({gap:+.1f} points without, over {counted(entry.seeds, 'seed')})."
    )
