"""Compare's table, worked out again from its exported clusters as a reader would: with none of our code."""

import io
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from scipy.stats import entropy
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

import crosstopic
from crosstopic.methods import METHODS
from support.data import TEXTS, as_csv, rows_of, run_cli


def awkward_rows():
    """Two languages, with copies, a near copy, empty texts, rows without a label, and a column of our naming."""
    rows = rows_of("jaguar", "snippet", "snippet_en", "topic")
    rows += [*rows[:3], rows[0], rows[4] | {"snippet": rows[4]["snippet"] + " !"}]
    rows += [{"snippet": "", "snippet_en": "", "topic": topic} for topic in ("", rows[0]["topic"])]
    rows = [row | {"rb_cluster": "theirs"} | ({"topic": ""} if n % 9 == 5 else {}) for n, row in enumerate(rows)]
    random.Random(0).shuffle(rows)
    return rows


@pytest.fixture(scope="module")
def bench(encoder):
    return crosstopic.collect(awkward_rows())


def against_gold(clusters, gold):
    table = pd.crosstab(clusters, gold)
    real = table.drop(index=-1, errors="ignore").to_numpy()
    alone = [f"row {row}" if cluster == -1 else str(cluster) for row, cluster in clusters.items()]
    spread = np.average([entropy(row, base=table.shape[1]) for row in table.to_numpy()], weights=table.sum(axis=1))
    return {
        "acc": real[linear_sum_assignment(-real)].sum() / len(gold),
        "nmi": metrics.normalized_mutual_info_score(gold, clusters, average_method="max"),
        "ari": metrics.adjusted_rand_score(gold, alone),
        "entropy": spread,
        "purity": table.max(axis=1).sum() / len(gold),
    }


def similarities(clusters, words):
    counts = CountVectorizer(analyzer=lambda cell: filter(None, cell.split("|"))).fit_transform(words).toarray()
    alike = cosine_similarity(counts * np.log(len(counts) / (counts > 0).sum(axis=0)))
    same, other = clusters[:, None] == clusters, ~np.eye(len(clusters), dtype=bool)
    inside, outside = (
        ((alike * pairs).sum(axis=1) / pairs.sum(axis=1).clip(1))[clusters >= 0].mean()
        for pairs in (same & other, ~same)
    )
    return {"isim": inside, "esim": outside}


def recomputed(rows, column):
    judged, known = rows[rows["topic"] != ""], rows[rows["language"] != "und"]
    texts = rows[rows["distinct_text"] >= 0].drop_duplicates("distinct_text")
    figures = {"clusters": len(set(rows[column]) - {-1}), "other": (rows[column] == -1).sum()}
    figures |= against_gold(judged[column], judged["topic"])
    if known["language"].nunique() > 1:
        figures["language_mixing"] = 1 - max(
            0, metrics.adjusted_mutual_info_score(known["language"], known[column])
        )
    if "compared_words" in rows:
        figures |= similarities(texts[column].to_numpy(), texts["compared_words"])
    return figures


def check(table_csv, clusters_csv):
    """Returns the measures that it could check."""
    table, rows = pd.read_csv(io.BytesIO(table_csv)), pd.read_csv(io.BytesIO(clusters_csv), keep_default_na=False)
    for _, line in table.iterrows():
        seeds = (
            [f"_seed{(line['seed'] + run) % 2**32}" for run in range(line["runs"])] if line["runs"] > 1 else [""]
        )
        runs = pd.DataFrame([recomputed(rows, f"{line['method']}{seed}_cluster") for seed in seeds])
        wanted = runs.mean().to_dict() | (runs.std().add_suffix("_sd").to_dict() if len(runs) > 1 else {})
        assert line[list(wanted)].to_dict() == pytest.approx(wanted, abs=1e-6), line["method"]
    return set(runs)


@settings(max_examples=12)
@given(
    methods=st.lists(st.sampled_from(sorted(METHODS)), min_size=1, max_size=3, unique=True),
    k=st.none() | st.integers(1, 20),
    seed=st.integers(0, 2**32 - 1),
    runs=st.integers(1, 3),
)
@example(methods=list(METHODS), k=None, seed=2**32 - 1, runs=2)
@example(methods=["semantic", "rb"], k=1, seed=0, runs=1)
def test_the_table_follows_from_the_exported_clusters(bench, methods, k, seed, runs):
    comparison = crosstopic.compare(bench, methods, "topic", k=k, seed=seed, runs=runs)
    checked = check(comparison.export("csv"), comparison.export("clusters"))
    unchecked = {name for name in comparison.to_frame() if not name.endswith("_sd")} - checked
    assert unchecked == {"method", "seconds", *(("isim", "esim") if methods == ["semantic"] else ())}


def test_each_run_has_the_clusters_that_its_seed_gives_alone_beside_the_inputs_own_rows():
    frame = pd.DataFrame(awkward_rows()).set_axis(range(100, 187))
    rows = crosstopic.compare(frame, "rb", k=6, seed=7, runs=2).clusters_frame()
    for seed in (7, 8):
        alone = crosstopic.cluster(frame, method="rb", k=6, seed=seed).to_frame()
        assert rows[f"rb_seed{seed}_cluster"].equals(alone["cluster"])
        assert rows[f"rb_seed{seed}_label"].equals(alone["label"])
    assert not rows["rb_seed7_cluster"].equals(rows["rb_seed8_cluster"])
    assert rows[list(frame)].equals(frame)


def test_the_command_writes_both_files_and_neither_over_the_other(tmp_path):
    source, table, clusters = (tmp_path / name for name in ("in.csv", "table.csv", "rows.csv"))
    source.write_text(as_csv([{"text": text, "topic": f"t{n // 4}"} for n, text in enumerate(TEXTS)]))
    command = "compare", source, "--methods", "fast,agglo", "--gold", "topic", "-k", 4, "--runs", 2, "-o", table
    assert run_cli(*command, "--clusters", clusters).returncode == 0
    assert {"acc", "isim"} <= check(table.read_bytes(), clusters.read_bytes())
    assert "the same file" in run_cli(*command, "--clusters", table).stderr
    assert "is an input" in run_cli(*command, "--clusters", source).stderr
