"""Results go to standard output or a file; progress and messages go to standard error."""

import codecs
import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from crosstopic.errors import CrosstopicError

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LAYOUT = re.compile(r"(\r?\n|\t)")
_SECONDS_BEFORE_PROGRESS = 1
_SECONDS_BETWEEN_LOG_LINES = 10
_flags: ContextVar[Mapping[str, str]] = ContextVar("the running command's flags, by setting")


def printable(text: str) -> str:
    """Return the text without control characters, so that users' text cannot send commands to the terminal."""
    return _CONTROL.sub(" ", text)


def _for_terminal(data: bytes) -> bytes:
    """Return the output without control characters, other than its line ends and tabs."""
    parts = _LAYOUT.split(data.decode(errors="replace"))
    parts[::2] = map(printable, parts[::2])
    return "".join(parts).encode()


def set_flag_names(flags: Mapping[str, str]) -> None:
    _flags.set(flags)


def with_flags(message: str) -> str:
    """Return the message with each setting replaced by its flag in the running command."""
    from crosstopic.display.messages import worded
    from crosstopic.evaluation.settings import ExperimentSettings
    from crosstopic.study.design import StudyDesign

    return worded(message, _flags.get({}), (StudyDesign, ExperimentSettings))


def say(*messages: str) -> None:
    """Write each message as a line on standard error, with settings named by their flags."""
    for message in messages:
        tell(f"{printable(with_flags(message))}\n")


def tell(text: str) -> None:
    """Write to standard error, over any progress line.

    Errors are ignored, so that a closed stream stops no work.
    """
    with suppress(OSError):
        if sys.stderr:
            print(("\r\x1b[K" if sys.stderr.isatty() else "") + text, end="", file=sys.stderr, flush=True)


class ProgressLine:
    """A progress callback.

    It is silent for quick work, then updates one line, or in a log adds a line at intervals.
    """

    def __init__(self) -> None:
        self._due = time.monotonic() + _SECONDS_BEFORE_PROGRESS

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            text = f"{stage}: {done / total:.0%}" if total > 1 else f"{stage}..."
            if os.isatty(2):
                tell(f"{printable(text)}\r")
            else:
                say(text)
                self._due = time.monotonic() + _SECONDS_BETWEEN_LOG_LINES


def emit(data: bytes | str, output: Path | None = None) -> None:
    """Write to the file or to standard output.

    Files and pipes get the exact bytes, a terminal no control characters.
    """
    data = f"{data}\n".encode(errors="replace") if isinstance(data, str) else data
    if output:
        from crosstopic.writing.files import write_file

        write_file(output, _for_terminal(data) if output.is_char_device() else data)  # such as /dev/tty
        say(f"Wrote {output}.")
    else:
        tell("")
        _print(data.removeprefix(codecs.BOM_UTF8))  # the byte order mark is for Excel, and confuses other programs


def _print(data: bytes) -> None:
    if not sys.stdout:
        raise CrosstopicError("Cannot write the result: standard output is closed.")
    try:
        sys.stdout.buffer.write(_for_terminal(data) if sys.stdout.isatty() else data)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CrosstopicError(f"Cannot write the result: {error.strerror}.") from error


def choose_format(
    named: str | None, output: Path | None, formats: Iterable[str], inputs: Iterable[str] = ()
) -> str:
    """Return the output format, from --format or the file's ending, after checking that the output may be written.

    It is called before the work, so that a mistake is reported at once.
    """
    from crosstopic.cli.overwriting import check_output
    from crosstopic.exports import FORMATS, format_of

    check_output(output, inputs)
    if output and not named and not format_of(output) and output.suffix.lower() not in ("", ".txt"):
        raise CrosstopicError(f"No format ends in {output.suffix}. Name one with --format.")
    format = named.lower() if named else (output and format_of(output)) or "table"
    if format not in (known := ["table", *formats]):
        raise CrosstopicError(f"There is no format {format!r} here. The formats are: {', '.join(known)}.")
    if format in FORMATS and not FORMATS[format].is_text and not output and os.isatty(1):
        raise CrosstopicError(f"The format {format} needs a file: add -o NAME{FORMATS[format].suffix}.")
    return format


def emit_records(
    records: Sequence[Mapping[str, Any]], format: str, output: Path | None, whole: Any = None
) -> None:
    """Write the records as a table, CSV or JSON. If `whole` is given, JSON holds that instead."""
    from crosstopic.writing.spreadsheets import records_csv
    from crosstopic.writing.strict_json import json_bytes

    if format == "json":
        emit(json_bytes(records if whole is None else whole), output)
    else:
        emit(records_csv(records) if format == "csv" else table(records), output)


def table(records: Sequence[Mapping[str, Any]]) -> str:
    names = [name for name in (records[0] if records else ()) if any(r[name] not in (None, "") for r in records)]
    rows = [names, *([_cell(record[name]) for name in names] for record in records)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    )


def _cell(value: Any) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else printable(str(value))


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text
    )
