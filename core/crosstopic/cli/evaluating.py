"""crosstopic compare, experiment and methods."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import crosstopic
from crosstopic.cli import arguments as a
from crosstopic.cli.flags import Group, with_groups
from crosstopic.cli.terminal import ProgressLine, choose_format, emit, printable, say, table
from crosstopic.errors import CrosstopicError
from crosstopic.evaluation.designs import DESIGNS
from crosstopic.evaluation.settings import ComparisonSettings, ExperimentSettings
from crosstopic.methods import METHODS

if TYPE_CHECKING:
    from crosstopic.evaluation.comparison_result import Comparison
    from crosstopic.evaluation.experiment_result import Experiment

_GOLD = Option(metavar="COLUMN", help="The column with the true topics.")
_EXPERIMENT_FLAGS = a.clustering_flags(
    without=("method", "categories"), k="The number of clusters; by default that of the gold classes."
)


@dataclass(frozen=True)
class _Outputs:
    format: a.TableFormat = None
    output: a.Output = None
    clusters: Annotated[
        Path | None, Option(metavar="FILE", help="Also write every row with each method's cluster, as CSV.")
    ] = None


@with_groups
def compare(
    *,
    inputs: a.Inputs,
    methods: Annotated[str | None, Option(help="Such as cltm,rb. By default semantic and Ding's seven.")] = None,
    gold: Annotated[str | None, _GOLD] = None,
    asked: Annotated[a.Keywords, a.flags_of(ComparisonSettings)],
    settings: Annotated[a.Keywords, a.clustering_flags(without=("method",))],
    to: Annotated[_Outputs, Group.of(_Outputs)],
) -> None:
    """Run several methods on one input and measure them."""
    read = [*inputs.files, *a.files_named(settings)]
    format = choose_format(to.format, to.output, ("json", "csv"), read)
    if to.clusters:
        _check_clusters(to.clusters, to.output, read)
    comparison = crosstopic.compare(inputs.combined(), methods, gold, **asked, **settings, progress=ProgressLine())
    say(*comparison.notices, comparison.about_space)
    if to.clusters:
        emit(comparison.export("clusters"), to.clusters)
    _deliver(comparison, format, to.output)


def _check_clusters(clusters: Path, output: Path | None, read: list[str]) -> None:
    if choose_format(None, clusters, ("json", "csv"), read) == "json":
        raise CrosstopicError("--clusters writes CSV. With --format json, the output holds the clusters too.")
    if output and len({os.path.realpath(os.path.expanduser(path)) for path in (clusters, output)}) == 1:
        raise CrosstopicError("--clusters and --output name the same file. Give each its own.")


def _deliver(outcome: "Comparison | Experiment", format: str, output: Path | None) -> None:
    if format != "table":
        emit(outcome.export(format), output)
        return
    has_best = any(cell.is_best for cells in outcome.columns.values() for cell in cells)
    legend = ["* is the best of its column."] * has_best + ["± is the standard deviation."] * (
        outcome.record.runs > 1
    )
    lines = [outcome.verdict, printable(str(outcome.record)), " ".join(legend)]
    emit("\n".join([table(outcome.summary()), "", *filter(None, lines)]), output)


@with_groups
def experiment(
    name: Annotated[str, Argument(help=f"One of {', '.join(DESIGNS)}.")],
    inputs: a.Inputs,
    gold: Annotated[str, _GOLD],
    asked: Annotated[a.Keywords, a.flags_of(ExperimentSettings)],
    settings: Annotated[a.Keywords, _EXPERIMENT_FLAGS],
    format: a.TableFormat = None,
    output: a.Output = None,
) -> None:
    """Run one of Tang et al.'s experiments with multi-language NMF."""
    read = [*inputs.files, *a.files_named(settings), *filter(None, [asked.get("wordnet")])]
    format = choose_format(format, output, ("json", "csv"), read)
    outcome = crosstopic.experiment(name, inputs.combined(), gold, **asked, **settings, progress=ProgressLine())
    say(*outcome.notices)
    _deliver(outcome, format, output)


def methods() -> None:
    """List the clustering methods and their options."""
    rows = []
    for method in METHODS.values():
        rows.append({"method": method.name, "about": method.description})
        for name, option in method.all_options.items():
            default = "|".join(option.choices) or ("..." if option.default in (None, "") else option.default)
            rows.append({"method": f"  -O {name}={default}", "about": f"  {option.help or option.label}"})
    emit(table(rows))
