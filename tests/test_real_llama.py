"""The translator `chat` and the chat teacher against a real llama.cpp server, such as conda-forge's."""

import shutil
import tempfile
from pathlib import Path

import pytest

from crosstopic import cluster, make_translator, review
from crosstopic.translation.batches import Request, translate_all
from support.data import TEXTS, require
from support.programs import free_port, running

pytestmark = pytest.mark.heavy
KEY = "not-a-real-key"
DOG = Request("Le chien dort dans le jardin.", "fr", "en")


@pytest.fixture(scope="module")
def url():
    program, port = require(shutil.which("llama-server"), "llama.cpp"), free_port()
    from support.gguf_model import write_gguf

    with tempfile.TemporaryDirectory() as folder:
        write_gguf(model := Path(folder, "granite.gguf"))
        options = {"port": port, "alias": "granite", "api-key": KEY, "ctx-size": 256, "parallel": 1, "threads": 1}
        flags = [part for name, value in options.items() for part in (f"--{name}", value)]
        with running([program, "--model", model, *flags], f"http://127.0.0.1:{port}/health"):
            yield f"http://127.0.0.1:{port}"


@pytest.fixture
def chat(url, monkeypatch):
    monkeypatch.setenv("CROSSTOPIC_CHAT_URL", url)
    monkeypatch.setenv("CROSSTOPIC_CHAT_KEY", KEY)
    return make_translator("chat")


def test_the_servers_only_model_is_found_and_translates(chat):
    coffee = Request("Ich trinke jeden Morgen Kaffee.", "de", "en")
    found, error = translate_all([DOG, coffee], chat)
    assert error is None
    assert "dog" in found[DOG]
    assert "coffee" in found[coffee]
    assert chat.identity.endswith(" granite")


def test_the_model_teaches_and_its_answers_are_marked_as_its_own(chat):
    categories = ["Coffee", "Space", "Tennis"]
    taught = review.teach_with_chat(cluster(TEXTS, categories=categories, k=3), len(TEXTS))
    labels = {topic.id: topic.label for topic in review.topics(taught)}
    right = [[labels[id] for id in one.topics] == [categories[one.row // 5]] for one in taught.answers]
    assert sum(right) > len(TEXTS) / 2
    assert {(one.model, one.is_check) for one in taught.answers} == {("granite", False)}


def test_a_text_beyond_the_context_fails_alone_with_the_servers_reason(chat):
    long = Request(" ".join(f"Le train {number} part." for number in range(80)), "fr", "en")
    found, error = translate_all([long, DOG], chat)
    assert list(found) == [DOG]
    assert "context" in str(error)


def test_a_wrong_key_is_refused_and_not_shown(chat, monkeypatch):
    monkeypatch.setenv("CROSSTOPIC_CHAT_KEY", "another-key")
    found, error = translate_all([DOG], chat)
    assert (found, error.status) == ({}, 401)
    assert "another-key" not in str(error)
