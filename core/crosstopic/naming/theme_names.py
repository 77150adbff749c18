"""Names that the list of themes proposes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import log

import numpy as np

from crosstopic.naming.candidates import Candidate
from crosstopic.naming.checking import Topic, Verdict
from crosstopic.naming.phrase_names import is_one_word
from crosstopic.settings.themes import Theme
from crosstopic.text.lexicon import analyse

_CHECKED = 8  # of the themes nearest to a topic, with all above them
_HOPELESS = -3.5  # a theme with less merit is not checked
# The terms of a theme's merit:
_START = -2.0
_NEARNESS = 10.0
_LAG = -11.0  # behind the nearness of the nearest theme
_LOG_VOTES, _FEWEST_VOTES = 1.5, 0.02
_ECHO, _WORDS_OF_AN_ECHO = 2.0, 3  # times the fit of a phrase that makes up much of its name
# What a theme is worth, with 1 for an ordinary one:
_WORTH_OF_OWN = 6.0  # the user gave it: if it is true at all, it goes before any other
_WORTH_IF_TOO_BROAD = 0.8  # one theme below it leads clearly, and is true of nearly all the texts
_WORTH_OF_AN_OPINION = 1.3  # that nearly all share: "Late delivery" says more than "Delivery"
_WORTH_OF_A_PAIR = 1.1
_CLEAR_LEAD, _NEARLY_ALL = 3.0, 0.8  # times the votes of the next; of the texts
_EACH_HALF, _BOTH_HALVES = 0.3, 0.85  # of the votes that they and their siblings have


def theme_names(topic: Topic, phrases: list[Candidate], reader: str) -> Iterator[Candidate]:
    index = topic.index
    by_nearness = np.argsort(-topic.nearness, kind="stable").tolist()
    nearest = [*by_nearness[:_CHECKED], *[n for n in by_nearness if n in index.own][:_CHECKED]]
    merits = {n: _merit(topic, n) for n in sorted({*nearest}.union(*(index.ancestors[n] for n in nearest)))}
    verdicts = {n: topic.of_theme(n) for n in merits if merits[n] >= _HOPELESS}
    too_broad = {
        above
        for n, verdict in verdicts.items()
        if verdict.fit >= _NEARLY_ALL and _leads_its_siblings(topic, n)
        for above in index.ancestors[n]
    }
    for number, verdict in verdicts.items():
        theme, is_own = index.themes[number], number in index.own
        echo = max((phrase.fit for phrase in phrases if phrase.verdict and _echoes(theme, phrase)), default=0)
        merit = merits[number] + _ECHO * echo
        worth = _WORTH_OF_OWN if is_own else _WORTH_IF_TOO_BROAD if number in too_broad else 1
        worth *= _WORTH_OF_AN_OPINION if verdict.is_opinion and verdict.fit >= _NEARLY_ALL else 1
        label = theme.name_in(reader)
        yield Candidate(
            label or theme.name, "theme", verdict.fit, merit, bool(label) or is_own, verdict, worth, is_own=is_own
        )


def _merit(topic: Topic, theme: int) -> float:
    nearness = float(topic.nearness[theme])
    by_nearness = _START + _NEARNESS * nearness + _LAG * (float(topic.nearness.max()) - nearness)
    # A built-in theme that means the same would take the votes of one of the user's.
    return by_nearness + (0 if theme in topic.index.own else _LOG_VOTES * log(topic.votes[theme] + _FEWEST_VOTES))


def _leads_its_siblings(topic: Topic, theme: int) -> bool:
    others = [topic.votes[other] for other in topic.index.siblings(theme) if other != theme]
    return bool(topic.votes[theme] >= _CLEAR_LEAD * max(others, default=0))


def _share_among_siblings(topic: Topic, theme: int) -> float:
    return float(topic.votes[theme] / topic.votes[topic.index.siblings(theme)].sum().clip(1e-9))


def _echoes(theme: Theme, phrase: Candidate) -> bool:
    """The encoder may hardly know "Zählerstand", but the German for "Meter readings" is the same word."""

    def stems(text: str) -> set[str]:
        return {analyse(word, phrase.language)[1] for word in text.split()}

    name = stems(theme.name_in(phrase.language))
    return stems(phrase.label) <= name and len(name) <= _WORDS_OF_AN_ECHO


def pair_names(topic: Topic, themes: list[Candidate]) -> Iterator[Candidate]:
    """Two themes that share out their parent's texts, as in "Football & Rugby". Opinions make no pair."""
    index = topic.index
    named = {name.theme: name for name in themes if name.theme is not None}
    shares = {
        n: _share_among_siblings(topic, n) for n in named if index.ancestors[n] and not index.themes[n].stance
    }
    halves = [n for n in shares if shares[n] >= _EACH_HALF and is_one_word(named[n].label)]
    for one, other in combinations(sorted(halves, key=lambda n: -shares[n]), 2):
        parent = index.ancestors[one][0]
        if other in index.siblings(one) and parent in named and shares[one] + shares[other] >= _BOTH_HALVES:
            true_of = np.maximum(topic.of_theme(one).true_of, topic.of_theme(other).true_of)
            if (either := Verdict(true_of, float(topic.nearness[parent]), None)).fit >= _BOTH_HALVES:
                label = f"{named[one].label} & {named[other].label}"
                yield replace(named[parent], label=label, fit=either.fit, worth=_WORTH_OF_A_PAIR, verdict=either)
