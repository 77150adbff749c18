"""What `compare` returns: the methods' measures, and the clusters from which they were worked out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from crosstopic.data.clusters import OTHER
from crosstopic.data.documents import beside_own_columns
from crosstopic.display.messages import for_readers
from crosstopic.evaluation import downloads
from crosstopic.evaluation.measures import Columns, measure_columns, printed_rows, starred, verdict
from crosstopic.evaluation.record import Record
from crosstopic.evaluation.settings import ComparisonSettings
from crosstopic.features.features import Features
from crosstopic.features.terms import Terms
from crosstopic.result import Result
from crosstopic.settings.labels import OTHER_LABEL
from crosstopic.writing.strict_json import json_bytes

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Run:
    """One method with one seed."""

    method: str
    seed: int
    assignments: list[int]  # by input row
    labels: dict[int, str]  # by cluster
    measures: dict[str, Any]


@dataclass(frozen=True, repr=False)
class Comparison:
    results: dict[str, Result]  # with the first seed
    measures: list[dict[str, Any]]  # one per method; over several runs, the means and their deviations
    runs: list[Run]
    record: Record
    space: str  # describes the one space in which ISim and ESim were measured
    features: Features  # the features of that space
    cluster_similarities: dict[str, list[tuple[float, float]]]  # by method: each cluster's ISim and ESim

    def __repr__(self) -> str:
        return f"<Comparison of {', '.join(self.results)}: {self.record}>"

    @property
    def notices(self) -> list[str]:
        notices = [notice for result in self.results.values() for notice in result.notices]
        counts = sorted({len(run.labels) for run in self.runs})
        if counts[1:] and not self.record.settings.k and len(self.results) > 1:
            notices.append(
                f"The methods made from {counts[0]} to {counts[-1]} clusters, and their number sways the "
                "measures. Set `k` to compare them at the same number."
            )
        return list(dict.fromkeys(notices))

    @property
    def about_space(self) -> str:
        return (
            f"ISim and ESim are measured in one space for all methods: {self.space}. The space depends on which "
            "methods are compared, so those two figures do too."
        )

    @property
    def columns(self) -> Columns:
        return measure_columns(self.measures, self.record.runs, range(len(self.measures)))

    @property
    def verdict(self) -> str:
        """A sentence on the best method. It is empty without a gold column."""
        return verdict(list(self.results), self.measures, self.columns)

    def summary(self, mark: Callable[[str], str] = starred) -> list[dict[str, str]]:
        """Return the measures formatted for reading, with the best of each marked. ACC is in per cent."""
        rows = printed_rows(self.columns, mark)
        return [{"Method": name} | row for name, row in zip(self.results, rows, strict=True)]

    def to_frame(self) -> "pd.DataFrame":
        """Return a frame with a row for each method."""
        import pandas as pd

        return pd.DataFrame(self.measures)

    def clusters_frame(self) -> "pd.DataFrame":
        """Return a frame with each document's cluster and label in each run. A pandas input's index is kept."""
        import pandas as pd

        return pd.DataFrame(self._cluster_columns(), self._first.collection.frame_index)

    def export(self, format: str, path: downloads.Path = None) -> bytes:
        """Return the table as "csv", the rows of `clusters_frame` as "clusters" (CSV), or every run as "json"."""
        writers = {
            "csv": lambda: downloads.table_csv(self.measures, self.record),
            "clusters": lambda: downloads.columns_csv(self._cluster_columns(), self.record),
            "json": lambda: json_bytes(self._as_json()),
        }
        return downloads.written(writers, format, path)

    def _repr_html_(self) -> str:
        from crosstopic.display.rendering import bold, table_html

        explained = [f"{measure.heading}: {measure.explanation}" for measure in self.columns if measure.better]
        notes = [f"{self.record}. The best of each column is bold.", *self.notices, *explained, self.about_space]
        return table_html("Comparison of methods", self.summary(bold), notes)

    @property
    def _first(self) -> Result:
        return next(iter(self.results.values()))

    def _cluster_columns(self) -> dict[str, list[Any]]:
        result, texts = self._first, self.features.corpus.position.tolist()
        added: dict[str, list[Any]] = {"language": result.languages}
        if failed := {row for own in self.results.values() for row in own.collection.untranslated}:
            added["untranslated"] = [row in failed for row in range(len(texts))]
        for run in self.runs:
            name = f"{run.method}_seed{run.seed}" if self.record.runs > 1 else run.method
            added[f"{name}_cluster"] = run.assignments
            added[f"{name}_label"] = [OTHER_LABEL if id == OTHER else run.labels[id] for id in run.assignments]
        added["distinct_text"] = texts
        if not self.features.meaning and not result.collection.is_matrix:
            words = _words_of(self.features.terms)
            added["compared_words"] = [words[text] if text >= 0 else "" for text in texts]
        return beside_own_columns(result.documents, added)

    def _as_json(self) -> dict[str, Any]:
        labels = {name: [cluster.label for cluster in result.clusters] for name, result in self.results.items()}
        return {
            "settings": self.record.as_json(),
            "notices": [for_readers(notice, [ComparisonSettings]) for notice in self.notices],
            "space": self.space,
            "methods": [row | {"labels": labels[row["method"]]} for row in self.measures],
            "runs": list(map(vars, self.runs)),
        }


def _words_of(terms: Terms) -> list[str]:
    """Return each text's terms, separated by "|" and repeated by their count.

    Terms with one spelling get a number.
    """
    counts, seen, names = terms.counts, Counter[str](), {}
    for term in np.unique(counts.indices).tolist():
        seen[name := terms.name(term).replace("|", "")] += 1
        names[term] = name if seen[name] == 1 else f"{name}#{seen[name]}"
    rows = (np.split(values, counts.indptr[1:-1]) for values in (counts.indices, counts.data.astype(int)))
    return ["|".join(map(names.__getitem__, np.repeat(*row).tolist())) for row in zip(*rows, strict=True)]
