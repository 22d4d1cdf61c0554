"""An explanation drawn on its text as HTML, for a page or for a file that stands alone."""

from collections.abc import Mapping, Sequence
from html import escape

import pandas as pd

from sentiment_core.explainers import reasons
from sentiment_core.explainers.explanation import Explanation
from sentiment_core.explainers.faithfulness import Faithfulness
from sentiment_core.explainers.methods import METHODS
from sentiment_core.palette import PURPLE, for_and_against
from sentiment_core.wording import capitalised, percent

_FAINTEST = 0.1  # of the strongest word; anything weaker is left plain
_FULL_COLOUR = 0.05  # so that a text in which nothing matters is not painted boldly
_STRENGTH = "Stronger colour, stronger push. A point is 1% of probability."
_STYLE = """
:root { color-scheme: light dark; print-color-adjust: exact; }
body { font: 1rem/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 50rem; padding: 0 1rem; }
h1 { font-size: 1.5rem; } h2 { font-size: 1.15rem; margin-bottom: 0; }
mark { border-radius: 3px 3px 0 0; color: inherit; padding: 0.1em 0.15em; }
.lens-text { border: 1px solid #8884; border-radius: 8px; font-size: 1.15rem; line-height: 2.1;
  overflow-wrap: anywhere; padding: 0.6rem 1rem; white-space: pre-wrap; }
table { border-collapse: collapse; display: block; overflow-x: auto; }
td, th { border: 1px solid #8884; padding: 0.2rem 0.6rem; }
"""


def highlighted(why: Explanation) -> str:
    """Solid or dotted underlines say what the colours say, for those who cannot see them."""
    scores = why.group_scores
    strongest, pieces, position = max([_FULL_COLOUR, *map(abs, scores)]), [], 0
    for group, score in zip(why.groups, scores, strict=True):
        if abs(score) >= _FAINTEST * strongest:
            colour = for_and_against(why.label)[score < 0] if why.signed else PURPLE
            tip = f"{score * 100:+.1f} points" if why.signed else f"{score:.2f}"
            pieces.append(escape(why.text[position : why.spans[group[0]].start]))
            pieces.append(_mark(why.passage(group), score / strongest, colour, tip))
            position = why.spans[group[-1]].end
    pieces.append(escape(why.text[position:]))
    return f'<div class="lens-text" dir="auto" tabindex="0">{"".join(pieces)}</div>'


def _mark(text: str, strength: float, colour: str, tip: str = "") -> str:
    opacity = round(255 * (0.1 + 0.5 * abs(strength)))
    line = "dotted" if strength < 0 else "solid"
    style = f"background:{colour}{opacity:02x};border-bottom:3px {line} {colour}"
    return f'<mark style="{style}" title="{tip}">{escape(text)}</mark>'


def legend(label: str, unsigned: bool = False) -> str:
    towards, away = for_and_against(label)
    marks = [
        _mark(f"pushes towards “{label}”", 0.7, towards),
        _mark("pushes away from it", -0.7, away),
    ]
    marks += [_mark("matters, either way", 0.7, PURPLE)] * unsigned
    return f'<p class="lens-legend">{" ".join(marks)} {_STRENGTH}</p>'


def score_table(whys: Sequence[Explanation]) -> pd.DataFrame:
    """One line a word, or a passage where the words were judged together."""
    first = whys[0]
    parts = {"Passage" if first.is_grouped else "Word": list(map(first.passage, first.groups))}
    scores = {
        METHODS[why.method].title + ", in points" * why.signed: [
            round(100 * score, 2) if why.signed else round(score, 3) for score in why.group_scores
        ]
        for why in whys
    }
    return pd.DataFrame({**parts, "Label": first.label, **scores})


def standalone_page(
    whys: Sequence[Explanation],
    checks: Mapping[str, Faithfulness],
    model: str,
    is_answer: bool,
    warning: str = "",
) -> str:
    first, signed = whys[0], [why for why in whys if why.signed]
    title = reasons.reason(signed[0], is_answer) if signed else capitalised(first.label)
    body = [
        f"<h1>{escape(warning or title)}</h1>",
        _paragraph(f"The model “{model}” gives {first.label} {percent(first.probability)}."),
        legend(first.label, len(signed) < len(whys)),
    ]
    for why in whys:
        method, check = METHODS[why.method], checks.get(why.method)
        body += [f"<h2>{method.title}</h2>", _paragraph(method.description), highlighted(why)]
        body += [_paragraph(reasons.check_in_words(why, check))] if check else []
    if checks:
        body += ["<h2>Can I trust it?</h2>", *map(_paragraph, reasons.trust_in_words(whys, checks))]
    body += ["<h2>Scores</h2>", score_table(whys).to_html(index=False, border=0)]
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Explanation · Sentiment Lens</title><style>{_STYLE}</style></head>"
        f"<body>{''.join(body)}</body></html>"
    )


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"
