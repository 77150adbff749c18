import itertools
import random
import threading
import time
from html import escape

import pytest

import crosstopic
from crosstopic import CrosstopicError, ServiceError, make_translator
from crosstopic.errors import TemporaryError
from crosstopic.languages import UNDETERMINED
from crosstopic.network.http import with_retries
from crosstopic.reading.samples import sample
from crosstopic.storage.caches import keep_translations, known_translations
from crosstopic.translation.batches import Request, translate_all
from crosstopic.translation.checks import flaw
from crosstopic.translation.local import OPUS_MT, model_for_pair
from support.data import TEXTS, sample_translator, untranslated
from support.servers import STALL, chat_reply, libre

KEY = "very-secret-key"
SHOUT = libre(lambda text, target: text.upper())
PAGE = "<!DOCTYPE html><html><body>Bad gateway</body></html>"


def translate(texts, translator):
    found, error = translate_all([Request(text, "en", "de") for text in texts], translator)
    return [found.get(Request(text, "en", "de")) for text in texts], error


@pytest.fixture
def connect(serve, monkeypatch):
    """A translator and its server, from a function of a text that gives its translation or a failure."""

    def connect(name, answer):
        def handler(request):
            if request.path.endswith("/models"):
                return {"data": [{"id": "only-one"}]}
            texts = (
                request.body["q"]
                if name == "libretranslate"
                else [request.query.get("q") or request.body["messages"][-1]["content"]]
            )
            answers = list(map(answer, texts))
            if failures := [reply for reply in answers if not isinstance(reply, str)]:
                return failures[0]
            if name == "google":
                return f'<div class="result-container">{escape(answers[0])}</div>'
            return chat_reply(f"<think>Hm.</think>{answers[0]}") if name == "chat" else {"translatedText": answers}

        server = serve(handler)
        monkeypatch.setenv("CROSSTOPIC_TRANSLATOR_KEY", KEY)
        if name == "google":
            from deep_translator import constants

            monkeypatch.setitem(constants.BASE_URLS, "GOOGLE_TRANSLATE", server.url)
        return make_translator(name, None if name == "google" else server.url), server

    return connect


@pytest.mark.parametrize("name", ["google", "libretranslate", "chat"])
class TestEveryService:
    def test_each_translation_lands_on_its_own_row_under_concurrency(self, name, connect):
        translator, _ = connect(name, lambda text: time.sleep(random.random() / 200) or text.upper())
        texts = [f"text number {n}" for n in range(90)]
        assert translate(texts, translator) == ([text.upper() for text in texts], None)

    def test_odd_texts_do_not_spoil_their_batch(self, name, connect):
        translator, server = connect(name, lambda text: text.upper() if len(text) <= 2000 else (400, {}))
        texts = ["2024", "🎉", "", "One long sentence follows another. " * 171 + "End.", "x" * 6000, "plain"]
        found, error = translate(texts, translator)
        assert ["".join(text.split()) for text in found] == ["".join(text.upper().split()) for text in texts]
        assert not error
        assert "2024" not in repr([(request.body, request.query) for request in server.requests])

    @pytest.mark.parametrize(
        "failure",
        [
            (429, {"error": KEY}),
            (500, {"error": KEY}),
            (403, {"error": {"message": f"bad {KEY}"}}),
            (200, PAGE),
            PAGE,
            STALL,
            "Error 500 (Server Error)!!1500.That’s an error.There was an error. Please try again later.",
            "and so on " * 200,
        ],
        ids=["429", "500", "403", "page", "page as translation", "stall", "error as translation", "loop"],
    )
    def test_a_broken_service_gives_a_message_without_the_key_and_stores_nothing(
        self, name, failure, connect, monkeypatch
    ):
        monkeypatch.setenv("CROSSTOPIC_TIMEOUT", "0.5")
        broken = [True]
        translator, server = connect(name, lambda text: failure if broken else f"About {text}")
        with pytest.raises(ServiceError) as raised:
            crosstopic.cluster(untranslated(), method="cltm", translator=translator)
        assert KEY not in str(raised.value)
        assert len(server.requests) < 80
        broken.clear()
        monkeypatch.delenv("CROSSTOPIC_TIMEOUT")
        title = untranslated()[45]["title"]
        assert translate_all([Request(title, "zh", "en")], translator)[0] == {
            Request(title, "zh", "en"): f"About {title}"
        }

    def test_a_passing_failure_is_retried(self, name, connect):
        calls = itertools.count()
        translator, _ = connect(name, lambda text: (503, {}) if next(calls) < 2 else text.upper())
        assert translate(["one"], translator) == (["ONE"], None)

    def test_finished_translations_survive_and_a_rerun_asks_only_for_the_rest(self, name, connect):
        bad = {TEXTS[7]}
        translator, server = connect(name, lambda text: (500, {}) if text in bad else text.upper())
        found, error = translate(TEXTS, translator)
        assert found == [None if text in bad else text.upper() for text in TEXTS]
        assert error
        bad.clear()
        server.requests.clear()
        assert translate(TEXTS, translator) == ([text.upper() for text in TEXTS], None)
        assert sum(not request.path.endswith("/models") for request in server.requests) == 1


