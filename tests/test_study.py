import io
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from crosstopic import CrosstopicError, ResultSet, study
from crosstopic.methods import DING
from crosstopic.reading import as_documents
from crosstopic.reading.samples import sample
from crosstopic.study import plan, records
from crosstopic.study.judgements import Judgement
from crosstopic.study.statistics import holm, interval, ordinal_alpha, pooled_test
from support.data import TEXTS, as_csv

SETS = ("jaguar", "apple", "mercury")


def test_alpha_matches_krippendorffs_worked_example():
    # "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units, ordinal alpha 0.815.
    observers = [
        "1 2 3 3 2 1 4 1 2 . . .",
        "1 2 3 3 2 2 4 1 2 5 . 3",
        ". 3 3 3 2 3 4 2 2 5 1 .",
        "1 2 3 3 2 4 4 1 2 5 1 .",
    ]
    units = [
        [int(value) for value in unit if value != "."] for unit in zip(*map(str.split, observers), strict=True)
    ]
    assert ordinal_alpha(units) == pytest.approx(0.815, abs=0.0005)
    assert ordinal_alpha([[3, 5], [4]]) is ordinal_alpha([[3, 3], [3, 3]]) is None


def test_holm_and_the_interval_match_examples_worked_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03])) == pytest.approx([0.06, 0.03, 0.06])
    # Three evaluators with means 4, 6 and 8: the error is 2 / sqrt(3), and t is 4.303.
    assert interval(np.array([4, 6, 8]), "abc", "qqq") == pytest.approx((6 - 4.968, 6 + 4.968), abs=0.001)


def test_with_two_methods_the_pooled_test_is_the_paired_t_test():
    scores = np.array([[5, 7], [4, 8], [6, 7], [3, 6]], float)
    [contrast] = pooled_test(scores, "abcd", "wxyz", 0).values()
    assert contrast.p == pytest.approx(stats.ttest_rel(scores[:, 1], scores[:, 0]).pvalue)


def simulated_studies(advantage):
    """7 evaluators, 6 queries and 8 methods, of which the second is better by `advantage`."""
    random = np.random.default_rng(0)
    each = plan.default_queries_each(6, 7)
    evaluators, queries = np.array(
        [(e, q) for e, taken in enumerate(plan.assign_queries(6, 7, each)) for q in taken]
    ).T
    for _ in range(1000):
        of_evaluator = random.normal(0, 1, (7, 1)) + random.normal(0, 0.5, (7, 8))
        of_query = random.normal(0, 0.7, (6, 1)) + random.normal(0, 0.5, (6, 8))
        scores = 5 + of_evaluator[evaluators] + of_query[queries] + random.normal(0, 1.5, (len(queries), 8))
        scores[:, 1] += advantage
        yield pooled_test(scores.round().clip(1, 10), evaluators.tolist(), queries.tolist(), 0)


def test_few_simulated_studies_name_a_false_winner_and_most_find_two_points():
    false = np.mean([min(c.p for c in test.values()) < 0.05 for test in simulated_studies(0)])
    power = np.mean([test[1].p < 0.05 and test[1].difference > 0 for test in simulated_studies(2)])
    print(f"false winners {false:.1%}, power {power:.1%}")
    assert false <= 0.06
    assert power >= 0.65


@pytest.mark.parametrize("size", [4, 9])
def test_each_method_takes_each_place_and_follows_each_other_equally_often(size):
    rows = [plan.williams_row(size, row) for row in range(2 * size)]
    assert set(Counter(pair for row in rows for pair in enumerate(row)).values()) == {2}
    assert Counter(Counter(pair for row in rows for pair in pairwise(row)).values()) == {2: size * (size - 1)}


def test_queries_are_shared_out_evenly_and_thin_overlap_is_warned_of():
    assigned = plan.assign_queries(6, 7, 3)
    assert sorted(Counter(query for taken in assigned for query in taken).values()) == [3, 3, 3, 4, 4, 4]
    assert plan.overlap_warnings(assigned, 6) == []
    assert "too little overlap" in plan.overlap_warnings(plan.assign_queries(20, 7, 3), 20)[0]


