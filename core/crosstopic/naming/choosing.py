"""Choosing each topic's name among its candidates, so that no two topics share one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count

from crosstopic.naming.candidates import Candidate
from crosstopic.naming.mixtures import mixed_labels
from crosstopic.naming.theme_index import ThemeIndex
from crosstopic.settings.labels import OTHER_LABEL

_MAX_ALTERNATIVES = 4
_MIN_SUBTHEME_MERIT = 0.5  # for a specific praise or complaint to replace the general one

# The labels in lower case, and the stems of the phrases, that are already in use.
Taken = set[object]


@dataclass(frozen=True)
class Name:
    label: str
    source: str  # as in Cluster.named_by
    fit: float | None


def choose_names(
    candidates: Mapping[int, list[Candidate]], index: ThemeIndex | None, reader: str, taken: Iterable[str]
) -> dict[int, Name]:
    """Return each topic's name. A name that several want goes to the topic that would lose most without it."""
    used: Taken = {label.casefold() for label in (OTHER_LABEL, *taken)}
    choices = {topic: list(_choices(some, index)) for topic, some in candidates.items()}
    names = {}
    for topic in sorted(choices, key=lambda topic: -_lead(choices[topic])):
        free = (c for c in choices[topic] if c.label.casefold() not in used and c.stems not in used)
        if chosen := next(free, None):
            names[topic] = Name(chosen.label, chosen.source, chosen.fit)
            used |= {chosen.stems} if chosen.stems else set()
        elif choices[topic]:
            names[topic] = _disambiguated_name(candidates[topic], used)
        else:
            label = _first_free(mixed_labels(candidates[topic], index, reader), used)
            names[topic] = Name(label, "mixed", None)
        used.add(names[topic].label.casefold())
    return names


def runners_up(candidates: list[Candidate], taken: Iterable[str], name: str) -> list[str]:
    """Return the alternatives to a name: others that pass the check, or else the closest.

    A proper name that is part of a better name is left out.
    """
    used, found = {label.casefold() for label in (OTHER_LABEL, *taken)}, [name]
    for candidate in [c for c in candidates if c.is_true] or [c for c in candidates if c.fit > 0]:
        label = candidate.label.casefold()
        is_piece = candidate.is_proper_name and any(label in better.casefold() for better in found)
        if label not in used and not is_piece:
            used.add(label)
            found.append(candidate.label)
    return found[1 : _MAX_ALTERNATIVES + 1]


def _choices(candidates: list[Candidate], index: ThemeIndex | None) -> Iterator[Candidate]:
    """Yield the best true name, and then those that could replace it if another topic has taken it."""
    if not (true := [candidate for candidate in candidates if candidate.is_true]):
        return
    yield (best := true[0])
    yield from (other for other in true[1:] if _may_replace(other, best, index))


def _may_replace(other: Candidate, best: Candidate, index: ThemeIndex | None) -> bool:
    """Return whether `other` tells the topics apart. A broader theme or a synonym of praise does not."""
    if other.is_readable < best.is_readable or other.restates_opinion:
        return False
    if not index or other.theme is None or best.theme is None:
        return True
    if best.is_own:  # a built-in theme would only say the same in other words
        return other.is_own
    if index.themes[best.theme].stance:
        return other.theme in index.families[best.theme] and other.merit >= _MIN_SUBTHEME_MERIT
    return other.theme not in index.ancestors[best.theme]


def _lead(choices: list[Candidate]) -> float:
    """Return how much the first choice is preferred to the second."""
    first, second, *_ = [*(choice.preference for choice in choices), 0, 0]
    return first - second


def _disambiguated_name(candidates: list[Candidate], used: Taken) -> Name:
    """Return the best name, which another topic has too, made unique by an example phrase or a number."""
    best, *others = candidates
    examples = [
        c.label for c in others if c.source == "phrase" and c.label.casefold() not in best.label.casefold()
    ]
    label = _first_free([*(f"{best.label}: {example}" for example in examples), best.label], used)
    return Name(label, best.source, best.fit)


def _first_free(labels: list[str], used: Taken) -> str:
    numbered = (f"{labels[-1]} ({number})" for number in count(2))
    return next(label for label in chain(labels, numbered) if label.casefold() not in used)
