"""The first guess when the user gave categories: those first, and topics for the texts that they left."""

import numpy as np

from crosstopic.categories.deciding import decide
from crosstopic.categories.from_names import guess_from_names
from crosstopic.categories.guessing import LEFTOVER_SCORE, guess_from_partition
from crosstopic.data.arrays import Floats, Ints
from crosstopic.data.clusters import OTHER
from crosstopic.features.features import Features
from crosstopic.methods.reshaping import exactly, place_everything, renumbered
from crosstopic.methods.sizes import usual_least_size, without_small_clusters
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings


def with_categories(
    found: Ints, features: Features, encoded: Features, settings: Settings, progress: Progress
) -> tuple[Ints, Floats]:
    """Return each text's first topic, and the (texts, topics) probabilities. The categories come first.

    `found` are the method's own topics. `encoded` are features with embeddings, which `features` may lack.
    """
    count = len(settings.categories)
    guess = guess_from_names(encoded, settings.categories, found, progress, 0 < (settings.k or 0) <= count)
    guess = guess.astype(np.float16).astype(np.float32)  # as it is stored
    placed, _ = decide(guess, np.ones(count, bool))
    rest = _further_topics(np.where(placed < 0, found, OTHER), placed, features, settings)
    return np.where(rest >= 0, count + rest, placed), np.hstack(
        [guess, guess_from_partition(features.space, rest, LEFTOVER_SCORE)]
    )


def _further_topics(left: Ints, placed: Ints, features: Features, settings: Settings) -> Ints:
    """Return what the categories left of the found topics; with k, as many topics as are still wanted."""
    if not settings.k:
        copies = features.corpus.copies
        least = settings.options.get("min_size") or usual_least_size(copies.sum())
        return without_small_clusters(left, copies, least)
    wanted = settings.k - len(np.unique(placed[placed >= 0]))
    if len(texts := np.flatnonzero(placed < 0)):
        space = features.space.take(texts)
        left[texts] = exactly(min(wanted, len(texts)), place_everything(renumbered(left[texts]), space), space)
    return left
