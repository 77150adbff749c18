"""The topics that were found in a collection, and their counts. `Result` adds the ways to show them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from crosstopic.data.baseline import Baseline
from crosstopic.data.classifier import Answer, CheckedShare, Classifier, Sample
from crosstopic.data.clusters import OTHER, Cluster, TopicModel
from crosstopic.data.documents import Collection, Document, column_names
from crosstopic.data.membership import Membership
from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress, silent
from crosstopic.settings.clustering import Settings
from crosstopic.settings.columns import ColumnSettings
from crosstopic.settings.labels import OTHER_LABEL

if TYPE_CHECKING:
    from crosstopic.data.arrays import Ints
    from crosstopic.features.features import Features

Value = TypeVar("Value")
AnyAnalysis = TypeVar("AnyAnalysis", bound="Analysis")  # for a function that returns the class that it was given


class LazyFeatures:
    """A cache of an analysis's features and of what is computed from them, shared by all its edits.

    Features are neither saved nor pickled, so after loading they are computed again on first use.
    """

    def __init__(
        self, features: "Features | None" = None, encoded: "Features | None" = None, sample: Sample | None = None
    ) -> None:
        self._features, self._encoded, self.stored_sample = features, encoded, sample
        self._latest: dict[str, tuple[tuple[object, ...], Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return LazyFeatures, ()

    @property
    def is_ready(self) -> bool:
        return self._features is not None

    def of(self, analysis: "Analysis", progress: Progress) -> "Features":
        if self._features is None:
            from crosstopic.analysis.workbench import Workbench

            self._features = Workbench(analysis.collection).features(analysis.settings, progress)
        return self._features

    def encoded(self, analysis: "Analysis", progress: Progress = silent) -> "Features":
        """Return features with the encoder's embeddings, which categories need whatever the method."""
        if (meaning := self.of(analysis, progress).meaning) and meaning.encoder:
            return self.of(analysis, progress)
        if self._encoded is None:
            from crosstopic.analysis.workbench import Workbench

            self._encoded = Workbench(analysis.collection).encoded(analysis.settings, progress)
        return self._encoded

    def for_classifier(self, analysis: "Analysis", progress: Progress = silent) -> "Features":
        """Return the features by which the classifier compares texts."""
        return self.encoded(analysis, progress) if analysis.settings.categories else self.of(analysis, progress)

    def latest(self, name: str, inputs: tuple[object, ...], compute: Callable[[], Value]) -> Value:
        """Return `compute()`. It is not called again while the inputs under this name are the same objects."""
        known = self._latest.get(name)
        if not known or any(one is not other for one, other in zip(known[0], inputs, strict=True)):
            known = self._latest[name] = inputs, compute()
        return cast(Value, known[1])


