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
from crosstopic.settings.categories import cues_of, name_of

_WORDINGS = ("{}", "A text about {}")  # a bare word is read as a word, and this as a subject
_EVERY_NTH_THEME = 12  # gives some dozens of names, whose mean is what the encoder makes of any name
_NEIGHBOURS, _FROM_NEIGHBOURS = 8, 0.75  # how many, and their part in a text's score
_KINDRED = 0.3  # the cosine from which a built-in theme lends a name its meaning
_FROM_THEMES, _HALF_WAY = 2, 0.03  # their most weight beside the name, and the sum of squares that gives half
_ROUNDS = 5
_FEW_TEXTS, _USUAL_SPREAD = 10, 0.1  # so few say little of how a category's cosines spread
_BEST_TEXTS, _IS_PRESENT = 3, 0.3  # the cosine that a category's best texts must reach
_GOOD_FIT = 0.4  # a category's best cosine counts as at least this, so that a weak one takes few texts
_NO_FIT, _SURE_FIT = 0.4, 0.65  # shares of that best cosine

Smoother = Callable[[Floats], Floats]


def categorise(
    features: Features, categories: Sequence[str], found: Ints, progress: Progress, forced: bool = False
) -> Ints:
    """Each text's category, or -1. `found` are a method's topics. If `forced`, every text gets the nearest.

    A name says little about most of the texts that belong under it. So a text is judged together with its
    neighbours, and with its found topic.
    """
    space, names = features.space, _vectors(categories, features)
    smooth = _smoother(space, progress)
    broad = _with_their_themes(names, features, progress)
    fit = unit(smooth(space.meaning)) @ broad.T
    nearest = _nearest(space, names, smooth)
    if forced:
        return nearest
    best = np.array([_best(fit[nearest == number, number]) for number in range(len(names))])
    if not len(present := np.flatnonzero(best > _IS_PRESENT)):
        return np.full(len(space), OTHER)
    if len(present) < len(names):  # an absent category must not keep texts from the others
        nearest = present[_nearest(space, names[present], smooth)]
    own = fit[np.arange(len(fit)), nearest]
    shares = (own + _fit_of_the_topic(space, broad[present], found, own)) / 2 / best[nearest].clip(_GOOD_FIT)
    return np.where(shares > _needed(shares), nearest, OTHER)


def _fit_of_the_topic(space: Space, names: Floats, found: Ints, otherwise: Floats) -> Floats:
    """By text: the cosine of its found topic's centre with the nearest name."""
    topics = (names @ unit(space.sums(found).meaning.T).T).max(axis=0)
    return np.where(found < 0, otherwise, np.append(topics, 0)[found])


def _needed(shares: Floats) -> float:
    """The share of its category's best fit that a text needs: the more texts clearly fit none, the more.

    Where the categories cover nearly everything, a doubtful text probably belongs to one. Where they cover
    little, it probably does not. A handful of texts cannot tell which, and is taken to be half covered.
    """
    return min(float((shares < _NO_FIT).sum() + _FEW_TEXTS / 2) / (len(shares) + _FEW_TEXTS), _SURE_FIT)


def _best(fits: Floats) -> float:
    return float(np.sort(fits)[-_BEST_TEXTS:].mean()) if len(fits) else 0.0


def _vectors(categories: Sequence[str], features: Features) -> Floats:
    """(categories, width). The name, the description and each example count the same."""
    meaning = features.meaning
    assert meaning
    assert meaning.encoder
    assert meaning.background is not None
    encoder, any_text = meaning.encoder, meaning.background.mean(axis=0, dtype=np.float32)

    def encoded(texts: list[str]) -> Floats:
        return embed(features.corpus.without_query(texts), encoder).astype(np.float32)

    def worded(names: list[str]) -> Floats:
        return np.mean([encoded([wording.format(name) for name in names]) for wording in _WORDINGS], axis=0)

    any_name = worded([theme.name for theme in built_in_themes()[::_EVERY_NTH_THEME]]).mean(axis=0)
    vectors = unit(worded(list(map(name_of, categories))) - any_name)
    for number, cues in enumerate(map(cues_of, categories)):
        if cues:
            vectors[number] += unit(encoded(cues) - any_text).sum(axis=0)
    return unit(vectors)


def _with_their_themes(names: Floats, features: Features, progress: Progress) -> Floats:
    """A text on tennis is far from the word "Sport", but near to the built-in theme, which lists its kinds."""
    assert features.meaning
    assert features.meaning.encoder
    themes = index_themes(features.meaning.encoder, (), progress).vectors
    weights = (names @ themes.T - _KINDRED).clip(0) ** 2
    return unit(names + _FROM_THEMES * (weights @ themes) / (weights.sum(axis=1, keepdims=True) + _HALF_WAY))


def _smoother(space: Space, progress: Progress) -> Smoother:
    count = min(_NEIGHBOURS, round(len(space) ** 0.5 / 3))
    if not count:
        return lambda values: values
    sample = even_sample(np.arange(len(space)))
    links = nearest_neighbours(space, count, sample, progress).links(count)
    links = (
        links + sparse.eye_array(len(space), format="csc", dtype=np.float32)[:, sample] @ links[sample].T
    )  # both ways
    weights = _FROM_NEIGHBOURS / links.sum(axis=1).clip(1e-9)[:, None]

    def smooth(values: Floats) -> Floats:
        mixed = values
        for _ in range(3):
            mixed = (1 - _FROM_NEIGHBOURS) * values + weights * (links @ mixed[sample])
        return mixed

    return smooth


def _nearest(space: Space, names: Floats, smooth: Smoother) -> Ints:
    """By the name, and by the centre of the category's other texts, which is found anew in each round."""
    texts = space.zoom(np.arange(len(space))).meaning
    apart = unit(names - names.sum(axis=0) / (len(names) + 3))  # without what all the names share
    scores = by_name = smooth(_standardised(texts @ apart.T))
    for _ in range(_ROUNDS):
        members = np.eye(len(names), dtype=np.float32)[scores.argmax(axis=1)]
        centres = texts.T @ members
        by_centre = (texts @ centres - members) / np.linalg.norm(centres, axis=0).clip(1e-6)
        scores = by_name + smooth(_standardised(by_centre))
    return np.asarray(scores.argmax(axis=1))


def _standardised(cosines: Floats) -> Floats:
    """Or a name that is a little like everything would take most of the texts."""
    count = len(cosines) + _FEW_TEXTS
    centred = cosines - cosines.sum(axis=0) / count
    return np.asarray(centred / np.sqrt(((centred**2).sum(axis=0) + _FEW_TEXTS * _USUAL_SPREAD**2) / count))
