"""A topic's phrases in each of its languages, and the keywords among them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import Weighted
from crosstopic.features.vocabulary import Vocabulary
from crosstopic.languages import NOT_LATIN
from crosstopic.naming.exclusion import Exclusion
from crosstopic.naming.ranking import Groups, Phrase, Ranking, rank_phrases

KEYWORDS = 8
_MAX_FOREIGN_TEXTS = 200  # a sample of this size is enough to estimate a share
_MAX_PHRASES = 40  # phrases of a topic in one language
_MIN_READER_SHARE = 0.1  # the reader's language is shown first if it has this share of a topic's rows
_MANY_ROWS = 30  # a phrase must be in 3 rows from this topic size on, and otherwise in 2 (or in the only one)


@dataclass(frozen=True)
class TopicPhrases:
    ranking: Ranking
    groups: list[dict[str, int]]  # by topic: its group number in each language, in the order of display
    vocabulary: Vocabulary
    topic_of: Ints  # by passage

    def texts_beside(self, topic: int, language: str) -> list[str]:
        """Return a sample of the topic's texts in other languages. Only Latin-script languages are compared."""
        versions = self.vocabulary.corpus.versions
        others = {*self.groups[topic]} - {language, *NOT_LATIN}
        if not others or language in NOT_LATIN:
            return []
        passages = (n for n in np.flatnonzero(self.topic_of == topic) if versions.languages[n] in others)
        return [versions.passages[n].text for n in islice(passages, _MAX_FOREIGN_TEXTS)]

    def for_names(self, topic: int, language: str) -> Iterable[Phrase]:
        group = self.groups[topic].get(language)
        return [] if group is None else islice(self.ranking.best(group, self.ranking.as_name), _MAX_PHRASES)

    def for_keywords(self, topic: int, language: str) -> list[Phrase]:
        """Return the best keywords that do not repeat each other's words."""
        chosen: list[Phrase] = []
        covered: set[int] = set()
        for phrase in islice(
            self.ranking.best(self.groups[topic][language], self.ranking.as_keyword), _MAX_PHRASES
        ):
            overlaps = any(2 * len(phrase.stems & other.stems) > len(phrase.stems) for other in chosen)
            if not overlaps and not phrase.stems <= covered:
                chosen.append(phrase)
                covered |= phrase.stems
                if len(chosen) == KEYWORDS:
                    break
        return chosen

    def keywords(self, topic: int) -> dict[str, Weighted]:
        """Return the weighted keywords by language. A language without any is left out, unless none has any."""
        found = {
            language: [(self.ranking.spell(p), round(p.score, 4)) for p in self.for_keywords(topic, language)]
            for language in self.groups[topic]
        }
        return {language: words for language, words in found.items() if words} or found


def topic_phrases(assignments: Ints, vocabulary: Vocabulary, exclusion: Exclusion) -> TopicPhrases:
    corpus, versions = vocabulary.corpus, vocabulary.corpus.versions
    languages, language_of = np.unique(versions.languages, return_inverse=True)
    topic_of, copies, count = assignments[versions.text], corpus.copies, int(assignments.max()) + 1
    group_of = np.where(topic_of >= 0, topic_of * len(languages) + language_of, topic_of)
    rows = copies[versions.text]
    topic_rows = np.bincount(assignments.clip(0), copies * (assignments >= 0), count)
    group_rows = np.bincount(group_of.clip(0), rows * (group_of >= 0), count * len(languages))
    fewest = np.repeat(1 + (topic_rows > 1) + (topic_rows >= _MANY_ROWS), len(languages))
    ranking = rank_phrases(
        vocabulary.phrases,
        Groups(group_of, rows, np.repeat(np.arange(count), len(languages)), fewest),
        vocabulary.query_stems,
        exclusion.allows_stems,
    )
    groups = []
    for topic, sizes in enumerate(group_rows.reshape(count, -1)):
        leads = (languages == corpus.reader) & (sizes >= _MIN_READER_SHARE * topic_rows[topic])
        order = [n for n in np.lexsort((-sizes, ~leads)).tolist() if sizes[n]]
        groups.append({str(languages[n]): topic * len(languages) + n for n in order})
    return TopicPhrases(ranking, groups, vocabulary, topic_of)
