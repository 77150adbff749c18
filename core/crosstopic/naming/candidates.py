"""The names that a topic could have: phrases of its texts, general themes, and quoted clauses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.languages import NOT_LATIN
from crosstopic.naming.ranking import spell
from crosstopic.naming.scoring import Evidence
from crosstopic.naming.theme_index import ThemeIndex
from crosstopic.naming.topic_texts import TopicTexts
from crosstopic.text.wording import Wording, wording_of

_MAX_THEMES = 5  # of a topic
_MIN_OWN_NEARNESS = 0.7  # of a user's theme, as a share of the nearest theme's
_NEAR = 0.6  # if the nearest theme has less, none is near the texts
_OPENING_LETTERS = 5  # words that begin with the same so many letters are related, as "Passwort" and "password"
_MIN_COVERAGE = 0.3  # of the rows in a phrase's language, that must have each of its words
_MAX_PHRASE_CHARACTERS = 45
_FOREIGN_LANGUAGE = 0.7  # the readability of a name in another language than the reader's
_FOREIGN_SCRIPT = 0.25


@dataclass(eq=False)
class Candidate:
    label: str
    kind: str  # as in Cluster.named_by
    language: str = ""
    wording: Wording = field(default_factory=Wording)
    stems: frozenset[int] = frozenset()  # its words that the texts have, without the subject's
    readability: float = 1  # it weighs in the choice, but not in the fit
    whole: float = 0  # of a phrase: near 0 if it hardly occurs except inside a longer one
    theme: int | None = None
    source: int = -1  # of a clause: the text that it is quoted from
    matches: Floats = field(init=False)  # by text: the probability that it says what the name says
    evidence: Evidence = field(default_factory=dict)
    fit: float | None = None


def candidate(label: str, kind: str, language: str, topic: TopicTexts, source: int = -1) -> Candidate:
    wording, corpus = wording_of(label, language), topic.features.corpus
    stems = frozenset(topic.numbers[stem] for stem in set(wording.stems) - topic.subject if stem in topic.numbers)
    is_proper_name = language != "de" and len(wording.capitalised) == wording.words > 1 and label.isascii()
    is_searched_in = len(corpus.queries) == 1 and language == corpus.pivot
    is_legible = label.isascii() or is_searched_in or not NOT_LATIN & {language, corpus.reader}
    foreign = _FOREIGN_LANGUAGE if is_legible else _FOREIGN_SCRIPT
    readability = 1 if language == corpus.reader or is_proper_name else foreign
    return Candidate(label, kind, language, wording, stems, readability, source=source)


def phrase_candidates(topic: TopicTexts, language: str) -> Iterator[Candidate]:
    """Yield the phrases that are common in the topic and hold most of its typical words, the best first."""
    seen: set[tuple[frozenset[int], bool]] = set()
    ranked = sorted(
        topic.phrases[language], key=lambda p: -(p.score**0.5) * sum(map(topic.salience.item, p.stems))
    )
    for phrase in ranked:
        is_rare = min(map(topic.rows.item, phrase.stems)) < _MIN_COVERAGE * topic.rows_in[language]
        if is_rare or (phrase.whole < 0.5 and any(phrase.stems < stems for stems, _ in seen)):
            continue
        label = as_heading(spell(phrase, topic.features.vocabulary.phrases), language)
        found = candidate(label, "phrase", language, topic)
        key = phrase.stems, found.wording.words > 1
        if len(label) <= _MAX_PHRASE_CHARACTERS and key not in seen and not found.wording.ends_with_stop_word:
            seen.add(key)
            found.stems, found.whole = phrase.stems, phrase.whole
            yield found


def theme_candidates(topic: TopicTexts) -> Iterator[Candidate]:
    """Yield the user's themes that are near, and the nearest built-in ones that the texts' own words support.

    Support is a word of the theme's name or cue, or of a theme below it. It cannot be asked of texts in a language
    that the themes lack.
    """
    if not topic.meaning:
        return
    index, reader = topic.meaning.index, topic.features.corpus.reader
    nearness = index.vectors @ (topic.meaning.centroid + topic.meaning.contrast)
    own = [number for number in index.own if nearness[number] >= _MIN_OWN_NEARNESS * nearness.max(initial=_NEAR)]
    present = set(map(topic.features.vocabulary.words.stems.__getitem__, np.flatnonzero(topic.rows).tolist()))
    openings = {stem[:_OPENING_LETTERS] for stem in present - topic.subject}
    for number in [*own, *(n for n in np.argsort(-nearness)[:_MAX_THEMES].tolist() if n not in index.own)]:
        theme = index.themes[number]
        languages = [] if number in index.own else list(filter(theme.name_in, topic.phrases))
        if not languages or any(openings & _cue_openings(index, number, language) for language in languages):
            language = languages[0] if languages else "en"
            found = candidate(theme.name_in(language) or theme.name, "theme", language, topic)
            found.label, found.readability, found.theme = theme.name_in(reader) or theme.name, 1, number
            yield found


@lru_cache(maxsize=4096)
def _cue_openings(index: ThemeIndex, theme: int, language: str) -> frozenset[str]:
    family = [index.themes[number] for number in np.flatnonzero(index.families[theme])]
    names = wording_of(", ".join(member.name_in(language) for member in family), language)
    cues = wording_of(", ".join(member.cue for member in family), "en")
    return frozenset(stem[:_OPENING_LETTERS] for stem in (*names.stems, *cues.stems))


def as_heading(label: str, language: str) -> str:
    """Return the label without a final 's, and with a capital first unless it is spelt like "iPad"."""
    label = label.removesuffix("'s").removesuffix("’s")
    if not label.split()[0].islower():
        return label
    return ("İ" if language == "tr" and label[0] == "i" else label[0].upper()) + label[1:]
