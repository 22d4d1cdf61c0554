"""What the comments say for and against each theme. A mixed comment may count under two."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from sentiment_core.insights.comments import NEGATIVE, Comments, label_called
from sentiment_core.insights.differences import Finding
from sentiment_core.models.classifier import UNSURE_BELOW
from sentiment_core.wording import counted, listed, percent, quoted
from sentiment_core.workflows.theming import GENERAL, Themed

_SOURCES = 3


def largest_complaint(counts: pd.Series) -> str:
    """Of complaints by theme. A tie is not settled by the themes' order."""
    most = [quoted(str(theme), 80) for theme in counts.nlargest(1, keep="all").index]
    if len(most) > _SOURCES:
        return "No source of complaint stands out."
    if len(most) > 1:
        return f"The largest sources of complaint are {listed(most)}."
    return f"The largest source of complaint is {most[0]}."


@dataclass(frozen=True, eq=False)
class Opinions:
    comments: Comments
    clauses: pd.DataFrame  # from `clauses_by_row`
    themed: Themed
    confidence: pd.Series  # of each row's answer

    @cached_property
    def _lines(self) -> pd.DataFrame:
        """What each row counts for or against: `row`, `theme` and `answer`, each such line once.

        A mixed row counts under the theme of each clause. Its own theme and answer stand only if
        no clause has that theme or gives that answer a theme.
        """
        whole = self.comments.rows[["theme", "answer"]].rename_axis("row").reset_index()
        themed = self.clauses[self.clauses["theme"] != ""]
        taken, pairs = np.zeros(len(whole), bool), pd.MultiIndex.from_frame
        for keys in (["row", "theme"], ["row", "answer"]):
            taken |= pairs(whole[keys]).isin(pairs(themed[keys]))
        return pd.concat([whole[~taken], self.clauses[whole.columns]]).drop_duplicates()

    @cached_property
    def counts(self) -> pd.DataFrame:
        """A line for each theme, and a column for each answer."""
        counts = self._lines.groupby(["theme", "answer"]).size().unstack(fill_value=0)
        return (
            counts.reindex(self.comments.themes, columns=self.comments.labels).fillna(0).astype(int)
        )

    @cached_property
    def mentions(self) -> pd.Series:
        """How many rows count under each theme, the most first."""
        sizes = self._lines.groupby("theme")["row"].nunique()
        return sizes.reindex(self.comments.themes, fill_value=0).sort_values(
            ascending=False, kind="stable"
        )

    @property
    def note_on_mixed(self) -> str:
        mixed = self.clauses["row"].nunique()
        return bool(mixed) * (
            f"These counts include {counted(mixed, 'mixed comment')}, whose parts count as both "
            "complaint and praise, each under its own theme. The overall shares, and the Map, "
            "count a comment once."
        )

    @cached_property
    def note_on_themes(self) -> str:
        themed = self._lines.loc[self._lines["theme"].isin(self.comments.themes), "row"]
        rest = counted(len(self.comments.rows) - themed.nunique(), "comment")
        return f"Too short, general or unclear for any theme: {rest}."

    def sources(self, pole: str) -> list[Finding]:
        """The themes with the most complaint, or the most praise."""
        if not (label := label_called(pole, self.comments.labels)):
            return []
        given = self._lines[self._lines["answer"] == label]
        total, counts = given["row"].nunique(), self.counts[label]
        noun = "complain" if pole == NEGATIVE else "praise"
        if total and not counts.any():
            rows = np.unique(given["row"])
            said = f"No theme stands out in the {total:,} that {noun}."
            return [Finding(said, rows, self.themed.quotes(GENERAL, among=rows)[:2])]
        return [
            self._quoted(
                Finding(
                    f"{quoted(str(theme), 80)}: {counted(count, 'comment')}, "
                    f"{percent(count / total)} of the {total:,} that {noun}.",
                    given.loc[given["theme"] == theme, "row"].sort_values().to_numpy(),
                ),
                str(theme),
                label,
            )
            for theme, count in counts[counts > 0].nlargest(_SOURCES).items()
        ]

    def _quoted(self, finding: Finding, theme: str, label: str) -> Finding:
        """Whole comments that the model is sure of; failing those, clauses."""
        rows, clauses = self.comments.rows.loc[finding.rows], self.clauses
        sure = self.confidence[finding.rows] >= UNSURE_BELOW
        plain = rows[(rows["theme"] == theme) & (rows["answer"] == label)]
        best = plain[sure[plain.index] & ~plain.index.isin(clauses["row"])]
        quotes = self.themed.quotes(theme, among=(best if len(best) else plain).index.to_numpy())
        parts = clauses.loc[(clauses["theme"] == theme) & (clauses["answer"] == label), "clause"]
        return replace(finding, quotes=[*quotes, *(f"…{part}…" for part in parts[:2])][:2])
