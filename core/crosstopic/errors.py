"""The errors that a user can cause. Each message gives the cause and what to do about it."""

import re
from numbers import Integral

# A message names a setting by its Python keyword in backticks. Text in quotes is the user's, and is skipped.
SETTING_OR_QUOTE = re.compile(
    r"""`(?P<setting>\w+)`|“[^”]{0,500}”|(?<!\w)(?P<mark>['"]).{0,500}?(?P=mark)(?!\w)"""
)


def settings_in(message: object) -> tuple[str, ...]:
    names = (found["setting"] for found in SETTING_OR_QUOTE.finditer(str(message)))
    return tuple(dict.fromkeys(filter(None, names)))


class CrosstopicError(Exception):
    """A mistake in the input or the settings, or a failure of a service."""

    @property
    def settings(self) -> tuple[str, ...]:
        """The keywords of the settings that the message names."""
        return settings_in(self)


class TranslationNeeded(CrosstopicError):
    """The method cannot run until the texts are translated. `reason` is the message without its advice."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(f"{reason} {advice}".strip())
        self.reason = reason


class ServiceError(CrosstopicError):
    """A search or translation service failed. `status` is its HTTP status, if it answered."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TemporaryError(ServiceError):
    """A failure that is worth retrying, after `retry_after` seconds if the service gave that."""

    def __init__(self, message: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(message, status)
        self.retry_after = retry_after


class LanguageRefused(ServiceError):
    """The translator does not support a language, so a retry is useless. It offers `instead`, if that is set."""

    def __init__(self, message: str, instead: str = "") -> None:
        super().__init__(message)
        self.instead = instead


def missing_extra(feature: str, extra: str) -> CrosstopicError:
    return CrosstopicError(
        f"{feature} needs the optional '{extra}' packages. In the Crosstopic folder, run: "
        f'uv sync --extra {extra} (or pip install ".[{extra}]").'
    )


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        raise CrosstopicError(f"{name} must be a whole number from {lowest} to {highest:,}, not {value!r}.")
    return int(value)