@dataclass(frozen=True)
class Analysis:
    collection: Collection = field(repr=False)
    settings: Settings
    clusters: list[Cluster]  # largest first
    topics: TopicModel | None = field(default=None, repr=False)
    notices: tuple[str, ...] = ()
    known_confidence: list[float] | None = field(default=None, repr=False)  # None after an edit
    highest_id: int = OTHER  # the highest id that an edit has added or removed, so that no id is used twice
    clutter: Mapping[str, int] = field(default_factory=dict, repr=False)  # removed passage -> number of rows
    baseline: Baseline | None = field(default=None, repr=False)  # the earlier period, after `assign`
    questions: ColumnSettings = field(default_factory=ColumnSettings, repr=False)  # for the findings
    recurring: Mapping[str, int] = field(default_factory=dict, repr=False)  # repeated passages that were kept
    prepared: LazyFeatures = field(default_factory=LazyFeatures, repr=False, compare=False)
    # Set if columns were removed for an export. Findings are still computed from the original, with all columns.
    original: "Analysis | None" = field(default=None, repr=False)
    classifier: Classifier | None = field(default=None, repr=False)  # with categories, or once it has been taught
    answers: tuple[Answer, ...] = field(default=(), repr=False)  # from reviews and moves, the oldest first
    checked: Mapping[int, CheckedShare] = field(default_factory=dict, repr=False)  # by id; the rest are estimates
    first_topics: Mapping[int, int] = field(default_factory=dict, repr=False)  # of documents that have several
    shaped: frozenset[int] = field(default=frozenset(), repr=False)  # ids that a merge, split or gather made

    def features(self, progress: Progress = silent) -> "Features":
        """Return the terms and vectors that the clusters were made from."""
        return self.prepared.of(self, progress)

    def text_assignments(self) -> "Ints":
        """Return for each text of the features the index of its cluster in `clusters`, or -1 for Other."""
        import numpy as np

        place = {cluster.id: number for number, cluster in enumerate(self.clusters)}
        return np.array([place.get(self.assignments[row], OTHER) for row in self.features().corpus.rows])

    @property
    def next_id(self) -> int:
        """The lowest id that no topic has or had."""
        return max([self.highest_id, *(path[-1].id for path in self.walk())]) + 1

    @property
    def documents(self) -> list[Document]:
        return self.collection.documents

    @property
    def languages(self) -> list[str]:
        return self.collection.languages

    @cached_property
    def assignments(self) -> list[int]:
        """One cluster id for each document, in input order; -1 is Other. Of several topics, it is the first."""
        assignments = [OTHER] * len(self.documents)
        for cluster in self.clusters:
            for row in cluster.members:
                assignments[row] = cluster.id
        for row, id in self.first_topics.items():
            assignments[row] = id
        return assignments

    @cached_property
    def confidence(self) -> list[float]:
        """For each document, from 0 to 1: how much nearer it is to its own topic than to the next. 0 in Other.

        With a classifier, it is the probability of the document's first topic.
        """
        return self.known_confidence or self.features().confidence(self.text_assignments())

    @cached_property
    def other(self) -> Cluster:
        """The documents that fit no cluster."""
        return Cluster(OTHER, OTHER_LABEL, [], [row for row, id in enumerate(self.assignments) if id == OTHER])

    @cached_property
    def column_names(self) -> list[str]:
        return column_names(self.documents)

    @property
    def groups(self) -> list[Cluster]:
        """The clusters, then Other if it has documents."""
        return [*self.clusters, self.other] if self.other.members else self.clusters

    @cached_property
    def membership(self) -> Membership:
        """The table of input rows by topics, from which all counts are taken."""
        members: dict[int, list[int]] = {topic.id: [] for topic in self.baseline.topics} if self.baseline else {}
        members |= {id: [] for id in self.classifier.columns} if self.classifier else {}
        members |= {path[-1].id: path[-1].members for path in (*self.walk(), (self.other,))}
        is_multi_label = self.collection.is_split or bool(self.first_topics)
        return Membership(self.collection.source_rows, members, is_multi_label)

    @property
    def size(self) -> int:
        """The number of input rows. If they were split into points, there are more `documents` than this."""
        return self.membership.size

    def rows_of(self, cluster: Cluster) -> list[int]:
        """Return the input rows that have this topic of the analysis, each once."""
        return self.membership.rows_of(cluster.id)

    def size_of(self, cluster: Cluster) -> int:
        """Return how many input rows have this topic of the analysis."""
        return self.membership.size_of(cluster.id)

    def count(self, rows: Iterable[int]) -> int:
        """Return how many input rows these rows of `documents` come from."""
        return self.membership.count(rows)

    def language_mix(self, cluster: Cluster) -> list[tuple[str, int]]:
        """Return the topic's languages, each with its number of input rows, the most frequent first."""
        mix = self.membership.count_by(cluster.id, self.languages)
        return sorted(mix.items(), key=lambda item: (-item[1], item[0]))

    def is_new(self, cluster: Cluster) -> bool:
        """Return whether `assign` found the topic in this period, and the earlier period did not have it."""
        return bool(self.baseline and self.baseline.is_new(cluster) and not self.earlier_size(cluster))

    def earlier_size(self, cluster: Cluster) -> int | None:
        """Return how many input rows had the topic in the earlier period.

        It is None if there is no earlier period, or if the topic is only a part of an earlier one.
        """
        present = [topic.id for topic in self.clusters]
        return self.baseline.earlier_size(cluster, present) if self.baseline else None

    def walk(self) -> Iterable[tuple[Cluster, ...]]:
        """Yield the path from the top to every cluster and sub-topic, parents first."""
        paths: list[tuple[Cluster, ...]] = [(cluster,) for cluster in reversed(self.groups)]
        while paths:
            yield (path := paths.pop())
            paths += [(*path, child) for child in reversed(path[-1].children)]

    def find(self, id: int) -> Cluster:
        """Return the cluster or sub-topic with this id. The id -1 gives Other."""
        for path in (*self.walk(), (self.other,)):
            if path[-1].id == id:
                return path[-1]
        raise CrosstopicError(f"There is no cluster {id}. The ids are in result.clusters.")

    def once_each(self, rows: Iterable[int]) -> dict[int, int]:
        """Return one row for each distinct text among the rows, mapped to its number of copies."""
        distinct, position = self.collection.distinct, self.collection.position
        return Counter(distinct[position[row]] if position[row] >= 0 else row for row in rows)
