"""Starting a command, and turning expected failures into a message and an exit status."""

import io
import signal
import sys
from contextlib import suppress
from threading import Event

from crosstopic import __version__
from crosstopic.cli.terminal import say
from crosstopic.errors import CrosstopicError

_INTERRUPTED = 128 + signal.SIGINT  # the exit status that shells use for Ctrl-C


def main() -> None:
    interrupted = _watch_for_interrupt()
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # if the caller closed it, read it as empty
    try:
        _run(sys.argv[1:])
    except BaseException as error:
        if interrupted.is_set():  # a library that is being imported may turn Ctrl-C into another exception
            sys.exit(_INTERRUPTED)
        if not isinstance(error, CrosstopicError | OSError):
            raise
        if not isinstance(error, BrokenPipeError):  # the next program closed the pipe, as `head` does
            say(f"Error: {error}")
        sys.exit(1)
    finally:
        _drop_unwritable_output()


def _run(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        print(f"crosstopic {__version__}", flush=True)
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    from crosstopic.cli.commands import app

    app(arguments, prog_name="crosstopic")


def _watch_for_interrupt() -> Event:
    """Return an event that Ctrl-C sets.

    The first Ctrl-C lets the command clean up, and a second ends it at once.
    """
    interrupted = Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job goes on ignoring it
        signal.signal(signal.SIGINT, interrupt)
    return interrupted


def _drop_unwritable_output() -> None:
    """Close output streams that cannot be flushed. Otherwise Python tries again at exit, and prints an error."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()
