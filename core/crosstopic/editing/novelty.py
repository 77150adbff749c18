"""Finding the topics among new texts that the old period did not have."""

import numpy as np

from crosstopic.data.arrays import Floats, Ints, Mask
from crosstopic.data.baseline import HAS_GROWN
from crosstopic.data.clusters import OTHER
from crosstopic.editing.placing import NEAREST, Placement
from crosstopic.features.confidence import fit_with_the_rest
from crosstopic.features.neighbours import Neighbours, even_sample, nearest_neighbours
from crosstopic.features.space import Space, membership
from crosstopic.methods.communities.groups import groups_of, merged
from crosstopic.methods.communities.method import natural_parts
from crosstopic.methods.reshaping import renumbered
from crosstopic.methods.sizes import usual_least_size, without_small_clusters
from crosstopic.progress import Progress

_NEIGHBOURS = 10
_MAX_PERIOD_RATIO = 4  # times as many neighbours in one period as in the other
_NEIGHBOUR_WEIGHT = 1 / 3  # in a text's novelty score: the weight of its new neighbours
_DISTANCE_WEIGHT = 0.65  # and of its distance from the old texts
_NOVELTY_THRESHOLD = 0.055  # many texts score higher by chance, but those seldom form a cluster
_MIN_TOTAL_EXCESS = 0.25  # novelty above the threshold, summed over a topic's texts
_FEWEST_ROWS = 3
_ROW_MULTIPLIER = 2  # a new topic's minimum size is the usual one for this many times the rows
_OLD_TOPIC_RELATEDNESS = 0.97  # a group more related than this to an old topic is not new
_MERGE_SIMILARITY = 0.28  # the mean similarity from which a few texts are one group
_MERGE_RELATEDNESS = 0.6  # the relatedness from which two groups of new texts are one
_VOTING_NEIGHBOURS = 5  # these decide whether a text joins a new topic


def new_topics(placed: Placement, progress: Progress) -> Ints:
    """Return for each text the number of its new topic, or -1.

    The new texts that are far from the old ones or have a high novelty score are clustered. A cluster that the old
    period had too may still contain a new topic, so it is divided again.
    """
    space, is_old, far, seed = placed.features.space, placed.is_old, placed.far, placed.settings.seed
    copies = np.bincount(placed.text_of_row + 1, minlength=len(space) + 1)[1:]
    topics = np.full(len(space), OTHER)
    least = max(_FEWEST_ROWS, usual_least_size(_ROW_MULTIPLIER * copies.sum()))
    if space.has_meaning:  # words would draw the texts of a language together
        space = Space(space.meaning, space.words[:, :0])
    excess = _novelty_scores(space, is_old, progress) - _NOVELTY_THRESHOLD
    doubtful = np.flatnonzero(~is_old & (far | (excess > 0)))
    waiting = [(doubtful, space.take(doubtful))] if copies[doubtful].sum() >= least else []
    while waiting:
        texts, among_themselves = waiting.pop()
        parts = without_small_clusters(_candidates(among_themselves, copies[texts], seed), copies[texts], least)
        for part in (texts[parts == number] for number in range(parts.max() + 1)):
            stands_out = excess[part].sum() > _MIN_TOTAL_EXCESS or far[part].mean() > 0.5
            if _is_an_old_topic(space, part, np.where(is_old, placed.top, OTHER)):
                continue
            if stands_out and not _was_there(space, part, is_old):
                topics[part] = topics.max() + 1
            elif stands_out and len(part) < len(texts):
                waiting.append((part, space.zoom(part)))
    return _refined(topics, space, is_old, progress)


def _candidates(space: Space, copies: Ints, seed: int) -> Ints:
    """Return a group number for each novel text. Unlike a whole collection, these may all be on one subject."""
    if len(space) <= _NEIGHBOURS:  # too few for a graph of neighbours
        return merged(
            groups_of(np.arange(len(space)), space), lambda g: g.mean_similarity, _MERGE_SIMILARITY
        ).of_text
    groups = groups_of(natural_parts(space, copies, seed), space)
    return merged(groups, lambda groups: groups.relatedness, _MERGE_RELATEDNESS).of_text


