"""What differs between periods, groups or files, in sentences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sentiment_core.data.splits import Rows
from sentiment_core.data.table import distinct_names
from sentiment_core.insights.comments import POSITIVE, Comments
from sentiment_core.insights.contrasts import REPEATS, SMALL_GROUP, Contrast, contrasts
from sentiment_core.insights.periods import Pair, Periods
from sentiment_core.wording import capitalised, percent, quoted

_DATES = "the dates"


@dataclass(frozen=True, eq=False)
class Finding:
    sentence: str
    rows: Rows  # places in the table
    quotes: Sequence[str] = ()
    test: Contrast | None = None


def verdict(contrast: Contrast, noun: str) -> str:
    if contrast.is_clear:
        return f"a clear {noun}"
    if contrast.doubt is None:
        return f"no clear {noun}"
    if contrast.doubt == REPEATS:
        return f"no clear {noun} once repeated texts are counted once"
    if contrast.doubt == _DATES:
        return f"no clear {noun}. Their comments are from different times, which may explain it"
    return (
        f"no clear {noun}. The mix of groups in {quoted(contrast.doubt)} differs too, and "
        "comparing like with like shows none"
    )


@dataclass(frozen=True, eq=False)
class Differences:
    """Every outcome, tested in every pair of sides."""

    comments: Comments
    bins: Rows
    pairs: Sequence[Pair]
    tests: list[Contrast]
    side_name: Callable[[Sequence[int]], str]
    noun: str  # "change" or "gap"

    def finding(self, test: Contrast) -> Finding:
        sides, outcome = self.pairs[test.pair], self.comments.outcomes[test.outcome]
        base, other = (
            f"{percent(share)} {self.side_name(side)} ({hits:,} of {size:,})"
            for share, side, hits, size in zip(
                test.shares, sides, test.hits, test.sizes, strict=True
            )
        )
        if self.noun == "change" and test.is_clear:
            said = f"{'rose' if test.is_higher else 'fell'} from {base} to {other}."
        else:
            said = f"is {other}, against {base}: {verdict(test, self.noun)}."
        few = " There are few comments to go on." * (min(test.sizes) < SMALL_GROUP)
        fell = self.noun == "change" and not test.hits[1]  # then only the earlier side has rows
        behind = self.comments.hits[test.outcome] & np.isin(self.bins, sides[0 if fell else 1])
        return Finding(
            f"The share of {outcome.phrase} {said}{few}",
            self.comments.rows.index[behind].to_numpy(),
            test=test,
        )

    def notable(self, outcome: int | None = None, besides_first: bool = False) -> list[Finding]:
        """For each outcome, or for one, the strongest difference each way; clear ones first.

        One that only looks clear is told too where a chart shows it: for `outcome`, or the first.
        """
        best: dict[tuple[int, bool], Contrast] = {}
        for test in sorted(self.tests, key=lambda test: (not test.is_clear, -test.strength)):
            misleads = test.doubt is not None and test.outcome == (outcome or 0)
            if misleads or (test.is_clear and outcome in (None, test.outcome)):
                best.setdefault((test.outcome, test.is_higher), test)
        return [
            self.finding(test)
            for test in best.values()
            if not (self._mirrors(test, best) or (besides_first and test is self.tests[0]))
        ]

    def _mirrors(self, test: Contrast, best: Mapping[tuple[int, bool], Contrast]) -> bool:
        """Less praise is no news where more complaint has been told."""
        first = best.get((0, not test.is_higher))
        is_praise = self.comments.outcomes[test.outcome].value.lower() == POSITIVE
        return is_praise and first is not None and first.is_clear >= test.is_clear

    def table(self) -> pd.DataFrame:
        """Every outcome, in the first pair."""
        names = [capitalised(self.side_name(side)) for side in self.pairs[0]]
        return pd.DataFrame(
            [
                [
                    self.comments.outcomes[test.outcome].value,
                    *map(
                        "{} ({:,} of {:,})".format,
                        map(percent, test.shares),
                        test.hits,
                        test.sizes,
                        strict=True,
                    ),
                    verdict(test, self.noun),
                ]
                for test in self.tests
                if not test.pair
            ],
            columns=distinct_names(["Answer or theme", *names, "Verdict"]),
        )


def over_time(comments: Comments, periods: Periods, pairs: Sequence[Pair] = ()) -> Differences:
    """By default, at every turn from one period to the next."""
    pairs = pairs or periods.stretches()
    tests = contrasts(comments.hits, periods.bins, pairs, comments.marks, comments.mix_codes())

    def side_name(places: Sequence[int]) -> str:
        # A week is named by its days, which show that already.
        partial = len(places) == 1 and places[0] in periods.partial and periods.unit != "week"
        one_day = periods.unit == "day" and len(places) == 1
        return f"{'on' if one_day else 'in'} {'part of ' * partial}{periods.name(places)}"

    return Differences(comments, periods.bins, pairs, tests, side_name, "change")


def between_groups(
    comments: Comments, bins: Rows, names: Sequence[str], periods: Periods | None
) -> Differences:
    """Each group against all the others; of two, the second against the first."""
    places = list(range(len(names)))
    pairs: list[Pair] = [([p for p in places if p != place], [place]) for place in places]
    pairs = pairs if len(pairs) > 2 else pairs[1:]
    # A column that settles the group, as the town settles the country, cannot be held fixed.
    mixes = {
        name: codes
        for name, codes in comments.mix_codes().items()
        if pd.Series(bins).groupby(codes).nunique().max() > 1
    }
    if periods:
        mixes[_DATES] = periods.bins + 1
    families = max(comments.mixes.shape[1], 1)
    tests = contrasts(comments.hits, bins, pairs, comments.marks, mixes, families)

    def side_name(places: Sequence[int]) -> str:
        return f"for {quoted(names[places[0]])}" if len(places) == 1 else "for the rest"

    return Differences(comments, bins, pairs, tests, side_name, "gap")
