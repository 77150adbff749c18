"""Collecting each topic's candidate names (phrases, themes and pairs of themes), with their scores."""

from collections.abc import Collection
from dataclasses import replace

from crosstopic.naming.candidates import Candidate
from crosstopic.naming.checking import Check
from crosstopic.naming.exclusion import Exclusion
from crosstopic.naming.phrase_names import checked, phrase_names, without_narrowing
from crosstopic.naming.theme_names import pair_names, theme_names
from crosstopic.naming.topic_phrases import TopicPhrases

# a theme can name a sub-topic only with this many times its mean votes in the other sub-topics
_MIN_VOTE_RATIO = 2.0


def propose(
    phrases: TopicPhrases, check: Check | None, exclusion: Exclusion, reader: str, above: Collection[str]
) -> list[list[Candidate]]:
    """Return each topic's candidates: first those that fit, then the others, each group with the best first.

    `above` are the labels of the parent topics, if these are sub-topics.
    """
    found = [list(phrase_names(phrases, topic, reader)) for topic in range(len(phrases.groups))]
    if check:
        vectors = check.encoded(phrase.label for some in found for phrase in some if phrase.is_true)
        for number, topic in enumerate(check.topics):
            worded = [checked(c, topic, vectors[c.label]) if c.is_true else c for c in found[number]]
            themes = [theme for theme in theme_names(topic, worded, reader) if exclusion.allows(theme.label)]
            if above:  # sub-topics of praise may differ only in their wording
                worded = [replace(phrase, restates_opinion=False) for phrase in worded]
                themes = [theme for theme in themes if _is_distinctive(theme, number, check)]
            found[number] = [*worded, *themes, *pair_names(topic, themes)]
    return [
        sorted((c for c in some if c.label not in above), key=lambda c: (not c.is_true, -c.preference))
        for some in map(without_narrowing, found)
    ]


def _is_distinctive(name: Candidate, number: int, check: Check) -> bool:
    votes = [float(topic.votes[name.theme]) for topic in check.topics]
    own = votes.pop(number)
    return own * len(votes) >= _MIN_VOTE_RATIO * sum(votes)
