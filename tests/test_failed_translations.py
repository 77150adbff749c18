import pytest

import crosstopic
from crosstopic import study
from crosstopic.reading import as_documents
from support.data import sample_translator, untranslated

ROWS = untranslated()
FAILING = list(range(41, 80, 3))


@pytest.fixture
def flaky(serve):
    """A translator that refuses some rows until the returned set is emptied."""
    refused, good = {ROWS[row]["title"] for row in FAILING}, sample_translator()
    server = serve(lambda request: (400, {}) if refused & set(request.body["q"]) else good(request))
    return crosstopic.make_translator("libretranslate", server.url), refused


@pytest.mark.parametrize("method", ["fast", "cltm", "nmf", "rb"])
@pytest.mark.parametrize("k", [None, 4])
def test_rows_that_failed_wait_in_other_until_a_retry_places_them(flaky, method, k):
    (translator, refused), collection = flaky, crosstopic.collect(ROWS)
    result = crosstopic.cluster(collection, method=method, k=k, translator=translator)
    assert set(FAILING) <= result.collection.untranslated <= set(result.other.members)
    assert "wait in Other" in result.notices[0]
    refused.clear()
    result = crosstopic.cluster(collection, method=method, k=k, translator=translator)
    assert not result.collection.untranslated
    assert len(set(FAILING) & set(result.other.members)) <= 2


def test_a_study_shows_no_text_that_its_methods_could_not_read(flaky):
    created = study.create_study("s", [as_documents(ROWS)], ["semantic", "rb"], translator=flaky[0])
    [query], [notice] = created.queries, study.notices(created)
    for clustering in query.clusterings:
        shown = {query.texts[n].title for group in clustering.groups for n in group.members}
        assert len(shown) > 40
        assert not shown & flaky[1]
        assert f"leaves out {len(query.texts) - sum(len(g.members) for g in clustering.groups)} texts" in notice
