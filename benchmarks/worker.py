"""Clusters each line of standard input with `semantic`, `fast` or `bertopic`. Runs in the tool's own
environment.
"""

import json
import os
import sys
import time

tool = sys.argv[1]
sys.path.pop(0)  # the modules beside this one must not shadow a library's

if tool == "bertopic":
    os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    from bertopic import BERTopic

    encoder = None

    def cluster(rows, query, options):
        global encoder
        model = BERTopic(language="multilingual", embedding_model=encoder)
        topics, _ = model.fit_transform([f"{row['title']} {row['snippet']}" for row in rows])
        encoder = model.embedding_model  # loaded once, as the product's is
        return list(map(int, topics))

else:
    import crosstopic

    def cluster(rows, query, options):
        return crosstopic.cluster(rows, query, tool, options=options).assignments


def peak_megabytes():
    """Linux's figure for this program alone; getrusage would count the parent's memory before exec."""
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


for line in sys.stdin:
    request = json.loads(line)
    start = time.perf_counter()
    assignments = cluster(**request)
    taken = time.perf_counter() - start
    answer = {"seconds": taken, "memory": peak_megabytes(), "assignments": assignments}
    print(json.dumps(answer), flush=True)
