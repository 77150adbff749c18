"""The evaluators' pages. They are plain HTML forms, so an evaluator never reaches Streamlit's WebSocket."""

import logging
import re
import time
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from crosstopic.errors import CrosstopicError
from crosstopic.study.instructions import instruction_languages
from crosstopic.study.plan import HIGHEST, LOWEST
from crosstopic.study.records import MAX_COMMENT_LENGTH, RATING_PATH, Rating
from crosstopic_dashboard.rating import views, visits
from crosstopic_dashboard.rating.visits import Visit

Form = Mapping[str, str]
_MAX_FORM_BYTES = 200_000
_MAX_REQUEST_SECONDS = 60
# A link that was copied from a message may end in a slash or in punctuation.
_ADDRESS = re.compile(r"(?P<token>[\w-]+)(?:/(?P<position>[0-9]{1,6}))?[/.,;)>\s]*")
_SCORES = {str(score): score for score in range(LOWEST, HIGHEST + 1)}
_HEADERS = {
    # With no-store, the browser's Back button could not restore a form while the server is down.
    "Cache-Control": "private, no-cache",
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": f"default-src 'none'; style-src 'unsafe-inline'; script-src '{views.SCRIPT_HASH}'; "
    "connect-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'",
}


async def _respond(find: Callable[[str], Visit | None], request: Request) -> Response:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _MAX_FORM_BYTES:
            return HTMLResponse(views.trouble(_browsers_language(request), "too_long"), 413, _HEADERS)
    form = dict(parse_qsl(body.decode(errors="replace"))) if request.method == "POST" else None
    try:
        response = await run_in_threadpool(_page, find, request, form)
    except CrosstopicError as error:  # it may name the study or a file, so only the owner's log gets it
        logging.getLogger(__name__).error("An evaluator's page failed. %s", error)
        response = HTMLResponse(views.trouble(_browsers_language(request), "failed", form), 503)
    response.headers.update(_HEADERS)
    return response


def _page(find: Callable[[str], Visit | None], request: Request, form: Form | None) -> Response:
    address = _ADDRESS.fullmatch(request.path_params["rest"])
    visit = find(address["token"]) if address else None
    position = int(address["position"]) if address and address["position"] else None
    if not visit or (position is not None and not 1 <= position <= len(visit.evaluator.tasks)):
        return HTMLResponse(views.trouble(_browsers_language(request), "dead"), 404)
    if position is not None and form is not None:
        return _save(visit, position, form)
    saved = next((n for n in visit.evaluator.ratings if str(n) == request.query_params.get("saved")), None)
    return HTMLResponse(views.start(visit, saved) if position is None else views.grouping(visit, position, saved))


def _save(visit: Visit, position: int, form: Form) -> Response:
    """Store the form, and return the response for its `step`.

    After a failure, that is the page with the entries.
    """

    def again(problem: str, status: int) -> Response:
        return HTMLResponse(views.grouping(visit, position, unsaved=form, problem=problem), status)

    if len(comment := form.get("comment", "").replace("\r\n", "\n")) > MAX_COMMENT_LENGTH:
        return again("too_long", 422)
    given = [form.get(scale, "") for scale in ("internal", "external")]
    if any(score and score not in _SCORES for score in given):
        return again("incomplete", 422)
    internal, external = map(_SCORES.get, given)
    stored = visit.evaluator.entered(position)
    if (stored.internal and not internal) or (stored.external and not external):
        # A score cannot be cleared, so this page is older than the stored rating. Its empty fields erase nothing.
        internal, external = internal or stored.internal, external or stored.external
        comment = comment or stored.comment
    try:
        if (internal, external, comment.strip()) != stored[:3] and not _is_outdated(form, stored):
            visit.save(position, internal, external, comment)
    except CrosstopicError as error:
        logging.getLogger(__name__).error("An evaluator's scores were not saved. %s", error)
        return again("failed", 503)
    step = form.get("step")
    if step == "stay":
        return Response(status_code=204)
    if step in ("back", "overview"):
        following = position - 1 if step == "back" else None
    elif internal and external:
        following = views.following(visit, position)
    else:
        return again("incomplete", 422)
    return RedirectResponse(f"{visit.home}{f'/{following}' if following else ''}?saved={position}", 303)


def _is_outdated(form: Form, stored: Rating) -> bool:
    """Return whether the form was filled in before the stored rating was saved. Its `age` is in seconds."""
    if not stored.time or not re.fullmatch("[0-9]{1,10}", age := form.get("age", "")):
        return False
    return int(age) > time.time() - datetime.fromisoformat(stored.time).timestamp() + _MAX_REQUEST_SECONDS


def _browsers_language(request: Request) -> str:
    """Return the browser's preferred language, for a page that has no study to take its language from."""
    wanted = re.findall(r"(?:^|,)\s*([a-z]{2})\b", request.headers.get("accept-language", "").lower())
    return next((code for code in wanted if code in instruction_languages()), "en")


# Each route takes every path under its prefix. Otherwise Streamlit would serve its own page under the public one.
ROUTES = [
    Route(f"{path}/{{rest:path}}", partial(_respond, find), methods=["GET", "POST"])
    for path, find in ((RATING_PATH, visits.of_evaluator), (visits.PREVIEW_PATH, visits.of_preview))
]
