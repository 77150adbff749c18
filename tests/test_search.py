import io
import threading
from urllib.parse import parse_qsl

import pytest

import crosstopic
from crosstopic import CrosstopicError, ServiceError
from crosstopic.sources.batch import read_queries, search_and_store
from support.data import TEXTS
from support.servers import STALL, libre

LINKS = [{"lang": "zh-yue", "title": "粵語"}, {"lang": "zh", "title": "美洲豹 (消歧义)"}]


def mediawiki(request):
    """Pages of at most 10 results, as the Action API continues them. The second page is empty."""
    asked, language = request.query, request.path.split("/")[1]
    if asked.get("prop") == "langlinks":
        return {"query": {"pages": [{"title": "Jaguar", "langlinks": LINKS}]}}
    start = int(asked.get("sroffset", 0))
    numbers = [] if start == 10 else range(start, min(start + min(10, int(asked["srlimit"])), 45))
    hits = [
        {
            "title": f"{language} page {n}",
            "snippet": f'<span class="searchmatch">{asked["srsearch"]}</span> &amp; {n}',
        }
        for n in numbers
    ]
    return {"query": {"search": hits}} | (
        {"continue": {"sroffset": start + 10, "continue": "-||"}} if start < 40 else {}
    )


def elastic(request):
    start, size = request.body["from"], request.body["size"]
    sources = [
        {"name": f"Name {n}", "doc": {"words": f"Body {n}"}, "url": f"https://example.org/{n}"} for n in range(130)
    ]
    return {
        "hits": {
            "total": {"value": 130, "relation": "eq"},
            "hits": [{"_source": s} for s in sources[start : start + size]],
        }
    }


def searxng(request):
    page, language = int(request.query["pageno"]), request.query["language"]
    urls = ["https://example.org/shared", *(f"https://example.org/{language}/{n}" for n in range(5))][
        3 * page - 3 : 3 * page
    ]
    return {"results": [{"title": f"Page {url[20:]}", "content": "Text", "url": url} for url in urls]}


HANDLERS = {"wikipedia": mediawiki, "elasticsearch": elastic, "searxng": searxng}


def search(source, server, query="jaguar", **how):
    url = f"{server.url}/{{language}}/api.php" if source == "wikipedia" else server.url
    return crosstopic.search(query, source, url=url, index="docs", **{"fields": "name^2,doc.words"} | how)


def test_wikipedia_pages_through_results_with_the_query_from_its_language_links(serve):
    server = serve(mediawiki)
    found = search("wikipedia", server, per_language=25)
    assert found.query_translations == {"en": "jaguar", "zh": "美洲豹"}
    assert [(d.columns["source_language"], d.columns["rank"]) for d in found] == [
        (code, rank) for code in ("en", "zh") for rank in range(1, 26)
    ]
    assert (found[35].title, found[35].snippet, found[35].url) == (
        "zh page 20",
        "美洲豹 & 20",
        f"{server.url}/zh/wiki/zh_page_20",
    )


def test_the_users_wording_comes_before_the_translators_and_none_is_said(serve):
    translator = crosstopic.make_translator(
        "libretranslate", serve(libre(lambda text, target: f"{text}-{target}")).url
    )
    found = search(
        "searxng", serve(searxng), "苹果", languages="en,zh,de", query_in={"de": "Apfel"}, translator=translator
    )
    assert found.query_translations == {"en": "苹果-en", "zh": "苹果", "de": "Apfel"}
    assert "no translation into Chinese" in search("searxng", serve(searxng)).notices[0]


def test_searching_again_with_the_wordings_found_translates_what_was_missed(serve):
    down = [True]
    working = libre(lambda text, target: f"{text}-{target}")
    url = serve(lambda request: (503, {}) if down else working(request)).url
    server, how = (
        serve(searxng),
        {"languages": "en,de", "translator": crosstopic.make_translator("libretranslate", url)},
    )
    first = search("searxng", server, **how)
    assert first.query_translations == {"en": "jaguar"}
    assert {request.query["q"] for request in server.requests} == {"jaguar"}
    down.clear()
    again = search("searxng", server, query_in=first.query_translations, **how)
    assert (again.query_translations, again.notices) == ({"en": "jaguar", "de": "jaguar-de"}, [])


def test_an_empty_answer_is_not_cached(serve):
    empty = [True]
    server = serve(lambda request: {"results": []} if empty else searxng(request))
    assert search("searxng", server, languages="en") == []
    empty.clear()
    assert len(search("searxng", server, languages="en")) == 6


