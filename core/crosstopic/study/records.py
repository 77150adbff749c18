"""Studies, their evaluators and their scores in the store."""

import json
import secrets
import sqlite3
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.formatting import counted
from crosstopic.settings.declaration import one_line
from crosstopic.storage.database import checked_name, now, store
from crosstopic.storage.formats import pack, unpack
from crosstopic.study.design import MAX_EVALUATORS
from crosstopic.study.plan import (
    HIGHEST,
    LOWEST,
    SCALES,
    Clustering,
    Group,
    Query,
    Study,
    Task,
    Text,
    assign_tasks,
)
from crosstopic.study.servers import server_for_links
from crosstopic.study.workload import load_of

MAX_COMMENT_LENGTH = 2000
MAX_NOTE_LENGTH = 200
RATING_PATH = "/rate"


class Rating(NamedTuple):
    internal: int | None  # None only in an unfinished rating
    external: int | None
    comment: str
    time: str


@dataclass(frozen=True)
class Evaluator:
    token: str
    study: str
    number: int
    tasks: list[Task]
    ratings: dict[int, Rating]  # by position in `tasks`, from 1
    note: str = ""  # private to the researcher: not in evaluators' pages, exported scores or reports
    unfinished: dict[int, Rating] = field(default_factory=dict)  # these lack a score, and are not analysed

    def entered(self, position: int) -> Rating:
        """Return what the evaluator has entered for a grouping so far, which may be an empty rating."""
        return self.ratings.get(position) or self.unfinished.get(position) or Rating(None, None, "", "")

    @property
    def waiting(self) -> list[int]:
        """The positions that have no rating yet."""
        return [position for position in range(1, len(self.tasks) + 1) if position not in self.ratings]

    def minutes_left(self, study: Study) -> int:
        return load_of(study, (self.tasks[n - 1] for n in self.waiting), from_the_start=not self.ratings).minutes

    @property
    def name(self) -> str:
        return f"evaluator {self.number}"

    def link(self, server: str) -> str:
        return f"{server.rstrip('/')}{RATING_PATH}/{self.token}"


def study_names() -> list[str]:
    with store() as db:
        return [name for (name,) in db.execute("SELECT name FROM studies ORDER BY created DESC, name")]


def require_unused(name: str) -> None:
    if name in study_names():
        raise CrosstopicError(f"The study {name!r} exists already. Choose another name.")


def save_study(study: Study) -> Study:
    """Store a prepared study, make its evaluators' links, and return the stored study."""
    study = replace(study, name=checked_name(study.name), created=now())
    with store() as db:
        row = study.name, study.created, pack(vars(study))
        if not db.execute("INSERT OR IGNORE INTO studies VALUES (?, ?, ?)", row).rowcount:
            require_unused(study.name)
        _insert_evaluators(db, study, study.evaluators)
    return study


def load_study(name: str) -> Study:
    with store() as db:
        row = db.execute("SELECT content, created FROM studies WHERE name = ?", (checked_name(name),)).fetchone()
    if not row:
        raise CrosstopicError(f"There is no study {name!r}. Stored: {', '.join(study_names()) or 'none'}.")
    return _unpacked(*row)


def contents_of(name: str) -> str:
    """Return the study's numbers of links and ratings in words, to show before it is deleted."""
    evaluators = evaluators_of(name)
    ratings = sum(len(evaluator.ratings) for evaluator in evaluators)
    return f"{counted(len(evaluators), 'link')} and {counted(ratings, 'rating')}"


def delete_study(name: str) -> None:
    """Delete the study with all its links and scores."""
    study = load_study(name)
    with store() as db:
        db.execute("DELETE FROM studies WHERE name = ?", (study.name,))


def add_evaluators(name: str, count: int) -> list[Evaluator]:
    study = load_study(name)
    whole_number("The number of further evaluators", count, 1, MAX_EVALUATORS - len(evaluators_of(name)))
    with store() as db:
        db.execute("BEGIN IMMEDIATE")
        _insert_evaluators(db, study, count)
    return evaluators_of(name)[-count:]


def revoke(name: str, number: int) -> Evaluator:
    """Return the evaluator with a new link. The old link stops working, and their scores stay."""
    return _update_evaluator(evaluator_of(name, number), "token", _new_token())


def set_note(name: str, number: int, note: str) -> Evaluator:
    """Store the researcher's private note on an evaluator, such as their name, and return the evaluator."""
    if len(note := one_line(note)) > MAX_NOTE_LENGTH:
        raise CrosstopicError(f"A note can have at most {MAX_NOTE_LENGTH} characters.")
    return _update_evaluator(evaluator_of(name, number), "note", note)


def remove_evaluator(name: str, number: int) -> None:
    """Delete an evaluator's link, note and scores. The removal is recorded, and the number is not used again."""
    evaluator = evaluator_of(name, number)
    who = "study = ? AND number = ? AND deleted_ratings IS NULL"
    with store() as db:
        key = evaluator.study, evaluator.number
        theirs = f"token IN (SELECT token FROM evaluators WHERE {who})"
        db.execute(f"DELETE FROM unfinished_ratings WHERE {theirs}", key)
        lost = db.execute(f"DELETE FROM ratings WHERE {theirs}", key)
        db.execute(
            f"UPDATE evaluators SET token = ?, note = '', deleted_ratings = ? WHERE {who}",
            (_new_token(), lost.rowcount, *key),
        )


