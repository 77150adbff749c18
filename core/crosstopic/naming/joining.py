"""Naming a fresh partition. Topics with no true name may be halved, and those that would share one are joined."""

from dataclasses import replace

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import Cluster
from crosstopic.features.features import Features
from crosstopic.naming.describing import Surroundings, describe, largest_first
from crosstopic.naming.halving import halved_where_truer
from crosstopic.naming.ranking import OUTSIDE
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings


def name_topics(
    assignments: Ints, features: Features, settings: Settings, may_regroup: bool, progress: Progress
) -> tuple[Ints, list[Cluster]]:
    """The assignments that stand, numbered by size, and their clusters."""
    parts = largest_first(assignments, features.corpus)
    separate = describe(parts, features, settings, progress=progress)
    finer = halved_where_truer(parts, separate.clusters, features, settings, progress) if may_regroup else parts
    if finer.max() > parts.max():
        parts = largest_first(finer, features.corpus)
        separate = describe(parts, features, settings, progress=progress)
    if not may_regroup or not separate.namesakes:
        return parts, separate.clusters
    owners = np.array([_owner(number, separate.namesakes) for number in range(len(separate.clusters))])
    joined = largest_first(np.where(parts >= 0, owners[parts], parts), features.corpus)
    number_of = dict(zip(owners[parts[parts >= 0]].tolist(), joined[parts >= 0].tolist(), strict=True))
    kept = {number: separate.clusters[owner] for owner, number in number_of.items()}
    taken = [cluster.label for cluster in kept.values()]
    clusters = describe(joined, features, settings, Surroundings(taken, kept=kept), progress).clusters
    next_id = len(clusters)
    for number in sorted({number_of[owners[part]] for part in separate.namesakes}):
        inside = largest_first(np.where(joined == number, parts, OUTSIDE), features.corpus)
        children = describe(
            inside, features, settings, Surroundings(taken, [clusters[number].label]), progress
        ).clusters
        clusters[number] = replace(clusters[number], children=[replace(c, id=next_id + c.id) for c in children])
        next_id += len(children)
        taken += [child.label for child in children]
    return joined, clusters


def _owner(number: int, namesakes: dict[int, int]) -> int:
    return _owner(namesakes[number], namesakes) if number in namesakes else number
