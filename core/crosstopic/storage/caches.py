"""The caches of translations and searches, and the user's remembered choices."""

import json
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from crosstopic.storage.database import EXPIRING_TABLES, store
from crosstopic.storage.vectors import count_vectors, delete_vectors

SEARCH_SECONDS = 600
TRANSLATION_DAYS = 30  # long enough to come back to a piece of work


@dataclass(frozen=True)
class Cached:
    """How much the caches hold. As text: "12 translations, 1 search and 80 sentence vectors"."""

    translations: int
    searches: int
    vectors: int

    def __str__(self) -> str:
        return (
            f"{self.translations:,} translation{'s' * (self.translations != 1)}, "
            f"{self.searches:,} search{'es' * (self.searches != 1)} and "
            f"{self.vectors:,} sentence vector{'s' * (self.vectors != 1)}"
        )


def cached() -> Cached:
    with store() as db:
        rows = {table: db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in EXPIRING_TABLES}
    return Cached(**rows, vectors=count_vectors())


def empty_caches() -> Cached:
    """Delete cached translations, searches and vectors, and return how many. Models and saved work stay."""
    removed = cached()
    with store() as db:
        for table in EXPIRING_TABLES:
            db.execute(f"DELETE FROM {table}")
        db.commit()
        db.execute("VACUUM")  # rewrites the file, so that no deleted text stays in it
    delete_vectors()
    return removed


def known_translations(service: str, source: str, target: str, texts: Iterable[str]) -> dict[str, str]:
    lookup = "SELECT translation FROM translations WHERE service = ? AND source = ? AND target = ? AND text = ?"
    with store() as db:
        return {
            text: row[0]
            for text in texts
            if (row := db.execute(lookup, (service, source, target, text)).fetchone())
        }


def keep_translations(service: str, source: str, target: str, translations: Mapping[str, str]) -> None:
    expires = time.time() + TRANSLATION_DAYS * 24 * 3600
    with store() as db:
        rows = ((service, source, target, *pair, expires) for pair in translations.items())
        db.executemany("INSERT OR REPLACE INTO translations VALUES (?, ?, ?, ?, ?, ?)", rows)


def recent_search(key: str) -> Any:
    with store() as db:
        row = db.execute(
            "SELECT content FROM searches WHERE key = ? AND expires > ?", (key, time.time())
        ).fetchone()
    return json.loads(row[0]) if row else None


def keep_search(key: str, answer: Any) -> None:
    with store() as db:
        row = key, time.time() + SEARCH_SECONDS, json.dumps(answer)
        db.execute("INSERT OR REPLACE INTO searches VALUES (?, ?, ?)", row)


def preference(name: str) -> Any:
    with store() as db:
        row = db.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
    return json.loads(row[0]) if row else None


def set_preference(name: str, value: Any) -> None:
    with store() as db:
        db.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))


def first_preference(name: str, value: Any) -> Any:
    """Return the stored choice, after storing `value` if there is none yet."""
    with store() as db:
        db.execute("INSERT OR IGNORE INTO preferences VALUES (?, ?)", (name, json.dumps(value)))
    return preference(name)
