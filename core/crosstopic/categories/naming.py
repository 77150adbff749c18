"""Sorting texts into the user's own categories, beside the topics that a method found."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.data.clusters import OTHER
from crosstopic.features.features import Features
from crosstopic.features.neighbours import even_sample, nearest_neighbours
from crosstopic.features.space import Space, unit
from crosstopic.models.encoding import embed
from crosstopic.naming.theme_index import built_in_themes, index_themes
from crosstopic.progress import Progress
from crosstopic.settings.categories import name_of, parts_of

_NAME_TEMPLATES = ("{}", "A text about {}")  # the encoder reads a bare name as a word, and the second as a subject
_EVERY_NTH_THEME = 12  # a sample of theme names, whose mean embedding is subtracted from each category's name
# Smoothing over nearest neighbours: their number, and their weight in a text's score.
_NEIGHBOURS = 8
_NEIGHBOUR_WEIGHT = 0.75
_MIN_THEME_COSINE = 0.3  # a built-in theme with a higher cosine to a category's name is added to the name's vector
# The highest weight of those themes (the name's is 1), and the sum of squares that gives half of it.
_MAX_THEME_WEIGHT = 2
_THEME_HALF_SATURATION = 0.03
_ROUNDS = 5
# A prior that steadies the statistics of a small input: its weight in texts, and its standard deviation.
_PRIOR_TEXTS = 10
_PRIOR_STD = 0.1
# A category is present if the mean cosine of its best few texts is above the threshold.
_BEST_TEXTS = 3
_MIN_PRESENT_COSINE = 0.3
_MIN_BEST_COSINE = 0.4  # lower limit of a category's best cosine, so that a weak category takes few texts
# Thresholds on a text's cosine divided by that best cosine: it clearly fits no category, or clearly fits.
_NO_FIT_SHARE = 0.4
_SURE_FIT_SHARE = 0.65

Smoother = Callable[[Floats], Floats]


def categorise(
    features: Features, categories: Sequence[str], found: Ints, progress: Progress, forced: bool = False
) -> Ints:
    """Return each text's category number, or -1 if none fits.

    `found` is each text's topic from a clustering method. If `forced`, every text gets its nearest category. A
    name alone matches few of the texts that belong under it, so a text is scored together with its neighbours and
    its topic.
    """
    space, names = features.space, _vectors(categories, features)
    smooth = _smoother(space, progress)
    broad = _with_similar_themes(names, features, progress)
    fit = unit(smooth(space.meaning)) @ broad.T
    nearest = _nearest(space, names, smooth)
    if forced:
        return nearest
    best = np.array([_mean_of_best(fit[nearest == number, number]) for number in range(len(names))])
    if not len(present := np.flatnonzero(best > _MIN_PRESENT_COSINE)):
        return np.full(len(space), OTHER)
    if len(present) < len(names):  # an absent category must not keep texts from the others
        nearest = present[_nearest(space, names[present], smooth)]
    own = fit[np.arange(len(fit)), nearest]
    shares = (own + _topic_cosines(space, broad[present], found, own)) / 2 / best[nearest].clip(_MIN_BEST_COSINE)
    return np.where(shares > _share_threshold(shares), nearest, OTHER)


def _topic_cosines(space: Space, names: Floats, found: Ints, otherwise: Floats) -> Floats:
    """Return, for each text, the cosine of its topic's centroid with the nearest name; `otherwise` in Other."""
    topics = (names @ unit(space.sums(found).meaning.T).T).max(axis=0)
    return np.where(found < 0, otherwise, np.append(topics, 0)[found])


def _share_threshold(shares: Floats) -> float:
    """Return the share of its category's best cosine that a text must exceed.

    The threshold rises with the share of texts that clearly fit no category. If the categories cover nearly
    everything, a doubtful text probably belongs to one; if they cover little, it probably does not. For a very
    small input, the prior assumes that they cover half.
    """
    return min(
        float((shares < _NO_FIT_SHARE).sum() + _PRIOR_TEXTS / 2) / (len(shares) + _PRIOR_TEXTS), _SURE_FIT_SHARE
    )


