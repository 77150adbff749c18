"""The one runner for all of Tang et al.'s experiments."""

import time
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse

from crosstopic import pipeline
from crosstopic.corpus.corpus import Corpus
from crosstopic.corpus.unifying import enriching_languages
from crosstopic.data.arrays import Ints
from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.evaluation.designs import DESIGNS, Setting
from crosstopic.evaluation.experiment_result import CROSS_VALIDATED, REFERENCE, Experiment
from crosstopic.evaluation.knowledge import wordnet_folder
from crosstopic.evaluation.measures import mean_and_deviation
from crosstopic.evaluation.metrics import agreement, gold_labels, held_out_accuracy, without_rows
from crosstopic.evaluation.record import Record
from crosstopic.evaluation.settings import ExperimentSettings
from crosstopic.evaluation.views import Views
from crosstopic.features.terms import Terms
from crosstopic.formatting import counted
from crosstopic.languages import language_name
from crosstopic.methods import get_method
from crosstopic.methods.cltm.topic_models import best_topics, fit_lda, recurring
from crosstopic.methods.cluto.kmeans import lloyd
from crosstopic.methods.cluto.vectors import on_term_vectors
from crosstopic.methods.contract import Task
from crosstopic.methods.nmf import latent as nmf
from crosstopic.methods.nmf.options import NmfOptions
from crosstopic.methods.running import check_size
from crosstopic.network.http import service_url
from crosstopic.progress import Progress, checked_progress, silent
from crosstopic.settings.clustering import MOST_CLUSTERS
from crosstopic.settings.declaration import declared, parsed
from crosstopic.translation import Translator, take_translator
from crosstopic.translation.collections import HOW_TO_RETRY

_FOLDS = 5
_MOST_LANGUAGES = 6  # beside the first; `languages` runs every combination


