"""Sample inputs. All of them are model-written and model-labelled, and every address is on example.org."""

from importlib.resources import files
from pathlib import Path

NOTE = "The samples are model-written and model-labelled."
GOLD_COLUMN = "topic"
SEARCHES = ("jaguar", "apple", "mercury")
SAMPLES = {
    **dict.fromkeys(SEARCHES, "40 English and 40 Chinese search results, each translated into the other language"),
    "microblog": "150 English posts, with French and German translations",
}


def path(name: str) -> Path:
    return Path(str(files(__name__) / f"{name}.jsonl"))
