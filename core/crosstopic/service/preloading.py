"""Encoding a site's documents into the cache before the first request."""

from collections.abc import Iterator
from random import Random

from crosstopic.corpus.cleaning import truncated
from crosstopic.corpus.clutter.cuts import find_clutter
from crosstopic.corpus.clutter.removing import without_clutter
from crosstopic.data.documents import Passage
from crosstopic.features.embeddings import as_encoded
from crosstopic.features.long_texts import embed_whole
from crosstopic.models.encoding import load_encoder
from crosstopic.pipeline import collect
from crosstopic.progress import Progress
from crosstopic.reading import read

REQUEST_SIZES = 1, 20, 100


def preload(path: str, progress: Progress) -> None:
    """Cache the embeddings of the file's documents. Those that are cached already are not encoded again.

    A recurring footer is clutter only in a request that has enough texts with it. So each document is encoded as
    it is cleaned by itself, among all the others, and in random requests of usual sizes. Mostly that is one text.
    """
    collection = collect(read(path), progress).collection
    language_of = dict(zip((d.passage for d in collection.documents), collection.languages, strict=True))
    sizes, texts = (*REQUEST_SIZES, len(language_of)), set[str]()
    for seed, size in enumerate(sizes):
        progress("Finding clutter", seed, len(sizes))
        for request in _random_requests(list(language_of), size, seed):
            cuts = find_clutter(request)
            for passage in request:
                cleaned = truncated(without_clutter(passage, cuts.get(passage, [])))
                texts.add(as_encoded(cleaned, language_of[passage]))
    embed_whole(sorted(texts), load_encoder(progress=progress), progress)


def _random_requests(passages: list[Passage], size: int, seed: int) -> Iterator[list[Passage]]:
    """Yield each passage once. The same file gives the same requests, so a restart finds their vectors cached."""
    shuffled = Random(seed).sample(passages, len(passages))
    return (shuffled[start : start + size] for start in range(0, len(shuffled), size))
