"""What the benchmarks share."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

CATEGORIES = ["Databases", "Music"]


@contextmanager
def scratch_folders(keep_vectors):
    """An empty store, and for timings an empty vector cache. The converted model is shared."""
    from crosstopic.models.encoding import load_encoder
    from crosstopic.storage.folders import cache_folder

    load_encoder()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users' imports are compiled once, so these should be
    with tempfile.TemporaryDirectory() as folder:
        if not keep_vectors:
            Path(folder, "models").symlink_to(cache_folder() / "models")
            os.environ["CROSSTOPIC_CACHE"] = folder
        os.environ["CROSSTOPIC_HOME"] = folder
        yield


def forget_vectors():
    Path(os.environ["CROSSTOPIC_CACHE"], "vectors.sqlite").unlink(missing_ok=True)


def groups_of(path):
    groups = defaultdict(list)
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        groups[row["group"]].append(row)
    return list(groups.values())


def texts_of(rows, *more):
    """Only what a user would have: never the gold label or the language."""
    return [{key: row[key] for key in ("title", "snippet", "url", *more) if key in row} for row in rows]


def as_file(rows, folder):
    path = Path(folder, "documents.jsonl")
    path.write_text("\n".join(map(json.dumps, texts_of(rows))), encoding="utf-8")
    return str(path)


def machine():
    from crosstopic.threads import cores

    extensions = np.show_config("dicts")["SIMD Extensions"]
    return f"{cores()} cores with {', '.join([*extensions['baseline'], *extensions.get('found', ())])}"


def synthetic(words, rows, seed=0, topics=100):
    """Distinct texts of ten words: five from one topic's own thirty, and five from all by Zipf's law."""
    random = np.random.default_rng(seed)
    vocabulary = np.array(words, dtype=object)
    own = random.choice(np.arange(200, len(words)), (topics, 30))
    zipf = 1 / np.arange(1, len(words) + 1)
    topic = random.integers(topics, size=rows)
    topical = own[topic[:, None], random.choice(30, (rows, 5), p=zipf[:30] / zipf[:30].sum())]
    common = random.choice(len(words), (rows, 5), p=zipf / zipf.sum())
    chosen = vocabulary[random.permuted(np.hstack([topical, common]), axis=1)]
    return [{"snippet": " ".join(text), "label": int(label)} for text, label in zip(chosen, topic, strict=True)]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def on_command_line(*arguments):
    command = [sys.executable, "-m", "crosstopic", *map(str, arguments)]
    return seconds(partial(subprocess.run, command, check=True, capture_output=True))


def print_table(title, header, rows):
    print(f"### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(
            "|",
            " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row),
            "|",
            flush=True,
        )
    print()


class Worker:
    """A process that clusters on request, so that the product and its peer can take turns."""

    def __init__(self, tool, python=sys.executable):
        command = [python, str(Path(__file__).with_name("worker.py")), tool]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def cluster(self, rows, **options):
        """Seconds, peak megabytes so far, and the assignments."""
        request = {"query": rows[0].get("query"), "rows": texts_of(rows), "options": options}
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())
