"""crosstopic serve and api."""

from functools import partial
from typing import Annotated

from typer import Option

from crosstopic.cli import arguments as a
from crosstopic.cli.flags import with_groups
from crosstopic.cli.terminal import ProgressLine, emit
from crosstopic.service.settings import ServiceSettings
from crosstopic.settings.declaration import parsed


def serve(
    host: Annotated[str, Option(help="The address to listen on. 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int | None, Option(min=0, max=65535, help="By default the first free one from 8501.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    public_url: Annotated[
        str | None, Option(help="The address at which others reach it, through a proxy or tunnel.")
    ] = None,
) -> None:
    """Run the dashboard, and print the address to open."""
    from crosstopic_dashboard.server import serve

    serve(host, port, not no_browser, public_url)


@with_groups
def api(chosen: Annotated[a.Keywords, a.flags_of(ServiceSettings)]) -> None:
    """Answer requests over HTTP, as Carrot2's server does, and print the address."""
    from crosstopic.service.server import serve

    def announce(address: str) -> None:
        emit(f"Crosstopic's API is running at {address}")

    serve(parsed(ServiceSettings, chosen), announce, partial(_warming_up, ProgressLine()))


def _warming_up(line: ProgressLine, stage: str, done: int, total: int) -> None:
    line(f"Warming up: {stage}", done, total)