def test_duplicates_across_languages_are_merged(serve):
    urls = [document.url for document in search("searxng", serve(searxng))]
    assert len(urls) == len(set(urls)) == 11


def test_elasticsearch_pages_with_the_named_fields_and_the_key_in_a_header(serve, monkeypatch):
    monkeypatch.setenv("CROSSTOPIC_SEARCH_KEY", "abc")
    server = serve(elastic)
    found = search("elasticsearch", server, 'a" OR *', languages=["en"], per_language=200)
    assert [(d.title, d.snippet, d.url) for d in found] == [
        (f"Name {n}", f"Body {n}", f"https://example.org/{n}") for n in range(130)
    ]
    first, _ = server.requests
    assert (first.path, first.headers["Authorization"]) == ("/docs/_search", "ApiKey abc")
    assert first.body["query"]["multi_match"]["query"] == 'a" OR *'


@pytest.mark.parametrize("source", HANDLERS)
@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ((403, "Forbidden"), "403"),
        ((429, "Slow down"), "limiting the rate"),
        ({"error": {"code": "broken", "reason": "broken"}}, "broken|like SearXNG"),
        ("<html>Log in</html>", "instead of JSON"),
        (STALL, "did not answer within"),
    ],
)
def test_a_failure_is_never_no_results(source, failure, message, serve, monkeypatch):
    monkeypatch.setenv("CROSSTOPIC_TIMEOUT", "0.4")
    with pytest.raises(ServiceError, match=message):
        search(source, serve(lambda _: failure))


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("wikipedia", {"query": {"search": []}}),
        ("elasticsearch", {"hits": {"hits": []}}),
        ("searxng", {"results": []}),
    ],
)
def test_an_empty_answer_is_no_results(source, answer, serve):
    found = search(source, serve(lambda _: answer), languages=["en"])
    assert (found, found.notices) == ([], ["English: No results."])


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((403, ""), "Enable the JSON format"),
        ((429, ""), "pass_ip"),
        ({"results": [], "unresponsive_engines": [["bing", "too many requests"]]}, "too many"),
    ],
)
def test_searxng_says_what_is_wrong(answer, message, serve):
    with pytest.raises(ServiceError, match=message):
        search("searxng", serve(lambda _: answer))


def test_if_one_language_fails_the_others_are_shown_with_a_notice(serve):
    found = search(
        "wikipedia",
        serve(lambda request: (429, {}) if "/zh/" in request.path else mediawiki(request)),
        per_language=5,
    )
    assert [document.language for document in found] == ["en"] * 5
    assert found.notices[0].startswith("Chinese: ")


def test_languages_are_fetched_at_once_and_then_come_from_the_cache(serve):
    together = threading.Barrier(4)
    server = serve(lambda request: (together.wait(10), searxng(request))[1])
    first, again = (search("searxng", server, languages="en,zh,de,fr", per_language=3) for _ in range(2))
    assert len(first) == 9
    assert again == first
    assert len(server.requests) == 4


def duckduckgo(request):
    """Three pages, each with the buttons of the real ones, and only one in China. A missing token is refused."""
    asked = request.query or dict(parse_qsl(request.body))
    start = int(asked.get("s", 0))
    if asked["q"] == "limited" or (start and asked.get("vqd") != request.headers["user-agent"]):
        return 403, ""
    fields = {"q": asked["q"], "kl": asked["kl"], "vqd": request.headers["user-agent"]}
    buttons = [
        "".join(
            f'<input type="hidden" name="{name}" value="{value}">' for name, value in (fields | {"s": s}).items()
        )
        for s in (start - 10, start + 10)
        if 0 <= s < 30 and asked["kl"] != "cn-zh"
    ]
    return "".join(
        f'<div class="body"><h2>Title {n}</h2><a href="https://example.org/{n}">Text {n}</a></div>'
        for n in range(start, start + 10)
    ) + "".join(f'<form method="post">{button}</form>' for button in buttons)


@pytest.mark.parametrize(
    ("language", "region", "pages"), [("ja", "jp-jp", 3), ("en", "us-en", 3), ("zh", "cn-zh", 1)]
)
def test_the_web_source_follows_each_pages_own_button(language, region, pages, serve, monkeypatch):
    server = serve(duckduckgo)
    monkeypatch.setattr("ddgs.engines.duckduckgo.Duckduckgo.search_url", server.url)
    found = crosstopic.search("cats", "web", [language], 50, query_in={language: "cats"})
    assert [document.title for document in found] == [f"Title {n}" for n in range(10 * pages)]
    assert (server.requests[0].query["kl"], len(server.requests), found.notices) == (region, pages, [])
    with pytest.raises(ServiceError, match="limits the rate"):
        crosstopic.search("limited", "web", ["en"])


