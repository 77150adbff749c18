"""Running several methods on one input, and measuring them in the same way."""

import time
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Any

import numpy as np

from crosstopic.analysis.workbench import Workbench
from crosstopic.data.arrays import Ints
from crosstopic.data.documents import Document
from crosstopic.errors import CrosstopicError
from crosstopic.evaluation.comparison_result import Comparison, Run
from crosstopic.evaluation.measures import mean_and_deviation
from crosstopic.evaluation.metrics import (
    agreement,
    gold_labels,
    language_mixing,
    mean_similarities,
    similarities,
    without_rows,
)
from crosstopic.evaluation.record import Record
from crosstopic.evaluation.settings import ComparisonSettings
from crosstopic.features.features import Features
from crosstopic.features.space import Space
from crosstopic.languages import language_name
from crosstopic.methods import DING, Method, get_methods
from crosstopic.methods.running import check_size
from crosstopic.pipeline import run, set_up, translate_as_needed
from crosstopic.progress import Progress, checked_progress, prefixed
from crosstopic.reading.cluto import GOLD_COLUMN
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared, parsed
from crosstopic.translation import Translator, take_translator

Plan = list[tuple[Workbench, Settings]]  # for each method: the texts as it needs them, and its settings


def compare(
    documents: Any,
    methods: str | Sequence[str] | None = None,
    gold: str | None = None,
    *,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Comparison:
    """Run methods (by default `semantic` and Ding's seven) and measure them, against the column `gold` if given.

    With `runs`, each measure is the mean over that many seeds, from `seed` on. Each option goes to the methods
    that have it. The other keywords are those of `cluster`.
    """
    progress = checked_progress(progress)
    service, keywords = take_translator(translator, keywords)
    asked = parsed(ComparisonSettings, keywords)
    rest = {name: value for name, value in keywords.items() if name not in declared(ComparisonSettings)}
    bench, settings = set_up(documents, rest, progress)
    collection = bench.collection
    chosen = get_methods(default_methods(collection.documents) if methods is None else methods)
    if unknown := [name for name in settings.options if not any(name in method.all_options for method in chosen)]:
        raise CrosstopicError(f"None of these methods has the option {unknown[0]!r}.")
    if gold is None and collection.is_matrix and GOLD_COLUMN in collection.documents[0].columns:
        gold = GOLD_COLUMN
    classes = None if gold is None else gold_labels(collection.documents, gold)
    plan = _plan(bench, chosen, settings, service, progress)
    first = [_timed(ready, own, progress) for ready, own in plan]
    results = {result.settings.method: result for result, _ in first}
    used = _as_used(settings, [result.settings for result in results.values()])
    record = Record.of(documents, collection, gold, used, asked.runs, methods=list(results))
    failed = {row for result in results.values() for row in result.collection.untranslated}
    record = replace(record, untranslated=len(failed))
    classes = None if classes is None else without_rows(classes, failed)

    space, description = common_space(list(results.values()))
    runs = [_measured(result, seconds, space, classes) for result, seconds in first]
    for number, seed in enumerate(record.seeds[1:], 2):
        counting = prefixed(f"Run {number} of {asked.runs}", progress)
        runs += [
            _measured(*_timed(ready, replace(own, seed=seed), counting), space, classes) for ready, own in plan
        ]
    measures = [_averaged([run for run in runs if run.method == name]) for name in results]
    points = {
        name: [(float(i), float(e)) for i, e in zip(*similarities(space, result.text_assignments()), strict=True)]
        for name, result in results.items()
    }
    return Comparison(
        results, measures, runs, record, description, _common_features(list(results.values())), points
    )


def default_methods(documents: Sequence[Document]) -> tuple[str, ...]:
    """Return the methods to compare by default. `semantic` is left out for a matrix, which has no text."""
    return DING if documents[0].counts is not None else ("semantic", *DING)


def run_methods(
    bench: Workbench, methods: list[Method], settings: Settings, translator: Translator | None, progress: Progress
) -> list[tuple[Result, float]]:
    """Run the methods, and return each result with the seconds that it took."""
    return [_timed(ready, own, progress) for ready, own in _plan(bench, methods, settings, translator, progress)]


def common_space(results: list[Result]) -> tuple[Space, str]:
    features = _common_features(results)
    if features.meaning:
        return features.space, "the semantic method's space of meaning and words"
    name = "" if results[0].collection.is_matrix else f" of the words in {language_name(features.corpus.pivot)}"
    return Space.of_words(features.terms.tf_idf()), f"tf-idf cosine{name}"


def _common_features(results: list[Result]) -> Features:
    """Return the features to measure in: a term method's if there is one, since its texts are in one language."""
    features = [result.features() for result in results]
    return next((own for own in features if not own.meaning), features[-1])


def _plan(
    bench: Workbench, methods: list[Method], settings: Settings, translator: Translator | None, progress: Progress
) -> Plan:
    """Return each method's texts and settings.

    Errors for any method are raised here, before the first one runs.

    A result must not depend on which other methods run. So a method that needs meaning gets the untranslated
    texts, even if there is a translator for the others.
    """
    planned = []
    for method in methods:
        check_size(bench.corpus(settings), method, settings.k)
        options = {name: value for name, value in settings.options.items() if name in method.all_options}
        planned.append((method, replace(settings, method=method.name, options=method.checked(options))))
    if any(method.needs != "meaning" for method in methods):  # once, so that no method retries what failed
        translated = bench.translated([settings.language], translator, progress)
    plan = []
    for method, own in planned:
        enricher = translator if method.needs == "languages" else None
        ready = bench if method.needs == "meaning" else translate_as_needed(translated, own, enricher, progress)[0]
        plan.append(
            (ready, replace(own, translator=translator.name) if translator and ready is not bench else own)
        )
    return plan


def _timed(bench: Workbench, settings: Settings, progress: Progress) -> tuple[Result, float]:
    start = time.perf_counter()
    result = run(bench, settings, None, prefixed(settings.method, progress))
    seconds = time.perf_counter() - start
    return replace(result, settings=replace(result.settings, translator=settings.translator)), seconds


def _as_used(asked: Settings, used: list[Settings]) -> Settings:
    """Return the settings with the options and the translator that the methods' results record."""
    options = {name: value for own in used for name, value in own.options.items()}
    return replace(
        asked, options=options, translator=next((own.translator for own in used if own.translator), None)
    )


def _measured(result: Result, seconds: float, space: Space, classes: Ints | None) -> Run:
    rows = np.array(result.assignments)
    # Without any cluster, ESim would be 0 and would look like the best.
    inside, outside = mean_similarities(space, result.text_assignments()) if result.clusters else (None, None)
    measures = {
        "clusters": len(result.clusters),
        "other": result.other.size,
        **({} if classes is None else agreement(rows, classes)),
        "isim": inside,
        "esim": outside,
        "language_mixing": language_mixing(rows, result.languages),
        "seconds": seconds,
    }
    labels = {cluster.id: cluster.label for cluster in result.clusters}
    return Run(result.settings.method, result.settings.seed, result.assignments, labels, measures)


def _averaged(runs: list[Run]) -> dict[str, Any]:
    row: dict[str, Any] = {"method": runs[0].method}
    if not runs[1:]:
        return row | runs[0].measures
    for name in runs[0].measures:
        values = [run.measures[name] for run in runs if run.measures[name] is not None]
        row |= {name: median(values)} if name == "seconds" else mean_and_deviation(name, values)
    return row
