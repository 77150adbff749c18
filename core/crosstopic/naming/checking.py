"""Checking a topic's name, whatever proposed it: of what share of the topic's texts is it true?"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.space import unit
from crosstopic.models.encoding import Encoder, embed
from crosstopic.naming.ranking import OUTSIDE
from crosstopic.naming.theme_index import ThemeIndex, index_themes
from crosstopic.progress import Progress
from crosstopic.settings.themes import Theme

TRUE_ENOUGH = 0.45  # the least fit of a true name; under one half, because the check misses some texts

_STAGE = "Checking names"
_MOST_TEXTS = 300  # of a topic; more do not change a share
_FEWEST_TEXTS = 25  # of a topic of a large input, where each further one may have to be encoded
_FULL_PHRASE_COVERAGE = 0.65  # of the texts; the others say it in other words
_TEMPERATURE = 0.03  # of the softmax that turns a text's cosines into votes for themes
_OPPOSITION_WEIGHT = 2.0  # the penalty for texts that take the opposite stance
_TOLERATED_OPPOSITION = 0.2  # the share of such texts that is not penalised, since a stance may be misread
_RELATED_COSINE = 0.3  # a name this similar to a theme is on the theme's subject
_SYNONYM_COSINE = 0.5  # a name this similar to a theme means the same
# How near a true name can come to a text depends on the text's length and language. Its nearest themes show that.
_NEAREST_THEMES = 3
# Each pair below gives the two ends of a linear ramp from 0 to 1.
_FALSE_TO_TRUE = (0.3, 0.7)  # a name's cosine with a text, divided by the text's reference cosine
_SIBLING_LEAD = (0.1, 0.5)  # in the same unit: a text that is so much nearer to Rugby is not about Football
_NEUTRAL_TO_OPINION = (0.15, 0.35)  # a wording's stance
# A text's stance, seen from the name's side. A theme states an opinion, which the text must share; the stance of a
# wording is only estimated, so it is enough that the text is not against it.
_SHARES_OPINION = (-0.1, 0.15)
_IS_NOT_AGAINST = (-0.3, -0.05)


@dataclass(frozen=True, eq=False)
class Verdict:
    """The result of checking one name against one topic."""

    true_of: Floats  # for each sampled text, from 0 to 1
    nearness: float  # the name's cosine with the topic's centre
    theme: int | None  # the theme that the name is, or is another wording of
    is_opinion: bool = False
    against: float = 0.0  # the share of the texts that take the other side

    @cached_property
    def fit(self) -> float:
        """Return the share of the texts that the name is true of, less a penalty if many say the opposite."""
        return max(
            float(self.true_of.mean()) - _OPPOSITION_WEIGHT * max(self.against - _TOLERATED_OPPOSITION, 0), 0.0
        )


@dataclass(frozen=True, eq=False)
class Topic:
    """A sample of a topic's texts, against which names are checked."""

    index: ThemeIndex
    vectors: Floats  # centred, of unit length
    stances: Floats

    @cached_property
    def nearness(self) -> Floats:
        """Return each theme's cosine with the topic's centroid."""
        return self.index.cosines(self._centre[None])[:, 0]

    @cached_property
    def votes(self) -> Floats:
        """Return for each theme the share of the texts that vote for it or for a theme below it."""
        weights = np.exp((self._to_themes - self._to_themes.max(axis=0)) / _TEMPERATURE)
        return self.index.with_those_below((weights / weights.sum(axis=0)).mean(axis=1))

    def of_theme(self, theme: int) -> Verdict:
        """Return the verdict on a theme as this topic's name."""
        index, cosines = self.index, self._to_themes
        # A parent is true of a text that any theme below it is true of.
        family = [*index.families[theme], *self._family_of_synonym(theme)]
        true_of = self._on_subject((cosines[theme] + cosines[family].max(axis=0)) / 2)
        lag = cosines[index.siblings(theme)].max(axis=0) - cosines[theme]
        true_of *= 1 - _ramp(lag / self._reference_cosines, _SIBLING_LEAD)
        stance = index.themes[theme].stance
        shares = _ramp(stance * self.stances, _SHARES_OPINION) if stance else 1
        return Verdict(
            true_of * shares, float(self.nearness[theme]), theme, stance != 0, float(self._against(stance).mean())
        )

    def of_wording(self, name: str, encoded: Floats) -> Verdict:
        """Return the verdict on any name. It is true of a text on its subject that is not opposed to it."""
        index = self.index
        vector = unit(encoded[None] - index.usual_name)[0]
        likeness = index.cosines(vector[None])[:, 0]
        nearest = np.argsort(-likeness, kind="stable")[:_NEAREST_THEMES].tolist()
        # The stance of a few words is read badly, so it counts only on subjects where people give opinions.
        is_known = bool(likeness[nearest[0]] >= _RELATED_COSINE)
        is_debated = is_known and any(index.themes[n].stance for n in (*nearest, *index.families[nearest[0]]))
        stance = float(index.stance([name], encoded[None])[0]) * is_debated
        against = _ramp(np.abs([stance]), _NEUTRAL_TO_OPINION) * self._against(1 if stance > 0 else -1)
        return Verdict(
            true_of=self._on_subject(self.vectors @ vector) * (1 - against),
            nearness=float(vector @ self._centre),
            theme=nearest[0] if likeness[nearest[0]] >= _SYNONYM_COSINE else None,
            is_opinion=is_known and index.themes[nearest[0]].stance != 0,
            against=float(against.mean()),
        )

    def _family_of_synonym(self, theme: int) -> list[int]:
        """Return the family of the built-in theme that means the same as a user's theme, if there is one."""
        index = self.index
        if theme not in index.own:
            return []
        likeness = index.vectors @ index.vectors[theme]
        likeness[list(index.own)] = 0
        return index.families[int(likeness.argmax())] if likeness.max() >= _SYNONYM_COSINE else []

    def _against(self, side: int) -> Floats:
        return 1 - _ramp(side * self.stances, _IS_NOT_AGAINST)

    def _on_subject(self, cosines: Floats) -> Floats:
        return _ramp(cosines / self._reference_cosines, _FALSE_TO_TRUE)

    @cached_property
    def _centre(self) -> Floats:
        return unit(self.vectors.sum(axis=0, keepdims=True))[0]

    @cached_property
    def _to_themes(self) -> Floats:
        """Return the (themes, texts) matrix of cosines."""
        return self.index.cosines(self.vectors)

    @cached_property
    def _reference_cosines(self) -> Floats:
        """Return each text's mean cosine with its nearest themes, which is about what a true name reaches."""
        nearest = np.partition(self._to_themes, -_NEAREST_THEMES, axis=0)[-_NEAREST_THEMES:]
        return nearest.mean(axis=0).clip(1e-6)


