"""Encoding a site's documents into the cache before the first request."""

from crosstopic.corpus.clutter.cuts import find_clutter
from crosstopic.corpus.clutter.removing import without_clutter
from crosstopic.features.embeddings import as_encoded
from crosstopic.features.long_texts import embed_whole
from crosstopic.models.encoding import load_encoder
from crosstopic.pipeline import collect
from crosstopic.progress import Progress
from crosstopic.reading import read
from crosstopic.settings.clustering import Settings


def preload(path: str, progress: Progress) -> None:
    """Cache the embeddings of the file's documents. Those that are cached already are not encoded again.

    A recurring footer is clutter only in a request that has enough texts with it. So each document is encoded as
    it is cleaned among all the others, and as it is cleaned by itself.
    """
    bench = collect(read(path), progress)
    corpus, collection = bench.corpus(Settings()), bench.collection
    texts = set(map(as_encoded, (document.passage for document in corpus.documents), corpus.languages))
    for row in collection.distinct:
        passage = collection.documents[row].passage
        alone = without_clutter(passage, find_clutter([passage]).get(passage, []))
        texts.add(as_encoded(alone, collection.languages[row]))
    embed_whole(sorted(texts), load_encoder(progress=progress), progress)
