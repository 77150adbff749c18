"""Documents that the service knows beforehand, and vectors that a request brings."""

import json
import uuid

import numpy as np

import crosstopic
from crosstopic.progress import silent
from crosstopic.service.preloading import preload
from crosstopic.settings.clustering import Settings
from support.data import TEXTS, run_cli, untranslated
from support.service import refusal, running_service

# Runs in each of the service's processes, and notes every text that is encoded.
NOTING = """
import json, os
from crosstopic.models.granite import Granite

def encode(self, texts, encode=Granite.encode):
    with open(os.environ["ENCODED"], "a") as file:
        file.writelines(json.dumps(text) + "\\n" for text in texts)
    return encode(self, texts)

Granite.encode = encode
"""


def test_preloaded_documents_are_encoded_once_whatever_the_query_and_their_company(encoder, tmp_path):
    mark, noted = uuid.uuid4().hex, tmp_path / "encoded"  # the mark makes the documents new to the cache
    rows = [row for row in untranslated("jaguar") if row["title"].isascii()]
    site = [
        {"title": f"{r['title']} | Example Herald", "snippet": f"{mark}{n} {r['snippet']}"}
        for n, r in enumerate(rows)
    ]
    (path := tmp_path / "site.jsonl").write_text("\n".join(map(json.dumps, site)))

    def documents_encoded():
        texts = list(map(json.loads, noted.read_text().splitlines()))
        noted.write_text("")
        return [text for text in texts if mark in text and "\n" in text]

    def service():
        return running_service("--preload", path, "--workers", 1, before=NOTING, ENCODED=str(noted))

    requests = [(site, "jaguar"), (site[::2], "car"), (site[3:5], "")]
    with service() as first:
        assert len(documents_encoded()) >= len(site)
        replies = [first.post("/v1/cluster", json={"documents": d, "query": q}).json() for d, q in requests]
        assert documents_encoded() == []
    with service():
        assert documents_encoded() == []
    for reply, (documents, query) in zip(replies, requests, strict=True):
        expected = crosstopic.cluster(documents, query).clusters
        assert [(c["label"], c["members"]) for c in reply["clusters"]] == [(c.label, c.members) for c in expected]


def test_every_spelling_of_a_repeated_document_is_preloaded(encoder, tmp_path, monkeypatch):
    """Any of them may be the only one in a request."""
    mark = uuid.uuid4().hex
    spellings = [f"All is well {mark}", f"all is well {mark}", f"All is well {mark}!"]
    (path := tmp_path / "site.txt").write_text("\n".join([*TEXTS, *spellings]))
    preload(str(path), silent)
    encoded, encode = [], type(encoder).encode
    monkeypatch.setattr(type(encoder), "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))
    for spelling in spellings:
        crosstopic.collect([*TEXTS, spelling]).features(Settings())
    assert [text for text in encoded if mark in text] == []


def test_a_file_that_cannot_be_preloaded_stops_the_start_with_its_name(tmp_path):
    done = run_cli("api", "--port", 0, "--preload", tmp_path / "absent.csv", timeout=60)
    assert (done.returncode, "absent.csv" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_a_request_may_bring_its_own_vectors_but_not_a_file_of_them(encoder, tmp_path):
    vectors = np.eye(2)[np.arange(len(TEXTS)) % 2] + np.random.default_rng(0).normal(0, 0.01, (len(TEXTS), 2))
    np.save(tmp_path / "vectors.npy", vectors)
    with running_service("--workers", 1) as service:

        def post(given, **more):
            return service.post("/v1/cluster", json={"documents": TEXTS, "vectors": given, **more})

        found = {frozenset(topic["members"]) for topic in post(vectors.tolist(), k=2).json()["clusters"]}
        assert found == {frozenset(range(0, 15, 2)), frozenset(range(1, 15, 2))}
        for wrong in (str(tmp_path / "vectors.npy"), vectors[1:].tolist(), [["a"]] * 15, [[1], [1, 2]], [{}] * 15):
            status, message = refusal(post(wrong))
            assert (status, '"vectors"' in message) == (400, True)
        assert refusal(post(vectors.tolist(), method="fast"))[0] == 400
