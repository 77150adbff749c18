"""The check of a chat model's names."""

import pytest

import crosstopic
from crosstopic.editing.chat_names import name_with_chat
from support.data import TEXTS
from support.naming import BROKEN, SPORT
from support.servers import chat_reply


@pytest.mark.parametrize(
    ("suggestion", "is_taken"),
    [("App fails to run", True), ("App works well", False), ("Working app", False), ("Gardening tips", False)],
)
def test_a_chat_models_name_passes_the_same_check(suggestion, is_taken, serve):
    result = crosstopic.cluster(BROKEN + TEXTS[5:10], k=2)
    renamed = name_with_chat(result, serve(lambda _: chat_reply(f"{suggestion}\nIn short.")).url, "a-model")
    old, new = result.find(result.assignments[0]), renamed.find(result.assignments[0])
    assert (new.label, new.named_by == "chat") == (suggestion if is_taken else old.label, is_taken)
    assert is_taken or "did not fit" in renamed.notices[-1]


def test_a_chat_model_may_not_name_a_broad_topic_after_one_story(serve):
    result = crosstopic.cluster(SPORT, k=1)
    renamed = name_with_chat(result, serve(lambda _: chat_reply("NBA draft\nIn short.")).url, "a-model")
    assert renamed.clusters[0].label == result.clusters[0].label
