"""The first guess for the user's categories, from their names, descriptions and examples.

Two logistic models weigh the evidence: one for which category a text would have, and one for whether it has any.
`python -m benchmarks category_weights` fits their weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from crosstopic.categories.deciding import MIN_FIRST_SCORE, MIN_FURTHER_SCORE, with_first_choice
from crosstopic.categories.own_words import own_words
from crosstopic.categories.spaces import Graph, graph_of
from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.space import unit
from crosstopic.models.encoding import embed
from crosstopic.naming.theme_index import index_themes
from crosstopic.progress import Progress
from crosstopic.settings.categories import name_of, parts_of

WHICH_WEIGHTS = (0.45, 5.92, 1.69)
ANY_WEIGHTS = (0.12, 3.89, -3.79, -7.28, -4.57)

_NAME_TEMPLATES = ("{}", "A text about {}")  # the encoder reads a bare name as a word, and the second as a subject
_EVERY_NTH_THEME = 12  # a sample of theme names, whose mean embedding is subtracted from each category's name
_MIN_THEME_COSINE = 0.3  # a built-in theme with a higher cosine to a category's name is added to the name's vector
_MAX_THEME_WEIGHT = 2  # beside the name's weight of 1
_THEME_HALF_SATURATION = 0.03  # the sum of squared cosines that gives half of that
_ROUNDS = 5
_PRIOR_TEXTS = 10  # the weight of a prior that steadies the statistics of a small input
_PRIOR_STD = 0.1
_BEST_TEXTS = 3
_MIN_BEST_COSINE = 0.4  # lower limit of a category's best cosine, so that a weak category takes few texts
_MIN_PRESENT_COSINE = 0.3  # the further its best cosine is below this, the likelier a category is absent
_MAX_UNFIT_CLOSENESS = 0.4
_OWN_WORDS_SCORE = 0.5  # at least, for a text that says a category's own words
_HINT_WEIGHT = 0.1
_DENIED = 20  # how far the contrast of a category falls for a text that says its opposite


@dataclass(frozen=True, eq=False)
class Evidence:
    """The matrices are (texts, categories)."""

    contrast: Floats  # z-scores of the similarity to the name, and to the category's other texts
    cosine: Floats  # with the name, of the text averaged with its neighbours
    own_words: Floats
    likeness: Floats  # z-scores of the text's own cosine with the name
    topic_cosine: Floats  # by text: the cosine of its found topic with the nearest name

    @property
    def best_cosine(self) -> Floats:
        """Return each category's mean cosine with its best texts. It is low if the category is absent."""
        return np.asarray(np.sort(self.cosine, axis=0)[-_BEST_TEXTS:].mean(axis=0))

    def for_which(self) -> Floats:
        """Return the (texts, categories, 3) inputs of the model that chooses among the categories."""
        return np.stack([self.contrast, self.cosine, self.own_words], axis=-1)

    def chosen(self, logits: Floats) -> Ints:
        """Return each text's likeliest category, among those whose own words it says if there are any."""
        is_said = self.own_words == 1
        return np.asarray(np.where(is_said | ~is_said.any(axis=1, keepdims=True), logits, -np.inf).argmax(axis=1))

    def for_any(self, chosen: Ints) -> Floats:
        """Return the (texts, 5) inputs of the model that says whether a text has a category at all.

        If the categories cover nearly all texts, a doubtful text probably has one, and otherwise probably not. So
        one input is the share of the texts that clearly fit none. The last discounts a name that is like all the
        texts, as "App crashes" is among reviews of an app.
        """
        each, best = np.arange(len(chosen)), self.best_cosine[chosen]
        closeness = (self.cosine[each, chosen] + self.topic_cosine) / 2 / best.clip(_MIN_BEST_COSINE)
        unfit = ((closeness < _MAX_UNFIT_CLOSENESS).sum() + _PRIOR_TEXTS / 2) / (len(each) + _PRIOR_TEXTS)
        absence = (_MIN_PRESENT_COSINE - best).clip(0)
        return np.stack(
            np.broadcast_arrays(1, closeness, unfit, absence, self.cosine.mean(axis=0)[chosen]), axis=-1
        )


def guess_from_names(
    features: Features, categories: Sequence[str], found: Ints, progress: Progress, forced: bool = False
) -> Floats:
    """Return (texts, categories) scores from 0 to 1.

    `found` is each text's topic from a clustering method. If `forced`, every text gets a category.
    """
    return guess_from_evidence(evidence_of(features, categories, found, progress), forced)


