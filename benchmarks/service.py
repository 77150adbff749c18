"""What a request over HTTP costs beyond the library, and what 20 clients at once get."""

import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median

import crosstopic
from benchmarks.common import forget_vectors, groups_of, print_table, texts_of
from crosstopic.reading.samples import sample

CLIENTS = 20
CARROT2, OWN = "/service/cluster?serviceInfo", "/v1/cluster"


def main(arguments):
    results, groups = 25 if arguments.quick else 100, groups_of(arguments.data / "suites/search-en.jsonl")
    searches = [(rows[0]["query"], texts_of(rows[:results])) for rows in groups[:CLIENTS]]
    crosstopic.cluster(sample("jaguar"))
    forget_vectors()
    with service() as port:
        # The service writes no vector to disk, so after it the texts are still new to the library.
        costs = [["Carrot2's", "new", *cost(port, CARROT2, searches)]]
        expected = [members(library(search)) for search in searches]
        costs.append(["Carrot2's", "seen", *cost(port, CARROT2, searches * 2)])
        costs.append(["Our own", "seen", *cost(port, OWN, searches * 2)])
    header = ["Endpoint", "Texts", "Library, ms", "HTTP, ms", "Median difference, ms", "Outside clustering, ms"]
    print_table(f"A request of {results} results", header, costs)

    forget_vectors()
    rates = {}
    for clients in (1, CLIENTS):
        with service() as port:
            rates["new", clients] = throughput(port, clients, searches, expected)
            if clients > 1:  # in turns, so that a busy spell falls on both
                turns = [[throughput(port, n, searches, expected) for n in (1, CLIENTS)] for _ in range(3)]
    for clients, trials in zip((1, CLIENTS), zip(*turns, strict=True), strict=True):
        rates["seen", clients] = median(rate for rate, _ in trials), min(right for _, right in trials)
    rows = [
        [texts, clients, f"{rate:.1f}", f"{rate / rates[texts, 1][0]:.2f}", f"{right} of {len(searches)}"]
        for (texts, clients), (rate, right) in rates.items()
    ]
    print_table("Throughput", ["Texts", "Clients", "Requests a second", "Ratio", "Same as the library"], rows)


@contextmanager
def service():
    command = [sys.executable, "-m", "crosstopic", "api", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r"\d+$", process.stdout.readline())[0])
        finally:
            process.kill()


def library(search):
    query, documents = search
    return crosstopic.cluster(documents, query)


def members(result):
    return [([cluster.label], cluster.members) for cluster in result.clusters]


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


def cost(port, path, searches):
    """Medians. The last is the round trip less the time that the service says it clustered, so it is steadier."""
    trials = []
    for search in searches:
        start = time.perf_counter()
        answer = ask(port, path, search)
        between = time.perf_counter()
        library(search)
        ours, theirs = 1000 * (between - start), 1000 * (time.perf_counter() - between)
        inside = answer.get("serviceInfo", {}).get("clusteringTimeMillis")
        trials.append([theirs, ours, ours - theirs, None if inside is None else ours - inside])
    return ["" if None in column else f"{median(column):.1f}" for column in zip(*trials, strict=True)]


def throughput(port, clients, searches, expected):
    """Requests a second, and how many got the library's labels and members."""
    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        answers = list(pool.map(partial(ask, port, CARROT2), searches))
    rate = len(searches) / (time.perf_counter() - start)
    found = ([(c["labels"], c["documents"]) for c in answer["clusters"]] for answer in answers)
    return rate, sum(one == other for one, other in zip(found, expected, strict=True))
