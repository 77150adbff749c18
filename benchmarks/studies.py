"""A study from its set-up to its results, through the library, the command line and the browser."""

import random
import re
from functools import partial
from statistics import median

from tests.support.dashboard import fill
from tests.support.rating import give

import crosstopic
from benchmarks.common import groups_of, on_command_line, print_table, seconds, texts_of
from benchmarks.pages import dashboard_page, pressing
from crosstopic import study
from crosstopic.study.records import rate

_QUERIES, _MOST_TEXTS = 3, 5000


def main(arguments):
    queries = groups_of(arguments.data / "suites" / "search-en.jsonl")[:_QUERIES]
    [titles] = groups_of(arguments.data / "large.jsonl")
    sizes = {"100 rows, 7 evaluators": (queries, 7)}
    if not arguments.quick:
        sizes["5,000 rows, 50 evaluators"] = [titles[n::_QUERIES][:_MOST_TEXTS] for n in range(_QUERIES)], 50
    columns = [dict(steps(*size)) for size in sizes.values()]
    print_table("A study of three sets", ["Seconds", *sizes], ([c, *(t[c] for t in columns)] for c in columns[0]))


def steps(groups, evaluators):
    """Only the first study has to encode. Its scores are random, and go with the scratch store."""
    names = [f"set {number}" for number in range(len(groups))]
    for name, rows in zip(names, groups, strict=True):
        crosstopic.result_sets.save(crosstopic.collect(texts_of(rows)).collection.as_set(), name, True)
    sets = list(map(crosstopic.result_sets.load, names))
    yield "library: create", seconds(partial(study.create_study, "timed", sets, evaluators=evaluators))
    score = partial(random.Random(0).randint, 1, 10)
    ratings = [(one, n + 1) for one in study.evaluators_of("timed") for n in range(len(one.tasks))]
    yield "library: one score", median(seconds(partial(rate, *rating, score(), score())) for rating in ratings)
    yield "library: results", seconds(partial(study.analyse_study, "timed"))
    yield "library: report", seconds(partial(study.study_report, "timed"))

    arguments = [f"set:{name}" for name in names]
    yield "command: create", on_command_line("study", "create", "again", *arguments, "--evaluators", evaluators)
    study.delete_study("again")
    for command in ("invite", "results", "export"):
        yield f"command: {command}", on_command_line("study", command, "timed")
    with dashboard_page() as page:
        yield from in_browser(page, evaluators)
    for name in study.study_names():
        study.delete_study(name)


def in_browser(page, evaluators):
    yield "browser: evaluators", pressing(page, "Studies", "link")
    yield "browser: results", pressing(page, "Results", "tab")
    yield "browser: the form", pressing(page, re.compile("New study"))
    fill(page, "Name of the study", "again")
    fill(page, "Evaluators", str(evaluators))
    yield "browser: create", pressing(page, "Create the study")

    def go_on_to(position):
        give(page, 5, 5)
        page.get_by_text(f"Grouping {position} of").wait_for()

    study.add_evaluators("timed", 1)
    page.goto(f"{study.invitations('timed')[-1]['link']}/1")
    yield "browser: a score, to the next grouping", median(seconds(partial(go_on_to, n)) for n in range(2, 7))
