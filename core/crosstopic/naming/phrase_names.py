"""Names that a topic's own texts propose."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import log

from crosstopic.data.arrays import Floats
from crosstopic.languages import NOT_LATIN
from crosstopic.naming.candidates import Candidate
from crosstopic.naming.checking import Topic, fit_by_words
from crosstopic.naming.ranking import Phrase
from crosstopic.naming.topic_phrases import TopicPhrases

_LONGEST = 45  # characters
_SPELT = 14  # phrases of a topic
_CHECKED, _CHECKED_IF_FOREIGN = 4, 1  # of those that may be true; each costs an encoding
_EXAMPLES = 5  # of those that too few texts have to be true
_COMMON_WORDING = 0.3  # of the score of its bare word
_BY_NAME_ALONE = 0.65  # of a proper name's fit by its words, which stands whatever the encoder says
# The terms of a phrase's merit:
_START = -5.7
_NEARNESS, _USUAL_NEARNESS = 9.5, 0.45
_FIT_BY_WORDS = 4.1
_WHOLE = 3.3
_CONTENT_WORD = -1.3  # any further word brings a phrase nearer to its texts, and is true of fewer
_LOG_SCORE = 0.9  # as a share of the best phrase's
_LOG_ROWS, _AMPLE_ROWS = 0.7, 50
_BARE_WORD = -1.2  # one word is seldom a whole subject
_WITH_QUERY = 1.0  # "Atari Jaguar" says more than the cosine of "Atari" shows
_SPREAD = 8.0  # of a proper name among the texts in other languages, beyond the usual
_LOW_SPREAD, _USUAL_SPREAD, _HIGH_SPREAD, _FEWEST_TEXTS = 0.1, 0.3, 0.6, 5
# A true phrase may say more than a general theme, whose worth is 1:
_WORTH_OF_A_COMPOUND, _WORTH_OF_A_PROPER_WORD = 1.5, 1.25
_SUFFICIENT = 0.75  # the fit of a word that needs no other
_NARROW, _WORTH_IF_NARROW = 0.65, 0.5  # of that word's reach: a second word is then in under a third as many texts
_OWN = 0.6  # a phrase with less of its occurrences in the topic belongs to other topics as well


def phrase_names(phrases: TopicPhrases, topic: int, reader: str) -> Iterator[Candidate]:
    """Phrases in the reader's language, and a few in the topic's main one, judged so far by their words."""
    for language in dict.fromkeys([reader, next(iter(phrases.groups[topic]))]):
        spelt = ((phrases.ranking.spell(phrase), phrase) for phrase in phrases.for_names(topic, language))
        short = _fullest(list(islice(((label, p) for label, p in spelt if len(label) <= _LONGEST), _SPELT)))
        beside = [] if language == "de" else phrases.texts_beside(topic, language)
        found = [
            _candidate(label, phrase, _standing(phrase, short[0][1], beside), language, reader)
            for label, phrase in short
        ]
        found.sort(key=lambda candidate: -candidate.merit)
        yield from [c for c in found if c.is_true][: _CHECKED if language == reader else _CHECKED_IF_FOREIGN]
        yield from [c for c in found if not c.is_true][:_EXAMPLES]


def _standing(phrase: Phrase, best: Phrase, beside: list[str]) -> float:
    """Its merit by counting. A proper name is spelt alike in many languages, so the texts `beside` count too."""
    spread = _USUAL_SPREAD
    if phrase.proper_word and len(beside) >= _FEWEST_TEXTS:
        spread = sum(phrase.proper_word in text for text in beside) / len(beside)
    return (
        _START
        + _FIT_BY_WORDS * fit_by_words(phrase.reach)
        + _WHOLE * phrase.whole
        + _CONTENT_WORD * len(phrase.stems)
        + _LOG_SCORE * log(phrase.score / best.score)
        + _LOG_ROWS * log(min(phrase.rows, _AMPLE_ROWS))
        + _WITH_QUERY * phrase.has_query
        + _SPREAD * (min(max(spread, _LOW_SPREAD), _HIGH_SPREAD) - _USUAL_SPREAD)
    )


def _candidate(label: str, phrase: Phrase, standing: float, language: str, reader: str) -> Candidate:
    is_name = _is_proper_name(label, phrase, language)
    # With a stop word, as in "sues the city", it is more often a piece of a sentence than a name.
    is_compound = (
        " " in label if is_name else (len(phrase.stems) > 1 or phrase.has_query) and not phrase.has_stop_word
    )
    worth = _WORTH_OF_A_COMPOUND if is_compound else _WORTH_OF_A_PROPER_WORD if is_name else 1
    return Candidate(
        as_heading(label, language),
        "phrase",
        fit_by_words(phrase.reach),
        merit=standing + _BARE_WORD * is_one_word(label),
        is_readable=language == reader or _needs_no_translation(label, is_name, language, reader),
        worth=worth * min(phrase.precision / _OWN, 1) ** 0.5,
        language=language,
        stems=phrase.stems,
        reach=phrase.reach,
        has_query=phrase.has_query,
        is_proper_name=is_name,
    )


def checked(phrase: Candidate, topic: Topic, encoded: Floats) -> Candidate:
    """Both its words and its meaning must cover the topic: one team is near in meaning to all of football."""
    verdict = topic.of_wording(phrase.label, encoded)
    # The encoder knows few proper names, so there the words count for something by themselves.
    by_meaning = max(verdict.fit, phrase.fit * phrase.is_proper_name * _BY_NAME_ALONE)
    return replace(
        phrase,
        fit=min(phrase.fit, by_meaning),
        merit=phrase.merit + _NEARNESS * (verdict.nearness - _USUAL_NEARNESS),
        verdict=verdict,
        restates_opinion=verdict.is_opinion and (is_one_word(phrase.label) or verdict.theme is not None),
    )


def without_narrowing(names: list[Candidate]) -> list[Candidate]:
    """Where a word of its own names a topic, as "Spring" does, "Spring Security" only tells of a few texts."""
    sufficient = [
        part for part in names if part.stems and part.is_true and part.fit >= _SUFFICIENT and part.worth >= 1
    ]

    def narrows(name: Candidate) -> bool:
        return any(part.stems < name.stems and name.reach <= _NARROW * part.reach for part in sufficient)

    return [replace(name, worth=_WORTH_IF_NARROW) if narrows(name) else name for name in names]


def as_heading(label: str, language: str) -> str:
    """With a capital first, unless it is spelt like "iPad"."""
    label = label.removesuffix("'s").removesuffix("’s")
    if not label.split()[0].islower():
        return label
    return ("İ" if language == "tr" and label[0] == "i" else label[0].upper()) + label[1:]


def _fullest(ranked: list[tuple[str, Phrase]]) -> list[tuple[str, Phrase]]:
    """One wording for the same content words. For the query Hastings, "Battle of Hastings" stands for "Battle"."""
    chosen: dict[frozenset[int], tuple[str, Phrase]] = {}
    for label, phrase in ranked:
        known, best = chosen.setdefault(phrase.stems, (label, phrase))
        is_usual = phrase.has_query or 2 * phrase.rows >= best.rows  # unlike "Using LINQ"
        if " " not in known and " " in label and is_usual and phrase.score >= _COMMON_WORDING * best.score:
            chosen[phrase.stems] = label, phrase._replace(score=best.score)
    return list(chosen.values())


def is_one_word(label: str) -> bool:
    """In a script with spaces. Those without begin at Thai."""
    return label.isalpha() and label[0] < "\u0e00"


def _is_proper_name(label: str, phrase: Phrase, language: str) -> bool:
    """German capitalises every noun, so there it takes a capital inside a word."""
    if " " not in label and label[1:] != label[1:].lower():
        return not label.isupper() or phrase.is_capitalised or "." in label
    return (
        phrase.is_capitalised
        and language != "de"
        and not any(len(word) > 3 and word.islower() for word in label.split())
        and label[0].isupper()
    )


def _needs_no_translation(label: str, is_name: bool, language: str, reader: str) -> bool:
    if language in NOT_LATIN:
        return label.isascii()
    return is_name and reader not in NOT_LATIN
