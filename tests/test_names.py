"""All inputs are model-written."""

import json
import re

import pytest

import crosstopic
from crosstopic import ResultSet, editing, study
from crosstopic.naming.theme_index import built_in_themes
from crosstopic.reading import as_documents
from support.data import TEXTS
from support.naming import KAPUTT, LATE, ODDS, PRAISE, SPORT, named, wording


def test_a_broad_topic_gets_a_theme_and_a_specific_one_its_own_name():
    sport, mars = named(SPORT, TEXTS[5:10])
    assert (sport.named_by, mars.named_by) == ("theme", "phrase")
    assert sport.label in {theme.parent for theme in built_in_themes()}  # a broad one, and no single sport
    assert all(mars.label in text for text in TEXTS[5:10])
    assert not mars.is_doubtful


def test_one_story_names_no_broad_topic_without_an_encoder_either():
    assert named(SPORT, TEXTS[:5], method="fast")[0].named_by == "mixed"


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_the_name_of_texts_with_nothing_in_common_is_doubtful_and_they_have_no_key_point(method):
    odds, coffee = named(ODDS, TEXTS[:5], method=method)
    assert (odds.is_doubtful, odds.key_points, coffee.is_doubtful) == (True, [], False)


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_one_stray_text_gives_neither_name_nor_keyword(method):
    late, _ = named([*LATE, "yealy parcell trubble"], KAPUTT, method=method)
    assert not re.search("yealy|parcell|trubble", " ".join(wording(late)).lower())


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_exact_copies_weigh_in_the_name(method):
    once = ["Fresh orange juice", "Orange juice with pulp", "Orange juice for breakfast", "Broken coffee grinder"]
    assert "juice" in named(once, SPORT, method=method)[0].label.lower()
    assert "coffee" in named(once + once[-1:] * 20, SPORT, method=method)[0].label.lower()


@pytest.mark.parametrize(
    ("texts", "word"),
    [
        (["날씨가 너무 춥다", "날씨는 내일 맑겠다", "날씨를 먼저 확인하세요", "주말 날씨도 흐리다"], "날씨"),
        (["这款耳机音质很好", "这款耳机太贵了", "那款耳机已经坏了", "我想买一款耳机"], "耳机"),
        (["这杯珍珠奶茶太甜了", "那杯珍珠奶茶加了冰", "我喝两杯珍珠奶茶", "半杯珍珠奶茶就饱了"], "珍珠奶茶"),
        (["הממשלה אישרה את התקציב", "ביקורת קשה בממשלה", "פנייה דחופה לממשלה", "ממשלה חדשה הוקמה היום"], "ממשלה"),
        (
            ["أعلنت الحكومة خطة جديدة", "انتقادات واسعة للحكومة", "التقى الوفد بالحكومة", "والحكومة ترفض الطلب"],
            "حكومة",
        ),
        (
            ["Giá xăng dầu tăng mạnh", "Thiếu xăng dầu ở miền nam", "Thuế xăng dầu giảm", "Nhập khẩu xăng dầu"],
            "xăng dầu",
        ),
    ],
)
def test_names_and_keywords_are_whole_words_without_particles(texts, word):
    [topic] = crosstopic.cluster(texts, k=1, method="fast").clusters
    assert (topic.label.lower(), topic.keywords[0]) == (word, word)


def test_naming_moves_no_text_and_tells_topics_of_one_name_apart():
    clusters = named(*PRAISE, SPORT)
    assert [sorted(cluster.members) for cluster in clusters[:2]] == [[0, 1, 2, 3], [4, 5, 6, 7]]
    assert len({cluster.label for cluster in clusters}) == 3


def test_with_k_given_they_stay_apart_under_different_names():
    clusters = crosstopic.cluster([*PRAISE[0], *PRAISE[1], *TEXTS[5:10]], k=3).clusters
    assert len({cluster.label for cluster in clusters}) == 3
    assert not any(cluster.children for cluster in clusters)


def test_subtopics_are_named_for_what_their_siblings_lack():
    football = [f"{who} scores a late goal in the football league" for who in ("Kane", "Silva", "A defender")]
    result = crosstopic.cluster([*football, *TEXTS[10:], *TEXTS[:5]], k=3)
    merged = editing.merge(result, [result.assignments[0], result.assignments[3]])
    opened = editing.open_subtopics(merged, merged.assignments[0], 2).find(merged.assignments[0])
    tennis, soccer = (child.label.lower() for child in opened.children)
    assert re.search("tennis|wimbledon", tennis)
    assert re.search("football|goal", soccer)


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_ignored_words_are_kept_out_in_all_their_forms(method):
    texts = [*TEXTS[:5], "One coffee bean, one bean only", "A bean for every cup"]
    assert "bean" in " ".join(wording(named(texts, SPORT, method=method)[0])).lower()
    coffee, sport = named(texts, SPORT, method=method, ignore=["beans", "sports"])
    assert not re.search("(?i)bean|\\bsport\\b", " ".join(wording(coffee) + wording(sport)))


