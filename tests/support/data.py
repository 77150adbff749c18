"""Inputs for tests. All are model-written."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

import crosstopic_samples
from support.servers import libre

THREE_TOPICS = {
    "coffee": [
        "Espresso coffee beans roasted dark for a strong cup",
        "How to grind coffee beans for espresso at home",
        "The best espresso machine for fresh coffee beans",
        "Roasted coffee beans lose their aroma in a month",
        "A barista explains espresso and filter coffee",
    ],
    "mars": [
        "The Mars Express lander was lost on the red planet",
        "Orbiter photographs the Mars Express lander on the planet",
        "Why the Mars Express lander never called from the planet",
        "Engineers recall building the Mars Express lander",
        "Solar panels doomed the Mars Express lander",
    ],
    "tennis": [
        "Tennis champion wins the Wimbledon final in five sets",
        "Rain delays the Wimbledon tennis final again",
        "Tickets for the Wimbledon tennis final sell out",
        "A teenager reaches the Wimbledon tennis final",
        "Grass courts are ready for Wimbledon tennis",
    ],
}
TEXTS = [text for texts in THREE_TOPICS.values() for text in texts]
TRUE_GROUPS = {frozenset(range(start, start + 5)) for start in (0, 5, 10)}


def rows_of(name, *columns):
    rows = map(json.loads, crosstopic_samples.path(name).read_text(encoding="utf-8").splitlines())
    return [{key: row[key] for key in columns or row} for row in rows]


def untranslated(name="jaguar"):
    return rows_of(name, "query", "title", "snippet", "url", "topic")


def sample_translator():
    """A LibreTranslate handler that knows the samples' translations, and adds the language's code to others."""
    known = {
        (row[key.partition("_")[0]], key.partition("_")[2]): text
        for name in crosstopic_samples.SAMPLES
        for row in rows_of(name)
        for key, text in row.items()
        if "_" in key
    }
    return libre(lambda text, target: known.get((text, target), f"{text} [{target}]"))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(
        [list(rows[0]), *(row.values() for row in rows)] if isinstance(rows[0], dict) else rows
    )
    return text.getvalue()


def groups(result):
    return {frozenset(cluster.members) for cluster in result.clusters}


def run_cli(*arguments, **options):
    command = [sys.executable, "-m", "crosstopic", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("CROSSTOPIC_TEST_EVERYTHING") else pytest.skip)(f"{what} is not installed.")
    return found
