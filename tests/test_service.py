"""What the service answers, over real HTTP."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import crosstopic
from crosstopic.methods import METHODS
from crosstopic.service.label_filters import LabelFilters
from crosstopic.service.topics import CLUSTER_KEYS
from support.data import TEXTS, TRUE_GROUPS, groups, rows_of, run_cli
from support.service import refusal, running_service

DOCUMENTS = [{"title": text} for text in TEXTS]
LINGO = {"language": "English", "algorithm": "Lingo", "documents": DOCUMENTS}
NEW_TEXTS = ["A strong espresso from dark coffee beans", "The Wimbledon tennis final goes to five sets"]


@pytest.fixture(scope="module")
def service(encoder, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROSSTOPIC_HOME", str(tmp_path_factory.mktemp("home")))
        result = crosstopic.cluster(TEXTS, k=3)
        crosstopic.analyses.save(crosstopic.editing.rename(result, result.assignments[0], "Kaffee"), "a/b")
        crosstopic.analyses.save(result, "private")
        with running_service("--analysis", "a/b") as client:
            yield client


def carrot2(service, query="", **changes):
    return service.post(f"/service/cluster{query}", json=LINGO | changes)


def found(response):
    assert response.status_code == 200, response.text
    return {frozenset(c.get("members") or c["documents"]) for c in response.json()["clusters"]}


def follows_its_description(service, path, response, request=None):
    described = service.get("/openapi.json").json()
    operation = described["paths"][path]["post" if request else "get"]
    answer = operation["responses"]["200" if response.is_success else "default"]
    for part, value in [(answer, response.json()), *([(operation["requestBody"], request)] if request else [])]:
        schema = part["content"]["application/json"]["schema"] | {"components": described["components"]}
        Draft202012Validator.check_schema(schema)
        Draft202012Validator(schema).validate(value)


@pytest.mark.parametrize("algorithm", ["Lingo", "STC", "Bisecting K-Means", "semantic", "fast"])
def test_carrot2s_request_gets_the_librarys_clusters_and_no_key_that_its_client_lacks(service, algorithm):
    rows = rows_of("jaguar", "title", "snippet", "url")
    rows = rows if algorithm != "fast" else [row for row in rows if row["snippet"].isascii() and row["snippet"]]
    # Its front end sends every parameter, with Carrot2's defaults.
    parameters = {"queryHint": "jaguar", "desiredClusterCount": 30, "matrixBuilder": {"boostFields": ["title"]}}
    request = LINGO | {"algorithm": algorithm, "parameters": parameters, "documents": rows}
    response = service.post("/service/cluster", content=json.dumps(request), headers={"Content-Type": "text/json"})
    result = crosstopic.cluster(rows, "jaguar", "fast" if algorithm == "fast" else "semantic")
    assert list(response.json()) == ["clusters"]
    assert [(c["labels"], c["documents"]) for c in response.json()["clusters"]] == [
        ([c.label], c.members) for c in result.clusters
    ]
    assert {tuple(c) for c in response.json()["clusters"]} == {("labels", "documents", "clusters", "score")}
    follows_its_description(service, "/service/cluster", response, request)


def test_both_formats_return_a_meanings_aspects_as_its_subclusters(service):
    rows = rows_of("apple", "title", "snippet", "url")
    own = service.post("/v1/cluster", json=(request := {"query": "apple", "documents": rows}))
    follows_its_description(service, "/v1/cluster", own, request)
    aspects = [[part["members"] for part in topic["subtopics"]] for topic in own.json()["clusters"]]
    assert any(aspects)
    clusters = carrot2(service, documents=rows, parameters={"queryHint": "apple"}).json()["clusters"]
    assert [[part["documents"] for part in one["clusters"]] for one in clusters] == aspects
    assert all(set(part["documents"]) < set(one["documents"]) for one in clusters for part in one["clusters"])


def test_all_that_is_listed_can_be_asked_for(service):
    response = service.get("/service/list")
    follows_its_description(service, "/service/list", response)
    algorithms, templates = response.json().values()
    assert set(algorithms) == {"Lingo", "STC", "Bisecting K-Means", *METHODS}
    assert list(templates) == ["frontend-default", "lingo", "stc", "bkmeans"]
    for name in templates:
        assert (
            found(service.post(f"/service/cluster?template={name}", json={"documents": DOCUMENTS})) == TRUE_GROUPS
        )
    for algorithm in algorithms:
        assert len(found(carrot2(service, algorithm=algorithm, parameters={"clusterCount": 3}))) == 3
    assert {"English", "Brazilian", "Chinese-Simplified", "Norwegian", "Galician"} <= set(algorithms["STC"])
    for language in algorithms["STC"][::9]:
        assert found(carrot2(service, language=language)) == TRUE_GROUPS


@pytest.mark.parametrize(
    ("algorithm", "parameters", "clusters"),
    [
        ("Lingo", {"desiredClusterCount": 6}, 2),  # at most 6 / 10 × √15
        ("Lingo", {"desiredClusterCount": 1}, 1),
        *(("Lingo", {"desiredClusterCount": count}, 3) for count in (15, 29, 30, 31, 100)),
        ("Lingo", {"desiredClusterCount": None, "queryHint": None}, 3),
        ("STC", {"maxClusters": 2, "desiredClusterCount": 5}, 2),
        ("STC", {"maxClusters": 10}, 3),
        ("Bisecting K-Means", {"clusterCount": 4}, 4),
        ("Bisecting K-Means", {"clusterCount": 25}, 3),
    ],
)
def test_a_count_of_clusters_means_what_it_does_to_carrot2(service, algorithm, parameters, clusters):
    assert len(found(carrot2(service, algorithm=algorithm, parameters=parameters))) == clusters


def test_documents_do_not_each_get_a_cluster_and_the_least_size_can_be_set(service):
    many = found(carrot2(service, algorithm="Bisecting K-Means", parameters={"clusterCount": 15}))
    assert len(many) == 7
    assert found(carrot2(service, documents=DOCUMENTS[:1])) == set()
    for algorithm, parameters in {
        "Lingo": {"preprocessing": {"documentAssigner": {"minClusterSize": 4}}},
        "STC": {"minBaseClusterSize": 4},
    }.items():
        response = carrot2(service, algorithm=algorithm, parameters=parameters, documents=DOCUMENTS[:13])
        assert found(response) == {frozenset(range(5)), frozenset(range(5, 10))}


def labels(service, **changes):
    """By the first document of each cluster."""
    return {min(c["documents"]): c["labels"][0] for c in carrot2(service, **changes).json()["clusters"]}


def test_filters_keep_labels_and_words_out_and_change_nothing_else(service):
    plain = labels(service)
    word = plain[5].split()[0]
    for name, kind, pattern in [
        ("labelFilters", "exact", plain[5].upper()),
        ("labelFilters", "glob", f"* {word.lower()} *"),
        ("labelFilters", "regexp", f"(?i)^{word}"),
        ("wordFilters", "exact", word.lower()),
        ("wordFilters", "regexp", f"^{word}$"),
    ]:
        filtered = labels(service, parameters={"dictionaries": {name: [{}, {kind: ["pelican", pattern]}]}})
        assert filtered == plain | {5: filtered[5]}
        assert filtered[5] != plain[5]
        if name == "wordFilters" or kind == "glob":  # the others match the label only as a whole, or at its start
            assert word not in filtered[5].split()
    assert labels(service, parameters={"dictionaries": {"labelFilters": [{"regexp": ["."]}]}}) == {}


@pytest.mark.parametrize(
    ("glob", "matched"),
    [
        ("room", ["Room"]),
        ("room *", ["Room", "Room service", "room with view"]),
        ("room +", ["Room service", "room with view"]),
        ("room ?", ["Room service"]),
        ("*? 'room' *", ["Room", "Room service", "room with view", "Mixed: room, pool"]),
        ("c++ ?", ["C++ (language)"]),
    ],
)
def test_a_glob_matches_whole_words_of_the_whole_label(glob, matched):
    names = ["Room", "Room service", "room with view", "Mixed: room, pool", "Bathroom", "C++ (language)"]
    assert LabelFilters({"labelFilters": [{"glob": [glob]}]}).rejected(names) == set(matched)


def test_patterns_that_would_backtrack_for_years_are_answered():
    filters = LabelFilters({"labelFilters": [{"regexp": ["(a+)+b"], "glob": ["* a " * 40 + "b"]}]})
    assert filters.rejected(["a" * 200, "a " * 100, "aab"]) == {"aab"}


def test_chinese_labels_are_in_the_script_that_is_asked_for(service):
    texts = ["图书馆周末开门", "图书馆买了新书", "图书馆举办讲座", "图书馆很安静"]
    request = {"algorithm": "fast", "parameters": {"clusterCount": 1}, "documents": [{"title": t} for t in texts]}
    assert labels(service, language="Chinese-Traditional", **request) == {0: "圖書館"}
    assert labels(service, language="Chinese-Simplified", **request) == {0: "图书馆"}


def test_every_field_is_clustered_whatever_its_name(service):
    for name in ("answer", "address", "内容"):
        documents = [{"id": f"d{n}", name: text.split(" ", 1), "tags": []} for n, text in enumerate(TEXTS)]
        documents = [d | {name: [" ".join(d[name])]} if name == "address" else d for d in documents]
        assert found(carrot2(service, documents=documents)) == TRUE_GROUPS


def test_a_search_that_found_nothing_has_no_clusters_and_empty_documents_keep_their_places(service):
    for documents in ([], None, [{}, {"title": " "}]):
        assert carrot2(service, documents=documents).json() == {"clusters": []}
    shifted = {frozenset(row + 1 for row in group) for group in TRUE_GROUPS}
    assert found(carrot2(service, documents=[{}, *DOCUMENTS])) == shifted


def test_flags_are_on_as_carrot2_reads_them(service):
    for value, is_on in {
        "": True,
        "=": True,
        "=Enabled": True,
        "=yes": True,
        "=1": False,
        "=false": False,
    }.items():
        response = carrot2(service, f"?indent{value}&serviceInfo{value}")
        assert ("\n" in response.text) == ("serviceInfo" in response.json()) == is_on
    times = carrot2(service, "?serviceInfo").json()["serviceInfo"]
    assert list(times) == ["clusteringTimeMillis", "requestHandlingTimeMillis"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"algorithm": None}, "Algorithm must not be empty."),
        ({"algorithm": "Lingo3G"}, "Algorithm not available: Lingo3G"),
        ({"language": None}, "Clustering language must not be empty."),
        ({"language": "Klingon"}, "Language not available: Klingon"),
        ({"query": "?template=mine"}, "Template not available: mine"),
        ({"docs": []}, "There is no key 'docs'"),
        ({"documents": [{"title": 7}]}, "The field 'title' must hold strings only."),
        ({"documents": ["bare"]}, "must be an object"),
        ({"parameters": {"desiredClusterCount": "many"}}, "must be a whole number"),
        ({"parameters": {"dictionaries": {"labelFilters": ["tennis"]}}}, '"labelFilters" must be a list such as'),
        ({"parameters": {"dictionaries": {"wordFilters": [{"regexp": ["(a{999}){999}"]}]}}}, "cannot be used"),
        ({"algorithm": "rb", "documents": rows_of("jaguar", "snippet")}, "several languages"),
    ],
)
def test_a_bad_carrot2_request_is_refused_in_its_terms(service, changes, message):
    status, said = refusal(carrot2(service, **changes))
    assert (status, message in said, "`" in said) == (400, True, False), said


@pytest.mark.parametrize("path", ["/service/cluster", "/v1/cluster", "/v1/assign"])
def test_what_is_not_one_json_object_is_refused(service, path):
    for body in (b"", b'{"documents": [', b"[]", b"null", b"{} {}", b"\xff\xfe", b"9" * 5000, b"[" * 100_000):
        assert refusal(service.post(path, content=body))[0] == 400
    assert refusal(service.get(path))[0] == 405
    assert refusal(service.get(f"{path}s"))[0] == 404


def test_our_own_endpoint_gives_what_the_library_does(service):
    rows, how = rows_of("jaguar", "title", "snippet"), {"query": "jaguar", "seed": 3, "options": {"min_size": 7}}
    response = service.post("/v1/cluster", json={"documents": rows, **how})
    follows_its_description(service, "/v1/cluster", response, {"documents": rows, **how})
    answer, result = response.json(), crosstopic.cluster(rows, **how)
    assert [(c["label"], c["keywords"]) for c in answer["clusters"]] == [
        (c.label, c.keywords) for c in result.clusters
    ]
    assert answer["documents"] == result.to_frame()[["cluster", "language", "confidence"]].to_dict("records")
    assert answer["other"]["members"] == result.other.members != []
    assert set(answer["clusters"][0]["languages"]) == {"en", "zh"}
    assert rows[0]["snippet"] not in response.text


def test_points_categories_and_columns_can_be_asked_for(service):
    documents = [
        {"said": f"{one}. {other}.", "note": one} for one, other in zip(TEXTS[:5], TEXTS[10:], strict=True)
    ]
    request = {"documents": documents, "split": True, "categories": ["Coffee"], "text_column": "said"}
    response = service.post("/v1/cluster", json=request)
    follows_its_description(service, "/v1/cluster", response, request)
    coffee = next(topic for topic in response.json()["clusters"] if topic["label"] == "Coffee")
    points = [response.json()["documents"][row]["point"] for row in coffee["members"]]
    assert {documents[p["source_row"]]["said"][p["start"] : p["end"] - 1] for p in points} == set(TEXTS[:5])


def test_a_request_cannot_name_a_file_a_model_or_a_server(service, serve, tmp_path):
    (themes := tmp_path / "themes.txt").write_text("Espresso\n")
    other = serve(lambda request: {})
    owners = {name for method in METHODS.values() for name, o in method.all_options.items() if not o.in_dashboard}
    assert {"encoder", "provider", "vectors"} <= owners
    requests = [
        {"themes": str(themes)},
        {"translator": "libretranslate"},
        {"translator_url": other.url},
        {"documents": str(themes)},
        {"vectors": str(tmp_path)},
        *({"options": {name: str(tmp_path)}} for name in owners),
    ]
    for request in requests:
        assert refusal(service.post("/v1/cluster", json={"documents": TEXTS} | request))[0] == 400, request
    listed = service.post("/v1/cluster", json={"documents": TEXTS, "themes": [str(tmp_path / "absent.txt")]})
    assert found(listed) == found(carrot2(service, parameters={"encoder": str(tmp_path)})) == TRUE_GROUPS
    assert other.requests == []
    assert not any(
        f'"{name}":' in service.get("/openapi.json").text for name in {*owners, "translator"} - {"vectors"}
    )


def test_a_message_names_the_key_that_would_mend_it(service):
    response = service.post("/v1/cluster", json={"documents": TEXTS, "k": 16})
    assert refusal(response)[1].endswith('Lower "k" or leave it out.')
    follows_its_description(service, "/v1/cluster", response, {"documents": TEXTS})
    assert (
        refusal(service.post("/v1/cluster", json={"documents": TEXTS, "k": "3"}))[1]
        == '"k" must be a whole number.'
    )


WORDS = st.sampled_from(["", "-", "en", "fast", "title", "text", "\ud83d", "\x00", "a | b", "fr=x", *TEXTS[:3]])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=150)
@given(
    documents=st.just(TEXTS[:4]) | st.lists(VALUES, max_size=3),
    rest=st.dictionaries(st.sampled_from([*CLUSTER_KEYS, "algorithm", "parameters"]), VALUES, max_size=2),
)
def test_no_request_is_an_internal_error(service, documents, rest):
    bases = {"/v1/cluster": {}, "/v1/assign": {"analysis": "a/b"}, "/service/cluster": LINGO}
    for path, base in bases.items():
        response = service.post(path, content=json.dumps(base | {"documents": documents} | rest))
        assert response.is_success or refusal(response)[0] == 400


def test_texts_are_assigned_only_to_an_analysis_that_is_offered(service):
    request = {"analysis": "a/b", "documents": NEW_TEXTS}
    response = service.post("/v1/assign", json=request)
    follows_its_description(service, "/v1/assign", response, request)
    labels = {topic["id"]: topic["label"] for topic in response.json()["clusters"]}
    coffee, tennis = (labels[document["cluster"]] for document in response.json()["documents"])
    assert coffee == "Kaffee" != tennis
    status, message = refusal(service.post("/v1/assign", json=request | {"analysis": "private"}))
    assert (status, "private" in message) == (404, False)
    assert "There is no analysis 'gone'" in run_cli("api", "--port", 0, "--analysis", "gone").stderr


def test_twenty_clients_at_once_each_get_the_answer_to_their_own_request(service):
    posts = [row["snippet"] for row in rows_of("microblog")]
    methods = ["semantic", "semantic", "fast", "rb", "nmf"]
    requests = [
        {"documents": [f"{post} Day {n}." for post in posts[n : n + 60 : 2]], "method": methods[n % 5], "seed": n}
        for n in range(20)
    ]
    with ThreadPoolExecutor(20) as clients:
        answers = list(clients.map(lambda request: found(service.post("/v1/cluster", json=request)), requests))
    assert answers == [groups(crosstopic.cluster(**request)) for request in requests]
