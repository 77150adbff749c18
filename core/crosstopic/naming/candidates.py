"""The names that a topic could have: phrases of its texts, general themes, and quoted clauses."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

import numpy as np

from crosstopic.languages import NOT_LATIN
from crosstopic.naming.ranking import spell
from crosstopic.naming.theme_index import ThemeIndex
from crosstopic.naming.topic_texts import TopicTexts
from crosstopic.text.wording import Wording, wording_of

_MAX_THEMES = 5  # of a topic
_OPENING_LETTERS = 5  # words that begin with the same so many letters are related, as "Passwort" and "password"
_MIN_COVERAGE = 0.3  # of the rows in a phrase's language, that must have each of its words
_MAX_PHRASE_CHARACTERS = 45
_FOREIGN_LANGUAGE = 0.8  # the readability of a name in another language than the reader's
_FOREIGN_SCRIPT = 0.25


@dataclass(frozen=True, eq=False)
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
    is_whole_text: bool = False  # of a clause: it is nearly all of that text, whose embedding then serves
    fit: float | None = None


def candidate(label: str, kind: str, language: str, topic: TopicTexts) -> Candidate:
    wording, corpus, numbers = wording_of(label, language), topic.features.corpus, topic.stems.numbers
    stems = frozenset(
        numbers[stem] for stem in wording.stems if stem in numbers and stem not in topic.stems.subject
    )
    is_proper_name = language != "de" and len(wording.capitalised) == wording.words > 1 and label.isascii()
    is_searched_in = len(corpus.queries) == 1 and language == corpus.pivot
    is_legible = label.isascii() or is_searched_in or not NOT_LATIN & {language, corpus.reader}
    foreign = _FOREIGN_LANGUAGE if is_legible else _FOREIGN_SCRIPT
    return Candidate(
        label, kind, language, wording, stems, 1 if language == corpus.reader or is_proper_name else foreign
    )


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
            yield replace(found, stems=phrase.stems, whole=phrase.whole)


def theme_candidates(topic: TopicTexts) -> Iterator[Candidate]:
    """Yield the nearest of the user's themes, and the nearest built-in ones that the texts' own words support.

    Support is a word of the theme's name or cue, or of a theme below it. It cannot be asked of texts in a language
    that the themes lack.
    """
    if not topic.meaning:
        return
    index, reader = topic.meaning.index, topic.features.corpus.reader
    nearest = np.argsort(
        index.vectors @ -(topic.meaning.centroid + topic.meaning.contrast), kind="stable"
    ).tolist()
    by_votes = np.argsort(-topic.meaning.votes, kind="stable")[:_MAX_THEMES].tolist()
    built_in = dict.fromkeys(
        n for pair in zip(nearest, by_votes, strict=False) for n in pair if n not in index.own
    )
    present = set(map(topic.features.vocabulary.words.stems.__getitem__, np.flatnonzero(topic.rows).tolist()))
    openings = {stem[:_OPENING_LETTERS] for stem in present - topic.stems.subject}
    for number in [*islice(built_in, _MAX_THEMES), *islice(filter(index.own.__contains__, nearest), _MAX_THEMES)]:
        theme = index.themes[number]
        languages = [] if number in index.own else list(filter(theme.name_in, topic.phrases))
        if not languages or any(openings & _cue_openings(index, number, language) for language in languages):
            language = languages[0] if languages else "en"
            in_texts = candidate(theme.name_in(language) or theme.name, "theme", language, topic)
            yield replace(in_texts, label=theme.name_in(reader) or theme.name, readability=1, theme=number)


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
