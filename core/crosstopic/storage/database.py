"""Opening SQLite files: the schema version, migrations and errors."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from crosstopic.errors import CrosstopicError
from crosstopic.storage.folders import data_folder

# Entry i takes a database from version i to i + 1. Append only: released entries have run on users' files.
MIGRATIONS = [
    [
        "CREATE TABLE result_sets (name TEXT PRIMARY KEY, query TEXT NOT NULL, size INTEGER NOT NULL,"
        " saved TEXT NOT NULL, content BLOB NOT NULL)",
        "CREATE TABLE analyses (name TEXT PRIMARY KEY, query TEXT NOT NULL, size INTEGER NOT NULL,"
        " saved TEXT NOT NULL, content BLOB NOT NULL)",
        "CREATE TABLE translations (service TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,"
        " text TEXT NOT NULL, translation TEXT NOT NULL, PRIMARY KEY (service, source, target, text))",
        "CREATE TABLE searches (key TEXT PRIMARY KEY, expires REAL NOT NULL, content BLOB NOT NULL)",
        "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE studies (name TEXT PRIMARY KEY, created TEXT NOT NULL, content BLOB NOT NULL)",
        "CREATE TABLE evaluators (token TEXT PRIMARY KEY, study TEXT NOT NULL REFERENCES studies"
        " ON DELETE CASCADE, number INTEGER NOT NULL, tasks TEXT NOT NULL, UNIQUE (study, number))",
        "CREATE TABLE ratings (token TEXT NOT NULL REFERENCES evaluators ON DELETE CASCADE ON UPDATE CASCADE,"
        " position INTEGER NOT NULL, internal INTEGER NOT NULL, external INTEGER NOT NULL,"
        " comment TEXT NOT NULL, time TEXT NOT NULL, PRIMARY KEY (token, position))",
    ],
    [
        "CREATE TABLE drafts (name TEXT PRIMARY KEY, query TEXT NOT NULL, size INTEGER NOT NULL,"
        " saved TEXT NOT NULL, content BLOB NOT NULL)",
        "ALTER TABLE translations ADD COLUMN expires REAL NOT NULL DEFAULT 0",
        "UPDATE translations SET expires = strftime('%s', 'now', '+30 days')",
        "CREATE INDEX translations_by_expiry ON translations (expires)",
    ],
    [
        "ALTER TABLE evaluators ADD COLUMN note TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE evaluators ADD COLUMN deleted_ratings INTEGER",  # NULL unless the evaluator was removed
    ],
    [
        "CREATE TABLE unfinished_ratings (token TEXT NOT NULL REFERENCES evaluators ON DELETE CASCADE"
        " ON UPDATE CASCADE, position INTEGER NOT NULL, internal INTEGER, external INTEGER,"
        " comment TEXT NOT NULL, time TEXT NOT NULL, PRIMARY KEY (token, position))",
    ],
]
EXPIRING_TABLES = ("translations", "searches")
_CREATING = threading.Lock()


@contextmanager
def store() -> Iterator[sqlite3.Connection]:
    """Open the user's database. Leaving the block commits, and waits until the commit is on disk."""
    path = data_folder() / "crosstopic.sqlite"
    try:
        with open_database(path, MIGRATIONS, durable=True) as connection:
            _delete_expired(connection)
            yield connection
    except sqlite3.DatabaseError as error:
        raise CrosstopicError(f"Cannot use {path}: {error}. Check the disk and the file's permissions.") from error


@contextmanager
def open_database(path: Path, migrations: Sequence[Sequence[str]], durable: bool) -> Iterator[sqlite3.Connection]:
    _keep_private(path)
    with closing(sqlite3.connect(path, timeout=60, isolation_level="IMMEDIATE")) as connection:
        connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        if _version(connection) != len(migrations):
            _migrate(connection, migrations, path)
        with connection:
            yield connection


def _keep_private(path: Path) -> None:
    """Create the file if needed, and let only its owner read it. A new journal gets the same permissions."""
    # Closing any descriptor of a file drops this process's SQLite locks on it, so only a new file is opened.
    with _CREATING, suppress(OSError):
        path.touch(0o600, exist_ok=False)
    for file in (path, Path(f"{path}-journal")):
        with suppress(OSError):  # absent, or on a file system without permissions
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)


def _delete_expired(connection: sqlite3.Connection) -> None:
    """Delete expired cache rows. This runs on every use of the store, so that old texts do not stay in it."""
    moment = [time.time()]
    with suppress(sqlite3.OperationalError), connection:  # a read-only store can still be read
        for table in EXPIRING_TABLES:
            if connection.execute(f"SELECT 1 FROM {table} WHERE expires <= ?", moment).fetchone():
                connection.execute(f"DELETE FROM {table} WHERE expires <= ?", moment)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection, migrations: Sequence[Sequence[str]], path: Path) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection)  # again under the lock: another process may have been first
        if version > len(migrations):
            raise CrosstopicError(f"{path} was written by a newer Crosstopic. Upgrade to open it.")
        for statements in migrations[version:]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(migrations)}")


def checked_name(name: str) -> str:
    name = " ".join(str(name).split())
    if not 0 < len(name) <= 300:
        raise CrosstopicError("A name needs 1 to 300 characters.")
    return name


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
