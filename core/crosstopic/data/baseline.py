"""The record of the earlier period that a result of `assign` keeps, for comparing the two periods."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from crosstopic.data.clusters import OTHER, Cluster

EARLIER_RATE = 0.1  # a new subject may have had this fraction of its present share before


@dataclass(frozen=True)
class EarlierTopic:
    id: int
    label: str
    named_by: str
    rows: list[int]  # the earlier input rows that it held
    # Earlier texts, kept if it now has too few to match new texts against.
    examples: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class EarlierAnswer:
    """An answer from an earlier period, which still teaches the later ones."""

    text: str
    topics: list[int]
    unasked: list[int]  # ids of topics that were added after it


@dataclass(frozen=True)
class Baseline:
    size: int  # the earlier period's number of input rows
    topics: list[EarlierTopic]  # including Other, but not sub-topics
    placed: list[int]  # for each of this period's rows, the topic that `assign` gave it, before any edit
    # The earlier rows that had no text, or were duplicate records.
    uncounted: list[int] = field(default_factory=list)
    seen: list[int] = field(default_factory=list)  # this period's input rows that the earlier one held too
    groups: dict[str, list[str]] = field(default_factory=dict)  # group column -> its cells in the earlier period
    answers: list[EarlierAnswer] = field(default_factory=list)

    def earlier_size(self, cluster: Cluster, present: Collection[int]) -> int | None:
        return None if (rows := self.earlier_rows(cluster, present)) is None else len(rows)

    def earlier_rows(self, cluster: Cluster, present: Collection[int]) -> set[int] | None:
        """Return the earlier input rows of the topic, and of any topics that were merged into it since.

        It is None if the topic is only a part of an earlier one. `present` are the ids of the current topics.
        """
        held = Counter(self.placed[row] for row in cluster.members)
        whole = {id for id in held if id not in (*present, OTHER) and held[id] == self._sizes[id]}
        if own := [topic for topic in self.topics if topic.id in (cluster.id, *whole)]:
            return {row for topic in own for row in topic.rows}
        return set() if self._is_mostly_new(cluster) else None

    def is_new(self, cluster: Cluster) -> bool:
        return self._is_mostly_new(cluster) and all(topic.id != cluster.id for topic in self.topics)

    @cached_property
    def _sizes(self) -> Counter[int]:
        return Counter(self.placed)

    def _is_mostly_new(self, cluster: Cluster) -> bool:
        earlier = {topic.id for topic in self.topics}
        return 2 * sum(self.placed[row] not in earlier for row in cluster.members) > cluster.size
