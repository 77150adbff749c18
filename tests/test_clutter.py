import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic.corpus.near_copies import find_near_copies
from crosstopic.editing.assigning import assign
from crosstopic.features.long_texts import equal_parts
from support.data import TEXTS, TRUE_GROUPS, groups, rows_of

POSTS = [row["snippet"] for row in rows_of("microblog")[:60]]
NOTICE = "Your note has been logged by our desk. We answer on working days between nine and five."
CLUTTER = {
    "signature": lambda text, n: (
        f"{text}\n\nWarm wishes,\nWriter {chr(65 + n % 26)}{chr(97 + n // 26)}x\nTel. 555 01{n}"
    ),
    "footers": lambda text, n: (
        f"{text}\n" + ["Typed on a tiny keyboard", NOTICE, "Diese Nachricht ist vertraulich."][n % 3]
    ),
    "footer without a break": lambda text, n: f"{text} {NOTICE}" if n % 2 else text,
    "preamble": lambda text, n: f"Ticket {n}. {NOTICE} {text}",
    "banner": lambda text, n: f"[EXTERNAL] {text}" if n % 2 else text,
    "site": lambda text, n: (
        f"{text} | " + (["Harbour Gazette", "Quarry Tribune"][n % 2] if n > 4 else "Zine" + "abcde"[n])
    ),
    "Chinese site": lambda text, n: f"{text}_示例新闻网",
    "quotation": lambda text, n: f"{text}\n\nAm 3.2.2026 schrieb das Team:\n> {POSTS[n - 1]}\n> {POSTS[n - 7]}",
    "forwarded": lambda text, n: (
        f"{text}\n\nVon: team@example.org\nDatum: gestern\nBetreff: Frage\n\n{POSTS[n - 1]}"
    ),
    "retweet": lambda text, n: f"RT @name{n}: {text} #wow https://example.org/{n}" if n % 2 else text,
}


def compared(result):
    corpus = result.features().corpus
    return [corpus.documents[text].text for text in corpus.position]


@pytest.mark.parametrize("kind", CLUTTER)
@pytest.mark.parametrize("method", ["semantic", "rb"])
def test_clutter_changes_no_topic_and_the_texts_stay_as_given(kind, method):
    given = [CLUTTER[kind](text, n) for n, text in enumerate(POSTS)]
    result, clean = (crosstopic.cluster(texts, method=method) for texts in (given, POSTS))
    assert compared(result) == compared(clean)
    assert result.clusters == clean.clusters
    assert result.to_frame()["snippet"].tolist() == given
    assert any(notice.startswith("Left out as clutter") for notice in result.notices)


def test_what_was_left_out_is_listed_and_stored_and_can_be_kept():
    given = [f"{text}\n{NOTICE}" if n % 3 == 0 else text for n, text in enumerate(TEXTS)]
    result = crosstopic.analyses.load(crosstopic.analyses.save(crosstopic.cluster(given), "a"))
    assert result.clutter == {
        "Your note has been logged by our desk.": 5,
        "We answer on working days between nine and five.": 5,
    }
    assert assign(result, [f"Fresh espresso\n{NOTICE}"]).assignments == result.assignments[:1]
    kept = crosstopic.cluster(given, keep_clutter=True)
    assert (compared(kept), kept.clutter) == (given, {})


@pytest.mark.parametrize(
    "texts",
    [
        ["Too slow."] * 4 + [f"Too slow. {text}" for text in POSTS[:4]],  # many wrote it with nothing else
        [f"Rain again. {text}" for text in TEXTS[:3]] + ["Rain all day", "More rain again", "Wet again"],
        [f"{text} #coffee" for text in TEXTS[:5]],
        ["Why does @Override fail here?", "FYI\n> The lift is broken again"],
    ],
)
def test_what_people_really_wrote_is_no_clutter(texts):
    given = [*texts, *TEXTS[5:], *POSTS[30:]]
    assert compared(crosstopic.cluster(given, method="fast")) == given


