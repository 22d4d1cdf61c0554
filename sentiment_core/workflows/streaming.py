"""Score a file of any length, holding only a few lots of its rows at a time."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import pandas as pd

from sentiment_core.data.table import Table
from sentiment_core.workflows.ledger import Ledger
from sentiment_core.workflows.scoring import OnProgress, Scorer, Scoring, texts_of


@dataclass(frozen=True, eq=False)
class Lot:
    table: Table
    answers: dict[str, pd.DataFrame]  # by model


def scored_lots(
    lots: Iterable[Table],
    columns: Sequence[str],
    scorers: Mapping[str, tuple[Scorer, Ledger]],
    on_rows: OnProgress,
) -> Iterator[Lot]:
    """In order. `on_rows` is told how many rows are done.

    The next lot is handed out before this one is gathered, so that a cluster is never idle.
    """
    waiting, done = deque[tuple[Table, dict[str, Scoring]]](), 0
    for table in chain(lots, [None]):
        if table:
            texts = texts_of(table, columns)
            waiting.append((table, {name: Scoring(texts, *each) for name, each in scorers.items()}))
        while len(waiting) > bool(table):
            oldest, begun = waiting.popleft()
            rows, answers = len(oldest.frame), dict[str, pd.DataFrame]()
            for place, (name, scoring) in enumerate(begun.items()):
                start, width = done + rows * place / len(begun), rows / len(begun)
                answers[name] = scoring.answers(lambda share: on_rows(start + share * width))  # noqa: B023
            done += rows
            yield Lot(oldest, answers)
