"""crosstopic study."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, confirm

from crosstopic.cli import arguments as a
from crosstopic.cli.flags import with_groups
from crosstopic.cli.terminal import ProgressLine, choose_format, emit, emit_records, printable, say, table
from crosstopic.errors import CrosstopicError
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared
from crosstopic.study.design import NOT_SHARED, StudyDesign

app = Typer(help="Blind rating studies.", no_args_is_help=True)
Reference = Annotated[str | None, Option(help=declared(StudyDesign)["reference"].help)]
Scale = Annotated[str | None, Option(help=declared(StudyDesign)["scale"].help)]
Number = Annotated[int, Argument(help="The evaluator's number.")]
Yes = Annotated[bool, Option("--yes", help="Do not ask.")]
Server = Annotated[
    str | None,
    Option(help="The address at which evaluators reach the dashboard; by default that of the running one."),
]


@app.command()
@with_groups
def create(
    name: str,
    inputs: a.Inputs,
    design: Annotated[a.Keywords, a.flags_of(StudyDesign)],
    settings: Annotated[a.Keywords, a.flags_of(Settings, without=NOT_SHARED)],
    translator: a.ChosenTranslator,
    server: Server = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Print each evaluator's load, and store no study.")] = False,
) -> None:
    """Cluster each input with each method, freeze the clusterings, and print the links.

    A file with a query column gives one query for each of its values.
    """
    from crosstopic.reading import split_by_query
    from crosstopic.study import create_study, notices, plan, planned_loads, prepare_study

    sets = [part for documents in inputs.each() for part in split_by_query(documents)]
    make = prepare_study if dry_run else create_study
    study = make(name, sets, **design, **settings, translator=translator, progress=ProgressLine())
    assigned = plan.assign_queries(len(sets), study.evaluators, study.queries_each)
    say(*notices(study), *plan.overlap_warnings(assigned, len(sets)))
    if dry_run:
        loads = enumerate(planned_loads(study), 1)
        emit(table([{"evaluator": n, **load._asdict(), "minutes": load.minutes} for n, load in loads]))
    else:
        invite(study.name, server=server)


@app.command()
def show(name: str) -> None:
    """Print what a study was set up with."""
    from crosstopic.study import load_study, notices, settings_of

    rows = [(label, line) for label, value in settings_of(name).items() for line in value.splitlines()]
    emit(table([{"setting": label, "value": line} for label, line in rows]))
    say(*notices(load_study(name)))


@app.command()
def invite(
    name: str,
    add: Annotated[int, Option(help="First add this many evaluators.")] = 0,
    server: Server = None,
    format: a.TableFormat = None,
) -> None:
    """Print each evaluator's link, minutes and progress. The links work while the dashboard runs."""
    from crosstopic.study.records import add_evaluators, invitations

    format = choose_format(format, None, ("json", "csv"))
    if add:
        add_evaluators(name, add)
    emit_records(invitations(name, server), format, None)
    _warn_if_no_dashboard(server)


@app.command()
def note(name: str, evaluator: Number, text: str) -> None:
    """Keep a note on an evaluator, such as their name. Only 'invite' and the dashboard show it."""
    from crosstopic.study import set_note

    say(f"Changed the note on {set_note(name, evaluator, text).name}.")


@app.command()
def remove(name: str, evaluator: Number, yes: Yes = False) -> None:
    """Remove an evaluator with their link and scores. The next one to be added takes over their tasks."""
    from crosstopic.formatting import counted
    from crosstopic.study.records import evaluator_of, remove_evaluator

    found = evaluator_of(name, evaluator)
    who = f"{found.name} from {name!r}, with {counted(len(found.ratings), 'rating')}"
    if found.ratings and not yes:
        confirm(printable(f"Remove {who}?"), abort=True, err=True)
    remove_evaluator(name, evaluator)
    say(f"Removed {who}.")


@app.command()
def revoke(name: str, evaluator: Number, server: Server = None) -> None:
    """Make an evaluator's link useless, and print their new one. Their scores stay."""
    from crosstopic.study import records, servers

    renewed = records.revoke(name, evaluator)
    say(f"The old link of {renewed.name} no longer works.")
    emit(renewed.link(server or servers.server_for_links()))
    _warn_if_no_dashboard(server)


def _warn_if_no_dashboard(server: str | None) -> None:
    from crosstopic.study.servers import running_server

    if not server and not running_server():
        say("No dashboard is running. Start one, and 'invite' will print links that lead to it.")


@app.command()
def export(name: str, output: a.Output = None) -> None:
    """Write one CSV row per judgement."""
    from crosstopic.cli.overwriting import check_output
    from crosstopic.study import export_judgements, judgements_of

    check_output(output)
    emit(export_judgements(judgements_of(name)), output)


@app.command()
@with_groups
def results(
    study: Annotated[str, Argument(metavar="NAME_OR_FILE", help="A stored study, or a file of judgements.")],
    reference: Reference = None,
    scale: Scale = None,
    format: Annotated[str | None, Option(help="table, json, csv, or html for a report to send on.")] = None,
    output: a.Output = None,
) -> None:
    """Means, agreement and the test against the reference."""
    from crosstopic.study import analyse, analyse_study, read_judgements, study_report
    from crosstopic.study.results import method_rows

    format = choose_format(format, output, ("json", "csv", "html"), [study])
    if is_file := Path(study).is_file():
        report: dict[str, Any] = analyse(read_judgements(study), reference, scale or "internal")
    elif reference or scale:
        raise CrosstopicError(
            "A study's reference and scale were fixed when it was set up. To try others, analyse its export."
        )
    else:
        report = analyse_study(study)
    if format == "html":
        emit(study_report(report if is_file else study), output)
    elif format == "table":
        emit(_report_as_text(report), output)
    else:
        emit_records(method_rows(report), format, output, report)


def _report_as_text(report: dict[str, Any]) -> str:
    from crosstopic.study import explaining
    from crosstopic.study.results import method_rows

    def lines(*texts: str) -> str:
        return "\n".join(map(printable, filter(None, texts)))

    rows = [row | {"p": None if row["p"] is None else explaining.p_value(row["p"])} for row in method_rows(report)]
    comments = [
        f"{one['evaluator']} on {', '.join(one['methods'])} for {one['query']}: {one['comment']}"
        for one in report["comments"]
    ]
    parts = [
        lines(explaining.finished(report), report["verdict"], *explaining.caveats(report)),
        table(rows),
        lines(explaining.about_the_test(report), *explaining.checks(report)) if rows else "",
        lines(*comments),
    ]
    return "\n\n".join(filter(None, parts))


@app.command("list")
def list_studies() -> None:
    """List the studies."""
    from crosstopic.study import study_names

    emit(table([{"study": name} for name in study_names()]))


@app.command()
def delete(name: str, yes: Yes = False) -> None:
    """Delete a study with its links and scores."""
    from crosstopic.study.judgements import judgements_of
    from crosstopic.study.records import contents_of, delete_study

    contents = contents_of(name)
    if judgements_of(name) and not yes:
        confirm(printable(f"Delete the study {name!r}, with {contents}?"), abort=True, err=True)
    delete_study(name)
    say(f"Deleted the study {name!r}, with {contents}.")
