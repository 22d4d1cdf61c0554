"""What a scored and themed file has to say to a meeting."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from sentiment_core.data.dates import AmbiguousDatesError
from sentiment_core.data.excel import Lines
from sentiment_core.data.labels import LabelPlan, star_values
from sentiment_core.data.splits import Rows
from sentiment_core.data.table import Table
from sentiment_core.evaluation.slices import by_column
from sentiment_core.insights.comments import NEGATIVE, POSITIVE, Comments, label_called
from sentiment_core.insights.contrasts import shares
from sentiment_core.insights.differences import Differences, Finding, between_groups, over_time
from sentiment_core.insights.groups import groups_of
from sentiment_core.insights.periods import Periods
from sentiment_core.models.classifier import UNSURE_BELOW
from sentiment_core.wording import counted, percent, quoted
from sentiment_core.workflows.mixed import clauses_by_row
from sentiment_core.workflows.opinions import Opinions, largest_complaint
from sentiment_core.workflows.summary import Summary, summarise, summary_lines
from sentiment_core.workflows.theming import GENERAL, Themed

_MOST_CHANGES, _MOST_GAPS, _COLUMNS_FOR_GAPS = 5, 3, 4


def comments_of(
    table: Table, answers: pd.DataFrame, themed: Themed, mixes: Sequence[str]
) -> Comments:
    scored = (answers["prediction"] != "").to_numpy()
    rows = pd.DataFrame(
        {
            "text": table.frame[table.text_column],
            "answer": answers["prediction"],
            "theme": themed.column,
        }
    )
    groups = pd.DataFrame({name: groups_of(table.frame[name]) for name in mixes}, rows.index)
    themes = [name for name in themed.counts.index if name != GENERAL]
    return Comments(rows[scored], groups[scored], list(summarise(answers).counts), themes)


@dataclass(frozen=True, eq=False)
class Insights:
    table: Table
    answers: pd.DataFrame
    themed: Themed
    mixed: pd.DataFrame  # from `mixed_clauses`
    mixes: Sequence[str]  # the columns to allow for
    unit: str = ""  # of time; by default, one that suits the dates
    _bins: dict[str, tuple[Rows, list[str]]] = field(default_factory=dict, init=False)
    _gaps: dict[str, Differences] = field(default_factory=dict, init=False)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.answers)

    @cached_property
    def comments(self) -> Comments:
        return comments_of(self.table, self.answers, self.themed, self.mixes)

    @cached_property
    def _dates(self) -> Periods | str:
        if not self.table.date_column:
            return "The file has no dates, so nothing can be said of change over time."
        try:
            dates = self.table.dates()[self.comments.rows.index]
        except AmbiguousDatesError as problem:
            return str(problem)
        if dates.isna().all():
            return f"No date could be read in {quoted(self.table.date_column)}."
        periods = Periods.of(dates, self.unit)
        return periods if len(periods.index) > 1 else f"All the dates are in one {periods.unit}."

    @property
    def periods(self) -> Periods | None:
        return None if isinstance(self._dates, str) else self._dates

    @property
    def note_on_dates(self) -> str:
        if isinstance(self._dates, str):
            return self._dates
        undated = int((self._dates.bins < 0).sum())
        return f"Left out for want of a date: {counted(undated, 'comment')}." * bool(undated)

    @cached_property
    def changes(self) -> Differences | None:
        return over_time(self.comments, self.periods) if self.periods else None

    def by_period(self, outcome: int) -> pd.DataFrame:
        periods = self.periods
        assert periods
        table = shares(self.comments.hits[outcome], periods.bins, periods.names)
        table.loc[periods.partial, "Note"] = f"part of a {periods.unit}"
        return table.assign(Start=periods.index.start_time)

    def bins_of(self, column: str) -> tuple[Rows, list[str]]:
        if column not in self._bins:
            slices = by_column(self.table.frame[column][self.comments.rows.index])
            bins = np.select(list(slices.values()), list(range(len(slices))), -1)
            self._bins[column] = bins, list(slices)
        return self._bins[column]

    def gaps(self, column: str) -> Differences:
        if column not in self._gaps:
            self._gaps[column] = between_groups(self.comments, *self.bins_of(column), self.periods)
        return self._gaps[column]

    def by_group(self, column: str, outcome: int) -> pd.DataFrame:
        return shares(self.comments.hits[outcome], *self.bins_of(column))

    @cached_property
    def clauses(self) -> pd.DataFrame:
        themed = self.themed
        return clauses_by_row(self.mixed, themed.atlas, themed.themes)

    @cached_property
    def opinions(self) -> Opinions:
        return Opinions(self.comments, self.clauses, self.themed, self.answers["confidence"])

    @cached_property
    def complaints(self) -> list[Finding]:
        return self.opinions.sources(NEGATIVE)

    @cached_property
    def praise(self) -> list[Finding]:
        return self.opinions.sources(POSITIVE)

    @cached_property
    def what_changed(self) -> list[Finding]:
        """First, whether it is getting worse."""
        if not self.changes:
            return []
        latest = self.changes.finding(self.changes.tests[0])
        return [latest, *self.changes.notable(besides_first=True)[:_MOST_CHANGES]]

    @cached_property
    def what_differs(self) -> list[Finding]:
        """Clear gaps in the complaints; themes differ almost everywhere."""
        found = [
            replace(finding, sentence=f"By {quoted(column)}: t{finding.sentence[1:]}")
            for column in self.mixes[:_COLUMNS_FOR_GAPS]
            for finding in self.gaps(column).notable(outcome=0)
            if finding.test and finding.test.is_clear
        ]
        return found[:_MOST_GAPS]

    @cached_property
    def mixed_rows(self) -> Finding:
        rows = self.clauses["row"].unique()
        share = percent(len(rows) / self.summary.scored)
        said = f"Mixed, with both praise and complaint: {counted(len(rows), 'comment')} ({share})."
        return Finding(said if len(rows) else "No comment has both praise and complaint.", rows)

    @cached_property
    def clashes(self) -> Finding | None:
        """Where the model is sure of the opposite of what the stars say."""
        if not (self.table.rating_column and label_called(NEGATIVE, self.comments.labels)):
            return None
        cells, rows = self.table.frame[self.table.rating_column], self.comments.rows
        if star_values(cells)[rows.index].isna().all():
            return None
        stars = LabelPlan().apply(cells, are_ratings=True)[rows.index]
        stars, said = stars[stars != ""], rows["answer"].str.lower()[stars != ""]
        sure = self.answers["confidence"][stars.index] >= UNSURE_BELOW
        poles = [NEGATIVE, POSITIVE]
        clash = (stars != said) & stars.isin(poles) & said.isin(poles) & sure
        return Finding(
            f"The text agrees with the stars in {percent((stars == said).mean())} of "
            f"{counted(len(stars), 'rated comment')}, and says the opposite in {clash.sum():,} "
            f"({percent(clash.mean())}).",
            stars.index[clash].to_numpy(),
        )

    @property
    def headline(self) -> str:
        """What is wrong, and whether it is getting worse."""
        said = [self.summary.headline]
        label = label_called(NEGATIVE, self.comments.labels)
        if label and self.opinions.counts[label].any():
            said = [largest_complaint(self.opinions.counts[label])]
        if self.changes:
            latest, outcome = self.changes.tests[0], self.comments.outcomes[0].phrase
            moved = "risen" if latest.is_higher else "fallen"
            said.append(
                f"Lately, the share of {outcome} has {moved}."
                if latest.is_clear
                else f"Lately, there is no clear change in the share of {outcome}."
            )
        return " ".join(said)

    def summary_lines(self, model: str) -> Lines:
        lines = summary_lines(self.summary, model)
        lines += [[], ["Theme", "Comments", *self.comments.labels]]
        for name, size in self.opinions.mentions.items():
            lines += [[str(name), size, *self.opinions.counts.loc[str(name)].tolist()]]
        lines += [[f"{self.opinions.note_on_themes} {self.opinions.note_on_mixed}".strip()]]
        for title, findings in self.sections.items():
            lines += [[], [title]]
            lines += [[finding.sentence] for finding in findings]
        return lines

    @cached_property
    def sections(self) -> dict[str, list[Finding]]:
        """Every finding, under its heading."""
        found = {
            "Largest sources of complaint": self.complaints,
            "Largest sources of praise": self.praise,
            "What has changed": self.what_changed,
            "What differs between groups": self.what_differs,
            "Worth a second look": [
                each for each in (self.mixed_rows, self.clashes) if each and len(each.rows)
            ],
        }
        return {title: findings for title, findings in found.items() if findings}

    @property
    def columns(self) -> pd.DataFrame:
        """To add to the scored file."""
        mixed = np.where(self.answers.index.isin(self.mixed_rows.rows), "yes", "")
        return self.themed.columns.assign(mixed=pd.Series(mixed, dtype=str))

    def against(self, name: str, other: Comments, other_name: str) -> Differences:
        """`other` is another file's comments, under the same themes."""
        own = self.comments
        shared = own.mixes.columns.intersection(other.mixes.columns)
        both = replace(
            own,
            rows=pd.concat([other.rows, own.rows]),
            mixes=pd.concat([each.mixes[shared].astype(str) for each in (other, own)]),
        )
        bins = np.repeat([0, 1], [len(other.rows), len(own.rows)])
        return between_groups(both, bins, [other_name, name], None)
