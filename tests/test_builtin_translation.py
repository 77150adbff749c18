import json
import re
from concurrent.futures import CancelledError

import pytest

import crosstopic
from crosstopic import CrosstopicError, ServiceError, make_translator
from crosstopic.errors import LanguageRefused
from crosstopic.exports.data import result_json
from crosstopic.progress import silent
from crosstopic.saving import result_from_json, result_to_json
from crosstopic.storage.caches import keep_translations, known_translations
from crosstopic.translation.batches import Request, doubts_about, translate_all
from crosstopic.translation.builtin import INTO_ENGLISH, OUT_OF_ENGLISH
from crosstopic.translation.doubts import doubt
from crosstopic.translation.examples import EXAMPLES
from crosstopic.translation.negations import changed_negation
from support.data import TEXTS

TURKISH = [
    "Bu sabah kahvemi içerken gazetede ilginç bir haber okudum.",
    "Yarın akşam arkadaşlarımla birlikte sinemaya gideceğiz.",
    "Çocuklar bütün gün bahçede top oynadılar ve çok yoruldular.",
]


@pytest.fixture
def builtin():
    return make_translator("builtin")


class TestWithTheRealModel:
    @pytest.fixture(autouse=True)
    def _model(self, decoder):
        pass

    def test_every_sentence_is_translated_and_a_title_gets_no_preamble(self, builtin):
        requests = [Request(text, "zh", "en") for text in ("我喜欢喝咖啡。今天下雨了。", "手机价格_购物网")]
        found, error = translate_all(requests, builtin)
        prose, title = (found[request].lower() for request in requests)
        assert "coffee" in prose
        assert "rain" in prose
        assert "price" in title
        assert "translat" not in title
        assert error is None
        assert requests[0] not in doubts_about(found, builtin)

    def test_a_negation_is_kept_or_else_the_translation_is_marked(self, builtin):
        texts = {"Da läuft rein gar nichts.": "de", "Mai più.": "it", "Не советую.": "ru"}
        found, _ = translate_all([Request(text, code, "en") for text, code in texts.items()], builtin)
        doubts = doubts_about(found, builtin)
        assert len(found) == 3
        for request, translation in found.items():
            assert re.search(r"(?i)\bno|n't|never", translation) or "negation" in doubts[request]

    def test_other_pairs_go_through_english(self, builtin):
        assert "chien" in builtin.translate(["Der Hund schläft im Garten."], "de", "fr")[0]

    def test_cancelling_stops_the_batch_that_is_under_way(self, builtin):
        def cancel(stage, done, total):
            if stage == "Translating":
                reports.append(done)
            if len(reports) == 2:
                raise CancelledError

        reports = []
        texts = [f"第{n}天，我们很早起床，沿着河边走了很久，然后在村子里吃了午饭。" for n in range(24)]
        with pytest.raises(CancelledError):
            translate_all([Request(text, "zh", "en") for text in texts], builtin, cancel)
        assert reports == [0, 0]  # the second came although no batch had ended
        assert known_translations(builtin.identity, "zh", "en", texts) == {}


def test_a_swapped_name_is_doubted_and_a_translated_one_is_not(builtin):
    text = (
        "Wegen des starken Regens fielen am Dienstag viele Züge aus, drei Schulen blieben geschlossen, "
        "und die Feuerwehr musste mehr als 200 Keller leerpumpen, sagte ein Sprecher in Köln."
    )
    wording = (
        "Because of the heavy rain, many trains were cancelled on Tuesday, three schools stayed closed, "
        "and the fire brigade had to pump out more than 200 cellars, said a spokesman in {}."
    )
    pairs = [(text, wording.format(town)) for town in ("Cologne", "Madrid")]
    assert builtin.doubts(pairs, "en", silent) == ["", "“Madrid” may be the wrong name"]


def test_a_doubtful_translation_is_marked_counted_stored_and_exported(builtin):
    """Stored translations stand in for the model's, whose mistakes differ between processors."""
    given = {
        "我每天早上都喝两杯咖啡。": "I drink two cups of coffee every morning.",
        "他在网球决赛中赢了三盘。": "The harbour was closed for repairs.",
    }
    keep_translations(builtin.identity, "zh", "en", given)
    result = crosstopic.cluster([*given, *given, *TEXTS], method="rb", k=3, translator="builtin")
    expected = ["", "its meaning strays from the original"] * 2 + [""] * len(TEXTS)
    assert "Marked as doubtful: 2 of the rows." in " ".join(result.notices)
    reopened = result_from_json(json.loads(json.dumps(result_to_json(result))))
    assert list(reopened.to_frame()["translation_doubt"]) == expected
    assert [row.get("translation_doubt", "") for row in json.loads(result_json(reopened))["documents"]] == expected


