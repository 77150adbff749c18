"""Every feature, small and large, through the library, the command line and the browser. Read it for the gaps."""

import json
import os
import random
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import median

import crosstopic
from benchmarks.common import (
    CATEGORIES,
    Worker,
    forget_vectors,
    groups_of,
    on_command_line,
    print_table,
    seconds,
    texts_of,
)
from benchmarks.pages import time_pages
from crosstopic import answers, editing, insights
from crosstopic.exports import FORMATS
from crosstopic.methods import METHODS
from crosstopic.reading.samples import sample

_READ_BACK = ("csv", "json", "xlsx", "carrot2-xml")
_COMPARED = ["semantic", "rb", "direct"]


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
    files, later = {name: written(rows, name) for name, rows in inputs.items()}, written(queries[6], "later")
    for title, measure in (
        ("Library", partial(in_library, later=later)),
        ("Command line, cold", partial(in_commands, later=later)),
        ("Browser", partial(time_pages, later=later)),
    ):
        columns = [dict(measure(file)) for file in files.values()]
        rows = ([case, *(cell(column.get(case), unit) for column in columns)] for case in columns[0])
        print_table(title, ["Seconds", *inputs], rows)


def cell(taken, unit):
    return "" if taken is None else f"{taken:.3g}" + (f" ({taken / unit:.2g})" if unit else "")


def written(rows, name):
    """With random stars and dates, so that there are findings to look for."""
    path, chance = Path(os.environ["CROSSTOPIC_HOME"], f"{name}.jsonl"), random.Random(0)
    rows = [
        row | {"stars": chance.randint(1, 5), "date": str(date(2026, 1, 1) + timedelta(chance.randrange(365)))}
        for row in texts_of(rows, "label")
    ]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def in_library(file, later):
    forget_vectors()
    documents = crosstopic.read(file)
    yield "read jsonl", seconds(partial(crosstopic.read, file))
    yield "languages, copies and clutter", seconds(partial(crosstopic.collect, documents))
    for name, method in METHODS.items():
        if len(documents) <= (method.most_texts or len(documents)):
            yield name, seconds(partial(crosstopic.cluster, documents, method=name))
    bench = crosstopic.collect(documents)
    result = crosstopic.cluster(bench)
    actions = {
        "another k": partial(crosstopic.cluster, bench, k=12),
        "sub-topics": partial(editing.open_subtopics, result, 0),
        "merge": partial(editing.merge, result, [0, 1]),
        "explain": partial(insights.explain, result, 0),
        "map": partial(insights.map_points, result),
        "search by meaning": partial(insights.search_by_meaning, result, "a slow query"),
        "findings": partial(answers.findings, result),
        "notebook view": result._repr_html_,
        "save": partial(crosstopic.analyses.save, result, "timed", True),
        "reopen": partial(crosstopic.analyses.load, "timed"),
        "compare three methods": partial(crosstopic.compare, bench, _COMPARED, gold="label"),
        "split into points": partial(crosstopic.split, bench),
        "assign 100 new rows": partial(crosstopic.assign, result, crosstopic.read(later)),
        "own categories": partial(crosstopic.cluster, bench, categories=CATEGORIES),
    }
    yield from ((case, seconds(action)) for case, action in actions.items())
    for name, format in FORMATS.items():
        path = file.with_name(f"{file.stem}-{name}{format.suffix}")
        yield f"export {name}", seconds(partial(crosstopic.export, result, name, path))
        if name in _READ_BACK:
            yield f"read {name}", seconds(partial(crosstopic.read, path))


def in_commands(file, later):
    run = on_command_line
    yield "--help", run("--help")
    forget_vectors()
    yield "cluster", run("cluster", file)
    yield "cluster, vectors cached", run("cluster", file, "--save", file.stem)
    yield "with findings", run("cluster", file, "--findings")
    yield "with a report", run("cluster", file, "--output", file.with_suffix(".html"))
    yield "with own categories", run("cluster", file, *(f"--categories={name}" for name in CATEGORIES))
    yield "assign 100 new rows", run("analyses", "assign", file.stem, later)
    for method in ("fast", "cltm", "rb", "nmf"):
        yield f"cluster --method {method}", run("cluster", file, "--method", method)
    yield "compare three methods", run("compare", file, "--methods", ",".join(_COMPARED), "--gold", "label")
