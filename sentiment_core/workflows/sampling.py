"""A random part of a huge file, as a file of its own whose name says what it is."""

from pathlib import PurePath

from sentiment_core.data.table import Table
from sentiment_core.data.writing import table_bytes
from sentiment_core.workspace import StoredFile, Workspace

MANY_ROWS = 200_000
SOME_ROWS = 50_000  # a share of this many is within 0.45 points of the whole's, 19 times in 20


def random_rows(workspace: Workspace, file: StoredFile, table: Table) -> StoredFile:
    rows = table.frame.sample(SOME_ROWS, random_state=0).sort_index()
    name = f"{PurePath(file.name).stem}, a random {SOME_ROWS:,} of {len(table.frame):,}.parquet"
    return workspace.add_file(name, table_bytes(rows, ".parquet"))
