"""Finding the evaluator, or the preview, that a link belongs to. A preview's scores stay in memory."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from crosstopic.study import records
from crosstopic.study.plan import Study, assign_tasks
from crosstopic.study.records import Evaluator, Rating

PREVIEW_PATH = "/preview"  # for the owner only, like every path but the evaluators'
_PREVIEWS_KEPT = 8


@dataclass(frozen=True)
class Visit:
    study: Study
    evaluator: Evaluator
    home: str
    save: Callable[[int, int | None, int | None, str], None]  # a position, the two scores and the comment


_previews: dict[str, Visit] = {}  # by token, the latest last


def of_evaluator(token: str) -> Visit | None:
    if not (evaluator := records.evaluator_with(token)):
        return None
    return Visit(
        records.load_study(evaluator.study), evaluator, evaluator.link(""), partial(records.rate, evaluator)
    )


def of_preview(token: str) -> Visit | None:
    return _previews.get(token)


def preview_address(study: Study) -> str:
    """Return the path of a preview, where the owner can try an evaluator's pages with every set."""
    known = (token for token, visit in _previews.copy().items() if visit.study == study)
    token = next(known, None) or secrets.token_urlsafe(9)
    _previews[token] = visit = _previews.pop(token, None) or _new_preview(study, token)
    for old in list(_previews)[:-_PREVIEWS_KEPT]:
        _previews.pop(old, None)
    return visit.home


def _new_preview(study: Study, token: str) -> Visit:
    [tasks] = assign_tasks(replace(study, queries_each=len(study.queries)), 1)
    nobody = Evaluator(token, study.name, 0, tasks, {})

    def remember(position: int, internal: int | None, external: int | None, comment: str) -> None:
        kept = nobody.ratings if internal and external else nobody.unfinished
        kept[position] = Rating(internal, external, comment, "")

    return Visit(study, nobody, f"{PREVIEW_PATH}/{token}", remember)
