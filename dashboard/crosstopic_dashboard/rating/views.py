"""The HTML of each of the evaluators' pages.

A template gets only the values listed here. It never gets the study, whose name or fields could reveal the
methods.
"""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from crosstopic.display.rendering import render
from crosstopic.study.excerpts import at_a_glance
from crosstopic.study.instructions import instructions
from crosstopic.study.plan import HIGHEST, LOWEST
from crosstopic.study.records import MAX_COMMENT_LENGTH
from crosstopic_dashboard.rating.visits import PREVIEW_PATH, Visit

_MAX_EXTRA_TEXTS = 200  # further texts of a group that a tap opens; thousands would stall a phone
_SCRIPT = (files(__package__) / "templates" / "saving.js").read_text("utf-8")
SCRIPT_HASH = f"sha256-{b64encode(sha256(_SCRIPT.encode()).digest()).decode()}"


def start(visit: Visit, saved: int | None) -> str:
    by_query = defaultdict(list)
    for position, task in enumerate(visit.evaluator.tasks, 1):
        by_query[_heading(visit, task.query), task.query].append(position)
    queries = [(heading, positions) for (heading, _), positions in by_query.items()]
    return _render("start.html", visit, saved=saved, queries=queries, waiting=visit.evaluator.waiting)


def grouping(
    visit: Visit,
    position: int,
    saved: int | None = None,
    unsaved: Mapping[str, str] | None = None,
    problem: str = "",
) -> str:
    """Return the page of one grouping. `problem` is the key of an error message in the instructions."""
    task = visit.evaluator.tasks[position - 1]
    query = visit.study.queries[task.query]
    listed = visit.study.shown + _MAX_EXTRA_TEXTS
    stored = {name: str(value or "") for name, value in visit.evaluator.entered(position)._asdict().items()}
    return _render(
        "grouping.html",
        visit,
        saved=saved,
        position=position,
        heading=_heading(visit, task.query),
        groups=[
            (group.label, len(group.members), [query.texts[n] for n in group.members[:listed]])
            for group in query.clusterings[task.clustering].groups
        ],
        shown=visit.study.shown,
        readers_language=visit.study.language,
        at_a_glance=at_a_glance,
        values=stored if unsaved is None else unsaved,
        problem=problem,
        is_last=following(visit, position) is None,
        longest=MAX_COMMENT_LENGTH,
    )


def trouble(language: str, problem: str, unsaved: Mapping[str, str] | None = None) -> str:
    """Return an error page, for when no study can be shown. The `unsaved` entries can be sent again from it."""
    return render("trouble.html", __package__, words=instructions(language), problem=problem, unsaved=unsaved)


def following(visit: Visit, position: int) -> int | None:
    """Return the position that Next leads to, or None (the overview) if all other groupings are rated."""
    if not (others := [n for n in visit.evaluator.waiting if n != position]):
        return None
    return position + 1 if position < len(visit.evaluator.tasks) else others[0]


def _heading(visit: Visit, query: int) -> str:
    """Return a heading with the query or the set's number. The set's own name is private to the researcher."""
    words, searched = instructions(visit.study.language), visit.study.queries[query].query
    number = list(dict.fromkeys(task.query for task in visit.evaluator.tasks)).index(query) + 1
    return str(words["search"].format(query=searched) if searched else words["set"].format(n=number))


def _render(template: str, visit: Visit, **values: Any) -> str:
    return render(
        template,
        __package__,
        words=instructions(visit.study.language),
        home=visit.home,
        is_preview=visit.home.startswith(PREVIEW_PATH),
        total=len(visit.evaluator.tasks),
        ratings=visit.evaluator.ratings,
        entered=visit.evaluator.entered,
        queries_each=visit.study.queries_each,
        script=Markup(_SCRIPT),
        minutes=visit.evaluator.minutes_left(visit.study),
        scores=range(LOWEST, HIGHEST + 1),
        **values,
    )
