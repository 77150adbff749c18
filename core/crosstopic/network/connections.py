"""Chooses a request's proxy and certificates, and explains why a connection failed."""

import ipaddress
import os
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from crosstopic.errors import ServiceError, TemporaryError

if TYPE_CHECKING:
    import httpx

# The error messages of OpenSSL, and of rustls, which ddgs uses.
_UNTRUSTED = re.compile(r"(?:certificate verify failed|invalid peer certificate): ([\w ,-]+)")
_PROXY_KINDS = ("http", "https", "socks5", "socks5h")
_CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE")  # the second is read for Google


def host_of(url: str) -> str:
    """Return the host and port of a URL, which are safe to show: no password and no path."""
    return urlsplit(url).netloc.rpartition("@")[2]


def is_loopback(url: str) -> bool:
    """Return whether the URL names this machine. No DNS lookup is made, because it would bypass a proxy."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    if host.rpartition(".")[2] == "localhost" or host == socket.gethostname().lower():
        return True
    with suppress(OSError, ValueError):
        host = socket.inet_ntoa(socket.inet_aton(host))  # short forms, such as 127.1
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified  # servers print 0.0.0.0 as their address


def proxy_for(url: str) -> str | None:
    """Return the proxy that the environment or the system sets for this URL, or None. Loopback never has one."""
    from urllib.request import getproxies, proxy_bypass

    proxies = getproxies()
    proxy = proxies.get(urlsplit(url).scheme) or proxies.get("all")
    if not proxy or is_loopback(url) or proxy_bypass(host_of(url)):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def client_for(url: str) -> "httpx.Client":
    trusted = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    return _client(proxy_for(url), trusted if urlsplit(url).scheme == "https" else None)


@cache
def _client(proxy: str | None, trusted: tuple[str | None, ...] | None) -> "httpx.Client":
    import httpx

    # Plain http needs no certificates, so a wrong setting for them must not stop it.
    context = httpx.create_ssl_context() if trusted else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return httpx.Client(proxy=proxy, verify=context, trust_env=False)


def unreachable(url: str, error: BaseException, service: str = "") -> ServiceError:
    """Return an error that explains why a request got no answer.

    The original error's message is left out, because it may contain the user's text.
    """
    start, chain = f"Cannot reach {service or host_of(url)}", list(causes(error))
    messages = " ".join(map(str, chain))
    if setting := unusable_setting(url):
        return ServiceError(f"{start}: {setting}.")
    if (why := _UNTRUSTED.search(messages)) or any(
        isinstance(cause, ssl.SSLCertVerificationError) for cause in chain
    ):
        return ServiceError(
            f"{start}: its certificate is not trusted{f' ({why[1].strip()})' if why else ''}. If you trust it, "
            "set SSL_CERT_FILE to a file that holds the certificate or its issuer's."
        )
    if "WRONG_VERSION_NUMBER" in messages or "RECORD_LAYER_FAILURE" in messages:
        return ServiceError(f"{start}: it does not speak https. Try the address with http://.")
    if proxy := proxy_for(url):
        start += f" through the proxy {_without_password(proxy)}"
        if "Missing dependencies for SOCKS" in messages:
            return ServiceError(f"{start}: for this service, SOCKS needs the package PySocks.")
        return TemporaryError(f"{start} ({type(error).__name__}). Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY.")
    return TemporaryError(f"{start} ({type(error).__name__}). Check the address and the connection.")


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yield the error, then the error that caused it, and so on."""
    seen = []
    while error is not None and error not in seen:
        seen.append(error)
        yield error
        error = error.__cause__ or error.__context__


def unusable_setting(url: str) -> str:
    """Return a description of the proxy or certificate setting that prevents any request to this URL, or ""."""
    if (proxy := proxy_for(url)) and proxy.partition("://")[0] not in _PROXY_KINDS:
        return (
            f"the proxy is set to {_without_password(proxy)}, but must begin with one of {', '.join(_PROXY_KINDS)}"
        )
    for variable in _CERTIFICATE_VARIABLES if urlsplit(url).scheme == "https" else ():
        if file := os.environ.get(variable):
            try:
                ssl.create_default_context(cafile=file)
            except OSError:
                return f"{variable} is {file}, which is not a file of certificates"
    return ""


def _without_password(proxy: str) -> str:
    kind, _, rest = proxy.partition("://")
    return f"{kind}://{rest.rpartition('@')[2]}"
