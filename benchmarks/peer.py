"""Time and memory beside BERTopic with its multilingual defaults. The two take turns on the same inputs."""

import sys
import tempfile
import time
from statistics import mean, median

from benchmarks.common import Worker, as_file, forget_vectors, groups_of, machine, print_table
from benchmarks.quality import ari
from crosstopic.progress import silent
from crosstopic.service.preloading import preload


def main(arguments):
    if not arguments.peer_python:
        sys.exit("Give --peer-python: the Python of an environment that has bertopic.")
    print_table(
        f"Beside BERTopic, on {machine()}",
        ["Case", "Crosstopic", "BERTopic", "BERTopic ÷ Crosstopic"],
        rows(arguments),
    )


def rows(arguments):
    pythons = {"semantic": sys.executable, "bertopic": arguments.peer_python}
    groups = groups_of(arguments.data / "suites" / "search-en.jsonl")

    def row(case, ours, theirs, unit="s"):
        return case, f"{ours:.4g} {unit}", f"{theirs:.4g} {unit}", f"{theirs / ours:.1f}"

    def cold(tool, group):
        start = time.perf_counter()
        with Worker(tool, pythons[tool]) as worker:
            answer = worker.cluster(group)
            return answer | {"cold": time.perf_counter() - start}

    # The first turn fills the disk's caches, and is not counted.
    turns = [[cold(tool, group) for tool in pythons] for group in groups[:4]][1:]
    yield row("100 results, cold process", *(median(turn[side]["cold"] for turn in turns) for side in (0, 1)))

    forget_vectors()
    with Worker("semantic") as semantic, Worker("fast") as fast, Worker("bertopic", pythons["bertopic"]) as peer:
        turns = [[paused(worker, group) for worker in (semantic, fast, peer)] for group in groups]
    ours, quick, theirs = (median(turn[side]["seconds"] for turn in turns[1:]) for side in range(3))
    yield row("100 new results, warm", ours, theirs)
    yield row("The same with `fast`", quick, theirs)
    # Only the documents are known, as after preloading. Their names and key points are not.
    forget_vectors()
    with tempfile.TemporaryDirectory() as folder:
        preload(as_file([result for group in groups for result in group], folder), silent)
    with Worker("semantic") as semantic:
        known = [paused(semantic, group)["seconds"] for group in groups]
    yield row("100 known documents, under a new query", median(known[1:]), theirs)
    yield row("Peak memory", turns[-1][0]["memory"], turns[-1][2]["memory"], "MB")
    pairs = list(zip(groups, turns, strict=True))
    yield "ARI", *(mean(ari(group, turn[side]["assignments"]) for group, turn in pairs) for side in (0, 2)), ""

    if not arguments.quick:
        [large] = groups_of(arguments.data / "large.jsonl")
        ours, peers = (cold(tool, large) for tool in pythons)
        yield row("20,000 texts", ours["seconds"], peers["seconds"])
        yield row("Peak memory", ours["memory"], peers["memory"], "MB")
        yield "ARI", ari(large, ours["assignments"]), ari(large, peers["assignments"]), ""


def paused(worker, group):
    time.sleep(0.3)  # the previous tool's idle threads spin for a moment
    return worker.cluster(group)