def test_too_few_results_never_shift_the_rows(serve):
    server = serve(
        lambda request: {"translatedText": [text.upper() for text in request.body["q"] if text != TEXTS[2]]}
    )
    found, _ = translate(TEXTS, make_translator("libretranslate", server.url))
    assert found == [None if text == TEXTS[2] else text.upper() for text in TEXTS]


def test_a_row_that_cannot_be_translated_is_marked_counted_and_kept(serve):
    rows, good = untranslated(), sample_translator()
    server = serve(lambda request: (400, {}) if rows[50]["title"] in request.body["q"] else good(request))
    result = crosstopic.cluster(rows, method="rb", translator=make_translator("libretranslate", server.url))
    frame = result.to_frame()
    assert frame.index[frame["untranslated"]].tolist() == [50]
    assert frame["title_en"][51] == sample("jaguar")[51].translations["en"].title
    assert "1 of the rows" in result.notices[0]


def test_labels_come_in_the_readers_language_after_translation(serve):
    translator = make_translator("libretranslate", serve(sample_translator()).url)
    result = crosstopic.cluster(untranslated()[40:], method="cltm", translator=translator)
    assert all(cluster.label.isascii() for cluster in result.clusters)


def test_supplied_and_same_language_texts_cause_no_request(serve):
    server = serve(SHOUT)
    for documents in (sample("jaguar"), TEXTS):
        crosstopic.cluster(documents, method="rb", translator=make_translator("libretranslate", server.url))
    assert server.requests == []


def test_retry_after_is_respected_and_a_long_one_is_not_waited_for(serve):
    pauses, waits = [], iter([7, 3600])

    class Clock(threading.Event):
        def wait(self, seconds):
            pauses.append(seconds)

    translator = make_translator("libretranslate", serve(lambda _: (429, {}, {"Retry-After": next(waits)})).url)
    with pytest.raises(TemporaryError, match="rate"):
        with_retries(lambda: translator.translate(["a"], "en", "de"), Clock())
    assert pauses == [7]


def test_a_redirect_is_not_followed_with_the_text(serve):
    elsewhere = serve(SHOUT)
    translator = make_translator("libretranslate", serve(lambda _: (307, {}, {"Location": elsewhere.url})).url)
    assert "redirects" in str(translate(["private"], translator)[1])
    assert elsewhere.requests == []


def test_a_password_in_the_address_is_in_no_message(serve):
    url = serve(lambda _: (401, {"error": "wrong: hunter2"})).url.replace("//", "//me:hunter2@")
    assert "hunter2" not in str(translate(["text"], make_translator("libretranslate", url))[1])


def test_google_gets_its_own_language_codes(connect):
    translator, server = connect("google", str.upper)
    translate_all([Request("text", "he", "zh")], translator)
    assert (server.requests[0].query["sl"], server.requests[0].query["tl"]) == ("iw", "zh-CN")


def test_a_chat_server_with_several_models_asks_which(serve):
    translator = make_translator("chat", serve(lambda _: {"data": [{"id": "small"}, {"id": "large"}]}).url)
    with pytest.raises(CrosstopicError, match="small, large"):
        translate(["text"], translator)


@pytest.mark.parametrize(
    ("text", "reply", "expected"),
    [
        ("dog", "They want German.\n</think>\n\nHund", "Hund"),
        ("dog", "<think>a</think><thinking>b</thinking>Hund", "Hund"),
        ("dog", "They want German.</think>", None),
        ("dog", "<think>They want German", None),
        ("the tag </think> is odd", "Hm.</think>das Tag </think> ist seltsam", "das Tag </think> ist seltsam"),
    ],
)
def test_a_models_reasoning_is_no_part_of_the_translation(text, reply, expected, serve):
    translator = make_translator("chat", serve(lambda _: chat_reply(reply)).url, "a-model")
    assert translate([text], translator)[0] == [expected]


@pytest.mark.parametrize("lists_models", [True, False])
def test_another_model_behind_the_same_address_translates_anew(lists_models, serve):
    loaded = ["small"]

    def handler(request):
        if request.path.endswith("/models"):
            return {"data": [{"id": loaded[0]}]} if lists_models else (404, {})
        return chat_reply(f"by {loaded[0]}") | {"model": loaded[0]}

    server = serve(handler)
    translator = make_translator("chat", server.url)
    for loaded[0] in ("small", "large", "small"):
        assert translate(["dog"], translator)[0] == [f"by {loaded[0]}"]
    assert sum("dog" in str(request.body) for request in server.requests) == 2


