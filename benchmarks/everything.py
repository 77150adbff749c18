"""Every method, reader, export and page, small and large, through the library, the CLI and the browser."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

import crosstopic
from benchmarks.common import Worker, forget_vectors, groups_of, print_table, seconds, texts_of
from benchmarks.pages import time_pages
from crosstopic import editing, insights
from crosstopic.exports import FORMATS
from crosstopic.methods import METHODS
from crosstopic.reading.samples import sample


def main(arguments):
    queries = groups_of(arguments.data / "suites" / "search-en.jsonl")
    [large] = groups_of(arguments.data / "large.jsonl")
    inputs = {"100 rows": queries[5]} | ({} if arguments.quick else {"20,000 rows": large})
    unit = None
    if arguments.peer_python:
        with Worker("bertopic", arguments.peer_python) as peer:
            unit = median([peer.cluster(group)["seconds"] for group in queries[:4]][1:])
        print(f"In brackets: as a multiple of BERTopic's {unit:.2f} s for 100 results, warm.\n")
    crosstopic.compare(sample("jaguar"), list(METHODS))  # so that no figure holds a library's loading
    files = {name: written(texts_of(rows, "label")) for name, rows in inputs.items()}
    for title, measure in (
        ("Library", in_library),
        ("Command line, cold", on_command_line),
        ("Browser", time_pages),
    ):
        columns = [dict(measure(file)) for file in files.values()]
        rows = ([case, *(cell(column.get(case), unit) for column in columns)] for case in columns[0])
        print_table(title, ["Seconds", *inputs], rows)


def cell(taken, unit):
    return "" if taken is None else f"{taken:.3g}" + (f" ({taken / unit:.2g})" if unit else "")


def written(rows):
    path = Path(os.environ["CROSSTOPIC_HOME"], f"{len(rows)}.jsonl")
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def in_library(file):
    forget_vectors()
    documents = crosstopic.read(file)
    for name, method in METHODS.items():
        if len(documents) <= (method.most_texts or len(documents)):
            yield name, seconds(partial(crosstopic.cluster, documents, method=name))
    result = crosstopic.cluster(documents)
    yield "another k", seconds(partial(crosstopic.cluster, result.collection, k=12))
    yield "sub-topics", seconds(partial(editing.open_subtopics, result, 0))
    yield "merge", seconds(partial(editing.merge, result, [0, 1]))
    yield "explain", seconds(partial(insights.explain, result, 0))
    yield "map", seconds(partial(insights.map_points, result))
    yield "save", seconds(partial(crosstopic.analyses.save, result, "timed", True))
    yield "reopen", seconds(partial(crosstopic.analyses.load, "timed"))
    yield "read jsonl", seconds(partial(crosstopic.read, file))
    for name, format in FORMATS.items():
        path = file.with_name(f"{file.stem}-{name}{format.suffix}")
        yield f"export {name}", seconds(partial(crosstopic.export, result, name, path))
        if name != "html":
            yield f"read {name}", seconds(partial(crosstopic.read, path))


def on_command_line(file):
    def run(*arguments):
        command = [sys.executable, "-m", "crosstopic", *map(str, arguments)]
        return seconds(partial(subprocess.run, command, check=True, capture_output=True))

    forget_vectors()
    yield "--help", run("--help")
    yield "cluster", run("cluster", file)
    yield "cluster, vectors cached", run("cluster", file, "--k", 12)
    for method in ("fast", "cltm", "rb", "nmf"):
        yield f"cluster --method {method}", run("cluster", file, "--method", method)
    yield "compare, three methods", run("compare", file, "--methods", "semantic,rb,direct", "--gold", "label")