@pytest.mark.parametrize(
    ("text", "translation", "target", "reason"),
    [
        ("票价是358元。", "The ticket costs 385 yuan.", "en", "number"),
        ("票价是358元。", "The ticket is expensive.", "en", "number"),
        ("5月3日，1.5亿人", "On the third of May, 150 million people", "en", ""),
        ("Cela coûte 1 250,5 euros.", "It costs 1,250.5 euros.", "en", ""),
        ("في عام ١٩٩٤", "In 1994", "en", ""),
        ("捷豹的价格", "The price of 捷豹", "en", "not all of it is in English"),
        ("Der Hund schläft im Garten.", "Der Hund schläft im Garten.", "en", "not all of it is in English"),
        ("The dog sleeps in the garden.", "The dog is sleeping in the garden.", "zh", "Chinese"),
        ("The new iPhone is here.", "新款iPhone来了。", "zh", ""),
        ("很好。", "It is good, " * 5, "en", "repeats"),
        ("Es ist sehr gut. " * 5, "It is very good. " * 5, "en", ""),
    ],
)
def test_signs_of_a_wrong_translation(text, translation, target, reason):
    found = doubt(text, translation, target, similarity=1, without={})
    assert reason in found if reason else not found


@pytest.mark.parametrize(
    ("text", "source", "translation", "target", "change"),
    [
        ("Hier klappt gar nichts.", "de", "Everything works here.", "en", "lost"),
        ("Schnell geliefert. Passt nicht. Kein Ersatz.", "de", "Came fast. It fits. No spare.", "en", "lost"),
        ("Je ne m'en sers plus.", "fr", "I use it more.", "en", "lost"),
        ("根本打不开。", "zh", "It opens at once.", "en", "lost"),
        ("もう買いません。", "ja", "I will buy it again.", "en", "lost"),
        ("Der Knopf funktioniert nicht.", "und", "The button works.", "en", "lost"),
        ("It doesn’t charge.", "en", "Se carga.", "es", "lost"),
        ("Chegou no prazo.", "pt", "It did not arrive on time.", "en", "added"),
        ("Мне нравится.", "ru", "I don't like it.", "en", "added"),
        ("Ich kann mich nicht anmelden.", "de", "I am unable to log in.", "en", ""),
        ("Impossible de payer.", "fr", "I cannot pay.", "en", ""),
        ("Sin embargo, me gusta.", "es", "However, I like it.", "en", ""),
        ("味道不错。", "zh", "It tastes good.", "en", ""),
        ("Hiç çalışmıyor.", "tr", "It does not work at all.", "en", ""),
    ],
)
def test_a_lost_or_added_negation_shows(text, source, translation, target, change):
    assert changed_negation(text, translation, source, target) == (change and f"a negation may be {change}")


def test_a_stored_translation_that_lost_its_negation_is_doubted(builtin):
    text = "Der Akku hält leider nicht den ganzen Tag."
    keep_translations(builtin.identity, "de", "en", {text: "Sadly the battery lasts the whole day."})
    found, _ = translate_all([request := Request(text, "de", "en")], builtin)
    assert doubts_about(found, builtin) == {request: "a negation may be lost"}


class TestRefusing:
    def test_every_refused_language_is_named_and_no_retry_is_promised(self, builtin):
        texts = [*TURKISH, "Ten telefon działa bardzo wolno.", "배송이 너무 느려서 실망했습니다.", *TEXTS[:4]]
        with pytest.raises(LanguageRefused) as raised:
            crosstopic.cluster(texts, method="rb", k=2, translator=builtin)
        assert all(name in str(raised.value) for name in ("Turkish", "Polish", "Korean"))
        assert "resumes" not in str(raised.value)

    def test_nothing_is_downloaded_for_a_poor_language_and_better_choices_are_named(self, own_cache):
        with pytest.raises(ServiceError, match=r"from Turkish well enough.*LibreTranslate"):
            crosstopic.cluster(TURKISH + TEXTS, method="rb", k=2, translator="builtin")
        assert not (own_cache / "models").exists()

    def test_a_few_such_rows_wait_in_other_and_the_notice_says_why(self, builtin):
        german = {f"Der Kaffee Nummer {n} schmeckt mir heute sehr gut.": f"Coffee {n} is good." for n in "ABC"}
        keep_translations(builtin.identity, "de", "en", german)
        result = crosstopic.cluster([TURKISH[0], *german, *TEXTS], method="rb", k=3, translator=builtin)
        assert result.collection.untranslated == {0}
        assert any("from Turkish well enough" in notice for notice in result.notices)

    def test_a_poor_target_is_refused_too(self, builtin):
        found, error = translate_all([Request("Coffee", "en", "zh")], builtin, silent)
        assert found == {}
        assert "into Chinese" in str(error)

    def test_every_offered_language_has_examples(self):
        assert {*INTO_ENGLISH, *OUT_OF_ENGLISH} <= EXAMPLES.keys()

    def test_a_larger_model_may_try_more_languages(self, tmp_path):
        assert not make_translator("builtin", model=str(tmp_path)).refusal("en", "zh")

    def test_another_model_must_be_a_folder(self):
        with pytest.raises(CrosstopicError, match="not a folder"):
            make_translator("builtin", model="ibm-granite/granite-4.0-1b")