def test_every_frozen_clustering_places_every_text_in_k_clusters():
    created = study.create_study("s", list(map(sample, SETS)))
    assert study.load_study("s") == created
    assert (created.methods, created.reference, created.queries_each) == (["semantic", *DING], "cltm", 2)
    for query in created.queries:
        assert Counter(name for c in query.clusterings for name in c.methods) == Counter(
            [*created.methods, plan.CONTROL]
        )
        assert sum(bool(text.translated_title) for text in query.texts) == sum(
            text.language == "zh" for text in query.texts
        )
        for clustering in query.clusterings:
            assert len(clustering.groups) == 5
            assert not any(group.label.startswith("Mixed") for group in clustering.groups)
            assert sorted(n for group in clustering.groups for n in group.members) == list(range(len(query.texts)))
        assert min(query.clusterings, key=lambda c: c.isim).methods == [plan.CONTROL]
    assert len({evaluator.token for evaluator in study.evaluators_of("s")}) == 7


def test_identical_partitions_are_rated_once_and_count_for_each_method():
    study.create_study(
        "s", [ResultSet(as_documents(TEXTS), "plain")], ["rb", "agglo", "semantic"], k=3, evaluators=1
    )
    [evaluator] = study.evaluators_of("s")
    assert len(evaluator.tasks) == 2
    for position in (1, 2, 2):
        records.rate(evaluator, position, 3, 4)
    assert sorted(j.method for j in study.judgements_of("s")) == [plan.CONTROL, "agglo", "rb", "semantic"]
    with pytest.raises(CrosstopicError, match="from 1 to 10"):
        records.rate(evaluator, 1, 11, 4)


def test_a_whole_study_names_the_better_method_flags_the_careless_and_survives_export():
    created = study.create_study("s", list(map(sample, SETS)), ["cltm", "rb", "semantic"], evaluators=4)
    assert "too few ratings" in study.analyse_study("s")["verdict"]
    study.add_evaluators("s", 1)
    for evaluator in study.evaluators_of("s"):
        for position, task in enumerate(evaluator.tasks, 1):
            [method] = created.queries[task.query].clusterings[task.clustering].methods
            score = {"semantic": 8, plan.CONTROL: 8 if evaluator.number == 2 else 1}.get(method, 4)
            records.rate(evaluator, position, score + position % 2, 5, "=cmd()")
    report = study.analyse_study("s")
    assert "rated “By meaning” (semantic) higher than “Cross-lingual topic model” (cltm)" in report["verdict"]
    assert [row["evaluator"] for row in report["careless"]] == ["evaluator 2"]
    assert list(report["methods"]) == ["cltm", "rb", "semantic"]
    exported = study.export_judgements(study.judgements_of("s"))
    assert exported.decode("utf-8-sig").startswith(
        "evaluator,query,method,internal_similarity,external_distinctness,position,time,comment"
    )
    assert b",'=cmd()" in exported
    assert study.read_judgements(io.BytesIO(exported)) == study.judgements_of("s")


ROWS = [["e1", "q", "a", 4, 2], ["e2", "q", "a", 6, 3], ["e1", "r", "a", 8, ""], ["e1", "q", "b", 1, 9]]
HEADER = list(Judgement._fields[:5])


@pytest.mark.parametrize(
    "content",
    [
        as_csv([HEADER, *ROWS]),
        as_csv([["Pilot study"], [], [name.replace("_", " ").title() for name in HEADER], *ROWS], delimiter=";"),
        as_csv([HEADER, *ROWS], delimiter="\t"),
    ],
)
def test_means_of_a_file_are_plain_means(content):
    report = study.analyse(study.read_judgements(io.BytesIO(content.encode("utf-16"))))
    assert [report["methods"]["a"][scale]["mean"] for scale in plan.SCALES] == [6, 2.5]
    assert report["tests"] == {}


@pytest.mark.parametrize(
    ("rows", "message"),
    [([HEADER[:4], ROWS[0][:4]], "no column external"), ([HEADER, ["e", "q", "a", 11, 1]], "'11'")],
)
def test_a_bad_file_of_judgements_names_the_cause(rows, message):
    with pytest.raises(CrosstopicError, match=message):
        study.read_judgements(io.BytesIO(as_csv(rows).encode()))
