"""Candidate names that are phrases from a topic's own texts."""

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

_MAX_LABEL_LENGTH = 45  # characters
_MAX_PHRASES = 14  # of a topic in one language
# How many phrases that may fit are checked with the encoder. Each costs one embedding.
_MAX_CHECKED = 4
_MAX_CHECKED_FOREIGN = 1
_MAX_EXAMPLES = 5  # phrases in too few texts to be the name, which are kept as examples
_MIN_WORDING_SCORE = 0.3  # a longer wording replaces a single word if it has this share of its score
_PROPER_NAME_FIT_FACTOR = 0.65  # a proper name keeps this share of its fit by words, whatever the encoder says
# The intercept and weights of a phrase's merit:
_INTERCEPT = -5.7
_COSINE_WEIGHT = 9.5
_USUAL_COSINE = 0.45
_WORD_FIT_WEIGHT = 4.1
_STANDALONE_WEIGHT = 3.3
_CONTENT_WORD_WEIGHT = -1.3  # each further word raises the cosine with the texts, but fits fewer of them
_LOG_SCORE_WEIGHT = 0.9  # for the log of its score divided by the best phrase's
_LOG_ROWS_WEIGHT = 0.7
_MAX_ROWS_COUNTED = 50
_ONE_WORD_WEIGHT = -1.2  # one word is seldom a whole subject
_QUERY_WEIGHT = 1.0  # "Atari Jaguar" says more than the cosine of "Atari" shows
_FOREIGN_SHARE_WEIGHT = 8.0  # for the share of the texts in other languages that contain a proper name
_MIN_FOREIGN_SHARE = 0.1
_USUAL_FOREIGN_SHARE = 0.3
_MAX_FOREIGN_SHARE = 0.6
_MIN_FOREIGN_TEXTS = 5
# A phrase that fits can be more informative than a general theme, whose `worth` is 1:
_WORTH_OF_A_COMPOUND = 1.5
_WORTH_OF_A_PROPER_WORD = 1.25
_SUFFICIENT_FIT = 0.75  # a phrase with this fit needs no further word
# A longer phrase is too narrow at this share of that phrase's reach (its extra word is in few texts).
_MAX_NARROW_REACH = 0.65
_WORTH_IF_NARROW = 0.5
_FULL_WORTH_PRECISION = 0.6  # a phrase with a lower share of its occurrences in the topic loses worth


def phrase_names(phrases: TopicPhrases, topic: int, reader: str) -> Iterator[Candidate]:
    """Yield candidates in the reader's language, and a few in the topic's main language.

    They are scored by word counts only; `checked` adds the encoder's scores.
    """
    for language in dict.fromkeys([reader, next(iter(phrases.groups[topic]))]):
        spelt = ((phrases.ranking.spell(phrase), phrase) for phrase in phrases.for_names(topic, language))
        short = _best_wordings(
            list(islice(((label, p) for label, p in spelt if len(label) <= _MAX_LABEL_LENGTH), _MAX_PHRASES))
        )
        beside = [] if language == "de" else phrases.texts_beside(topic, language)
        found = [
            _candidate(label, phrase, _merit_from_counts(phrase, short[0][1], beside), language, reader)
            for label, phrase in short
        ]
        found.sort(key=lambda candidate: -candidate.merit)
        yield from [c for c in found if c.is_true][: _MAX_CHECKED if language == reader else _MAX_CHECKED_FOREIGN]
        yield from [c for c in found if not c.is_true][:_MAX_EXAMPLES]


def _merit_from_counts(phrase: Phrase, best: Phrase, beside: list[str]) -> float:
    """Return the part of a phrase's merit that comes from counts.

    A proper name is spelt alike in many languages, so the texts in other languages (`beside`) count too.
    """
    foreign_share = _USUAL_FOREIGN_SHARE
    if phrase.proper_word and len(beside) >= _MIN_FOREIGN_TEXTS:
        foreign_share = sum(phrase.proper_word in text for text in beside) / len(beside)
    return (
        _INTERCEPT
        + _WORD_FIT_WEIGHT * fit_by_words(phrase.reach)
        + _STANDALONE_WEIGHT * phrase.whole
        + _CONTENT_WORD_WEIGHT * len(phrase.stems)
        + _LOG_SCORE_WEIGHT * log(phrase.score / best.score)
        + _LOG_ROWS_WEIGHT * log(min(phrase.rows, _MAX_ROWS_COUNTED))
        + _QUERY_WEIGHT * phrase.has_query
        + _FOREIGN_SHARE_WEIGHT
        * (min(max(foreign_share, _MIN_FOREIGN_SHARE), _MAX_FOREIGN_SHARE) - _USUAL_FOREIGN_SHARE)
    )


