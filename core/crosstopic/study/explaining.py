"""A study's results in plain words."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from crosstopic.formatting import counted, listed
from crosstopic.methods import METHODS
from crosstopic.study.plan import CONTROL, SCALES
from crosstopic.study.statistics import MIN_EVALUATORS, MIN_QUERIES, SIGNIFICANCE_LEVEL

MEANINGS = {
    "internal_similarity": "how well the texts of a group belong together",
    "external_distinctness": "how clearly the groups differ from each other",
}
_MAX_TITLES_LISTED = 2  # a longer list reads better by the short names
_SMALLEST_P = 0.001
_AGREEMENT = ((0.8, "good"), (0.667, "fair"), (float("-inf"), "poor"))  # Krippendorff's thresholds


def title_of(method: str) -> str:
    """Return the method's title, or "" if the method is not registered."""
    return "Shuffled groups" if method == CONTROL else METHODS[method].title if method in METHODS else ""


def titled(method: str) -> str:
    return f"{title} ({method})" if (title := title_of(method)) else method


def p_value(p: float) -> str:
    return f"< {_SMALLEST_P}" if p < _SMALLEST_P else f"{p:.3f}"


def score(value: float) -> str:
    """Return the score to one decimal, with halves rounded away from zero.

    Python's own formatting gives 8.2 for 8.25.
    """
    return str(Decimal(f"{value:.9f}").quantize(Decimal("0.1"), ROUND_HALF_UP))


def outcome(test: Mapping[str, Any]) -> str:
    return "unclear" if not test["significant"] else "higher" if test["difference"] > 0 else "lower"


def verdict(report: Mapping[str, Any]) -> str:
    tests, reference, scale = report["tests"], report["reference"], report["scale"]
    if not tests:
        means = _means(report)
        best = [name for name, mean in means.items() if mean == max(means.values())]
        lead = f" The highest mean so far is that of {_named(best)}." if len(best) < len(means) else ""
        return f"There are too few ratings to name a winner: {_why_no_test(report)}.{lead}"
    ranked = sorted(tests, key=lambda name: -tests[name]["difference"])
    higher, lower, unclear = (
        [name for name in ranked if outcome(tests[name]) == word] for word in ("higher", "lower", "unclear")
    )
    if not higher and not lower:
        return f"No method was rated clearly higher or lower than {_named([reference])} for {MEANINGS[scale]}."
    found = [f"{_named(names)} {word}" for names, word in ((higher, "higher"), (lower, "lower")) if names]
    rest = f" For {listed(unclear)} the difference could be chance." if unclear else ""
    both = ", and ".join(found) + "," * (len(found) > 1)
    return f"Evaluators rated {both} than {_named([reference])} for {MEANINGS[scale]}.{rest}"


def _why_no_test(report: Mapping[str, Any]) -> str:
    evaluators, queries = report["finished_by"]["evaluators"], report["finished_by"]["queries"]
    if not evaluators:
        return "nobody has finished a query yet, by rating every method on it"
    if evaluators < MIN_EVALUATORS:
        return f"only {counted(evaluators, 'evaluator')} finished a query, and the test needs {MIN_EVALUATORS}"
    if queries < MIN_QUERIES:
        return f"only {queries} query has been finished by anyone, and the test needs {MIN_QUERIES}"
    return f"no method but {report['reference']} has enough of them"


def finished(report: Mapping[str, Any]) -> str:
    """Return a sentence on how many evaluators have finished.

    It is empty for a file of judgements, which does not record anyone's tasks.
    """
    if not (completion := report.get("completion")):
        return ""
    done = sum(row["rated"] == row["tasks"] for row in completion)
    return f"{done} of {counted(len(completion), 'evaluator')} {'has' if done == 1 else 'have'} finished."


def caveats(report: Mapping[str, Any]) -> list[str]:
    """Return the warnings to show beside the verdict."""
    lines = [_careless_warning(row) for row in report["careless"]]
    if untested := report["untested"]:
        lines.append(f"Not tested, having under half as many ratings as the reference: {listed(untested)}.")
    if report["tests"] and any(row["rated"] < row["tasks"] for row in report.get("completion", ())):
        lines.insert(0, "Not everyone has finished, so this may still change.")
    return lines


def about_the_test(report: Mapping[str, Any]) -> str:
    if not report["tests"]:
        return "Means are of all ratings so far."
    return (
        f"Means are of all ratings. The differences from {report['reference']}, in {SCALES[report['scale']]}, "
        f"count an evaluator's scores on a query only once they have finished it ({report['finished_queries']:,} "
        "so far), so they need not equal the differences of the means. A difference is clear if p, with Holm's "
        f"correction for the number of methods, is under {SIGNIFICANCE_LEVEL}. "
        "The intervals have no such correction."
    )


def checks(report: Mapping[str, Any]) -> list[str]:
    """Return sentences on how reliable the scores are: the control, the agreement and the correlations."""
    scale, lines = report["scale"], []
    means = _means(report).values()
    if means and report["control"] and (control := report["control"][scale]["mean"]) is not None:
        lines.append(
            f"Shuffled groups, hidden among the others as a control, got {score(control)} for {SCALES[scale]}. "
            f"The lowest method got {score(min(means))}."
        )
    lines += [
        f"On {SCALES[name]}, agreement between evaluators is {_grade(alpha)} "
        f"(ordinal Krippendorff's alpha {alpha:.2f}, where 1 is full agreement and 0 is chance)."
        for name, alpha in report["alpha"].items()
        if alpha is not None
    ]
    measures = ("ISim, where positive", "ESim, where negative")
    lines += [
        f"The scores for {title} correlate at {value:.2f} (Spearman) with the automatic measure {measure} means "
        "that they agree."
        for title, measure, value in zip(
            SCALES.values(), measures, report.get("correlation", {}).values(), strict=False
        )
        if value is not None
    ]
    return lines


def _means(report: Mapping[str, Any]) -> dict[str, float]:
    """Return the mean of each method that has ratings on the scale of the test."""
    means = {name: scales[report["scale"]]["mean"] for name, scales in report["methods"].items()}
    return {name: mean for name, mean in means.items() if mean is not None}


def _grade(alpha: float) -> str:
    return next(word for least, word in _AGREEMENT if alpha >= least)


def _named(methods: Sequence[str]) -> str:
    with_titles = [f"“{title}” ({name})" if (title := title_of(name)) else name for name in methods]
    return listed(with_titles if len(methods) <= _MAX_TITLES_LISTED else methods)


def _careless_warning(row: Mapping[str, Any]) -> str:
    if row["methods"] is not None and row["control"] >= row["methods"]:
        what = f"no lower than the real ones ({score(row['control'])} against {score(row['methods'])})"
    else:
        what = f"highly ({score(row['control'])})"
    return f"The shuffled groups were rated {what} by {row['evaluator']}, whose scores are still counted."
