"""Assigning new texts to the topics of an earlier period."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from crosstopic.analysis.workbench import Workbench
from crosstopic.corpus.collecting import make_collection
from crosstopic.data.arrays import Ints, Mask
from crosstopic.data.clusters import OTHER
from crosstopic.data.documents import Collection, ResultSet
from crosstopic.editing.earlier_period import Known, leaves_of
from crosstopic.editing.sampling import thinned
from crosstopic.errors import CrosstopicError
from crosstopic.features.embeddings import own_vectors
from crosstopic.features.features import Features
from crosstopic.features.neighbours import even_sample, nearest_neighbours
from crosstopic.features.space import Space, unit
from crosstopic.pipeline import translate_as_needed
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings
from crosstopic.translation import Translator

NEAREST = 3  # a text's closeness to the old texts is its mean similarity to this many of them
_OUTLIER_QUANTILE = 0.03  # about this share of the old texts would count as far themselves
_THRESHOLD_SHRINKAGE = 5  # lowers the threshold if there are few old texts, whose quantile is unreliable


@dataclass(frozen=True, eq=False)
class Placement:
    """The topics of old and new texts. Unless noted, an array has one entry per text of either period."""

    bench: Workbench
    settings: Settings
    features: Features
    notices: list[str]
    space: Space  # centred on the old texts, so that new texts do not affect each other's topics
    text_of_row: Ints  # by new row; -1 if it has no text
    is_old: Mask
    far: Mask
    leaf: Ints  # the id of its topic, or of its sub-topic if the topic has any
    top: Ints  # the id of its topic

    def by_row(self, ids: Ints) -> Ints:
        """Return each new row's id, given each text's. A row without text gets Other."""
        return np.append(ids, OTHER)[self.text_of_row]


def place(
    known: Known, new: Collection, vectors: Any, translator: Translator | None, progress: Progress
) -> Placement:
    """Return a `Placement` that gives each new text its nearest old topic, or Other if it is far from all.

    A text that the old period had too stays where the user left it.
    """
    old, known = known.result, thinned(known, new)
    options = {name: value for name, value in old.settings.options.items() if name not in ("vectors", "enrich")}
    settings = replace(old.settings, options=options | _joined_vectors(old, vectors, len(new)))
    rows = ResultSet(
        [*known.documents, *new.documents], "", old.collection.query, old.collection.query_translations
    )
    bench, notices = translate_as_needed(
        Workbench(make_collection(rows, progress, settings)), settings, translator, progress
    )
    # An estimate would miss just what is new about a text.
    features = bench.features(replace(settings, options={**settings.options, "encode_all": True}), progress)
    of_old, of_new = np.split(features.corpus.position, [len(known.documents)])
    is_old = np.isin(np.arange(len(features.space)), of_old)

    leaves = [(top.id, leaf) for top in known.clusters for leaf in leaves_of(top)]
    number = np.full(len(is_old), OTHER)
    for n, (_, leaf) in enumerate(leaves):
        texts = of_old[leaf.members]
        number[texts[texts >= 0]] = n
    space, far = _centred_on_old_texts(features, is_old), _are_far(features, number >= 0, progress)
    if leaves:
        number = np.where(is_old | far, number, space.nearest(number)[0])
    tops, ids = np.array([*((top, leaf.id) for top, leaf in leaves), (OTHER, OTHER)]).T
    return Placement(bench, settings, features, notices, space, of_new, is_old, far, ids[number], tops[number])


def _are_far(features: Features, in_topics: Mask, progress: Progress) -> Mask:
    """Return for each text whether it is an outlier, compared only with the texts of the old topics."""
    space = features.space
    if meaning := features.meaning:
        vectors = meaning.vectors.astype(np.float32)
        usual = vectors[in_topics] if meaning.background is None else meaning.background
        space = Space(unit(vectors - usual.mean(axis=0, dtype=np.float32) * (len(usual) > 2)), space.words[:, :0])
    among = even_sample(np.flatnonzero(in_topics))
    if len(among) < 2:
        return np.ones(len(space), bool)
    closeness = nearest_neighbours(space, NEAREST, among, progress).similarity.mean(axis=1)
    least = np.quantile(closeness[among], _OUTLIER_QUANTILE) * len(among) / (len(among) + _THRESHOLD_SHRINKAGE)
    return np.asarray(closeness <= max(least, 0))


def _centred_on_old_texts(features: Features, is_old: Mask) -> Space:
    if not features.meaning:
        return features.space
    vectors = features.meaning.vectors.astype(np.float32)
    return Space(unit(vectors - vectors[is_old].mean(axis=0) * (is_old.sum() > 1)), features.space.words)


def _joined_vectors(result: Result, vectors: Any, rows: int) -> dict[str, Any]:
    """Return the option `vectors` for the old rows and then the new."""
    old = result.settings.options.get("vectors")
    if old is None and vectors is None:
        return {}
    if old is None:
        raise CrosstopicError("These topics were not made from your own vectors, so leave `vectors` out.")
    if vectors is None:
        raise CrosstopicError("These topics were made from your own vectors. Give the new texts' as `vectors`.")
    old, new = own_vectors(old, len(result.documents)), own_vectors(vectors, rows)
    if old.shape[1] != new.shape[1]:
        raise CrosstopicError(
            f"`vectors` has {new.shape[1]} columns, but the topics' vectors have {old.shape[1]}."
        )
    return {"vectors": np.vstack([old, new])}
