"""Show which words led to the answer for one text."""

import argparse
import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from sentiment_core.cli.options import add_json, add_model
from sentiment_core.explainers.explanation import Explanation
from sentiment_core.explainers.methods import METHODS, check_explainable, explain
from sentiment_core.files import written_whole
from sentiment_core.models.library import load_model

if TYPE_CHECKING:
    from sentiment_core.explainers.faithfulness import Faithfulness

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT")
    add_model(parser)
    parser.add_argument("--method", default="shap", help=f"{', '.join(METHODS)} (default: shap)")
    parser.add_argument("--label", help="the label to explain (default: the model's answer)")
    parser.add_argument("--by-sentence", action="store_true", help="score sentences, not words")
    parser.add_argument("-o", "--out", type=Path, help="also write it as .html, .xlsx or .csv")
    add_json(parser)


def run(options: argparse.Namespace) -> None:
    from sentiment_core.explainers import reasons
    from sentiment_core.explainers.faithfulness import faithfulness
    from sentiment_core.wording import percent
    from sentiment_core.workflows.scoring import note_for, warning_for

    check_explainable(options.text)
    model = load_model(options.model)
    why = explain(
        model, options.text, options.method, options.label, by_sentence=options.by_sentence
    )
    check = faithfulness(model, why) if why.spans else None
    is_answer = why.probability >= float(model.predict_proba([why.text]).max())
    note = note_for(options.text, model)
    if warning := warning_for(options.text, model):
        log.warning(warning)
    if options.out:
        _save(why, check, options, is_answer, warning)
    if options.json:
        fields = ("label", "probability", "method", "words", "scores", "base_value", "signed")
        measures = {n: getattr(check, n, None) for n in ("comprehensiveness", "sufficiency")}
        found = {name: getattr(why, name) for name in fields} | measures | asdict(why.details)
        print(json.dumps({**found, "note": note}))
        return
    method = METHODS[why.method]
    print(f"{why.label} ({percent(why.probability)}), by {method.title}")
    print(warning or (reasons.reason(why, is_answer) if why.signed else method.description))
    for words, score in why.strongest(15):
        print(f"{score:+8.3f}  {' '.join(words.split())[:70]}")
    checked = [reasons.check_in_words(why, check) if check else "", reasons.completeness(why)]
    print(" ".join(checked).strip())


def _save(
    why: Explanation,
    check: Faithfulness | None,
    options: argparse.Namespace,
    is_answer: bool,
    warning: str,
) -> None:
    from sentiment_core.data.writing import write_table
    from sentiment_core.explainers import painting

    if options.out.suffix.lower() != ".html":
        write_table(painting.score_table([why]), options.out, (), exact=False)
        return
    page = painting.standalone_page(
        [why], {why.method: check} if check else {}, options.model, is_answer, warning
    )
    with written_whole(options.out) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
