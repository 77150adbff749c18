"""Fits the weights that score names and key points, and measures them on sources that they were not fitted to.

    python -m benchmarks names DATA

`data/name_verdicts.jsonl` has a line for each clustered collection. It holds no text: a topic is the line numbers
of its rows in a file of DATA or a sample, and a name is a hash. A line with `parents` holds the aspects of those
topics. The verdicts are model-labelled, with the scores hidden. A name is accepted, rejected or misleading, as
docs/names.md defines, and a key point is true of a row or not.
"""

import csv
import hashlib
import json
import re
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import crosstopic_samples
from benchmarks.common import print_table
from crosstopic.naming import scoring
from crosstopic.naming.assessing import assess, propose
from crosstopic.naming.choosing import MIN_FIT, worth
from crosstopic.naming.evidence import compare, match_evidence
from crosstopic.naming.exclusion import exclusion_of
from crosstopic.naming.key_points import MIN_MATCH
from crosstopic.naming.topic_texts import topic_texts
from crosstopic.pipeline import set_up
from crosstopic.progress import silent

VERDICTS = Path(__file__).with_name("data") / "name_verdicts.jsonl"
KINDS = ("phrase", "theme", "key point")
TEXT_COLUMNS = ("title", "snippet", "url", "review", "content")
SAME_SOURCE = {"facets-en": "banking"}
MISLEADING_WEIGHT = 3  # a misleading name counts as so many that are only rejected
REGULARISATION = 0.3
OWN_WEIGHT_SCALE = 0.8  # a kind's own weights are held nearer to zero than those that all kinds share


def name_hash(label):
    return hashlib.blake2b(" ".join(re.findall(r"\w+", label.casefold())).encode(), digest_size=4).hexdigest()


def proposed(record, data, method):
    """Yields each judged topic with its source, its verdicts, its candidate names and the lines of its texts."""
    folder, _, name = record["file"].partition("/")
    path = crosstopic_samples.path(Path(name).stem) if folder == "samples" else data / record["file"]
    rows = list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))
    topic_of = dict.fromkeys(record["other"], -1)
    topic_of |= {line: number for number, topic in enumerate(record["topics"]) for line in topic["rows"]}
    lines = np.array(sorted(topic_of))
    documents = [{k: v for k, v in rows[line].items() if k.split("_")[0] in TEXT_COLUMNS} for line in lines]
    query = record.get("query") or rows[lines[0]].get("query") or None
    bench, settings = set_up(documents, {"query": query, "method": method}, silent)
    if method == "fast" and len(set(bench.corpus(settings).versions.term_languages)) > 3:
        return
    features = bench.features(settings, silent)
    line_of = lines[features.corpus.rows]
    present, assignments = np.unique([-1, *map(topic_of.get, line_of)], return_inverse=True)
    assignments, parents = assignments[1:] - 1, None
    if above := record.get("parents"):
        parent_of = {line: number for number, parent in enumerate(above) for line in parent}
        parents = np.array([parent_of.get(line, -1) for line in line_of])
    topics = topic_texts(assignments, features, settings, silent, parents)
    for number, topic in zip(present[1:], topics, strict=True):
        names = propose(topic, exclusion_of(settings, features.vocabulary), is_aspect=bool(above))
        yield source_of(record), record["topics"][number], topic, names, line_of[topic.texts]


def source_of(record):
    return SAME_SOURCE.get(stem := Path(record["file"]).stem, stem)


def table(rows):
    """Rows of (evidence, facts) as columns: each fact, and the matrix `evidence` with its `keys`."""
    facts = {name: np.array([row[name] for _, row in rows]) for name in rows[0][1]}
    return facts | {"keys": list(rows[0][0]), "evidence": np.array([[*row.values()] for row, _ in rows], float)}


def match_table(topics):
    rows = []
    for source, judged, topic, names, lines in topics:
        for name in names:
            if name.kind == "key point" and (verdicts := judged.get("key points", {}).get(name_hash(name.label))):
                evidence = match_evidence(topic, compare(topic, [name]))
                columns = {key: np.broadcast_to(value, (1, len(lines)))[0] for key, value in evidence.items()}
                for text, line in enumerate(map(str, lines)):
                    if line in verdicts:
                        row = {key: column[text] for key, column in columns.items()}
                        rows.append((row, {"source": source, "true": verdicts[line]}))
    return table(rows)


def name_table(topics):
    rows = []
    for number, (source, judged, topic, names, _) in enumerate(topics):
        assess(topic, names)
        for name in names:
            if verdict := judged.get("names", {}).get(name_hash(name.label)):
                facts = {"source": source, "topic": number, "kind": name.kind, "verdict": verdict}
                facts["is aspect"] = topic.is_subtopic
                rows.append((name.evidence, facts | {"worth": worth(name, topic)}))
    return table(rows)


def spread_of(matrix):
    """Each column's standard deviation. A yes or no gets a half, so that a rare one gets no extreme weight."""
    return np.where(np.isin(matrix, (0, 1)).all(axis=0), 0.5, matrix.std(axis=0).clip(0.05))


def logistic(matrix, truth, weights=None, spread=None):
    """The intercept, and then a weight for each column. The columns are standardised for the fit only."""
    mean, spread = matrix.mean(axis=0), spread_of(matrix) if spread is None else spread
    model = LogisticRegression(C=REGULARISATION, max_iter=2000).fit((matrix - mean) / spread, truth, weights)
    return np.array([model.intercept_[0] - model.coef_[0] @ (mean / spread), *(model.coef_[0] / spread)])