def test_an_english_preamble_does_not_make_a_text_english():
    chinese = [row["snippet"] for row in rows_of("jaguar")[40:60] if row["snippet"]]
    assert set(crosstopic.cluster([f"{NOTICE} {NOTICE} {text}" for text in chinese]).languages) == {"zh"}


def test_clutter_is_left_out_of_translations_too():
    rows = [
        {"snippet": row["snippet_fr"], "snippet_en": f"{row['snippet']}\n{NOTICE}"}
        for row in rows_of("microblog")[:40]
    ]
    passages = crosstopic.cluster(rows, method="rb").features().corpus.versions.passages
    assert len(passages) == 80
    assert not any("logged" in passage.text for passage in passages)


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_the_users_own_words_and_phrases_are_ignored(method):
    given = [f"{['Dear Orion', 'Big  Dipper'][n % 2]} {text}" for n, text in enumerate(TEXTS)]
    result = crosstopic.cluster(given, method=method, ignore=["dear orion", "big dipper"])
    assert (compared(result), groups(result)) == (TEXTS, TRUE_GROUPS)


def test_near_copies_follow_their_original_and_count():
    story = "The Mars Express lander was lost on the red planet after a long and costly journey"
    copies = [f"RT @a1: {story}", f"{story[:66]}…", f"Wow! {story}", f"{story.upper()}!! #space", story]
    result = crosstopic.cluster([*TEXTS, *copies])
    assert result.clusters[0].size == 10
    assert set(result.clusters[0].members) == {*range(5, 10), *range(15, 20)}
    assert "4 rows repeat another, or nearly" in result.notices[0]


def test_short_texts_that_differ_in_a_word_or_a_sign_are_no_near_copies():
    texts = ["It works", "It works badly", "C++ help", "C# help", "App 👍", "App 👎", "it works!"]
    assert find_near_copies(texts) == [0, 1, 2, 3, 4, 5, 0]


def test_a_long_text_is_placed_by_all_of_it():
    chance = random.Random(0)
    long = []
    for start in (0, 5, 10) * 2:  # each opens with a page of its own on other things
        words = " ".join(TEXTS[start : start + 5]).split()
        opening = " ".join(chance.sample(" ".join(POSTS).split(), 130))
        long.append(f"{opening}. {' '.join(chance.choices(words, k=400))}")
    meaning = crosstopic.cluster([*TEXTS, *long]).features()
    vectors = meaning.space.meaning[meaning.corpus.position]
    assert ((vectors[15:] @ vectors[:15].T).argmax(axis=1) // 5).tolist() == [0, 1, 2] * 2


def test_a_text_past_the_limit_gets_a_notice():
    result = crosstopic.cluster([*TEXTS, "espresso " * 3000], method="fast")
    assert "Read only up to 20,000 characters: 1 of the rows." in result.notices


@given(st.text(alphabet="ab .。", min_size=30, max_size=400), st.integers(1, 6))
def test_parts_lose_no_letter_and_are_about_equally_long(text, count):
    parts = equal_parts(text, count)
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, parts)) <= 1.3 * len(text) / count + 2


@given(st.lists(st.text(alphabet="ab .-|\n>#@:", max_size=20), min_size=3, max_size=12), st.randoms())
def test_any_punctuation_leaves_each_text_some_words_in_any_order(tails, chance):
    given = [f"word{'xyz'[n % 3]} {tail}" for n, tail in enumerate(tails)]
    order = chance.sample(range(len(given)), len(given))
    first, second = (
        compared(crosstopic.cluster(texts, method="fast", input_language="en"))
        for texts in (given, [given[n] for n in order])
    )
    assert all(any(map(str.isalpha, text)) for text in first)
    assert [first[n] for n in order] == second


def test_the_notice_quotes_a_phrase_but_not_the_name_of_a_kind():
    texts = [f"{text} https://example.org/{n}\nSent from my wristwatch" for n, text in enumerate(TEXTS)]
    [notice] = [notice for notice in crosstopic.cluster(texts, method="fast").notices if "as clutter" in notice]
    assert "“Sent from my wristwatch”, links." in notice
