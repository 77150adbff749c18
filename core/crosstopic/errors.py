"""Everything a user can get wrong raises one of these, with the cause and the way out."""

from numbers import Integral


class CrosstopicError(Exception):
    """A mistake in the input or the settings, or a service that did not deliver."""


class TranslationNeeded(CrosstopicError):
    """The method cannot run until the texts are translated."""


class ServiceError(CrosstopicError):
    """A search or translation service failed. `status` is its HTTP status, if it answered."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TemporaryError(ServiceError):
    """A failure that may pass: worth another try, after `retry_after` seconds if the service said so."""

    def __init__(self, message: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(message, status)
        self.retry_after = retry_after


def missing_extra(feature: str, extra: str) -> CrosstopicError:
    return CrosstopicError(
        f"{feature} needs the optional '{extra}' packages. In the Crosstopic folder, run: "
        f'uv sync --extra {extra} (or pip install ".[{extra}]").'
    )


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        raise CrosstopicError(f"{name} must be a whole number from {lowest} to {highest:,}, not {value!r}.")
    return int(value)
