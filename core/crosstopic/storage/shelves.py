"""Saves and loads result sets, analyses and drafts by name."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from crosstopic.errors import CrosstopicError
from crosstopic.storage import examples, formats
from crosstopic.storage.database import checked_name, now, store

T = TypeVar("T")
DRAFT_DAYS = 30  # longer than a holiday
_LONGEST_DRAFT_TITLE = 200  # leaves room in a name for the suffix that makes it unique


class Entry(NamedTuple):
    name: str
    query: str
    rows: int
    saved: str


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """One table of the store, which holds values by name."""

    _table: str
    noun: str
    _to_json: Callable[[T], Mapping[str, Any]]
    _from_json: Callable[[Mapping[str, Any], str], T]

    def save(self, value: T, name: str, replace: bool = False) -> str:
        """Store the value in one transaction, and return the name as it was stored."""
        name, content = checked_name(name), self._to_json(value)
        rows = content.get("set", content)
        row = name, content.get("settings", rows)["query"], formats.input_rows(rows), now(), formats.pack(content)
        with store() as db:
            on_conflict = "REPLACE" if replace else "IGNORE"
            if not db.execute(f"INSERT OR {on_conflict} INTO {self._table} VALUES (?, ?, ?, ?, ?)", row).rowcount:
                raise CrosstopicError(
                    f"The {self.noun} {name!r} exists already. Choose another name, or delete it first."
                )
        return name

    def load(self, name: str) -> T:
        with store() as db:
            row = db.execute(f"SELECT content FROM {self._table} WHERE name = ?", (checked_name(name),)).fetchone()
        if not row:
            raise self._unknown(name)
        return self._from_json(formats.unpack(row[0]), name)

    def revision(self, name: str) -> str | None:
        """Return a hash of what is stored under the name, or None if there is nothing."""
        with store() as db:
            row = db.execute(f"SELECT content FROM {self._table} WHERE name = ?", (checked_name(name),)).fetchone()
        return hashlib.sha256(row[0]).hexdigest() if row else None

    def require_unchanged(self, name: str, revision: str | None) -> None:
        """Raise an error if the value has changed since the user was asked to confirm deleting or replacing it."""
        if self.revision(name) != revision:
            raise CrosstopicError(
                f"The {self.noun} {self.title(name)!r} was changed or deleted meanwhile, so nothing was done."
            )

    def title(self, name: str) -> str:
        """Return the name as it is shown to the user."""
        return name

    def entry(self, name: str) -> Entry:
        if not (found := [entry for entry in self.entries() if entry.name == checked_name(name)]):
            raise self._unknown(name)
        return found[0]

    def entries(self) -> list[Entry]:
        """Return the stored entries, newest first."""
        with store() as db:
            rows = db.execute(f"SELECT name, query, size, saved FROM {self._table} ORDER BY saved DESC, name")
            return [Entry(*row) for row in rows]

    def delete(self, name: str, with_examples: bool = True) -> list[str]:
        """Delete the value. Return the names of the later periods from whose examples its texts were removed."""
        with store() as db:
            db.execute("BEGIN IMMEDIATE")
            row = db.execute(f"SELECT content FROM {self._table} WHERE name = ?", (checked_name(name),)).fetchone()
            db.execute(f"DELETE FROM {self._table} WHERE name = ?", (checked_name(name),))
            has_examples = row and with_examples and self._table in examples.TABLES
            later = examples.remove_examples(db, row[0]) if has_examples else []
        if not row:
            raise self._unknown(name)
        return later

    def _unknown(self, name: str) -> CrosstopicError:
        names = ", ".join(entry.name for entry in self.entries()[:20]) or "none"
        return CrosstopicError(f"There is no {self.noun} {name!r}. Stored: {names}.")


class Drafts(Shelf[T]):
    """Values that the user has not saved under a name. Each expires DRAFT_DAYS after its last edit."""

    def new_name(self, title: str) -> str:
        return checked_name(f"{title.strip()[:_LONGEST_DRAFT_TITLE] or 'pasted text'} #{secrets.token_hex(4)}")

    def title(self, name: str) -> str:
        return name.rpartition(" #")[0] or name

    def entries(self) -> list[Entry]:
        oldest = (datetime.now(UTC) - timedelta(days=DRAFT_DAYS)).isoformat(timespec="seconds")
        if any(entry.saved < oldest for entry in super().entries()):
            with store() as db:
                db.execute(f"DELETE FROM {self._table} WHERE saved < ?", (oldest,))
        return super().entries()

    def _unknown(self, name: str) -> CrosstopicError:
        return CrosstopicError(
            f"The draft of {self.title(name)!r} is gone: it was saved under a name, discarded, or not edited "
            f"for {DRAFT_DAYS} days."
        )


result_sets = Shelf("result_sets", "result set", formats.set_to_json, formats.set_from_json)
