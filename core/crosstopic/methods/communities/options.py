"""The options of `semantic` and `fast`."""

from dataclasses import dataclass

from crosstopic.settings.declaration import option


@dataclass(frozen=True)
class CommunityOptions:
    granularity: int = option(0, "Coarser or finer topics", bounds=(-3, 3))
    min_size: int | None = option(
        None,
        "Least size of a topic",
        bounds=(2, 1_000_000),
        help="In rows. The default grows with the input: 2 among 100 rows, 5 among 1,600.",
    )
