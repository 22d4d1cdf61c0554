"""What a study found. It is stored as JSON, and holds none of the corpus's text."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sentiment_core.errors import LensError
from sentiment_core.files import ASSETS, read_record, write_record

FORMAT = 1


@dataclass(frozen=True)
class Row:
    title: str
    paper: float | None  # shares of 1, like all that follow
    accuracy: float  # the mean over the seeds
    interval: list[float]
    by_seed: list[float]
    without_repeats: float
    # Of the first seed:
    macro_f1: float
    auc: float
    loss: float
    confusion: list[list[int]]
    settings: dict[str, Any]
    seconds: float
    history: dict[str, Any] | None


@dataclass(frozen=True)
class Results:
    study: str
    quick: bool
    command: str
    seed: int
    hardware: str
    versions: dict[str, str]
    date: str
    labels: list[str]
    sizes: dict[str, int]  # train, validation, test, and the test rows that repeat a training row
    rows: list[Row]
    headline: str
    findings: list[str]

    def write(self, path: Path) -> None:
        write_record(path, asdict(self), FORMAT)

    @classmethod
    def read(cls, path: Path) -> Results:
        stored = read_record(path, FORMAT)
        try:
            return cls(**{**stored, "rows": [Row(**row) for row in stored["rows"]]})
        except (KeyError, TypeError) as error:
            raise LensError("The study's results are damaged. Run it again.") from error

    @classmethod
    def recorded(cls, study: str) -> Results:
        return cls.read(ASSETS / "studies" / f"{study}.json")
