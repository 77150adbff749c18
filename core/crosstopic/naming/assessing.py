"""Proposing each topic's names, and scoring them by their evidence."""

from collections.abc import Iterable, Sequence
from itertools import islice

from crosstopic.naming.candidates import Candidate, phrase_candidates, theme_candidates
from crosstopic.naming.clauses import clause_candidates
from crosstopic.naming.evidence import compare, match_evidence, name_evidence
from crosstopic.naming.exclusion import Exclusion
from crosstopic.naming.scoring import probability
from crosstopic.naming.topic_texts import TopicTexts

_MAX_PHRASES = 3  # of a topic
_MAX_CLAUSES = 6  # a topic of n texts gets about log2(n) - 1, up to this many


def propose(topic: TopicTexts, exclusion: Exclusion, is_aspect: bool = False) -> list[Candidate]:
    """Return clauses and phrases in the topic's first language, and themes. An aspect gets no clauses."""

    def best(names: Iterable[Candidate], count: int | None) -> list[Candidate]:
        return list(islice((name for name in names if exclusion.allows(name.label)), count))

    language, clauses = next(iter(topic.phrases)), min(max(len(topic.texts).bit_length() - 2, 1), _MAX_CLAUSES)
    return [
        *best(clause_candidates(topic, language), 0 if is_aspect else clauses),
        *best(phrase_candidates(topic, language), _MAX_PHRASES),
        *best(theme_candidates(topic), None),
    ]


def assess(topic: TopicTexts, names: Sequence[Candidate]) -> None:
    """Give each name its matches, its evidence and its fit."""
    if not names:
        return
    comparison = compare(topic, names)
    matches = probability("match", match_evidence(topic, comparison))
    for name, chances, evidence in zip(names, matches, name_evidence(topic, names, comparison), strict=True):
        name.matches = chances
        name.evidence = evidence | {"share spoken for": chances @ topic.copies / len(topic.members)}
        name.fit = float(probability(name.kind, name.evidence))
