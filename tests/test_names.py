"""All inputs are model-written."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import crosstopic
from crosstopic import CrosstopicError, ResultSet, editing, study
from crosstopic.editing.chat_names import name_with_chat
from crosstopic.models.encoding import embed
from crosstopic.naming.theme_index import built_in_texts, built_in_themes
from crosstopic.naming.theme_vectors import packaged_vectors
from crosstopic.naming.topics import name_topics
from crosstopic.progress import silent
from crosstopic.reading import as_documents
from crosstopic.settings.themes import own_themes
from crosstopic.text.negation import denies_trouble
from support.data import TEXTS, groups
from support.servers import chat_reply, libre

BROKEN = [
    "The app does not work",
    "App does not work since Monday",
    "This app doesn't work on my tablet",
    "Sadly the app does not work at all",
    "The app never works when I need it",
    "One star, the app does not work",
]
WORKING = [
    "The app works perfectly",
    "App works fine for me",
    "This app works well on my tablet",
    "Happily the app works every time",
    "The app always works when I need it",
    "Five stars, the app works great",
]
KAPUTT = [
    "Die App funktioniert nicht",
    "Seit Montag funktioniert die App nicht",
    "App funktioniert leider nicht mehr",
    "Ein Stern, die App funktioniert nicht",
    "Die App funktioniert überhaupt nicht",
]
LATE = [
    "Das Paket kam eine Woche zu spät",
    "Die Lieferung hat ewig gedauert",
    "Meine Bestellung wurde viel zu spät geliefert",
    "Der Liefertermin wurde schon wieder verschoben",
    "Drei Wochen auf das Paket gewartet",
]
SPORT = [
    "Lakers pick a guard in the NBA draft",
    "NBA draft: who goes first?",
    "Striker scores twice as United win the derby",
    "Top seed out of Wimbledon in straight sets",
    "England collapse on day two of the test match",
    "Ferrari driver takes pole position in Monza",
    "Kenyan runner breaks the marathon record",
    "Late try gives Wales the rugby title",
    "Rookie leads the golf open after two rounds",
    "Boxer keeps her belt with a knockout",
]
ODDS = [
    "Knead the dough for ten minutes",
    "The senate delayed the vote",
    "Saturn has rings of ice",
    "My printer is out of toner",
    "A sonnet has fourteen lines",
    "Mortgage rates rose again",
    "Penguins huddle for warmth",
    "The bridge was built by the Romans",
    "Wear sunscreen on dry skin",
    "The goalkeeper was sent off",
]
PRAISE = (
    ["Great", "Really great", "Just great, thanks", "All great"],
    ["Excellent", "Simply excellent", "Excellent, very happy", "Truly excellent"],
)


def named(*topics, **settings):
    """The clusters for topics that the test lays down, in that order."""
    result = crosstopic.cluster([text for topic in topics for text in topic], k=1, **settings)
    features, of_rows = result.features(), [n for n, topic in enumerate(topics) for _ in topic]
    assignments = np.array(of_rows)[features.corpus.rows]
    clusters = name_topics(assignments, features, result.settings, silent)[1]
    return sorted(clusters, key=lambda cluster: min(cluster.members))


def wording(cluster):
    return [cluster.label, *cluster.alternatives, *cluster.keywords]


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
@pytest.mark.parametrize("texts", [BROKEN, KAPUTT])
def test_a_negation_is_never_dropped(texts, method):
    other = TEXTS[:5] if texts is BROKEN else LATE
    about_working = [
        name for name in wording(named(texts, other, method=method)[0]) if re.search("(?i)work|funktion", name)
    ]
    assert about_working
    assert all(re.search("(?i)not|n't|never|nicht", name) for name in about_working)


def test_an_opinion_names_only_the_texts_that_share_it():
    broken, working, _ = named(BROKEN, WORKING, TEXTS[:5])
    assert re.search("not work|problems", broken.label)
    assert not re.search("not|problem", working.label)
    divided, _ = named(BROKEN + WORKING, TEXTS[:5])
    assert not re.search("(?i)not|problem|well|praise|works", divided.label)


@pytest.mark.parametrize(
    ("reader", "pattern"),
    [("en", "(?i)delivery"), ("fr", "(?i)livraison"), ("ja", "配[送達]")],
)
def test_a_theme_is_in_the_readers_language_though_no_text_is(reader, pattern):
    assert re.search(pattern, named(LATE, KAPUTT, language=reader)[0].label)


def test_a_translator_gives_names_in_a_language_that_the_themes_lack(serve, monkeypatch):
    server = serve(libre(lambda text, _: "Leverans" if "elivery" in text else "".join(reversed(text))))
    monkeypatch.setenv("CROSSTOPIC_TRANSLATOR_URL", server.url)
    assert "elivery" in " ".join(wording(crosstopic.cluster(LATE, k=1, language="sv").clusters[0]))
    assert (
        crosstopic.cluster(LATE, k=1, language="sv", translator="libretranslate").clusters[0].label == "Leverans"
    )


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


def test_own_themes_name_the_topics_that_they_are_true_of_and_are_stored():
    themes = {"Hot drinks": "coffee, espresso, tea, barista", "Knitting": "wool, needles, yarn"}
    result = crosstopic.cluster(TEXTS, themes=themes)
    assert result.find(result.assignments[0]).label == "Hot drinks"
    assert "Knitting" not in [name for cluster in result.clusters for name in wording(cluster)]
    assert groups(result) == groups(crosstopic.cluster(TEXTS))
    crosstopic.analyses.save(result, "mine")
    reopened = crosstopic.analyses.load("mine")
    assert (reopened.settings, reopened.clusters) == (result.settings, result.clusters)


def test_an_own_theme_goes_before_a_built_in_one_that_means_the_same():
    themes = {"Contests": "sports news, match, championship, players, race"}
    assert named(SPORT, TEXTS[:5], themes=themes, query="news")[0].label == "Contests"


def test_a_method_without_an_encoder_says_that_it_cannot_use_themes():
    assert "`themes` were not used" in crosstopic.cluster(TEXTS, method="fast", themes=["Drinks"]).notices[-1]


def test_themes_are_read_from_names_or_a_file(tmp_path):
    assert [theme.name for theme in own_themes("Price,  Late parcels ")] == ["Price", "Late parcels"]
    (tmp_path / "mine.tsv").write_text("name\tcue\tstance\tde\n# later\nSlow\tlag\t-\tLangsam\n", encoding="utf-8")
    [theme] = own_themes(tmp_path / "mine.tsv")
    assert (theme.name, theme.cue, theme.stance, theme.name_in("de")) == ("Slow", "lag", -1, "Langsam")


@pytest.mark.parametrize("themes", ["missing.tsv", [""], [{"name": "Slow", "stance": "bad"}], 7, ["x" * 201]])
def test_bad_themes_are_refused(themes):
    with pytest.raises(CrosstopicError, match="`themes`"):
        crosstopic.cluster(TEXTS, themes=themes)


def test_every_built_in_theme_has_a_cue_a_known_parent_and_its_own_name_in_each_language():
    themes = built_in_themes()
    assert (
        Path(crosstopic.__file__)
        .with_name("naming")
        .joinpath("themes.tsv")
        .read_text("utf-8")
        .startswith("# Model-written")
    )
    assert all(theme.cue for theme in themes)
    assert {theme.parent for theme in themes} <= {"", *(theme.name for theme in themes)}
    for language in ["en", "de", "es", "fr", "it", "pt", "nl", "ru", "tr", "ar", "hi", "ja", "ko", "zh"]:
        names = [theme.name_in(language).casefold() for theme in themes]
        assert all(names)
        assert sorted(name for name in set(names) if names.count(name) > 1) == []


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


def test_the_packaged_vectors_are_the_encoders_for_every_built_in_text(encoder):
    texts = list(built_in_texts())
    packaged = packaged_vectors(texts, encoder)
    assert list(packaged) == texts, "Run python -m crosstopic.naming.theme_index"
    stored, fresh = np.array([packaged[text] for text in texts[::40]]), embed(texts[::40], encoder).astype(float)
    stored, fresh = stored - stored.mean(axis=0), fresh - fresh.mean(axis=0)
    assert (
        (stored * fresh).sum(axis=1) / np.linalg.norm(stored, axis=1) / np.linalg.norm(fresh, axis=1)
    ).min() > 0.9


def test_the_absence_of_trouble_is_not_named_as_trouble():
    relieved = [
        "No crashes so far",
        "Never had a single problem",
        "Keine Abstürze, keine Fehler",
        "No bugs at all",
    ]
    topic, _ = named(relieved, TEXTS[:5])
    assert not re.search("(?i)^(technical )?(problem|crash|bug|error)", topic.label)


@pytest.mark.parametrize(
    "text", ["No major issues", "Ohne Probleme", "Aucun souci", "没有任何问题", "問題ありません"]
)
def test_a_denial_of_trouble_is_recognised(text):
    assert denies_trouble(text)


@pytest.mark.parametrize("text", ["No fix for the problem", "No bugs, but it crashes", "Nur Probleme", "No login"])
def test_a_complaint_is_no_denial_of_trouble(text):
    assert not denies_trouble(text)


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
    texts = [f"Python {rest}" for rest in ("horoscope for Leo", "zodiac signs", "birth chart", "tarot reading")]
    assert re.fullmatch(r"Python \(\w+\)", named(texts, TEXTS[:5], query="python")[0].label)


def test_the_query_goes_only_before_the_names_of_texts_that_have_it():
    assert "(" not in named(SPORT, TEXTS[:5], query="python")[0].label


def test_a_theme_needs_one_of_its_words_in_the_texts():
    trains = [f"The train to {town} was an hour late again" for town in ("the coast", "town", "work", "school")]
    assert not re.search("(?i)air|baggage", " ".join(wording(named(trains, TEXTS[:5])[0])))


def test_praise_that_uses_a_word_of_complaint_is_named_in_its_own_words():
    praise = ["Can't fault it", "I cannot fault it", "Could not fault the service", "Can't fault the service"]
    assert re.search("(?i)(not|n't) fault", named(praise, TEXTS[:5])[0].label)


def test_a_stray_text_in_the_readers_language_does_not_name_a_foreign_topic():
    german = [f"{opening} funktioniert die App nicht" for opening in ("Heute", "Leider", "Jetzt", "Wieder", "Nun")]
    topic, _ = named([*KAPUTT, *german, "The app does not let me take screenshots"], TEXTS[:5])
    assert "screenshots" not in " ".join([topic.label, *(point.text for point in topic.key_points)])