def test_a_wikis_rate_limit_names_the_way_to_raise_it(serve):
    with pytest.raises(ServiceError, match="CROSSTOPIC_CONTACT"):
        search("wikipedia", serve(lambda _: (429, {})), languages=["en"])


def test_elasticsearch_reads_through_lists_and_names_a_mistyped_field_and_the_root_cause(serve):
    def answer(request):
        if request.path.endswith("_field_caps"):
            return {"fields": {"replies.text": {"text": {}}, "age": {"long": {}}}}
        return {"hits": {"hits": [{"_source": {"replies": [{"text": "Refund sent"}, {"text": "Thanks"}]}}]}}

    server = serve(answer)
    [found] = search("elasticsearch", server, fields="replies.text", languages=["en"])
    assert "Refund sent" in found.snippet
    assert "Thanks" in found.snippet
    with pytest.raises(ServiceError, match=r"no field 'reply\.text'. Its text fields are: replies\.text\."):
        search("elasticsearch", server, fields="reply.text", languages=["en"])
    failure = {"error": {"root_cause": [{"reason": "Too many clauses"}], "reason": "all shards failed"}}
    with pytest.raises(ServiceError, match="Too many clauses"):
        search("elasticsearch", serve(lambda _: (400, failure)))


def test_files_searches_the_samples_in_both_languages_or_the_users_own_texts():
    found = crosstopic.search("苹果", "files", per_language=10)
    assert [document.language for document in found] == ["en"] * 10 + ["zh"] * 10
    assert all("apple" in document.text.lower() for document in found[:10])
    assert {d.snippet for d in crosstopic.search("coffee bean", "files", ["en"], documents=TEXTS)} == set(
        TEXTS[:4]
    )


@pytest.mark.parametrize("content", ["jaguar\napple\n\njaguar\n", "note;Query\nx;jaguar\ny;apple\n"])
def test_a_list_of_queries_gives_one_stored_set_each(content):
    file = io.BytesIO(content.encode())
    file.name = "queries.csv"
    queries = read_queries(file)
    assert len(list(search_and_store(queries, source="files"))) == 2
    assert {entry.name for entry in crosstopic.result_sets.entries()} == {"jaguar", "apple"}
    assert crosstopic.result_sets.load("apple") == crosstopic.search("apple", "files")
    assert all("stored already" in message for message in search_and_store(queries, source="files"))


@pytest.mark.parametrize("fails", ["one language", "the second page", "every language", "the translator"])
def test_a_batch_stores_no_set_that_was_cut_short_and_names_its_query(fails, serve):
    broken, working = [True], libre(lambda text, target: f"{text} in {target}")

    def answer(request):
        where = {"one language": request.query["language"] == "de", "every language": True}
        where["the second page"] = request.query["pageno"] == "2"
        return (400, {}) if broken and "otter" in request.query["q"] and where.get(fails) else searxng(request)

    def translate(request):
        is_down = broken and fails == "the translator" and request.body["q"] == ["otter"]
        return (400, {}) if is_down else working(request)

    server, said = serve(answer), []
    how = {"source": "searxng", "url": server.url, "languages": "en,de", "translator": "libretranslate"}
    how["translator_url"] = serve(translate).url
    with pytest.raises(ServiceError, match=r"failed for 'otter'\."):
        said.extend(search_and_store(["seal", "otter", "mole"], **how))
    assert said[1].startswith("'otter' was not stored.")
    assert {entry.name for entry in crosstopic.result_sets.entries()} == {"seal", "mole"}
    broken.clear()
    server.requests.clear()
    assert list(search_and_store(["seal", "otter", "mole"], **how))[1] == "Stored 'otter': 11 rows."
    assert {request.query["q"].split()[0] for request in server.requests} == {"otter"}


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"query": " "}, "1 to 300"),
        ({"source": "altavista"}, "wikipedia, searxng"),
        ({"source": "searxng"}, "`url`"),
        ({"source": "searxng", "url": "file:///etc/passwd"}, "http"),
        ({"languages": "en,evil.example/"}, "not a language"),
        ({"per_language": 0}, "whole number"),
    ],
)
def test_a_mistake_is_named_before_any_request(how, message):
    with pytest.raises(CrosstopicError, match=message):
        crosstopic.search(**{"query": "cats", "source": "files"} | how)
