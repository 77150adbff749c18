"""Correcting a result. Each function returns a new Result and leaves the old one unchanged, which allows undo."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from crosstopic.analysis.classifying import topics_of
from crosstopic.data.classifier import Answer, Topic
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.editing.reclassifying import described, draft_of, followed, relabelled
from crosstopic.editing.tree import Draft, path_to
from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.methods.communities.method import divide
from crosstopic.naming.exclusion import exclusion_of
from crosstopic.reading.table import cell_text
from crosstopic.result import Result
from crosstopic.settings.labels import LONGEST_LABEL


def rename(
    result: Result, id: int, label: str, named_by: str = "user", summary: str = "", fit: float | None = None
) -> Result:
    """Return the result with a new label for one cluster.

    The old label becomes an alternative, unless the user gave it or it is a "Mixed" label. `fit` is the new
    label's fit, if that has been checked.
    """
    path_to(result, id)
    label = " ".join(str(label).split())
    if not 0 < len(label) <= LONGEST_LABEL:
        raise CrosstopicError(f"A label needs 1 to {LONGEST_LABEL} characters.")
    others: list[Cluster | Topic] = [result.other, *topics_of(result), *(path[-1] for path in result.walk())]
    if any(other.id != id and other.label.casefold() == label.casefold() for other in others):
        raise CrosstopicError(f"Another cluster is called {label!r}. Choose another name, or merge the two.")

    def renamed(cluster: Cluster) -> Cluster:
        names = cluster.alternatives
        if cluster.id == id:
            names = [cluster.label, *names] if cluster.named_by not in ("user", "mixed") else names
            known = cluster.fit if label == cluster.label else fit
            cluster = replace(
                cluster, label=label, named_by=named_by, summary=summary or cluster.summary, fit=known
            )
        names = [name for name in names if name.casefold() != label.casefold()]
        return replace(cluster, alternatives=names, children=list(map(renamed, cluster.children)))

    return relabelled(result, replace(result, clusters=list(map(renamed, result.clusters))))


def merge(result: Result, ids: Sequence[int]) -> Result:
    """Return the result with clusters of one level merged.

    The first one's id stays, and so does a name that the user gave.
    """
    paths = [path_to(result, id) for id in dict.fromkeys(ids if isinstance(ids, Iterable) else [ids])]
    if len(paths) < 2 or len({tuple(cluster.id for cluster in path[:-1]) for path in paths}) > 1:
        raise CrosstopicError("Choose two or more clusters of one level to merge.")
    draft, clusters = draft_of(result), [path[-1] for path in paths]
    kept = clusters[0]
    named = [cluster for cluster in clusters if cluster.named_by == "user"]
    has_subtopics = any(cluster.children for cluster in clusters)
    for cluster in clusters:
        # Existing sub-topics are kept. Beside them, a cluster without sub-topics becomes a sub-topic itself.
        owner = draft.add(kept.id) if has_subtopics and not cluster.children else kept.id
        draft.hand_over(cluster.id, owner)
        if owner != kept.id and cluster in named[1:]:
            draft.names[owner] = cluster
    draft.names[kept.id] = replace(named[0], summary="") if named else None
    merged = replace(draft.finish(), shaped=result.shaped | {kept.id})
    return followed(result, merged, {path[0].id: [kept.id] for path in paths if len(path) == 1})


def split(result: Result, id: int, k: int | None = None) -> Result:
    """Return the result with a cluster replaced by its parts.

    The parts are its sub-topics, if it has any and `k` is not given. A name that the user gave goes to the largest
    part, unless the user has named that too.
    """
    draft = draft_of(result)
    *above, cluster = path_to(draft.result, id)
    if k is None and cluster.children:
        draft.hand_over(id, draft.parents[id])
    else:
        _divide(draft, cluster, k, draft.parents[id])
    parted = draft.finish(reserved=[cluster.label] if cluster.named_by == "user" else [])
    rows, level = set(cluster.members), len(above) + 1
    parts = [path[-1] for path in parted.walk() if len(path) == level and path[-1].members[0] in rows]
    if not parts:
        raise CrosstopicError(f"{cluster.label!r} is no text's first topic, so it cannot be divided.")
    if cluster.named_by == "user" and parts[0].named_by != "user" and all(part.id != id for part in parts):
        named = rename(replace(parted, classifier=None), parts[0].id, cluster.label)
        parted = replace(parted, clusters=named.clusters)
    ids = [part.id for part in parts]
    return followed(result, replace(parted, shaped=result.shaped.union(ids)), {} if above else {id: ids})


def open_subtopics(result: Result, id: int, k: int | None = None) -> Result:
    """Return the result with a cluster, or a sub-topic, divided into sub-topics of its own."""
    draft = draft_of(result)
    _divide(draft, path_to(draft.result, id)[-1], k, id)
    return followed(result, draft.finish())


def move(result: Result, rows: Iterable[int], to: int) -> Result:
    """Return the result with these rows and their duplicates moved to a cluster, or to Other (-1).

    A move is also an answer. In a result with categories, or one that has been taught, similar rows may follow.
    """
    draft = draft_of(result)
    target, rows = draft.result.find(to), _rows_with_text(draft, rows, to != OTHER)
    texts = np.setdiff1d(draft.features.corpus.position[rows], draft.texts_of(target))
    leaves = [path[-1].id for path in draft.result.walk() if target in path[:-1] and not path[-1].children]
    if leaves and target.members and np.isin(draft.leaf[draft.texts_of(target)], leaves).all():
        numbered = np.select([draft.leaf == leaf for leaf in leaves], list(range(len(leaves))), -1)
        draft.leaf[texts] = np.array(leaves)[draft.features.space.nearest(numbered)[0][texts]]
    else:
        draft.leaf[texts] = to
    top = () if to == OTHER else (path_to(result, to)[0].id,)
    answers = [Answer(row, top) for row in rows if to == OTHER or top != (result.assignments[row],) or to in top]
    # Answers are about the top level, so a move among a topic's sub-topics is kept with the whole topic.
    shaped = result.shaped.union(top if len(answers) < len(rows) else ())
    return followed(result, replace(draft.finish(), shaped=shaped), moved=answers)


def gather(result: Result, rows: Iterable[int]) -> Result:
    """Return the result with a new topic that holds these rows and their duplicates."""
    draft = draft_of(result)
    if not (rows := _rows_with_text(draft, rows, True)):
        raise CrosstopicError("Choose the texts of the new topic.")
    draft.leaf[draft.features.corpus.position[rows]] = id = draft.add(None)
    gathered = replace(draft.finish(), shaped=result.shaped | {id})
    return followed(result, gathered, moved=[Answer(row, (id,)) for row in rows])


def allow_word(result: Result, word: str) -> Result:
    """Return the result with `exclude_word` undone. The word can be a keyword again; labels stay as they are."""
    words = tuple(other for other in result.settings.excluded_words if other != word)
    return described(replace(result, settings=replace(result.settings, excluded_words=words)))


def exclude_word(result: Result, word: str) -> Result:
    """Return the result with a word, in all its forms, removed from keywords and from automatic labels."""
    word = cell_text(word)
    settings = replace(result.settings, excluded_words=(*result.settings.excluded_words, word))
    draft = draft_of(replace(result, settings=settings))
    if not draft.features.vocabulary.stems([word]):
        raise CrosstopicError(f"{word!r} is not a word that could name a cluster.")
    exclusion = exclusion_of(settings, draft.features.vocabulary)
    for id, cluster in draft.names.items():
        if cluster and cluster.named_by != "user" and not exclusion.allows(cluster.label):
            draft.names[id] = None
    return followed(result, draft.finish())


def _rows_with_text(draft: Draft, rows: Iterable[int], need_text: bool) -> list[int]:
    position = draft.features.corpus.position
    rows = [
        whole_number("A row", row, 0, len(position) - 1)
        for row in (rows if isinstance(rows, Iterable) else [rows])
    ]
    if need_text and -1 in position[rows]:
        raise CrosstopicError("A row without text cannot leave Other.")
    return [row for row in rows if position[row] >= 0]


def _divide(draft: Draft, cluster: Cluster, k: int | None, parent: int | None) -> None:
    texts = draft.texts_of(cluster)
    if len(texts) < 2:
        raise CrosstopicError(f"{cluster.label!r} holds only one distinct text, so it cannot be divided.")
    wanted = None if k is None else whole_number("The number of parts", k, 2, len(texts))
    parts = divide(draft.features.space.take(texts), wanted)
    draft.leaf[texts] = np.array([draft.add(parent) for _ in range(parts.max() + 1)])[parts]