def _refined(topics: Ints, space: Space, is_old: Mask, progress: Progress) -> Ints:
    """Return the topics without texts that fit badly, and with new texts that have two neighbours in them."""
    if topics.max() < 0:
        return topics
    fits = fit_with_the_rest(space, topics)
    typical = np.array([np.median(fits[topics == number]) for number in range(topics.max() + 1)])
    topics = np.where(fits < typical[topics] / 2, OTHER, topics)
    sample = even_sample(np.arange(len(space)))
    votes = (
        nearest_neighbours(space, _VOTING_NEIGHBOURS, sample, progress).links(_VOTING_NEIGHBOURS).sign()
        @ membership(topics)[sample]
    )
    joins = ~is_old & (topics < 0) & (votes.max(axis=1).toarray().ravel() >= 2)
    return np.where(joins, votes.argmax(axis=1), topics)


def _novelty_scores(space: Space, is_old: Mask, progress: Progress) -> Floats:
    """Return how much nearer each text is to new texts than to old ones: about 0 if both have similar texts.

    Each period gives neighbours in proportion to its size, or the larger one would always be nearer.
    """
    old = even_sample(np.flatnonzero(is_old))
    new = even_sample(np.flatnonzero(~is_old), _MAX_PERIOD_RATIO * len(old))
    if min(len(old), len(new)) < _FEWEST_ROWS:
        return np.zeros(len(space))
    of_new = max(2, min(_NEIGHBOURS, round(_MAX_PERIOD_RATIO * _NEIGHBOURS * len(new) / len(old)), len(new) // 4))
    of_old = min(max(round(of_new * len(old) / len(new)), 1), _MAX_PERIOD_RATIO * _NEIGHBOURS)
    to_old = nearest_neighbours(space, max(of_old, NEAREST), old, progress)
    to_new = nearest_neighbours(space, of_new, new, progress)
    gap = _mean(to_new) - _mean(to_old, of_old)
    closeness = _mean(to_old, NEAREST)
    distance = (
        closeness[old][to_old.index[:, :NEAREST]].mean(axis=1) - closeness
    )  # how much closer its old neighbours are to other old texts than it is
    around = gap[new][to_new.index].mean(axis=1)
    return np.asarray((1 - _NEIGHBOUR_WEIGHT) * gap + _NEIGHBOUR_WEIGHT * around + _DISTANCE_WEIGHT * distance)


def _is_an_old_topic(space: Space, texts: Ints, old_topics: Ints) -> bool:
    """Return whether these texts match an old topic, however much it has grown."""
    numbers = renumbered(old_topics, 3)
    numbers[texts] = numbers.max() + 1
    relatedness = groups_of(numbers, space).relatedness
    return bool(relatedness[-1, :-1].max(initial=0) > _OLD_TOPIC_RELATEDNESS)


def _was_there(space: Space, texts: Ints, is_old: Mask) -> bool:
    """Return whether the old period had a comparable share of texts close to the centroid of these."""
    if len(texts) == 1:
        return False
    members = np.isin(np.arange(len(space)), texts)
    centre = space.sums(np.where(members, 0, OTHER))
    dots, itself = centre.dot(space.meaning, space.words)[:, 0], space.squared_lengths() * members
    cosines = (dots - itself) / np.sqrt((centre.lengths**2 - 2 * dots * members + itself).clip(1e-6))
    inside = cosines >= np.median(cosines[members])
    return bool(inside[is_old].mean() >= HAS_GROWN * (inside & members)[~is_old].mean())


def _mean(neighbours: Neighbours, count: int | None = None) -> Floats:
    return np.asarray(neighbours.similarity[:, :count].mean(axis=1))
