"""The names of every kind that each topic could have, with the check's verdict on them."""

from collections.abc import Collection
from dataclasses import replace

from crosstopic.naming.candidates import Candidate
from crosstopic.naming.checking import Check
from crosstopic.naming.exclusion import Exclusion
from crosstopic.naming.phrase_names import checked, phrase_names, without_narrowing
from crosstopic.naming.theme_names import pair_names, theme_names
from crosstopic.naming.topic_phrases import TopicPhrases

_LEAD_OVER_SIBLINGS = 2.0  # a theme sets a sub-topic apart if it has so many times the votes that it has in those


def propose(
    phrases: TopicPhrases, check: Check | None, exclusion: Exclusion, reader: str, above: Collection[str]
) -> list[list[Candidate]]:
    """For each topic: the true names, the best first, and then the others.

    `above` are the labels of the topics that these are sub-topics of.
    """
    found = [list(phrase_names(phrases, topic, reader)) for topic in range(len(phrases.groups))]
    if check:
        vectors = check.encoded(phrase.label for some in found for phrase in some if phrase.is_true)
        for number, topic in enumerate(check.topics):
            worded = [checked(c, topic, vectors[c.label]) if c.is_true else c for c in found[number]]
            themes = [theme for theme in theme_names(topic, worded, reader) if exclusion.allows(theme.label)]
            if above:  # among kinds of praise, their wording may be all that differs
                worded = [replace(phrase, restates_opinion=False) for phrase in worded]
                themes = [theme for theme in themes if _sets_apart(theme, number, check)]
            found[number] = [*worded, *themes, *pair_names(topic, themes)]
    return [
        sorted((c for c in some if c.label not in above), key=lambda c: (not c.is_true, -c.preference))
        for some in map(without_narrowing, found)
    ]


def _sets_apart(name: Candidate, number: int, check: Check) -> bool:
    votes = [float(topic.votes[name.theme]) for topic in check.topics]
    own = votes.pop(number)
    return own * len(votes) >= _LEAD_OVER_SIBLINGS * sum(votes)
