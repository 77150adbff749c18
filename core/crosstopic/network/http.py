"""The HTTP client for all services. It has a deadline and retries, and keeps keys out of its messages."""

import json
import os
import re
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from crosstopic import __version__
from crosstopic.errors import CrosstopicError, ServiceError, TemporaryError
from crosstopic.network.connections import client_for, host_of, unreachable
from crosstopic.network.keys import NO_KEY, Key

if TYPE_CHECKING:
    import httpx

T = TypeVar("T")

USER_AGENT = f"Crosstopic/{__version__}"
_ATTEMPTS = 4
_FIRST_PAUSE_SECONDS = 0.4
_LONGEST_PAUSE_SECONDS = 60
_MOST_RESPONSE_BYTES = 50 << 20
_ERROR_FIELDS = ("error", "root_cause", "info", "reason", "message")  # the most specific first


def service_url(url: str | None, service: str, flag: str) -> str:
    try:
        parts = urlsplit(url or "")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.query:
            return str(url).strip().rstrip("/")
    except ValueError:
        pass
    raise CrosstopicError(
        f"{service} needs its server's address, as http(s)://host/path with no '?': give it as {flag}."
    )


def timeout(default: float) -> float:
    """Return the seconds that one whole request may take: CROSSTOPIC_TIMEOUT, or else the service's default."""
    setting = os.environ.get("CROSSTOPIC_TIMEOUT", "")
    if setting and not re.fullmatch(r"\d{1,6}(\.\d+)?", setting):
        raise CrosstopicError(f"CROSSTOPIC_TIMEOUT must be a number of seconds, not {setting!r}.")
    return float(setting or default)


def fetch_json(
    url: str,
    *,
    params: Mapping[str, Any] | None = None,
    body: Any = None,
    headers: Mapping[str, str] | None = None,
    key: Key = NO_KEY,
    seconds: float = 15,
) -> Any:
    """Return the JSON response to one GET, or to a POST if there is a body.

    Redirects are not followed, so that text goes only to the address that the user gave.
    """
    import httpx

    host, seconds = host_of(url), timeout(seconds)
    secrets = [
        key.secret,
        key.secret.partition(":")[2],
        urlsplit(url).password or "",
        *(headers or {}).get("Authorization", "").split()[1:],
    ]

    headers = {"User-Agent": USER_AGENT, **(headers or {})}

    def exchange() -> tuple[httpx.Response, bytes]:
        method = "GET" if body is None else "POST"
        with client_for(url).stream(
            method, url, params=params, json=body, headers=headers, timeout=seconds + 1
        ) as response:
            content = bytearray()
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > _MOST_RESPONSE_BYTES:
                    raise ServiceError(f"{host} sent an answer of more than {_MOST_RESPONSE_BYTES >> 20} MB.")
            return response, bytes(content)

    try:
        response, content = within(seconds, host, exchange)
    except CrosstopicError:
        raise
    except Exception as error:  # sockets, TLS, SOCKS and httpx each have errors of their own
        raise unreachable(url, error) from None
    status = response.status_code
    try:
        answer = json.loads(content)
    except (ValueError, RecursionError):
        if status == 200:
            raise TemporaryError(
                f"{host} answered with a page instead of JSON. Check the address.", status
            ) from None
        answer = None
    if status == 200:
        return answer
    detail = complaint(answer, *secrets)
    if status == 429:
        raise TemporaryError(
            f"{host} is limiting the rate of requests (429){detail}. Try again later.",
            status,
            _retry_after(response),
        )
    if status >= 500 or status == 408:
        raise TemporaryError(f"{host} failed with status {status}{detail}.", status, _retry_after(response))
    if response.is_redirect:
        raise ServiceError(f"{host} redirects elsewhere ({status}). Give the final address.", status)
    raise ServiceError(f"{host} refused the request with status {status}{detail}. {key.withheld}".strip(), status)


def complaint(answer: Any, *secrets: str) -> str:
    """Return the error message in a service's response as ": message", with keys masked, or "" if it has none."""
    while isinstance(answer, dict):
        answer = next((answer[name] for name in _ERROR_FIELDS if answer.get(name)), None)
        answer = answer[0] if isinstance(answer, list) else answer
    if not isinstance(answer, str) or not answer:
        return ""
    for secret in filter(None, secrets):
        answer = answer.replace(secret, "***")
    return f": {' '.join(answer.split())[:200].rstrip('.')}"


def in_background(call: Callable[[], T]) -> Future[T]:
    """Start the call in a daemon thread and return its future. Unlike an executor, it does not delay exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def within(seconds: float, service: str, call: Callable[[], T]) -> T:
    """Return the call's result, or raise at the deadline, even if the call itself has no timeout."""
    try:
        return in_background(call).result(seconds)
    except TimeoutError:
        raise ServiceError(f"{service} did not answer within {seconds:g} seconds.", 408) from None


def with_retries(call: Callable[[], T], stop: threading.Event | None = None) -> T:
    """Return the call's result. Retry a temporary failure with exponential backoff, or after its Retry-After."""
    for attempt in range(_ATTEMPTS - 1):
        try:
            return call()
        except TemporaryError as error:
            pause = max(error.retry_after or 0, _FIRST_PAUSE_SECONDS * 2**attempt)
            if pause > _LONGEST_PAUSE_SECONDS or (stop or threading.Event()).wait(pause):
                raise
    return call()


def _retry_after(response: "httpx.Response") -> float | None:
    value = response.headers.get("Retry-After", "")
    try:
        return (
            float(value)
            if value[:1].isdigit()
            else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        )
    except (ValueError, TypeError):
        return None