def with_ones(matrix):
    return np.column_stack([np.ones(len(matrix)), matrix])


def fit_names(names, rows):
    """Each kind's weights: shared ones plus its own. They are calibrated on the names that they choose."""
    evidence, kind, verdict = names["evidence"][rows], names["kind"][rows], names["verdict"][rows]
    truth, weights = verdict == "accepted", np.where(verdict == "misleading", MISLEADING_WEIGHT, 1)
    mean = evidence.mean(axis=0)
    spread = spread_of(evidence)
    own = [with_ones(evidence - mean) * (kind == name)[:, None] for name in KINDS]
    spread = np.concatenate([spread, *[np.append(0.5, spread) / OWN_WEIGHT_SCALE] * len(KINDS)])
    shared, *extra = logistic(np.hstack([evidence - mean, *own]), truth, weights, spread).reshape(
        len(KINDS) + 1, -1
    )
    found = {name: shared + more for name, more in zip(KINDS, extra, strict=True)}
    for values in found.values():
        values[0] -= values[1:] @ mean
    return found


def logits(names, rows, weights):
    return np.einsum(
        "ij,ij->i", with_ones(names["evidence"][rows]), [weights[kind] for kind in names["kind"][rows]]
    )


def held_out(names):
    """Each name's logit by the weights of the other sources, and which names would be chosen."""
    scores = np.zeros(len(names["kind"]))
    for source in set(names["source"]):
        own = names["source"] == source
        scores[own] = logits(names, own, fit_names(names, ~own))
    order = np.lexsort((-expit(scores) * names["worth"], names["topic"]))
    return scores, order[np.unique(names["topic"][order], return_index=True)[1]]


def calibrated_weights(names, title):
    """The weights, scaled so that the held-out scores of chosen names are their chances (Platt 1999)."""
    scores, chosen = held_out(names)
    verdicts = names["verdict"][chosen]
    platt = LogisticRegression(C=100).fit(scores[chosen, None], verdicts == "accepted")
    slope, shift = platt.coef_.item(), platt.intercept_.item()
    fits = expit(slope * scores[chosen] + shift)
    is_mixed = (fits < MIN_FIT) | (names["worth"][chosen] == 0)  # such a label is counted as rejected
    verdicts, kinds = np.where(is_mixed, "rejected", verdicts), np.where(is_mixed, "mixed", names["kind"][chosen])
    is_aspect = names["is aspect"][chosen]
    groups = {"topics": ~is_aspect, "aspects": is_aspect, "named aspects": is_aspect & ~is_mixed}
    groups |= {kind: kinds == kind for kind in (*KINDS, "mixed")}
    groups |= {
        f"fit {low} to {high}": ~is_mixed & (low <= fits) & (fits < high)
        for low, high in ((MIN_FIT, 0.5), (0.5, 0.65), (0.65, 0.8), (0.8, 1))
    }
    rows = [
        [group, own.sum(), (verdicts[own] == "accepted").mean(), (verdicts[own] == "misleading").mean()]
        for group, own in groups.items()
        if own.any()
    ]
    print_table(f"{title}, each source held out", ["Chosen names", "Count", "Accepted", "Misleading"], rows)
    weights = fit_names(names, np.ones(len(scores), bool))
    return weights | {kind: slope * weights[kind] + shift * np.eye(len(weights[kind]))[0] for kind in KINDS}


def match_weights(pairs, title):
    evidence, truth, chances = pairs["evidence"], pairs["true"], np.zeros(len(pairs["true"]))
    for source in set(pairs["source"]):
        own = pairs["source"] == source
        chances[own] = expit(with_ones(evidence[own]) @ logistic(evidence[~own], truth[~own]))
    claimed = chances >= MIN_MATCH
    row = [len(truth), truth[claimed].mean(), claimed[truth].mean()]
    print_table(
        f"{title}, each source held out", ["Pairs", "Claimed rows that are true", "True rows claimed"], [row]
    )
    return logistic(evidence, truth)


def write(columns):
    keys = dict.fromkeys(key for weights in columns.values() for key in weights)
    with scoring.WEIGHTS_FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["evidence", *columns])
        writer.writerows([key, *(f"{w[key]:.3f}" if key in w else "" for w in columns.values())] for key in keys)
    scoring.weights.cache_clear()


def judged_topics(data, method):
    records = map(json.loads, VERDICTS.read_text(encoding="utf-8").splitlines())
    return [topic for record in records for topic in proposed(record, data, method)]


def main(arguments):
    """The names are fitted after the matches, because the rows that a clause speaks for are evidence for it."""
    columns = dict(scoring.weights())
    for method, suffix in (("semantic", ""), ("fast", " by words")):
        topics = judged_topics(arguments.data, method)
        pairs = match_table(topics)
        weights = match_weights(pairs, f"Key points{suffix}")
        columns[f"match{suffix}"] = dict(zip(["intercept", *pairs["keys"]], weights, strict=True))
        write(columns)
        names = name_table(topics)
        for kind, weights in calibrated_weights(names, f"Names{suffix}").items():
            columns[kind + suffix] = dict(zip(["intercept", *names["keys"]], weights, strict=True))
        write(columns)
