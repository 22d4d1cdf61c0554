"""The findings as one HTML file, which needs no network and runs no script."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sentiment_core.data.cleaning import clean
from sentiment_core.files import ASSETS
from sentiment_core.insights.masking import masked
from sentiment_core.palette import colours
from sentiment_core.wording import capitalised, listed, percent, quoted
from sentiment_core.workflows.checking import Check
from sentiment_core.workflows.insights import Insights
from sentiment_core.workflows.suitability import Advice, advice_for

_LONGEST_QUOTE, _MOST_THEMES, _MOST_GROUPS = 200, 25, 10
_AXIS_LETTERS = 54  # that fit along the chart


def spaced(places: list[float], gap: float) -> list[bool]:
    """Which of the rising places can be labelled, at least `gap` apart."""
    chosen, free_from = [], places[0]
    for place in places:
        chosen.append(place >= free_from)
        free_from = place + gap if chosen[-1] else free_from
    return chosen


@dataclass(frozen=True)
class Report:
    insights: Insights
    file_name: str
    model: str
    check: Check | None = None
    mask: bool = True

    @property
    def advice(self) -> Advice | None:
        found, table = self.insights, self.insights.table
        return advice_for(self.model, table.frame[table.text_column], found.answers, found.summary)

    def html(self) -> str:
        templates = Environment(
            loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined
        )
        templates.filters |= {
            "percent": percent,
            "shown": self._shown,
            "sentence": self._sentence,
            "quote": self._quote,
            "capitalised": capitalised,
            "number": "{:,}".format,
        }
        found = self.insights
        return templates.get_template("report.html").render(
            report=self,
            found=found,
            today=f"{date.today().day} {date.today():%B %Y}",
            advice=self.advice,
            check=self.check if self.check and self.check.is_enough else None,
            colours=colours(found.comments.labels),
            mixes=listed([quoted(name) for name in found.mixes]),
            first=found.comments.outcomes[0],
            line=self._line(),
            themes=self._themes(),
            groups=self._groups(),
        )

    def _shown(self, text: str) -> str:
        return masked(text) if self.mask else text

    def _sentence(self, text: str) -> str:
        """Only what it quotes is the user's: "2025 (152" is no phone number."""
        return re.sub("“.*?”", lambda name: self._shown(name[0]), text)

    def _quote(self, text: str) -> str:
        """Masked before it is cut, as half an address would no longer be known for one."""
        return quoted(self._shown(clean([text[:5_000]], ["html"])[0]), _LONGEST_QUOTE)

    def _themes(self) -> list[dict[str, Any]]:
        counts, sizes = self.insights.opinions.counts, self.insights.opinions.mentions
        return [
            {
                "name": name,
                "size": int(sizes[name]),
                "counts": counts.loc[name].to_dict(),
                "widths": (counts.loc[name] / max(counts.sum(axis=1).max(), 1)).to_dict(),
            }
            for name in sizes.index[:_MOST_THEMES]
        ]

    def _groups(self) -> dict[str, list[dict[Any, Any]]]:
        tables = {name: self.insights.by_group(name, 0) for name in self.insights.mixes[:2]}
        return {name: table.head(_MOST_GROUPS).to_dict("records") for name, table in tables.items()}

    def _line(self) -> dict[str, Any] | None:
        """The first outcome over time, with every place given as a share of the chart."""
        if not (periods := self.insights.periods):
            return None
        table: pd.DataFrame = self.insights.by_period(0)
        top = min(np.ceil(table["High"].max() * 5) / 5, 1)
        time = table["Start"] - table["Start"].min()
        places = table[["Share", "Low", "High"]].div(top).rsub(1).add_prefix("y")
        labels = table["Name"].str.removeprefix("week of ")
        across = time / time.max()
        ticks = spaced(across.tolist(), (labels.str.len().max() + 1) / _AXIS_LETTERS)
        points = table.join(places).assign(x=across, tick=ticks, Label=labels)
        return {"top": top, "unit": periods.unit, "points": points.to_dict("records")}
