"""The cache of sentence vectors, keyed by a hash of the encoder and the text. It holds no text."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from crosstopic.storage.database import open_database
from crosstopic.storage.folders import cache_folder

_MOST_VECTORS = 1_200_000  # about 1 GB; the oldest go first
_SCHEMA = [["CREATE TABLE vectors (key BLOB NOT NULL UNIQUE, vector BLOB NOT NULL)"]]


class VectorCache:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        marks = ",".join("?" * len(keys))
        return dict(self._connection.execute(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", keys))

    def put(self, vectors: Mapping[bytes, bytes]) -> None:
        with self._connection as connection:
            connection.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())
            connection.execute(
                "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", [_MOST_VECTORS]
            )


@contextmanager
def vector_cache() -> Iterator[VectorCache]:
    with open_database(cache_folder() / "vectors.sqlite", _SCHEMA, durable=False) as connection:
        yield VectorCache(connection)
