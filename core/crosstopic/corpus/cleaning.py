"""A collection's distinct texts as they are compared: without clutter, and without what the user left out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from crosstopic.corpus.clutter.finding import find_clutter
from crosstopic.corpus.clutter.removing import as_far_as_read, uncluttered
from crosstopic.corpus.masking import masker
from crosstopic.documents import Clutter, Collection, Document, Passage, Uncluttered
from crosstopic.settings import Settings
from crosstopic.text.lengths import size

_A_NAME = 30  # bytes


def cleaned(collection: Collection, settings: Settings) -> tuple[list[Document], Counter[str]]:
    """The documents, and what was left out of them, each with its number of rows."""
    documents = [collection.documents[row] for row in collection.distinct]
    left_out: Counter[str] = Counter()
    if collection.is_matrix:
        return documents, left_out
    copies, ignored = copies_of(collection.position), masker(settings.ignore)
    cleared = {} if settings.keep_clutter else _cleared_by_version(documents, copies, collection, settings.query)
    for text, found in cleared.get("", {}).items():
        for name in found.left_out:
            left_out[name] += copies[text]

    def clean(passage: Passage, version: str, text: int) -> Passage:
        passage = cleared[version][text].rest if text in cleared.get(version, ()) else as_far_as_read(passage)
        if settings.ignore and (rest := Passage(*map(ignored, passage))).text:
            return rest
        return passage

    for text, document in enumerate(documents):
        own = clean(document.passage, "", text)
        translations = {code: clean(passage, code, text) for code, passage in document.translations.items()}
        if own != document.passage or translations != document.translations:
            documents[text] = replace(document, title=own.title, snippet=own.snippet, translations=translations)
    return documents, left_out


def copies_of(position: list[int]) -> list[int]:
    """For each distinct text, its number of rows."""
    counts = Counter(position)
    return [counts[text] for text in range(max(counts) + 1)]


def _cleared_by_version(
    documents: list[Document], copies: list[int], collection: Collection, query: str
) -> dict[str, Mapping[int, Uncluttered]]:
    """Of the texts themselves, under "", and of their translations into each language: those that held clutter."""
    passages = [document.passage for document in documents]
    clutter = _sparing(collection.clutter or find_clutter(passages, copies), query)
    found = {"": collection.uncluttered if clutter == collection.clutter else uncluttered(passages, clutter)}
    for code in {code for document in documents for code in document.translations}:
        texts = [text for text, document in enumerate(documents) if code in document.translations]
        passages = [documents[text].translations[code] for text in texts]
        clutter = _sparing(find_clutter(passages, [copies[text] for text in texts]), query)
        found[code] = {texts[number]: rest for number, rest in uncluttered(passages, clutter).items()}
    return found


def _sparing(clutter: Clutter, query: str) -> Clutter:
    """A name with the query in it, such as "Jaguar Cars", is one of the query's meanings."""
    phrases = {
        key: phrase
        for key, phrase in clutter.phrases.items()
        if not (query and query.casefold() in key and size(key) < _A_NAME)
    }
    return replace(clutter, phrases=phrases)
