"""Which language each text is in, judged together with the other texts in its script.

Single guesses on short texts are often wrong. So a language counts as present only when several texts are surely
in it, and an unsure text takes the likeliest of those, unless the guess and its words say that it is a stranger.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from crosstopic.data.documents import Passage
from crosstopic.languages import LETTER, UNDETERMINED
from crosstopic.text.foreign_texts import PLAUSIBLE, home_of, odds_of_stranger, seems_at_home
from crosstopic.text.guessing import EAST_ASIAN, LATIN, NO_SCRIPT, Guess, guess, guess_of

_SURE = 0.8
_SURE_TEXTS, _SURE_SHARE = 3, 0.005  # what it takes for a language to be present
_LIKELY = 0.5  # a weaker guess brings in no new language
_FULL_WORDS = 3  # a text of fewer words is often a name or a loan, and counts for that much less
# The odds that a stranger needs. They were set on public texts, so that one language is seldom taken for two.
_ODDS_TO_JOIN = 100  # a language that other strangers have brought in
_ODDS_TOGETHER = 300  # to bring one in with another stranger
_ODDS_ALONE = 1000
_ODDS_UNDETERMINED = 3000
_DOUBT = 0.05  # the chance of any language that is present, whatever the model says of a word or two
_LOAN_SHARE = 1 / 3
# The model shares its belief out among these, so that it is seldom sure of one.
_KIN = (("id", "ms"), ("sr", "hr", "bs", "sh"), ("da", "no", "nn"))


def languages_of(passages: Sequence[Passage], declared: Sequence[str]) -> list[str]:
    """The snippet goes first: titles are often names, which have no language."""
    return detect_languages([f"{snippet} {title}" for title, snippet in passages], declared)


def detect_languages(texts: Sequence[str], declared: Sequence[str]) -> list[str]:
    """One code per text, whatever their order. A declared language is believed."""
    if all(declared):
        return list(declared)
    by_script: dict[str, dict[int, Guess]] = defaultdict(dict)
    for row, (text, known) in enumerate(zip(texts, declared, strict=True)):
        if (found := guess(text, known)).script != NO_SCRIPT:
            by_script[found.script][row] = found
    if LATIN in by_script and _are_loans(by_script[LATIN].values(), sum(map(len, by_script.values()))):
        del by_script[LATIN]
    detected: dict[int, str] = {}
    for guesses in by_script.values():
        detected.update(zip(guesses, _settle(_with_kin_joined(guesses.values())), strict=True))
    return [known or detected.get(row, UNDETERMINED) for row, known in enumerate(declared)]


def _are_loans(latin: Collection[Guess], texts: int) -> bool:
    """A few answers such as "OK" or "Wi-Fi" among texts in another script make no second language."""
    return len(latin) < _LOAN_SHARE * texts and all(len(found.probe.split()) < _FULL_WORDS for found in latin)


def _with_kin_joined(guesses: Collection[Guess]) -> list[Guess]:
    """In an unsure guess, the chances of closely related languages go to the one that most guesses favour."""
    firsts = Counter(found.best for found in guesses)
    favoured = {code: max(kin, key=firsts.__getitem__) for kin in _KIN for code in kin}

    def joined(found: Guess) -> Guess:
        chances: dict[str, float] = defaultdict(float)
        for code, chance in found.chances:
            chances[favoured.get(code, code)] += chance
        return guess_of(found.probe, found.script, sorted(chances.items(), key=lambda item: -item[1]))

    return [joined(found) if found.certainty < _SURE and found.best in favoured else found for found in guesses]


def _settle(guesses: list[Guess]) -> list[str]:
    """The languages of texts in one script."""
    sure = Counter(found.best for found in guesses if found.certainty >= _SURE)
    if guesses[0].script == EAST_ASIAN:  # one sure text is proof, since the signs do not mislead
        present, strangers = dict(sure) or {_commonest(guesses): 1}, {}
    else:
        needed = max(_SURE_TEXTS, _SURE_SHARE * len(guesses))
        commonest = _commonest(guesses)
        others = [found for found in guesses if found.best != commonest and found.certainty >= _SURE]
        present = {code: sure[code] for code, texts in _full_texts(others).items() if texts >= needed}
        present[commonest] = max(sure[commonest], 1)
        strangers = _strangers(guesses, present)
    return [strangers.get(row) or _likeliest(found, present) for row, found in enumerate(guesses)]


def _commonest(guesses: list[Guess]) -> str:
    """The best guess for most of the texts, or else the language with the largest sum of chances."""
    [(first, count)] = Counter(found.best for found in guesses).most_common(1)
    if first and 2 * count > len(guesses):
        return first
    chances = defaultdict(list)
    for found in guesses:
        for code, chance in found.chances:
            chances[code].append(chance)
    # Summed exactly, so that the order of the rows cannot break a tie.
    return _largest({code: math.fsum(values) for code, values in chances.items()} or {"en": 0})


def _full_texts(guesses: list[Guess]) -> dict[str, float]:
    words: Counter[str] = Counter()
    for found in guesses:
        words[found.best] += min(len(found.probe.split(None, _FULL_WORDS)), _FULL_WORDS)
    return {code: count / _FULL_WORDS for code, count in words.items()}


def _strangers(guesses: list[Guess], present: Collection[str]) -> dict[int, str]:
    """The texts that are in none of the languages present, each with its own language if that can be told."""
    suspects = {row: found for row, found in enumerate(guesses) if not seems_at_home(found, present)}
    if not suspects:
        return {}
    home = home_of(guesses, present)
    odds = {row: odds_of_stranger(found, home) for row, found in suspects.items()}
    likely = {row: found for row, found in suspects.items() if found.certainty >= _LIKELY}
    together = _full_texts([found for row, found in likely.items() if odds[row] >= _ODDS_TOGETHER])
    named = {code for code, texts in together.items() if texts > 1}
    named |= {
        found.best for row, found in likely.items() if odds[row] >= _ODDS_ALONE and len(found.probe.split()) > 1
    }
    return {
        row: found.best if found.best in named and found.certainty >= PLAUSIBLE else UNDETERMINED
        for row, found in suspects.items()
        if odds[row] >= (_ODDS_TO_JOIN if found.best in named else _ODDS_UNDETERMINED)
    }


def _likeliest(found: Guess, present: Mapping[str, int]) -> str:
    """A weak guess, or one from a word or two, is weighed against how common each language is (Bayes' rule)."""
    words = sum(bool(LETTER.search(word)) for word in found.probe.split())
    if found.script != EAST_ASIAN and (found.certainty < _LIKELY or words < _FULL_WORDS):
        chances = dict(found.chances)
        return _largest({code: (chances.get(code, 0) + _DOUBT) * texts for code, texts in present.items()})
    if found.best in present and (found.certainty >= _SURE or len(present) == 1):
        return found.best
    weighed = {code: p * math.sqrt(present[code]) for code, p in found.chances if code in present}
    return _largest(weighed or present)


def _largest(weights: Mapping[str, float]) -> str:
    return max(sorted(weights), key=weights.__getitem__)
