"""The one check of every name, whatever proposed it: of how many of a topic's texts is it true?"""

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

TRUE_ENOUGH = 0.45  # of the texts. The check misses some of which a name is true, so this stands for "most".

_STAGE = "Checking names"
_MOST_TEXTS = 300  # of a topic; more do not change a share
_FEWEST_TEXTS = 25  # of a topic of a large input, where each further one may have to be encoded
_REACH_OF_A_TRUE_PHRASE = 0.65  # of the texts; the others say it in other words
_TEMPERATURE = 0.03  # a text gives a theme e times the vote of one whose cosine is so much lower
_OPPOSITION, _MISREAD = 2.0, 0.2  # the weight of opposed texts, beyond the share whose stance may be misread
_RELATED, _SYNONYM = 0.3, 0.5  # a wording with this cosine to a theme is on its subject; says the same
# How near a true name can come to a text depends on the text's length and language. Its nearest themes show that.
_NEAREST_THEMES = 3
# Each pair below is where a doubt begins and where it ends.
_FALSE_TO_TRUE = (0.3, 0.7)  # a name's nearness to a text, as a share of the attainable
_OUTDONE = (0.1, 0.5)  # in the same unit: a text that is so much nearer to Rugby is not about Football
_NEUTRAL_TO_OPINION = (0.15, 0.35)  # a wording's stance
# A text's stance, seen from the name's side. A theme states an opinion, which the text must share; the stance of a
# wording is only estimated, so it is enough that the text is not against it.
_SHARES_OPINION, _IS_NOT_AGAINST = (-0.1, 0.15), (-0.3, -0.05)


@dataclass(frozen=True, eq=False)
class Verdict:
    true_of: Floats  # by text that was consulted, from 0 to 1
    nearness: float  # the name's cosine with the topic's centre
    theme: int | None  # the theme that the name is, or is another wording of
    is_opinion: bool = False
    against: float = 0.0  # the share of the texts that take the other side

    @cached_property
    def fit(self) -> float:
        """Many texts that say the opposite spoil a name, as those on another subject do not."""
        return max(float(self.true_of.mean()) - _OPPOSITION * max(self.against - _MISREAD, 0), 0.0)


@dataclass(frozen=True, eq=False)
class Topic:
    """Its texts that are consulted, and the verdicts that they give."""

    index: ThemeIndex
    vectors: Floats  # centred, of unit length
    stances: Floats

    @cached_property
    def nearness(self) -> Floats:
        """By theme: its cosine with the topic's centre."""
        return self.index.cosines(self._centre[None])[:, 0]

    @cached_property
    def votes(self) -> Floats:
        """By theme: the share of the texts that would choose it, or one below it, of all themes."""
        liking = np.exp((self._to_themes - self._to_themes.max(axis=0)) / _TEMPERATURE)
        return self.index.with_those_below((liking / liking.sum(axis=0)).mean(axis=1))

    def of_theme(self, theme: int) -> Verdict:
        index, cosines = self.index, self._to_themes
        # A parent is true of a text that any theme below it is true of.
        family = [*index.families[theme], *self._family_of_synonym(theme)]
        true_of = self._on_subject((cosines[theme] + cosines[family].max(axis=0)) / 2)
        lag = cosines[index.siblings(theme)].max(axis=0) - cosines[theme]
        true_of *= 1 - _ramp(lag / self._attainable, _OUTDONE)
        stance = index.themes[theme].stance
        shares = _ramp(stance * self.stances, _SHARES_OPINION) if stance else 1
        return Verdict(
            true_of * shares, float(self.nearness[theme]), theme, stance != 0, float(self._against(stance).mean())
        )

    def of_wording(self, name: str, encoded: Floats) -> Verdict:
        """A wording is true of a text if it is on the text's subject, and does not take the other side."""
        index = self.index
        vector = unit(encoded[None] - index.usual_name)[0]
        likeness = index.cosines(vector[None])[:, 0]
        nearest = np.argsort(-likeness, kind="stable")[:_NEAREST_THEMES].tolist()
        # The stance of a few words is read badly, so it counts only on subjects where people give opinions.
        is_known = bool(likeness[nearest[0]] >= _RELATED)
        is_debated = is_known and any(index.themes[n].stance for n in (*nearest, *index.families[nearest[0]]))
        stance = float(index.stance([name], encoded[None])[0]) * is_debated
        against = _ramp(np.abs([stance]), _NEUTRAL_TO_OPINION) * self._against(1 if stance > 0 else -1)
        return Verdict(
            true_of=self._on_subject(self.vectors @ vector) * (1 - against),
            nearness=float(vector @ self._centre),
            theme=nearest[0] if likeness[nearest[0]] >= _SYNONYM else None,
            is_opinion=is_known and index.themes[nearest[0]].stance != 0,
            against=float(against.mean()),
        )

    def _family_of_synonym(self, theme: int) -> list[int]:
        """A broad theme of the user's has none below it, so it borrows from a built-in one that says the same."""
        index = self.index
        if theme not in index.own:
            return []
        likeness = index.vectors @ index.vectors[theme]
        likeness[list(index.own)] = 0
        return index.families[int(likeness.argmax())] if likeness.max() >= _SYNONYM else []

    def _against(self, side: int) -> Floats:
        return 1 - _ramp(side * self.stances, _IS_NOT_AGAINST)

    def _on_subject(self, cosines: Floats) -> Floats:
        return _ramp(cosines / self._attainable, _FALSE_TO_TRUE)

    @cached_property
    def _centre(self) -> Floats:
        return unit(self.vectors.sum(axis=0, keepdims=True))[0]

    @cached_property
    def _to_themes(self) -> Floats:
        """(themes, texts): cosines."""
        return self.index.cosines(self.vectors)

    @cached_property
    def _attainable(self) -> Floats:
        """By text: how near a true name comes."""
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
        """Without the query, as the texts are."""
        distinct = list(dict.fromkeys(names))
        masked = self.features.corpus.without_query(distinct)
        vectors = embed(masked, self.encoder, lambda _, done, total: self.progress(_STAGE, done, total))
        return dict(zip(distinct, vectors.astype(np.float32), strict=True))

    def of_any_name(self, number: int, name: str) -> float:
        """The fit of a name from elsewhere. If it says what a theme says, it is held to that theme's limits."""
        topic = self.topics[number]
        verdict = topic.of_wording(name, self.encoded([name])[name])
        return verdict.fit if verdict.theme is None else min(verdict.fit, topic.of_theme(verdict.theme).fit)


def fit_by_words(reach: float) -> float:
    """From the share of the texts that have a phrase's words. Without an encoder, this is the whole check."""
    return min(reach / _REACH_OF_A_TRUE_PHRASE, 1.0)


def make_check(
    features: Features, assignments: Ints, own_themes: tuple[Theme, ...], progress: Progress
) -> Check | None:
    """None if there is no encoder."""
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
