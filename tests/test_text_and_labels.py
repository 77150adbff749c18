import re

import pytest

import crosstopic
from crosstopic.data.documents import Passage
from crosstopic.languages import language_code
from crosstopic.text.detection import detect_languages
from crosstopic.text.words import split_words
from support.data import TEXTS, rows_of, untranslated


def words_of(text, language):
    words = split_words([Passage("", text)], [language])
    return [words.spell(n) for n in range(len(words.stem))]


def names_of(texts, **settings):
    clusters = crosstopic.cluster(texts, **settings).clusters
    return [name for cluster in clusters for name in (cluster.label, *cluster.keywords)]


@pytest.mark.parametrize(
    ("spelling", "code"),
    [
        ("zh-CN", "zh"),
        ("ZH", "zh"),
        ("Chinese", "zh"),
        ("中文", "zh"),
        ("pt_BR", "pt"),
        ("deu", "de"),
        ("Deutsch", "de"),
        ("NA", ""),
        ("??", ""),
    ],
)
def test_a_language_is_understood_however_it_is_written(spelling, code):
    assert language_code(spelling) == code


def test_languages_are_detected():
    texts = {
        "en": "The river floods every spring",
        "de": "Der Fluss tritt jedes Frühjahr über die Ufer",
        "zh": "iPhone 15 Pro Max 的价格下降了",
        "ja": "川は毎年春に氾濫します",
        "ko": "강은 매년 봄에 범람합니다",
        "hi": "नदी में हर साल बाढ़ आती है",
        "th": "แม่น้ำท่วมทุกฤดูใบไม้ผลิ",
        "ru": "Река разливается каждую весну",
        "und": "1234 🎉",
    }
    assert detect_languages(list(texts.values()), [""] * len(texts)) == list(texts)


def test_stray_guesses_do_not_make_a_file_mixed():
    texts = [row["snippet"] for row in rows_of("microblog")] + ["La Plata", "Aida", "El Matador", "Der Spiegel"]
    assert set(detect_languages(texts, [""] * len(texts))) == {"en"}


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("हिन्दी भाषा विज्ञान", "hi", ["हिन्दी", "भाषा", "विज्ञान"]),
        ("โรงเรียนภาษาอังกฤษ", "th", ["โรงเรียน", "ภาษา", "อังกฤษ"]),
        ("经济发展", "zh", ["经济", "发展"]),
        ("Größe, été!", "de", ["Größe", "été"]),
        ("read https://example.org/a_b, mail me@example.org &amp; shop.example.com", "en", ["read", "mail"]),
    ],
)
def test_words_stay_whole_in_any_script(text, language, words):
    assert words_of(text, language) == words


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_a_label_is_a_phrase_as_the_texts_spell_it(method):
    result = crosstopic.cluster(TEXTS, method=method)
    label = result.find(result.assignments[5]).label
    assert " " in label
    assert all(label in text for text in TEXTS[5:10])


@pytest.mark.parametrize("name", ["jaguar", "apple", "mercury"])
@pytest.mark.parametrize("k", [None, 20])
def test_labels_are_distinct_and_more_than_the_query_or_a_stop_word(name, k):
    result = crosstopic.cluster(untranslated(name), k=k)
    labels = [cluster.label.casefold() for cluster in result.clusters]
    assert len(set(labels)) == len(labels)
    assert not set(labels) & {"", name, f"{name}s", "the", "and", "of", "的", "other"}
    for cluster in result.clusters:
        texts = " ".join(word for row in cluster.members for word in result.documents[row].text.split())
        assert all(keyword in texts for keyword in cluster.keywords)


@pytest.mark.parametrize(("reader", "script"), [("en", "[A-Za-z]"), ("zh", "[一-鿿]")])
def test_a_label_is_in_the_readers_language_alone_with_keywords_for_each(reader, script):
    result = crosstopic.cluster(untranslated(), language=reader)
    for cluster in result.clusters[:3]:
        assert list(cluster.keywords_by_language) == [reader, *{"en", "zh"} - {reader}]
        assert re.search(script, cluster.label)
        assert reader == "zh" or cluster.label.isascii()


def test_chinese_and_japanese_labels_are_not_sentences():
    japanese = [
        "東京の天気は明日雨になるでしょう",
        "東京の天気は週末に晴れる予報です",
        "新しいスマートフォンが来月発売されます",
        "スマートフォンの電池が長持ちする方法を紹介します",
    ]
    for names in (names_of(untranslated()[40:]), names_of(japanese, k=2)):
        assert max(len(re.findall("[ぁ-ん一-鿿]", name)) for name in names) <= 10


def test_accents_are_kept_and_addresses_are_no_label_words():
    french = ["Un été chaud à Paris", "Cet été sera sec", "Un été sans pluie pour les vacances"]
    german = [
        f"Die Größe {thing} https://shop.example.org/produkte"
        for thing in ("der Schuhe", "des Hemdes", "der Hose")
    ]
    assert "été" in names_of(french, k=1)
    assert "Größe" in names_of(german, k=1)
    assert not re.search("http|example|produkte", " ".join(names_of(german, k=1)))


def test_the_most_typical_member_comes_first_and_an_oddity_last():
    [cluster] = crosstopic.cluster(["Tax forms are due", *TEXTS[5:10]], k=1, method="fast").clusters
    assert cluster.members[-1] == 0
