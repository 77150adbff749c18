import random
import re
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

import crosstopic
from crosstopic.corpus.masking import phrase_finder
from crosstopic.corpus.near_copies import find_near_copies
from crosstopic.editing.assigning import assign
from crosstopic.features.long_texts import equal_parts
from crosstopic.settings.clustering import Settings
from support.data import TEXTS, TRUE_GROUPS, groups, rows_of

POSTS = [row["snippet"] for row in rows_of("microblog")[:60]]
NOTICE = "Your note has been logged by our help desk. We answer on working days between nine and five."
LEGAL = "This mail is meant for its named recipient alone, and may hold privileged information."
OPENINGS = [
    *("It was a scarf", "I chose the lamp", "We wanted a tent", "A gift for Ada"),
    *("Bought in June", "Two garden chairs", "This was a dictionary", "The violin strings"),
]
CLUTTER = {
    "signature": lambda text, n: (
        f"{text}\n\nBest regards,\nWriter {chr(65 + n % 26)}{chr(97 + n // 26)}x\nTel. 555 01{n}"
    ),
    "footers": lambda text, n: (
        f"{text}\n" + ["Sent from a tiny keyboard", NOTICE, "Diese Nachricht ist vertraulich."][n % 3]
    ),
    "footer without a break": lambda text, n: f"{text} {LEGAL}" if n % 2 else text,
    "preamble": lambda text, n: f"Ticket {n}. {NOTICE} {text}",
    "banner": lambda text, n: f"[EXTERNAL] {text}" if n % 2 else text,
    "site": lambda text, n: (
        f"{text} | " + (["Harbour Gazette", "Quarry Tribune"][n % 2] if n > 4 else "Zine" + "abcde"[n])
    ),
    "Chinese site": lambda text, n: f"{text}_示例新闻网",
    "form": lambda text, n: (
        f"### Description\n{text}\n### Contact\nwriter{n}@example.org\n### Environment\nApp: 4.{n}.1"
        if n % 2
        else text
    ),
    "stack trace": lambda text, n: (
        f"{text}\n  at draw (paint.js:{n}:4)\n  at span\n  at main (index.js:9:1)" if n % 2 else text
    ),
    "translation mark": lambda text, n: f"(Translated by Google) {text}" if n % 3 == 0 else text,
    "retweet": lambda text, n: f"RT @name{n}: {text} #fyp https://example.org/{n}" if n % 2 else text,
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
    given = [f"{text}\n{LEGAL}" if n % 3 == 0 else text for n, text in enumerate(TEXTS)]
    result = crosstopic.analyses.load(crosstopic.analyses.save(crosstopic.cluster(given), "a"))
    assert result.clutter == {LEGAL: 5}
    later = assign(result, [f"Fresh espresso\n{LEGAL}"])
    assert (later.assignments, later.clutter) == (result.assignments[:1], {LEGAL: 1})
    for keeping in ({"keep_clutter": True}, {"keep": [LEGAL]}):
        kept = crosstopic.cluster(given, **keeping)
        assert (compared(kept), kept.clutter) == (given, {})


def test_the_points_of_a_saved_analysis_get_back_a_passage_that_is_kept():
    given = [f"{text}.\n{LEGAL}" for text in TEXTS]
    result = crosstopic.analyses.load(crosstopic.analyses.save(crosstopic.cluster(given, split=True), "a"))
    assert (len(result.documents), result.clutter) == (15, {LEGAL: 15})
    kept = crosstopic.cluster(result.collection, split=True, keep=[LEGAL])
    assert (len(kept.documents), kept.clutter) == (30, {})


COMPLAINT = "My order never arrived and nobody answers my calls."
REASONS = ["Too expensive for me", "The delivery was late", "I found a better product"]
WRITTEN = {
    "answer alone and before others": ["Too slow."] * 4 + [f"Too slow. {text}" for text in POSTS[:4]],
    "complaint": [f"{text}. {COMPLAINT}" for text in TEXTS[:5]],
    "complaint as a paragraph": [f"{text}.\n\n{COMPLAINT}" for text in TEXTS[:5]],
    "reason first": [f"{REASONS[n % 3]}. {text}" for n, text in enumerate(POSTS[:12])],
    "reason after a dash": [f"{text} - {REASONS[n % 3]}" for n, text in enumerate(POSTS[:12])],
    "alerts": [f"Connection to the database timed out after three retries on {h}" for h in ("oak", "yew", "ash")],
    "error codes": [f"{text}. The app fails with error {500 + n}." for n, text in enumerate(TEXTS[:5])],
    "hashtag": [f"{text} #refund" for text in TEXTS[:5]],
    "code": ["Why does @Override fail here?", "When should I write @Deprecated"],
    "quoted error": ["Since this morning the export stops, and all that it shows is:\n> Disk quota exceeded"],
    "short reply": ["Same here!\nOn 3 May 2026 Ada wrote:\n> The lift is broken again"],
    "below dashes": ["One more thing about the room\n--\nThe shower was cold"],
}


@pytest.mark.parametrize("kind", WRITTEN)
def test_what_people_really_wrote_is_no_clutter(kind):
    given = [*WRITTEN[kind], *TEXTS[5:], *POSTS[30:]]
    assert compared(crosstopic.cluster(given, method="fast")) == given


@pytest.mark.parametrize(
    "frame",
    [
        "Contact form\nE-mail: guest{n}@example.org\nName: Guest\nPhone: 555 02{n}\nComment: {text}",
        "Yours?\n\n-----Original Message-----\nFrom: g{n}@example.org\nTo: Desk\nSubject: help\n\n{text}",
        "What does this mean?\n> {text}",
        "Dear team,\n--\n{text}",
        "Hello,\n{text}\nThanks,\nAda",
    ],
)
def test_the_message_inside_a_frame_stays(frame):
    result = crosstopic.cluster([frame.format(n=n, text=text) for n, text in enumerate(TEXTS)])
    assert all(text in rest for text, rest in zip(TEXTS, compared(result), strict=True))
    assert groups(result) == TRUE_GROUPS


def test_a_quotation_under_a_reply_of_its_own_is_left_out_and_listed_in_its_words():
    reply = "The replacement kettle leaks too, and I want my money back this time."
    quotation = "Am 3.2.2026 schrieb das Team:\n> Wir senden Ersatz"
    result = crosstopic.cluster([f"{reply}\n\n{quotation}", *TEXTS], method="fast")
    assert compared(result)[0] == reply
    assert result.clutter == {"quoted replies": 1, "Am 3.2.2026 schrieb das Team: > Wir senden Ersatz": 1}


@pytest.mark.parametrize("split", [False, True])
def test_a_complaint_that_many_share_is_a_topic_and_can_be_dismissed(split):
    given = [*TEXTS, *(f"{opening}. {COMPLAINT}" for opening in OPENINGS)]
    result = crosstopic.cluster(given, split=split)
    assert (result.clutter, result.recurring) == ({}, {COMPLAINT: 8})
    assert set(range(15, 23)) in [set(result.rows_of(topic)) for topic in result.clusters]
    dismissed = crosstopic.cluster(given, split=split, ignore=list(result.recurring))
    assert (dismissed.clutter, dismissed.recurring) == ({COMPLAINT: 8}, {})
    assert not any("nobody" in text for text in compared(dismissed))


def test_a_new_complaint_that_many_share_is_a_new_topic():
    later = assign(crosstopic.cluster(TEXTS), [f"{opening}. {COMPLAINT}" for opening in OPENINGS])
    assert [(later.is_new(topic), topic.size) for topic in later.clusters] == [(True, 8)]


def test_passages_that_differ_in_a_number_are_each_listed_as_written():
    given = [f"Ticket {n % 3}: {text}" for n, text in enumerate(TEXTS)]
    assert crosstopic.cluster(given, method="fast").clutter == {f"Ticket {n}:": 5 for n in range(3)}


@pytest.mark.parametrize(
    ("word", "text", "rest"),
    [
        ("chi", "chiếc xe chi phí", "chiếc xe phí"),
        ("배", "배송이 빠른 배", "배송이 빠른"),
        ("कम", "कमरा कम है", "कमरा है"),
        ("苹果", "蘋果公司", "公司"),
        ("C++", "Use c++ here", "Use here"),
    ],
)
def test_only_whole_words_are_ignored(word, text, rest):
    [(start, end, _)] = phrase_finder([word])(text)
    assert (text[:start] + text[end:]).split() == rest.split()


@pytest.mark.parametrize("split", [False, True])
def test_rows_that_give_no_answer_are_set_aside_and_counted_and_can_be_kept(split):
    given = [*TEXTS, *["Not answered"] * 6, "n / a", "Keine Angabe.", *["Nothing"] * 5]
    result = crosstopic.cluster(given, categories=["Coffee", "Anything at all"], split=split)
    assert result.assignments[15:23] == [-1] * 8
    assert -1 not in result.assignments[23:]
    assert result.clutter == {"Not answered": 6, "n / a": 1, "Keine Angabe.": 1}
    assert any("no answer: 8 rows" in notice for notice in result.notices)
    kept = crosstopic.cluster(result.collection, split=split, keep=["not answered"])
    assert ([kept.assignments[row] >= 0 for row in (15, 21)], len(kept.clutter)) == ([True, False], 2)


PARTS = [
    *(NOTICE, LEGAL, COMPLAINT, "Best regards,", "Ada Quill", "--", "Name:", "Phone:", "### Steps", "N/A"),
    *("> quoted words", "On 1 May 2026 Bo wrote:", "Harbour Gazette", "RT @user1:", "#trending", "App 1.2.3"),
    *("at run (a.js:1:2)", "(Original)", "咖啡很好喝。", *TEXTS[:6]),
]
JOINTS = st.sampled_from([" ", "\n", "\n\n", " - ", ". ", " | "])
MESSAGES = st.lists(st.tuples(st.sampled_from(PARTS), JOINTS), min_size=1, max_size=6).map(
    lambda parts: "".join(part + joint for part, joint in parts)
)


@given(
    st.lists(st.tuples(st.sampled_from(["", "Harbour Gazette", TEXTS[7]]), MESSAGES), min_size=4, max_size=14),
    st.booleans(),
    st.sampled_from([{}, {"ignore": ["espresso", COMPLAINT]}, {"keep": [LEGAL, "signatures"]}]),
)
def test_every_word_is_either_compared_or_listed_as_left_out(rows, split, settings):
    def words(*texts):
        return set(re.findall(r"[^\W\d_]+", " ".join(texts).casefold()))

    documents = [crosstopic.Document(*row) for row in [*rows, ("", TEXTS[10])]]
    result = crosstopic.cluster(documents, method="fast", input_language="en", split=split, **settings)
    corpus, said = result.features().corpus, defaultdict(set)
    for source, text in zip(result.collection.source_rows, corpus.position, strict=True):
        said[source] |= words(corpus.documents[text].text) if text >= 0 else set()
    for row, document in enumerate(documents):
        assert words(document.text) <= said[row] | words(*result.clutter)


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
    copies = [f"RT @a1: {story}", f"{story[:66]}…", f"{story[:58]}...", f"{story.upper()}!!", story]
    result = crosstopic.cluster([*TEXTS, *copies])
    assert set(result.clusters[0].members) == {*range(5, 10), *range(15, 20)}
    assert {text.casefold().rstrip("!") for text in compared(result)[15:]} == {story.casefold()}
    assert "4 rows repeat another, or nearly" in result.notices[0]


def test_texts_that_differ_in_a_word_or_a_sign_are_no_near_copies():
    praise = "pleased with how quickly the engineer came to mend our boiler"
    texts = [praise, f"Not {praise}", f"dis{praise}", f"{praise}, but it broke again", f"{praise} #sarcasm"]
    texts += [f"{praise[:45]}…", "C++ help", "C# help", "App 👍", "App 👎", "App :)", "App :("]
    assert find_near_copies([*texts, f"{praise.title()}!"]) == [*range(len(texts)), 0]


LONG_WORDS = st.lists(st.sampled_from(["notwithstanding", "recommendation", "not", "Recommendation,"]), min_size=1)


@given(
    st.lists(st.tuples(LONG_WORDS, st.sampled_from(["", ".", "…"]), st.sampled_from(["", "https://a.example"])))
)
def test_texts_that_differ_in_a_word_are_not_copies_unless_one_is_cut_off(rows):
    documents = [
        crosstopic.Document("", " ".join(words) + end, url) for words, end, url in [(["a"], "", ""), *rows]
    ]
    corpus = crosstopic.collect(documents, input_language="en").corpus(Settings())
    for document, text in zip(documents, corpus.position, strict=True):
        own, standing = (" ".join(re.findall(r"\w+", d.text.lower())) for d in (document, corpus.documents[text]))
        assert own == standing or (document.text.endswith("…") and standing.startswith(own))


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