LONG = " ".join(TEXTS)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("I paid 500 for it", "Error 500 (Server Error)!!1"),
        (LONG, "502 Bad Gateway"),
        (LONG, "HTTP 503: try later"),
        (LONG, "很好" * 200),
        (LONG, LONG + " again and again" * 30),
        (LONG, "The parcel was left outside in the rain for the second time. " * 30),
        ("Fine", LONG),
        ("Nein, danke.", "No, " * 12),
        ("Leider kaputt.", "Sadly it is broken, broken, broken, broken, broken, broken, broken."),
        ("Bad", "不，" * 8),
    ],
)
def test_errors_loops_and_ramblings_are_flaws(text, answer):
    assert flaw(text, answer)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("错误５００，无法登录", "Error 500, cannot log in"),
        ("页面显示404", "The page shows 404 Not Found"),
        ("好评" * 20, "Good review " * 20),
        ("哈哈", "hahahaha"),
        ("Nein, nein, nein, nein, nein, nein!", "No, no, no, no, no, no!"),
        ("十亿", "1,000,000,000"),
        ("muy bien " * 40, "very good " * 40),
        ("画蛇添足", "To ruin the effect by adding something superfluous, like drawing legs on a snake"),
    ],
)
def test_texts_about_errors_repeated_texts_and_idioms_are_translated(text, answer):
    assert not flaw(text, answer)


def test_no_translation_in_the_samples_is_taken_for_a_flaw():
    pairs = [
        (document.text, passage.text)
        for name in ("jaguar", "apple", "mercury", "microblog")
        for document in sample(name)
        for passage in document.translations.values()
    ]
    pairs += [tuple(map(" ".join, zip(*pairs[n : n + 12], strict=True))) for n in range(len(pairs))]
    assert len(pairs) > 200
    assert not [pair for pair in pairs if flaw(*pair) or flaw(*pair[::-1])]


def test_a_bad_translation_that_was_stored_is_asked_for_again(connect):
    translator, _ = connect("google", str.upper)
    keep_translations("google", "en", "de", {"dog": "Error 502 (Server Error)!!1"})
    assert translate(["dog"], translator) == (["DOG"], None)


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [
        ("Die Lieferung kam viel zu spät.", "de", "en"),
        ("Muy bien", "es", "en"),
        ("快递太慢了", "zh", "en"),
        ("The parcel never came", "en", "zh"),
        ("Доставка опоздала на неделю", "ru", "ja"),
    ],
)
def test_the_text_sent_back_is_a_failure_and_is_not_served_from_the_store(text, source, target, serve):
    answers, request = [text.rstrip(".")], Request(text, source, target)
    translator = make_translator("libretranslate", serve(lambda _: {"translatedText": answers}).url)
    keep_translations(translator.identity, source, target, {text: text})
    found, error = translate_all([request], translator)
    assert not found
    assert "the text that it was sent" in str(error)
    answers[0] = "Translated at last"
    assert translate_all([request], translator) == ({request: "Translated at last"}, None)


@pytest.mark.parametrize("text", ["OK", "Der Spiegel", "Ludwig van Beethoven", "ERR_TIMED_OUT", "Pixel 9 Pro"])
def test_a_name_may_come_back_unchanged_but_is_not_stored(text, serve):
    translator = make_translator("libretranslate", serve(libre(lambda text, target: text)).url)
    request = Request(text, "de", "en")
    assert translate_all([request], translator) == ({request: text}, None)
    assert known_translations(translator.identity, "de", "en", [text]) == {}


def test_one_bad_answer_costs_neither_its_batch_nor_further_requests(serve):
    server = serve(libre(lambda text, target: "No, " * 12 if text == TEXTS[3] else text.upper()))
    found, error = translate(TEXTS, make_translator("libretranslate", server.url))
    assert found == [None if text == TEXTS[3] else text.upper() for text in TEXTS]
    assert "over and over" in str(error)
    assert len(server.requests) == 1


def test_a_language_that_the_service_lacks_does_not_stop_the_others(serve):
    server = serve(lambda request: (400, {}) if request.body["source"] == "sw" else SHOUT(request))
    requests = [Request(f"text {n}", source, "en") for source in ("sw", "zh") for n in range(100)]
    found, _ = translate_all(requests, make_translator("libretranslate", server.url))
    assert set(found) == set(requests[100:])


def test_the_local_translator_takes_the_model_for_many_languages_if_the_language_is_unknown():
    assert model_for_pair(OPUS_MT, UNDETERMINED, "en") == "Helsinki-NLP/opus-mt-mul-en"
    assert model_for_pair(OPUS_MT, "de", "fr") == "Helsinki-NLP/opus-mt-de-fr"


def test_a_chat_model_that_refuses_a_temperature_is_asked_without(serve):
    refusal = 400, {"error": {"message": "Unsupported value: 'temperature' does not support 0 with this model."}}
    server = serve(lambda request: refusal if "temperature" in request.body else chat_reply("Hello"))
    translator = crosstopic.make_translator("chat", server.url, "thinker")
    assert [translator.translate([text], "de", "en") for text in ("Hallo", "Servus")] == [["Hello"]] * 2
    assert len(server.requests) == 3
