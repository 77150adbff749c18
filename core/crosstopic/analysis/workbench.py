"""A cache of all that is computed from one collection, so that another k, seed or method repeats no work."""

from dataclasses import replace
from typing import Any

from crosstopic.corpus.collecting import make_collection
from crosstopic.corpus.corpus import Corpus, corpus_settings, make_corpus
from crosstopic.corpus.non_answers import find_non_answers, non_answers_in
from crosstopic.corpus.points import points_of, sources_of
from crosstopic.data.documents import Collection
from crosstopic.errors import CrosstopicError
from crosstopic.features.features import Features, make_features
from crosstopic.features.needs import OPTIONS_OF_NEED
from crosstopic.features.vocabulary import Vocabulary
from crosstopic.methods import Method, get_method
from crosstopic.progress import Progress, silent
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import parsed
from crosstopic.translation import Translator
from crosstopic.translation.collections import lacking, translate_collection


class Workbench:
    """A collection with a cache of its latest corpus, that corpus's features, and what methods precomputed."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self._vocabularies: dict[object, Vocabulary] = {}
        self._features: dict[object, Features] = {}
        self._precomputed: dict[object, Any] = {}
        self._translated: dict[object, Workbench] = {}
        self._regrouped: dict[object, Workbench] = {}

    def __len__(self) -> int:
        return len(self.collection)

    def translated(self, languages: list[str], translator: Translator | None, progress: Progress) -> "Workbench":
        """Return a workbench of the same texts with translations. A second call resends only the failed texts."""
        if not translator or not lacking(self.collection, languages):
            return self
        key = translator.identity, *languages
        known = self._translated.get(key, self)
        if (
            collection := translate_collection(known.collection, languages, translator, progress)
        ) is not known.collection:
            self._translated[key] = Workbench(collection)
        return self._translated[key]

    def as_asked(self, settings: Settings, progress: Progress) -> "Workbench":
        """Return a workbench of whole rows or of points, as `split` says, with non-answers handled as set."""
        if (key := (settings.split, *settings.clutter_choices)) not in self._regrouped:
            if (collection := _regrouped(self.collection, settings, progress)) is self.collection:
                return self
            self._regrouped = {key: Workbench(collection)}
        return self._regrouped[key]

    def corpus(self, settings: Settings) -> Corpus:
        """Return the corpus for these settings. The latest one is cached."""
        return self._vocabulary(settings).corpus

    def features(self, settings: Settings, progress: Progress = silent) -> Features:
        """Return the features that the method needs. They are cached, unless the user gave the vectors."""
        vocabulary, need = self._vocabulary(settings), get_method(settings.method).needs
        options = settings.options
        if "vectors" in options:  # the user may have changed them since
            return make_features(vocabulary, need, options, progress)
        key = vocabulary, repr(parsed(OPTIONS_OF_NEED[need], options))
        if not (features := self._features.get(key)):
            features = self._features[key] = make_features(vocabulary, need, options, progress)
        return features

    def encoded(self, settings: Settings, progress: Progress) -> Features:
        """Return features made by an encoder, whatever the method, so that categories can be compared."""
        if self.collection.is_matrix:
            raise CrosstopicError("A matrix has no text to compare with your `categories`.")
        options = {name: settings.options.get(name) for name in ("encoder", "provider", "scheduler", "encode_all")}
        return self.features(replace(settings, method=Settings.method, options=options), progress)

    def precomputed(self, method: Method, features: Features, seed: int, progress: Progress) -> Any:
        """Return the part of the method's work that is cached and reused for any k."""
        if (precomputed := self._precomputed.get(key := (method, features, seed))) is None:
            precomputed = method.run_precompute(features, seed, progress)
            if features in self._features.values():
                self._precomputed[key] = precomputed
        return precomputed

    def _vocabulary(self, settings: Settings) -> Vocabulary:
        if not (vocabulary := self._vocabularies.get(key := corpus_settings(settings))):
            vocabulary = Vocabulary(make_corpus(self.collection, settings))
            self._vocabularies, self._features, self._precomputed = {key: vocabulary}, {}, {}
        return vocabulary


def _regrouped(collection: Collection, settings: Settings, progress: Progress) -> Collection:
    """Return the collection with the rows that the settings ask for; the same object if it already has them."""
    if collection.is_split and (not settings.split or collection.split_by not in (None, settings.clutter_choices)):
        collection = make_collection(sources_of(collection), progress, settings)
    if settings.split and not collection.is_split:
        points = make_collection(points_of(collection, settings), progress, settings)
        return replace(points, split_by=settings.clutter_choices)
    if find_non_answers(collection.documents, settings) != non_answers_in(collection).keys():
        return replace(make_collection(collection.as_set(), progress, settings), split_by=collection.split_by)
    return collection
