"""The odds that a text is in none of the languages of those around it, from the model's guess and its words."""

import string
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import repeat

from crosstopic.languages import LETTER
from crosstopic.text.guessing import LEAST_CHANCE, Guess
from crosstopic.text.lexicon import stop_words

_SHARED_WORDS = 0.15  # this share of a foreign text's words are known anyway: loans and lookalikes
# The share of new words in a text at home. One on another subject has some, and stop words are never new.
_FEWEST_NEW, _MOST_NEW = 0.1, 0.6
_FOREIGN_STOP_WORD = 2.0  # a new word says this much more if it is a stop word of the guessed language
PLAUSIBLE = 0.3  # a weaker guess says that a text is odd, but not what language it is in
_LEAST_DOUBT = 0.2  # the model is this often wrong about a few words, however sure it is
_LONGEST_NAME = 6  # words; more, all with capitals, are somebody's way of writing
_SAMPLE = 2000  # texts; more add little to the vocabulary
_PUNCTUATION = string.punctuation + "¿¡«»„“”‘’…–—،؟।"


@dataclass(frozen=True)
class Home:
    languages: frozenset[str]
    words: frozenset[str]
    new_share: float  # of the words of one more text in these languages


def seems_at_home(found: Guess, languages: Collection[str]) -> bool:
    return found.best in languages and found.certainty >= PLAUSIBLE


def home_of(guesses: Sequence[Guess], languages: Collection[str]) -> Home:
    """The share of new words is Good and Turing's estimate: the share of those that were seen only once."""
    probes = sorted(found.probe for found in guesses if seems_at_home(found, languages))
    sample = " ".join(probes[:: 1 + len(probes) // _SAMPLE]).lower()
    counts = Counter(map(str.strip, sample.split(), repeat(_PUNCTUATION)))
    common = frozenset().union(*map(stop_words, languages))
    once = sum(count == 1 and word not in common for word, count in counts.items())
    new_share = min(max(once / max(counts.total(), 1), _FEWEST_NEW), _MOST_NEW)
    return Home(frozenset(languages), common.union(counts), new_share)


def odds_of_stranger(found: Guess, home: Home) -> float:
    """Naive Bayes: the model's odds, times each word's likelihood ratio."""
    at_home = sum(chance for code, chance in found.chances if code in home.languages)
    odds = 1 / max(at_home, LEAST_CHANCE) / max(1 - found.certainty, _LEAST_DOUBT)
    foreign_stop_words = stop_words(found.best) if found.certainty >= PLAUSIBLE else frozenset()
    for word in _ordinary_words(found.probe):
        if word not in home.words:
            odds *= (
                (1 - _SHARED_WORDS) / home.new_share * (_FOREIGN_STOP_WORD if word in foreign_stop_words else 1)
            )
        elif word not in foreign_stop_words:
            odds *= _SHARED_WORDS / (1 - home.new_share)
    return odds


def _ordinary_words(probe: str) -> list[str]:
    """Without names and codes, which are new in any language."""
    first, *rest = probe.split()
    if probe.isupper() or (probe.istitle() and len(rest) >= _LONGEST_NAME):
        first, *rest = probe.lower().split()
    elif not rest or any(map(str.islower, rest)):  # a sentence, whose first capital marks no name
        first = first.lower()
    words = (word.strip(_PUNCTUATION) for word in (first, *rest))
    return [
        word
        for word in words
        if len(word) > 1 and word == word.lower() and (word.isalpha() if word.isascii() else LETTER.match(word))
    ]
