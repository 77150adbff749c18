"""crosstopic analyses rename, merge and move. Each changes the saved analysis, and prints its topics."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

import crosstopic
from crosstopic.cli.delivering import overview
from crosstopic.cli.terminal import emit, say
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, listed, shortened
from crosstopic.result import Result

_TOPIC_HELP = "A topic's label or id."
_MOST_TEXTS_SHOWN = 5
_MOST_LABELS_IN_MESSAGE = 30


def rename(name: str, topic: Annotated[str, Argument(help=_TOPIC_HELP)], label: str) -> None:
    """Give a topic another label."""
    emit(overview(change(name, lambda result: crosstopic.editing.rename(result, _id_of(result, topic), label))))


def merge(name: str, topics: Annotated[list[str], Argument(metavar="TOPIC...", help=_TOPIC_HELP)]) -> None:
    """Merge topics into the first of them."""

    def merged(result: Result) -> Result:
        return crosstopic.editing.merge(result, [_id_of(result, topic) for topic in topics])

    emit(overview(change(name, merged)))


def move(
    name: str,
    topic: Annotated[str, Argument(help=f"{_TOPIC_HELP} Other is one too.")],
    rows: Annotated[list[int] | None, Argument(metavar="[ROW]...", help="The first text is row 0.")] = None,
    containing: Annotated[
        str | None, Option(metavar="WORDS", help="Move the texts that have all these words.")
    ] = None,
) -> None:
    """Move texts, and their copies, to a topic."""

    def moved(result: Result) -> Result:
        chosen = list(rows or ())
        if containing and containing.strip():
            chosen += crosstopic.insights.filter_rows(result, range(len(result.documents)), containing)
        if not chosen:
            raise CrosstopicError(
                f"No text has the words {containing!r}." if containing else "Give rows, or --containing."
            )
        edited = crosstopic.editing.move(result, chosen := list(dict.fromkeys(chosen)), _id_of(result, topic))
        say(*(f"Moved: {shortened(result.documents[row].text, 100)}" for row in chosen[:_MOST_TEXTS_SHOWN]))
        if rest := chosen[_MOST_TEXTS_SHOWN:]:
            say(f"And {counted(len(rest), 'more text')}.")
        return edited

    emit(overview(change(name, moved)))


def change(name: str, edit: Callable[[Result], Result]) -> Result:
    """Edit the saved analysis and return it, unless someone else changed it while the edit ran."""
    revision = crosstopic.analyses.revision(name)
    before = crosstopic.analyses.load(name)
    after = edit(before)
    crosstopic.analyses.require_unchanged(name, revision)
    crosstopic.analyses.save(after, name, replace=True)
    say(*(notice for notice in after.notices if notice not in before.notices))
    return after


def _id_of(result: Result, topic: str) -> int:
    """Return the id of the topic with this label or, if there is none, with this id."""
    clusters = [*(path[-1] for path in result.walk()), result.other]
    ids = {str(cluster.id): cluster.id for cluster in clusters}
    ids |= {cluster.label.casefold(): cluster.id for cluster in reversed(clusters)}
    if (id := ids.get(" ".join(topic.casefold().split()))) is None:
        labels = listed([f"“{cluster.label}”" for cluster in result.groups], _MOST_LABELS_IN_MESSAGE)
        raise CrosstopicError(f"There is no topic {topic!r}. The topics are {labels}.")
    return id
