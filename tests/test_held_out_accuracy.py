import numpy as np
import pytest

from crosstopic.evaluation.metrics import held_out_accuracy


def test_clusters_are_matched_to_classes_without_the_labels_that_score_them():
    """The known labels match cluster 0 to class 0. The held-out ones alone would swap them, and score 2 of 4."""
    assignments = np.array([0, 0, 1, 1, 0, 1, 1, -1])
    known = np.array([0, 0, 1, 1, -1, -1, -1, -1])
    held_out = np.array([-1, -1, -1, -1, 1, 0, 1, 1])
    assert held_out_accuracy(assignments, known, held_out) == pytest.approx(1 / 4)
