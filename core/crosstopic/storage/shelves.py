"""Values kept by name."""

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
DRAFT_DAYS = 30  # outlasts a holiday
_LONGEST_DRAFT_TITLE = 200  # leaves room in a name for the mark that makes it unique


class Entry(NamedTuple):
    name: str
    query: str
    rows: int
    saved: str


@dataclass(frozen=True)
class Shelf(Generic[T]):
    _table: str
    noun: str
    _to_json: Callable[[T], Mapping[str, Any]]
    _from_json: Callable[[Mapping[str, Any], str], T]

    def save(self, value: T, name: str, replace: bool = False) -> str:
        """Write it whole or not at all. Returns the name as stored."""
        name, content = checked_name(name), self._to_json(value)
        rows = content.get("set", content)
        row = name, content.get("settings", rows)["query"], len(rows["documents"]), now(), formats.pack(content)
        with store() as db:
            clash = "REPLACE" if replace else "IGNORE"
            if not db.execute(f"INSERT OR {clash} INTO {self._table} VALUES (?, ?, ?, ?, ?)", row).rowcount:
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
        """Changes whenever what is stored under the name does."""
        with store() as db:
            row = db.execute(f"SELECT content FROM {self._table} WHERE name = ?", (checked_name(name),)).fetchone()
        return hashlib.sha256(row[0]).hexdigest() if row else None

    def require_unchanged(self, name: str, revision: str | None) -> None:
        """What the user agreed to lose is what was stored when they were asked."""
        if self.revision(name) != revision:
            raise CrosstopicError(
                f"The {self.noun} {self.title(name)!r} was changed or deleted meanwhile, so nothing was done."
            )

    def title(self, name: str) -> str:
        """The name as the user is shown it."""
        return name

    def entry(self, name: str) -> Entry:
        if not (found := [entry for entry in self.entries() if entry.name == checked_name(name)]):
            raise self._unknown(name)
        return found[0]

    def entries(self) -> list[Entry]:
        """The newest first."""
        with store() as db:
            rows = db.execute(f"SELECT name, query, size, saved FROM {self._table} ORDER BY saved DESC, name")
            return [Entry(*row) for row in rows]

    def delete(self, name: str, with_examples: bool = True) -> list[str]:
        """The names of the later periods from which an analysis's texts were removed with it."""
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
    """Values that nobody has named. Each goes DRAFT_DAYS after its last edit."""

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
