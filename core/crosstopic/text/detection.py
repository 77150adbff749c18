"""Detects each text's language, using the other texts in the same script as context.

Guesses on single short texts are often wrong. So a language counts as present only if it is the most common one,
or several texts are clearly in it. Every text gets the most likely of the present languages, unless the guess and
its words show that it is an outlier: a text in none of them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from crosstopic.data.documents import Passage
from crosstopic.languages import LETTER, UNDETERMINED
from crosstopic.text.foreign_texts import MIN_PLAUSIBLE_CERTAINTY, outlier_odds, seems_in_languages, vocabulary_of
from crosstopic.text.guessing import EAST_ASIAN, LATIN, NO_SCRIPT, Guess, guess, guess_of

_HIGH_CERTAINTY = 0.8
_MIN_CERTAIN_TEXTS = 3  # for a language to count as present
_MIN_CERTAIN_SHARE = 0.005  # of the texts in a script, for the same purpose
_MEDIUM_CERTAINTY = 0.5  # a weaker guess cannot add a new language
_WORDS_FOR_FULL_WEIGHT = 3  # a shorter text is often a name or a loanword, so it counts for less
# The odds that a text needs to count as an outlier. They were tuned on public texts, so that one language is
# rarely reported as two.
_MIN_ODDS_TO_JOIN = 100  # to get a language that other outliers have added
_MIN_ODDS_TOGETHER = 300  # to add a language together with another outlier
_MIN_ODDS_ALONE = 1000  # to add a language alone
_MIN_ODDS_UNDETERMINED = 3000  # to be marked as undetermined
# added to each present language's probability, when the guess is weak or the text is short
_SMOOTHING = 0.05
_MAX_LOANWORD_SHARE = 1 / 3
# The model splits its probability among these, so it is rarely certain of one.
_RELATED_LANGUAGES = (("id", "ms"), ("sr", "hr", "bs", "sh"), ("da", "no", "nn"))


def languages_of(passages: Sequence[Passage], declared: Sequence[str]) -> list[str]:
    """Return each passage's language. The snippet is read first, because titles are often names."""
    return detect_languages([f"{snippet} {title}" for title, snippet in passages], declared)


def detect_languages(texts: Sequence[str], declared: Sequence[str]) -> list[str]:
    """Return a language code for each text, independent of their order. A declared language is kept."""
    if all(declared):
        return list(declared)
    by_script: dict[str, dict[int, Guess]] = defaultdict(dict)
    for row, (text, known) in enumerate(zip(texts, declared, strict=True)):
        if (found := guess(text, known)).script != NO_SCRIPT:
            by_script[found.script][row] = found
    if LATIN in by_script and _are_loanwords(by_script[LATIN].values(), sum(map(len, by_script.values()))):
        del by_script[LATIN]
    detected: dict[int, str] = {}
    for guesses in by_script.values():
        detected.update(
            zip(guesses, _languages_in_script(_merge_related_languages(guesses.values())), strict=True)
        )
    return [known or detected.get(row, UNDETERMINED) for row, known in enumerate(declared)]


def _are_loanwords(latin: Collection[Guess], texts: int) -> bool:
    """Return whether the Latin-script texts are only a minority of short answers, such as "OK" or "Wi-Fi".

    Among texts in another script, those do not count as a second language.
    """
    return len(latin) < _MAX_LOANWORD_SHARE * texts and all(
        len(found.probe.split()) < _WORDS_FOR_FULL_WEIGHT for found in latin
    )


def _merge_related_languages(guesses: Collection[Guess]) -> list[Guess]:
    """Return the guesses, with each uncertain one giving its related languages' probability to the most common."""
    firsts = Counter(found.best for found in guesses)
    favoured = {code: max(group, key=firsts.__getitem__) for group in _RELATED_LANGUAGES for code in group}

    def joined(found: Guess) -> Guess:
        chances: dict[str, float] = defaultdict(float)
        for code, chance in found.chances:
            chances[favoured.get(code, code)] += chance
        return guess_of(found.probe, found.script, sorted(chances.items(), key=lambda item: -item[1]))

    return [
        joined(found) if found.certainty < _HIGH_CERTAINTY and found.best in favoured else found
        for found in guesses
    ]


