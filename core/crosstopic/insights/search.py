"""Finding rows by substring or by meaning."""

from collections.abc import Iterable

from crosstopic.errors import CrosstopicError
from crosstopic.features.embeddings import embed_corpus
from crosstopic.features.needs import MeaningOptions
from crosstopic.progress import Progress, silent
from crosstopic.result import Result


def filter_rows(result: Result, rows: Iterable[int], words: str) -> list[int]:
    """Return the rows whose text, translations or address hold every one of the words, in any case."""
    if not (wanted := words.casefold().split()):
        return list(rows)

    def matches(row: int) -> bool:
        document = result.documents[row]
        text = " ".join(
            [document.text, document.url, *(p.text for p in document.translations.values())]
        ).casefold()
        return all(word in text for word in wanted)

    return list(filter(matches, rows))


def search_by_meaning(
    result: Result, text: str, most: int = 20, progress: Progress | None = None
) -> list[tuple[int, float]]:
    """Return (row, cosine) for the distinct texts nearest in meaning to `text`, which may be in any language."""
    from crosstopic.models.encoding import embed

    if not text.strip():
        raise CrosstopicError("Type what to look for.")
    features = result.features(progress or silent)
    meaning, corpus = features.meaning, features.corpus
    if not meaning or not meaning.encoder:
        meaning = embed_corpus(corpus, features.vocabulary.terms, MeaningOptions(), progress or silent)
    assert meaning.encoder
    [wanted] = embed([text], meaning.encoder)
    return [(corpus.rows[text], cosine) for text, cosine in meaning.nearest(wanted, most, progress or silent)]
