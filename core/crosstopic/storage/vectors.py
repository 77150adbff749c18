"""The cache of sentence vectors, keyed by a hash of the encoder and the text. It holds no text.

It only saves time, so it never stops a run: a damaged cache is deleted, and an unusable one is skipped.
"""

import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from crosstopic.errors import CrosstopicError
from crosstopic.storage.database import open_database
from crosstopic.storage.folders import cache_folder

_MOST_VECTORS = 1_200_000  # about 1 GB; the oldest are deleted first
_MOST_IN_MEMORY = 100_000  # about 100 MB
_SCHEMA = [["CREATE TABLE vectors (key BLOB NOT NULL UNIQUE, vector BLOB NOT NULL)"]]
_DAMAGE_ERRORS = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_in_memory: OrderedDict[bytes, bytes] | None = None
_MEMORY_LOCK = threading.Lock()


def keep_vectors_in_memory() -> None:
    """Stop this process from writing vectors to disk, because a text can be partly guessed from its vector."""
    global _in_memory
    _in_memory = OrderedDict()


def known_vectors(keys: Sequence[bytes]) -> dict[bytes, bytes]:
    if (memory := _in_memory) is None:
        return _on_disk(keys)
    with _MEMORY_LOCK:
        known = {key: memory[key] for key in keys if key in memory}
    missing = [key for key in keys if key not in known]
    return known | _on_disk(missing) if missing else known


def _on_disk(keys: Sequence[bytes]) -> dict[bytes, bytes]:
    with _if_possible(), _opened() as db:
        marks = ",".join("?" * len(keys))
        return dict(db.execute(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", keys))
    return {}


def keep_vectors(vectors: Mapping[bytes, bytes]) -> None:
    if (memory := _in_memory) is not None:
        with _MEMORY_LOCK:
            memory.update(vectors)
            while len(memory) > _MOST_IN_MEMORY:
                memory.popitem(last=False)
        return
    with _if_possible(), _opened() as db:
        db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors.items())
        db.execute("DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", [_MOST_VECTORS])


def count_vectors() -> int:
    count = 0
    with _if_possible(), _opened() as db:
        [count] = db.execute("SELECT count(*) FROM vectors").fetchone()
    return count


def delete_vectors() -> None:
    path = _path()
    try:
        for file in (path, Path(f"{path}-journal")):
            if file.exists():
                file.unlink(missing_ok=True)
    except OSError as error:
        raise CrosstopicError(f"Cannot delete {path}: {error.strerror}.") from error


def _path() -> Path:
    return cache_folder() / "vectors.sqlite"


def _opened() -> AbstractContextManager[sqlite3.Connection]:
    return open_database(_path(), _SCHEMA, durable=False)


@contextmanager
def _if_possible() -> Iterator[None]:
    """Ignore errors of the cache inside the block, and delete its file if it is damaged."""
    with suppress(CrosstopicError):
        try:
            yield
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE_ERRORS):
                delete_vectors()
