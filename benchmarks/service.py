"""The HTTP service on preloaded documents: beside the library, with two clients, and beside a large request."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median

import numpy as np
import psutil

import crosstopic
from benchmarks.common import as_file, forget_vectors, groups_of, machine, print_table, seconds, texts_of
from crosstopic.storage.vectors import count_vectors, keep_vectors

CARROT2, OWN = "/service/cluster", "/v1/cluster"
LARGE_REQUEST = 5000  # texts
LARGE_SITE = 100_000  # documents
ROUNDS = 9  # a shared machine's speed changes by a half from one second to the next


def main(arguments):
    groups = groups_of(arguments.data / "suites/search-en.jsonl")[: 4 if arguments.quick else 10]
    searches = [(rows[0]["query"], texts_of(rows)) for rows in groups]
    large = "", texts_of(groups_of(arguments.data / "large.jsonl")[0][:LARGE_REQUEST])
    forget_vectors()
    with tempfile.TemporaryDirectory() as folder:
        site = as_file([row for rows in groups for row in rows], folder)
        with service("--preload", site) as (port, process):
            print_table(f"The service, on {machine()}", ["Case", "Value"], rows(port, process, searches, large))


def rows(port, process, searches, large):
    def waits(path=OWN):
        return [1000 * seconds(partial(ask, port, path, search)) for search in searches]

    def usual_waits(path=OWN):
        return np.median([waits(path) for _ in range(ROUNDS)], axis=0)

    yield "A known search for the first time, ms", f"{median(waits()):.0f}"
    expected = list(map(library, searches))
    found = [[(c["label"], c["members"]) for c in ask(port, OWN, search)["clusters"]] for search in searches]
    yield "The same clusters as the library's", f"{sum(map(list.__eq__, found, expected))} of {len(searches)}"
    again = [seconds(partial(library, search)) for search in searches * ROUNDS]
    yield "Again, in the library, ms", f"{1000 * median(again):.0f}"
    yield "Again, ms", f"{median(alone := usual_waits()):.0f}"
    yield "Again, in Carrot2's format, ms", f"{median(usual_waits(CARROT2)):.0f}"

    # The first turn lets both workers meet the names. After it the two take turns, so a busy spell falls on both.
    turns = [[throughput(port, clients, searches * 2) for clients in (1, 2)] for _ in range(4)][1:]
    yield "Two clients' throughput ÷ one client's", f"{median(two / one for one, two in turns):.2f}"

    # Only the cache's size can matter, so random vectors stand in for the further documents.
    keep_vectors({os.urandom(16): os.urandom(768) for _ in range(LARGE_SITE - count_vectors())})
    yield f"Again, with {LARGE_SITE:,} vectors in the cache, ms", f"{median(usual_waits()):.0f}"

    slowdowns, memory = [], 0
    with ThreadPoolExecutor(1) as client:
        running = client.submit(ask, port, OWN, large)
        time.sleep(1)
        while not running.done():
            slowdowns += list(np.divide(waits(), alone))
            memory = max(memory, sum(one.memory_info().rss for one in [process, *process.children()]))
        running.result()
    yield f"Beside {LARGE_REQUEST:,} new texts ÷ alone, 95th percentile", f"{np.percentile(slowdowns, 95):.1f}"
    yield "The most memory seen in all its processes, MB", f"{memory / 2**20:.0f}"


@contextmanager
def service(*flags):
    command = [sys.executable, "-m", "crosstopic", "api", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r"\d+$", process.stdout.readline())[0]), psutil.Process(process.pid)
        finally:
            process.terminate()


def library(search):
    query, documents = search
    return [(cluster.label, cluster.members) for cluster in crosstopic.cluster(documents, query).clusters]


def ask(port, path, search):
    """On a new connection, with the client's own JSON work."""
    query, documents = search
    carrot2 = {"language": "English", "algorithm": "Lingo", "parameters": {"queryHint": query}}
    body = {"documents": documents} | (carrot2 if path == CARROT2 else {"query": query})
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, json.dumps(body).encode())
        response = connection.getresponse()
        assert response.status == 200, response.read()
        return json.loads(response.read())


def throughput(port, clients, searches):
    """Requests a second."""
    with ThreadPoolExecutor(clients) as pool:
        return len(searches) / seconds(lambda: list(pool.map(partial(ask, port, OWN), searches)))
