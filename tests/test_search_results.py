"""What the interfaces make of a search: the engine's order, aspects, key points, and a topic's own search."""

import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import pytest

import crosstopic
from crosstopic import Cluster, CrosstopicError
from crosstopic.cli.delivering import overview
from crosstopic.data.clusters import KeyPoint
from crosstopic.display.outline import Limits, outline
from crosstopic.display.ranks import engine_ranks
from crosstopic.insights import narrower_search
from crosstopic.reading.samples import sample
from crosstopic.service.topics import answer
from support.data import rows_of
from support.results import result_of


def searched(result, query="jaguar"):
    return replace(result, settings=replace(result.settings, query=query))


@pytest.fixture
def tree():
    """A doubtful topic of six rows, with a key point and one aspect that holds two of them."""
    result = result_of([6, 3])
    point = KeyPoint("=It stays\x1b at 0", 3, [2, 0, 1], "en")
    first = replace(result.clusters[0], fit=0.2, key_points=[point], children=[Cluster(2, "Dealers", [], [4, 5])])
    return replace(result, clusters=[first, result.clusters[1]])


def test_a_topic_of_a_search_is_quoted_by_rank_and_any_other_by_typicality():
    result = result_of([3, 2], rank=["7", "2", "11", 5, 1])

    def quoted(result):
        return [[quote.row for quote in topic.quotes] for topic in outline(result, Limits()).topics]

    assert quoted(searched(result)) == [[1, 0, 2], [4, 3]]
    assert quoted(result) == [[0, 1, 2], [3, 4]]
    assert engine_ranks(searched(result_of([2], rank=["Major", "Captain"]))) is None


def test_without_a_column_of_ranks_each_language_counts_from_one(jaguar):
    assert engine_ranks(jaguar) == [*range(1, 41), *range(1, 41)]
    with_a_stray = replace(jaguar.collection, languages=["en"] * 79 + ["es"])
    assert engine_ranks(replace(jaguar, collection=with_a_stray)) == list(range(1, 81))


def test_the_json_export_and_the_service_have_key_points_doubt_and_aspects(tree):
    for first, second in (json.loads(crosstopic.export(tree, "json"))["clusters"], answer(tree)["clusters"]):
        assert first["key_points"] == [
            {"text": "=It stays\x1b at 0", "size": 3, "members": [2, 0, 1], "language": "en", "translated": False}
        ]
        assert (first["doubtful"], second["doubtful"]) == (True, False)
        assert [(part["members"], part["languages"]) for part in first["subtopics"]] == [([4, 5], {"en": 2})]


def test_carrot2s_formats_nest_aspects_in_a_cluster_that_keeps_all_its_documents(tree):
    first = json.loads(crosstopic.export(tree, "carrot2-json"))["clusters"][0]
    assert (first["documents"], first["clusters"][0]["documents"]) == ([0, 1, 2, 3, 4, 5], [4, 5])
    root = ElementTree.fromstring(crosstopic.export(tree, "carrot2-xml"))
    assert [document.get("refid") for document in root.findall("group/group/document")] == ["4", "5"]


def test_tables_name_the_aspect_of_each_row_and_the_workbook_lists_the_key_points(tree):
    assert tree.to_columns()["subtopic"] == ["", "", "", "", "Dealers", "Dealers", "", "", ""]
    [_, row] = openpyxl.load_workbook(io.BytesIO(crosstopic.export(tree, "xlsx")))["Key points"].iter_rows()
    assert (row[1].value, row[2].data_type, row[3].value) == ("Topic 0", "s", 3)


def test_the_terminal_shows_key_points_and_aspects_beneath_their_topic(tree):
    lines = [" ".join(line.split()) for line in overview(tree, False).splitlines()]
    assert lines[1:4] == ["0 6 Topic 0 (doubtful) en 6 Topic 0, word", "“=It stays at 0” (3)", "2 2 Dealers en 2"]


@pytest.mark.parametrize("meaning", ["Jaguar cars", "jaguar the animal"])
def test_the_search_for_a_topic_finds_that_meaning_in_both_languages(meaning):
    documents, rows = sample("jaguar"), rows_of("jaguar")
    documents.query_translations = {"en": "jaguar", "zh": "美洲豹"}  # the animal, which no text on the car names
    result = crosstopic.cluster(documents)
    topic = max(result.clusters, key=lambda c: sum(rows[row]["topic"] == meaning for row in c.members))
    keywords = narrower_search(result, topic.id)
    assert "jaguar" in keywords["query"].casefold()
    assert ("美洲豹" in keywords["query_in"]["zh"]) == (meaning == "jaguar the animal")
    found = crosstopic.search(**keywords, source="files")
    assert {document.language for document in found} == {"en", "zh"}
    assert sum(document.columns["topic"] == meaning for document in found) > 0.7 * len(found)


def test_other_cannot_be_searched_for(tree):
    with pytest.raises(CrosstopicError, match="Other is not a topic"):
        narrower_search(tree, -1)
