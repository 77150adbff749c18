import csv
import io
import json
from functools import partial

import pytest
from sklearn.metrics import normalized_mutual_info_score as nmi

import crosstopic
from crosstopic import ServiceError, study
from crosstopic.editing.chat_names import name_with_chat
from crosstopic.reading import as_documents
from support.data import TEXTS, rows_of, sample_translator, untranslated
from support.servers import chat_reply, libre

ROWS = untranslated()
FAILING = list(range(41, 80, 3))


@pytest.fixture
def flaky(serve):
    """A translator that refuses some rows until the returned set is emptied."""
    refused, good = {ROWS[row]["title"] for row in FAILING}, sample_translator()
    server = serve(lambda request: (400, {}) if refused & set(request.body["q"]) else good(request))
    return crosstopic.make_translator("libretranslate", server.url), refused


@pytest.mark.parametrize("method", ["fast", "cltm", "nmf", "rb"])
@pytest.mark.parametrize("k", [None, 4])
def test_rows_that_failed_wait_in_other_until_a_retry_places_them(flaky, method, k):
    (translator, refused), collection = flaky, crosstopic.collect(ROWS)
    result = crosstopic.cluster(collection, method=method, k=k, translator=translator)
    assert set(FAILING) <= result.collection.untranslated <= set(result.other.members)
    assert "wait in Other" in result.notices[0]
    refused.clear()
    result = crosstopic.cluster(collection, method=method, k=k, translator=translator)
    assert not result.collection.untranslated
    assert len(set(FAILING) & set(result.other.members)) <= 2


def test_a_study_shows_no_text_that_its_methods_could_not_read(flaky):
    created = study.create_study("s", [as_documents(ROWS)], ["semantic", "rb"], translator=flaky[0])
    [query], [notice] = created.queries, study.notices(created)
    for clustering in query.clusterings:
        shown = {query.texts[n].title for group in clustering.groups for n in group.members}
        assert len(shown) > 40
        assert not shown & flaky[1]
        assert f"leaves out {len(query.texts) - sum(len(g.members) for g in clustering.groups)} texts" in notice


def test_rows_that_failed_count_against_no_method_and_every_download_says_so(flaky):
    translator, refused = flaky
    comparison = crosstopic.compare(ROWS, ["fast", "rb"], "topic", k=4, translator=translator)
    rows = list(csv.DictReader(io.StringIO(comparison.export("clusters").decode("utf-8-sig"))))
    failed = [number for number, row in enumerate(rows) if row["untranslated"].lower() == "true"]
    assert set(FAILING) <= set(failed)
    assert f"{len(failed)} of them not translated and not scored" in str(comparison.record)
    assert json.loads(comparison.export("json"))["settings"]["untranslated"] == len(failed)
    table = list(csv.DictReader(io.StringIO(comparison.export("csv").decode("utf-8-sig"))))
    assert [row["untranslated"] for row in table] == [str(len(failed))] * 2
    scored = [(row["rb_cluster"], row["topic"]) for number, row in enumerate(rows) if number not in failed]
    assert float(table[1]["nmi"]) == pytest.approx(nmi(*zip(*scored, strict=True), average_method="max"))
    refused.clear()
    assert "translated" not in str(crosstopic.compare(ROWS, ["rb"], "topic", k=4, translator=translator).record)


def test_an_experiment_records_the_rows_that_failed(flaky):
    outcome = crosstopic.experiment("gamma", ROWS, "topic", runs=1, translator=flaky[0])
    assert json.loads(outcome.export("json"))["settings"]["untranslated"] >= len(FAILING)


def test_a_row_that_failed_in_english_stays_marked_when_its_french_arrives(serve):
    good = sample_translator()

    def answer(request):
        is_down = request.body["target"] == "en" and ROWS[50]["title"] in request.body["q"]
        return (400, {}) if is_down else good(request)

    translator = crosstopic.make_translator("libretranslate", serve(answer).url)
    result = crosstopic.cluster(ROWS, method="nmf", options={"enrich": "fr"}, translator=translator)
    assert result.collection.untranslated == {50}


@pytest.mark.parametrize(("echoes", "note"), [(False, "2 words not translated"), (True, "")])
def test_words_that_fail_are_counted_and_a_server_that_echoes_them_all_is_refused(echoes, note, serve):
    failing = []

    def answer(request):
        failing.extend([] if failing else request.body["q"][:2])
        return libre(lambda word, _: word if echoes else "" if word in failing else f"le{word}")(request)

    translator = crosstopic.make_translator("libretranslate", serve(answer).url)
    documents = rows_of("microblog", "snippet", "snippet_fr", "topic")[::3]
    run = partial(crosstopic.experiment, "controls", documents, "topic", runs=1, translator=translator)
    if echoes:
        with pytest.raises(ServiceError, match="every word as it was sent"):
            run()
    else:
        outcome = run()
        assert note in outcome.export("csv").decode()
        assert any("2 of the words" in notice for notice in outcome.notices)


@pytest.mark.parametrize("failure", [(400, {}), chat_reply("")])
def test_naming_again_asks_only_for_the_topics_that_a_failing_chat_model_missed(failure, serve):
    server = serve(lambda _: failure if len(server.requests) == 2 else chat_reply("Things\nIn short."))
    result = name_with_chat(crosstopic.cluster(TEXTS, method="fast", k=3), server.url, "a-model")
    assert [cluster.summary for cluster in result.clusters] == ["In short.", "", ""]
    assert "the other 2 topics" in " ".join(result.notices)
    result = name_with_chat(result, server.url, "a-model")
    assert [cluster.summary for cluster in result.clusters] == ["In short."] * 3
    assert len(server.requests) == 4
    assert "not named" not in " ".join(result.notices)
