"""Choosing each topic's name among its candidates, so that no two topics share one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, count

from crosstopic.naming.candidates import Candidate, as_heading
from crosstopic.naming.key_points import MIN_MATCH
from crosstopic.naming.scoring import Evidence
from crosstopic.naming.topic_texts import TopicTexts
from crosstopic.settings.labels import OTHER_LABEL

_MAX_OPPOSED = 0.4  # no name is shown if a larger share of the texts say the opposite
MIN_FIT = 0.25  # a name with a lower fit misleads more often than it is accepted
MIN_SHARE_QUOTED = 0.1  # of a topic's rows; a key point that speaks for fewer must not stand for the topic
_BONUS = 0.1  # for a key point that speaks for every row; it settles near ties, and more gives worse names
_MAX_ALTERNATIVES = 4
_MAX_LISTED = 3  # keywords in a "Mixed" label
_MAX_QUERY_WORDS = 2  # a longer query has one meaning, which no name needs to repeat
_MIXED = "en:Mixed de:Gemischt es:Varios fr:Divers it:Vari pt:Diversos nl:Gemengd ru:Разное tr:Karışık ar:متنوع"
_MIXED += " hi:मिश्रित ja:混在 ko:혼합 zh:混合"

Preferences = dict[Candidate, float]  # the best first; 0 for a name that may only be offered as an alternative


def preferences(topic: TopicTexts, names: Sequence[Candidate], query: str, above: Collection[str]) -> Preferences:
    """Return the topic's names as they would be shown, each with its fit times its `worth`.

    The user's own themes come first. `above` are the labels of the parent topics, if any.
    """
    found: Preferences = {}
    for name in names:
        if not (value := worth(name, topic)) or (above and not _sets_apart(name, above)):
            continue
        if not topic.meaning or name.theme not in topic.meaning.index.own:
            fit = name.fit or 0
            found[name if above else _as_meaning(name, query, topic)] = fit * value * (fit >= MIN_FIT)
        else:
            found[Candidate(name.label, name.kind)] = 2 + name.evidence["cosine"]
    return dict(sorted(found.items(), key=lambda item: (-item[1], -(item[0].fit or 0))))


def worth(name: Candidate, topic: TopicTexts) -> float:
    """Return what a name is worth to the reader if it fits, or 0 if it must not be shown.

    A point that most rows make says more than a subject.
    """
    bonus = 0
    if name.kind == "key point":  # it must speak for more than its own row, and for more than a few of many
        agree = (name.matches >= MIN_MATCH) | (topic.texts == name.source)
        if agree @ topic.copies < max(min(2, len(topic.members)), MIN_SHARE_QUOTED * len(topic.members)):
            return 0
        bonus = _BONUS * name.evidence["share spoken for"]
    return 0 if is_opposed(name.evidence) else name.readability * (1 + bonus)


def is_opposed(evidence: Evidence) -> bool:
    """Return whether many texts say the opposite of a name, by their sentiment or by a negation."""
    return bool(max(evidence.get("opposed", 0), evidence["contradicted"]) > _MAX_OPPOSED)


def _sets_apart(name: Candidate, above: Collection[str]) -> bool:
    """Return whether a sub-topic's name says more than its parent's. A theme's own words must be in the texts."""
    is_stated = name.kind != "theme" or name.evidence["root of share with rarest word"] > 0
    return is_stated and not any(name.label in label for label in above)


def _as_meaning(name: Candidate, query: str, topic: TopicTexts) -> Candidate:
    """Return "Query (Name)" for a theme or a phrase, if it lacks the query and most of the texts have it."""
    words, numbers = query.casefold().split(), topic.numbers
    mentions = max((topic.rows[numbers[stem]] for stem in topic.subject if stem in numbers), default=0)
    is_bare = name.kind != "key point" and not any(word in name.label.casefold() for word in words)
    if is_bare and 0 < len(words) <= _MAX_QUERY_WORDS and 2 * mentions > len(topic.members):
        label = f"{as_heading(query, topic.features.corpus.reader)} ({name.label})"
        return Candidate(label, name.kind, fit=name.fit)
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
        numbered = chain([label], (f"{label} ({number})" for number in count(2)))
        chosen[topic] = Candidate(next(new for new in numbered if new.casefold() not in used), "mixed")
        used.add(chosen[topic].label.casefold())
    return chosen


def mixed_in(language: str) -> str:
    return dict(pair.split(":") for pair in _MIXED.split()).get(language, "Mixed")


def runners_up(names: Preferences, taken: Iterable[str]) -> list[str]:
    """Return the best labels that no topic has: those that could be shown, or else the closest."""
    used = {label.casefold() for label in (OTHER_LABEL, *taken)}
    free = {name.label.casefold(): name for name in names if name.label.casefold() not in used}.values()
    return [name.label for name in list(filter(names.get, free)) or free][:_MAX_ALTERNATIVES]