def experiment(
    name: str,
    documents: Any,
    gold: str,
    *,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Experiment:
    """Run an experiment, and return each setting's ACC and NMI as the mean and deviation over `runs` seeds.

    As in the paper, k is the number of gold classes unless given. `options` are those of the method nmf; without
    `enrich`, every language that the file has translations into is used. The other keywords are those of
    `ExperimentSettings` and of `cluster`.
    """
    if name not in DESIGNS:
        raise CrosstopicError(f"There is no experiment {name!r}. The experiments are: {', '.join(DESIGNS)}.")
    progress = checked_progress(progress)
    service, keywords = take_translator(translator, keywords)
    asked = parsed(ExperimentSettings, keywords)
    if isinstance(asked.wiki, str) and asked.wiki:
        service_url(asked.wiki, "A MediaWiki", "`wikipedia_url`")
    rest = {name: value for name, value in keywords.items() if name not in declared(ExperimentSettings)}
    bench, settings = pipeline.set_up(documents, rest | {"method": "nmf"}, progress)
    method = get_method("nmf")
    options = method.checked(settings.options)
    classes = gold_labels(bench.collection.documents, gold)
    k = settings.k or whole_number("The number of gold classes", int(classes.max()) + 1, 1, MOST_CLUSTERS)
    check_size(bench.corpus(settings), method, k)
    bench, notices = pipeline.translate_as_needed(bench, settings, service, progress)
    classes = without_rows(classes, bench.collection.untranslated)
    vocabulary = bench.features(settings, progress).vocabulary
    corpus = vocabulary.corpus
    others = _further_languages(name, corpus, options.get("enrich"))
    views = Views(vocabulary, service, wordnet_folder(asked.wordnet), asked.wiki, progress)
    base, plan = parsed(NmfOptions, options), DESIGNS[name].settings(corpus.pivot, others, len(corpus), k)
    options.pop(name, None)  # the option that a tuning experiment varies is not recorded as fixed
    options |= {"enrich": others, "final": base.final}
    used = replace(settings, k=k, options=options, translator=service.name if service else None)
    record = Record.of(documents, bench.collection, gold, used, asked.runs, experiment=name)
    record = replace(record, untranslated=len(bench.collection.untranslated))

    terms_of, rows, outcomes = cache(views.terms), [], {}
    steps, all_steps = count(), (len(plan) + 1) * asked.runs
    for setting in plan:
        row = {"setting": setting.name, "series": setting.series, "x": setting.x}
        if obstacle := next(filter(None, map(views.obstacle, setting.views)), None):
            rows.append(row | _summary([], classes) | {"note": f"not run: {obstacle.reason}"})
            notices, all_steps = [*notices, *filter(None, [obstacle.advice])], all_steps - asked.runs
            continue
        trials = []
        for seed in record.seeds:
            progress(f"Running {setting.name}", next(steps), all_steps)
            by_text, seconds = _run(setting, list(map(terms_of, setting.views)), Task(k, seed), base)
            trials.append((corpus.by_row(by_text, -1), seconds))
        outcomes[setting.name] = trials
        rows.append(row | _summary(trials, classes))
        if words := sum(views.failed_words.get(view, 0) for view in setting.views):
            rows[-1]["note"] = f"{counted(words, 'word')} not translated"
            notices.append(f"Could not be translated for {setting.name}: {words:,} of the words. {HOW_TO_RETRY}")
    if DESIGNS[name].is_tuning:
        rows.append(_cross_validated(outcomes, classes, settings.seed))
    if not bench.collection.is_matrix:
        trials = []
        for seed in record.seeds:
            progress(f"Running {REFERENCE}", next(steps), all_steps)
            reference = replace(settings, method=REFERENCE, k=k, seed=seed, options={})
            result = pipeline.run(bench, reference, None, silent if trials else progress)
            trials.append((np.array(result.assignments), np.nan))
        row = {"setting": REFERENCE, "series": "", "x": None}
        rows.append(row | _summary(trials, classes) | {"note": "the default method, for reference"})
    return Experiment(name, rows, k, asked.runs, list(dict.fromkeys(notices)), record)


def _further_languages(name: str, corpus: Corpus, asked: list[str] | None) -> list[str]:
    others = [code for code in enriching_languages(corpus, asked) if code != corpus.pivot]
    if DESIGNS[name].needs_translations and not others:  # no translator can help until a language is named
        raise CrosstopicError(
            f"This experiment needs a language besides {language_name(corpus.pivot)}. Name one or more with "
            "`enrich`, such as fr,de. Translations can also come with the texts, in columns such as snippet_fr."
        )
    if len(others) > _MOST_LANGUAGES:
        raise CrosstopicError(
            f"An experiment takes at most {_MOST_LANGUAGES} further languages. Choose with `enrich`."
        )
    return others


_LEFT_OUT = -2  # the cluster number of a text that is not in the run's sample
Trial = tuple[Ints, float]  # each row's cluster, and the seconds taken


def _run(setting: Setting, views: list[Terms], task: Task, base: NmfOptions) -> Trial:
    texts = views[0].counts.shape[0]
    taken = np.sort(
        np.random.default_rng(task.seed).permutation(texts)[: max(task.k, round(setting.share * texts))]
    )
    views = [terms.take(taken) for terms in views]
    assignments, start = np.full(texts, _LEFT_OUT), time.perf_counter()
    if setting.integration == "nmf":
        options = replace(base, dimensions=setting.dimensions or base.dimensions)
        gammas = [setting.gamma or nmf.gamma_of(base, view[:2]) for view in setting.views[1:]]
        factors = nmf.fit([terms.shared_by(1) for terms in views], gammas, task, options)
        assignments[taken] = nmf.final_step(nmf.latent_vectors(factors), task, base.final)
    else:
        joined = Terms(sparse.hstack([terms.counts for terms in views], format="csr"), str)
        if base.final == "lda":
            counts = recurring(joined).counts
            assignments[taken] = best_topics(fit_lda(counts, task)[1], np.diff(counts.indptr) > 0)
        else:
            assignments[taken] = on_term_vectors(
                joined, task.k, lambda vectors, k: lloyd(vectors, k, task.seed), 1
            ).assignments
    return assignments, time.perf_counter() - start


def _summary(trials: list[Trial], classes: Ints) -> dict[str, Any]:
    scores = [_scores(assignments, classes) for assignments, _ in trials]
    seconds = float(np.median([seconds for _, seconds in trials])) if trials else np.nan
    return _means(scores) | {"seconds": None if np.isnan(seconds) else seconds, "note": ""}


def _scores(assignments: Ints, classes: Ints) -> dict[str, float]:
    classes = np.where(assignments == _LEFT_OUT, -1, classes)
    return agreement(assignments, classes) if classes.max() >= 0 else {}


def _means(scores: list[dict[str, float]]) -> dict[str, float | None]:
    acc, nmi = ([score[measure] for score in scores if score] for measure in ("acc", "nmi"))
    return mean_and_deviation("acc", acc) | mean_and_deviation("nmi", nmi)


def _cross_validated(outcomes: dict[str, list[Trial]], classes: Ints, seed: int) -> dict[str, Any]:
    """Return the cross-validated row.

    For each fold of the labels, the setting with the best ACC on the other folds is chosen, and scored on this
    fold.
    """
    fold_of = np.random.default_rng(seed).permutation(len(classes)) % _FOLDS
    choices, scores = [], []
    for fold in range(_FOLDS):
        known, held_out = np.where(fold_of != fold, classes, -1), np.where(fold_of == fold, classes, -1)
        choices.append(max(outcomes, key=lambda name: _summary(outcomes[name], known)["acc"] or 0))
        scores += [
            own | {"acc": held_out_accuracy(assignments, known, held_out)}
            for assignments, _ in outcomes[choices[-1]]
            if (own := _scores(assignments, held_out))
        ]
    note = f"chose {max(choices, key=choices.count)}; scored on held-out fifths, where NMI runs higher"
    return {"setting": CROSS_VALIDATED, "series": "", "x": None} | _means(scores) | {"seconds": None, "note": note}