def test_the_words_of_an_ignored_phrase_may_still_stand_alone():
    assert "coffee" in " ".join(wording(named(TEXTS[:5], SPORT, ignore=["coffee machines"])[0])).lower()


def test_renaming_to_a_runner_up_keeps_the_old_name_among_them():
    result = crosstopic.cluster(TEXTS)
    old = result.clusters[0]
    new = editing.rename(result, old.id, old.alternatives[0]).clusters[0]
    assert (new.alternatives, new.fit) == ([old.label, *old.alternatives[1:]], None)


def test_the_fit_falls_when_other_texts_are_moved_in():
    result = crosstopic.cluster(TEXTS + SPORT)
    mars = result.find(result.assignments[5])
    moved = editing.move(result, [0, 1, 2, 3, *range(16, 24)], mars.id).find(mars.id)
    assert (moved.label, moved.is_doubtful, mars.is_doubtful) == (mars.label, True, False)


def test_an_export_has_the_fit_and_the_runners_up():
    result = crosstopic.cluster(TEXTS)
    written = json.loads(crosstopic.export(result, "json"))["clusters"]
    assert [(c["fit"], c["alternatives"]) for c in written] == [(c.fit, c.alternatives) for c in result.clusters]


def test_a_proper_name_must_hold_in_the_topics_other_languages_too():
    english = [
        "Storm Hugo floods the coast",
        "Thousands flee from Storm Hugo",
        "Ferries halted as Storm Hugo nears",
    ]
    others = [
        "Starkregen überflutet viele Keller",
        "Unwetter mit Hagel richtet schwere Schäden an",
        "De violents orages frappent le sud du pays",
        "Inondations après des pluies torrentielles",
        "Fuertes lluvias provocan inundaciones en la ciudad",
        "Un tornado arranca los tejados del pueblo",
    ]
    assert "Hugo" in named(english, TEXTS[:5])[0].label
    assert "Hugo" not in named(english + others, TEXTS[:5])[0].label


@pytest.mark.parametrize("wording", ["Drupal 6", "Drupal views"])
def test_a_phrase_of_a_few_texts_does_not_replace_the_word_that_all_have(wording):
    troubles = ("menus", "caching", "themes", "logins", "forms", "blocks", "feeds", "uploads", "cron", "search")
    texts = [f"{opening} Drupal with {trouble}" for opening in ("Slow", "Broken", "Odd") for trouble in troubles]
    texts += [f"{wording} for {job}" for job in ("shops", "blogs", "schools", "clubs", "forums", "museums")]
    assert crosstopic.cluster(texts, method="fast", k=1).clusters[0].label == "Drupal"


def test_an_initial_stays_in_a_name():
    texts = ["A life of John F. Kennedy", "Speeches that John F. Kennedy gave", "Where John F. Kennedy was born"]
    assert named(texts, TEXTS[:5], method="fast")[0].label == "John F. Kennedy"


def test_in_a_study_a_method_without_an_encoder_is_named_like_one_with():
    texts = ResultSet(as_documents([*KAPUTT, *LATE]), "reviews")
    [query] = study.create_study("s", [texts], ["rb", "semantic"], k=2, evaluators=1, language="de").queries
    [by_words] = [clustering for clustering in query.clusterings if "rb" in clustering.methods]
    assert {group.label for group in by_words.groups} & {theme.name_in("de") for theme in built_in_themes()}


def test_a_single_word_gets_the_query_before_it():
    texts = [f"Python {rest}" for rest in ("astrology for Leo", "astrology and the zodiac", "astrology")]
    assert re.fullmatch(r"Python \(\w+\)", named(texts, TEXTS[:5], query="python")[0].label)


def test_the_query_goes_only_before_the_names_of_texts_that_have_it():
    assert "(" not in named(SPORT, TEXTS[:5], query="python")[0].label


def test_a_stray_text_in_the_readers_language_does_not_name_a_foreign_topic():
    german = [f"{opening} funktioniert die App nicht" for opening in ("Heute", "Leider", "Jetzt", "Wieder", "Nun")]
    topic, _ = named([*KAPUTT, *german, "The app does not let me take screenshots"], TEXTS[:5])
    assert "screenshots" not in " ".join([topic.label, *(point.text for point in topic.key_points)])
