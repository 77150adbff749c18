"""Choosing each topic's name among its candidates, so that no two topics share one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import chain, count

from crosstopic.data.clusters import MIN_TRUSTED_FIT
from crosstopic.naming.assessing import Assessment
from crosstopic.naming.candidates import Candidate, as_heading
from crosstopic.naming.key_points import MIN_MATCH
from crosstopic.naming.topic_texts import TopicTexts
from crosstopic.settings.labels import OTHER_LABEL

MAX_OPPOSED = 0.4  # no name is shown if a larger share of the texts say the opposite
MIN_FIT = 0.25  # a name with a lower fit misleads more often than it is accepted
MIN_SHARE_QUOTED = 0.1  # of a topic's rows; a key point that speaks for fewer must not stand for the topic
_MIN_SUBTOPIC_CONTRAST = 0.2  # a theme with less is as true of the rest of the parent topic
_MIN_OWN_THEME_COSINE = 0.7  # with the texts, as a share of the best name's
_LOW_COSINE = 0.35  # if the best name has less, no name is near the texts
_BONUS = 0.5  # for a name that says more than a subject does
_MAX_ALTERNATIVES = 4
_MAX_LISTED = 3  # keywords in a "Mixed" label
_MAX_QUERY_WORDS = 2  # a longer query has one meaning, which no name needs to repeat
_MIXED = "en:Mixed de:Gemischt es:Varios fr:Divers it:Vari pt:Diversos nl:Gemengd ru:Разное tr:Karışık ar:متنوع"
_MIXED += " hi:मिश्रित ja:混在 ko:혼합 zh:混合"

Preferences = dict[Candidate, float]  # the best first; 0 for a name that may only be offered as an alternative


def preferences(assessment: Assessment, query: str, above: Collection[str]) -> Preferences:
    """Return the topic's names as they would be shown, each with its fit times its `worth`.

    The user's own themes come first wherever they are true. `above` are the labels of the parent topics, if any.
    """
    topic, evidence, found = assessment.topic, assessment.evidence, dict[Candidate, float]()
    for number, name in enumerate(assessment.names):
        if not (value := worth(assessment, number)) or (above and not _sets_apart(assessment, number, above)):
            continue
        if not topic.meaning or name.theme not in topic.meaning.index.own:
            fit, least = name.fit or 0, MIN_TRUSTED_FIT if above and name.kind == "theme" else MIN_FIT
            found[name if above else _as_meaning(name, query, topic)] = fit * value * (fit >= least)
        elif evidence["cosine"][number] >= _MIN_OWN_THEME_COSINE * evidence["cosine"].max(initial=_LOW_COSINE):
            found[replace(name, fit=None)] = 2 + evidence["cosine"][number]
    return dict(sorted(found.items(), key=lambda item: (-item[1], -(item[0].fit or 0))))


def worth(assessment: Assessment, number: int) -> float:
    """Return what a name is worth to the reader if it fits, or 0 if it must not be shown.

    The point that most rows make says more than a subject, and so does a proper name with the query in it.
    """
    topic, name, evidence = assessment.topic, assessment.names[number], assessment.evidence
    if max(evidence["opposed"][number], _share_contradicting(name, topic)) > MAX_OPPOSED:
        return 0
    bonus = 0
    if name.kind == "key point":  # it must speak for more than its own row, and for more than a few of many
        agree = (assessment.matches[number] >= MIN_MATCH) | (topic.texts == name.source)
        if agree @ topic.copies < max(min(2, len(topic.members)), MIN_SHARE_QUOTED * len(topic.members)):
            return 0
        bonus = evidence["share spoken for"][number] * (name.readability == 1)
    elif name.kind == "phrase":
        bonus = evidence["has the subject"][number] * (evidence["capitals"][number] == 1)
    return name.readability * (1 + _BONUS * bonus)


def _share_contradicting(name: Candidate, topic: TopicTexts) -> float:
    """Return the share of the rows that negate a word that the name affirms, or affirm one that it negates.

    The sentiment of so short a text as a name is often too faint to show that.
    """
    contested = name.stems & topic.negated_stems
    if not contested:
        return 0
    [overlap], [negated] = topic.overlap([contested])
    return float(((overlap > 0) & ((negated > 0) != name.wording.is_negated)) @ topic.copies / topic.copies.sum())


def _sets_apart(assessment: Assessment, number: int, above: Collection[str]) -> bool:
    """Return whether a sub-topic's name says more than its parent's. A theme's own words must be in the texts."""
    name, evidence = assessment.names[number], assessment.evidence
    is_stated = evidence["root of share with rarest word"][number] > 0
    is_specific = name.kind != "theme" or (is_stated and evidence["contrast"][number] >= _MIN_SUBTOPIC_CONTRAST)
    return bool(is_specific) and not any(name.label in label for label in above)


def _as_meaning(name: Candidate, query: str, topic: TopicTexts) -> Candidate:
    """Return "Query (Name)" for a theme or a phrase, if it lacks the query and most of the texts have it."""
    words, numbers = query.casefold().split(), topic.stems.numbers
    mentions = max((topic.rows[numbers[stem]] for stem in topic.stems.subject & numbers.keys()), default=0)
    is_bare = name.kind != "key point" and not any(word in name.label.casefold() for word in words)
    if is_bare and 0 < len(words) <= _MAX_QUERY_WORDS and 2 * mentions > len(topic.members):
        return replace(name, label=f"{as_heading(query, topic.features.corpus.reader)} ({name.label})")
    return name


def choose_names(
    wanted: Mapping[int, Preferences], keywords: list[list[str]], mixed: str, taken: Iterable[str]
) -> dict[int, Candidate]:
    """Return each topic's name. One that several want goes to the topic that it fits best.

    A topic with no name left is called `mixed`, with some of its keywords.
    """
    used, chosen = {label.casefold() for label in (OTHER_LABEL, *taken)}, dict[int, Candidate]()
    wishes = [(-value, topic, name) for topic, some in wanted.items() for name, value in some.items() if value]
    for _, topic, name in sorted(wishes, key=lambda wish: wish[0]):
        if topic not in chosen and name.label.casefold() not in used:
            chosen[topic] = name
            used.add(name.label.casefold())
    for topic in sorted(wanted.keys() - chosen.keys()):
        label = ": ".join(filter(None, [mixed, ", ".join(keywords[topic][:_MAX_LISTED])])) or mixed_in("en")
        numbered = (f"{label} ({number})" for number in count(2))
        chosen[topic] = Candidate(
            next(new for new in chain([label], numbered) if new.casefold() not in used), "mixed"
        )
        used.add(chosen[topic].label.casefold())
    return chosen


def mixed_in(language: str) -> str:
    return dict(pair.split(":") for pair in _MIXED.split()).get(language, "Mixed")


def runners_up(names: Preferences, taken: Iterable[str]) -> list[str]:
    """Return the best labels that no topic has: those that could be shown, or else the closest."""
    used = {label.casefold() for label in (OTHER_LABEL, *taken)}
    free = {name.label.casefold(): name for name in names if name.label.casefold() not in used}.values()
    return [name.label for name in list(filter(names.get, free)) or free][:_MAX_ALTERNATIVES]
