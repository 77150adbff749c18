"""What each of the evaluators' pages shows.

A template gets only what is listed here: never the study, whose name or fields could tell the methods.
"""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from crosstopic.display.rendering import render
from crosstopic.study.glance import at_a_glance
from crosstopic.study.instructions import instructions
from crosstopic.study.plan import HIGHEST, LOWEST
from crosstopic.study.records import LONGEST_COMMENT
from crosstopic_dashboard.rating.visits import PREVIEW_PATH, Visit

_MOST_ON_A_TAP = 200  # of a group's texts, which are in random order; thousands would stall a phone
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
    """`problem` is the name of a wording."""
    task = visit.evaluator.tasks[position - 1]
    query = visit.study.queries[task.query]
    listed = visit.study.shown + _MOST_ON_A_TAP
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
        longest=LONGEST_COMMENT,
    )


def trouble(language: str, problem: str, unsaved: Mapping[str, str] | None = None) -> str:
    """For when no study can be shown. What was entered can still be sent again."""
    return render("trouble.html", __package__, words=instructions(language), problem=problem, unsaved=unsaved)


def following(visit: Visit, position: int) -> int | None:
    """Where Next leads. None is the overview, once nothing else waits."""
    if not (others := [n for n in visit.evaluator.waiting if n != position]):
        return None
    return position + 1 if position < len(visit.evaluator.tasks) else others[0]


def _heading(visit: Visit, query: int) -> str:
    """A set's own name is the researcher's, and may say too much."""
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
