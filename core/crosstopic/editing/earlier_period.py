"""What one period passes to the next: its topics, a classifier that has learnt them, and their sizes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crosstopic.analysis.classifying import topics_of
from crosstopic.analysis.sampling import sample_of
from crosstopic.categories.examples import Examples, Recogniser, Texts
from crosstopic.data.arrays import Ints, Mask
from crosstopic.data.baseline import Baseline, EarlierAnswer, EarlierTopic
from crosstopic.data.classifier import Topic
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.data.documents import Document
from crosstopic.editing.later_texts import texts_alone
from crosstopic.methods import get_method
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.settings.categories import name_of
from crosstopic.settings.labels import OTHER_LABEL

_MAX_EXAMPLES = 20  # a topic with fewer new texts keeps up to this many earlier ones, so that it can be recognised
_MAX_ANSWERS = 1000  # the latest are passed on from period to period


@dataclass(frozen=True, eq=False)
class EarlierPeriod:
    """The matrices have a column for each of the `topics`, and then one for each of their sub-topics."""

    result: Result
    topics: list[Topic]  # also those that have no text now
    recogniser: Recogniser

    @cached_property
    def columns(self) -> dict[int, int]:
        return _columns(self.result, self.topics)

    @cached_property
    def has_topic(self) -> Mask:
        """Return the (documents, columns) mask of the earlier documents."""
        return _has_topic(self.result, self.columns)

    def same_documents(self, documents: list[Document]) -> Ints:
        """Return for each document the earlier one with the same text, or -1. An answered one is preferred."""
        return np.array([self._row_of_text.get(_key(document), -1) for document in documents], np.int64)

    @cached_property
    def _row_of_text(self) -> dict[str, int]:
        result = self.result
        if result.collection.is_matrix or "vectors" in result.settings.options:  # the text does not identify a row
            return {}
        answered = [answer.row for answer in sorted(result.answers, key=lambda answer: not answer.model)]
        rows = [*np.flatnonzero(np.array(result.collection.position) >= 0).tolist(), *answered]
        return {_key(result.documents[row]): row for row in rows}

    def baseline(self, new: Result) -> Baseline:
        """Return what `new` keeps of this period: to compare its topics' sizes with, and to pass on."""
        old, sizes = self.result, {topic.id: len(new.once_each(topic.members)) for topic in new.clusters}
        clusters, earlier, topics = {c.id: c for c in old.clusters}, _earlier_examples(old), []
        for topic in self.topics:
            cluster, examples = clusters.get(topic.id), []
            if sizes.get(topic.id, 0) < _MAX_EXAMPLES and _can_be_read_again(old):
                own = [_text(old, row) for row in cluster.members] if cluster else []
                examples = list(dict.fromkeys([*own, *earlier.get(topic.id, ())]))
                examples = examples[:: len(examples) // (_MAX_EXAMPLES + 1) + 1]
            if cluster or topic.id in earlier:
                rows = old.rows_of(cluster) if cluster else []
                topics.append(EarlierTopic(topic.id, topic.label, topic.named_by, rows, examples))
        other = EarlierTopic(OTHER, OTHER_LABEL, "", old.rows_of(old.other))
        return Baseline(old.size, [*topics, other], new.assignments, answers=self._answers())

    def _answers(self) -> list[EarlierAnswer]:
        old = self.result
        if not _can_be_read_again(old):
            return []
        own = (
            EarlierAnswer(_text(old, answer.row), list(answer.topics), list(answer.unasked))
            for answer in sorted(old.answers, key=lambda answer: not answer.model)
        )
        return list({answer.text: answer for answer in (*_earlier_answers(old), *own)}.values())[-_MAX_ANSWERS:]


def earlier_period(result: Result, progress: Progress) -> EarlierPeriod:
    """Return the result's topics with a classifier for later texts. The latest is cached, for `predict`."""

    def make() -> EarlierPeriod:
        topics = _all_topics(result)
        return EarlierPeriod(result, topics, Recogniser(_examples(result, topics, progress)))

    return result.prepared.latest("earlier period", (result,), make)


def _all_topics(result: Result) -> list[Topic]:
    """Return the result's topics, also the categories without texts."""
    topics = {topic.id: topic for topic in topics_of(result)}
    if not result.classifier:  # it was stored before categories had ids
        names, labels = list(map(name_of, result.settings.categories)), {t.label for t in topics.values()}
        missing = enumerate(
            (name for name in names if name not in labels), max([result.next_id, *(id + 1 for id in topics)])
        )
        topics |= {id: Topic(id, name, is_category=True) for id, name in missing}
    return list(topics.values())


def _examples(result: Result, topics: list[Topic], progress: Progress) -> Examples:
    sample, columns = sample_of(result, progress), _columns(result, topics)
    vectors = np.frombuffer(sample.packed_vectors, "<f2").reshape(len(sample.rows), -1).astype(np.float32)
    texts = Texts(sample.wordings, [result.languages[row] for row in sample.rows], vectors)
    position = np.array(result.collection.position)
    is_answer = np.isin(position[sample.rows], position[[answer.row for answer in result.answers]])

    answers = _earlier_answers(result)
    quiet = [EarlierAnswer(text, [id], []) for id, some in _earlier_examples(result).items() for text in some]
    earlier = [*answers, *(example for example in quiet if example.topics[0] in columns)]
    has_topic, is_unasked = np.zeros((2, len(earlier), len(columns)), bool)
    is_unasked[:, len(topics) :] = True  # the sub-topics
    for line, example in enumerate(earlier):
        has_topic[line, [columns[id] for id in example.topics if id in columns]] = True
        is_unasked[line, [columns[id] for id in example.unasked if id in columns]] = True
    if earlier:
        language = "" if vectors.shape[1] else max(set(texts.languages), key=texts.languages.count)
        documents = [Document(snippet=example.text, language=language) for example in earlier]
        texts += texts_alone(result, documents, None, None, progress)
    return Examples(
        texts,
        np.vstack([_has_topic(result, columns)[sample.rows], has_topic]),
        np.vstack([np.ones((len(sample.rows), len(columns)), bool), ~is_unasked]),
        np.concatenate([is_answer, np.arange(len(earlier)) < len(answers)]),
    )


def _earlier_examples(result: Result) -> dict[int, list[str]]:
    return {topic.id: topic.examples for topic in result.baseline.topics} if result.baseline else {}


def _earlier_answers(result: Result) -> list[EarlierAnswer]:
    return result.baseline.answers if result.baseline else []


def _columns(result: Result, topics: list[Topic]) -> dict[int, int]:
    ids = [*(topic.id for topic in topics), *(path[-1].id for path in result.walk() if len(path) > 1)]
    return {id: column for column, id in enumerate(ids)}


def _has_topic(result: Result, columns: dict[int, int]) -> Mask:
    has_topic = np.zeros((len(result.documents), len(columns)), bool)
    clusters: list[Cluster] = [path[-1] for path in result.walk() if path[-1].id != OTHER]
    for cluster in clusters:
        has_topic[cluster.members, columns[cluster.id]] = True
    return has_topic


def _can_be_read_again(result: Result) -> bool:
    """Return whether a text is enough to compare a row by. It is not if the user gave vectors or counts."""
    return "vectors" not in result.settings.options and not result.collection.is_matrix


def _text(result: Result, row: int) -> str:
    """Return the document's text. If the method compares words, it is in the reader's language if possible."""
    document = result.documents[row]
    compares_words = get_method(result.settings.method).needs != "meaning"
    return (document.translations.get(result.settings.language, document) if compares_words else document).text


def _key(document: Document) -> str:
    return " ".join(document.text.casefold().split())
