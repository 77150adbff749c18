"""What one period hands to the next: its topics' sizes, and texts by which to know a topic that has gone quiet."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from crosstopic.data.baseline import Baseline, EarlierTopic
from crosstopic.data.clusters import OTHER, OTHER_LABEL, Cluster
from crosstopic.data.documents import Document
from crosstopic.result import Result

_ENOUGH = 20  # texts, to know a topic by


@dataclass(frozen=True)
class Known:
    """A result's rows and topics, and after them the examples that it keeps of earlier periods."""

    result: Result
    documents: list[Document]
    clusters: list[Cluster]

    def baseline(self, new: Result) -> Baseline:
        old, sizes = self.result, {topic.id: len(new.once_each(topic.members)) for topic in new.clusters}
        rows = {topic.id: old.rows_of(topic) for topic in old.clusters}
        topics = [
            EarlierTopic(c.id, c.label, c.named_by, rows.get(c.id, []), self._examples(c, sizes.get(c.id, 0)))
            for c in self.clusters
        ]
        other = EarlierTopic(OTHER, OTHER_LABEL, "", old.rows_of(old.other))
        return Baseline(old.size, [*topics, other], new.assignments)

    def _examples(self, topic: Cluster, size: int) -> list[str]:
        """In the reader's language if possible, for the methods on terms. Own vectors cannot be made again."""
        settings = self.result.settings
        if size >= _ENOUGH or "vectors" in settings.options or self.result.collection.is_matrix:
            return []
        documents = map(self.documents.__getitem__, topic.members)
        texts = list(dict.fromkeys(d.translations.get(settings.language, d).text for d in documents))
        return texts[:: -(-len(texts) // _ENOUGH)]


def known_from(result: Result) -> Known:
    pairs = zip(result.documents, result.languages, strict=True)
    documents = [replace(document, language=code) for document, code in pairs]
    clusters = {topic.id: topic for topic in result.clusters}
    filled = set(result.baseline.placed if result.baseline else ())
    for earlier in result.baseline.topics if result.baseline else ():
        if earlier.examples and (earlier.id in clusters or earlier.id not in filled):  # else an edit has ended it
            topic = clusters.get(earlier.id) or Cluster(
                earlier.id, earlier.label, [], [], named_by=earlier.named_by
            )
            clusters[earlier.id] = _with(topic, range(len(documents), len(documents) + len(earlier.examples)))
            documents += [Document(snippet=text) for text in earlier.examples]
    return Known(result, documents, list(clusters.values()))


def leaves_of(cluster: Cluster) -> Iterator[Cluster]:
    if not cluster.children:
        yield cluster
    for child in cluster.children:
        yield from leaves_of(child)


def _with(topic: Cluster, rows: range) -> Cluster:
    """Of its sub-topics, the largest gets the rows."""
    children = [_with(child, rows) for child in topic.children[:1]] + topic.children[1:]
    return replace(topic, members=[*topic.members, *rows], children=children)
