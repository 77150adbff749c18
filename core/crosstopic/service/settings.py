"""The settings that the service's owner chooses. No request can change them."""

from dataclasses import dataclass

from crosstopic.settings.declaration import option

KEY_VARIABLE = "CROSSTOPIC_API_KEY"


@dataclass(frozen=True)
class ServiceSettings:
    host: str = option(
        "127.0.0.1", "Host", help=f"The address to listen on. Any but loopback needs a key in {KEY_VARIABLE}."
    )
    port: int = option(8080, "Port", bounds=(0, 65535), help="The port to listen on; 0 takes a free one.")
    allow_origin: tuple[str, ...] = option(
        (), "Allowed sites", metavar="URL", help="A site whose pages may call it, such as https://example.org."
    )
    analysis: tuple[str, ...] = option(
        (), "Analyses", metavar="NAME", help="A saved analysis to whose topics callers may assign texts."
    )
    preload: tuple[str, ...] = option(
        (),
        "Documents",
        metavar="FILE",
        help="A file of your site's documents, to encode before the first request.",
    )
    workers: int = option(
        2,
        "Workers",
        bounds=(1, 64),
        help="How many requests are worked on at once. Each worker takes about 500 MB.",
    )
    max_megabytes: int = option(10, "Size", bounds=(1, 500), help="The largest request, in MB.")
    max_texts: int = option(10_000, "Texts", bounds=(1, 2_000_000), help="The most texts in one request.")
    max_waiting: int = option(32, "Queue", bounds=(0, 10_000), help="The most requests that wait for their turn.")
    max_seconds: int = option(120, "Time", bounds=(1, 86_400), help="The longest that one request is worked on.")
