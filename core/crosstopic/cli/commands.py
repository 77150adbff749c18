"""The list of commands. Each imports the library only when it runs, so that --help is quick."""

import typer

from crosstopic.cli import caches, clustering, evaluating, reviewing, serving, stored, studies

app = typer.Typer(
    help="Cluster multilingual short texts into labelled topics. With no command, opens the dashboard.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    serving.serve,
    serving.api,
    clustering.cluster,
    clustering.search,
    evaluating.compare,
    evaluating.experiment,
    evaluating.methods,
):
    app.command()(_command)
app.add_typer(reviewing.app, name="review")
app.add_typer(studies.app, name="study")
app.add_typer(stored.sets, name="sets")
app.add_typer(stored.analyses, name="analyses")
app.add_typer(caches.app, name="caches")
