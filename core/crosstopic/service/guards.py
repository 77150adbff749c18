"""Access control: refuses other sites' pages, and requires the API key if one is set."""

import base64
import ipaddress
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from crosstopic.errors import CrosstopicError
from crosstopic.service.replies import refusal
from crosstopic.service.settings import KEY_VARIABLE, ServiceSettings

HEALTH = "/health"  # needs no key, since a monitor has none
_ANY_SITE = "*"
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}  # a browser leaves these out of an origin


def guards(settings: ServiceSettings, key: str) -> list[Middleware]:
    """Return the middleware in order: the origin check, CORS, and the check of the key or the host.

    CORS comes before the key, because a browser's preflight request has no key.
    """
    origins = list(map(_origin, settings.allow_origin))
    cors = Middleware(
        CORSMiddleware,
        allow_origins=origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "X-Requested-With"],
        allow_private_network=True,
        expose_headers=["Retry-After"],
    )
    caller = partial(_wrong_key, key) if key else partial(_wrong_host, settings.host)
    return [Middleware(_Guard, partial(_other_site, origins)), cors, Middleware(_Guard, caller)]


@dataclass
class _Guard:
    app: ASGIApp
    check: Callable[[HTTPConnection], Response | None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = self.check(HTTPConnection(scope)) if scope["type"] == "http" else None
        await (refused or self.app)(scope, receive, send)


def _origin(site: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(site.lower())
        if parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])}"
    if site != _ANY_SITE:
        raise CrosstopicError(
            f"`allow_origin` takes a site with no path, such as https://example.org, not {site!r}."
        )
    return site


def _other_site(allowed: Collection[str], request: HTTPConnection) -> Response | None:
    """Return a refusal if a page of a site that is not allowed sent the request. Only browsers send an origin.

    Without this check, any page that the owner visits could post to loopback.
    """
    origin = request.headers.get("origin")
    if origin is None or origin in allowed or _ANY_SITE in allowed:
        return None
    return refusal(403, "Pages of this site may not call the service. Its owner can allow the site.")


def _wrong_host(own: str, request: HTTPConnection) -> Response | None:
    """Return a refusal unless the Host header names this machine. This prevents DNS rebinding."""
    with suppress(ValueError):
        name = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
        if name in ("localhost", own.lower()) or ipaddress.ip_address(name).is_loopback:
            return None
    return refusal(400, f"The service answers to this machine's own names only, until {KEY_VARIABLE} is set.")


def _wrong_key(key: str, request: HTTPConnection) -> Response | None:
    if request.scope["path"] == HEALTH or secrets.compare_digest(_offered_key(request), key.encode()):
        return None
    message = "The key is missing or wrong. Send it in the header Authorization: Bearer KEY."
    return refusal(401, message, {"WWW-Authenticate": 'Bearer, Basic realm="Crosstopic"'})


def _offered_key(request: HTTPConnection) -> bytes:
    """Return the request's bearer token, or its HTTP Basic password, which most clients can send."""
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(value).partition(b":")[2]
    return value.strip().encode() if scheme.lower() == "bearer" else b""
