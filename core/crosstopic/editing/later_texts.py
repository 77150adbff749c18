"""Preparing later texts in the way that a result's own were, without preparing those again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.analysis.analysis import LazyFeatures
from crosstopic.analysis.sampling import texts_of
from crosstopic.analysis.workbench import Workbench
from crosstopic.categories.examples import Texts
from crosstopic.corpus.clutter.cuts import find_clutter
from crosstopic.corpus.clutter.removing import Cleaner, with_gaps, without_clutter
from crosstopic.corpus.collecting import make_collection
from crosstopic.corpus.masking import phrase_finder
from crosstopic.data.documents import Cut, Document, Passage, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.features.embeddings import own_vectors
from crosstopic.pipeline import translate_as_needed
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings
from crosstopic.translation import Translator

_MIN_BOILERPLATE_WORDS = 3  # a shorter passage, such as a site's name, may also be a part of what a text says


def later_period(
    result: Result, rows: ResultSet, vectors: Any, translator: Translator | None, progress: Progress
) -> Result:
    """Return a result of the rows that has no topics yet, but the settings of `result`, and features.

    Boilerplate that `result` had is removed from the rows, even if only one of them has it.
    """
    collection = make_collection(rows, progress, result.settings)
    found = _with_earlier_clutter(collection.clutter or {}, [d.whole.passage for d in rows], result)
    settings = replace(result.settings, split=result.settings.split or collection.is_split)
    bench = Workbench(replace(collection, clutter=found)).as_asked(settings, progress)
    settings = _with_vectors(settings, result, vectors, len(bench))
    bench, notices = translate_as_needed(bench, _without_views(settings), translator, progress)
    # An estimated embedding would miss just what is new about a text.
    exact = replace(settings, options={**_without_views(settings).options, "encode_all": True})
    encoded = bench.encoded(exact, progress) if settings.categories else None
    prepared = LazyFeatures(bench.features(exact, progress), encoded)
    return Result(bench.collection, _without_views(settings), [], notices=tuple(notices), prepared=prepared)


def texts_alone(
    result: Result, rows: Sequence[Document], vectors: Any, translator: Translator | None, progress: Progress
) -> Texts:
    """Return one text for each of the rows, which must have words. Each is cleaned by itself."""
    passages = [document.passage for document in rows]
    found = {passage: cuts for one in set(passages) for passage, cuts in find_clutter([one]).items()}
    cleaner = Cleaner(_with_earlier_clutter(found, passages, result), result.settings)
    cleaned = (without_clutter(passage, cleaner.cuts(passage)) for passage in passages)
    documents = [replace(d, title=p.title, snippet=p.snippet, url="") for d, p in zip(rows, cleaned, strict=True)]
    as_given = replace(result, settings=replace(result.settings, keep_clutter=True, split=False))
    later = later_period(as_given, ResultSet(documents), vectors, translator, progress)
    features = later.prepared.for_classifier(later)
    return texts_of(features, np.arange(len(features.corpus)), progress).take(features.corpus.position)


def _with_earlier_clutter(
    found: Mapping[Passage, list[Cut]], passages: Sequence[Passage], result: Result
) -> Mapping[Passage, list[Cut]]:
    if not (earlier := [name for name in result.clutter if len(name.split()) >= _MIN_BOILERPLATE_WORDS]):
        return found
    find, found = phrase_finder(earlier), dict(found)
    for passage in set(passages):
        cuts = found.get(passage, [])
        if more := [Cut(start, end, (name,)) for start, end, name in find(with_gaps(passage.text, cuts))]:
            found[passage] = [*cuts, *more]
    return found


def _without_views(settings: Settings) -> Settings:
    """Return the settings without `enrich`. Later texts are only compared, so they need no further languages."""
    return replace(settings, options={name: value for name, value in settings.options.items() if name != "enrich"})


def _with_vectors(settings: Settings, result: Result, vectors: Any, rows: int) -> Settings:
    old = settings.options.get("vectors")
    if old is None and vectors is None:
        return settings
    if old is None:
        raise CrosstopicError("These topics were not made from your own vectors, so leave `vectors` out.")
    if vectors is None:
        raise CrosstopicError("These topics were made from your own vectors. Give the new texts' as `vectors`.")
    width, new = own_vectors(old, len(result.documents)).shape[1], own_vectors(vectors, rows)
    if width != new.shape[1]:
        raise CrosstopicError(f"`vectors` has {new.shape[1]} columns, but the topics' vectors have {width}.")
    return replace(settings, options={**settings.options, "vectors": new})
