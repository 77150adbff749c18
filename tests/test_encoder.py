import os
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from onnx import TensorProto, helper
from tokenizers import Tokenizer

import crosstopic
from crosstopic.models import encoding, granite
from crosstopic.models.encoding import embed, load_encoder
from crosstopic.models.network import Network
from crosstopic.storage.models import converted_model
from support.data import TEXTS, TRUE_GROUPS, groups, require, rows_of

# What sentence-transformers, in float32 and cut to 128 tokens, makes of reference_texts().
REFERENCE = Path(__file__).parent / "fixtures" / "reference_vectors.npy"


def reference_texts():
    texts = [f"{row['title']}\n{row['snippet']}".strip() for row in rows_of("jaguar")[::4]]
    return [*texts, " ".join(texts[:3]), " ".join(texts)]  # longer than the local window, and than the limit


def centred_cosines(ours, theirs):
    """Raw cosines are near 1 for any two texts, and would hide a loss."""

    def centred(vectors):
        vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        vectors = vectors - vectors.mean(axis=0)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    return (centred(ours.astype(float)) * centred(theirs.astype(float))).sum(axis=1)


class Counting:
    def __init__(self, encoder):
        self.name, self._encoder, self.seen = encoder.name, encoder, []

    def encode(self, texts):
        self.seen += texts
        return self._encoder.encode(texts)


def test_vectors_agree_with_the_reference_implementation(encoder):
    cosines = centred_cosines(encoder.encode(reference_texts()), np.load(REFERENCE))
    assert cosines.mean() >= 0.993
    assert cosines.min() >= 0.98


@pytest.mark.parametrize(("bits", "least"), [(7, 0.993), (8, 0.993), (None, 0.9999)])
def test_the_graphs_for_every_cpu_and_for_gpus_agree_too_from_a_named_folder(
    bits, least, originals, own_cache, tmp_path, monkeypatch
):
    (folder := tmp_path / "model").mkdir()
    for name, file in originals.items():
        shutil.copy(file, folder / name)
    monkeypatch.setenv("CROSSTOPIC_MODEL", str(folder))
    monkeypatch.setattr(granite, "weight_bits", lambda: bits)
    assert centred_cosines(load_encoder().encode(reference_texts()), np.load(REFERENCE)).mean() >= least


def test_eight_bit_products_do_not_overflow_on_any_cpu(tmp_path):
    """The largest activations times the largest weights: two such products do not fit in 16 bits."""
    net = Network(8)
    product = net.linear("x", np.ones((16, 64)), limit=1)
    ends = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in ("x", product))
    (graph := tmp_path / "graph.onnx").write_bytes(net.model("sums", *ends).SerializeToString())
    [sums] = granite.session(graph, granite.CPU, 8).run(None, {"x": np.ones((1, 4, 64), np.float32)})
    assert sums == pytest.approx(64)


def test_the_width_of_the_weights_can_be_chosen(monkeypatch):
    for bits in (7, 8):
        monkeypatch.setenv("CROSSTOPIC_WEIGHT_BITS", str(bits))
        assert granite.weight_bits() == bits
    monkeypatch.setenv("CROSSTOPIC_WEIGHT_BITS", "4")
    with pytest.raises(crosstopic.CrosstopicError, match="must be 7 or 8"):
        load_encoder()


def test_texts_are_cut_exactly_as_the_models_own_tokenizer_cuts_them(encoder, originals):
    texts = [str(row) for name in ("jaguar", "microblog") for row in rows_of(name)]
    texts += [text.replace(" ", "")[::-1] for text in texts]
    texts += ["a <|return|> b", " \t\r\n\xa0\xad\x7f", "नमस्ते दुनिया", "مرحبا 👩‍👩‍👧 IT'S 12345"]
    texts += [f"a{chr(code)}b" for code in (*range(0x20), 0x40000, 0x80000, 0x10FFFF)]  # bytes with no token
    chance = random.Random(0)
    texts += ["".join(chr(chance.randrange(0x20, 0x2500)) for _ in range(30)) for _ in range(100)]
    original = Tokenizer.from_file(str(originals["tokenizer.json"]))
    original.encode_special_tokens = True
    assert encoder.tokens(texts) == [original.encode(text, add_special_tokens=False).ids for text in texts]


def test_a_vector_does_not_depend_on_its_batch(encoder):
    texts = [row["snippet"] for row in rows_of("microblog")[:60]]
    assert np.array_equal(encoder.encode(texts), np.vstack([encoder.encode([text]) for text in texts]))


