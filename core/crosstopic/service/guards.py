"""Who may call: not other sites' pages, and only with the key if there is one."""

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
_USUAL_PORTS = {"http": ":80", "https": ":443"}  # which a browser leaves out of an origin


def guards(settings: ServiceSettings, key: str) -> list[Middleware]:
    """In order. A browser asks whether it may call before it sends a key, so that is answered between the two."""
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
    objection: Callable[[HTTPConnection], Response | None]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = self.objection(HTTPConnection(scope)) if scope["type"] == "http" else None
        await (refused or self.app)(scope, receive, send)


def _origin(site: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(site.lower())
        if parts.scheme in _USUAL_PORTS and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.removesuffix(_USUAL_PORTS[parts.scheme])}"
    if site != _ANY_SITE:
        raise CrosstopicError(
            f"`allow_origin` takes a site with no path, such as https://example.org, not {site!r}."
        )
    return site


def _other_site(allowed: Collection[str], request: HTTPConnection) -> Response | None:
    """Only a browser sends an origin. Without this, any page that the owner visits could post to loopback."""
    origin = request.headers.get("origin")
    if origin is None or origin in allowed or _ANY_SITE in allowed:
        return None
    return refusal(403, "Pages of this site may not call the service. Its owner can allow the site.")


def _wrong_host(own: str, request: HTTPConnection) -> Response | None:
    """A stranger's name that points to loopback would make the service a part of the stranger's site."""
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
    """A bearer token, or else a password, which a client that knows nothing of keys can usually send."""
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(value).partition(b":")[2]
    return value.strip().encode() if scheme.lower() == "bearer" else b""
