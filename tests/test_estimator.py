import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone, is_clusterer
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks, estimator_html_repr

import crosstopic
from crosstopic import CrosstopicError, TopicClusterer
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared
from crosstopic.settings.reading import Reading
from support.data import TEXTS, sample_translator, untranslated

TRUTH = [0] * 5 + [1] * 5 + [2] * 5
NEW = ["Who won the Wimbledon tennis final?", "Espresso from freshly roasted coffee beans"]
SHAPES = {
    "list": list,
    "Series": lambda texts: pd.Series(texts, index=range(100, 100 + len(texts)), name="said"),
    "array": np.array,
    "column": lambda texts: np.array(texts, dtype=object).reshape(-1, 1),
    "rows": lambda texts: [[text] for text in texts],
    "pandas": lambda texts: pd.DataFrame({"x0": texts}),
    "unnamed": lambda texts: pd.DataFrame(texts),
    "polars": lambda texts: pl.DataFrame({"said": texts}),
}


def test_the_parameters_cover_every_setting_with_its_default():
    parameters, only_for_files = TopicClusterer().get_params(), {"sheet", "header", "encoding"}
    options = declared(Settings, Reading, without=("split",))  # an estimator gives one label for each row
    assert set(parameters) == {*options, "translator", "options"} - only_for_files
    assert all(parameters[name] in (None, options[name].default) for name in options.keys() - only_for_files)


@pytest.mark.parametrize(
    "check",
    ["no_attributes_set_in_init", "parameters_default_constructible", "get_params_invariance", "set_params"],
)
def test_it_keeps_scikit_learns_rules_for_parameters(check):
    getattr(estimator_checks, f"check_{check}")("TopicClusterer", TopicClusterer())


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_texts_of_any_shape_are_fitted_and_new_ones_join_their_topics(shape):
    pipeline = make_pipeline(FunctionTransformer(), TopicClusterer())
    labels = pipeline.fit_predict(shape(TEXTS))
    assert adjusted_rand_score(TRUTH, labels) == 1
    assert pipeline.predict(shape(NEW)).tolist() == [labels[10], labels[0]]
    assert pipeline.predict(NEW[:1]).tolist() == [labels[10]]
    assert pipeline.predict(shape(TEXTS)).tolist() == labels.tolist()


def test_it_follows_steps_that_choose_and_fill_a_column():
    frame = pd.DataFrame({"stars": range(16), "said": [*TEXTS, np.nan]})
    filled = ColumnTransformer([("said", SimpleImputer(strategy="constant", fill_value=""), ["said"])])
    labels = make_pipeline(filled, TopicClusterer()).fit_predict(frame)
    assert adjusted_rand_score(TRUTH, labels[:15]) == 1
    assert labels[15] == -1


def test_the_chosen_column_is_read_in_fit_and_in_predict():
    decoy = "A much longer remark about the weather, which is the same in every row of this table"
    model = TopicClusterer(text_column="b").fit(pd.DataFrame({"text": decoy, "b": TEXTS}))
    assert model.predict(pd.DataFrame({"text": decoy, "b": NEW})).tolist() == model.labels_[[10, 0]].tolist()
    assert model.predict(NEW).tolist() == model.labels_[[10, 0]].tolist()


def test_a_grid_search_finds_the_true_number_of_topics():
    grid = {"k": np.array([1, 2, 3])}
    search = GridSearchCV(
        TopicClusterer(), grid, scoring="adjusted_rand_score", cv=StratifiedKFold(2), error_score="raise"
    )
    search.fit(TEXTS, TRUTH)
    assert (search.best_params_, search.best_score_) == ({"k": 3}, 1)


def test_a_pickle_is_fitted_and_a_clone_is_not():
    model = TopicClusterer(3, options={"granularity": 1}).fit(TEXTS)
    assert is_clusterer(model)
    assert "TopicClusterer" in estimator_html_repr(model)
    assert pickle.loads(pickle.dumps(model)).predict(NEW).tolist() == model.labels_[[10, 0]].tolist()
    assert clone(model).get_params() == model.get_params()
    with pytest.raises(NotFittedError):
        clone(model).predict(NEW)


def test_a_translator_survives_cloning_and_pickling_and_serves_new_texts(serve):
    server, rows = serve(sample_translator()), untranslated()
    model = clone(TopicClusterer(method="rb", translator=crosstopic.make_translator("libretranslate", server.url)))
    model = pickle.loads(pickle.dumps(model.fit(rows)))
    sent = len(server.requests)
    assert len(model.predict(["美洲豹生活在南美洲的热带雨林里，捕食鳄鱼和水豚"])) == 1
    assert len(server.requests) > sent


def test_numbers_in_place_of_texts_are_refused_with_the_way_out():
    with pytest.raises(CrosstopicError, match="Leave the vectoriser out"):
        make_pipeline(TfidfVectorizer(), TopicClusterer()).fit(TEXTS)
    with pytest.raises(CrosstopicError, match="the column that holds them"):
        TopicClusterer().fit(np.array([TEXTS, TEXTS]).T)


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_a_texts_probabilities_do_not_depend_on_its_batch(method):
    model = TopicClusterer(method=method).fit(TEXTS)
    batch = [*NEW, "👍", "n/a", "", "Tax forms are due", *(f"{text}. It is here again" for text in TEXTS[3:7])]
    together = model.transform(batch)
    assert together == pytest.approx(np.vstack([model.transform([text]) for text in batch]), abs=0.01)
    assert together[:2].argmax(axis=1).tolist() == model.labels_[[10, 0]].tolist()
    assert [model.predict([text])[0] for text in batch[2:6]] == [-1] * 4
    assert model.get_feature_names_out()[model.labels_[0]] == model.result_.find(model.labels_[0]).label


def test_your_own_vectors_are_fitted_and_predicted():
    sides = np.eye(4)[[n % 2 for n in range(12)]] + np.random.default_rng(0).normal(0, 0.02, (12, 4))
    model = TopicClusterer(k=2)
    assert model.fit_transform(TEXTS[:12], vectors=sides).argmax(axis=1).tolist() == model.labels_.tolist()
    assert model.predict(NEW, vectors=sides[:2]).tolist() == model.labels_[:2].tolist() != [-1, -1]
