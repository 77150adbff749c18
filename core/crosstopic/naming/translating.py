"""Translating theme names, where the built-in themes have none in the reader's language."""

from collections.abc import Iterator
from dataclasses import replace

from crosstopic.data.clusters import Cluster
from crosstopic.naming.theme_index import built_in_themes
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings
from crosstopic.settings.labels import LONGEST_LABEL, OTHER_LABEL
from crosstopic.translation import Translator


def with_translated_themes(
    clusters: list[Cluster], settings: Settings, translator: Translator | None, progress: Progress
) -> list[Cluster]:
    """Return the clusters with their theme names translated.

    A name stays in English if its translation is missing, doubtful, or already the name of another topic.
    """
    if not translator or built_in_themes()[0].name_in(settings.language):
        return clusters
    from crosstopic.translation.batches import Request, doubts_about, translate_all

    own = {theme.name for theme in settings.themes}
    english = [c.label for c in _all(clusters) if c.named_by in ("theme", "mixed") and c.label not in own]
    found, _ = translate_all([Request(label, "en", settings.language) for label in english], translator, progress)
    for doubtful in doubts_about(found, translator, progress):
        del found[doubtful]
    taken, labels = {OTHER_LABEL.casefold(), *(cluster.label.casefold() for cluster in _all(clusters))}, {}
    for request, translation in found.items():
        if 0 < len(label := " ".join(translation.split())) <= LONGEST_LABEL and label.casefold() not in taken:
            taken.add(label.casefold())
            labels[request.text] = label

    def renamed(cluster: Cluster) -> Cluster:
        label = labels.get(cluster.label, cluster.label)
        return replace(cluster, label=label, children=list(map(renamed, cluster.children)))

    return list(map(renamed, clusters))


def _all(clusters: list[Cluster]) -> Iterator[Cluster]:
    for cluster in clusters:
        yield cluster
        yield from _all(cluster.children)
