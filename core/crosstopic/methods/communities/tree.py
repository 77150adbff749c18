"""The tree of topics, of which Fewer, More, a given k and sub-topics are all cuts.

Above the topics that were found, the closest two are merged, again and again. Beneath a topic are its parts, which
depend on its own texts alone, and beneath each part its own. No step depends on the number of clusters that is
wanted, so a finer cut always nests in a coarser one.
"""

from dataclasses import replace
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.features.neighbours import even_sample
from crosstopic.features.space import Space
from crosstopic.methods.communities.diffusion import find_aspects
from crosstopic.methods.communities.groups import Groups, groups_of, merged
from crosstopic.methods.reshaping import exactly, place_everything, renumbered
from crosstopic.methods.sizes import usual_least_size

SAMPLE = 1000  # texts of a topic; all their pairs are compared, and the others join the nearest part
SIZE_POWER = 0.1  # with 0, a few odd texts are split off before a large mixed topic; with 1, sizes are even
MOST_PARTS = 6  # that are shown beneath a topic, unless more are asked for


class _Fork(NamedTuple):
    """A branch, and the two that it divides into. The fork with the least alike sides sorts first."""

    is_last_resort: bool  # a side is a lone text, or there are too few texts for two topics
    closeness: float
    first_text: int  # breaks ties
    texts: Ints
    parts: Ints  # by text of the branch
    side: Ints  # likewise: 0 or 1


def cut(topics: Ints, k: int, space: Space, may_be_fewer: bool = False) -> Ints:
    """Return the level of the tree that has k clusters. A text that is in no topic follows the nearest branch.

    With `may_be_fewer`, branches that are too small to divide stay whole.
    """
    clusters = place_everything(topics, space).copy()
    if (found := clusters.max() + 1) >= k:
        return _merged_to(k, groups_of(topics, space))[clusters] if found > k else clusters
    forks: list[_Fork] = []
    least = usual_least_size(len(space))

    def add_branch(texts: Ints, parts: Ints) -> None:
        if len(texts) > 1:
            heappush(forks, _fork(texts, parts, topics[texts] >= 0, space.take(texts), least))

    for topic in range(found):
        add_branch(np.flatnonzero(clusters == topic), np.zeros((clusters == topic).sum(), np.int64))
    for number in range(found, k):
        if (fork := heappop(forks)).is_last_resort and may_be_fewer:
            break
        clusters[fork.texts[fork.side == 1]] = number
        for side in (fork.side == 0, fork.side == 1):
            add_branch(fork.texts[side], renumbered(fork.parts[side]))
    return clusters


def subtopics(topic: Space) -> Ints:
    """Return the level just beneath a topic, for each of its texts. If they are all alike, that is one cluster."""
    parts = _parts(topic)
    return _merged_to(MOST_PARTS, groups_of(parts, topic))[parts] if parts.max() >= MOST_PARTS else parts


def _parts(branch: Space) -> Ints:
    parts, sample = np.full(len(branch), -1), even_sample(np.arange(len(branch)), SAMPLE)
    parts[sample] = renumbered(find_aspects(branch.take(sample)), usual_least_size(len(sample)))
    return place_everything(parts, branch)


def _fork(texts: Ints, parts: Ints, is_member: Mask, branch: Space, least: int) -> _Fork:
    """Return the branch's fork. Only the members of topics shape it, so Other's texts change no other cut."""
    if is_last_resort := is_member.sum() < 2:
        is_member = np.ones_like(is_member)
    if parts.max() == 0:
        members, parts = branch.take(np.flatnonzero(is_member)), np.full(len(texts), -1)
        found = _parts(members)
        parts[is_member] = found if found.max() > 0 else exactly(2, found, members)
        parts = place_everything(parts, branch)
    groups = groups_of(np.where(is_member, parts, -1), branch)
    side = _merged_to(2, groups)
    sides = groups.joined(side)
    is_last_resort |= sides.texts.min() < 2 or sides.texts.sum() < 2 * least
    return _Fork(is_last_resort, _closeness(sides)[0, 1], int(texts[0]), texts, parts, side[parts])


def _merged_to(k: int, groups: Groups) -> Ints:
    """Return each group's number among k. One pair is merged at a time, so the order does not depend on k."""
    groups = replace(groups, of_text=np.arange(len(groups)))
    while len(groups) > k:
        groups = merged(groups, _closeness, fewest=len(groups) - 1)
    return groups.of_text


def _closeness(groups: Groups) -> Floats:
    """Return minus the distance of each two groups, which grows with their sizes as in Ward's method."""
    return (groups.relatedness - 1) / np.add.outer(1 / groups.texts, 1 / groups.texts) ** SIZE_POWER
