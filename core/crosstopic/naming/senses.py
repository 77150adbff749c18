"""Naming the results of a short query, whose topics are mostly its different senses."""

from dataclasses import replace

from crosstopic.naming.candidates import Candidate
from crosstopic.naming.phrase_names import as_heading, is_one_word

_MAX_QUERY_WORDS = 2  # a longer query has one meaning, which no name needs to repeat
_MIN_MERIT_ALONE = 1.0  # a theme with less merit probably covers several senses, so examples are added to it
_MAX_EXAMPLES = 2


def as_senses(names: list[Candidate], query: str, reader: str) -> list[Candidate]:
    """Return a topic's candidates, with the query or examples added to those that say little alone."""
    words = query.casefold().split()
    if not 0 < len(words) <= _MAX_QUERY_WORDS:
        return names
    examples, heading = _examples(names), as_heading(query, reader)

    def as_sense(name: Candidate) -> Candidate:
        if name.source == "theme" and name.merit < _MIN_MERIT_ALONE and examples:
            return replace(name, label=f"{name.label}: {examples}…", bare=name.label)
        has_query = any(word in name.label.casefold() for word in words)
        if is_one_word(name.label) and not name.is_proper_name and not has_query:
            return replace(name, label=f"{heading} ({name.label})", bare=name.label)
        return name

    return [name if name.is_own else as_sense(name) for name in names]


def _examples(names: list[Candidate]) -> str:
    """Return capitalised phrases with the query that occur in a few of the topic's texts.

    They are the examples in a label such as "Business: Delta Airlines, Delta Faucets…".
    """
    said = {stem for name in names if name.is_true and name.has_query for stem in name.stems}
    found = []
    for name in names:
        if name.has_query and name.label.istitle() and not name.stems & said:
            found.append(name.label)
            said |= name.stems
    return ", ".join(found[:_MAX_EXAMPLES])
