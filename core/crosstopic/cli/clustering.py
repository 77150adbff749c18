"""crosstopic cluster, and crosstopic search."""

from typing import Annotated

from typer import Argument

import crosstopic
from crosstopic.cli import arguments as a
from crosstopic.cli.delivering import Delivered, Save
from crosstopic.cli.flags import with_groups
from crosstopic.cli.terminal import ProgressLine, say
from crosstopic.methods import get_method
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import parsed


@with_groups
def cluster(
    inputs: a.Inputs, settings: Annotated[a.Keywords, a.clustering_flags()], delivery: Delivered, save: Save = None
) -> None:
    """Cluster the texts in files."""
    delivery = delivery.checked([*inputs.files, *a.files_named(settings)])
    delivery = delivery.of(documents := inputs.combined())
    delivery.deliver(crosstopic.cluster(documents, **settings, progress=ProgressLine()), save)


@with_groups
def search(
    query: Annotated[str, Argument(help="In any language.")],
    search: Annotated[a.Search, a.search_flags()],
    settings: Annotated[a.Keywords, a.clustering_flags(without=("query",))],
    delivery: Delivered,
    save: Save = None,
) -> None:
    """Search in several languages and cluster the results. The query is sent to the source."""
    delivery, progress = delivery.checked([*search.searched.files, *a.files_named(settings)]), ProgressLine()
    # Validate before any request is sent.
    get_method(parsed(Settings, settings).method).checked(settings["options"])
    documents = crosstopic.search(query, **search.keywords(), translator=settings["translator"], progress=progress)
    say(f"Searched for {', '.join(f'{code}={text}' for code, text in documents.query_translations.items())}")
    if not documents:
        raise crosstopic.CrosstopicError(f"Nothing was found. {' '.join(documents.notices)}")
    delivery = delivery.of(documents)
    delivery.deliver(crosstopic.cluster(documents, **settings, progress=progress), save)
