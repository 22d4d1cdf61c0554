from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

from sentiment_core import read_table
from sentiment_core.insights.comments import Comments
from sentiment_core.insights.contrasts import _Tally
from sentiment_core.insights.differences import between_groups, over_time
from sentiment_core.insights.groups import group_columns
from sentiment_core.insights.periods import Periods

LABELS = ["negative", "neutral", "positive"]


def month(number, rows, negative, bank="A", late=0, text=None):
    places = np.arange(rows)
    return pd.DataFrame(
        {
            "answer": np.where(places < negative * rows, "negative", "positive"),
            "theme": np.where(places % 100 < late * 100, "Late", ""),
            "date": pd.Timestamp(2026, number, 1) + pd.to_timedelta(places % 28, "D"),
            "bank": bank,
            "text": text,
        }
    )


def gathered(months):
    rows = pd.concat(months, ignore_index=True)
    letters = rows.index.astype(str).str.translate(str.maketrans("0123456789", "abcdefghij"))
    rows["text"] = rows["text"].fillna(pd.Series(letters)).astype(str)
    return Comments(rows, rows[["bank"]], LABELS, ["Late"]), Periods.of(rows["date"])


def told(months):
    return [finding.sentence for finding in over_time(*gathered(months)).notable()]


def test_a_rise_is_named_with_its_months_and_leads_to_its_rows():
    comments, periods = gathered(
        [month(n, 300, 0.3, late=0.05 if n < 7 else 0.15) for n in range(1, 10)]
    )
    (finding,) = over_time(comments, periods).notable()
    assert finding.sentence == (
        "The share of comments about “Late” rose from 5% in Apr to Jun 2026 (45 of 900) to 15% "
        "in Jul to Sep 2026 (135 of 900)."
    )
    behind = comments.rows.loc[finding.rows]
    assert (len(behind), set(behind["theme"]), behind["date"].min().month) == (135, {"Late"}, 7)


def test_weeks_are_named_only_by_days_that_the_file_covers():
    periods = Periods.of(pd.Series(pd.date_range("2018-07-04", "2018-07-31")), "week")
    assert periods.name([0, 1]) == "4 Jul to 15 Jul 2018"
    assert periods.name([4]) == "30 Jul to 31 Jul 2018"


def test_a_group_that_enters_late_is_no_change():
    steady = [month(n, 200, 0.2) for n in range(1, 7)]
    (said,) = told([*steady, *(month(n, 300, 0.7, bank="B") for n in (4, 5, 6))])
    assert "no clear change. The mix of groups in “bank” differs" in said


def test_a_theme_that_came_with_a_group_is_told_only_beside_its_chart():
    steady = [month(n, 200, 0.2, late=0.05) for n in range(1, 7)]
    newcomer = [month(n, 300, 0.2, bank="B", late=0.5) for n in (4, 5, 6)]
    comments, periods = gathered([*steady, *newcomer])
    changes = over_time(comments, periods)
    assert changes.notable() == []
    (finding,) = changes.notable([outcome.value for outcome in comments.outcomes].index("Late"))
    assert "no clear change. The mix of groups in “bank” differs" in finding.sentence


def test_a_change_within_each_group_survives_their_mix():
    months = [month(n, 200, 0.2 if n < 4 else 0.4) for n in range(1, 7)]
    (said,) = told([*months, *(month(n, 300, 0.7, bank="B") for n in (4, 5, 6))])
    assert "negative comments rose" in said


def test_one_text_posted_many_times_is_no_change():
    steady = [month(n, 200, 0.2) for n in range(1, 7)]
    spam = month(6, 200, 1).assign(text=[f"Worst app EVER {n}!" for n in range(200)])
    (said,) = told([*steady, spam])
    assert said.endswith("no clear change once repeated texts are counted once.")


def test_shuffled_dates_seldom_give_a_change():
    comments, periods = gathered([month(n, 100, n / 14, late=n / 30) for n in range(1, 13)])
    random, claims = np.random.default_rng(0), 0
    for _ in range(100):
        shuffled = replace(periods, bins=random.permutation(periods.bins))
        claims += any(test.is_clear for test in over_time(comments, shuffled).tests)
    assert claims <= 5
    assert any(test.is_clear for test in over_time(comments, periods).tests)


def test_a_gap_that_comes_from_the_dates_is_not_clear():
    early = [month(n, 200, 0.1) for n in (1, 2, 3)]
    late = [month(n, 200, 0.6, bank) for n in (4, 5, 6) for bank in "AB"]
    comments, periods = gathered([*early, *late])
    bins, names = comments.rows["bank"].factorize()
    assert between_groups(comments, bins, names, None).tests[0].is_clear
    (finding,) = between_groups(comments, bins, names, periods).notable()
    assert "no clear gap. Their comments are from different times" in finding.sentence


@pytest.mark.parametrize(("first", "second"), [(3, 12), (15, 4)])
def test_the_exact_test_is_fishers(first, second):
    hits = np.r_[np.arange(40) < first, np.arange(30) < second]
    bins = np.repeat([0, 1], [40, 30])
    tally = _Tally.of(hits[None], bins, 0 * bins, np.eye(2)[:, None])
    side = "less" if second > first else "greater"
    expected = fisher_exact([[first, 40 - first], [second, 30 - second]], side).pvalue
    assert tally.exact(tally.strength() > 0)[0, 0] == pytest.approx(2 * expected)


def test_partial_periods_are_marked_and_a_mistyped_year_sets_no_scale():
    dates = pd.Series([*pd.date_range("2026-01-20", "2026-08-30"), pd.NaT])
    periods = Periods.of(dates)
    assert (periods.unit, periods.partial, periods.bins[-1]) == ("month", [0], -1)
    assert Periods.of(pd.concat([dates, pd.Series([pd.Timestamp("2006-03-01")])])).unit == "month"
    by_month = Periods.of(pd.Series(pd.date_range("2026-01-01", periods=3, freq="MS")))
    assert (by_month.unit, by_month.partial) == ("month", [])


def test_columns_that_restate_the_date_or_the_verdict_are_not_groups(saved):
    frame = pd.DataFrame(
        {
            "comment": [f"A long enough comment, number {n}" for n in range(40)],
            "stars": [1, 5] * 20,
            "liked": [0, 1] * 20,
            "mood": ["Neg", "Pos"] * 20,
            "when": ["Jan 2026"] * 20 + ["Feb 2026"] * 20,
            "Issue type": ["Billing", "Login"] * 20,
            "Product category": ["Toys", "Books", "Books", "Toys"] * 10,
            "shop": ["North", "north ", "South", "East"] * 10,
        }
    )
    assert group_columns(read_table(saved(frame.to_csv(index=False)))) == [
        "Product category",
        "shop",
    ]
