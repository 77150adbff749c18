"""Two repairs of the communities that were found."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.confidence import fit_with_the_rest
from crosstopic.features.leiden import leiden
from crosstopic.features.space import Space, membership, unit
from crosstopic.features.terms import row_of_entries
from crosstopic.methods.communities.graphs import Graphs
from crosstopic.methods.communities.groups import Groups, groups_of, merged
from crosstopic.methods.reshaping import each_alone

SPLIT_THRESHOLD = 0.6  # the parts of a community that are less related than this become topics of their own
COHESION_POWER = 0.25  # how much more two tight groups must be related than two loose ones, to be one topic
SAME_LANGUAGE_GAIN = 0.1  # the similarity that two texts gain from sharing a rare language
CROSS_LANGUAGE_FACTOR = 0.5  # on the relatedness that is asked of two groups with no language in common
REPEATED_TEXT_THRESHOLD = 0.3  # the cosine with its community under which an often repeated text leaves it


def separate_unrelated_parts(
    assignments: Ints, space: Space, languages: Sequence[str], graphs: Graphs, seed: int
) -> Ints:
    """Cuts each community into fragments of closest neighbours, and joins only the related ones again.

    Modularity lumps small unrelated groups together where they stand beside a large one.
    """
    if not space.has_meaning:  # the parts of a true topic often share no word
        return assignments

    spoken = membership(np.unique(languages, return_inverse=True)[1]).toarray()

    def score(groups: Groups) -> Floats:
        mixes, tightness = unit(membership(groups.of_text).T @ spoken), groups.cohesion**COHESION_POWER
        strictness = np.outer(tightness, tightness) * np.interp(
            mixes @ mixes.T, (0, 1), (CROSS_LANGUAGE_FACTOR, 1)
        )
        return groups.relatedness / strictness + groups.only_within(assignments)

    inside = graphs.closest.copy()
    inside.data[assignments[row_of_entries(inside)] != assignments[inside.indices]] = 0
    inside.eliminate_zeros()
    fragments = np.where(assignments < 0, -1, leiden(inside, 1, seed))
    return merged(_less_language(groups_of(fragments, space), spoken), score, SPLIT_THRESHOLD).of_text


def separate_repeated_texts(assignments: Ints, space: Space, is_repeated: Mask) -> Ints:
    """Gives a text that many people wrote a topic of its own, if it does not fit its community."""
    if not is_repeated.any():
        return assignments
    is_misfit = fit_with_the_rest(space, assignments) < REPEATED_TEXT_THRESHOLD
    return each_alone(is_repeated & is_misfit, assignments)


def _less_language(groups: Groups, spoken: Floats) -> Groups:
    """Return the groups without what a shared language adds. `spoken` has each text's language, one-hot."""
    spoken = spoken - spoken.mean(axis=0)
    add = membership(groups.of_text).T
    sums = add @ spoken
    return replace(
        groups,
        squares=groups.squares - SAME_LANGUAGE_GAIN * (add @ (spoken**2).sum(axis=1)),
        gram=groups.gram - SAME_LANGUAGE_GAIN * sums @ sums.T,
    )
