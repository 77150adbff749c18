"""From judgements to a study's report, as plain values that JSON can hold."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean
from typing import Any, TypeVar

import numpy as np
from scipy import stats

from crosstopic.study.explaining import verdict
from crosstopic.study.judgements import Judgement, judgements_of
from crosstopic.study.plan import CONTROL, SCALES, Study
from crosstopic.study.records import evaluators_of, load_study
from crosstopic.study.setup import checked_test
from crosstopic.study.statistics import SIGNIFICANCE_LEVEL, interval, ordinal_alpha, pooled_test

Key = TypeVar("Key", bound=Hashable)
Finished = dict[tuple[str, str], list[float | None]]
_HIGH_SCORE = 7
_MIN_POINTS_FOR_CORRELATION = 5


def analyse_study(name: str) -> dict[str, Any]:
    """Return the report of `analyse` for a stored study, with the study's own reference and scale.

    It also has each evaluator's progress, and the scores' correlations with ISim and ESim.
    """
    study, judgements = load_study(name), judgements_of(name)
    completion = [
        {"evaluator": e.name, "rated": len(e.ratings), "tasks": len(e.tasks)} for e in evaluators_of(name)
    ]
    report = analyse(judgements, study.reference, study.scale, study.methods)
    return report | {"completion": completion, "correlation": _correlations(study, judgements)}


def analyse(
    judgements: Sequence[Judgement],
    reference: str | None = None,
    scale: str = "internal_similarity",
    methods: Sequence[str] = (),
) -> dict[str, Any]:
    """Return a report with the means, the agreement, and each method's test against the reference.

    The control is left out of the methods' means, the agreement and the test.
    """
    real = [judgement for judgement in judgements if judgement.method != CONTROL]
    by_method = _grouped(real, lambda j: j.method)
    planned, methods = methods, methods or sorted(by_method)
    reference, scale = checked_test(methods or [reference or "none"], reference, scale)
    units = _grouped(real, lambda j: (j.query, j.method)).values()
    control = [judgement for judgement in judgements if judgement.method == CONTROL]
    # In a file, a method with few rows (a mistyped name) would leave every query unfinished.
    tested = [*planned] or [name for name in methods if 2 * len(by_method[name]) >= len(by_method[reference])]
    finished = _finished(real, tested, scale)
    report = {
        "judgements": len(real),
        "ratings": _ratings_given(judgements),
        "methods": {
            name: {s: _estimate(by_method[name], s) for s in SCALES} for name in methods if name in by_method
        },
        "control": {s: _estimate(control, s) for s in SCALES} if control else None,
        "alpha": {s: ordinal_alpha([_mean_per_evaluator(unit, s) for unit in units]) for s in SCALES},
        "reference": reference,
        "scale": scale,
        "tests": _tests(finished, tested, reference),
        "untested": [name for name in methods if name not in tested],
        "finished_queries": len(finished),
        "finished_by": {"evaluators": len({e for e, _ in finished}), "queries": len({q for _, q in finished})},
        "by_query": _table(judgements, "query"),
        "by_evaluator": _table(judgements, "evaluator"),
        "careless": _careless(judgements),
        "comments": _comments(judgements),
    }
    return report | {"verdict": verdict(report)}


def _grouped(judgements: Iterable[Judgement], key: Callable[[Judgement], Key]) -> dict[Key, list[Judgement]]:
    groups = defaultdict(list)
    for judgement in judgements:
        groups[key(judgement)].append(judgement)
    return dict(groups)


def _scores(judgements: Iterable[Judgement], *scales: str) -> list[float]:
    return [
        score for judgement in judgements for scale in scales if (score := getattr(judgement, scale)) is not None
    ]


def _mean(judgements: Iterable[Judgement], *scales: str) -> float | None:
    return fmean(scores) if (scores := _scores(judgements, *scales)) else None


def _mean_per_evaluator(judgements: Iterable[Judgement], scale: str) -> list[float]:
    """Return each evaluator's mean score, so that a repeated row does not count as agreement."""
    means = (_mean(own, scale) for own in _grouped(judgements, lambda j: j.evaluator).values())
    return [mean for mean in means if mean is not None]


def _ratings_given(judgements: Sequence[Judgement]) -> int:
    """Return the number of ratings, the control's included. A grouping that several methods gave counts once."""
    return len({j._replace(method="") if j.position else j for j in judgements})


