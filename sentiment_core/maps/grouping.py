"""The choices about clusters."""

from dataclasses import dataclass

CLUSTERINGS = {"hdbscan": "HDBSCAN", "dbscan": "DBSCAN", "k-means": "k-means"}
COUNTS, USUAL_COUNT = (5, 8, 12, 20, 30, 45, 70), 20


@dataclass(frozen=True)
class Grouping:
    method: str = "hdbscan"
    count: int = USUAL_COUNT  # about how many
    radius: float = 0  # DBSCAN's; 0 takes the suggested one
