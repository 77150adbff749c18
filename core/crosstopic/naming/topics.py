"""Naming a new partition. The user's categories keep their own names, and no text changes its cluster."""

from dataclasses import replace

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.features.features import Features
from crosstopic.naming.describing import Surroundings, describe_clusters, largest_first
from crosstopic.progress import Progress
from crosstopic.settings.categories import name_of
from crosstopic.settings.clustering import Settings


def name_topics(
    assignments: Ints, features: Features, settings: Settings, progress: Progress, aspects: Ints | None = None
) -> tuple[Ints, list[Cluster]]:
    """Return the assignments, renumbered so that the largest cluster is 0, and the named clusters.

    If there are categories, the first numbers in `assignments` stand for those. `aspects` has each text's
    sub-topic, or -1. No sub-topic may have texts of two topics.
    """
    names, numbers = list(map(name_of, settings.categories)), largest_first(assignments, features.corpus)
    kept = {
        int(numbers[text]): Cluster(OTHER, names[number], [], [], named_by="user")
        for number, text in zip(*np.unique(assignments, return_index=True), strict=True)
        if 0 <= number < len(names)
    }
    clusters = describe_clusters(numbers, features, settings, Surroundings(names, kept=kept), progress)
    if aspects is None:
        return numbers, clusters
    aspects = largest_first(np.where(numbers >= 0, aspects, OTHER), features.corpus)
    labels = [cluster.label for cluster in clusters]
    around = Surroundings([*names, *labels], labels, parents=numbers)
    children: list[list[Cluster]] = [[] for _ in clusters]
    for child in describe_clusters(aspects, features, settings, around, progress):
        parent = numbers[features.corpus.position[child.members[0]]]
        children[parent].append(replace(child, id=len(clusters) + child.id))
    return numbers, [replace(cluster, children=children[cluster.id]) for cluster in clusters]
