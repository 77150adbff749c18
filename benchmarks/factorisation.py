"""The joint factorisation beside scikit-learn's NMF, at 100 dimensions, and how it grows."""

import contextlib
import time
import tracemalloc
import warnings
from itertools import product

from sklearn.decomposition import NMF

import crosstopic
from benchmarks.common import groups_of, print_table, seconds, texts_of
from crosstopic.methods.nmf.factorisation import SOLVERS, factorise
from crosstopic.settings.clustering import Settings

DIMENSIONS = 100
LANGUAGES = ("en", "fr", "it", "de", "es")


def main(arguments):
    warnings.simplefilter("ignore")
    [titles] = groups_of(arguments.data / "large.jsonl")
    [parallel] = groups_of(arguments.data / "parallel.jsonl")
    matrix = matrices(titles[:3500], ["en"])[0]
    factorise([matrix[:200]], 5, [])  # loads the compiled step
    # 3,500 texts in five languages: each joins two of the parallel sentences.
    columns = ["snippet", *(f"snippet_{code}" for code in LANGUAGES[1:])]
    pairs = [(parallel[n % 700], parallel[(n % 700 + 1 + n // 700) % 700]) for n in range(3500)]
    views = matrices([{name: f"{a[name]} {b[name]}" for name in columns} for a, b in pairs], LANGUAGES)
    header = [
        "Input",
        "Solver",
        "Languages",
        "Seconds",
        "Objective",
        "scikit-learn's seconds",
        "Ratio per language",
    ]
    print_table("3,500 texts", header, [*beside_peer("titles", [matrix]), *beside_peer("sentence pairs", views)])
    print_table(
        "Growth, 20 passes", ["Texts", "Seconds", "Peak MB"], (growth(titles[:count]) for count in (2000, 20000))
    )


def matrices(rows, languages):
    documents = texts_of(rows, *(f"snippet_{code}" for code in languages))
    vocabulary = crosstopic.collect(documents).features(Settings(method="rb")).vocabulary
    return [vocabulary.terms_in(code).shared_by(1).tf_idf().astype(float) for code in languages]


def beside_peer(name, views):
    """scikit-learn gets the fewest passes, of a rising series, that come within 0.1% of our objective on one
    language.
    """
    target = factorise(views[:1], DIMENSIONS, []).objective[-1]
    for passes in (10, 14, 20, 28, 40, 56, 80, 113, 160, 226):
        model = NMF(DIMENSIONS, max_iter=passes, tol=0, random_state=0)
        theirs = seconds(lambda model=model: model.fit(views[0]))
        if model.reconstruction_err_**2 <= target * 1.001:
            break
    yield name, f"scikit-learn, {passes} passes", 1, theirs, float(model.reconstruction_err_**2), "", ""
    for solver, count in product(SOLVERS, sorted({1, min(2, len(views)), len(views)})):
        start = time.perf_counter()
        factors = factorise(views[:count], DIMENSIONS, [1.0] * (count - 1), solver)
        ours = time.perf_counter() - start
        yield name, solver, count, ours, factors.objective[-1], theirs, ours / count / theirs


def growth(rows):
    views = matrices(rows, ["en"]) * 2

    def stop(stage, done, total):
        if done == 20:
            raise StopIteration

    def run():
        with contextlib.suppress(StopIteration):
            factorise(views, DIMENSIONS, [1.0], progress=stop, tolerance=0)

    taken = seconds(run)
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return len(rows), taken, round(peak)
