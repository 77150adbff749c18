"""The routes, and what becomes of a request that fails."""

import logging
import traceback
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from crosstopic.errors import CrosstopicError
from crosstopic.result import Result
from crosstopic.service import carrot2, topics
from crosstopic.service.bodies import Body, read_body
from crosstopic.service.guards import HEALTH, guards
from crosstopic.service.openapi import description
from crosstopic.service.queueing import Queue
from crosstopic.service.replies import refusal, reply
from crosstopic.service.settings import ServiceSettings

Endpoint = Callable[[Request], Awaitable[Response]]
Plan = Callable[[Body, Mapping[str, str]], topics.Work]  # from a request's body and the flags in its address
_log = logging.getLogger(__name__)


def make_app(settings: ServiceSettings, key: str, analyses: Mapping[str, Result]) -> Starlette:
    queue = Queue(settings)

    def queued(path: str, keys: Collection[str], plan: Plan) -> Route:
        async def endpoint(request: Request) -> Response:
            with queue.place():
                work = plan(await read_body(request, keys, settings), request.query_params)
                # After the body, all that can come from the caller is that it has gone.
                return _reply(request, await queue.run(work, request.receive()))

        return Route(path, _contained(endpoint), methods=["POST"])

    routes = [
        queued("/service/cluster", carrot2.KEYS, carrot2.clustering),
        queued("/v1/cluster", topics.CLUSTER_KEYS, lambda body, _: topics.clustering(body)),
        _fixed("/service/list", carrot2.listing()),
        _fixed("/openapi.json", description(settings, bool(key))),
        _fixed(HEALTH, {"status": "ok"}),
    ]
    if analyses:
        routes.append(queued("/v1/assign", topics.ASSIGN_KEYS, lambda body, _: topics.assigning(body, analyses)))
    paths = ", ".join(route.path for route in routes)

    async def misdirected(request: Request, error: Any) -> Response:
        return refusal(error.status_code, f"{error.detail}. The service has: {paths}.", error.headers)

    return Starlette(
        routes=routes, middleware=guards(settings, key), exception_handlers={HTTPException: misdirected}
    )


def _fixed(path: str, value: Any) -> Route:
    async def endpoint(request: Request) -> Response:
        return _reply(request, value)

    return Route(path, endpoint)


def _reply(request: Request, value: Any) -> Response:
    return reply(value, carrot2.is_on(request.query_params, "indent"))


def _contained(endpoint: Endpoint) -> Endpoint:
    """No exception gets to the server, which would log its message. That may quote the caller's text."""

    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except HTTPException as error:
            return refusal(error.status_code, error.detail, error.headers)
        except CrosstopicError as error:
            return refusal(400, topics.in_keys(error))
        except ClientDisconnect:
            return refusal(400, "The caller has gone.")
        except Exception as error:
            where = "".join(traceback.format_tb(error.__traceback__))
            _log.error("A request failed with %s, at:\n%s", type(error).__name__, where)
            return refusal(500, "Unhandled internal exception.")

    return answer
