"""Reads a service's URL, key and model from the environment. A key is sent to one server only."""

import hashlib
import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from crosstopic.errors import CrosstopicError
from crosstopic.storage.caches import first_preference, preference

_FINGERPRINT_DIGITS = 6  # enough to tell a user's keys apart, and too few to recover a password from


@dataclass(frozen=True)
class Key:
    secret: str = field(default="", repr=False)
    withheld: str = ""  # why a key that is set was not sent; shown if the service refuses the request


NO_KEY = Key()


@dataclass(frozen=True)
class ServiceVariables:
    """The environment variables PREFIX_URL, PREFIX_KEY and PREFIX_MODEL. The last two apply only to that URL."""

    prefix: str

    @property
    def url(self) -> str:
        return os.environ.get(f"{self.prefix}_URL", "").strip()

    def model_for(self, url: str) -> str:
        is_for_another = self.url and _server(self.url) != _server(url)
        return "" if is_for_another else os.environ.get(f"{self.prefix}_MODEL", "")

    def key_for(self, url: str, may_claim: bool = True) -> Key:
        """Return the key if it belongs to this URL's server, and otherwise an empty key.

        Without PREFIX_URL, a key belongs to the first server that it is used with, and the store remembers that
        server. With `may_claim=False`, this use does not count as the first.
        """
        if not (secret := header_value(f"{self.prefix}_KEY")):
            return NO_KEY
        name = f"server of key {hashlib.sha256(secret.encode()).hexdigest()[:_FINGERPRINT_DIGITS]}"
        if self.url:
            owner = _server(self.url)
        else:
            owner = first_preference(name, _server(url)) if may_claim else preference(name)
        if owner == _server(url):
            return Key(secret)
        return Key(
            withheld=f"{self.prefix}_KEY was not sent, since it is for {owner or 'another service'}. If it is for "
            f"this server, set {self.prefix}_URL to this server's address."
        )


TRANSLATOR = ServiceVariables("CROSSTOPIC_TRANSLATOR")
CHAT = ServiceVariables("CROSSTOPIC_CHAT")
SEARCH = ServiceVariables("CROSSTOPIC_SEARCH")


def header_value(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise CrosstopicError(f"{variable} holds characters that cannot be sent in a header.")
    return value


def _server(url: str) -> str:
    """Return the URL's scheme, host and port, or "" if it is invalid. So a key for https is not sent over http."""
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return ""
    return f"{parts.scheme}://{parts.hostname}:{port}" if parts.hostname else ""