def _candidate(label: str, phrase: Phrase, count_merit: float, language: str, reader: str) -> Candidate:
    is_name = _is_proper_name(label, phrase, language)
    # With a stop word, as in "sues the city", it is more often part of a sentence than a name.
    is_compound = (
        " " in label if is_name else (len(phrase.stems) > 1 or phrase.has_query) and not phrase.has_stop_word
    )
    worth = _WORTH_OF_A_COMPOUND if is_compound else _WORTH_OF_A_PROPER_WORD if is_name else 1
    return Candidate(
        as_heading(label, language),
        "phrase",
        fit_by_words(phrase.reach),
        merit=count_merit + _ONE_WORD_WEIGHT * is_one_word(label),
        is_readable=language == reader or _needs_no_translation(label, is_name, language, reader),
        worth=worth * min(phrase.precision / _FULL_WORTH_PRECISION, 1) ** 0.5,
        language=language,
        stems=phrase.stems,
        reach=phrase.reach,
        has_query=phrase.has_query,
        is_proper_name=is_name,
    )


def checked(phrase: Candidate, topic: Topic, encoded: Floats) -> Candidate:
    """Return the candidate with the encoder's scores added.

    Its fit is the lower of its fits by words and by meaning, because the name of one team is near in meaning to
    all texts on football.
    """
    verdict = topic.of_wording(phrase.label, encoded)
    # The encoder knows few proper names, so these keep part of their fit by words.
    by_meaning = max(verdict.fit, phrase.fit * phrase.is_proper_name * _PROPER_NAME_FIT_FACTOR)
    return replace(
        phrase,
        fit=min(phrase.fit, by_meaning),
        merit=phrase.merit + _COSINE_WEIGHT * (verdict.nearness - _USUAL_COSINE),
        verdict=verdict,
        restates_opinion=verdict.is_opinion and (is_one_word(phrase.label) or verdict.theme is not None),
    )


def without_narrowing(names: list[Candidate]) -> list[Candidate]:
    """Return the names, with lower worth for those that narrow a shorter name which already fits.

    If "Spring" fits the topic, "Spring Security" may describe only a few of its texts.
    """
    sufficient = [
        part for part in names if part.stems and part.is_true and part.fit >= _SUFFICIENT_FIT and part.worth >= 1
    ]

    def narrows(name: Candidate) -> bool:
        return any(part.stems < name.stems and name.reach <= _MAX_NARROW_REACH * part.reach for part in sufficient)

    return [replace(name, worth=_WORTH_IF_NARROW) if narrows(name) else name for name in names]


def as_heading(label: str, language: str) -> str:
    """Return the label without a final 's, and with a capital first unless it is spelt like "iPad"."""
    label = label.removesuffix("'s").removesuffix("’s")
    if not label.split()[0].islower():
        return label
    return ("İ" if language == "tr" and label[0] == "i" else label[0].upper()) + label[1:]


def _best_wordings(ranked: list[tuple[str, Phrase]]) -> list[tuple[str, Phrase]]:
    """Return one wording for each set of content words, preferring a common longer wording to a single word.

    For the query Hastings, "Battle of Hastings" replaces "Battle".
    """
    chosen: dict[frozenset[int], tuple[str, Phrase]] = {}
    for label, phrase in ranked:
        known, best = chosen.setdefault(phrase.stems, (label, phrase))
        is_usual = phrase.has_query or 2 * phrase.rows >= best.rows  # rejects rare ones, such as "Using LINQ"
        if " " not in known and " " in label and is_usual and phrase.score >= _MIN_WORDING_SCORE * best.score:
            chosen[phrase.stems] = label, phrase._replace(score=best.score)
    return list(chosen.values())


def is_one_word(label: str) -> bool:
    """Return whether it is a single word of a script with spaces. In Unicode, those without begin at Thai."""
    return label.isalpha() and label[0] < "\u0e00"


def _is_proper_name(label: str, phrase: Phrase, language: str) -> bool:
    """Return whether capitals mark the label as a proper name.

    German capitalises every noun, so there only a capital inside a word counts.
    """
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
