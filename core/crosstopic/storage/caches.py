"""Answers of services that are worth keeping, and the user's remembered choices."""

import json
import time
from collections.abc import Iterable, Mapping
from typing import Any

from crosstopic.storage.database import store

SEARCH_SECONDS = 600


def known_translations(service: str, source: str, target: str, texts: Iterable[str]) -> dict[str, str]:
    lookup = "SELECT translation FROM translations WHERE service = ? AND source = ? AND target = ? AND text = ?"
    with store() as db:
        return {
            text: row[0]
            for text in texts
            if (row := db.execute(lookup, (service, source, target, text)).fetchone())
        }


def keep_translations(service: str, source: str, target: str, translations: Mapping[str, str]) -> None:
    with store() as db:
        rows = ((service, source, target, *pair) for pair in translations.items())
        db.executemany("INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?, ?)", rows)


def recent_search(key: str) -> Any:
    with store() as db:
        row = db.execute(
            "SELECT content FROM searches WHERE key = ? AND expires > ?", (key, time.time())
        ).fetchone()
    return json.loads(row[0]) if row else None


def keep_search(key: str, answer: Any) -> None:
    with store() as db:
        db.execute("DELETE FROM searches WHERE expires <= ?", (time.time(),))
        row = key, time.time() + SEARCH_SECONDS, json.dumps(answer)
        db.execute("INSERT OR REPLACE INTO searches VALUES (?, ?, ?)", row)


def preference(name: str) -> Any:
    with store() as db:
        row = db.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
    return json.loads(row[0]) if row else None


def set_preference(name: str, value: Any) -> None:
    with store() as db:
        db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))
