"""From the communities that the Leiden runs agree on to topics. `natural_topics` lists every repair."""

from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.confidence import fit_with_the_rest
from crosstopic.features.leiden import leiden
from crosstopic.features.space import Space
from crosstopic.features.terms import row_of_entries
from crosstopic.methods.communities.ensemble import build_ensemble, consensus, silhouette, smoothed
from crosstopic.methods.communities.graphs import Graphs, build_graphs
from crosstopic.methods.communities.groups import Groups, groups_of, merged
from crosstopic.methods.reshaping import each_alone, exactly, place_everything, renumbered
from crosstopic.methods.sizes import is_often_repeated
from crosstopic.progress import Progress, silent

SPLIT_THRESHOLD = 0.6  # the parts of a community that are less related than this become topics of their own
COHESION_POWER = 0.25  # how much more two tight groups must be related than two loose ones, to be one topic
REPEATED_TEXT_THRESHOLD = 0.3  # the cosine with its community under which an often repeated text leaves it
MERGING_MEASURES = attrgetter("relatedness"), attrgetter("change_in_fit")


@dataclass(frozen=True)
class Communities:
    """The consensus of the Leiden runs. It depends on neither k nor the least size of a topic."""

    space: Space
    rows: Floats  # by text: the number of input rows that it stands for
    graphs: Graphs
    assignments: Ints
    seed: int

    def groups(self, assignments: Ints) -> Groups:
        return groups_of(assignments, self.space, self.rows)

    def fragments(self, assignments: Ints, fewest: int = 1) -> Groups:
        """The clusters, cut into small groups of closest neighbours: about `fewest` of them, or more."""
        inside = self.graphs.closest.copy()
        inside.data[assignments[row_of_entries(inside)] != assignments[inside.indices]] = 0
        inside.eliminate_zeros()
        fragments = leiden(inside, fewest, self.seed)
        return self.groups(np.where(assignments < 0, -1, fragments))


def find_communities(space: Space, rows: Floats, seed: int, progress: Progress = silent) -> Communities:
    graphs = build_graphs(space)
    agreed = consensus(build_ensemble(space, graphs, seed, progress))
    return Communities(space, rows, graphs, renumbered(agreed, 2), seed)


def natural_topics(found: Communities, least: int) -> Ints:
    """Each text's topic, or -1. There are as many topics as were found, each of at least `least` rows."""
    assignments = found.assignments
    for repair in (separate_unrelated_parts, separate_repeated_texts):
        assignments = repair(assignments, found)
    rows = np.bincount(assignments + 1, found.rows)[assignments + 1]
    return renumbered(np.where(rows >= least, assignments, -1))


def k_topics(k: int, found: Communities, least: int) -> Ints:
    """The natural topics, merged or divided until there are k, with every text in one."""
    assignments = place_everything(natural_topics(found, least), found.space)
    if assignments.max() >= k:
        assignments = merged_to(k, assignments, found)
    else:
        assignments = _divided(k, assignments, found, least)
    return exactly(k, assignments, found.space)


def separate_unrelated_parts(assignments: Ints, found: Communities) -> Ints:
    """Cuts each community into fragments, and joins only the related ones again.

    Modularity lumps small unrelated groups together where they stand beside a large one.
    """
    if not found.space.has_meaning:  # the parts of a true topic often share no word
        return assignments

    def score(groups: Groups) -> Floats:
        strictness = groups.cohesion**COHESION_POWER
        return groups.relatedness / np.outer(strictness, strictness) + groups.only_within(assignments)

    return merged(found.fragments(assignments), score, SPLIT_THRESHOLD).of_text


def separate_repeated_texts(assignments: Ints, found: Communities) -> Ints:
    """Gives a text that many people wrote a topic of its own, if it does not fit its community."""
    if not (is_repeated := is_often_repeated(found.rows)).any():
        return assignments
    is_misfit = fit_with_the_rest(found.space, assignments) < REPEATED_TEXT_THRESHOLD
    return each_alone(is_repeated & is_misfit, assignments)


def merged_to(k: int, assignments: Ints, found: Communities) -> Ints:
    """Merges topics in two ways, and takes the one with the better silhouette.

    Merging the most related first keeps small topics apart. Merging the cheapest first suits topics of even size.
    """
    groups, smooth = found.groups(assignments), smoothed(found.space, found.graphs.similarities)
    ways = [merged(groups, measure, fewest=k).of_text for measure in MERGING_MEASURES]
    return max(ways, key=lambda way: silhouette(smooth, way))


def _divided(k: int, assignments: Ints, found: Communities, least: int) -> Ints:
    """Rebuilds the topics from their fragments, and stops at k, so that the least related parts stay apart."""

    def score(groups: Groups) -> Floats:
        return groups.relatedness + groups.only_within(assignments)

    def score_if_too_small(groups: Groups) -> Floats:
        is_small = groups.rows < least
        return np.where(np.logical_or.outer(is_small, is_small), score(groups), -np.inf)

    return merged(merged(found.fragments(assignments, k), score_if_too_small), score, fewest=k).of_text
