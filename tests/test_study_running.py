"""A study from its load to its report: what the researcher is told, and looking after evaluators."""

import re
from dataclasses import replace
from string import Formatter

import pytest

from crosstopic import CrosstopicError, ResultSet, plots, study
from crosstopic.data.documents import Passage
from crosstopic.naming.theme_index import built_in_themes
from crosstopic.reading import as_documents
from crosstopic.storage.folders import data_folder
from crosstopic.study import explaining, records
from crosstopic.study.excerpts import at_a_glance
from crosstopic.study.instructions import instruction_languages, instructions
from crosstopic.study.judgements import Judgement
from crosstopic.study.workload import Load, count_words
from support.data import TEXTS, run_cli
from support.servers import libre


def create(evaluators=3, **keywords):
    sets = [ResultSet(as_documents(TEXTS), name) for name in ("one", "two", "three")]
    return study.create_study("s", sets, ["rb", "agglo"], k=3, evaluators=evaluators, **keywords)


def scored(scores):
    """Three evaluators who agree, over two queries."""
    return [
        Judgement(evaluator, query, method, score, score - 1)
        for evaluator in "abc"
        for query in "qr"
        for method, score in scores.items()
    ]


def test_minutes_follow_from_words_in_any_script():
    assert count_words("Jaguar's new car – 2 doors… \ud83d") == 5
    assert count_words("我们喜欢足球") == 3
    assert Load(groupings=4, words=2400).minutes == 11


def test_a_glance_has_the_title_and_what_fits_of_the_snippet():
    assert at_a_glance(Passage("Cats", "They purr.")) == ("Cats", "They purr.")
    assert at_a_glance(Passage("Cats", "purr " * 99)) == ("Cats", "purr " * 14 + "purr…")
    assert at_a_glance(Passage("", "猫" * 99)) == ("", "猫" * 39 + "…")
    assert at_a_glance(Passage("cats " * 14, "They purr.")).snippet == ""


@pytest.mark.parametrize("language", instruction_languages())
def test_each_language_has_every_wording_with_its_blanks(language):
    def shape(value):
        if isinstance(value, dict):
            return {name: shape(part) for name, part in value.items()}
        if isinstance(value, list):
            return list(map(shape, value))
        return bool(value), {blank for _, blank, _, _ in Formatter().parse(value) if blank}

    assert shape(instructions(language)) == shape(instructions("en"))
    assert language == "en" or instructions(language)["intro"] != instructions("en")["intro"]


def test_a_newcomer_takes_over_a_removed_evaluators_tasks_under_a_new_number():
    create()
    first, second, _ = study.evaluators_of("s")
    records.rate(first, 1, 5, 5)
    records.rate(second, 1, 5, 5, "gone")
    records.rate(second, 2, 5, None, "half")
    study.set_note("s", 2, "Desk 4")
    study.remove_evaluator("s", 2)
    assert not re.search(b"gone|half", (data_folder() / "crosstopic.sqlite").read_bytes())
    assert {j.evaluator for j in study.judgements_of("s")} == {"evaluator 1"}
    assert records.evaluator_with(second.token) is None
    with pytest.raises(CrosstopicError):
        records.rate(second, 2, 5, 5)  # from a request that was under way
    with pytest.raises(CrosstopicError, match=r"no evaluator 2\. Its evaluators are: 1, 3"):
        study.revoke("s", 2)
    fourth, fifth = study.add_evaluators("s", 2)
    assert (fourth.number, fourth.tasks, fourth.note, fifth.number) == (4, second.tasks, "", 5)
    assert study.revoke("s", 3).number == 3
    assert study.settings_of("s")["Removed"] == "evaluator 2 with 1 rating"


def test_the_report_holds_the_design_and_comments_as_text_and_nothing_private():
    create(seed=41, ignore=["Acme"])
    for evaluator in study.evaluators_of("s"):
        study.set_note("s", evaluator.number, "PRIVATE")
        for position in evaluator.waiting:
            records.rate(evaluator, position, 5, 4, "<script>x</script>" * (position == 1))
    page = study.study_report("s").decode()
    assert all(part in page for part in ("3 of 3 evaluators have finished", "<dd>41</dd>", "<dd>Acme</dd>"))
    assert page.count("&lt;script&gt;x") == 3  # once each, though two methods may share a grouping
    assert not re.search(rf"<script|https?:|PRIVATE|{re.escape(evaluator.token)}|{TEXTS[0]}", page)


def test_the_verdict_says_who_is_higher_who_lower_and_what_may_be_chance():
    report = study.analyse(scored({"mine": 9, "ours": 5, "same": 5, "theirs": 3, "(control)": 2}), "ours")
    assert report["verdict"] == (
        "Evaluators rated mine higher, and theirs lower, than ours for how well the texts of a group belong "
        "together. For same the difference could be chance."
    )
    assert (report["control"]["external_distinctness"]["mean"], report["finished_queries"]) == (1, 6)
    assert "<td>&lt; 0.001</td>" in study.study_report(report).decode()
    assert [trace.y for trace in plots.rating_scatter(report).data] == [(9,), (5,), (5,), (3,), (2,)]