@dataclass(frozen=True, eq=False)
class Check:
    features: Features
    encoder: Encoder
    index: ThemeIndex
    topics: list[Topic]
    progress: Progress

    def encoded(self, names: Iterable[str]) -> dict[str, Floats]:
        """Return each name's embedding. The query is removed first, as it is from the texts."""
        distinct = list(dict.fromkeys(names))
        masked = distinct
        vectors = embed(masked, self.encoder, lambda _, done, total: self.progress(_STAGE, done, total))
        return dict(zip(distinct, vectors.astype(np.float32), strict=True))

    def of_any_name(self, number: int, name: str) -> float:
        """Return the fit of any name for a topic. A synonym of a theme never fits better than that theme."""
        topic = self.topics[number]
        verdict = topic.of_wording(name, self.encoded([name])[name])
        return verdict.fit if verdict.theme is None else min(verdict.fit, topic.of_theme(verdict.theme).fit)


def fit_by_words(reach: float) -> float:
    """Return a phrase's fit, from the share of the texts that have its words.

    Without an encoder, this is the whole check.
    """
    return min(reach / _FULL_PHRASE_COVERAGE, 1.0)


def make_check(
    features: Features, assignments: Ints, own_themes: tuple[Theme, ...], progress: Progress
) -> Check | None:
    """Return a `Check` with a sample of each topic's texts, or None if there is no encoder."""
    meaning = features.meaning
    if not meaning or not meaning.encoder or meaning.background is None:
        return None
    index = index_themes(meaning.encoder, own_themes, progress)
    # What all the texts share is true of each, but tells no topic from another: so half of it is taken away.
    shared = meaning.mean_of(assignments != OUTSIDE)
    centre = (shared + meaning.background.mean(axis=0, dtype=np.float32)) / 2
    topics = []
    for topic in range(assignments.max() + 1):
        rows = meaning.sample_of_rows(np.flatnonzero(assignments == topic), features.corpus.copies, _FEWEST_TEXTS)
        texts = rows[np.linspace(0, len(rows), min(len(rows), _MOST_TEXTS), endpoint=False).astype(int)]
        encoded = meaning.exact(texts, lambda _, done, total: progress(_STAGE, done, total))
        stances = index.stance([features.corpus.documents[text].text for text in texts], encoded)
        topics.append(Topic(index, unit(encoded - centre), stances))
    return Check(features, meaning.encoder, index, topics, progress)


def _ramp(values: Floats, ends: tuple[float, float]) -> Floats:
    return np.minimum(np.maximum((values - ends[0]) / (ends[1] - ends[0]), 0), 1)