def removals(name: str) -> dict[int, int]:
    """Return the number of deleted ratings for each removed evaluator's number."""
    with store() as db:
        found = "SELECT number, deleted_ratings FROM evaluators WHERE study = ? AND deleted_ratings IS NOT NULL"
        return dict(db.execute(f"{found} ORDER BY number", (checked_name(name),)))


def evaluators_of(name: str) -> list[Evaluator]:
    return _evaluators("study", load_study(name).name)


def evaluator_of(name: str, number: int) -> Evaluator:
    evaluators = {evaluator.number: evaluator for evaluator in evaluators_of(name)}
    if isinstance(number, bool) or number not in evaluators:
        numbers = ", ".join(map(str, evaluators)) or "none"
        raise CrosstopicError(f"The study {name!r} has no evaluator {number!r}. Its evaluators are: {numbers}.")
    return evaluators[number]


def invitations(name: str, server: str | None = None) -> list[dict[str, Any]]:
    """Return each evaluator's link, minutes, progress and note.

    Links lead to `server`, or by default to a dashboard that runs on this store.
    """
    study, server = load_study(name), server or server_for_links()
    return [
        {
            "evaluator": e.name,
            "link": e.link(server),
            "minutes": load_of(study, e.tasks).minutes,
            "rated": f"{len(e.ratings)} of {len(e.tasks)}",
            "note": e.note,
        }
        for e in evaluators_of(name)
    ]


def evaluator_with(token: str) -> Evaluator | None:
    return next(iter(_evaluators("token", token)), None)


def rate(
    evaluator: Evaluator, position: int, internal: int | None, external: int | None, comment: str = ""
) -> None:
    """Store an evaluator's scores for one grouping, replacing any earlier ones.

    They are on disk when this returns. A rating that lacks a score is kept as unfinished, and is shown only on the
    evaluator's own pages.
    """
    whole_number("The position", position, 1, len(evaluator.tasks))
    scores = [
        None if score is None else whole_number(scale, score, LOWEST, HIGHEST)
        for scale, score in zip(SCALES.values(), (internal, external), strict=True)
    ]
    comment = comment.replace("\r\n", "\n").strip()
    if len(comment) > MAX_COMMENT_LENGTH:
        raise CrosstopicError(f"A comment can have at most {MAX_COMMENT_LENGTH:,} characters.")
    with store() as db:
        key, table = (evaluator.token, position), "ratings" if all(scores) else "unfinished_ratings"
        db.execute("DELETE FROM unfinished_ratings WHERE token = ? AND position = ?", key)
        db.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?, ?, ?, ?)", (*key, *scores, comment, now()))


def _new_token() -> str:
    return secrets.token_urlsafe(18)


def _update_evaluator(evaluator: Evaluator, column: str, value: Any) -> Evaluator:
    with store() as db:
        key = evaluator.study, evaluator.number
        db.execute(f"UPDATE evaluators SET {column} = ? WHERE study = ? AND number = ?", (value, *key))
    return replace(evaluator, **{column: value})


def _insert_evaluators(db: sqlite3.Connection, study: Study, count: int) -> None:
    """Add `count` evaluators. They first take over the tasks of removed ones, which keeps the design balanced."""
    rows = db.execute("SELECT tasks, deleted_ratings FROM evaluators WHERE study = ?", (study.name,)).fetchall()
    held, free = Counter(tasks for tasks, deleted in rows if deleted is None), []
    for tasks in map(json.dumps, assign_tasks(study, len(rows) + count)):
        held[tasks] -= 1
        if held[tasks] < 0:
            free.append(tasks)
    for number, tasks in enumerate(free[:count], len(rows) + 1):
        row = _new_token(), study.name, number, tasks
        db.execute("INSERT INTO evaluators (token, study, number, tasks) VALUES (?, ?, ?, ?)", row)


def _evaluators(column: str, value: str) -> list[Evaluator]:
    with store() as db:
        found = db.execute(
            f"SELECT token, study, number, tasks, note FROM evaluators WHERE {column} = ?"
            " AND deleted_ratings IS NULL ORDER BY number",
            (value,),
        ).fetchall()
        return [
            Evaluator(
                token,
                study,
                number,
                [Task(*task) for task in json.loads(tasks)],
                _ratings(db, "ratings", token),
                note,
                _ratings(db, "unfinished_ratings", token),
            )
            for token, study, number, tasks, note in found
        ]


def _ratings(db: sqlite3.Connection, table: str, token: str) -> dict[int, Rating]:
    found = f"SELECT position, internal, external, comment, time FROM {table} WHERE token = ? ORDER BY position"
    return {row[0]: Rating(*row[1:]) for row in db.execute(found, (token,))}


@lru_cache(maxsize=4)
def _unpacked(packed: bytes, created: str) -> Study:
    content: dict[str, Any] = unpack(packed) | {"created": created}
    queries = [
        Query(
            name,
            query,
            [Text(*text) for text in texts],
            [Clustering(methods, [Group(*g) for g in groups], *rest) for methods, groups, *rest in clusterings],
            *compared_in,
        )
        for name, query, texts, clusterings, *compared_in in content.pop("queries")
    ]
    return Study(**content, queries=queries)