def test_one_query_names_no_winner_but_says_who_leads():
    verdict = study.analyse([j for j in scored({"mine": 9, "ours": 5}) if j.query == "q"])["verdict"]
    assert re.fullmatch(
        r"There are too few .*: only 1 query .* needs 2\. The highest mean so far is that of mine\.", verdict
    )


@pytest.mark.parametrize(
    ("is_given", "reason"),
    [
        (lambda j: j.method != "theirs", "nobody has finished a query yet"),
        (lambda j: j.method != "theirs" or j.evaluator == "a", "only 1 evaluator finished a query"),
    ],
)
def test_unfinished_queries_are_named_as_the_reason_for_no_winner(is_given, reason):
    given = list(filter(is_given, scored({"mine": 9, "ours": 5, "theirs": 4})))
    assert reason in study.analyse(given, methods=["mine", "ours", "theirs"])["verdict"]


def test_a_files_rare_method_is_named_as_untested():
    report = study.analyse([*scored({"mine": 9, "ours": 5}), Judgement("a", "q", "typo", 1, 1)], "ours")
    assert (list(report["tests"]), explaining.caveats(report)[0][-5:]) == (["mine"], "typo.")


def test_the_ratings_are_counted_as_they_were_given():
    create()  # both methods give one grouping, which leaves two to rate for each query, with the control
    for evaluator in study.evaluators_of("s"):
        for position in (1, 2, 3):
            records.rate(evaluator, position, 5, 4)
    assert study.analyse_study("s")["ratings"] == 9


def test_repeated_rows_are_no_agreement():
    alone = [j for j in scored({"mine": 9, "ours": 5}) if j.evaluator == "a"]
    assert study.analyse(alone * 2)["alpha"]["internal_similarity"] is None


def test_a_half_is_rounded_up():
    given = [Judgement(who, "q", "mine", score, 1) for who, score in zip("abcd", (8, 8, 8, 9), strict=True)]
    assert "<b>8.3</b>" in study.study_report(study.analyse(given)).decode()


def test_a_study_records_the_language_in_which_the_methods_clustered():
    german = [replace(d, translations={"de": Passage("", d.text.upper())}) for d in as_documents(TEXTS)]
    for language, name in (("de", "German"), ("fr", "English")):  # there are no French translations
        study.create_study(language, [ResultSet(german)], ["rb", "agglo"], k=3, language=language)
        assert study.settings_of(language)["Methods compared words in"] == name


def test_groups_named_after_themes_are_named_in_the_evaluators_language(serve):
    server, sets = serve(libre(lambda text, _: text[::-1])), [ResultSet(as_documents(TEXTS))]
    how = {"methods": ["semantic", "rb"], "k": 3, "translator": "libretranslate", "translator_url": server.url}
    [query] = study.prepare_study("s", sets, language="sv", **how).queries
    labels = {group.label for clustering in query.clusterings for group in clustering.groups}
    english = {theme.name for theme in built_in_themes()}
    assert ({label[::-1] for label in labels} & english != set(), labels & english) == (True, set())


def test_names_in_the_reports_plot_keep_apart_when_scores_are_equal():
    page = study.study_report(study.analyse(scored(dict.fromkeys("abcdefgh", 10)))).decode()
    places = sorted(map(float, re.findall(r'class="cs-name" x="100%" y="([\d.]+)"', page)))
    assert places == [24 * number for number in range(8)]


@pytest.mark.parametrize(
    ("scores", "said"), [((2, 2), "no lower than the real ones (1.5 against 1.5)"), ((9, 8), "highly (7.5)")]
)
def test_a_careless_evaluator_is_described_by_what_they_did(scores, said):
    report = study.analyse(scored(dict(zip(("rb", "(control)"), scores, strict=True))))
    assert f"rated {said} by a," in explaining.caveats(report)[0]


def test_the_command_line_shows_the_load_first_and_keeps_notes_settings_and_a_report(tmp_path):
    creating = ("study", "create", "s", "sample:jaguar", "--methods", "rb,agglo", "--evaluators", 2, "--shown", 4)
    heading, first, _ = run_cli(*creating, "--dry-run").stdout.splitlines()
    assert (heading.split(), study.study_names()) == (["evaluator", "groupings", "words", "minutes"], [])
    run_cli(*creating)
    assert study.invitations("s")[0]["minutes"] == int(first.split()[-1])
    run_cli("study", "note", "s", 2, "Desk 4")
    run_cli("study", "remove", "s", 1)
    assert [(row["evaluator"], row["note"]) for row in study.invitations("s")] == [("evaluator 2", "Desk 4")]
    assert re.search("Texts shown of each group +4,", run_cli("study", "show", "s").stdout)
    run_cli("study", "results", "s", "-o", tmp_path / "r.html")
    assert "too few ratings" in (tmp_path / "r.html").read_text("utf-8")
