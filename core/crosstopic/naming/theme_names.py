"""Candidate names from the list of general themes."""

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

_MAX_CHECKED = 8  # this many themes nearest to a topic are checked, with their ancestors
_MIN_MERIT = -3.5  # a theme with less merit is not checked
# The intercept and weights of a theme's merit:
_INTERCEPT = -2.0
_COSINE_WEIGHT = 10.0
_COSINE_GAP_WEIGHT = -11.0  # for how far its cosine is below that of the nearest theme
_LOG_VOTES_WEIGHT = 1.5
_VOTE_SMOOTHING = 0.02
# A bonus if a short theme name contains a phrase of the texts: this weight times the phrase's fit.
_MATCH_WEIGHT = 2.0
_MAX_MATCH_WORDS = 3
# How informative a theme is. An ordinary one has a `worth` of 1:
_WORTH_OF_OWN = 6.0  # the user's own theme comes first whenever it fits
_WORTH_IF_TOO_BROAD = 0.8  # one of its descendants leads clearly, and fits nearly all the texts
_WORTH_OF_AN_OPINION = 1.3  # if nearly all the texts share it: "Late delivery" says more than "Delivery"
_WORTH_OF_A_PAIR = 1.1
# A theme leads clearly with this many times the votes of the next sibling. "Nearly all" is this share of texts.
_CLEAR_LEAD = 3.0
_NEARLY_ALL = 0.8
# Two sibling themes form a pair if each, and both together, have these shares of all the siblings' votes.
_MIN_MEMBER_SHARE = 0.3
_MIN_PAIR_SHARE = 0.85


def theme_names(topic: Topic, phrases: list[Candidate], reader: str) -> Iterator[Candidate]:
    index = topic.index
    by_nearness = np.argsort(-topic.nearness, kind="stable").tolist()
    nearest = [*by_nearness[:_MAX_CHECKED], *[n for n in by_nearness if n in index.own][:_MAX_CHECKED]]
    merits = {n: _merit(topic, n) for n in sorted({*nearest}.union(*(index.ancestors[n] for n in nearest)))}
    verdicts = {n: topic.of_theme(n) for n in merits if merits[n] >= _MIN_MERIT}
    too_broad = {
        above
        for n, verdict in verdicts.items()
        if verdict.fit >= _NEARLY_ALL and _leads_its_siblings(topic, n)
        for above in index.ancestors[n]
    }
    for number, verdict in verdicts.items():
        theme, is_own = index.themes[number], number in index.own
        match_fit = max(
            (phrase.fit for phrase in phrases if phrase.verdict and _contains_phrase(theme, phrase)), default=0
        )
        merit = merits[number] + _MATCH_WEIGHT * match_fit
        worth = _WORTH_OF_OWN if is_own else _WORTH_IF_TOO_BROAD if number in too_broad else 1
        worth *= _WORTH_OF_AN_OPINION if verdict.is_opinion and verdict.fit >= _NEARLY_ALL else 1
        label = theme.name_in(reader)
        yield Candidate(
            label or theme.name, "theme", verdict.fit, merit, bool(label) or is_own, verdict, worth, is_own=is_own
        )


def _merit(topic: Topic, theme: int) -> float:
    nearness = float(topic.nearness[theme])
    by_nearness = (
        _INTERCEPT + _COSINE_WEIGHT * nearness + _COSINE_GAP_WEIGHT * (float(topic.nearness.max()) - nearness)
    )
    # The user's themes are scored without votes, which a built-in synonym would take from them.
    return by_nearness + (
        0 if theme in topic.index.own else _LOG_VOTES_WEIGHT * log(topic.votes[theme] + _VOTE_SMOOTHING)
    )


def _leads_its_siblings(topic: Topic, theme: int) -> bool:
    others = [topic.votes[other] for other in topic.index.siblings(theme) if other != theme]
    return bool(topic.votes[theme] >= _CLEAR_LEAD * max(others, default=0))


def _share_among_siblings(topic: Topic, theme: int) -> float:
    return float(topic.votes[theme] / topic.votes[topic.index.siblings(theme)].sum().clip(1e-9))


def _contains_phrase(theme: Theme, phrase: Candidate) -> bool:
    """Return whether the theme's name is short and contains all the stems of the phrase.

    The encoder may hardly know "Zählerstand", but the German name of "Meter readings" is the same word.
    """

    def stems(text: str) -> set[str]:
        return {analyse(word, phrase.language)[1] for word in text.split()}

    name = stems(theme.name_in(phrase.language))
    return stems(phrase.label) <= name and len(name) <= _MAX_MATCH_WORDS


def pair_names(topic: Topic, themes: list[Candidate]) -> Iterator[Candidate]:
    """Yield names such as "Football & Rugby", where two sibling themes together cover the topic.

    Themes that are opinions form no pairs.
    """
    index = topic.index
    named = {name.theme: name for name in themes if name.theme is not None}
    shares = {
        n: _share_among_siblings(topic, n) for n in named if index.ancestors[n] and not index.themes[n].stance
    }
    halves = [n for n in shares if shares[n] >= _MIN_MEMBER_SHARE and is_one_word(named[n].label)]
    for one, other in combinations(sorted(halves, key=lambda n: -shares[n]), 2):
        parent = index.ancestors[one][0]
        if other in index.siblings(one) and parent in named and shares[one] + shares[other] >= _MIN_PAIR_SHARE:
            true_of = np.maximum(topic.of_theme(one).true_of, topic.of_theme(other).true_of)
            if (either := Verdict(true_of, float(topic.nearness[parent]), None)).fit >= _MIN_PAIR_SHARE:
                label = f"{named[one].label} & {named[other].label}"
                yield replace(named[parent], label=label, fit=either.fit, worth=_WORTH_OF_A_PAIR, verdict=either)
