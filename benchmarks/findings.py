"""How often Insights names a real rise, claims one that is not there, and covers the truth."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from common import corpus

from sentiment_core import load_model, read_table
from sentiment_core.insights.comments import Comments
from sentiment_core.insights.corrected import corrected_shares, from_sample
from sentiment_core.insights.differences import over_time
from sentiment_core.insights.periods import Periods
from sentiment_core.training.history import Watcher
from sentiment_core.workflows.finding import find_insights

RUNS, MONTH_ROWS, CHECKED = 400, 300, 100
random, model = np.random.default_rng(0), load_model()


def changes_claimed(comments, rows, months):
    dates = pd.Series(pd.Timestamp("2026-01-15") + pd.to_timedelta(months * 30, "D"))
    drawn = Comments(
        comments.rows.iloc[rows], comments.mixes.iloc[rows], comments.labels, comments.themes
    )
    tests = over_time(drawn, Periods.of(dates, "month")).tests
    return [(drawn.outcomes[test.outcome].value, test.is_higher) for test in tests if test.is_clear]


def rises():
    """The themes are the product's own, so their mistakes count."""
    questions = corpus("banking77", "train").sample(frac=1, random_state=0)
    for subject in ("exchange", "identity", "pin"):
        about = questions["label"].str.contains(subject)
        pool = pd.concat([questions[about].head(300), questions[~about].head(2_700)])
        with TemporaryDirectory() as folder:
            pool[["text"]].to_csv(path := Path(folder) / "pool.csv", index=False)
            comments = find_insights(read_table(path), model, Path(folder), Watcher()).comments
        planted = comments.rows.index < min(about.sum(), 300)
        purity = pd.Series(planted).groupby(comments.rows["theme"].to_numpy()).mean()
        months, named, false = np.repeat(range(6), MONTH_ROWS), 0, 0
        for _ in range(RUNS):
            is_planted = random.random(len(months)) < np.where(months < 3, 0.05, 0.15)
            rows = np.zeros(len(months), int)
            for side in (True, False):
                places = is_planted == side
                rows[places] = random.choice(np.flatnonzero(planted == side), places.sum(), False)
            claims = changes_claimed(comments, rows, months)
            named += any(rose and purity.get(name, 0) > 0.5 for name, rose in claims)
            false += bool(changes_claimed(comments, rows, random.permutation(months)))
        print(f"{subject}: rise named {named / RUNS:.1%}; shuffled, any claim {false / RUNS:.1%}")


def coverage():
    for name, split in (("tweets", "val"), ("dynasent", "test")):
        rows = corpus(name, split)
        probabilities = model.predict_proba(rows["text"])
        truth = pd.Index(model.labels).get_indexer(rows["label"])
        real, covered, widths = np.bincount(truth) / len(truth), [], []
        for _ in range(10 * RUNS):
            checked = random.choice(len(rows), CHECKED, replace=False)
            found = corrected_shares(probabilities, checked, truth[checked])
            counts = np.bincount(truth[checked], minlength=len(real))
            alone = [from_sample(n / CHECKED, CHECKED, CHECKED, len(rows)) for n in counts]
            covered.append([e.low <= share <= e.high for e, share in zip(found, real, strict=True)])
            widths.append([[e.high - e.low for e in each] for each in (found, alone)])
        ours, theirs = 100 * np.mean(widths, axis=0)
        print(name, "covered", (100 * np.mean(covered, axis=0)).round(1), end="; ")
        print("width", ours.round(1), "against", theirs.round(1))


rises()
coverage()
