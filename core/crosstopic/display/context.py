"""The translation of a whole text that was split, joined from those of its points."""

from collections import defaultdict
from typing import NamedTuple

from crosstopic.data.documents import Collection


class InContext(NamedTuple):
    """A point's translation is `whole[start:end]`."""

    whole: str
    start: int
    end: int


def translations_in_context(collection: Collection, language: str) -> dict[int, InContext]:
    """Return the translated points by document number. A point with no translation stands in the text as it is."""
    if not collection.is_split or not any(language in document.translations for document in collection.documents):
        return {}
    points, found = defaultdict(list), {}
    for row, source in enumerate(collection.source_rows):
        points[source].append(row)
    for rows in points.values():
        translations = [collection.translation(row, language) for row in rows]
        texts = [(one or collection.documents[row]).text for row, one in zip(rows, translations, strict=True)]
        whole, start = " ".join(texts), 0
        for row, translation, text in zip(rows, translations, texts, strict=True):
            if translation:
                found[row] = InContext(whole, start, start + len(text))
            start += len(text) + 1
    return found
