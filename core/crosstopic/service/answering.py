"""The worker process's part of a request: everything from parsing the body to making the reply."""

import logging
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from crosstopic.editing.assigning import assign
from crosstopic.errors import CrosstopicError
from crosstopic.pipeline import cluster
from crosstopic.progress import Progress
from crosstopic.reading.samples import sample
from crosstopic.result import Result
from crosstopic.service import carrot2, topics
from crosstopic.service.bodies import parse_body
from crosstopic.service.replies import refusal, reply
from crosstopic.service.settings import ServiceSettings
from crosstopic.storage.vectors import keep_vectors_in_memory
from crosstopic.threads import at_low_priority

CARROT2, CLUSTER, ASSIGN = "/service/cluster", "/v1/cluster", "/v1/assign"
_LARGE_BYTES = 100_000  # about 300 search results, which take seconds to encode
_log = logging.getLogger(__name__)


class Call(NamedTuple):
    path: str
    flags: Mapping[str, str]  # the URL's query parameters
    body: bytearray
    received: float  # by time.monotonic, which all processes share

    @property
    def is_large(self) -> bool:
        return len(self.body) > _LARGE_BYTES


def warmed_up(
    limits: ServiceSettings, analyses: Mapping[str, Result], progress: Progress
) -> Callable[[Call, Progress], Response]:
    """Load the model and the other parts that requests need, and return the function that answers calls.

    Each analysis is tried once, so that one that cannot be assigned to fails at the start and not in a request.
    """
    keep_vectors_in_memory()
    texts = [{"title": document.title, "snippet": document.snippet} for document in sample("jaguar")]
    cluster(texts, "jaguar", progress=progress)
    for analysis in analyses.values():
        assign(analysis, [analysis.documents[analysis.collection.distinct[0]].whole], progress=progress)
    return partial(_answer, limits, analyses)


def failure_reply(error: Exception) -> Response:
    """Return the reply to a request that raised this error. Its message is not logged: it may quote the caller."""
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail, error.headers)
    if isinstance(error, CrosstopicError):
        return refusal(400, topics.in_keys(error))
    where = "".join(traceback.format_tb(error.__traceback__))
    _log.error("A request failed with %s, at:\n%s", type(error).__name__, where)
    return refusal(500, "Unhandled internal exception.")


def _answer(limits: ServiceSettings, analyses: Mapping[str, Result], call: Call, progress: Progress) -> Response:
    body = partial(parse_body, call.body, most_texts=limits.max_texts)
    answers: dict[str, Callable[[], Any]] = {
        CARROT2: lambda: carrot2.clustered(body(carrot2.KEYS), call.flags, call.received, progress),
        CLUSTER: lambda: topics.clustered(body(topics.CLUSTER_KEYS), progress),
        ASSIGN: lambda: topics.assigned(body(topics.ASSIGN_KEYS), analyses, progress),
    }
    try:
        answer = at_low_priority(answers[call.path]) if call.is_large else answers[call.path]()
        return reply(answer, carrot2.is_on(call.flags, "indent"))
    except Exception as error:
        return failure_reply(error)
