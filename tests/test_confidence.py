import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import crosstopic
from crosstopic import editing
from crosstopic.editing.assigning import assign
from crosstopic.features.confidence import confidence
from crosstopic.features.space import Space
from support.data import TEXTS, TRUE_GROUPS, groups


def test_confidence_matches_an_example_worked_by_hand():
    # The first text has the cosine 0.6 with its only fellow, and 0 with the other cluster. The fellow has 0.8.
    space = Space.of_words(sparse.csr_array(np.array([[1, 0], [0.6, 0.8], [0, 1], [1, 0]], np.float32)))
    assert confidence(space, np.array([0, 0, 1, -1])) == pytest.approx(
        [0.36 / (0.36 + 0.0225), 0.36 / (0.36 + 0.64 + 0.0225), 1, 0], abs=0.001
    )


@pytest.mark.parametrize("method", ["semantic", "rb"])
def test_a_text_moved_to_the_wrong_topic_loses_its_confidence_and_saving_keeps_that(method):
    result = crosstopic.cluster([*TEXTS, ""], method=method, k=3)
    assert min(result.confidence[:15]) > 0.5
    assert result.confidence[15] == 0
    moved = editing.move(result, [0], result.assignments[5])
    assert moved.confidence[0] < 0.1
    assert crosstopic.analyses.load(crosstopic.analyses.save(moved, "a")).confidence == moved.confidence


def test_a_new_texts_confidence_is_about_the_old_topics():
    new = assign(
        crosstopic.cluster(TEXTS), ["Strong espresso coffee beans", "Espresso coffee at the tennis final"]
    )
    assert 1 >= new.confidence[0] > new.confidence[1] + 0.1 > 0.1


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frames_text_column_can_be_named_and_assign_remembers_it(library):
    result = crosstopic.cluster(
        library.DataFrame({"text": TEXTS[1:] + TEXTS[:1], "mine": TEXTS}), text_column="mine"
    )
    assert groups(result) == TRUE_GROUPS
    new = assign(result, library.DataFrame({"text": ["A tennis match"], "mine": ["Hot espresso coffee"]}))
    assert new.assignments == result.assignments[:1]


def test_labels_land_on_their_own_rows_of_a_filtered_frame():
    frame = pd.DataFrame({"text": ["skipped", *TEXTS]}).iloc[:0:-1].copy()
    frame["topic"] = crosstopic.cluster(frame).to_frame()["label"]
    assert frame.groupby("topic")["text"].agg(set).tolist().count(set(TEXTS[:5])) == 1
