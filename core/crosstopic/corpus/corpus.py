"""The texts that every method compares and names are drawn from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.corpus.cleaning import ClutterList, cleaned, copies_of
from crosstopic.corpus.near_copies import find_near_copies, is_cut_off
from crosstopic.data.arrays import Ints
from crosstopic.data.documents import Collection, Document, Passage
from crosstopic.languages import UNDETERMINED
from crosstopic.settings.clustering import Settings

_REPOST_MARKS = "RT @", "RT: @", "MT @", "//@"
_TEXTS_PER_MISSING_TRANSLATION = 50  # the reader's language may lack one text in so many and still be the pivot


@dataclass(frozen=True)
class Passages:
    """The corpus's texts in their own languages, then their translations for the reader and into the pivot."""

    passages: list[Passage]
    languages: list[str]
    text: Ints  # by passage: the text that it is a version of
    in_pivot: Ints  # by text: its passage in the pivot language, or else its own

    @property
    def term_languages(self) -> list[str]:
        """Return for each text the language of the words by which it is compared."""
        return [self.languages[passage] for passage in self.in_pivot.tolist()]


@dataclass(frozen=True, eq=False)
class Corpus:
    """One text for all rows that say the same, in an order that does not depend on the input's."""

    documents: list[Document]  # without their clutter
    languages: list[str]
    rows: list[int]  # by text: the input row that stands for it
    position: Ints  # by input row: its text, or -1 if it has none
    is_repost: NDArray[np.bool_]  # by input row: it only passes on what someone else wrote
    failed: NDArray[np.bool_]  # by text: a translator failed on it
    queries: list[str]  # the query in each of its wordings
    reader: str
    pivot: str  # the language in which words are compared
    available: Counter[str]  # how many texts can be had in each language
    versions: Passages
    clutter: ClutterList
    sources: list[int] | None = None  # by input row, if those are points: the row that it is counted as

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def copies(self) -> Ints:
        """Return each text's number of rows."""
        return np.bincount(self.position[self.position >= 0], minlength=len(self))

    @property
    def writers(self) -> Ints:
        """Return how many people wrote each text: its rows without the reposts, and at least one."""
        return np.bincount(self.position[(self.position >= 0) & ~self.is_repost], minlength=len(self)).clip(1)

    @property
    def waiting(self) -> NDArray[np.bool_]:
        """Return for each text whether its translation failed and left it without words in the pivot language."""
        return (
            self.failed & (np.array(self.versions.term_languages) != self.pivot)
            if self.failed.any()
            else self.failed
        )

    def by_row(self, of_texts: NDArray[Any], otherwise: float) -> NDArray[Any]:
        """Return a value for each input row, given one for each text. A row without text gets `otherwise`."""
        return np.append(of_texts, otherwise)[self.position]


def corpus_settings(settings: Settings) -> tuple[object, ...]:
    """Return the settings that a corpus depends on."""
    return settings.language, *settings.clutter_choices


def make_corpus(collection: Collection, settings: Settings) -> Corpus:
    """Return the collection's corpus: clutter removed, near-duplicates merged and the pivot language chosen."""
    distinct, clutter = cleaned(collection, settings)
    given = [document.text for document in distinct]
    as_given = settings.keep_clutter or collection.is_matrix
    texts, text_of = (range(len(given)),) * 2 if as_given else _originals(given, copies_of(collection.position))
    rows, documents = [collection.distinct[n] for n in texts], [distinct[n] for n in texts]
    languages = [collection.languages[row] for row in rows]
    failed = np.array([row in collection.untranslated for row in rows])
    wordings = collection.query_translations.values() if settings.query == collection.query else ()
    available = Counter(languages)
    for document, language in zip(documents, languages, strict=True):
        if document.translations:
            available.update(document.translations.keys() - {language})
    pivot = _pivot(languages, available, settings.language, int(failed.sum()))
    return Corpus(
        documents,
        languages,
        rows,
        position=np.append(text_of, -1)[collection.position],
        is_repost=np.array([d.whole.text.startswith(_REPOST_MARKS) for d in collection.documents]),
        failed=failed,
        queries=[text for text in dict.fromkeys([settings.query, *wordings]) if text],
        reader=settings.language,
        pivot=pivot,
        available=available,
        versions=_versions(documents, languages, settings.language, pivot),
        clutter=clutter,
        sources=collection.source_rows if collection.is_split else None,
    )


def _originals(texts: list[str], copies: list[int]) -> tuple[Sequence[int], Sequence[int]]:
    """Return the texts that represent their near-duplicates, and each text's index among those.

    The original is a version that is not cut off, and of those the one with the most rows. They are sorted anew,
    so that clutter does not sway the order.
    """
    family = find_near_copies(texts)
    original: dict[int, int] = {}
    for number in sorted(range(len(texts)), key=lambda n: (is_cut_off(texts[n]), -copies[n], -len(texts[n]))):
        original.setdefault(family[number], number)
    originals = sorted(original.values(), key=lambda n: (" ".join(texts[n].casefold().split()), n))
    place = {family[number]: place for place, number in enumerate(originals)}
    return originals, [place[own] for own in family]


def _pivot(languages: list[str], available: Counter[str], reader: str, failures: int) -> str:
    """Return the language that most texts can be had in; the reader's if it does nearly as well."""
    own, lead = Counter(languages), failures + len(languages) // _TEXTS_PER_MISSING_TRANSLATION
    return max(
        sorted(available),
        key=lambda code: (
            code != UNDETERMINED,
            available[code] + lead * (code == reader),
            code == reader,
            own[code],
        ),
    )


def _versions(documents: list[Document], languages: list[str], reader: str, pivot: str) -> Passages:
    passages, codes = [document.passage for document in documents], list(languages)
    owners, in_pivot = list(range(len(documents))), np.arange(len(documents))
    for language in dict.fromkeys([reader, pivot]):
        texts = [n for n, d in enumerate(documents) if language in d.translations and languages[n] != language]
        if language == pivot:
            in_pivot[texts] = len(passages) + np.arange(len(texts))
        passages += [documents[n].translations[language] for n in texts]
        codes += [language] * len(texts)
        owners += texts
    return Passages(passages, codes, np.array(owners, np.int64), in_pivot)
