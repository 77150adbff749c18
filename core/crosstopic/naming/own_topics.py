"""A result's topics when the user gave categories: those under their own names, and the rest as found."""

import numpy as np

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.features.features import Features
from crosstopic.methods.reshaping import exactly, place_everything, renumbered
from crosstopic.methods.sizes import usual_least_size, without_crumbs
from crosstopic.naming.describing import Surroundings, describe, largest_first
from crosstopic.progress import Progress
from crosstopic.settings.categories import name_of
from crosstopic.settings.clustering import Settings

_MOST_NAMED = 10  # in a notice


def name_with_categories(
    placed: Ints, found: Ints, features: Features, settings: Settings, progress: Progress
) -> tuple[Ints, list[Cluster]]:
    """The assignments that stand, numbered by size, and their clusters. `placed` is each text's category."""
    names = list(map(name_of, settings.categories))
    rest = _rest(np.where(placed < 0, found, OTHER), placed, features, settings)
    numbers = largest_first(np.where(rest >= 0, len(names) + rest, placed), features.corpus)
    kept = {
        int(numbers[text]): Cluster(OTHER, names[category], [], [], named_by="user")
        for category, text in zip(*np.unique(placed, return_index=True), strict=True)
        if category >= 0
    }
    return numbers, describe(numbers, features, settings, Surroundings(names, kept=kept), progress).clusters


def category_notices(clusters: list[Cluster], settings: Settings) -> list[str]:
    names, labels = list(map(name_of, settings.categories)), {cluster.label for cluster in clusters}
    notices = []
    if empty := [f"“{name}”" for name in names if name not in labels]:
        more = f" and {len(empty) - _MOST_NAMED} more" if len(empty) > _MOST_NAMED else ""
        notices.append(
            f"No text fits {', '.join(empty[:_MOST_NAMED])}{more}. "
            "If some should, add a description or examples to the `categories`."
        )
    if len(names) == 1 and "," in names[0]:
        notices.append(f"“{names[0]}” was taken as one name. For several `categories`, give each by itself.")
    return notices


def _rest(left: Ints, placed: Ints, features: Features, settings: Settings) -> Ints:
    """What the categories left of the found topics; with k, as many topics as are still wanted."""
    if not settings.k:
        copies = features.corpus.copies
        return without_crumbs(left, copies, settings.options.get("min_size") or usual_least_size(copies.sum()))
    if len(texts := np.flatnonzero(placed < 0)):
        space, wanted = features.space.take(texts), settings.k - len(np.unique(placed[placed >= 0]))
        left[texts] = exactly(min(wanted, len(texts)), place_everything(renumbered(left[texts]), space), space)
    return left
