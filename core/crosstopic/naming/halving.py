"""A topic that no name is true of is often two. It is halved if the halves have truer names."""

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.features.features import Features
from crosstopic.methods.communities.method import divide
from crosstopic.methods.sizes import usual_least_size
from crosstopic.naming.describing import describe
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings

_DOUBTFUL = 0.62  # a name that fits less of its topic
_GAIN = 0.12  # in fit; smaller topics are always a little easier to name
_FIT_OF_A_MIXTURE = 0.3
_FEWEST_TEXTS = 12


def halved_where_truer(
    assignments: Ints, clusters: list[Cluster], features: Features, settings: Settings, progress: Progress
) -> Ints:
    """One half of a topic keeps its number, and the other gets a new one."""
    if not (features.meaning and features.meaning.encoder):
        return assignments
    if features.corpus.sources:  # the topics of points are made broad on purpose
        return assignments
    sizes = np.bincount(assignments + 1)[1:]
    doubtful = [
        cluster for cluster in clusters if _fit([cluster]) < _DOUBTFUL and sizes[cluster.id] >= _FEWEST_TEXTS
    ]
    if not doubtful:
        return assignments
    trial = np.full(len(assignments), OTHER)
    for number, whole in enumerate(doubtful):
        texts = np.flatnonzero(assignments == whole.id)
        trial[texts] = 2 * number + divide(features.space.zoom(texts), 2, settings.seed)
    named = describe(trial, features, settings, progress=progress).clusters
    least = settings.options.get("min_size") or usual_least_size(features.corpus.copies.sum())
    for whole, *halves in zip(doubtful, named[::2], named[1::2], strict=True):
        taken = {cluster.label for cluster in clusters if cluster is not whole}
        are_topics = all(half.size >= least and half.label not in taken for half in halves)
        if are_topics and _fit(halves) > _fit([whole]) + _GAIN:
            assignments = np.where(trial == halves[1].id, assignments.max() + 1, assignments)
    return assignments


def _fit(clusters: list[Cluster]) -> float:
    fits = [_FIT_OF_A_MIXTURE if cluster.fit is None else cluster.fit for cluster in clusters]
    return float(np.average(fits, weights=[cluster.size for cluster in clusters]))
