"""What a clustering gives back."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from crosstopic.data.baseline import Baseline
from crosstopic.data.clusters import OTHER, OTHER_LABEL, Cluster, TopicModel
from crosstopic.data.documents import Collection, Document, beside_own_columns, column_names
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, shortened
from crosstopic.progress import Progress, silent
from crosstopic.settings.clustering import Settings
from crosstopic.settings.columns import Questions

if TYPE_CHECKING:
    import pandas as pd

    from crosstopic.data.arrays import Ints
    from crosstopic.features.features import Features

_TOPICS_IN_A_REPR, _LETTERS_IN_A_REPR = 5, 40


class LazyFeatures:
    """A result's features. They are not stored: after reopening they are made on first use, for all edits."""

    def __init__(self, features: "Features | None" = None) -> None:
        self._features = features

    def __reduce__(self) -> tuple[Any, ...]:
        return LazyFeatures, ()

    def of(self, result: "Result", progress: Progress) -> "Features":
        if self._features is None:
            from crosstopic.analysis.workbench import Workbench

            self._features = Workbench(result.collection).features(result.settings, progress)
        return self._features


@dataclass(frozen=True)
class Result:
    collection: Collection = field(repr=False)
    settings: Settings
    clusters: list[Cluster]  # largest first
    topics: TopicModel | None = field(default=None, repr=False)
    notices: tuple[str, ...] = ()
    known_confidence: list[float] | None = field(default=None, repr=False)  # None after an edit
    highest_id: int = OTHER  # that an edit has retired or given, so that no id is used twice
    clutter: Mapping[str, int] = field(default_factory=dict, repr=False)  # what was left out, and of how many rows
    baseline: Baseline | None = field(default=None, repr=False)  # the earlier period, after `assign`
    questions: Questions = field(default_factory=Questions, repr=False)  # the columns chosen for findings
    recurring: Mapping[str, int] = field(default_factory=dict, repr=False)  # passages that recur but stayed
    prepared: LazyFeatures = field(default_factory=LazyFeatures, repr=False, compare=False)

    def __repr__(self) -> str:
        shown, rest = self.clusters[:_TOPICS_IN_A_REPR], self.clusters[_TOPICS_IN_A_REPR:]
        parts = [
            f"{shortened(cluster.label, _LETTERS_IN_A_REPR)!r} ({self.size_of(cluster):,})" for cluster in shown
        ]
        parts += [f"{len(rest):,} more"] if rest else []
        parts += [f"{OTHER_LABEL} ({self.size_of(self.other):,})"] if self.other.members else []
        size = f"{counted(len(self.clusters), 'topic')} in {counted(self.size, 'text')}"
        notices = f"; {counted(len(self.notices), 'notice')}" if self.notices else ""
        return f"<Result: {size}: {', '.join(parts)}{notices}>"

    def _repr_html_(self) -> str:
        from crosstopic.display.rendering import result_html

        return result_html(self)

    def features(self, progress: Progress = silent) -> "Features":
        """What the clusters were made from."""
        return self.prepared.of(self, progress)

    def text_assignments(self) -> "Ints":
        """For each text of the features, its cluster's place in `clusters`, or -1."""
        import numpy as np

        place = {cluster.id: number for number, cluster in enumerate(self.clusters)}
        return np.array([place.get(self.assignments[row], OTHER) for row in self.features().corpus.rows])

    @property
    def documents(self) -> list[Document]:
        return self.collection.documents

    @property
    def languages(self) -> list[str]:
        return self.collection.languages

    @cached_property
    def assignments(self) -> list[int]:
        """One cluster id per input row, in input order; -1 is Other."""
        assignments = [OTHER] * len(self.documents)
        for cluster in self.clusters:
            for row in cluster.members:
                assignments[row] = cluster.id
        return assignments

    @cached_property
    def confidence(self) -> list[float]:
        """For each input row, from 0 to 1: how much nearer it is to its own topic than to the next. 0 in Other."""
        return self.known_confidence or self.features().confidence(self.text_assignments())

    @cached_property
    def other(self) -> Cluster:
        """The rows that fit no cluster."""
        return Cluster(OTHER, OTHER_LABEL, [], [row for row, id in enumerate(self.assignments) if id == OTHER])

    @cached_property
    def column_names(self) -> list[str]:
        return column_names(self.documents)

    @property
    def groups(self) -> list[Cluster]:
        """The clusters, then Other if it has rows."""
        return [*self.clusters, self.other] if self.other.members else self.clusters

    @cached_property
    def size(self) -> int:
        """The number of input rows. If they were split, `documents` holds their points, which are more."""
        return max(self.collection.source_rows) + 1

    def rows_of(self, cluster: Cluster) -> list[int]:
        """The input rows that have the topic, each once, however many of their points are on it."""
        return sorted(set(map(self.collection.source_rows.__getitem__, cluster.members)))

    def size_of(self, cluster: Cluster) -> int:
        return len(self.rows_of(cluster)) if self.collection.is_split else cluster.size

    def count(self, rows: Iterable[int]) -> int:
        """How many input rows these rows of `documents` come from."""
        return len(set(map(self.collection.source_rows.__getitem__, rows)))

    def is_new(self, cluster: Cluster) -> bool:
        """Whether `assign` found it in this period, and the earlier one did not have it."""
        return bool(self.baseline and self.baseline.is_new(cluster) and not self.earlier_size(cluster))

    def earlier_size(self, cluster: Cluster) -> int | None:
        """Its input rows in the earlier period. None without one, and for a part of an earlier topic."""
        present = [topic.id for topic in self.clusters]
        return self.baseline.earlier_size(cluster, present) if self.baseline else None

    def walk(self) -> Iterable[tuple[Cluster, ...]]:
        """The path from the top to every cluster and sub-topic, parents first."""
        paths: list[tuple[Cluster, ...]] = [(cluster,) for cluster in reversed(self.groups)]
        while paths:
            yield (path := paths.pop())
            paths += [(*path, child) for child in reversed(path[-1].children)]

    def find(self, id: int) -> Cluster:
        for path in (*self.walk(), (self.other,)):
            if path[-1].id == id:
                return path[-1]
        raise CrosstopicError(f"There is no cluster {id}. The ids are in result.clusters.")

    def language_mix(self, cluster: Cluster) -> list[tuple[str, int]]:
        mix = Counter({self.collection.source_rows[row]: self.languages[row] for row in cluster.members}.values())
        return sorted(mix.items(), key=lambda item: (-item[1], item[0]))

    def once_each(self, rows: Iterable[int]) -> dict[int, int]:
        """The rows to show, with duplicates folded into one: row -> number of copies."""
        distinct, position = self.collection.distinct, self.collection.position
        return Counter(distinct[position[row]] if position[row] >= 0 else row for row in rows)

    def to_columns(self) -> dict[str, list[Any]]:
        """The input's own columns, then language, cluster, label, confidence, translations and sub-topics.

        An input column with one of those names is kept as input_language and so on.
        """
        labels = {cluster.id: cluster.label for cluster in self.groups}
        added: dict[str, list[Any]] = {
            "language": self.languages,
            "cluster": self.assignments,
            "label": [labels[id] for id in self.assignments],
            "confidence": self.confidence,
        }
        added |= self._translation_columns()
        if any(cluster.children for cluster in self.clusters):
            added["subtopic"] = [""] * len(self.documents)
            for path in self.walk():
                subtopic = " > ".join(cluster.label for cluster in path[1:])
                for row in path[-1].members:
                    added["subtopic"][row] = subtopic
        return beside_own_columns(self.documents, added)

    def _translation_columns(self) -> dict[str, list[Any]]:
        """What a translator made, in the columns from which translations are read again."""
        reader, columns = self.settings.language, {}
        if self.settings.translator:
            passages = [self.collection.translation(row, reader) for row in range(len(self.documents))]
            for part in ("title", "snippet"):
                if any(cells := [getattr(passage, part, "") for passage in passages]):
                    columns[f"{part}_{reader}"] = cells
        if any(doubts := [self.collection.doubt(row, reader) for row in range(len(self.documents))]):
            columns["translation_doubt"] = doubts
        if self.collection.untranslated:
            columns["untranslated"] = [row in self.collection.untranslated for row in range(len(self.documents))]
        return columns

    def summary(self) -> "pd.DataFrame":
        """A row for each topic, by id: label, size, share of all rows, keywords, and the label's fit.

        Other is last, if it has rows. Sizes are of the input rows, so after splitting the shares add up to more
        than 1. After `assign`, the columns new and earlier_share follow.
        """
        import pandas as pd

        rows = [
            (g.id, g.label, (size := self.size_of(g)), size / self.size, ", ".join(g.keywords), g.fit)
            for g in self.groups
        ]
        columns = ["id", "label", "size", "share", "keywords", "fit"]
        table = pd.DataFrame(rows, columns=columns).astype({"fit": float}).set_index("id")
        if self.baseline:
            earlier = pd.Series(list(map(self.earlier_size, self.groups)), table.index, float)
            table = table.assign(
                new=list(map(self.is_new, self.groups)), earlier_share=earlier / self.baseline.size
            )
        return table

    def to_frame(self) -> "pd.DataFrame":
        """A row for each input row, with the columns of `to_columns`. A pandas input's index is kept."""
        import pandas as pd

        return pd.DataFrame(self.to_columns(), self.collection.frame_index)
