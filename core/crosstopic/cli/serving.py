"""crosstopic serve."""

from typing import Annotated

from typer import Option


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
