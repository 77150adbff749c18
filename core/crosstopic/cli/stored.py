"""crosstopic sets, and crosstopic analyses."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import crosstopic
from crosstopic.cli import arguments as a
from crosstopic.cli import correcting
from crosstopic.cli.delivering import Delivered, Save
from crosstopic.cli.flags import with_groups
from crosstopic.cli.terminal import ProgressLine, choose_format, emit_records, say
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared

sets = Typer(
    help="Stored result sets, the input of comparisons and studies. Use one as set:NAME.", no_args_is_help=True
)
analyses = Typer(
    help="Saved analyses. Save one with 'cluster --save NAME' or in the dashboard.", no_args_is_help=True
)
Replace = Annotated[bool, Option("--replace", help="Overwrite sets of the same name.")]


@sets.command("add")
@with_groups
def add_sets(
    inputs: a.Inputs,
    name: Annotated[str | None, Option(help="By default the file's name.")] = None,
    query: Annotated[str | None, Option(help=declared(Settings)["query"].help)] = None,
    replace: Replace = False,
) -> None:
    """Store files as a set, or as one set for each value of their query column."""
    from crosstopic.reading import split_by_query

    documents = inputs.combined()
    say(*documents.notices)
    parts = split_by_query(documents)
    for part in parts:
        part.query = part.query if query is None or len(parts) > 1 else query
        title = part.name if name is None else f"{name}: {part.name}" if len(parts) > 1 else name
        say(f"Stored {crosstopic.result_sets.save(part, title, replace)!r}: {len(part)} rows.")


@sets.command("search")
@with_groups
def search_sets(
    *,
    queries: Annotated[list[str] | None, Argument(metavar="QUERY...")] = None,
    queries_from: Annotated[Path | None, Option(help="A file with one query a line, or a query column.")] = None,
    search: Annotated[a.Search, a.search_flags(without=("query_in",))],
    translator: a.ChosenTranslator,
    replace: Replace = False,
) -> None:
    """Search for each query and store one set for each."""
    from crosstopic.sources.batch import read_queries, search_and_store

    queries = [*(queries or []), *(read_queries(queries_from) if queries_from else [])]
    for message in search_and_store(queries, replace, ProgressLine(), **search.keywords(), translator=translator):
        say(message)


@sets.command("list")
def list_sets(format: a.TableFormat = None) -> None:
    """List the stored sets."""
    entries = [entry._asdict() for entry in crosstopic.result_sets.entries()]
    emit_records(entries, choose_format(format, None, ("json", "csv")), None)


@sets.command("delete")
def delete_set(name: str) -> None:
    """Delete a set. Studies keep their own copy."""
    crosstopic.result_sets.delete(name)


@analyses.command("list")
def list_analyses(format: a.TableFormat = None) -> None:
    """List the saved analyses."""
    entries = [entry._asdict() for entry in crosstopic.analyses.entries()]
    emit_records(entries, choose_format(format, None, ("json", "csv")), None)


@analyses.command("export")
@with_groups
def export_analysis(name: str, delivery: Delivered) -> None:
    """Show or export an analysis, with its edits."""
    delivery, result = delivery.checked(), crosstopic.analyses.load(name)
    delivery.of(result.documents).deliver(result)


@analyses.command("assign")
@with_groups
def assign_to_analysis(
    name: str,
    inputs: a.Inputs,
    translator: a.ChosenTranslator,
    delivery: Delivered,
    vectors: Annotated[
        str | None,
        Option(metavar="FILE", help="The new texts' vectors (.npy), if the topics were made from your own."),
    ] = None,
    save: Save = None,
) -> None:
    """Sort new texts into an analysis's topics, and find what is new. The analysis stays as it is."""
    delivery = delivery.checked([*inputs.files, *filter(None, [vectors])])
    result = crosstopic.analyses.load(name)
    delivery = delivery.of(documents := inputs.combined(like=result.collection.reading))
    delivery.deliver(crosstopic.assign(result, documents, translator, ProgressLine(), vectors=vectors), save)


for _command in (correcting.rename, correcting.merge, correcting.move):
    analyses.command()(_command)


@analyses.command("delete")
def delete_analysis(name: str) -> None:
    """Delete an analysis, and the examples of its texts that later periods keep."""
    from crosstopic.storage.examples import WHAT_STAYS, removal_notice

    later = crosstopic.analyses.delete(name)
    say(*filter(None, [f"Deleted the analysis {name!r}.", removal_notice(later), WHAT_STAYS]))
