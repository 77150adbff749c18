"""The routes. This process only receives and sends, so it answers /health whatever the workers are doing."""

from time import monotonic
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from crosstopic.service import carrot2
from crosstopic.service.answering import ASSIGN, CARROT2, CLUSTER, Call, failure_reply
from crosstopic.service.bodies import read_body
from crosstopic.service.guards import HEALTH, guards
from crosstopic.service.openapi import description
from crosstopic.service.queueing import Queue
from crosstopic.service.replies import refusal, reply
from crosstopic.service.settings import ServiceSettings


def make_app(settings: ServiceSettings, key: str, queue: Queue) -> Starlette:
    def queued(path: str) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                with queue.place():
                    body = await read_body(request, settings.max_megabytes)
                    call = Call(path, dict(request.query_params), body, monotonic())
                    # After the body, the only message that `receive` can return is a disconnect.
                    return await queue.run(call, request.receive())
            except ClientDisconnect:
                return refusal(400, "The caller has gone.")
            except Exception as error:
                return failure_reply(error)

        return Route(path, endpoint, methods=["POST"])

    routes = [
        queued(CARROT2),
        queued(CLUSTER),
        _fixed("/service/list", carrot2.listing()),
        _fixed("/openapi.json", description(settings, bool(key))),
        _fixed(HEALTH, {"status": "ok"}),
    ]
    if settings.analysis:
        routes.append(queued(ASSIGN))
    paths = ", ".join(route.path for route in routes)

    async def no_such_route(request: Request, error: Any) -> Response:
        return refusal(error.status_code, f"{error.detail}. The service has: {paths}.", error.headers)

    return Starlette(
        routes=routes, middleware=guards(settings, key), exception_handlers={HTTPException: no_such_route}
    )


def _fixed(path: str, value: Any) -> Route:
    async def endpoint(request: Request) -> Response:
        return reply(value, carrot2.is_on(request.query_params, "indent"))

    return Route(path, endpoint)
