"""From a table to its insights, in one go."""

from pathlib import Path

from sentiment_core.data.table import Table
from sentiment_core.errors import LensError
from sentiment_core.insights.groups import group_columns
from sentiment_core.maps.grouping import Grouping
from sentiment_core.maps.themes import ThemeSet
from sentiment_core.models.classifier import Classifier
from sentiment_core.training.history import Share, Watcher
from sentiment_core.workflows.atlas import Atlas
from sentiment_core.workflows.insights import Insights
from sentiment_core.workflows.mixed import mixed_clauses
from sentiment_core.workflows.scoring import score_columns
from sentiment_core.workflows.suitability import advice_for
from sentiment_core.workflows.summary import summarise
from sentiment_core.workflows.theming import Themed, find_themes


def find_insights(
    table: Table, model: Classifier, folder: Path, watcher: Watcher, saved: ThemeSet | None = None
) -> Insights:
    """All the work at once. `folder` must last as long as the result is used."""
    watcher.stage("Scoring")
    answers = score_columns(table, [table.text_column], model, Share(watcher, "", 0, 0.3).progress)
    if not (summary := summarise(answers)).scored:
        advice = advice_for(model.info.name, table.frame[table.text_column], answers, summary)
        instead = f" Use the model {advice.model}." if advice and advice.model else ""
        raise LensError(f"{summary.headline} {summary.caveats}{instead}")
    watcher.stage("Finding the themes")
    atlas = Atlas(folder).build(table, Share(watcher, "", 0.3, 0.4), saved.encoder if saved else "")
    themed = Themed(atlas, saved or find_themes(atlas, Grouping()), from_elsewhere=bool(saved))
    watcher.stage("Looking for mixed comments")
    mixed = mixed_clauses(
        atlas, answers["prediction"], model, Share(watcher, "", 0.7, 0.3).progress
    )
    return Insights(table, answers, themed, mixed, group_columns(table))
