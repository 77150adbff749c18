"""What the user should know about her categories."""

from collections.abc import Sequence

from crosstopic.data.clusters import Cluster
from crosstopic.settings.categories import name_of
from crosstopic.settings.clustering import Settings

_MAX_NAMES_IN_NOTICE = 10
_NO_TEXT_FITS = "No text fits “"


def category_notices(clusters: list[Cluster], settings: Settings) -> list[str]:
    """Return notices about a single name that looks like a list, and about a `k` that was not reached."""
    names, notices = list(map(name_of, settings.categories)), []
    if len(names) == 1 and "," in names[0]:
        notices.append(f"“{names[0]}” was taken as one name. For several `categories`, give each by itself.")
    if names and settings.k and len(clusters) != settings.k:
        notices.append(f"Your `categories` gave {len(clusters)} topics, and not the {settings.k} of `k`.")
    return notices


def with_empty_categories(notices: Sequence[str], empty: Sequence[str]) -> tuple[str, ...]:
    """Return the notices, with one that names the categories without texts in place of any earlier one."""
    kept = tuple(notice for notice in notices if not notice.startswith(_NO_TEXT_FITS))
    if not empty:
        return kept
    more = f" and {len(empty) - _MAX_NAMES_IN_NOTICE} more" if len(empty) > _MAX_NAMES_IN_NOTICE else ""
    return (
        *kept,
        f"{_NO_TEXT_FITS}{'”, “'.join(empty[:_MAX_NAMES_IN_NOTICE])}”{more}. "
        "If some should, add a description or examples to the `categories`.",
    )
