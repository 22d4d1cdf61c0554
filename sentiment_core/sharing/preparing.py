"""Do ahead of time whatever would keep a room waiting, or need the internet."""

import logging
from collections.abc import Callable

from sentiment_core.data.reading import read_table
from sentiment_core.jobs.clauses import clauses_run
from sentiment_core.jobs.key_words import key_words_run
from sentiment_core.jobs.map import atlas_of, map_run
from sentiment_core.jobs.run import Run, State
from sentiment_core.jobs.score import scoring_run
from sentiment_core.maps.grouping import Grouping
from sentiment_core.models.downloaded import ENCODER_USES
from sentiment_core.models.starters import DEFAULT_MODEL, STARTERS
from sentiment_core.workflows.theming import find_themes
from sentiment_core.workspace import SAMPLE_NAME, Workspace, sample_content

log = logging.getLogger(__name__)


def fetch_encoders() -> None:
    from sentiment_core.models.hub import load_pretrained

    for encoder in ENCODER_USES:
        log.info("Checking %s…", encoder)
        load_pretrained(encoder)


def prepare_sample(host: Workspace, do: Callable[[Run], None], every_starter: bool) -> None:
    """In the host's workspace, from which visitors get a copy."""
    file = host.add_file(SAMPLE_NAME, sample_content())
    table = read_table(file.path)

    def done(run: Run) -> Run:
        if run.status().state != State.DONE:
            do(run)
        return run

    def scored(model: str) -> Run:
        return done(scoring_run(host, file.id, table, [table.text_column], model))

    mapping, scoring = done(map_run(host, file, table)), scored(DEFAULT_MODEL)
    find_themes(atlas_of(mapping), Grouping())
    done(clauses_run(scoring, mapping))
    done(key_words_run(scoring))
    for model in STARTERS if every_starter else ():
        scored(model)
