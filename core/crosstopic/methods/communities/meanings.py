"""The top level of a search, or of other texts that share a subject: its meanings, or else its aspects."""

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.neighbours import Neighbours
from crosstopic.features.space import Space
from crosstopic.methods.communities.diffusion import find_aspects, find_meanings
from crosstopic.methods.communities.groups import Groups, groups_of

ONE_MEANING = 0.5  # texts whose mean cosine is higher share one meaning
LEAST_CONTRAST = 1.2  # a meaning's texts are at least so many times as alike among themselves as with the rest
ONE_OFF = 0.35  # the mean similarity to its two nearest neighbours, under which a leftover text is a one-off


def top_level(space: Space, uncentred: Floats | None, neighbours: Neighbours) -> Ints:
    """Return each text's group, or -1. `uncentred` has the embeddings beyond the background, if that is known.

    After centring, all texts that lack the large meanings resemble each other, and gather in a group of leftovers.
    Such a group is replaced by its parts, which are the rare meanings, and its one-offs are left out.
    """
    if uncentred is None:
        return find_meanings(space)
    if (uncentred.mean(axis=0) ** 2).sum() > ONE_MEANING:
        return find_aspects(space)
    groups, is_one_off = find_meanings(space), neighbours.similarity[:, :2].mean(axis=1) < ONE_OFF
    for leftovers in _without_contrast(groups_of(groups, Space.of_embeddings(uncentred))):
        texts = np.flatnonzero(groups == leftovers)
        groups[texts] = np.where(is_one_off[texts], -1, groups.max() + 1 + find_aspects(space.take(texts)))
    return groups


def _without_contrast(groups: Groups) -> Ints:
    """Return the groups whose texts are hardly more like each other than like the rest. Three have no parts."""
    pairs_across = groups.texts * (groups.texts.sum() - groups.texts)
    with_the_rest = (groups.gram.sum(axis=1) - groups.gram.diagonal()) / pairs_across.clip(1)
    return np.flatnonzero((groups.cohesion < LEAST_CONTRAST * with_the_rest) & (groups.texts > 3))
