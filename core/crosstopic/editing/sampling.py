"""Sampling a large earlier period, so that its topics can be compared with new texts quickly."""

from dataclasses import replace

import numpy as np

from crosstopic.corpus.duplicates import find_duplicates
from crosstopic.data.clusters import Cluster
from crosstopic.data.documents import Collection
from crosstopic.editing.earlier_period import Known, leaves_of
from crosstopic.features.large_inputs import may_be_estimated, random_order
from crosstopic.methods import get_method

_SAMPLE_SIZE = 4000  # texts, in the order in which a large input's sample is drawn, so that many have been encoded
_MIN_TEXTS_PER_TOPIC = 25


def thinned(known: Known, new: Collection) -> Known:
    """Return the earlier period reduced to a sample if it is large, and otherwise unchanged.

    Estimated embeddings cannot show what is new, and encoding every old text would take minutes. A text that the
    new period has too is always kept, so that it stays in its topic.
    """
    settings = known.result.settings
    is_large = may_be_estimated(len(known.result.collection.distinct), settings)
    if not is_large or get_method(settings.method).needs != "meaning":
        return known
    documents = [*known.documents, *new.documents]
    distinct, position = find_duplicates(documents)
    of_old, of_new = np.split(np.array(position), [len(known.documents)])
    rank = np.argsort(random_order([documents[row].text for row in distinct]))

    def first(texts: np.ndarray, count: int) -> np.ndarray:
        texts = np.unique(texts[texts >= 0])
        return texts[np.argsort(rank[texts])[:count]]

    of_topics = [
        first(of_old[leaf.members], _MIN_TEXTS_PER_TOPIC) for top in known.clusters for leaf in leaves_of(top)
    ]
    is_kept = np.isin(of_old, np.concatenate([first(of_old, _SAMPLE_SIZE), of_new, *of_topics]))
    place = (np.cumsum(is_kept) - 1).tolist()

    def kept_of(topic: Cluster) -> Cluster:
        members = [place[row] for row in topic.members if is_kept[row]]
        return replace(topic, members=members, children=list(map(kept_of, topic.children)))

    kept = [known.documents[row] for row in np.flatnonzero(is_kept)]
    return replace(known, documents=kept, clusters=list(map(kept_of, known.clusters)))
