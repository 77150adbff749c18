"""What one period passes to the next: its topics' rows, and example texts of topics that now have few or none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from crosstopic.data.baseline import Baseline, EarlierTopic
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.data.documents import Document
from crosstopic.result import Result
from crosstopic.settings.labels import OTHER_LABEL

_MAX_EXAMPLES = 20  # a topic with fewer new texts keeps up to this many earlier ones, so that it can be recognised


@dataclass(frozen=True)
class Known:
    """A result's documents and topics, extended with the example texts that it keeps from earlier periods."""

    result: Result
    documents: list[Document]
    clusters: list[Cluster]

    def baseline(self, new: Result) -> Baseline:
        """Return what `new` keeps of this period, to compare its topics' sizes with."""
        old, sizes = self.result, {topic.id: len(new.once_each(topic.members)) for topic in new.clusters}
        rows = {topic.id: old.rows_of(topic) for topic in old.clusters}
        topics = [
            EarlierTopic(c.id, c.label, c.named_by, rows.get(c.id, []), self._examples(c, sizes.get(c.id, 0)))
            for c in self.clusters
        ]
        other = EarlierTopic(OTHER, OTHER_LABEL, "", old.rows_of(old.other))
        return Baseline(old.size, [*topics, other], new.assignments)

    def _examples(self, topic: Cluster, size: int) -> list[str]:
        """Return earlier texts to keep for a topic that has only `size` new ones.

        They are in the reader's language if possible, for the methods that compare words. None are kept if the
        user gave the vectors, since those cannot be computed again from a text.
        """
        settings = self.result.settings
        if size >= _MAX_EXAMPLES or "vectors" in settings.options or self.result.collection.is_matrix:
            return []
        documents = map(self.documents.__getitem__, topic.members)
        texts = list(dict.fromkeys(d.translations.get(settings.language, d).text for d in documents))
        return texts[:: -(-len(texts) // _MAX_EXAMPLES)]


def known_from(result: Result) -> Known:
    """Return the result's documents and topics, with the examples from earlier periods added as further rows."""
    pairs = zip(result.documents, result.languages, strict=True)
    documents = [replace(document, language=code) for document, code in pairs]
    clusters = {topic.id: topic for topic in result.clusters}
    filled = set(result.baseline.placed if result.baseline else ())
    for earlier in result.baseline.topics if result.baseline else ():
        # otherwise an edit removed it
        if earlier.examples and (earlier.id in clusters or earlier.id not in filled):
            topic = clusters.get(earlier.id) or Cluster(
                earlier.id, earlier.label, [], [], named_by=earlier.named_by
            )
            clusters[earlier.id] = _with_rows(topic, range(len(documents), len(documents) + len(earlier.examples)))
            documents += [Document(snippet=text) for text in earlier.examples]
    return Known(result, documents, list(clusters.values()))


def leaves_of(cluster: Cluster) -> Iterator[Cluster]:
    if not cluster.children:
        yield cluster
    for child in cluster.children:
        yield from leaves_of(child)


def _with_rows(topic: Cluster, rows: range) -> Cluster:
    """Return the topic with the rows added to it and to its largest sub-topic."""
    children = [_with_rows(child, rows) for child in topic.children[:1]] + topic.children[1:]
    return replace(topic, members=[*topic.members, *rows], children=children)
