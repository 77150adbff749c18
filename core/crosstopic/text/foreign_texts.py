"""Estimates the odds that a text is in none of its collection's languages, using the guess and the words."""

import string
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import repeat

from crosstopic.languages import LETTER
from crosstopic.text.guessing import MIN_LANGUAGE_PROBABILITY, Guess
from crosstopic.text.lexicon import stop_words

_KNOWN_SHARE_IF_FOREIGN = 0.15  # of a foreign text's words are in the vocabulary: loanwords and lookalikes
# Bounds on the share of new words in a text that is not foreign.
_MIN_NEW_SHARE = 0.1  # a text on another subject always has some
_MAX_NEW_SHARE = 0.6  # stop words are never new
# multiplies the odds for a new word that is a stop word of the guessed language
_FOREIGN_STOP_WORD_WEIGHT = 2.0
MIN_PLAUSIBLE_CERTAINTY = 0.3  # a weaker guess shows that a text is unusual, but not its language
_MIN_ERROR_RATE = 0.2  # of the model on a few words, however certain it is
_MAX_NAME_WORDS = 6  # a longer run of capitalised words is a writing style, not a name
_SAMPLE_TEXTS = 2000  # more add little to the vocabulary
_PUNCTUATION = string.punctuation + "¿¡«»„“”‘’…–—،؟।"


@dataclass(frozen=True)
class Vocabulary:
    """The languages that are present in a collection, and the words seen in them."""

    languages: frozenset[str]
    words: frozenset[str]
    new_share: float  # the expected share of unseen words in another text in these languages


def seems_in_languages(found: Guess, languages: Collection[str]) -> bool:
    return found.best in languages and found.certainty >= MIN_PLAUSIBLE_CERTAINTY


def vocabulary_of(guesses: Sequence[Guess], languages: Collection[str]) -> Vocabulary:
    """Return the vocabulary of the texts that seem to be in `languages`.

    The share of new words is the Good-Turing estimate: the share of words that were seen only once.
    """
    probes = sorted(found.probe for found in guesses if seems_in_languages(found, languages))
    sample = " ".join(probes[:: 1 + len(probes) // _SAMPLE_TEXTS]).lower()
    counts = Counter(map(str.strip, sample.split(), repeat(_PUNCTUATION)))
    common = frozenset().union(*map(stop_words, languages))
    once = sum(count == 1 and word not in common for word, count in counts.items())
    new_share = min(max(once / max(counts.total(), 1), _MIN_NEW_SHARE), _MAX_NEW_SHARE)
    return Vocabulary(frozenset(languages), common.union(counts), new_share)


def outlier_odds(found: Guess, vocabulary: Vocabulary) -> float:
    """Return the odds that the text is foreign, by naive Bayes: the model's odds times each word's likelihood
    ratio.
    """
    probability = sum(chance for code, chance in found.chances if code in vocabulary.languages)
    odds = 1 / max(probability, MIN_LANGUAGE_PROBABILITY) / max(1 - found.certainty, _MIN_ERROR_RATE)
    foreign_stop_words = stop_words(found.best) if found.certainty >= MIN_PLAUSIBLE_CERTAINTY else frozenset()
    for word in _ordinary_words(found.probe):
        if word not in vocabulary.words:
            odds *= (
                (1 - _KNOWN_SHARE_IF_FOREIGN)
                / vocabulary.new_share
                * (_FOREIGN_STOP_WORD_WEIGHT if word in foreign_stop_words else 1)
            )
        elif word not in foreign_stop_words:
            odds *= _KNOWN_SHARE_IF_FOREIGN / (1 - vocabulary.new_share)
    return odds


def _ordinary_words(probe: str) -> list[str]:
    """Return the words without names and codes, which would be new words in any language."""
    first, *rest = probe.split()
    if probe.isupper() or (probe.istitle() and len(rest) >= _MAX_NAME_WORDS):
        first, *rest = probe.lower().split()
    # in a sentence, the first capital does not mark a name
    elif not rest or any(map(str.islower, rest)):
        first = first.lower()
    words = (word.strip(_PUNCTUATION) for word in (first, *rest))
    return [
        word
        for word in words
        if len(word) > 1 and word == word.lower() and (word.isalpha() if word.isascii() else LETTER.match(word))
    ]
