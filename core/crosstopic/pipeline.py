"""The steps in order: documents, corpus, features, partition, names, result."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from crosstopic.analysis.analysis import LazyFeatures
from crosstopic.analysis.workbench import Workbench
from crosstopic.categories.notices import category_notices
from crosstopic.columns.repeats import repeat_notices
from crosstopic.corpus import unifying
from crosstopic.corpus.collecting import make_collection
from crosstopic.corpus.notices import corpus_notices
from crosstopic.corpus.points import points_of
from crosstopic.data.documents import Collection, ResultSet
from crosstopic.features.needs import LanguageOptions
from crosstopic.methods import get_method
from crosstopic.methods.running import check_size, run_method
from crosstopic.naming.topic_models import topic_model
from crosstopic.naming.topics import name_topics
from crosstopic.naming.translating import with_translated_themes
from crosstopic.progress import Progress, checked_progress
from crosstopic.reading import as_documents
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings, reading_choices
from crosstopic.settings.declaration import parsed
from crosstopic.settings.reading import Reading
from crosstopic.threads import one_blas_thread
from crosstopic.translation import Translator, take_translator
from crosstopic.translation.collections import require_target_languages, translation_notices

_THEMES_UNUSED = "Your `themes` were not used: only the method semantic, with its own vectors, can check them."
_NO_TOPICS = "No two texts are alike enough to make a topic. Set `k` to divide them anyway."


def cluster(
    documents: Any,
    query: str | None = None,
    method: str = Settings.method,
    k: int | None = None,
    *,
    translator: str | Translator | None = None,
    progress: Progress | None = None,
    **keywords: Any,
) -> Result:
    """Return a `Result` with the documents clustered into labelled topics.

    `documents` is what `read`, `search` or `collect` returns, strings, mappings, or a pandas or polars frame. The
    keywords are the other settings (`seed`, the reader's `language`, the method's `options`) and those of `read`
    (`text_column` and so on). Text leaves the machine only through `translator`, with its `translator_url` and
    `translator_model`. `progress(stage, done, total)` is called during long work.
    """
    progress = checked_progress(progress)
    service, keywords = take_translator(translator, keywords)
    bench, settings = set_up(documents, {"query": query, "method": method, "k": k, **keywords}, progress)
    return run(bench, settings, service, progress)


@one_blas_thread()
def run(bench: Workbench, settings: Settings, translator: Translator | None, progress: Progress) -> Result:
    """Return the result of clustering and naming the workbench's texts, with the notices of every step."""
    method = get_method(settings.method)
    settings = replace(
        settings, options=method.checked(settings.options), translator=translator.name if translator else None
    )
    bench = bench.as_asked(settings, progress)
    progress("Preparing the texts", 0, 1)
    check_size(bench.corpus(settings), method, settings.k)
    bench, language_notices = translate_as_needed(bench, settings, translator, progress)
    features = bench.features(settings, progress)
    precomputed = partial(bench.precomputed, method, features, settings.seed, progress)
    partition, assignments = run_method(method, features, settings, precomputed, progress)
    encoded = bench.encoded(settings, progress) if settings.categories else None
    if encoded:
        # Imported here, as SciPy's solvers take long to load.
        from crosstopic.analysis.classifying import with_guess
        from crosstopic.categories.completing import with_categories

        assignments, guess = with_categories(assignments, features, encoded, settings, progress)
        partition = replace(partition, topics_are_clusters=False, aspects=None)
    progress("Naming the clusters", 0, 1)
    assignments, clusters = name_topics(assignments, features, settings, progress, partition.aspects)
    clusters = with_translated_themes(clusters, settings, translator, progress)
    progress("Naming the clusters", 1, 1)
    notices = (
        *bench.collection.notices,
        *repeat_notices(bench.collection),
        *language_notices,
        *corpus_notices(bench.collection, features.corpus),
        *features.notices,
        *partition.notices,
        *category_notices(clusters, settings),
        *([_THEMES_UNUSED] if settings.themes and not (features.meaning and features.meaning.encoder) else []),
        *([] if clusters else [_NO_TOPICS]),
    )
    topics = topic_model(partition, assignments, features.corpus.position[bench.collection.distinct])
    result = Result(
        bench.collection,
        settings.without_scheduler(),
        clusters,
        topics,
        notices,
        features.confidence(assignments),
        clutter=features.corpus.clutter.left_out(),
        recurring=features.corpus.clutter.recurring(),
        prepared=LazyFeatures(features, encoded),
    )
    return with_guess(result, guess) if encoded else result


def collect(documents: Any, progress: Progress | None = None, **choices: Any) -> Workbench:
    """Return a `Workbench` with the documents' languages and duplicates found.

    Pass it to `cluster` to try many settings quickly.
    """
    reading = Reading.of(choices)
    if isinstance(documents, Workbench | Collection):
        bench = documents if isinstance(documents, Workbench) else Workbench(documents)
        if not reading.made:
            return bench
        documents = bench.collection.as_set()
    return Workbench(make_collection(as_documents(documents, reading), checked_progress(progress)))


def split(
    documents: Any, keep_clutter: bool = False, progress: Progress | None = None, **choices: Any
) -> ResultSet:
    """Return a document for each point of each text: a sentence, a line, or a clause that begins with "but".

    It has its row's columns, the row's number in `source_row`, and its place in the text in `.point`. The keywords
    are those of `read`.
    """
    collection = collect(documents, progress, **choices).collection
    return (
        collection.as_set() if collection.is_split else points_of(collection, Settings(keep_clutter=keep_clutter))
    )


def set_up(documents: Any, keywords: Mapping[str, Any], progress: Progress) -> tuple[Workbench, Settings]:
    """Return the workbench and the settings for a call to `cluster`.

    The query and `split` default to those of the input.
    """
    settings = replace(parsed(Settings, keywords), options=keywords.get("options") or {})
    get_method(settings.method)
    bench = collect(documents, progress, **reading_choices(keywords))
    own: dict[str, Any] = {"query": bench.collection.query, "split": bench.collection.is_split}
    settings = replace(settings, **{name: value for name, value in own.items() if keywords.get(name) is None})
    return bench.as_asked(settings, progress), settings


def translate_as_needed(
    bench: Workbench, settings: Settings, translator: Translator | None, progress: Progress
) -> tuple[Workbench, list[str]]:
    """Return the workbench with the translations that the reader and the method need, and notices about them.

    Raises `TranslationNeeded` if a word-based method lacks translations.
    """
    method, notices = get_method(settings.method), []
    bench = bench.translated([settings.language], translator, progress)
    if method.needs != "meaning":
        notices += unifying.require_one_language(bench.corpus(settings), method.name)
    if method.needs == "languages":
        asked = parsed(LanguageOptions, settings.options).enrich
        further = unifying.further_languages(bench.corpus(settings)) if asked is None else asked
        require_target_languages(bench.collection, further, translator)
        bench = bench.translated([settings.language, *further], translator, progress)
        unifying.require_available(bench.corpus(settings), further if translator else asked or [])
    waiting = bench.collection.untranslated and method.needs != "meaning" and bench.corpus(settings).waiting.any()
    fate = " They wait in Other." if waiting else ""
    return bench, notices + translation_notices(bench.collection, settings.language, translator, fate)
