"""What `experiment` returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from crosstopic.display.messages import for_readers
from crosstopic.evaluation import downloads
from crosstopic.evaluation.designs import DESIGNS
from crosstopic.evaluation.measures import Columns, measure_columns, printed_rows, starred, verdict
from crosstopic.evaluation.record import Record
from crosstopic.evaluation.settings import ExperimentSettings
from crosstopic.writing.strict_json import json_bytes

if TYPE_CHECKING:
    import pandas as pd

REFERENCE = "semantic"  # this and the next are extra rows, which are not settings of the design
CROSS_VALIDATED = "cross-validated"


@dataclass(frozen=True)
class Experiment:
    name: str
    rows: list[dict[str, Any]]  # one per setting; the last is the reference
    k: int
    runs: int
    notices: list[str]
    record: Record

    @property
    def series(self) -> list[str]:
        """What varies along each of its curves."""
        return list(dict.fromkeys(row["series"] for row in self.rows if row["series"]))

    @property
    def columns(self) -> Columns:
        return measure_columns(self.rows, self.runs, [n for n, name in enumerate(self._competing_names) if name])

    @property
    def verdict(self) -> str:
        """A sentence on the best setting, if there is one."""
        return verdict(self._competing_names, self.rows, self.columns)

    @property
    def _competing_names(self) -> list[str]:
        """Each row's name, or "" if the row cannot be the best."""
        names = [row["setting"] if DESIGNS[self.name].has_a_best else "" for row in self.rows]
        return ["" if name in (REFERENCE, CROSS_VALIDATED) else name for name in names]

    def summary(self, mark: Callable[[str], str] = starred) -> list[dict[str, str]]:
        """Return the rows formatted for reading, with the best setting by each measure marked.

        ACC is in per cent.
        """
        printed = printed_rows(self.columns, mark)
        return [
            {"Setting": row["setting"], **cells, "Note": row["note"]}
            for row, cells in zip(self.rows, printed, strict=True)
        ]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows)

    def export(self, format: str, path: downloads.Path = None) -> bytes:
        """Return the rows and the settings, as "csv" or "json"."""
        whole = {"name": self.name, "rows": self.rows, "k": self.k, "runs": self.runs}
        whole |= {
            "notices": [for_readers(notice, [ExperimentSettings]) for notice in self.notices],
            "settings": self.record.as_json(),
        }
        writers = {"csv": lambda: downloads.table_csv(self.rows, self.record), "json": lambda: json_bytes(whole)}
        return downloads.written(writers, format, path)

    def _repr_html_(self) -> str:
        from crosstopic.display.rendering import bold, table_html

        return table_html(f"Experiment: {self.name}", self.summary(bold), [f"{self.record}.", *self.notices])
