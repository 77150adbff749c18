"""Assigning a new period's texts to the topics of an existing result, or to new topics where none fits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.answers.by_period import with_earlier_rows
from crosstopic.categories.naming import categorise
from crosstopic.columns.repeats import repeat_notices
from crosstopic.corpus.notices import clutter_notices
from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.data.documents import Collection, column_names
from crosstopic.editing.earlier_period import Known, known_from
from crosstopic.editing.novelty import new_topics
from crosstopic.editing.placing import Placement, place
from crosstopic.editing.tree import Draft
from crosstopic.errors import CrosstopicError
from crosstopic.features.confidence import confidence
from crosstopic.pipeline import collect
from crosstopic.progress import Progress, checked_progress, silent
from crosstopic.reading import as_documents
from crosstopic.result import Result
from crosstopic.settings.categories import name_of
from crosstopic.settings.reading import Reading
from crosstopic.translation import Translator, take_translator


def assign(
    result: Result,
    documents: Any,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    *,
    vectors: Any = None,
    **choices: Any,
) -> Result:
    """Return a result for the new documents, with the old result's ids, labels and sub-topics, and new keywords.

    Texts that fit no old topic form new topics with new ids, or else go to Other. Topics that get no new text are
    left out but remembered, so the returned result can be the `result` of the next period.

    A result that was made from your own vectors needs the new texts' `vectors` too. The other keywords are those
    of `read`. By default a frame is read, and split, as the old one was.
    """
    progress = checked_progress(progress)
    service, choices = take_translator(translator, choices)
    known, new = known_from(_checked(result)), _collected(result, documents, choices, progress)
    placed = place(known, new, vectors, service, progress)
    highest = max(result.highest_id, OTHER, *(path[-1].id for path in result.walk()))
    further, categories = _new_topics_and_categories(known, placed, progress)
    leaf, top = (np.where(further >= 0, highest + 1 + further, ids) for ids in (placed.leaf, placed.top))
    fresh = [
        Cluster(highest + 1 + number, categories.get(number, ""), [], [], named_by="user")
        for number in range(further.max() + 1)
    ]
    options = {**placed.settings.options, **({} if vectors is None else {"vectors": vectors})}
    clutter, first_row = placed.features.corpus.clutter, len(placed.bench) - len(new)
    left_out = clutter.left_out(first_row)
    bare = Result(
        _with_translations(new, placed),
        replace(placed.settings, options=options, split=new.is_split),
        _with_new_members([*known.clusters, *fresh], placed.by_row(leaf)),
        notices=(*new.notices, *repeat_notices(new), *placed.notices, *clutter_notices(new, left_out)),
        clutter=left_out,
        recurring=clutter.recurring(first_row),
        highest_id=highest + len(fresh),
        questions=result.questions.without(set(result.column_names).difference(column_names(new.documents))),
    )
    progress("Naming the clusters", 0, 1)
    described = _described(bare, known)
    confidences = confidence(
        placed.space, _renumbered(top), np.where(placed.is_old | (further >= 0), _renumbered(top), OTHER)
    )
    assigned = replace(
        described,
        known_confidence=np.append(confidences, 0)[placed.text_of_row].tolist(),
        baseline=known.baseline(described),
    )
    return with_earlier_rows(assigned, result)


def old_topics_of(result: Result, documents: Any, translator: Any = None, vectors: Any = None) -> Ints:
    """Return each new row's topic id in the result, or -1. No new topics are formed."""
    new = _collected(result, documents, {}, silent)
    placed = place(known_from(result), new, vectors, take_translator(translator, {})[0], silent)
    return placed.by_row(placed.top)


def _checked(result: Result) -> Result:
    if not isinstance(result, Result):
        raise CrosstopicError("New texts are assigned to a result. Give that first, and then the texts.")
    return result


def _collected(result: Result, documents: Any, choices: Mapping[str, Any], progress: Progress) -> Collection:
    bench = collect(as_documents(documents, Reading.of(choices), like=result.collection.reading), progress)
    split = result.settings.split or bench.collection.is_split
    return bench.as_asked(replace(result.settings, split=split), progress).collection


def _new_topics_and_categories(known: Known, placed: Placement, progress: Progress) -> tuple[Ints, dict[int, str]]:
    """Return each text's new topic number (or -1), and the names of the new topics that are categories.

    A category of the user's becomes a new topic when it gets its first texts.
    """
    settings = placed.settings
    further = new_topics(placed, progress)
    names, labels = list(map(name_of, settings.categories)), {topic.label for topic in known.clusters}
    if not (waiting := [number for number, name in enumerate(names) if name not in labels]):
        return further, {}
    found = _renumbered(np.where(further >= 0, placed.top.max() + 1 + further, placed.top))
    category = categorise(placed.bench.encoded(settings, progress), settings.categories, found, progress)
    is_free = ~placed.is_old & ((further >= 0) | placed.far)
    first = further.max() + 1
    joined = np.where(is_free & np.isin(category, waiting), first + category, further)
    numbers = np.unique(joined[joined >= 0]).tolist()
    return _renumbered(joined), {n: names[old - first] for n, old in enumerate(numbers) if old >= first}


def _renumbered(ids: Ints) -> Ints:
    return np.where(ids < 0, OTHER, np.searchsorted(np.unique(ids[ids >= 0]), ids))


def _with_translations(new: Collection, placed: Placement) -> Collection:
    both = placed.bench.collection
    first = len(both) - len(new)
    untranslated = frozenset(row - first for row in both.untranslated if row >= first)
    return replace(
        new, documents=both.documents[first:], languages=both.languages[first:], untranslated=untranslated
    )


def _with_new_members(clusters: list[Cluster], leaf_of_row: Ints) -> list[Cluster]:
    filled = []
    for cluster in clusters:
        children = _with_new_members(cluster.children, leaf_of_row)
        rows = [row for child in children for row in child.members]
        if rows := rows or np.flatnonzero(leaf_of_row == cluster.id).tolist():
            filled.append(replace(cluster, members=rows, children=children))
    return filled


def _described(bare: Result, known: Known) -> Result:
    """Return the result with this period's keywords and with names for the new topics.

    The fit of each old name is checked again.
    """
    draft = Draft(bare)
    draft.names = {id: replace(old, members=[]) if old and old.label else None for id, old in draft.names.items()}
    described = draft.finish(reserved=[topic.label for topic in known.clusters])
    earlier = {path[-1].id: path[-1].keywords for path in known.result.walk()}
    return replace(described, clusters=[_with_keywords(topic, earlier, bare) for topic in described.clusters])


def _with_keywords(topic: Cluster, earlier: Mapping[int, list[str]], result: Result) -> Cluster:
    """Return the topic with keywords.

    If its few texts gave none, it gets the earlier keywords that they contain.
    """
    if topic.keywords:
        return topic
    said = " ".join(result.documents[row].text for row in topic.members).casefold()
    return replace(topic, keywords=[word for word in earlier.get(topic.id, ()) if word.casefold() in said])
