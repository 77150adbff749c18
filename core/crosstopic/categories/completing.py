"""The whole partition when the user gave categories: those first, and topics for the texts that they left."""

import numpy as np

from crosstopic.categories.classifying import categorise
from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER
from crosstopic.features.features import Features
from crosstopic.methods.reshaping import exactly, place_everything, renumbered
from crosstopic.methods.sizes import usual_least_size, without_small_clusters
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings


def with_categories(
    found: Ints, features: Features, encoded: Features, settings: Settings, progress: Progress
) -> Ints:
    """Each text's cluster: the index of its category, a higher number for a further topic, or -1.

    `found` are the method's own topics. `encoded` are features with embeddings, which `features` may lack.
    """
    count = len(settings.categories)
    placed = categorise(encoded, settings.categories, found, progress, 0 < (settings.k or 0) <= count)
    rest = _further_topics(np.where(placed < 0, found, OTHER), placed, features, settings)
    return np.where(rest >= 0, count + rest, placed)


def _further_topics(left: Ints, placed: Ints, features: Features, settings: Settings) -> Ints:
    """What the categories left of the found topics; with k, as many topics as are still wanted."""
    if not settings.k:
        copies = features.corpus.copies
        least = settings.options.get("min_size") or usual_least_size(copies.sum())
        return without_small_clusters(left, copies, least)
    if len(texts := np.flatnonzero(placed < 0)):
        space, wanted = features.space.take(texts), settings.k - len(np.unique(placed[placed >= 0]))
        left[texts] = exactly(min(wanted, len(texts)), place_everything(renumbered(left[texts]), space), space)
    return left
