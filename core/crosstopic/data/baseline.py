"""What a result made by `assign` remembers of the earlier period."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from crosstopic.data.clusters import OTHER, Cluster

HAS_GROWN = 0.3  # a group of texts that had this much of its present share before is not new


@dataclass(frozen=True)
class EarlierTopic:
    id: int
    label: str
    named_by: str
    rows: list[int]  # the earlier input rows that it held
    examples: list[str] = field(default_factory=list)  # kept if it has too few texts now to be recognised by


@dataclass(frozen=True)
class Baseline:
    size: int  # the earlier period's number of input rows
    topics: list[EarlierTopic]  # with Other, and without sub-topics
    placed: list[int]  # for each of this period's rows, the topic that `assign` gave it, before any edit
    uncounted: list[int] = field(default_factory=list)  # the earlier rows that had no text, or came twice
    seen: list[int] = field(default_factory=list)  # this period's input rows that the earlier one held too
    groups: dict[str, list[str]] = field(default_factory=dict)  # the earlier rows' cells, by column of groups

    def earlier_size(self, cluster: Cluster, present: Collection[int]) -> int | None:
        return None if (rows := self.earlier_rows(cluster, present)) is None else len(rows)

    def earlier_rows(self, cluster: Cluster, present: Collection[int]) -> set[int] | None:
        """Of the topic, with those merged into it since. None for a part of one. `present` are today's ids."""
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