def _estimate(judgements: list[Judgement], scale: str) -> dict[str, Any]:
    scored = [judgement for judgement in judgements if getattr(judgement, scale) is not None]
    bounds = interval(np.array(_scores(scored, scale)), [j.evaluator for j in scored], [j.query for j in scored])
    low, high = bounds or (None, None)
    return {"mean": _mean(scored, scale), "low": low, "high": high, "count": len(scored)}


def _table(judgements: Sequence[Judgement], by: str) -> list[dict[str, Any]]:
    groups = _grouped(judgements, lambda j: (getattr(j, by), j.method))
    return [
        {by: key, "method": method} | {s: _mean(group, s) for s in SCALES}
        for (key, method), group in groups.items()
    ]


def _finished(judgements: list[Judgement], methods: list[str], scale: str) -> Finished:
    """Return each method's score, for each evaluator and query where all the methods have one."""
    rows = {
        key: [_mean((j for j in block if j.method == name), scale) for name in methods]
        for key, block in _grouped(judgements, lambda j: (j.evaluator, j.query)).items()
    }
    return {key: row for key, row in rows.items() if None not in row}


def _tests(finished: Finished, methods: list[str], reference: str) -> dict[str, dict[str, Any]]:
    if not finished:
        return {}
    evaluators, queries = zip(*finished, strict=True)
    contrasts = pooled_test(np.array(list(finished.values())), evaluators, queries, methods.index(reference))
    return {
        methods[column]: contrast._asdict() | {"significant": contrast.p < SIGNIFICANCE_LEVEL}
        for column, contrast in contrasts.items()
    }


def _comments(judgements: Sequence[Judgement]) -> list[dict[str, Any]]:
    """Return the comments. One on a partition that several methods gave is listed once, with all those methods."""
    commented = (judgement for judgement in judgements if judgement.comment)
    return [
        {"evaluator": one.evaluator, "query": one.query, "methods": [j.method for j in same]}
        | {scale: getattr(one, scale) for scale in SCALES}
        | {"comment": one.comment}
        for one, same in _grouped(commented, lambda j: j._replace(method="")).items()
    ]


def _careless(judgements: Sequence[Judgement]) -> list[dict[str, Any]]:
    """Return the evaluators who rated shuffled clusters highly, or no lower than the real ones."""
    flagged = []
    for evaluator, own in _grouped(judgements, lambda j: j.evaluator).items():
        control = _mean((j for j in own if j.method == CONTROL), *SCALES)
        real = _mean((j for j in own if j.method != CONTROL), *SCALES)
        if control is not None and control >= min(_HIGH_SCORE, real or _HIGH_SCORE):
            flagged.append({"evaluator": evaluator, "control": control, "methods": real})
    return flagged


def _correlations(study: Study, judgements: list[Judgement]) -> dict[str, float | None]:
    """Return Spearman's correlations of the scores with ISim and ESim, over the distinct clusterings.

    Each query has its own vector space, so the values are centred within each query.
    """
    units = _grouped(judgements, lambda j: (j.query, j.method))
    points = []
    for query in study.queries:
        rated = [
            (c, unit)
            for c in query.clusterings
            if c.methods[0] != CONTROL and (unit := units.get((query.name, c.methods[0])))
        ]
        if len(rated) > 1:
            values = np.array([[c.isim, c.esim, *(_mean(unit, scale) for scale in SCALES)] for c, unit in rated])
            points += list(values - values.mean(axis=0))

    def spearman(automatic: int) -> float | None:
        pair = (
            np.array(points)[:, [automatic, automatic + 2]] if len(points) >= _MIN_POINTS_FOR_CORRELATION else None
        )
        return float(stats.spearmanr(pair).statistic) if pair is not None and pair.std(axis=0).all() else None

    return {"internal_similarity_with_isim": spearman(0), "external_distinctness_with_esim": spearman(1)}


def method_rows(report: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the rows of the report's main table, one for each method."""
    rows = []
    for name, scales in report["methods"].items():
        test = report["tests"].get(name, {})
        row = {"method": name, "judgements": scales[report["scale"]]["count"]}
        row |= {scale: scales[scale]["mean"] for scale in SCALES}
        rows.append(
            row
            | {
                "difference": test.get("difference"),
                "low": test.get("low"),
                "high": test.get("high"),
                "p": test.get("p"),
            }
        )
    return rows
