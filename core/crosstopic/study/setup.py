"""Clustering the result sets with every method, and freezing what evaluators will see."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic import __version__
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.data.documents import Passage, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.evaluation.comparison import common_space, run_methods
from crosstopic.evaluation.metrics import mean_similarities
from crosstopic.formatting import counted, one_of
from crosstopic.methods import Method, get_methods
from crosstopic.methods.reshaping import place_everything
from crosstopic.naming.describing import describe_clusters, largest_first
from crosstopic.naming.translating import with_translated_themes
from crosstopic.pipeline import collect
from crosstopic.progress import Progress, checked_progress, prefixed
from crosstopic.reading import as_documents, naming_in_errors
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared, parsed, require_known
from crosstopic.storage.database import checked_name
from crosstopic.study.design import NOT_SHARED, StudyDesign
from crosstopic.study.plan import (
    CONTROL,
    SCALES,
    Clustering,
    Group,
    Query,
    Study,
    Text,
    default_reference,
    queries_for_each,
)
from crosstopic.study.records import require_unused, save_study
from crosstopic.translation import Translator, take_translator

_MAX_TEXTS = 5000  # of one result set: the agglomerative methods compare all their pairs
_KEYWORDS_AS_A_NAME = 3


def create_study(
    name: str,
    sets: Sequence[ResultSet],
    methods: str | Sequence[str] = StudyDesign.methods,
    k: int = StudyDesign.k,
    evaluators: int = StudyDesign.evaluators,
    *,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Study:
    """Cluster the result sets with every method, store them as a study, and return it.

    The keywords are the rest of `StudyDesign`, and the settings of `cluster` that all methods share. `reference`
    and `scale` fix the statistical test before anyone rates.
    """
    require_unused(checked_name(name))
    design = {"methods": methods, "k": k, "evaluators": evaluators}
    return save_study(prepare_study(name, sets, translator=translator, progress=progress, **design, **keywords))


def prepare_study(
    name: str,
    sets: Sequence[ResultSet],
    *,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Study:
    """Return the study that `create_study` would store, for a preview. `save_study` then stores it."""
    name, progress = checked_name(name), checked_progress(progress)
    service, keywords = take_translator(translator, keywords)
    design, settings = checked_design(len(sets), keywords)
    assert design.reference
    chosen = get_methods(design.methods)
    queries: list[Query] = []
    for number, documents in enumerate(map(as_documents, sets), 1):
        title = documents.name or documents.query or f"set {number}"
        if any(query.name == title for query in queries):
            title = f"{title} ({number})"
        counting = prefixed(f"Set {number} of {len(sets)}", progress) if len(sets) > 1 else progress
        with naming_in_errors(title):
            queries.append(_prepare_query(title, documents, chosen, settings, service, counting))
    record = {
        "keep_clutter": settings.keep_clutter,
        "ignore": list(settings.ignore),
        "keep": list(settings.keep),
        "themes": [theme.name for theme in settings.themes],
        "translator": service.name if service else None,
        "version": __version__,
    }
    return Study(
        name,
        list(design.methods),
        design.k,
        settings.seed,
        settings.language,
        design.reference,
        design.scale,
        queries_for_each(design, len(sets)),
        queries,
        design.shown,
        design.evaluators,
        record,
    )


def checked_design(queries: int, keywords: Mapping[str, Any]) -> tuple[StudyDesign, Settings]:
    """Return the validated design and settings, with every default filled in.

    Nothing is clustered, so a form can call this at each change.
    """
    require_known(keywords, declared(StudyDesign) | declared(Settings, without=NOT_SHARED))
    design = parsed(StudyDesign, keywords)
    if len(design.methods) < 2 or not queries:
        raise CrosstopicError("A study needs at least two methods and one result set.")
    names = [method.name for method in get_methods(design.methods)]
    reference, scale = checked_test(names, design.reference, design.scale)
    each = queries_for_each(design, queries)
    design = replace(design, methods=names, queries_each=each, reference=reference, scale=scale)
    return design, replace(parsed(Settings, keywords), k=design.k)


def check_size(texts: int, k: int = 0) -> None:
    if texts < k:
        raise CrosstopicError(f"It has {counted(texts, 'text')}, too few for {k} groups. Lower `k`.")
    if texts > _MAX_TEXTS:
        raise CrosstopicError(f"A study takes at most {_MAX_TEXTS:,} texts a set, and this has {texts:,}.")


def checked_test(methods: Sequence[str], reference: str | None, scale: str) -> tuple[str, str]:
    reference = reference or default_reference(methods)
    if reference not in methods:
        raise CrosstopicError(f"`reference` must be one of the methods, {one_of(methods)}, not {reference!r}.")
    if not (scales := [name for name in SCALES if scale and name.startswith(scale.lower().replace("-", "_"))]):
        raise CrosstopicError(f"`scale` must be {one_of(SCALES)}, not {scale!r}.")
    return reference, scales[0]


def _neutrally_named(cluster: Cluster) -> Cluster:
    """Return the cluster without "Mixed" in its label, since evaluators must judge that for themselves."""
    if cluster.named_by != "mixed":
        return cluster
    label = cluster.label.partition(": ")[2] or ", ".join(cluster.keywords[:_KEYWORDS_AS_A_NAME]) or cluster.label
    return replace(cluster, label=label, named_by="")


def _prepare_query(
    name: str,
    documents: ResultSet,
    methods: list[Method],
    settings: Settings,
    translator: Translator | None,
    progress: Progress,
) -> Query:
    check_size(len(documents))
    bench, settings = collect(documents, progress), replace(settings, query=documents.query)
    readable = bench.translated([settings.language], translator, progress)  # evaluators read these
    results = [result for result, _ in run_methods(bench, methods, settings, translator, progress)]
    space, _ = common_space(results)
    # All methods' groups are named from the same features, with embeddings if any method uses them.
    richest = max(methods, key=lambda method: method.needs == "meaning")
    features = readable.features(replace(settings, method=richest.name), progress)
    collection, corpus, random = readable.collection, features.corpus, np.random.default_rng(settings.seed)
    partitions: dict[tuple[int, ...], list[str]] = {}
    for result in results:
        # An Other group, or the order of the clusters, would reveal the method.
        whole = place_everything(result.text_assignments(), result.features().space)
        whole = largest_first(np.where(corpus.waiting, OTHER, whole), corpus)
        partitions.setdefault(tuple(whole.tolist()), []).append(result.settings.method)
    evenest = min(partitions, key=lambda partition: max(Counter(partition).values()))
    shuffled = np.array(evenest)
    shuffled[~corpus.waiting] = random.permutation(shuffled[~corpus.waiting])
    shuffled = largest_first(shuffled, corpus)
    partitions.setdefault(tuple(shuffled.tolist()), []).append(CONTROL)

    clusterings = []
    for partition, owners in partitions.items():
        assignments = np.array(partition)
        clusters = list(map(_neutrally_named, describe_clusters(assignments, features, settings)))
        groups = [
            Group(cluster.label, random.permutation(np.flatnonzero(assignments == cluster.id)).tolist())
            for cluster in with_translated_themes(clusters, settings, translator, progress)
        ]
        groups.sort(key=lambda group: -len(group.members))
        clusterings.append(Clustering(owners, groups, *mean_similarities(space, assignments)))
    texts = [
        Text(
            *collection.documents[row].passage,
            collection.languages[row],
            *collection.translation(row, settings.language) or Passage("", ""),
            collection.doubt(row, settings.language),
        )
        for row in corpus.rows
    ]
    return Query(name, documents.query, texts, clusterings, {r.settings.method: _compared_in(r) for r in results})


def _compared_in(result: Result) -> list[str]:
    """Return the languages whose words the method compared, the most common first."""
    return [code for code, _ in Counter(result.features().corpus.versions.term_languages).most_common()]
