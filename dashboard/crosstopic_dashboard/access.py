"""Access control. Every request needs the owner's secret, except for evaluators' pages and the health check."""

import ipaddress
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from crosstopic.storage.caches import preference, set_preference
from crosstopic.study.records import RATING_PATH

_COOKIE_SECONDS = 365 * 24 * 3600


def owner_secret() -> str:
    """Return the owner's secret. It is kept in the store, so that an open tab still works after a restart."""
    if not preference("secret"):
        set_preference("secret", secrets.token_urlsafe(24))
    return str(preference("secret"))


@dataclass
class Gate:
    app: ASGIApp
    secret: str
    names: set[str]
    any_ip: bool  # Accept any IP address as the host. This is safe because DNS rebinding needs a host name.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else self._refusal_or_redirect(HTTPConnection(scope))
        if refusal is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal(scope, receive, send)

    def _refusal_or_redirect(self, request: HTTPConnection) -> Response | None:
        host, origin, path = request.headers.get("host", ""), request.headers.get("origin"), request.scope["path"]
        if not self._is_allowed_host(f"//{host}"):
            return PlainTextResponse("This server has no such name. To add one, start it with --public-url.", 400)
        if origin and not self._is_same_site(origin, host):
            return PlainTextResponse("Requests from other sites are refused.", 403)
        if path == "/_stcore/health" or (path.startswith(f"{RATING_PATH}/") and request.scope["type"] == "http"):
            return None
        # Browsers share cookies between ports, so the cookie's name includes the port.
        cookie = f"crosstopic_{(request.scope.get('server') or ('', 0))[1]}"
        if self._is_secret(request.query_params.get("token", "")):
            rest = request.url.remove_query_params("token").query
            response = RedirectResponse("/" + path.lstrip("/\\") + (f"?{rest}" if rest else ""), 303)
            response.set_cookie(
                cookie, self.secret, max_age=_COOKIE_SECONDS, httponly=True, secure=request.url.scheme == "https"
            )
            return response
        if self._is_secret(request.cookies.get(cookie, "")):
            return None
        return PlainTextResponse(
            "Open the full address that the crosstopic command printed: it ends in ?token=...", 403
        )

    def _is_secret(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self.secret.encode())

    def _is_allowed_host(self, url: str) -> bool:
        try:
            name = urlsplit(url).hostname or ""
            return name in self.names or (self.any_ip and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False

    def _is_same_site(self, origin: str, host: str) -> bool:
        """Return whether the origin is this server.

        A proxy may rewrite the Host header to a loopback address, so the public host name is accepted too.
        """
        public = self.names - {"localhost", "127.0.0.1", "::1"}
        address = origin.partition("://")[2]
        return address == host or address.partition(":")[0] in public
