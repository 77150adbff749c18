"""Our t-SNE and our use of tiktoken, each compared with the library that could replace it.

Each time is CPU time in a new process. The first call includes the imports and the loading.
"""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from time import process_time

from benchmarks.common import print_table

_MAP_SIZES = (150, 1200)  # a page of search results, and the most points that a map shows
_TEXTS = 10_000


def main(arguments):
    print_table("t-SNE", ["Points", "Code", "First map, s", "Later map, s", "Trustworthiness"], map_rows())
    header = ["Library", "First text, s", f"{_TEXTS:,} more texts, s", "Memory, MB", "Tokens"]
    print_table("The encoder's tokenizer", header, tokenizer_rows())


def map_rows():
    from sklearn.datasets import load_digits
    from sklearn.decomposition import PCA
    from sklearn.manifold import trustworthiness

    for size in _MAP_SIZES:
        vectors = PCA(50, random_state=0).fit_transform(load_digits().data[:size] / 50)
        for name, draw in {"Ours": our_map, "scikit-learn": sklearn_map}.items():
            first, later, _, points = in_new_process(draw, vectors, vectors)
            yield size, name, first, later, float(trustworthiness(vectors, points))


def our_map(vectors):
    from crosstopic.features.tsne import tsne

    return tsne(vectors, min(30, len(vectors) / 8))


def sklearn_map(vectors):
    from sklearn.manifold import TSNE

    # It allows no fewer than 250 steps, all of them with exaggeration. The default is 1,000.
    return TSNE(perplexity=min(30, len(vectors) / 8), max_iter=400, random_state=0).fit_transform(vectors)


def tokenizer_rows():
    from crosstopic.models.download import download
    from crosstopic.models.granite import RELEASE, load_granite
    from crosstopic.progress import silent
    from crosstopic.reading.samples import sample

    snippets = [document.snippet for document in sample("jaguar")]
    texts = [f"{snippets[row % len(snippets)]} {row}" for row in range(_TEXTS)]
    for name, tokenize, path in (
        ("tiktoken", with_tiktoken, load_granite().folder),
        ("tokenizers", with_tokenizers, download(RELEASE, silent)["tokenizer.json"]),
    ):
        first, later, megabytes, tokens = in_new_process(tokenize, (path, texts[:1]), (path, texts))
        yield name, first, later, megabytes, f"{sum(map(len, tokens)):,}"


def with_tiktoken(job):
    folder, texts = job
    return list(map(_tiktoken(folder), texts))


def with_tokenizers(job):
    file, texts = job
    return [one.ids for one in _tokenizers(file).encode_batch_fast(texts, add_special_tokens=False)]


@cache
def _tiktoken(folder):
    from crosstopic.models.tokenizer import load_tokenizer

    return load_tokenizer(folder)


@cache
def _tokenizers(file):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.no_padding()
    return tokenizer


def in_new_process(work, first_input, later_input):
    """Return the seconds of two calls, the megabytes that the first one kept, and the second one's value."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure, work, first_input, later_input).result()


def _measure(work, first_input, later_input):
    from psutil import Process

    from crosstopic.threads import one_blas_thread

    with one_blas_thread():
        memory, start = Process().memory_info().rss, process_time()
        work(first_input)
        megabytes, middle = (Process().memory_info().rss - memory) // 10**6, process_time()
        value = work(later_input)
        return middle - start, process_time() - middle, megabytes, value
