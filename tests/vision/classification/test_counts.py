import numpy as np

from vision.classification.counts import weighed_by_counts

COUNTS = [2, 1]
SURE_BLUE, SURE_BLACK, TORN = [1, 0, 0], [0, 1, 0], [0.4, 0.6, 0]


def test_a_close_call_goes_to_the_kind_that_lacks_a_die():
    weighed = weighed_by_counts(np.array([SURE_BLUE, SURE_BLACK, TORN]), COUNTS)
    assert weighed[2, 0] > 0.99
    np.testing.assert_allclose(weighed.sum(1), 1)


def test_a_plain_die_stands_even_where_it_is_one_too_many():
    dice = np.array([SURE_BLUE, SURE_BLUE, [0.999, 0.001, 0]])
    assert weighed_by_counts(dice, COUNTS)[2, 0] > 0.95


def test_without_counts_nothing_changes():
    assert weighed_by_counts(np.array([TORN]), [None, None]).tolist() == [TORN]
