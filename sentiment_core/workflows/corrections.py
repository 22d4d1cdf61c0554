"""Labels that the user has put right. They are kept apart, and the file is never changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sentiment_core.data.table import Table, with_columns
from sentiment_core.files import digest_of, read_record, record_to_change
from sentiment_core.workspace import FORMAT, Workspace


@dataclass(frozen=True)
class Corrections:
    path: Path

    @classmethod
    def of(cls, workspace: Workspace, file_id: str, table: Table) -> Corrections:
        column = [table.sheet, table.header_row, table.label_column]
        return cls(workspace.folder("labels") / f"{file_id} {digest_of(column)}.json")

    def read(self) -> dict[int, str]:
        """By row in the table, counted from 0."""
        stored = read_record(self.path, FORMAT)["labels"] if self.path.exists() else {}
        return {int(row): label for row, label in stored.items()}

    def update(self, changes: Mapping[int, str | None]) -> None:
        """None takes a correction back."""
        with record_to_change(self.path, FORMAT) as record:
            labels = {**self.read(), **changes}
            record["labels"] = {row: label for row, label in labels.items() if label}

    def applied(self, table: Table, classes: pd.Series) -> pd.DataFrame:
        """The file's own columns, then every row's label and whether it was corrected."""
        corrected = pd.Series(self.read(), dtype=str).reindex(classes.index).fillna(classes)
        marks = (corrected != classes).map({True: "yes", False: ""})
        return with_columns(
            table, pd.DataFrame({"corrected label": corrected, "was corrected": marks})
        )