def guess_from_evidence(evidence: Evidence, forced: bool = False) -> Floats:
    logits = evidence.for_which() @ np.array(WHICH_WEIGHTS, np.float32)
    each, chosen, which = np.arange(len(logits)), evidence.chosen(logits), softmax(logits, axis=1)
    has_any = expit(evidence.for_any(chosen) @ ANY_WEIGHTS)
    scores = np.maximum(which * has_any[:, None], _OWN_WORDS_SCORE * evidence.own_words)
    least = has_any * (1 + which[each, chosen]) / 2
    scores = with_first_choice(scores, chosen, least.clip(forced * MIN_FURTHER_SCORE))
    # Too little to give a text the category, but it shows where answers might find further texts of it.
    hints = (_HINT_WEIGHT * (evidence.likeness - 0.5)).clip(0, 0.9 * MIN_FIRST_SCORE)
    return np.asarray(np.maximum(scores, hints), np.float32)


def evidence_of(features: Features, categories: Sequence[str], found: Ints, progress: Progress) -> Evidence:
    """Return the evidence. A name alone matches few of its texts, so each is judged with its neighbours."""
    graph, (names, broad) = graph_of(features, progress), _vectors(categories, features, progress)
    cosine = unit(graph.smoothed(graph.space.meaning)) @ broad.T
    of_topics = (broad @ unit(graph.space.sums(found).meaning.T).T).max(axis=0)
    topic_cosine = np.where(found < 0, cosine.max(axis=1), np.append(of_topics, 0)[found])
    said = own_words(features, categories, names, progress)
    contrast = np.where(said < 0, -_DENIED, _contrast(graph, names))
    return Evidence(contrast, cosine, said.clip(0), _z_scores(graph.centred @ broad.T), topic_cosine)


def _vectors(categories: Sequence[str], features: Features, progress: Progress) -> tuple[Floats, Floats]:
    """Return a unit vector for each category, and the same with similar built-in themes added.

    A name, a description and each example have equal weight. A text on tennis is far from the word "Sport", but
    near to the built-in theme, which lists many sports.
    """
    meaning = features.meaning
    assert meaning
    assert meaning.encoder
    encoder, themes = meaning.encoder, index_themes(meaning.encoder, (), progress)

    def worded(names: list[str]) -> Floats:
        worded = [embed([template.format(name) for name in names], encoder) for template in _NAME_TEMPLATES]
        return np.mean(worded, axis=0, dtype=np.float32)

    any_name = worded([theme.name for theme in themes.themes[::_EVERY_NTH_THEME]]).mean(axis=0)
    names = unit(worded(list(map(name_of, categories))) - any_name)
    for number, category in enumerate(categories):
        if cues := parts_of(category)[1:]:
            names[number] += unit(meaning.embed_uncentred(cues)).sum(axis=0)
    names = unit(names)
    weights = (names @ themes.vectors.T - _MIN_THEME_COSINE).clip(0) ** 2
    added = weights @ themes.vectors / (weights.sum(axis=1, keepdims=True) + _THEME_HALF_SATURATION)
    return names, unit(names + _MAX_THEME_WEIGHT * added)


def _contrast(graph: Graph, names: Floats) -> Floats:
    """Return the z-score for the name, plus that for the centroid of the category's other texts."""
    apart = unit(names - names.sum(axis=0) / (len(names) + 3))  # remove what all the names have in common
    scores = by_name = graph.smoothed(_z_scores(graph.centred @ apart.T))
    for _ in range(_ROUNDS):
        members = np.eye(len(names), dtype=np.float32)[scores.argmax(axis=1)]
        centres = graph.centred.T @ members
        by_centre = (graph.centred @ centres - members) / np.linalg.norm(centres, axis=0).clip(1e-6)
        scores = by_name + graph.smoothed(_z_scores(by_centre))
    return scores


def _z_scores(cosines: Floats) -> Floats:
    """Return z-scores for each category, so that a generic name does not attract most texts."""
    count = len(cosines) + _PRIOR_TEXTS
    centred = cosines - cosines.sum(axis=0) / count
    return np.asarray(centred / np.sqrt(((centred**2).sum(axis=0) + _PRIOR_TEXTS * _PRIOR_STD**2) / count))