def test_an_interrupted_run_resumes_without_encoding_again(encoder, own_cache, monkeypatch):
    monkeypatch.setattr(encoding, "_pace_of", lambda name: encoding._Pace(400))
    counting = Counting(encoder)

    def interrupt(stage, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        embed(TEXTS, counting, interrupt)
    assert 0 < len(counting.seen) < len(TEXTS)
    assert np.array_equal(embed(TEXTS, counting), embed(TEXTS, counting))
    assert sorted(counting.seen) == sorted(TEXTS)


def test_another_setting_encodes_no_text_again(monkeypatch):
    crosstopic.cluster(TEXTS)
    seen, encode = [], granite.Granite.encode
    monkeypatch.setattr(granite.Granite, "encode", lambda self, texts: seen.extend(texts) or encode(self, texts))
    assert len(crosstopic.cluster(TEXTS, k=4, seed=9, language="de").clusters) == 4
    assert not set(seen) & set(TEXTS)  # new names may be


def test_progress_is_reported_about_every_second_however_slow_the_encoder(own_cache, monkeypatch):
    clock, reports = [0.0], []

    class Slow:
        name = "slow"

        def encode(self, texts):
            clock[0] += 0.03 * len(texts)
            return np.ones((len(texts), 2), np.float32)

    monkeypatch.setattr("crosstopic.models.encoding.monotonic", lambda: clock[0])
    embed([f"text {n}" for n in range(500)], Slow(), lambda stage, done, total: reports.append((clock[0], done)))
    seconds, texts = np.diff(reports, axis=0).T
    assert 0.3 < np.median(seconds) <= seconds.max() <= 1
    assert texts.sum() == 500


def test_stored_and_fresh_vectors_land_on_their_own_rows(encoder, own_cache):
    embed(TEXTS[3::2], encoder)
    texts = [*TEXTS, TEXTS[0]]
    expected = encoder.encode(texts)
    assert np.allclose(embed(texts, encoder), expected / np.linalg.norm(expected, axis=1)[:, None], atol=1e-3)


def test_an_interrupted_conversion_leaves_no_model_and_two_at_once_make_one(own_cache):
    def broken(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        converted_model("some/model", "v", broken, os.listdir)
    assert not list(own_cache.rglob("half"))
    calls = []

    def whole(folder):
        calls.append((folder / "whole").touch())

    with ThreadPoolExecutor(4) as pool:
        loaded = list(pool.map(lambda _: converted_model("some/model", "v", whole, os.listdir), range(4)))
    assert (loaded, len(calls)) == ([["whole"]] * 4, 1)


@pytest.mark.parametrize("name", ["graph.onnx", "vocabulary.json", "tokens.npy", "config.json"])
def test_a_cut_file_of_the_model_is_made_again(name, encoder, originals, own_cache, monkeypatch):
    folder = shutil.copytree(encoder.folder, own_cache / "models" / encoder.folder.name)
    os.truncate(folder / name, cut := (folder / name).stat().st_size // 2)
    if name != "graph.onnx":  # one real conversion is enough
        monkeypatch.setattr(granite, "download", lambda *_: encoder.folder)
        monkeypatch.setattr(
            "crosstopic.models.convert.convert",
            lambda files, tokens, bits, to, progress: shutil.copytree(files, to, dirs_exist_ok=True),
        )
    assert np.array_equal(load_encoder().encode(TEXTS), encoder.encode(TEXTS))
    assert (folder / name).stat().st_size > cut
    shutil.rmtree(own_cache, ignore_errors=True)


def test_a_full_disk_gives_one_message_and_leaves_nothing_behind(originals, own_cache):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-m", "crosstopic", "cluster", "sample:jaguar"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5 << 20, 5 << 20)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(f"Error: Cannot write the model to {own_cache}")
    assert [path.suffix for path in (own_cache / "models").iterdir()] in ([], [".lock"])


def test_a_cache_folder_that_cannot_be_written_is_named(own_cache):
    own_cache.mkdir()
    (own_cache / "models").write_text("in the way, even for an administrator")
    with pytest.raises(crosstopic.CrosstopicError, match="set CROSSTOPIC_CACHE to a writable folder"):
        load_encoder()


def test_a_folder_without_the_model_is_named(tmp_path, own_cache, monkeypatch):
    monkeypatch.setenv("CROSSTOPIC_MODEL", str(tmp_path))
    with pytest.raises(crosstopic.CrosstopicError, match=r"has no config\.json"):
        crosstopic.cluster(TEXTS)


@pytest.mark.heavy
def test_the_stored_reference_is_what_sentence_transformers_gives():
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(granite.MODEL, model_kwargs={"dtype": "float32"})
    model.max_seq_length = granite.MAX_TOKENS
    assert centred_cosines(model.encode(reference_texts()), np.load(REFERENCE)).min() > 0.9999


@pytest.mark.heavy
def test_any_sentence_transformers_model_can_be_the_encoder():
    assert (
        groups(crosstopic.cluster(TEXTS, options={"encoder": "sentence-transformers/all-MiniLM-L6-v2"}))
        == TRUE_GROUPS
    )


@pytest.mark.heavy
def test_vectors_agree_on_a_cpu_without_vnni(tmp_path):
    """Valgrind presents such a CPU."""
    script = (
        "import sys, numpy; from crosstopic.models import granite; assert granite.weight_bits() == 7;"
        "numpy.save(sys.argv[1], granite.load_granite().encode(sys.argv[2:]))"
    )
    valgrind = require(shutil.which("valgrind"), "Valgrind")
    subprocess.run(
        [valgrind, "-q", "--tool=none", sys.executable, "-c", script, tmp_path / "v.npy", *reference_texts()[:12]],
        check=True,
    )
    cosine = centred_cosines(np.load(tmp_path / "v.npy"), np.load(REFERENCE)[:12]).mean()
    print(f"mean centred cosine without VNNI: {cosine:.4f}")
    assert cosine >= 0.985
