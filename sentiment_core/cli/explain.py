"""Show which words led to the answer for one text."""

import argparse
import json
import logging

from sentiment_core.cli.options import add_json, add_model
from sentiment_core.explainers.methods import METHODS, check_explainable, explain
from sentiment_core.models.library import load_model

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT")
    add_model(parser)
    parser.add_argument("--method", default="shap", help=f"{', '.join(METHODS)} (default: shap)")
    parser.add_argument("--label", help="the label to explain (default: the model's answer)")
    add_json(parser)


def run(options: argparse.Namespace) -> None:
    from sentiment_core.wording import percent
    from sentiment_core.workflows.scoring import FOREIGN, note_for

    check_explainable(options.text)
    model = load_model(options.model)
    why = explain(model, options.text, options.method, options.label)
    note = note_for(options.text, model)
    if note == FOREIGN:
        log.warning("This model cannot read the text's language, so do not trust its answer.")
    if options.json:
        fields = ("label", "probability", "method", "words", "scores", "base_value")
        print(json.dumps({**{name: getattr(why, name) for name in fields}, "note": note}))
        return
    print(f"{why.label} ({percent(why.probability)}), by {METHODS[why.method].title}")
    for words, score in why.strongest(15):
        print(f"{score:+8.3f}  {' '.join(words.split())[:70]}")
