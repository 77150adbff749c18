"""Removes a deleted analysis's texts from later periods, which keep answered ones and some examples."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted
from crosstopic.storage.formats import pack, set_from_json, unpack

TABLES = ("analyses", "drafts")
WHAT_STAYS = (
    "Later periods that were compared with it keep its topics' names and sizes, also by group (such as country). "
    "Its texts stay in any other analysis, result set or study made from them, in tabs that are open, and in the "
    "cached translations."
)


def remove_examples(db: sqlite3.Connection, deleted: bytes) -> list[str]:
    """Remove the deleted analysis's texts from all examples, and return the names of what was changed.

    Topics and counts stay. A text also stays if a saved analysis still has it among its own rows, as when one
    analysis was saved under two names.
    """
    try:
        texts = _texts(unpack(deleted))
    except CrosstopicError:  # a damaged analysis can still be deleted
        return []
    later = [(key, content) for key, content in _stored(db, TABLES) if any(e in texts for e in _examples(content))]
    to_remove = {example for _, content in later for example in _examples(content) if example in texts}
    for _, content in _stored(db, TABLES[:1]) if to_remove else ():
        own = _texts(content)
        to_remove = {example for example in to_remove if example not in own}
    changed = [(key, content) for key, content in later if to_remove.intersection(_examples(content))]
    for (table, name), content in changed:
        for topic in content["baseline"]["topics"]:
            topic["examples"] = [example for example in topic["examples"] if example not in to_remove]
        answers = content["baseline"].get("answers", [])
        content["baseline"]["answers"] = [answer for answer in answers if answer["text"] not in to_remove]
        db.execute(f"UPDATE {table} SET content = ? WHERE name = ?", (pack(content), name))
    return [name for (_, name), _ in changed]


def removal_notice(later: list[str]) -> str:
    """Return the message for the user about the names that `remove_examples` returned."""
    periods = counted(len(later), "later period")
    return f"Its texts were also removed from {periods}, which had kept some as examples." if later else ""


def _stored(db: sqlite3.Connection, tables: tuple[str, ...]) -> Iterator[tuple[tuple[str, str], dict[str, Any]]]:
    for table in tables:
        for name, packed in db.execute(f"SELECT name, content FROM {table} ORDER BY name"):
            with suppress(CrosstopicError):
                yield (table, name), unpack(packed)


def _examples(content: dict[str, Any]) -> list[str]:
    baseline = content.get("baseline") or {}
    examples = [example for topic in baseline.get("topics", ()) for example in topic["examples"]]
    return [*examples, *(answer["text"] for answer in baseline.get("answers", ()))]


def _texts(content: dict[str, Any]) -> str:
    """Return an analysis's texts and translations as one string, because an example may be only part of a text."""
    documents = set_from_json(content["set"])
    translations = {passage.text for d in documents for passage in d.translations.values()}
    return "\0".join(translations | {d.whole.text for d in documents})