def _mean_of_best(fits: Floats) -> float:
    return float(np.sort(fits)[-_BEST_TEXTS:].mean()) if len(fits) else 0.0


def _vectors(categories: Sequence[str], features: Features) -> Floats:
    """Return a unit vector for each category. Its name, its description and each example have equal weight."""
    meaning = features.meaning
    assert meaning
    assert meaning.encoder
    assert meaning.background is not None
    encoder, any_text = meaning.encoder, meaning.background.mean(axis=0, dtype=np.float32)

    def encoded(texts: list[str]) -> Floats:
        return embed(texts, encoder).astype(np.float32)

    def worded(names: list[str]) -> Floats:
        return np.mean([encoded([wording.format(name) for name in names]) for wording in _NAME_TEMPLATES], axis=0)

    any_name = worded([theme.name for theme in built_in_themes()[::_EVERY_NTH_THEME]]).mean(axis=0)
    vectors = unit(worded(list(map(name_of, categories))) - any_name)
    for number, cues in enumerate(parts_of(line)[1:] for line in categories):
        if cues:
            vectors[number] += unit(encoded(cues) - any_text).sum(axis=0)
    return unit(vectors)


def _with_similar_themes(names: Floats, features: Features, progress: Progress) -> Floats:
    """Return the category vectors with similar built-in themes added.

    A text on tennis is far from the word "Sport", but near to the built-in theme, which lists many sports.
    """
    assert features.meaning
    assert features.meaning.encoder
    themes = index_themes(features.meaning.encoder, (), progress).vectors
    weights = (names @ themes.T - _MIN_THEME_COSINE).clip(0) ** 2
    return unit(
        names
        + _MAX_THEME_WEIGHT * (weights @ themes) / (weights.sum(axis=1, keepdims=True) + _THEME_HALF_SATURATION)
    )


def _smoother(space: Space, progress: Progress) -> Smoother:
    count = min(_NEIGHBOURS, round(len(space) ** 0.5 / 3))
    if not count:
        return lambda values: values
    sample = even_sample(np.arange(len(space)))
    links = nearest_neighbours(space, count, sample, progress).links(count)
    links = (
        links + sparse.eye_array(len(space), format="csc", dtype=np.float32)[:, sample] @ links[sample].T
    )  # make the links symmetric
    weights = _NEIGHBOUR_WEIGHT / links.sum(axis=1).clip(1e-9)[:, None]

    def smooth(values: Floats) -> Floats:
        mixed = values
        for _ in range(3):
            mixed = (1 - _NEIGHBOUR_WEIGHT) * values + weights * (links @ mixed[sample])
        return mixed

    return smooth


def _nearest(space: Space, names: Floats, smooth: Smoother) -> Ints:
    """Return each text's nearest category.

    The score adds the similarity to the name and to the centroid of the category's other texts. The centroids are
    computed again in each round.
    """
    texts = space.zoom(np.arange(len(space))).meaning
    apart = unit(names - names.sum(axis=0) / (len(names) + 3))  # remove what all the names have in common
    scores = by_name = smooth(_z_scores(texts @ apart.T))
    for _ in range(_ROUNDS):
        members = np.eye(len(names), dtype=np.float32)[scores.argmax(axis=1)]
        centres = texts.T @ members
        by_centre = (texts @ centres - members) / np.linalg.norm(centres, axis=0).clip(1e-6)
        scores = by_name + smooth(_z_scores(by_centre))
    return np.asarray(scores.argmax(axis=1))


def _z_scores(cosines: Floats) -> Floats:
    """Return z-scores for each category, so that a generic name does not attract most texts."""
    count = len(cosines) + _PRIOR_TEXTS
    centred = cosines - cosines.sum(axis=0) / count
    return np.asarray(centred / np.sqrt(((centred**2).sum(axis=0) + _PRIOR_TEXTS * _PRIOR_STD**2) / count))