def _languages_in_script(guesses: list[Guess]) -> list[str]:
    """Return the language of each text. All the texts are in the same script."""
    sure = Counter(found.best for found in guesses if found.certainty >= _HIGH_CERTAINTY)
    # one certain text is enough, because the characters are reliable
    if guesses[0].script == EAST_ASIAN:
        present, outliers = dict(sure) or {_commonest(guesses): 1}, {}
    else:
        needed = max(_MIN_CERTAIN_TEXTS, _MIN_CERTAIN_SHARE * len(guesses))
        commonest = _commonest(guesses)
        others = [found for found in guesses if found.best != commonest and found.certainty >= _HIGH_CERTAINTY]
        present = {code: sure[code] for code, texts in _weighted_counts(others).items() if texts >= needed}
        present[commonest] = max(sure[commonest], 1)
        outliers = _outliers(guesses, present)
    return [outliers.get(row) or _likeliest(found, present) for row, found in enumerate(guesses)]


def _commonest(guesses: list[Guess]) -> str:
    """Return the language that is the best guess for most texts, or else the one with the highest total
    probability.
    """
    [(first, count)] = Counter(found.best for found in guesses).most_common(1)
    if first and 2 * count > len(guesses):
        return first
    chances = defaultdict(list)
    for found in guesses:
        for code, chance in found.chances:
            chances[code].append(chance)
    # fsum is exact, so the order of the rows cannot decide a tie.
    return _largest({code: math.fsum(values) for code, values in chances.items()} or {"en": 0})


def _weighted_counts(guesses: list[Guess]) -> dict[str, float]:
    """Return the number of texts for each guessed language. A very short text counts as a fraction."""
    words: Counter[str] = Counter()
    for found in guesses:
        words[found.best] += min(len(found.probe.split(None, _WORDS_FOR_FULL_WEIGHT)), _WORDS_FOR_FULL_WEIGHT)
    return {code: count / _WORDS_FOR_FULL_WEIGHT for code, count in words.items()}


def _outliers(guesses: list[Guess], present: Collection[str]) -> dict[int, str]:
    """Return the texts that are in none of the present languages, as index -> language or UNDETERMINED."""
    suspects = {row: found for row, found in enumerate(guesses) if not seems_in_languages(found, present)}
    if not suspects:
        return {}
    vocabulary = vocabulary_of(guesses, present)
    odds = {row: outlier_odds(found, vocabulary) for row, found in suspects.items()}
    likely = {row: found for row, found in suspects.items() if found.certainty >= _MEDIUM_CERTAINTY}
    together = _weighted_counts([found for row, found in likely.items() if odds[row] >= _MIN_ODDS_TOGETHER])
    added = {code for code, texts in together.items() if texts > 1}
    added |= {
        found.best
        for row, found in likely.items()
        if odds[row] >= _MIN_ODDS_ALONE and len(found.probe.split()) > 1
    }
    return {
        row: found.best if found.best in added and found.certainty >= MIN_PLAUSIBLE_CERTAINTY else UNDETERMINED
        for row, found in suspects.items()
        if odds[row] >= (_MIN_ODDS_TO_JOIN if found.best in added else _MIN_ODDS_UNDETERMINED)
    }


def _likeliest(found: Guess, present: Mapping[str, int]) -> str:
    """Return the most likely of the present languages for one text.

    A weak guess, or one from a word or two, is weighted by how common each language is (Bayes' rule).
    """
    if len(present) == 1:
        return next(iter(present))
    words = sum(bool(LETTER.search(word)) for word in found.probe.split())
    if found.script != EAST_ASIAN and (found.certainty < _MEDIUM_CERTAINTY or words < _WORDS_FOR_FULL_WEIGHT):
        chances = dict(found.chances)
        return _largest({code: (chances.get(code, 0) + _SMOOTHING) * texts for code, texts in present.items()})
    if found.best in present and found.certainty >= _HIGH_CERTAINTY:
        return found.best
    weighed = {code: p * math.sqrt(present[code]) for code, p in found.chances if code in present}
    return _largest(weighed or present)


def _largest(weights: Mapping[str, float]) -> str:
    return max(sorted(weights), key=weights.__getitem__)
