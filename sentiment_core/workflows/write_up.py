"""A comparison as a table and a methods paragraph, for a paper."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from sentiment_core.data.cleaning import STEPS
from sentiment_core.evaluation import provenance
from sentiment_core.evaluation.measures import RESAMPLES, TITLES, Estimate
from sentiment_core.evaluation.report import settings_in_words
from sentiment_core.models.catalog import CATALOG
from sentiment_core.models.starters import STARTERS
from sentiment_core.wording import counted, listed
from sentiment_core.workflows.comparison import Comparison, LabelMap, needs_mapping

Measures = Mapping[str, Mapping[str, Estimate]]
COSTS = ("Training seconds", "Rows a second", "Size in MB")


def figures(comparison: Comparison, measures: Measures, intervals: bool = False) -> pd.DataFrame:
    """One row a model. With `intervals`, each measure has two more columns."""
    lines = []
    for name, estimates in measures.items():
        entrant, line = comparison.entrants[name], dict[str, Any](Model=name)
        line |= {"Test rows": len(comparison.marks)} if intervals else {}
        for key, title in TITLES.items():
            line[title] = round(estimates[key].value, 4)
            if intervals:
                line[f"{title}, 95% from"] = round(estimates[key].low, 4)
                line[f"{title}, 95% to"] = round(estimates[key].high, 4)
        seconds = entrant.record.get("report", {}).get("seconds", float("nan"))
        costs = (
            round(seconds, 1),
            round(entrant.answers.rows_a_second),
            round(entrant.size / 1e6, 1),
        )
        lines.append(line | dict(zip(COSTS, costs, strict=True)))
    return pd.DataFrame(lines)


def with_interval(estimate: Estimate) -> str:
    if pd.isna(estimate.value):
        return ""
    return f"{estimate.value:.3f} ({estimate.low:.3f} to {estimate.high:.3f})"


def latex(comparison: Comparison, measures: Measures, focus: int | None) -> str:
    """One column a model, as the measures are too many to fit across a page."""
    costs = figures(comparison, measures).set_index("Model")[list(COSTS)]
    table = pd.DataFrame(
        {
            name: {
                **{title: with_interval(estimates[key]) for key, title in TITLES.items()},
                **{t: "" if pd.isna(n) else f"{n:,g}" for t, n in costs.loc[name].items()},
            }
            for name, estimates in measures.items()
        }
    )
    caption = f"Results on {counted(len(comparison.marks), 'test row')}, with 95% intervals. "
    about = pd.DataFrame([caption + averaging(comparison, focus)]).style.format(escape="latex")
    escaped = about.hide(axis=0).hide(axis=1).to_string().strip()
    body = table.to_latex(escape=True, caption=escaped, position="ht")
    return f"% Needs \\usepackage{{booktabs}}.\n{body}"


def averaging(comparison: Comparison, focus: int | None) -> str:
    how = "averaged over the labels" if focus is None else f"for “{comparison.labels[focus]}”"
    return f"Precision, recall, specificity, Youden's J and AUC are {how}, each against the rest."


def methods_paragraph(comparison: Comparison, file_name: str, focus: int | None) -> str:
    counts = comparison.first.confusion().sum(axis=1)
    classes = listed([f"{count:,} labelled “{label}”" for label, count in counts.items()])
    sentences = [
        f"We evaluated {counted(len(comparison.tested), 'model')} on the same "
        f"{counted(len(comparison.marks), 'labelled text')} from {file_name} "
        f"({classes if len(counts) <= 10 else counted(len(counts), 'label')}).",
        *comparison.notes,
        *(_model(name, each.record) for name, each in comparison.entrants.items()),
        *(
            _mapping(name, mapping)
            for name, mapping in comparison.mappings.items()
            if needs_mapping(list(mapping), comparison.labels) or not all(mapping.values())
        ),
        averaging(comparison, focus),
        "Loss is cross-entropy, and calibration error is the expected gap between confidence and "
        "accuracy over 15 equal bands. The 95% intervals are Wilson's for accuracy, DeLong's for "
        f"AUC, percentiles of {RESAMPLES:,} bootstrap samples for the measures of the confusion "
        "matrix, and normal approximations for loss and calibration error.",
    ]
    if comparison.pairs:
        pairs = len(comparison.pairs)
        holm = f", with Holm's correction for {pairs} pairs" * (pairs > 1)
        sentences.append(
            "Accuracies were compared by McNemar's exact two-sided test at the 5% level, counting "
            f"repeated texts once{holm}."
        )
    return " ".join([*sentences, f"We used {provenance.in_words(provenance.versions())}."])


def _mapping(name: str, mapping: LabelMap) -> str:
    moves = [f"{own} as {new}" if new else f"{own} ignored" for own, new in mapping.items()]
    return f"The labels of “{name}” were read as follows: {listed(moves)}."


def _model(name: str, record: dict[str, Any]) -> str:
    if not record:
        return f"“{name}” is a pretrained classifier, used as published."
    report, kind = record.get("report", {}), CATALOG[record["kind"]].title
    if name.casefold() in STARTERS or "rows" not in report:
        base = f", adapted from {encoder}" if (encoder := record["shape"].get("encoder")) else ""
        return f"“{name}” ({kind}{base}) is a starter of Sentiment Lens, used as shipped."
    rows = report["rows"]
    steps = listed([STEPS[step].title.lower() for step in record["cleaning"]]) or "none"
    settings = settings_in_words(report.get("settings", {}), report.get("history"))
    how = f"Its settings were: {settings}"
    if report.get("members"):
        members = listed([f"{each['name']} ({each['weight']:.0%})" for each in report["members"]])
        how = f"It is a weighted sum of the log probabilities of {members}"
    chosen = f" It was picked from {len(report.get('tried', []))} candidates by validation loss."
    then = report.get("versions") or provenance.versions()
    software = f" Its training used {provenance.in_words(then)}." * (then != provenance.versions())
    return (
        f"“{name}” ({kind}) was trained with seed {report['seed']}, on a split of "
        f"{rows['train']:,} training, {rows['validation']:,} validation and "
        f"{rows['test']:,} test rows (text cleaning: {steps}).{chosen * bool(report.get('tried'))} "
        f"{how}. Its probabilities were calibrated on rows held out from fitting.{software}"
    )
