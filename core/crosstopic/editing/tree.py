"""A result while it is edited: a tree of topic ids, and the leaf of each text."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.errors import CrosstopicError
from crosstopic.naming.describing import Surroundings, describe_clusters, largest_first
from crosstopic.naming.ranking import OUTSIDE
from crosstopic.result import Result


def path_to(result: Result, id: int) -> tuple[Cluster, ...]:
    """Return the cluster's ancestors, from the top level down, and then the cluster itself."""
    if result.find(id).id == OTHER:
        raise CrosstopicError("Other is not a topic. Move texts into or out of it instead.")
    return next(path for path in result.walk() if path[-1].id == id)


class Draft:
    """An editable copy of a result's topics.

    Every text has exactly one leaf, so no edit can lose a row or put it in two places.
    """

    def __init__(self, result: Result) -> None:
        self.result = result
        self.features = result.features()
        self.leaf = np.full(len(self.features.corpus), OTHER)
        self.parents: dict[int, int | None] = {}
        self.names: dict[int, Cluster | None] = {}  # by id: the cluster whose label it keeps, or None
        for *above, cluster in result.walk():
            if cluster.id != OTHER:
                self.parents[cluster.id] = above[-1].id if above else None
                self.names[cluster.id] = cluster
                self.leaf[self.texts_of(cluster)] = cluster.id

    def texts_of(self, cluster: Cluster) -> Ints:
        places = np.unique(self.features.corpus.position[cluster.members])
        return places[places >= 0]

    def add(self, parent: int | None) -> int:
        """Add an empty, unnamed topic under `parent`, and return its id."""
        id = self._highest_id() + 1
        self.parents[id], self.names[id] = parent, None
        return id

    def hand_over(self, id: int, owner: int | None) -> None:
        """Move a cluster's sub-topics and its own texts to `owner`. None is the top level."""
        if cluster := self.names[id]:
            self.parents |= {child.id: owner for child in cluster.children}
        if owner is not None:
            self.leaf[self.leaf == id] = owner

    def finish(self, reserved: Iterable[str] = ()) -> Result:
        """Return the edited result, with new keywords, and with names where needed.

        No new name is in `reserved`.
        """
        alive = {above for leaf in np.unique(self.leaf).tolist() for above in self.ancestry(leaf)}
        taken = [cluster.label for id, cluster in self.names.items() if cluster and id in alive]
        if classifier := self.result.classifier:  # a topic without texts keeps its name too
            taken += [topic.label for topic in classifier.topics if topic.id not in alive]
        clusters = self._level(None, [*taken, *reserved], [])
        if (topics := self.result.topics) and topics.are_clusters:
            same = [(c.id, c.members) for c in clusters] == [(c.id, c.members) for c in self.result.clusters]
            topics = replace(topics, are_clusters=same)
        return replace(
            self.result, clusters=clusters, topics=topics, known_confidence=None, highest_id=self._highest_id()
        )

    def _highest_id(self) -> int:
        return max([self.result.highest_id, *self.parents])

    def ancestry(self, id: int | None) -> list[int]:
        """Return the id and those of the topics above it, up to the top level."""
        return [] if id is None or id == OTHER else [id, *self.ancestry(self.parents[id])]

    def _level(self, parent: int | None, taken: list[str], above: list[str]) -> list[Cluster]:
        """Return the described children of `parent`, with their sub-topics. Their labels are added to `taken`."""
        if parent not in self.parents.values():
            return []
        # For each leaf, its ancestor on this level. The last entry is for Other (-1).
        branch = np.full(max(self.parents) + 2, OTHER if parent is None else OUTSIDE)
        for leaf in self.parents:
            branch[leaf] = next((id for id in self.ancestry(leaf) if self.parents[id] == parent), branch[-1])
        ids = branch[self.leaf]
        numbers = largest_first(ids, self.features.corpus)
        id_of = dict(zip(numbers[numbers >= 0].tolist(), ids[numbers >= 0].tolist(), strict=True))
        kept = {number: old for number, id in id_of.items() if (old := self.names[id])}
        fresh = describe_clusters(numbers, self.features, self.result.settings, Surroundings(taken, above, kept))
        taken += [cluster.label for cluster in fresh]
        return [
            replace(
                cluster,
                id=id_of[cluster.id],
                children=self._level(id_of[cluster.id], taken, [*above, cluster.label]),
            )
            for cluster in fresh
        ]
